//! A cutscene's named scenes.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::cutscene::{TICK_RATE, Timeline};
use tickreel::prelude::*;

use super::View;
use super::viewer2d::{self, Viewable2d};
use super::{Description, FileKind, Subject};

pub(super) const KIND: FileKind = FileKind {
    name: "timeline",
    recognises: |_| false,
    describe,
    view,
};

const WIDTH: f32 = 720.0;
const ROW: f32 = 44.0;

fn describe(subject: &Subject) -> Result<Description> {
    let timeline: Timeline = subject.load()?;
    let names: Vec<_> = timeline.scenes().map(|(name, _)| name).collect();
    let ticks = timeline.ticks();
    Ok(Description {
        text: format!("a timeline of {ticks} ticks, with the scenes {names:?}"),
        json: json!({ "events": names.len(), "names": names, "ticks": ticks }),
    })
}

fn view(view: View) -> Result<ExitCode> {
    let timeline: Timeline = view.subject.load()?;
    let bounds = Rect::new(0.0, 0.0, WIDTH, timeline.scenes().len() as f32 * ROW);
    viewer2d::show(view, bounds, None, |_| Ok(timeline))
}

impl Viewable2d for Timeline {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let scale = WIDTH / self.ticks() as f32;
        let now = (canvas.tick().0 % u64::from(self.ticks())) as u32;
        for (row, (name, ticks)) in self.scenes().enumerate() {
            let top = row as f32 * ROW;
            let color = if ticks.contains(&now) {
                0xffb703
            } else {
                0x4c7bb3
            };
            canvas.debug_text(
                format_args!("{:.2} s  {name}", ticks.start as f32 / TICK_RATE as f32),
                DebugText::new(16.0),
                vec2(4.0, top),
            );
            canvas.rect(
                Rect::new(
                    ticks.start as f32 * scale,
                    top + 20.0,
                    ticks.len() as f32 * scale,
                    16.0,
                ),
                Color::hex(color),
            );
        }
        canvas.rect(
            Rect::new(
                now as f32 * scale,
                0.0,
                1.0,
                self.scenes().len() as f32 * ROW,
            ),
            Color::WHITE,
        );
    }
}
