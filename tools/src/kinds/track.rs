//! Camera tracks.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::collision::Aabb;
use tickreel::cutscene::{TICK_RATE, Track};
use tickreel::prelude::*;

use super::solid::{self, Exhibit, Turntable};
use super::{Description, Kind, Subject};
use crate::commands::View;

pub(super) const KIND: Kind = Kind {
    name: "camera track",
    recognises: |ends| ends.starts_with(b"CAM1"),
    extensions: &["cam"],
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
struct Flight {
    track: Track,
    size: f32,
}

fn view(view: View) -> Result<ExitCode> {
    let mut flight = Flight {
        track: view.subject.load()?,
        size: 0.0,
    };
    flight.size = flight.bounds().size().length() / 60.0;
    Ok(view.launch(solid::config(), 1, move |cx| Ok(Turntable::of(cx, flight))))
}

impl Exhibit for Flight {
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
            solid::line(scene, [from.eye, to.eye], eye);
            solid::line(scene, [from.target, to.target], target);
        }
        let now = track.camera((scene.tick().0 % u64::from(track.ticks())) as u32);
        solid::line(scene, [now.eye, now.target], Color::WHITE);
        solid::outline(scene, Aabb::centered(now.eye, Vec3::splat(self.size)), eye);
        solid::outline(
            scene,
            Aabb::centered(now.target, Vec3::splat(self.size / 2.0)),
            target,
        );
    }
}
