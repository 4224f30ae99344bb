//! Moving, turning and scaling what is chosen by dragging.

use anyhow::Result;
use egui::Color32;
use tickreel::prelude::*;

use super::LevelTools;
use super::lines::Line;
use crate::commands::edit::documents::Documents;
use crate::commands::edit::gesture::Gesture;
use crate::commands::edit::toolset::{Overlay, Toolset, pick};

/// What positions snap to, in metres.
pub(super) const STEP: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    Move,
    Turn,
    Scale,
}

/// A drag that is under way.
pub(super) struct Drag {
    /// The chosen lines as they were.
    lines: Vec<(usize, Line)>,
    held: Held,
}

enum Held {
    /// A handle's axis, and the way across the view that one length of it goes.
    Handle(usize, Vec2),
    /// The thing itself, over this point of what is behind it.
    Body(Vec3),
}

impl LevelTools {
    pub(super) fn handle(
        &mut self,
        gesture: &Gesture,
        overlay: &Overlay,
        documents: &mut Documents,
    ) -> Result<()> {
        let length = self.viewpoint.distance * 0.12;
        let origin = self
            .chosen()
            .find(|it| it.has_place())
            .map(|it| it.group(0));
        let mut held = None;
        for (axis, color) in [
            Color32::RED,
            Color32::GREEN,
            Color32::from_rgb(70, 130, 255),
        ]
        .into_iter()
        .enumerate()
        {
            if let Some((from, to)) = origin.and_then(|it| {
                self.project(it)
                    .zip(self.project(it + Vec3::AXES[axis] * length))
            }) {
                overlay.line([from, to], 2.5, color);
                overlay.dot(to, 7.0, color);
                held = held
                    .or((to.distance(gesture.start) < 11.0)
                        .then_some(Held::Handle(axis, to - from)));
            }
        }
        if gesture.pressed {
            if held.is_none() {
                let hit = self.hit(gesture.start, &[]).map(|it| it.0);
                pick(&mut self.chosen, hit, gesture.shift);
                held = hit
                    .and_then(|_| self.surface(gesture.start, &self.chosen))
                    .map(Held::Body);
            }
            let lines = self.chosen.iter().filter_map(|&it| {
                Some((it, self.lines.get(it).filter(|it| it.has_place())?.clone()))
            });
            self.grip = held.map(|held| Drag {
                lines: lines.collect(),
                held,
            });
        }
        let Some(grip) = self
            .grip
            .as_ref()
            .filter(|_| gesture.held && gesture.dragged)
        else {
            return Ok(());
        };
        let mut splices = Vec::new();
        for (index, old) in &grip.lines {
            let numbers = match grip.held {
                Held::Body(from) => {
                    let by = self.surface(gesture.at, &self.chosen).unwrap_or(from) - from;
                    old.with(
                        0,
                        old.group(0)
                            + vec3(gesture.snap(by.x, STEP), by.y, gesture.snap(by.z, STEP)),
                    )
                }
                Held::Handle(axis, way) => {
                    let pulled =
                        (gesture.at - gesture.start).dot(way) / way.length_squared().max(1.0);
                    let along = Vec3::AXES[axis];
                    let size = if old.command == "box" { 1 } else { 2 };
                    match (self.mode, old.command) {
                        (Mode::Move, _) => old.with(
                            0,
                            old.group(0) + along * gesture.snap(pulled * length, STEP),
                        ),
                        (Mode::Turn, "object") => old.with(
                            1,
                            old.group(1)
                                + along
                                    * gesture
                                        .snap((gesture.at - gesture.start).element_sum(), 15.0),
                        ),
                        (Mode::Scale, "object" | "box") => {
                            let factor = gesture.snap(1.0 + pulled, 0.25).max(0.25);
                            old.with(
                                size,
                                old.group(size)
                                    * (Vec3::ONE
                                        + if gesture.shift { Vec3::ONE } else { along }
                                            * (factor - 1.0)),
                            )
                        }
                        _ => continue,
                    }
                }
            };
            splices.extend(
                self.lines
                    .get(*index)
                    .into_iter()
                    .flat_map(|now| now.set(&numbers)),
            );
        }
        self.commit(documents, splices)
    }
}
