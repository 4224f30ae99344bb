//! winit's input as journal events.

use glam::{Vec2, vec2};
use tickreel_protocol::event::{Event, MouseButton};
use winit::dpi::PhysicalPosition;
use winit::event::{self, Ime, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::NamedKey;

use super::layout::{Layout, place};

/// How many pixels of a touchpad's scrolling count as one line of a wheel's.
const PIXELS_PER_LINE: f32 = 40.0;

#[derive(Default)]
pub(super) struct Translator {
    pub(super) layout: Layout,
    mouse: Vec2,
    /// The system's id of each finger that is down. Finger `n` here is pointer `n + 1`.
    fingers: [Option<u64>; 16],
}

impl Translator {
    pub(super) fn translate(&mut self, event: &WindowEvent, mut emit: impl FnMut(Event)) {
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = point(*position);
                emit(Event::PointerMove {
                    pointer: 0,
                    position: self.mouse,
                });
            }
            WindowEvent::MouseInput { state, button, .. } => {
                if let Some(event) = self.click(*button, state.is_pressed()) {
                    emit(event);
                }
            }
            WindowEvent::MouseWheel { delta, .. } => emit(Event::Wheel {
                lines: match *delta {
                    MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                    MouseScrollDelta::PixelDelta(pixels) => point(pixels) / PIXELS_PER_LINE,
                },
            }),
            WindowEvent::Touch(touch) => {
                if let Some(event) = self.touch(touch) {
                    emit(event);
                }
            }
            // Synthetic events stand for keys that were pressed in another window.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => {
                let down = event.state.is_pressed();
                if let Some(key) = place(event.physical_key) {
                    if down && let Some(meaning) = self.layout.pressed(key, event) {
                        emit(meaning);
                    }
                    emit(if down {
                        Event::KeyDown { key }
                    } else {
                        Event::KeyUp { key }
                    });
                }
                // Android's back key has no physical code.
                if down && !event.repeat && event.logical_key == NamedKey::BrowserBack {
                    emit(Event::Back);
                }
                typed(event.text.as_deref().filter(|_| down).unwrap_or_default()).for_each(emit);
            }
            WindowEvent::Ime(Ime::Commit(text)) => typed(text).for_each(emit),
            WindowEvent::Ime(Ime::Preedit(text, caret)) => emit(Event::Composing {
                text: text.clone(),
                caret: caret.map_or(text.len(), |(start, _)| start) as u32,
            }),
            WindowEvent::Ime(Ime::Disabled) => emit(Event::Composing {
                text: String::new(),
                caret: 0,
            }),
            WindowEvent::Focused(focused) => emit(if *focused {
                Event::FocusGained
            } else {
                Event::FocusLost
            }),
            _ => {}
        }
    }

    fn click(&self, button: event::MouseButton, down: bool) -> Option<Event> {
        let button = match button {
            event::MouseButton::Left if down => {
                return Some(Event::PointerDown {
                    pointer: 0,
                    position: self.mouse,
                });
            }
            event::MouseButton::Left => {
                return Some(Event::PointerUp {
                    pointer: 0,
                    position: self.mouse,
                });
            }
            event::MouseButton::Right => MouseButton::Secondary,
            event::MouseButton::Middle => MouseButton::Middle,
            event::MouseButton::Back => MouseButton::Back,
            event::MouseButton::Forward => MouseButton::Forward,
            event::MouseButton::Other(_) => return None,
        };
        Some(Event::Mouse { button, down })
    }

    fn touch(&mut self, touch: &Touch) -> Option<Event> {
        let find = |id| self.fingers.iter().position(|finger| *finger == id);
        let slot = find(Some(touch.id))
            .or_else(|| find(None).filter(|_| touch.phase == TouchPhase::Started))?;
        let pointer = slot as u32 + 1;
        let position = point(touch.location);
        self.fingers[slot] =
            matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved).then_some(touch.id);
        Some(match touch.phase {
            TouchPhase::Started => Event::PointerDown { pointer, position },
            TouchPhase::Moved => Event::PointerMove { pointer, position },
            TouchPhase::Ended => Event::PointerUp { pointer, position },
            TouchPhase::Cancelled => Event::PointerCancel { pointer },
        })
    }
}

fn point(position: PhysicalPosition<f64>) -> Vec2 {
    vec2(position.x as f32, position.y as f32)
}

fn typed(text: &str) -> impl Iterator<Item = Event> {
    text.chars()
        .filter(|character| !character.is_control())
        .map(|character| Event::Text { character })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fingers_get_the_lowest_free_pointer_above_the_mouses() {
        use TouchPhase::{Ended, Moved, Started};
        let mut translator = Translator::default();
        let mut touch = |id, phase| {
            let location = PhysicalPosition::new(0.0, 0.0);
            translator.touch(&Touch {
                device_id: event::DeviceId::dummy(),
                phase,
                location,
                force: None,
                id,
            })
        };
        let position = Vec2::ZERO;
        assert_eq!(
            touch(900, Started),
            Some(Event::PointerDown {
                pointer: 1,
                position
            })
        );
        assert_eq!(
            touch(0, Started),
            Some(Event::PointerDown {
                pointer: 2,
                position
            })
        );
        assert_eq!(
            touch(900, Ended),
            Some(Event::PointerUp {
                pointer: 1,
                position
            })
        );
        assert_eq!(touch(900, Moved), None);
        assert_eq!(
            touch(5, Started),
            Some(Event::PointerDown {
                pointer: 1,
                position
            })
        );
    }
}
