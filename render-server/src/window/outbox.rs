//! Events on their way to the client, none of which is lost if it falls behind.

use std::collections::VecDeque;
use std::time::Instant;

use rtrb::{Consumer, Producer, PushError, RingBuffer};
use tickreel_protocol::event::Event;

const CAPACITY: usize = 256;

pub(super) struct Outbox {
    ring: Producer<(Event, Instant)>,
    overflow: VecDeque<(Event, Instant)>,
}

impl Outbox {
    pub(super) fn new() -> (Self, Consumer<(Event, Instant)>) {
        let (ring, events) = RingBuffer::new(CAPACITY);
        (
            Self {
                ring,
                overflow: VecDeque::with_capacity(CAPACITY),
            },
            events,
        )
    }

    pub(super) fn push(&mut self, event: Event) {
        // Of the moves that are kept waiting, only the last in a row matters.
        match (self.overflow.back_mut(), &event) {
            (
                Some((Event::PointerMove { pointer, position }, _)),
                Event::PointerMove {
                    pointer: same,
                    position: newer,
                },
            ) if pointer == same => {
                *position = *newer;
            }
            (Some((Event::MouseMotion { delta }, _)), Event::MouseMotion { delta: more }) => {
                *delta += *more
            }
            _ => self.overflow.push_back((event, Instant::now())),
        }
        self.flush();
    }

    /// Returns whether everything is now in the ring.
    pub(super) fn flush(&mut self) -> bool {
        while let Some(event) = self.overflow.pop_front() {
            if let Err(PushError::Full(event)) = self.ring.push(event) {
                self.overflow.push_front(event);
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use tickreel_protocol::event::Key;

    use super::*;

    #[test]
    fn a_client_that_falls_behind_still_gets_every_key_in_order() {
        let (mut outbox, mut events) = Outbox::new();
        let keys: Vec<_> = Key::ALL
            .iter()
            .flat_map(|&key| [Event::KeyDown { key }, Event::KeyUp { key }])
            .collect();
        let moved = |x| Event::PointerMove {
            pointer: 0,
            position: Vec2::splat(x),
        };
        keys.iter()
            .cloned()
            .chain([moved(1.0), moved(2.0)])
            .for_each(|event| outbox.push(event));
        let mut seen = Vec::new();
        while let Ok((event, _)) = events.pop() {
            seen.push(event);
            outbox.flush();
        }
        assert_eq!(seen, [keys, vec![moved(2.0)]].concat());
    }
}
