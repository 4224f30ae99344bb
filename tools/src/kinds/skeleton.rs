//! DragonBones skeletons.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::prelude::*;
use tickreel::skeleton::{Skeleton, SkeletonData};
use tickreel::text::TextStyle;

use super::View;
use super::viewer2d::{self, Viewable2d};
use super::{Description, FileKind, Subject, mentions};

pub(super) const KIND: FileKind = FileKind {
    name: "skeleton",
    recognises: |ends| mentions(ends, &["\"armature\":"]),
    describe,
    view,
};

fn describe(subject: &Subject) -> Result<Description> {
    let data: SkeletonData = subject.load()?;
    let bones = data.bones().len();
    let animations = data.animations().collect::<Vec<_>>();
    let skins = data.skins().len();
    Ok(Description {
        text: format!("a skeleton of {bones} bones, with the animations {animations:?}"),
        json: json!({ "bones": bones, "skins": skins, "animations": animations.len(), "animation_names": animations }),
    })
}

/// Every animation playing over its name, each with the middle of its cell.
struct AnimationGrid {
    cast: Vec<(Skeleton, Vec2)>,
    /// All that any of them comes to cover.
    reach: Rect,
}

fn view(view: View) -> Result<ExitCode> {
    let data: SkeletonData = view.subject.load()?;
    let count = data.animations().len().clamp(1, 64);
    let reach = data.reach(count);
    let cell = reach.size().max(Vec2::splat(32.0)) * 1.3;
    let columns = (count as f32).sqrt().ceil() as usize;
    let bounds = Rect::at(
        -cell / 2.0,
        cell * vec2(columns as f32, count.div_ceil(columns) as f32),
    );
    viewer2d::show(view, bounds, None, move |cx| {
        let mut cast: Vec<_> = std::iter::repeat_n(Skeleton::new(cx, &data)?, count)
            .enumerate()
            .map(|(index, skeleton)| {
                (
                    skeleton,
                    cell * vec2((index % columns) as f32, (index / columns) as f32),
                )
            })
            .collect();
        for ((skeleton, _), name) in cast.iter_mut().zip(data.animations()) {
            skeleton.play(name)?;
        }
        Ok(AnimationGrid { cast, reach })
    })
}

impl Viewable2d for AnimationGrid {
    fn tick(&mut self, cx: &mut Context) {
        for (skeleton, _) in &mut self.cast {
            if let Some(name) = skeleton
                .playing()
                .filter(|_| skeleton.is_finished())
                .map(str::to_owned)
            {
                _ = skeleton.play(&name);
            }
            skeleton.advance(cx.dt());
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let style = TextStyle::new(14.0 / canvas.pixel_scale()).centered();
        for (skeleton, middle) in &self.cast {
            skeleton.draw(canvas, *middle - self.reach.center());
            canvas.text(
                skeleton.playing().unwrap_or_default(),
                &style,
                *middle + Vec2::Y * self.reach.size().y.max(32.0) * 0.58,
            );
        }
    }
}
