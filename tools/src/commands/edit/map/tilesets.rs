//! Adding a tileset, and what one says of a tile: its class, properties, animation and pixels.

use anyhow::{Context, Result};
use egui::Ui;
use tickreel::asset::{AssetPath, Files};
use tickreel::prelude::*;

use super::properties::{class_key, custom};
use super::{MapTools, layers};
use crate::commands::edit::documents::Documents;
use crate::commands::edit::fields::{self, Kind, attributes};
use crate::commands::edit::pixels::Pixels;
use crate::commands::edit::tree::{Node, Splice, Tree, Value};

impl MapTools {
    pub(super) fn add_tileset(&self, file: &str, documents: &mut Documents) -> Result<()> {
        let tree = &self.tree;
        let origins = self
            .map
            .iter()
            .flat_map(|it| it.kinds())
            .filter_map(|it| it.origin);
        let first = f64::from(origins.map(|(first, id)| first + id).max().unwrap_or(0) + 1);
        let mut members = vec![("firstgid", first.into())];
        let mut inner = String::new();
        if let Some((name, "png" | "PNG")) = file.rsplit_once('.') {
            let size = Files::new(&documents.source())
                .load::<Image>(&documents.main.sibling(file)?)?
                .size()
                .as_vec2();
            let [width, height] = size.to_array().map(f64::from);
            let [across, down] =
                ["tilewidth", "tileheight"].map(|key| tree.root.number(key).unwrap_or(16.0));
            let columns = (width / across).floor();
            let numbers = [
                ("tilewidth", across),
                ("tileheight", down),
                ("columns", columns),
                ("tilecount", columns * (height / down).floor()),
            ];
            members.extend(
                [("name", name.into())]
                    .into_iter()
                    .chain(numbers.map(|(key, it)| (key, it.into()))),
            );
            if tree.is_json {
                members.extend([
                    ("image", file.into()),
                    ("imagewidth", width.into()),
                    ("imageheight", height.into()),
                ]);
            } else {
                inner = tree.node(
                    "image",
                    &[
                        ("source", file.into()),
                        ("width", width.into()),
                        ("height", height.into()),
                    ],
                    "",
                );
            }
        } else {
            members.push(("source", file.into()));
        }
        let node = tree.node("tileset", &members, &inner);
        // In XML, Tiled wants tilesets before layers.
        let is_late = |it: &&Node| {
            it.name == "group" || layers::all(tree).iter().any(|layer| layer.span == it.span)
        };
        let splice = match tree
            .root
            .children
            .iter()
            .find(is_late)
            .filter(|_| !tree.is_json)
        {
            Some(layer) => tree.insert_before(layer, &node),
            None => tree.append(&tree.root, "tilesets", &[node]),
        };
        tree.commit(documents, &documents.main.clone(), vec![splice])
    }

    pub(super) fn tile_properties(&mut self, ui: &mut Ui, documents: &mut Documents) -> Result<()> {
        let kind = self
            .chosen_tile()
            .and_then(|tile| self.map.as_ref()?.kind(tile));
        let Some((kind, (first, id))) = kind.and_then(|it| Some((it, it.origin?))) else {
            return Ok(());
        };
        let entry = self
            .tree
            .root
            .all(["tileset", "tilesets"])
            .find(|it| it.number("firstgid").unwrap_or(1.0) == f64::from(first));
        let entry = entry.context("the tile's tileset is gone")?;
        let (file, tree, tileset) = match entry.get("source") {
            Some(source) => {
                let file = documents.main.exported_sibling(source)?;
                let known = self.palette.tileset.take().filter(|it| it.0 == source);
                let (_, tree) = &*self.palette.tileset.insert(known.map_or_else(
                    || anyhow::Ok((source.into(), Tree::open(documents, &file)?)),
                    Ok,
                )?);
                (file, tree, &tree.root)
            }
            None => (documents.main.clone(), &self.tree, entry),
        };
        ui.strong(format!("Tile {id}"));
        let details = tileset
            .all(["tile", "tiles"])
            .find(|it| it.number("id") == Some(id.into()));
        // A tile of which the tileset says nothing is edited as a tree of its own, which is then added.
        let blank = Tree::parse(tree.node("tile", &[("id", Value::Number(id.into()))], ""))?;
        let (owner, node) = details.map_or((&blank, &blank.root), |it| (tree, it));
        let mut splices = ui
            .push_id("tile", |ui| {
                let mut splices = attributes(ui, owner, node, &[(class_key(node), Kind::Text)]);
                splices.extend(animation(ui, owner, node));
                splices.extend(custom(ui, owner, node, &kind.properties));
                splices
            })
            .inner;
        if details.is_none() && !splices.is_empty() {
            splices = vec![tree.append(tileset, "tiles", &[blank.spliced(splices)])];
        }
        if ui.button("Edit its pixels").clicked() {
            self.pixels = Some(pixels(documents, &file, tileset, details, id)?);
        }
        tree.commit(documents, &file, splices)
    }
}

/// Frames are typed as `tile:milliseconds`, parted by spaces.
fn animation(ui: &mut Ui, tree: &Tree, tile: &Node) -> Vec<Splice> {
    let holder = if tree.is_json {
        Some(tile)
    } else {
        tile.child("animation")
    };
    let frames = Vec::from_iter(
        holder
            .into_iter()
            .flat_map(|it| it.all(["frame", "animation"])),
    );
    let word = |it: &&Node| {
        ["tileid", "duration"]
            .map(|key| it.get(key).unwrap_or_default())
            .join(":")
    };
    let old = Vec::from_iter(frames.iter().map(word)).join(" ");
    let typed = ui.horizontal(|ui| {
        ui.label("animation")
            .on_hover_text("Each frame as tile:milliseconds, such as 4:100 5:200");
        fields::text(ui, "animation", &old)
    });
    let frame = |word: &str| {
        let (id, millis) = word.split_once(':')?;
        let [id, millis] =
            [id, millis].map(|it| it.parse::<u32>().ok().map(|it| Value::Number(it.into())));
        Some(tree.node("frame", &[("tileid", id?), ("duration", millis?)], ""))
    };
    let Some(new) = typed.inner.and_then(|text| {
        text.split_whitespace()
            .map(frame)
            .collect::<Option<Vec<_>>>()
    }) else {
        return Vec::new();
    };
    match frames.first().zip(frames.last()) {
        Some((first, last)) => {
            let text =
                Some(new.join(if tree.is_json { ", " } else { "" })).filter(|it| !it.is_empty());
            vec![Splice(first.span.start..last.span.end, text)]
        }
        None if new.is_empty() => Vec::new(),
        None => vec![tree.append_within(tile, "animation", &new)],
    }
}

fn pixels(
    documents: &mut Documents,
    file: &AssetPath,
    tileset: &Node,
    details: Option<&Node>,
    id: u32,
) -> Result<Pixels> {
    fn source(node: &Node) -> Option<&str> {
        node.child("image")
            .and_then(|it| it.get("source"))
            .or(node.get("image"))
    }
    if let Some(own) = details.and_then(source) {
        return Pixels::of_part(
            documents,
            file.exported_sibling(own)?,
            [IVec2::ZERO, IVec2::MAX],
        );
    }
    let sheet = file.exported_sibling(source(tileset).context("the tileset has no image")?)?;
    let width = Files::new(&documents.source())
        .load::<Image>(&sheet)?
        .size()
        .x as i32;
    let [across, down, margin, spacing] = ["tilewidth", "tileheight", "margin", "spacing"]
        .map(|key| tileset.number(key).unwrap_or(0.0) as i32);
    let columns = ((width - margin + spacing) / (across + spacing).max(1)).max(1);
    let corner =
        ivec2(id as i32 % columns, id as i32 / columns) * (ivec2(across, down) + spacing) + margin;
    Pixels::of_part(documents, sheet, [corner, corner + ivec2(across, down)])
}
