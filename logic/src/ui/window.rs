//! What a user interface needs of the window: its safe area, the clipboard and a keyboard.

use glam::Vec2;
use tickreel_protocol::{Rect, WindowRequest};

use crate::Context;

/// Which way the screen is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// At least as wide as tall.
    #[default]
    Landscape,
    /// Taller than wide.
    Portrait,
}

impl Context {
    /// Which way the stage lies.
    pub fn orientation(&self) -> Orientation {
        if self.size().x < self.size().y {
            Orientation::Portrait
        } else {
            Orientation::Landscape
        }
    }

    /// The part of the stage that is on screen and clear of notches and system bars.
    pub fn safe_area(&self) -> Rect {
        let stage = self.stage();
        let [near, far] = self.insets;
        let [min, max] =
            [near, self.surface.as_vec2() - far].map(|pixel| stage.locate(self.surface, pixel));
        Rect::at(Vec2::ZERO, stage.size).intersection(Rect { min, max })
    }

    /// Puts text on the clipboard.
    pub fn copy(&mut self, text: impl Into<String>) {
        self.ask_window(WindowRequest::Copy { text: text.into() });
    }

    /// Asks for the clipboard's text, which [`Input::pasted`](crate::input::Input::pasted) gives
    /// in a later tick.
    pub fn paste(&mut self) {
        self.ask_window(WindowRequest::Paste);
    }

    /// Turns on input methods and the touch keyboard for typing in `area` of the stage, or off.
    pub fn set_text_input(&mut self, area: Option<Rect>) {
        let place = self.stage().place(self.surface);
        let pixel = |point| place.min + point * place.size() / self.size();
        let area = area.map(|area| Rect {
            min: pixel(area.min),
            max: pixel(area.max),
        });
        self.ask_window(WindowRequest::TextInput { area });
    }
}
