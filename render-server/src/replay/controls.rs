//! What the keys and the pointer do to a reel that plays in a window.

use std::ops::Range;

use glam::UVec2;
use tickreel_protocol::event::{Event, Key};

/// The keys, for `--help`.
pub const HELP: &str = "\
In a window:
  Space              pause or play
  Left, Right        step one tick
  PageUp, PageDown   jump five seconds
  Home, End          go to the first or last tick
  Up, Down           double or halve the speed
  drag               seek
  Escape             quit
The window closes at the last tick, unless one of these has been used.";

/// The game's title as the start of the window's, on one line and not too long.
/// The window's title, for a reel of `game`.
pub fn title(game: &str) -> String {
    let name: String = game
        .chars()
        .filter(|character| !character.is_control())
        .take(60)
        .collect();
    format!("Reel of {name}")
}

/// What the viewer has asked for.
#[derive(Debug, PartialEq)]
pub(super) struct Controls {
    ticks: Range<u64>,
    tick_rate: u32,
    /// The tick that is shown, or is about to be.
    pub(super) position: u64,
    pub(super) paused: bool,
    pub(super) speed: f32,
    pub(super) quit: bool,
    pub(super) window: UVec2,
    dragging: bool,
}

impl Controls {
    /// `ticks` must not be empty.
    pub(super) fn new(ticks: Range<u64>, tick_rate: u32, window: UVec2, paused: bool) -> Self {
        Self {
            position: ticks.start,
            ticks,
            tick_rate,
            paused,
            speed: 1.0,
            quit: false,
            window,
            dragging: false,
        }
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.position + 1 == self.ticks.end
    }

    pub(super) fn is_playing(&self) -> bool {
        !self.paused && !self.dragging
    }

    /// How far through the ticks the position is, from 0 to 1.
    pub(super) fn progress(&self) -> f32 {
        (self.position - self.ticks.start + 1) as f32 / (self.ticks.end - self.ticks.start) as f32
    }

    /// Acts on an event, and says whether it was one of the controls.
    pub(super) fn apply(&mut self, event: &Event) -> bool {
        match *event {
            Event::KeyDown { key } => return self.press(key),
            Event::PointerDown {
                pointer: 0,
                position,
            } => self.drag(position.x),
            Event::PointerMove {
                pointer: 0,
                position,
            } if self.dragging => self.drag(position.x),
            Event::PointerUp { pointer: 0, .. } | Event::PointerCancel { pointer: 0 }
                if self.dragging =>
            {
                self.dragging = false
            }
            Event::Resized { size, .. } if size.min_element() > 0 => {
                self.window = size;
                return false;
            }
            _ => return false,
        }
        true
    }

    fn press(&mut self, key: Key) -> bool {
        let jump = 5 * i64::from(self.tick_rate);
        match key {
            Key::Space if self.paused && self.is_at_end() => {
                self.position = self.ticks.start;
                self.paused = false;
            }
            Key::Space => self.paused = !self.paused,
            Key::ArrowLeft | Key::ArrowRight => {
                self.paused = true;
                self.go(self
                    .position
                    .saturating_add_signed(if key == Key::ArrowLeft { -1 } else { 1 }));
            }
            Key::PageUp => self.go(self.position.saturating_add_signed(-jump)),
            Key::PageDown => self.go(self.position.saturating_add_signed(jump)),
            Key::Home => self.go(0),
            Key::End => self.go(u64::MAX),
            Key::ArrowUp => self.speed = (self.speed * 2.0).min(16.0),
            Key::ArrowDown => self.speed = (self.speed / 2.0).max(1.0 / 16.0),
            Key::Escape => self.quit = true,
            _ => return false,
        }
        true
    }

    fn drag(&mut self, x: f32) {
        let share = f64::from(x) / f64::from(self.window.x.max(1));
        self.dragging = true;
        self.go(self
            .ticks
            .start
            .saturating_add((share * (self.ticks.end - self.ticks.start) as f64) as u64));
    }

    fn go(&mut self, tick: u64) {
        self.position = tick.clamp(self.ticks.start, self.ticks.end - 1);
    }
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::*;

    #[test]
    fn keys_step_jump_and_stay_within_the_ticks() {
        let mut controls = Controls::new(100..1100, 60, uvec2(800, 600), false);
        let steps = [
            (Key::ArrowLeft, 100, true),
            (Key::ArrowRight, 101, true),
            (Key::PageDown, 401, true),
            (Key::End, 1099, true),
            (Key::ArrowRight, 1099, true),
            (Key::Space, 100, false),
        ];
        for (key, position, paused) in steps {
            assert!(controls.apply(&Event::KeyDown { key }));
            assert_eq!(
                (controls.position, controls.paused),
                (position, paused),
                "{key:?}"
            );
        }
    }

    #[test]
    fn dragging_seeks_and_holds_playback_until_release() {
        let mut controls = Controls::new(100..1100, 60, uvec2(800, 600), false);
        assert!(!controls.apply(&Event::PointerMove {
            pointer: 0,
            position: vec2(400.0, 0.0)
        }));
        controls.apply(&Event::PointerDown {
            pointer: 0,
            position: vec2(200.0, 0.0),
        });
        assert_eq!((controls.position, controls.is_playing()), (350, false));
        controls.apply(&Event::PointerMove {
            pointer: 0,
            position: vec2(-50.0, 0.0),
        });
        controls.apply(&Event::PointerUp {
            pointer: 0,
            position: vec2(-50.0, 0.0),
        });
        assert_eq!((controls.position, controls.is_playing()), (100, true));
    }
}
