//! Sprite sheets, atlases and Aseprite's files.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::prelude::*;
use tickreel::sprite::{Animator, Sheet, SheetData, Stance};

use super::View;
use super::viewer2d::{self, Viewable2d};
use super::{Description, FileKind, Subject, mentions};

pub(super) const KIND: FileKind = FileKind {
    name: "sheet",
    recognises: |ends| {
        ends.get(4..6) == Some(&[0xe0, 0xa5])
            || mentions(ends, &["\"frames\":", "\"frame\":", "\"image\":"])
    },
    describe,
    view,
};

fn describe(subject: &Subject) -> Result<Description> {
    let sheet: SheetData = subject.load_with_neighbours()?;
    let frames = sheet.frames().len();
    let animations = sheet.animations().collect::<Vec<_>>();
    let [width, height] = sheet.image().size().to_array();
    Ok(Description {
        text: format!(
            "a sheet of {frames} frames in {width}x{height}, with the animations {animations:?}"
        ),
        json: json!({ "frames": frames, "animations": animations.len(), "animation_names": animations, "width": width, "height": height }),
    })
}

/// Every frame upright and every animation playing, each over its name.
struct FrameGrid {
    items: Vec<(String, Animator)>,
    cell: Vec2,
    columns: usize,
}

fn view(view: View) -> Result<ExitCode> {
    let data: SheetData = view.subject.load_with_neighbours()?;
    if view.native {
        return viewer2d::show_image(view, data.image().clone());
    }
    let frames: Vec<_> = data.frames().map(str::to_owned).collect();
    let animations: Vec<_> = data.animations().map(str::to_owned).collect();
    let count = frames.len() + animations.len();
    let cell = Vec2::splat(data.largest_frame().max_element().max(8.0) * 1.5);
    let columns = (count as f32).sqrt().ceil().max(1.0) as usize;
    let bounds = Rect::at(
        Vec2::ZERO,
        cell * vec2(columns as f32, count.div_ceil(columns) as f32),
    );
    viewer2d::show(view, bounds, None, move |cx| {
        let sheet = Sheet::new(cx, data, Sampling::NEAREST)?;
        let mut items = Vec::new();
        for (index, name) in frames.into_iter().enumerate() {
            items.push((name, Animator::new(sheet.sprite(index)?)));
        }
        for name in animations {
            items.push((format!("> {name}"), Animator::new(sheet.animation(&name)?)));
        }
        Ok(FrameGrid {
            items,
            cell,
            columns,
        })
    })
}

impl Viewable2d for FrameGrid {
    fn tick(&mut self, cx: &mut Context) {
        for (_, animator) in &mut self.items {
            animator.advance(cx.dt(), drop);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let size = 8.0 / canvas.pixel_scale();
        for (index, (name, animator)) in self.items.iter().enumerate() {
            let area = Rect::at(
                vec2((index % self.columns) as f32, (index / self.columns) as f32) * self.cell,
                self.cell,
            );
            canvas.rect(area.grown(-size / 4.0), Color::WHITE.faded(0.06));
            animator.draw(canvas, area.center().round(), &Stance::default());
            let room = (self.cell.x / size) as usize;
            canvas.debug_text(
                format_args!("{name:.room$}"),
                DebugText::new(size).centered(),
                vec2(area.center().x, area.max.y - size * 1.5),
            );
        }
    }
}
