//! What an interface remembers of pointers, gamepads and the keyboard from tick to tick.

use tickreel_logic::input::{Key, PadButton};
use tickreel_logic::math::{Rect, Vec2};
use tickreel_logic::{Context, Tick};

use super::{Heading, WidgetId};

pub(super) const WAYS: [(Heading, [Key; 2], PadButton); 4] = [
    (Heading::Up, [Key::ArrowUp, Key::KeyW], PadButton::Up),
    (Heading::Down, [Key::ArrowDown, Key::KeyS], PadButton::Down),
    (Heading::Left, [Key::ArrowLeft, Key::KeyA], PadButton::Left),
    (
        Heading::Right,
        [Key::ArrowRight, Key::KeyD],
        PadButton::Right,
    ),
];

#[derive(Default)]
pub(super) struct InputState {
    /// The top layer's controls and plates that show, in the order drawn.
    pub(super) targets: Vec<WidgetId>,
    pub(super) grabs: Vec<Grab>,
    pub(super) mouse: Option<Vec2>,
    pub(super) repeat: Repeat,
    /// The field that the keyboard was asked for, and where.
    pub(super) typing: Option<(WidgetId, Rect)>,
}

/// A pointer that went down on the interface, and is its own until it lifts.
#[derive(Clone, Copy)]
pub(super) struct Grab {
    pub(super) pointer: u32,
    /// `None` on a plate, a disabled widget or a dialog's shade, which only swallow it.
    pub(super) widget: Option<WidgetId>,
    pub(super) inside: bool,
    /// Whether it holds a list's scroll bar.
    pub(super) on_bar: bool,
    /// The speed at which it moves a list, in rows a second.
    pub(super) speed: f32,
}

/// Repeats a gamepad's direction, as a keyboard does for itself.
#[derive(Default)]
pub(super) struct Repeat {
    heading: Option<Heading>,
    wait: f32,
    /// The page that it last worked, and when.
    last: Option<(WidgetId, Tick)>,
    /// Whether what is held was meant for the game, or for an earlier page.
    left_over: bool,
}

impl Repeat {
    pub(super) fn work(&mut self, cx: &Context, page: WidgetId) -> Option<Heading> {
        let input = cx.input();
        let held = WAYS.into_iter().find(|&(heading, _, button)| {
            input.holds_pad_button(button)
                || input
                    .pads()
                    .iter()
                    .any(|pad| pad.left_stick().dot(heading.vector()) > 0.6)
        });
        let last = self.last.replace((page, cx.tick()));
        let has_opened = last.is_none_or(|(last, tick)| last != page || tick.next() < cx.tick());
        self.left_over = held.is_some() && (self.left_over || has_opened);
        let heading = held
            .filter(|_| !self.left_over)
            .map(|(heading, ..)| heading);
        let fresh = std::mem::replace(&mut self.heading, heading) != heading;
        self.wait -= cx.dt();
        heading
            .filter(|_| fresh || self.wait <= 0.0)
            .inspect(|_| self.wait = if fresh { 0.4 } else { 0.08 })
    }
}
