//! Levels of placed models.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::asset::Folder;
use tickreel::collision::Aabb;
use tickreel::level::{Level, LevelData};
use tickreel::model::Models;
use tickreel::prelude::*;
use tickreel::scene::Graph;

use super::View;
use super::viewer3d::{self, Viewable3d};
use super::{Description, FileKind, Subject};

pub(super) const KIND: FileKind = FileKind {
    name: "level",
    recognises: |_| false,
    describe,
    view,
};

fn describe(subject: &Subject) -> Result<Description> {
    let level: LevelData = subject.load()?;
    let objects = level.objects.len();
    let boxes = level.blocks.len();
    let spawns = level.spawns.len();
    Ok(Description {
        text: format!("a level of {objects} objects, {boxes} boxes and {spawns} spawn points"),
        json: json!({ "objects": objects, "boxes": boxes, "spawns": spawns }),
    })
}

/// The objects, with the boxes in outline and a post at each spawn point.
struct LevelOutline {
    level: Level,
    graph: Graph,
}

fn view(view: View) -> Result<ExitCode> {
    view.subject.load::<LevelData>()?;
    let (root, path) = view.subject.locate(false)?;
    viewer3d::launch(view, Config::new().assets(Folder::new(root)), move |cx| {
        let level = Level::read(cx, &mut Models::new(), path.as_str())?;
        let mut graph = Graph::new();
        level.add_to(&mut graph);
        graph.tick(cx.tick());
        Ok(LevelOutline { level, graph })
    })
}

impl Viewable3d for LevelOutline {
    fn bounds(&self) -> Aabb {
        let LevelData { blocks, spawns, .. } = self.level.data();
        blocks
            .iter()
            .map(|block| block.bounds)
            .fold(self.graph.bounds(), Aabb::union)
            .union(Aabb::around(spawns.iter().copied()))
    }

    fn direction(&self) -> Option<Vec3> {
        self.level
            .data()
            .camera
            .map(|camera| camera.target - camera.eye)
    }

    fn draw(&self, scene: &mut Scene<'_>) {
        let level = self.level.data();
        scene.light(level.light);
        self.graph.draw(scene);
        for block in &level.blocks {
            viewer3d::outline(
                scene,
                block.bounds,
                Color::hex(if block.mass > 0.0 { 0xff9f45 } else { 0x4cb3ff }),
            );
        }
        for &spawn in &level.spawns {
            viewer3d::outline(
                scene,
                Aabb::centered(spawn, vec3(0.2, 1.0, 0.2)),
                Color::hex(0x2fbf5b),
            );
        }
    }
}
