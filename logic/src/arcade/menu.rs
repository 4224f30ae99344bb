//! A column of choices, worked by keys, a gamepad or a pointer.

use glam::{Vec2, vec2};
use tickreel_protocol::Rect;

use crate::Context;
use crate::input::{Input, Key, PadButton};

/// The size of the shell's small text on a stage of `size`, from which all its layout follows.
pub(super) fn unit(size: Vec2) -> f32 {
    (size.y / 240.0).min(size.x / 320.0).floor().max(1.0) * 8.0
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Menu {
    pub(super) chosen: usize,
}

impl Menu {
    /// Where row `index` of `count` lies.
    pub(super) fn row(size: Vec2, index: usize, count: usize) -> Rect {
        let pitch = unit(size) * 1.75;
        let middle = vec2(
            size.x / 2.0,
            size.y / 2.0 + (index as f32 - (count as f32 - 1.0) / 2.0) * pitch,
        );
        Rect::centered(middle.round(), vec2(unit(size) * 32.0, pitch))
    }

    /// Returns the row that was activated in this tick.
    pub(super) fn work(&mut self, cx: &Context, count: usize) -> Option<usize> {
        let input = cx.input();
        if used(input, &[Key::ArrowDown, Key::KeyS], PadButton::Down) {
            self.chosen = (self.chosen + 1) % count;
        }
        if used(input, &[Key::ArrowUp, Key::KeyW], PadButton::Up) {
            self.chosen = (self.chosen + count - 1) % count;
        }
        let tapped = input.taps().find_map(|tap| {
            (0..count).find(|&index| Self::row(cx.size(), index, count).contains(tap))
        });
        self.chosen = tapped.unwrap_or(self.chosen);
        (tapped.is_some() || confirmed(input)).then_some(self.chosen)
    }
}

pub(super) fn confirmed(input: &Input) -> bool {
    used(
        input,
        &[Key::Enter, Key::NumpadEnter, Key::Space],
        PadButton::South,
    )
}

pub(super) fn cancelled(input: &Input) -> bool {
    used(input, &[Key::Escape], PadButton::East) || used(input, &[], PadButton::Start)
}

fn used(input: &Input, keys: &[Key], button: PadButton) -> bool {
    keys.iter().any(|&key| input.key(key).pressed())
        || input.pads().iter().any(|pad| pad.button(button).pressed())
}
