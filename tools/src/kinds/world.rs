//! LDtk's projects and Tiled's worlds.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::prelude::*;
use tickreel::tiles::{TileMap, WorldData};

use super::viewer2d::{self, Viewable2d};
use super::{Description, FileKind, Subject, View, mentions};

pub(super) const KIND: FileKind = FileKind {
    name: "world",
    recognises: |ends| {
        mentions(ends, &["\"jsonVersion\":", "\"defs\":"])
            || mentions(ends, &["\"type\":\"world\"", "\"maps\":"])
    },
    describe,
    view,
};

fn describe(subject: &Subject) -> Result<Description> {
    let world: WorldData = subject.load_with_neighbours()?;
    let names = Vec::from_iter(world.maps.iter().map(|it| &it.name));
    Ok(Description {
        text: format!("a world of {} levels: {names:?}", names.len()),
        json: json!({ "levels": names.len(), "level_names": names }),
    })
}

struct Levels {
    maps: Vec<(Vec2, TileMap)>,
    tiles_only: bool,
}

fn view(view: View) -> Result<ExitCode> {
    let world: WorldData = view.subject.load_with_neighbours()?;
    let areas = world
        .maps
        .iter()
        .map(|it| it.data.bounds().moved(it.position));
    let bounds = areas.reduce(Rect::union).unwrap_or_default();
    let tiles_only = view.tiles_only;
    viewer2d::show(view, bounds, None, move |cx| {
        let mut maps = Vec::new();
        for mut map in world.maps {
            for id in Vec::from_iter(map.data.layers().map(|it| it.0)) {
                if let Some(layer) = map.data.layer_mut(id) {
                    layer.offset += map.position;
                    layer.parallax = Vec2::ONE;
                }
            }
            maps.push((map.position, TileMap::new(cx, map.data, Sampling::NEAREST)?));
        }
        Ok(Levels { maps, tiles_only })
    })
}

impl Viewable2d for Levels {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        for (position, map) in &self.maps {
            if let Some(color) = map.background {
                canvas.rect(map.bounds().moved(*position), color);
            }
            match self.tiles_only {
                true => map.draw(canvas),
                false => Viewable2d::draw(map, canvas),
            }
        }
    }
}
