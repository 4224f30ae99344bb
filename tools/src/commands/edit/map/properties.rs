//! Tiled's custom properties.

use egui::{Grid, Ui};
use tickreel::{Properties, Property};

use crate::commands::edit::fields::{self, Kind};
use crate::commands::edit::tree::{Node, Splice, Tree, Value};

/// Rows for all that a node has, whether its own or its template's. Editing one makes it the node's own.
pub(super) fn custom(ui: &mut Ui, tree: &Tree, node: &Node, loaded: &Properties) -> Vec<Splice> {
    let holder = if tree.is_json {
        Some(node)
    } else {
        node.child("properties")
    };
    let own = |name: &str| {
        holder?
            .all(["property", "properties"])
            .find(|it| it.get("name") == Some(name))
    };
    let mut splices = Vec::new();
    // A member of a class, or a table from before Tiled 1.2, is shown and left alone.
    let is_listed = !tree.is_json
        || node.child("properties").is_none()
        || node.contents("properties").is_some();
    let set = |name: &str, own: Option<&Node>, kind: &str, value| {
        let value = match value {
            Value::Flag(flag) if !tree.is_json => Value::Text(flag.to_string()),
            value => value,
        };
        match own {
            Some(own) => tree.set(own, "value", &value),
            None => {
                let new = tree.node(
                    "property",
                    &[
                        ("name", name.into()),
                        ("type", kind.into()),
                        ("value", value),
                    ],
                    "",
                );
                tree.append_within(node, "properties", &[new])
            }
        }
    };
    Grid::new(("custom", node.span.start))
        .num_columns(3)
        .show(ui, |ui| {
            for (name, value) in loaded.iter() {
                let (word, kind, text) = match value {
                    Property::Bool(it) => ("bool", Kind::Flag(false), it.to_string()),
                    Property::Int(it) => ("int", Kind::Whole(0.0), it.to_string()),
                    Property::Float(it) => ("float", Kind::Number(0.0), it.to_string()),
                    Property::Color(it) => (
                        "color",
                        Kind::Text,
                        format!("#{:02x}{:02x}{:02x}{:02x}", it.a, it.r, it.g, it.b),
                    ),
                    _ => (
                        "string",
                        Kind::Text,
                        loaded.text(name).unwrap_or_default().into(),
                    ),
                };
                let own = own(name);
                if own.is_some() {
                    ui.label(name)
                } else {
                    ui.weak(name)
                };
                let is_free = is_listed && (own.is_some() || !name.contains('.'));
                let changed = ui
                    .add_enabled_ui(is_free, |ui| fields::field(ui, name, kind, Some(&text)))
                    .inner;
                splices.extend(changed.map(|value| set(name, own, word, value)));
                splices.extend(
                    own.filter(|_| ui.small_button("x").clicked())
                        .map(|it| tree.remove(it)),
                );
                ui.end_row();
            }
        });
    let id = ui.scope_id().with(("new property", node.span.start));
    let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.push_id(id, |ui| {
        ui.horizontal(|ui| {
            ui.add(
                egui::TextEdit::singleline(&mut name)
                    .hint_text("new property")
                    .desired_width(110.0),
            );
            let kinds = || {
                ["bool", "int", "float", "string", "color"]
                    .map(String::from)
                    .into()
            };
            if let Some(kind) = fields::menu(ui, "Add as", kinds)
                .filter(|_| is_listed && !name.is_empty() && own(&name).is_none())
            {
                let value = match kind.as_str() {
                    "bool" => Value::Flag(true),
                    "int" | "float" => 0.0.into(),
                    "color" => "#ffffffff".into(),
                    _ => "".into(),
                };
                splices.push(set(&std::mem::take(&mut name), None, &kind, value));
            }
        })
    });
    ui.data_mut(|data| data.insert_temp(id, name));
    splices
}

/// Tiled has called a class both.
pub(super) fn class_key(node: &Node) -> &'static str {
    if node.get("class").is_some() {
        "class"
    } else {
        "type"
    }
}
