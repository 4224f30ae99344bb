//! Gamepads, through gilrs.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use tickreel_protocol::Request;
use tickreel_protocol::event::{Event, PadAxis, PadButton};

pub(super) struct Gamepads {
    gilrs: Gilrs,
    /// Those that were plugged in before the game started, of which gilrs sends no event.
    unannounced: Vec<GamepadId>,
    /// What each is playing. An effect stops when it is dropped.
    shaking: Vec<(GamepadId, Effect)>,
}

impl Gamepads {
    pub(super) fn new() -> Option<Self> {
        let gilrs = Gilrs::new()
            .inspect_err(|error| log::debug!("no gamepads: {error}"))
            .ok()?;
        Some(Self {
            unannounced: gilrs.gamepads().map(|(id, _)| id).collect(),
            gilrs,
            shaking: Vec::new(),
        })
    }

    pub(super) fn carry_out(&mut self, request: &Request) {
        let &Request::Rumble {
            pad,
            strength,
            seconds,
        } = request
        else {
            return;
        };
        let able = self
            .gilrs
            .gamepads()
            .filter(|it| it.1.is_ff_supported())
            .map(|it| it.0);
        let chosen = Vec::from_iter(
            able.filter(|&id| pad.is_none_or(|pad| usize::from(id) == usize::from(pad))),
        );
        let magnitude = (strength * f32::from(u16::MAX)) as u16;
        let play_for = Ticks::from_ms((seconds * 1000.0).max(1.0) as u32);
        for id in chosen {
            let mut effect = EffectBuilder::new();
            for kind in [
                BaseEffectType::Strong { magnitude },
                BaseEffectType::Weak { magnitude },
            ] {
                let scheduling = Replay {
                    play_for,
                    ..Replay::default()
                };
                effect.add_effect(BaseEffect {
                    kind,
                    scheduling,
                    ..BaseEffect::default()
                });
            }
            self.shaking.retain(|it| it.0 != id);
            let effect = effect
                .repeat(Repeat::For(play_for))
                .gamepads(&[id])
                .finish(&mut self.gilrs);
            match effect.and_then(|effect| effect.play().map(|()| effect)) {
                Ok(effect) => self.shaking.push((id, effect)),
                Err(error) => log::debug!("no rumble: {error}"),
            }
        }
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
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => Event::PadAxis {
            pad,
            axis: PadAxis::LeftTrigger,
            value,
        },
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => Event::PadAxis {
            pad,
            axis: PadAxis::RightTrigger,
            value,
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
