//! The messages of the page's `input.js`, as journal events.

use tickreel_protocol::event::{Event, Key, KeyMeaning, MouseButton, PadAxis, PadButton};
use tickreel_protocol::glam::{Vec2, vec2};
use tickreel_server::browser::bridge::Arguments;

/// In the order of the W3C's standard gamepad.
const PAD_BUTTONS: [PadButton; 16] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
    ]
};
const PAD_AXES: [PadAxis; 6] = [
    PadAxis::LeftX,
    PadAxis::LeftY,
    PadAxis::RightX,
    PadAxis::RightY,
    PadAxis::LeftTrigger,
    PadAxis::RightTrigger,
];
/// In the order of `PointerEvent.buttons`, after the main one.
const MOUSE_BUTTONS: [MouseButton; 4] = [
    MouseButton::Secondary,
    MouseButton::Middle,
    MouseButton::Back,
    MouseButton::Forward,
];

#[derive(Default)]
pub(super) struct Translator {
    /// The keys that have at some time not meant what they do in a US layout.
    unusual: Vec<Key>,
}

impl Translator {
    pub(super) fn translate(&mut self, name: &str, mut given: Arguments, events: &mut Vec<Event>) {
        match name {
            "keyDown" | "keyUp" => {
                let Ok(key) = given.text().replace("Meta", "Super").parse() else {
                    return;
                };
                if name == "keyUp" {
                    return events.push(Event::KeyUp { key });
                }
                events.extend(self.meaning(key, &given.text()));
                events.push(Event::KeyDown { key });
            }
            "text" => {
                let text = given.text();
                let typed = text.chars().filter(|it| !it.is_control());
                events.extend(typed.map(|character| Event::Text { character }));
            }
            _ => events.extend(simple_event(name, &mut given)),
        }
    }

    /// What a game must hear before a press of `key`, which the browser calls `label`.
    fn meaning(&mut self, key: Key, label: &str) -> Option<Event> {
        let meaning = match label.parse::<char>() {
            Ok(_) if key.name().starts_with("Numpad") => KeyMeaning::usual(key),
            Ok(character) if character.is_whitespace() => return None,
            Ok(character) => KeyMeaning::Character {
                character: character.to_lowercase().next()?,
            },
            Err(_) if matches!(label, "Enter" | "Meta") => return None,
            Err(_) => KeyMeaning::Named {
                key: label.parse().ok()?,
            },
        };
        if !self.unusual.contains(&key) {
            if meaning == KeyMeaning::usual(key) {
                return None;
            }
            self.unusual.push(key);
        }
        Some(Event::KeyMeaning { key, meaning })
    }
}

fn simple_event(name: &str, given: &mut Arguments) -> Option<Event> {
    let point =
        |given: &mut Arguments| -> Vec2 { vec2(given.number() as f32, given.number() as f32) };
    Some(match name {
        "resized" => Event::Resized {
            size: point(given).as_uvec2(),
            scale: given.number() as f32,
        },
        "hidden" => Event::Paused,
        "visible" => Event::Resumed,
        "blur" => Event::FocusLost,
        "focus" => Event::FocusGained,
        "pointerdown" => Event::PointerDown {
            pointer: given.number() as u32,
            position: point(given),
        },
        "pointermove" => Event::PointerMove {
            pointer: given.number() as u32,
            position: point(given),
        },
        "pointerup" => Event::PointerUp {
            pointer: given.number() as u32,
            position: point(given),
        },
        "pointercancel" => Event::PointerCancel {
            pointer: given.number() as u32,
        },
        "mouse" => Event::Mouse {
            button: *MOUSE_BUTTONS.get(given.number() as usize)?,
            down: given.flag(),
        },
        "motion" => Event::MouseMotion {
            delta: point(given),
        },
        "wheel" => Event::Wheel {
            lines: point(given),
        },
        "composing" => {
            let text = given.text();
            Event::Composing {
                caret: text.len() as u32,
                text,
            }
        }
        "pasted" => Event::Pasted { text: given.text() },
        "gravity" => Event::Acceleration {
            gravity: point(given).extend(given.number() as f32),
        },
        "pad" => Event::PadConnection {
            pad: given.number() as u8,
            connected: given.flag(),
        },
        "padButton" => Event::PadButton {
            pad: given.number() as u8,
            button: *PAD_BUTTONS.get(given.number() as usize)?,
            down: given.flag(),
        },
        "padAxis" => Event::PadAxis {
            pad: given.number() as u8,
            axis: *PAD_AXES.get(given.number() as usize)?,
            value: given.number() as f32,
        },
        _ => return None,
    })
}
