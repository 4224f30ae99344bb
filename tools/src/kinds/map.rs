//! Tiled's maps.

use std::fmt::Write;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::prelude::*;
use tickreel::tiles::{Layer, LayerKind, MapData, ObjectShape, Orientation, TileMap};

use super::View;
use super::viewer2d::{self, Viewable2d};
use super::{Description, FileKind, Subject, mentions};

pub(super) const KIND: FileKind = FileKind {
    name: "map",
    recognises: |ends| {
        mentions(ends, &["<map", "tilewidth="])
            || mentions(ends, &["\"orientation\":", "\"layers\":", "\"tilewidth\":"])
    },
    describe,
    view,
};

fn describe(subject: &Subject) -> Result<Description> {
    let map: MapData = subject.load_with_neighbours()?;
    let [width, height] = map.grid().size().to_array();
    let [tile_width, tile_height] = map.grid().cell_size().to_array();
    let orientation = match map.grid().orientation() {
        Orientation::Isometric => "isometric",
        Orientation::Staggered(_) => "staggered",
        Orientation::Hexagonal(..) => "hexagonal",
        _ => "orthogonal",
    };
    let kinds = map.kinds().len();
    let objects = map.objects().count();
    let mut text = format!(
        "a map of {width}x{height} {orientation} tiles of {tile_width}x{tile_height}, with {kinds} kinds of tile\n"
    );
    let mut layers = Vec::new();
    for (_, layer) in map.layers() {
        let name = [&layer.groups[..], std::slice::from_ref(&layer.name)]
            .concat()
            .join("/");
        match layer.kind() {
            LayerKind::Objects => writeln!(text, "  {name:?}: {} objects", layer.objects().len())?,
            LayerKind::Image => writeln!(text, "  {name:?}: an image")?,
            _ => writeln!(text, "  {name:?}: tiles")?,
        }
        layers.push(name);
    }
    let json = json!({
        "width": width, "height": height, "tile_width": tile_width, "tile_height": tile_height,
        "orientation": orientation, "tile_kinds": kinds, "layers": layers, "objects": objects,
    });
    Ok(Description { json, text })
}

fn view(view: View) -> Result<ExitCode> {
    let mut map: MapData = view.subject.load_with_neighbours()?;
    // As in Tiled's own pictures, layers that are moved make room for themselves.
    let cells = map.bounds();
    let bounds = map.layers().fold(cells, |bounds, (_, layer)| {
        bounds.union(cells.moved(layer.offset))
    });
    for id in map.layers().map(|(id, _)| id).collect::<Vec<_>>() {
        let Some(layer) = map.layer_mut(id) else {
            continue;
        };
        layer.visible &= !view.tiles_only || layer.kind() == LayerKind::Tiles;
        layer.parallax = if view.native {
            Vec2::ONE
        } else {
            layer.parallax
        };
    }
    let bounds = Rect {
        min: bounds.min.floor(),
        max: bounds.max.ceil(),
    };
    viewer2d::show(view, bounds, map.background, move |cx| {
        Ok(TileMap::new(cx, map, Sampling::NEAREST)?)
    })
}

impl Viewable2d for TileMap {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        TileMap::draw(self, canvas);
        self.draw_text(canvas, None);
        for (_, layer) in self.layers().filter(|(_, layer)| layer.visible) {
            outline_objects(canvas, self, layer);
        }
    }
}

/// The map draws only objects that are tiles.
fn outline_objects(canvas: &mut Canvas<'_>, map: &MapData, layer: &Layer) {
    let pixel = 1.0 / canvas.pixel_scale();
    let color = Color::hex(0xffe066);
    let cell = map.grid().cell_size().as_vec2();
    let slant = |at: Vec2| match map.grid().orientation() {
        Orientation::Isometric => vec2(at.x - at.y, at.x + at.y) * cell / (2.0 * cell.y),
        _ => at,
    };
    for object in layer.objects().iter().filter(|object| object.visible) {
        let paint = Paint::stroke(color, 1.5 * pixel).offset(object.position + layer.offset);
        let size = object.bounds.size();
        let turn = |at: Vec2| Vec2::from_angle(object.angle).rotate(at);
        let round = (0..48_u8)
            .map(|step| (Vec2::from_angle(f32::from(step) * math::TAU / 48.0) + 1.0) * size / 2.0);
        match &object.shape {
            ObjectShape::Tile(_) | ObjectShape::Text(_) => {}
            ObjectShape::Polygon(points) => canvas.polygon(points.iter().copied().map(turn), paint),
            ObjectShape::Polyline(points) => canvas.path(points.iter().copied().map(turn), paint),
            _ if size == Vec2::ZERO => canvas.circle(Vec2::ZERO, 4.0 * pixel, paint),
            ObjectShape::Ellipse => canvas.polygon(round.map(slant).map(turn), paint),
            _ => canvas.polygon(
                Rect::at(Vec2::ZERO, size).corners().map(slant).map(turn),
                paint,
            ),
        }
    }
}
