//! What a reel's player was holding down.

use tickreel_protocol::event::Event;

/// The events that would put every control at rest, and wake the game if it is paused.
#[derive(Default)]
pub(super) struct Held(pub(super) Vec<Event>);

impl Held {
    pub(super) fn hear(&mut self, event: &Event) {
        let down = false;
        let (release, is_held) = match *event {
            Event::KeyDown { key } => (Event::KeyUp { key }, true),
            Event::PointerDown { pointer, .. } => (Event::PointerCancel { pointer }, true),
            Event::PointerUp { pointer, .. } => (Event::PointerCancel { pointer }, false),
            Event::Mouse { button, down: held } => (Event::Mouse { button, down }, held),
            Event::PadButton {
                pad,
                button,
                down: held,
            } => (Event::PadButton { pad, button, down }, held),
            Event::PadAxis { pad, axis, value } => (
                Event::PadAxis {
                    pad,
                    axis,
                    value: 0.0,
                },
                value != 0.0,
            ),
            Event::Paused => (Event::Resumed, true),
            Event::FocusLost => (Event::FocusGained, true),
            Event::KeyUp { .. }
            | Event::PointerCancel { .. }
            | Event::Resumed
            | Event::FocusGained => (event.clone(), false),
            _ => return,
        };
        self.0.retain(|other| *other != release);
        self.0.extend(is_held.then_some(release));
    }
}
