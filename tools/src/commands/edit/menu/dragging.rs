//! Moving, sizing and anchoring widgets with the pointer.

use anyhow::Result;
use egui::Color32;
use tickreel::prelude::*;

use super::{MenuTools, rows};
use crate::commands::edit::documents::Documents;
use crate::commands::edit::gesture::Gesture;
use crate::commands::edit::toolset::{CHOSEN, Overlay, pick};
use crate::commands::edit::tree::{Node, Splice, Value};

/// A child that holds two lengths, and their names.
type Pair = (&'static str, [&'static str; 2]);
pub(super) const POSITION: Pair = ("Position", ["x", "y"]);
pub(super) const SIZE: Pair = ("Size", ["width", "height"]);
/// What lengths snap to, in the scene's units.
const STEP: f32 = 4.0;

/// A drag that is under way, with what it began from.
pub(super) enum Drag {
    Move(Vec<(usize, Vec2)>),
    Size(Vec2),
    Anchor,
}

fn anchor(node: &Node) -> Vec2 {
    let sides = node.get("anchor").unwrap_or_default().to_ascii_lowercase();
    [["left", "right"], ["top", "bottom"]]
        .map(|[near, far]| {
            0.5 + (f32::from(sides.contains(far)) - f32::from(sides.contains(near))) / 2.0
        })
        .into()
}

impl MenuTools {
    /// The parent's area on the screen.
    fn room(&self, index: usize) -> Rect {
        rows(&self.tree)[index]
            .parent
            .and_then(|it| self.preview.area(it))
            .unwrap_or(self.preview.screen())
    }

    /// In the scene's units.
    pub(super) fn position(&self, index: usize, node: &Node) -> Vec2 {
        let room = self.room(index).size() / self.preview.scale().abs();
        Vec2::from([0, 1].map(|axis| {
            let text = node
                .child(POSITION.0)
                .and_then(|it| it.get(POSITION.1[axis]))
                .unwrap_or_default()
                .trim();
            let percent = text.strip_suffix('%').and_then(|it| it.trim().parse().ok());
            percent.map_or(text.parse().unwrap_or(0.0), |it: f32| {
                it * room[axis] / 100.0
            })
        }))
    }

    /// A length that is a percentage stays one.
    pub(super) fn set_pair(
        &self,
        index: usize,
        node: &Node,
        (name, keys): Pair,
        value: Vec2,
    ) -> Vec<Splice> {
        let tree = &self.tree;
        let room = self.room(index).size() / self.preview.scale().abs();
        let old = (name == POSITION.0).then(|| self.position(index, node));
        let child = node.child(name);
        let axes = [0, 1]
            .into_iter()
            .filter(|&axis| old.is_none_or(|old| old[axis] != value[axis]));
        let values = Vec::from_iter(axes.map(|axis| {
            match child
                .and_then(|it| it.get(keys[axis]))
                .is_some_and(|it| it.contains('%'))
            {
                true => (
                    keys[axis],
                    Value::Text(format!("{:.1}%", value[axis] * 100.0 / room[axis].max(1.0))),
                ),
                false => (keys[axis], Value::Number(value[axis].into())),
            }
        }));
        match child {
            Some(child) => values
                .iter()
                .map(|(key, value)| tree.set(child, key, value))
                .collect(),
            None if values.is_empty() => Vec::new(),
            None => vec![tree.append(node, "", &[tree.node(name, &values, "")])],
        }
    }

    pub(super) fn drag(
        &mut self,
        gesture: &Gesture,
        overlay: &Overlay,
        documents: &mut Documents,
    ) -> Result<()> {
        let scale = self.preview.scale();
        let mirror = |share: Vec2| {
            if scale.x < 0.0 {
                share.with_x(1.0 - share.x)
            } else {
                share
            }
        };
        let mut grip = None;
        for (index, node) in self.outermost() {
            let Some(area) = self.preview.area(index) else {
                continue;
            };
            let room = self.room(index);
            let corner = self.flat_view.to_view(area.max);
            let dot = self
                .flat_view
                .to_view(room.min + room.size() * mirror(anchor(node)));
            overlay.outline(self.flat_view.show(area), CHOSEN);
            overlay.dot(corner, 5.0, CHOSEN);
            overlay.dot(dot, 5.0, Color32::LIGHT_GREEN);
            // A widget that covers its anchor with its middle can still be taken by that.
            let is_free = dot.distance(self.flat_view.to_view(area.center())) > 14.0;
            if self.chosen.len() == 1 && corner.distance(gesture.start) < 8.0 {
                grip = Some(Drag::Size(area.size() / scale.abs()));
            } else if self.chosen.len() == 1 && is_free && dot.distance(gesture.start) < 7.0 {
                grip = Some(Drag::Anchor);
            }
        }
        if gesture.pressed {
            self.grip = grip.or_else(|| {
                let point = self.flat_view.to_world(gesture.start);
                let under = (0..rows(&self.tree).len())
                    .rfind(|&it| self.preview.area(it).is_some_and(|it| it.contains(point)));
                pick(&mut self.chosen, under, gesture.shift);
                Some(Drag::Move(
                    self.outermost()
                        .into_iter()
                        .map(|(index, node)| (index, self.position(index, node)))
                        .collect(),
                ))
            });
        }
        let (Some(grip), true, Some(&(index, node))) = (
            &self.grip,
            gesture.held && gesture.dragged,
            self.outermost().first(),
        ) else {
            return Ok(());
        };
        let snap = |it: Vec2| it.map(|it| gesture.snap(it, STEP).round());
        let pulled = (gesture.at - gesture.start) / self.flat_view.zoom / scale;
        let splices = match grip {
            Drag::Move(starts) => {
                let rows = rows(&self.tree);
                starts
                    .iter()
                    .flat_map(|&(index, start)| {
                        self.set_pair(index, rows[index].node, POSITION, start + snap(pulled))
                    })
                    .collect()
            }
            // It grows away from its anchor, so a centred one grows on both sides.
            Drag::Size(start) => {
                let growth =
                    pulled * scale.signum() / (1.0 - mirror(anchor(node))).max(Vec2::splat(0.5));
                self.set_pair(
                    index,
                    node,
                    SIZE,
                    snap(start + growth).max(Vec2::splat(STEP)),
                )
            }
            Drag::Anchor => {
                let room = self.room(index);
                let share = (((self.flat_view.to_world(gesture.at) - room.min) / room.size())
                    .clamp(Vec2::ZERO, Vec2::ONE)
                    * 2.0)
                    .round()
                    / 2.0;
                overlay.dot(
                    self.flat_view.to_view(room.min + room.size() * share),
                    8.0,
                    Color32::LIGHT_GREEN,
                );
                if gesture.released {
                    self.move_anchor(index, node, mirror(share))
                } else {
                    Vec::new()
                }
            }
        };
        self.tree
            .commit(documents, &documents.main.clone(), splices)
    }

    /// The widget stays where it is.
    fn move_anchor(&self, index: usize, node: &Node, share: Vec2) -> Vec<Splice> {
        let sides = [
            ["top", "", "bottom"][(share.y * 2.0) as usize],
            ["left", "", "right"][(share.x * 2.0) as usize],
        ];
        let word = Some(sides.join("|").trim_matches('|').to_owned()).filter(|it| !it.is_empty());
        let slack = self.room(index).size() - self.preview.area(index).unwrap_or_default().size();
        let place = self.position(index, node)
            + (anchor(node) - share) * slack / self.preview.scale().abs();
        let mut splices = self.set_pair(index, node, POSITION, place.round());
        splices.push(
            self.tree
                .set(node, "anchor", &word.as_deref().unwrap_or("center").into()),
        );
        splices
    }
}
