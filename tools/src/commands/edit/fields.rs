//! Typed rows in the panel of properties.

use egui::{ComboBox, DragValue, Grid, TextEdit, Ui};

use super::tree::{Node, Splice, Tree, Value};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Text,
    /// With what it is when the file does not say.
    Number(f64),
    Whole(f64),
    Flag(bool),
    /// One of some words, the first of which stands for none.
    Choice(&'static [&'static str]),
}

/// Rows for some of a node's attributes. One that is emptied is taken out.
pub(super) fn attributes(
    ui: &mut Ui,
    tree: &Tree,
    node: &Node,
    rows: &[(&str, Kind)],
) -> Vec<Splice> {
    let mut splices = Vec::new();
    Grid::new((node.span.start, rows.first().map(|it| it.0)))
        .num_columns(2)
        .min_col_width(70.0)
        .show(ui, |ui| {
            for &(key, kind) in rows {
                ui.label(key);
                match field(ui, key, kind, node.get(key)) {
                    Some(Value::Text(text)) if text.is_empty() => {
                        splices.extend(tree.unset(node, key))
                    }
                    Some(value) => splices.push(tree.set(node, key, &value)),
                    None => {}
                }
                ui.end_row();
            }
        });
    splices
}

/// One control. It gives the new value in the tick of a change.
pub(super) fn field(ui: &mut Ui, key: &str, kind: Kind, old: Option<&str>) -> Option<Value> {
    match kind {
        Kind::Text => text(ui, key, old.unwrap_or_default()).map(Value::Text),
        Kind::Number(default) | Kind::Whole(default) => {
            let mut number = old.and_then(|it| it.trim().parse().ok()).unwrap_or(default);
            let is_whole = matches!(kind, Kind::Whole(_));
            let control = DragValue::new(&mut number).speed(if is_whole { 0.2 } else { 0.05 });
            let changed = ui
                .add(control.max_decimals(if is_whole { 0 } else { 4 }))
                .changed();
            changed.then(|| Value::Number(if is_whole { number.round() } else { number }))
        }
        Kind::Flag(default) => {
            let mut flag = old.map_or(default, |it| it == "1" || it.eq_ignore_ascii_case("true"));
            ui.checkbox(&mut flag, "")
                .changed()
                .then_some(Value::Flag(flag))
        }
        Kind::Choice(words) => {
            let listed = ComboBox::from_id_salt(key)
                .selected_text(old.unwrap_or_default())
                .show_ui(ui, |ui| {
                    let clicked = words
                        .iter()
                        .filter(|it| ui.selectable_label(old == Some(it), **it).clicked());
                    clicked.last().map(|word| Value::from(*word))
                });
            listed.inner.flatten()
        }
    }
}

/// What is being typed stays in the box even while the file cannot take it.
pub(super) fn text(ui: &mut Ui, key: &str, old: &str) -> Option<String> {
    let id = ui.scope_id().with(key);
    let typed = ui
        .data(|data| data.get_temp(id))
        .filter(|_| ui.memory(|it| it.has_focus(id)));
    let mut text: String = typed.unwrap_or_else(|| old.into());
    let changed = ui
        .add(TextEdit::singleline(&mut text).id(id).desired_width(130.0))
        .changed();
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    changed.then_some(text)
}

/// A button that drops a list, and the entry that is picked from it.
pub(super) fn menu(
    ui: &mut Ui,
    title: &str,
    entries: impl FnOnce() -> Vec<String>,
) -> Option<String> {
    let listed = ComboBox::from_id_salt(title)
        .selected_text(title)
        .show_ui(ui, |ui| {
            let entries = entries();
            if entries.is_empty() {
                ui.weak("None in this folder");
            }
            entries
                .into_iter()
                .filter(|it| ui.selectable_label(false, it).clicked())
                .last()
        });
    listed.inner.flatten()
}
