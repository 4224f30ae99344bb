//! The tree of a menu's widgets, and the properties of one.

use anyhow::Result;
use egui::Ui;

use super::{MenuTools, WIDGETS, rows};
use crate::commands::edit::documents::Documents;
use crate::commands::edit::fields::{self, Kind, attributes};
use crate::commands::edit::toolset::pick;
use crate::commands::edit::tree::{Node, Splice, Tree};

const ROWS: [(&str, Kind); 21] = [
    ("name", Kind::Text),
    ("text", Kind::Text),
    ("key", Kind::Text),
    (
        "anchor",
        Kind::Choice(&[
            "",
            "top|left",
            "top",
            "top|right",
            "left",
            "right",
            "bottom|left",
            "bottom",
            "bottom|right",
        ]),
    ),
    ("size", Kind::Whole(20.0)),
    ("align", Kind::Choice(&["", "start", "center", "end"])),
    ("color", Kind::Text),
    ("outline", Kind::Text),
    ("source", Kind::Text),
    ("animation", Kind::Text),
    ("flow", Kind::Choice(&["", "free", "row", "column"])),
    ("gap", Kind::Whole(0.0)),
    ("padding", Kind::Whole(0.0)),
    ("value", Kind::Number(0.0)),
    ("maxlength", Kind::Whole(0.0)),
    ("on", Kind::Flag(false)),
    ("persistent", Kind::Flag(false)),
    ("backdrop", Kind::Flag(false)),
    ("hidden", Kind::Flag(false)),
    ("disabled", Kind::Flag(false)),
    ("pointeronly", Kind::Flag(false)),
];

impl MenuTools {
    pub(super) fn widget_tree(&mut self, ui: &mut Ui, documents: &mut Documents) -> Result<()> {
        if let Some(kind) = fields::menu(ui, "Add a widget", || {
            WIDGETS[..9].iter().map(|it| it.to_string()).collect()
        }) {
            let text = [("text", kind.as_str().into())];
            let has_text = matches!(&*kind, "Label" | "Button" | "Toggle" | "Field");
            return self.add(
                documents,
                &[self
                    .tree
                    .node(&kind, if has_text { &text } else { &[] }, "")],
                false,
            );
        } else if let Some(file) = fields::menu(ui, "Add a picture", || {
            documents.nearby(&[".png", ".jpg", "_ske.json"])
        }) {
            let kind = if file.ends_with(".json") {
                "Skeleton"
            } else {
                "Image"
            };
            return self.add(
                documents,
                &[self
                    .tree
                    .node(kind, &[("source", file.as_str().into())], "")],
                false,
            );
        }
        let tree = &self.tree;
        let rows = rows(tree);
        let mut splices = Vec::new();
        ui.horizontal(|ui| {
            if ui.button("+ Config").clicked() {
                splices.push(tree.append(&tree.root, "", &[tree.node("Config", &[], "")]));
            }
            for (label, is_later) in [("Earlier", false), ("Later", true)] {
                let Some(&index) = self.chosen.first().filter(|_| ui.button(label).clicked())
                else {
                    continue;
                };
                let mut siblings =
                    (0..rows.len()).filter(|&it| rows[it].parent == rows[index].parent);
                if let Some(other) = if is_later {
                    siblings.find(|&it| it > index)
                } else {
                    siblings.rfind(|&it| it < index)
                } {
                    splices = tree.swap(rows[index].node, rows[other].node);
                    let passed = rows
                        .iter()
                        .filter(|it| rows[other].node.span.contains(&it.node.span.start))
                        .count();
                    self.chosen = vec![if is_later { index + passed } else { other }];
                }
            }
        });
        for (index, row) in rows.iter().enumerate() {
            let name = ["name", "text", "key", "source", "Orientation"]
                .into_iter()
                .find_map(|key| row.node.get(key));
            let label = format!(
                "{}{} {}",
                "    ".repeat(row.depth),
                row.node.name,
                name.unwrap_or_default()
            );
            if ui
                .selectable_label(self.chosen.contains(&index), label)
                .clicked()
            {
                pick(
                    &mut self.chosen,
                    Some(index),
                    ui.input(|it| it.modifiers.shift),
                );
            }
        }
        tree.commit(documents, &documents.main.clone(), splices)
    }

    pub(super) fn widget_properties(
        &mut self,
        ui: &mut Ui,
        documents: &mut Documents,
    ) -> Result<()> {
        let tree = &self.tree;
        let rows = rows(tree);
        let Some(row) = self.chosen.first().and_then(|&it| rows.get(it)) else {
            return Ok(());
        };
        let node = row.node;
        ui.strong(&node.name);
        if row.depth == 0 {
            let splices = attributes(
                ui,
                tree,
                node,
                &[("Orientation", Kind::Choice(&["", "Landscape", "Portrait"]))],
            );
            return tree.commit(documents, &documents.main.clone(), splices);
        }
        let mut splices = attributes(ui, tree, node, &ROWS[..4]);
        for (name, keys) in [super::dragging::POSITION, super::dragging::SIZE] {
            splices.extend(part(ui, tree, node, name, |ui, tree, it| {
                attributes(ui, tree, it, &keys.map(|key| (key, Kind::Text)))
            })?);
        }
        for name in ["Enter", "Leave"] {
            splices.extend(
                ui.collapsing(name, |ui| part(ui, tree, node, name, transition))
                    .body_returned
                    .transpose()?
                    .into_iter()
                    .flatten(),
            );
        }
        splices.extend(attributes(ui, tree, node, &ROWS[4..]));
        tree.commit(documents, &documents.main.clone(), splices)
    }
}

/// Edits a child such as `Size`. One that is not there is added by the first change.
fn part(
    ui: &mut Ui,
    tree: &Tree,
    node: &Node,
    name: &str,
    edit: impl FnOnce(&mut Ui, &Tree, &Node) -> Vec<Splice>,
) -> Result<Vec<Splice>> {
    let blank = Tree::parse(tree.node(name, &[], ""))?;
    let (owner, child) = node
        .child(name)
        .map_or((&blank, &blank.root), |it| (tree, it));
    let splices = ui.push_id(name, |ui| edit(ui, owner, child)).inner;
    Ok(if node.child(name).is_some() || splices.is_empty() {
        splices
    } else {
        vec![tree.append(node, "", &[blank.spliced(splices)])]
    })
}

fn transition(ui: &mut Ui, tree: &Tree, node: &Node) -> Vec<Splice> {
    let mut splices = attributes(
        ui,
        tree,
        node,
        &[
            ("duration", Kind::Number(0.3)),
            ("delay", Kind::Number(0.0)),
        ],
    );
    let fade = node.child("Fade");
    if ui.checkbox(&mut fade.is_some(), "Fade").changed() {
        splices.push(fade.map_or_else(
            || tree.append(node, "", &["<Fade/>".into()]),
            |it| tree.remove(it),
        ));
    }
    let slide = node.child("Slide");
    let ways = Kind::Choice(&["no slide", "up", "down", "left", "right"]);
    match (
        fields::field(
            ui,
            "slide",
            ways,
            slide.map_or(Some("no slide"), |it| it.get("direction")),
        ),
        slide,
    ) {
        (Some(crate::commands::edit::tree::Value::Text(way)), _) if way == "no slide" => {
            splices.extend(slide.map(|it| tree.remove(it)))
        }
        (Some(way), Some(slide)) => splices.push(tree.set(slide, "direction", &way)),
        (Some(way), None) => {
            splices.push(tree.append(node, "", &[tree.node("Slide", &[("direction", way)], "")]))
        }
        (None, _) => {}
    }
    splices
}
