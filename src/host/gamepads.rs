//! Gamepads, through gilrs.

use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use tickreel_protocol::event::{Event, PadAxis, PadButton};

pub(super) struct Gamepads {
    gilrs: Gilrs,
    /// Those that were plugged in before the game started, of which gilrs sends no event.
    unannounced: Vec<GamepadId>,
}

impl Gamepads {
    pub(super) fn new() -> Option<Self> {
        let gilrs = Gilrs::new()
            .inspect_err(|error| log::debug!("no gamepads: {error}"))
            .ok()?;
        Some(Self {
            unannounced: gilrs.gamepads().map(|(id, _)| id).collect(),
            gilrs,
        })
    }

    pub(super) fn poll(&mut self, events: &mut Vec<Event>) {
        let plugged = self
            .unannounced
            .drain(..)
            .map(|id| (id, EventType::Connected));
        let changes =
            std::iter::from_fn(|| self.gilrs.next_event()).map(|change| (change.id, change.event));
        events.extend(
            plugged
                .chain(changes)
                .filter_map(|(id, change)| translate(usize::from(id).try_into().ok()?, change)),
        );
    }
}

fn translate(pad: u8, change: EventType) -> Option<Event> {
    Some(match change {
        EventType::Connected => Event::PadConnection {
            pad,
            connected: true,
        },
        EventType::Disconnected => Event::PadConnection {
            pad,
            connected: false,
        },
        EventType::ButtonPressed(pressed, _) => Event::PadButton {
            pad,
            button: button(pressed)?,
            down: true,
        },
        EventType::ButtonReleased(released, _) => Event::PadButton {
            pad,
            button: button(released)?,
            down: false,
        },
        EventType::AxisChanged(moved, value, _) => {
            let (axis, value) = axis(moved, value)?;
            Event::PadAxis { pad, axis, value }
        }
        _ => return None,
    })
}

/// gilrs counts up as positive, and screens count down.
fn axis(axis: Axis, value: f32) -> Option<(PadAxis, f32)> {
    Some(match axis {
        Axis::LeftStickX => (PadAxis::LeftX, value),
        Axis::LeftStickY => (PadAxis::LeftY, -value),
        Axis::RightStickX => (PadAxis::RightX, value),
        Axis::RightStickY => (PadAxis::RightY, -value),
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        _ => return None,
    })
}
