//! A map's layers and its size.

use anyhow::{Result, ensure};
use egui::{DragValue, Ui};

use super::MapTools;
use super::cells::{Cells, csv, is_infinite};
use super::properties::custom;
use crate::commands::edit::documents::Documents;
use crate::commands::edit::fields::{Kind, attributes};
use crate::commands::edit::tree::{Node, Splice, Tree, Value};

/// The most cells that resizing gives a layer.
const MAX_CELLS: u32 = 1 << 24;

/// A map with a layer for tiles and one for objects.
pub(in crate::commands::edit) fn fresh(is_json: bool) -> String {
    let text = match is_json {
        true => {
            r#"{"type":"map", "version":"1.8", "orientation":"orthogonal", "renderorder":"right-down", "width":40, "height":20,
 "tilewidth":16, "tileheight":16, "infinite":false, "nextlayerid":3, "nextobjectid":1, "tilesets":[], "layers":[]}"#
        }
        false => {
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="40" height="20" tilewidth="16" tileheight="16" infinite="0" nextlayerid="3" nextobjectid="1"/>"#
        }
    };
    let tree = Tree::parse(format!("{text}\n")).expect("the text above is well formed");
    tree.spliced([tree.append(
        &tree.root,
        "layers",
        &[new_layer(&tree, 1.0, true), new_layer(&tree, 2.0, false)],
    )])
}

fn new_layer(tree: &Tree, id: f64, has_tiles: bool) -> String {
    let name = format!("{} {id}", if has_tiles { "tiles" } else { "objects" });
    let mut members = vec![("id", id.into()), ("name", name.as_str().into())];
    if tree.is_json {
        let kind = if has_tiles {
            "tilelayer"
        } else {
            "objectgroup"
        };
        members.extend([
            ("type", kind.into()),
            ("visible", Value::Flag(true)),
            ("opacity", 1.0.into()),
        ]);
    }
    if !has_tiles {
        return tree.node(
            "objectgroup",
            &members,
            if tree.is_json { "\"objects\":[]" } else { "" },
        );
    }
    let [width, height] = ["width", "height"].map(|key| tree.root.number(key).unwrap_or(1.0));
    members.extend([("width", width.into()), ("height", height.into())]);
    let count = if is_infinite(tree) {
        0
    } else {
        (width * height) as usize
    };
    let cells = csv(tree, &vec![0; count], width as i32);
    let end = tree.line_end();
    let inner = match tree.is_json {
        true if is_infinite(tree) => "\"chunks\":[]".into(),
        true => format!("\"data\":[{cells}]"),
        false => format!("{end}  <data encoding=\"csv\">{end}{cells}{end}</data>{end} "),
    };
    tree.node("layer", &members, &inner)
}

fn kind(node: &Node) -> &str {
    if node.name == "layers" {
        node.get("type").unwrap_or_default()
    } else {
        &node.name
    }
}

/// The layers in the order that the loader has them, which leaves out groups.
pub(super) fn all(tree: &Tree) -> Vec<&Node> {
    fn gather<'a>(parent: &'a Node, found: &mut Vec<&'a Node>) {
        for child in &parent.children {
            match kind(child) {
                "layer" | "tilelayer" | "objectgroup" | "imagelayer" => found.push(child),
                "group" => gather(child, found),
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    gather(&tree.root, &mut found);
    found
}

/// The first of `count` new ids, and what records that they are taken.
pub(super) fn take_ids(
    tree: &Tree,
    key: &str,
    used: impl Iterator<Item = f64>,
    count: usize,
) -> (f64, Splice) {
    let first = used.fold(tree.root.number(key).unwrap_or(1.0), |next, id| {
        next.max(id + 1.0)
    });
    (
        first,
        tree.set(&tree.root, key, &(first + count as f64).into()),
    )
}

impl MapTools {
    pub(super) fn layer_list(&mut self, ui: &mut Ui, documents: &mut Documents) -> Result<()> {
        let tree = &self.tree;
        let layers = all(tree);
        let mut splices = Vec::new();
        for (index, layer) in layers.iter().enumerate().rev() {
            ui.horizontal(|ui| {
                let mut visible = !matches!(layer.get("visible"), Some("0" | "false"));
                if ui.checkbox(&mut visible, "").changed() {
                    splices.push(tree.set(layer, "visible", &Value::Flag(visible)));
                }
                if ui
                    .selectable_value(
                        &mut self.layer,
                        index,
                        layer.get("name").unwrap_or("unnamed"),
                    )
                    .clicked()
                {
                    self.objects.chosen.clear();
                }
            });
        }
        ui.horizontal_wrapped(|ui| {
            for (has_tiles, label) in [(true, "+ Tiles"), (false, "+ Objects")] {
                if ui.button(label).clicked() {
                    let (id, taken) = take_ids(
                        tree,
                        "nextlayerid",
                        layers.iter().filter_map(|it| it.number("id")),
                        1,
                    );
                    splices.extend([
                        taken,
                        tree.append(&tree.root, "layers", &[new_layer(tree, id, has_tiles)]),
                    ]);
                    self.layer = layers.len();
                }
            }
            for (label, other) in [("Up", self.layer + 1), ("Down", self.layer.wrapping_sub(1))] {
                if let (true, Some(a), Some(b)) = (
                    ui.button(label).clicked(),
                    layers.get(self.layer),
                    layers.get(other),
                ) {
                    splices = tree.swap(a, b);
                    self.layer = other;
                }
            }
            let is_removed = ui.button("Remove").clicked();
            splices.extend(
                layers
                    .get(self.layer)
                    .filter(|_| is_removed)
                    .map(|it| tree.remove(it)),
            );
        });
        tree.commit(documents, &documents.main.clone(), splices)
    }

    pub(super) fn layer_properties(
        &mut self,
        ui: &mut Ui,
        documents: &mut Documents,
    ) -> Result<()> {
        let tree = &self.tree;
        let Some(map) = &self.map else {
            return Ok(());
        };
        ui.strong("Map");
        let rows = [
            ("tilewidth", Kind::Whole(16.0)),
            ("tileheight", Kind::Whole(16.0)),
            ("backgroundcolor", Kind::Text),
        ];
        let mut splices = attributes(ui, tree, &tree.root, &rows);
        let size = self.new_size.get_or_insert(map.grid().size());
        let resize = ui.add_enabled_ui(!is_infinite(tree), |ui| {
            ui.horizontal(|ui| {
                ui.add(DragValue::new(&mut size.x).range(1..=1 << 15));
                ui.add(DragValue::new(&mut size.y).range(1..=1 << 15));
                ui.button("Resize").clicked()
            })
        });
        if resize.inner.inner {
            ensure!(
                size.x.saturating_mul(size.y) <= MAX_CELLS,
                "a layer can be given up to {MAX_CELLS} cells"
            );
            splices.extend(
                [("width", size.x), ("height", size.y)]
                    .map(|(key, it)| tree.set(&tree.root, key, &Value::Number(it.into()))),
            );
            for layer in all(tree)
                .into_iter()
                .filter(|it| matches!(kind(it), "layer" | "tilelayer"))
            {
                splices.extend(Cells::of(tree, layer).resize(size.as_ivec2())?);
            }
        }
        splices.extend(custom(ui, tree, &tree.root, &map.properties));
        if let Some((node, (_, layer))) =
            all(tree).get(self.layer).zip(map.layers().nth(self.layer))
        {
            ui.separator();
            ui.strong("Layer");
            let rows = [
                ("name", Kind::Text),
                ("opacity", Kind::Number(1.0)),
                ("offsetx", Kind::Number(0.0)),
                ("offsety", Kind::Number(0.0)),
                ("mode", Kind::Choice(&["", "add", "multiply", "screen"])),
            ];
            splices.extend(attributes(ui, tree, node, &rows));
            splices.extend(custom(ui, tree, node, &layer.properties));
        }
        tree.commit(documents, &documents.main.clone(), splices)
    }
}
