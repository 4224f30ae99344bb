//! Camera tracks.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::collision::Aabb;
use tickreel::cutscene::{TICK_RATE, Track};
use tickreel::prelude::*;

use super::View;
use super::viewer3d::{self, Viewable3d};
use super::{Description, FileKind, Subject};

pub(super) const KIND: FileKind = FileKind {
    name: "camera track",
    recognises: |ends| ends.starts_with(b"CAM1"),
    describe,
    view,
};

/// The most pieces that a path is drawn in.
const PIECES: u32 = 2_000;

fn describe(subject: &Subject) -> Result<Description> {
    let track: Track = subject.load()?;
    let ticks = track.ticks();
    let cuts = (0..track.ticks())
        .filter(|&tick| track.is_cut(tick))
        .collect::<Vec<_>>();
    Ok(Description {
        text: format!(
            "a camera track of {ticks} ticks ({:.2} s), with cuts at {cuts:?}",
            ticks as f32 / TICK_RATE as f32
        ),
        json: json!({ "ticks": ticks, "cuts": cuts }),
    })
}

/// The paths of the eye and the target, with the line of sight running along them.
struct TrackPaths {
    track: Track,
    size: f32,
}

fn view(view: View) -> Result<ExitCode> {
    let mut paths = TrackPaths {
        track: view.subject.load()?,
        size: 0.0,
    };
    paths.size = paths.bounds().size().length() / 60.0;
    viewer3d::launch(view, Config::new(), move |_| Ok(paths))
}

impl Viewable3d for TrackPaths {
    fn bounds(&self) -> Aabb {
        Aabb::around(
            (0..self.track.ticks())
                .map(|tick| self.track.camera(tick))
                .flat_map(|camera| [camera.eye, camera.target]),
        )
    }

    fn draw(&self, scene: &mut Scene<'_>) {
        let track = &self.track;
        let eye = Color::hex(0xffb703);
        let target = Color::hex(0x4cb3ff);
        let step = track.ticks().div_ceil(PIECES);
        for tick in (0..track.ticks())
            .step_by(step as usize)
            .filter(|&tick| !track.is_cut(tick))
        {
            let from = track.camera(tick.saturating_sub(step));
            let to = track.camera(tick);
            viewer3d::line(scene, [from.eye, to.eye], eye);
            viewer3d::line(scene, [from.target, to.target], target);
        }
        let now = track.camera((scene.tick().0 % u64::from(track.ticks())) as u32);
        viewer3d::line(scene, [now.eye, now.target], Color::WHITE);
        viewer3d::outline(scene, Aabb::centered(now.eye, Vec3::splat(self.size)), eye);
        viewer3d::outline(
            scene,
            Aabb::centered(now.target, Vec3::splat(self.size / 2.0)),
            target,
        );
    }
}
