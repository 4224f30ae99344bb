//! The window: its looks and safe area, the clipboard, a keyboard and the sensors.

use glam::Vec2;
use tickreel_protocol::{Cursor, Rect, Request, WindowRequest};

use super::Context;
use crate::resource::Image;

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
    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.ask_window(WindowRequest::Title {
            title: title.into(),
        });
    }

    /// Changes the window's icon.
    pub fn set_icon(&mut self, icon: &Image) {
        self.ask_window(WindowRequest::Icon {
            size: icon.size(),
            pixels: icon.as_rgba().into(),
        });
    }

    /// Enters or leaves full screen.
    pub fn set_fullscreen(&mut self, on: bool) {
        self.ask_window(WindowRequest::Fullscreen { on });
    }

    /// Shows, hides or captures the mouse pointer.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.ask_window(WindowRequest::Cursor { cursor });
    }

    /// Starts or stops the accelerometer, if there is one. It is off at first, to spare the
    /// battery and keep reels small.
    pub fn set_accelerometer(&mut self, on: bool) {
        self.ask_window(WindowRequest::Accelerometer { on });
    }

    /// Shakes each gamepad that can, or the one of an [id](crate::input::Pad::id), at a strength up to 1
    /// for up to a minute. It replaces any shaking before it.
    pub fn rumble(&mut self, pad: Option<u8>, strength: f32, seconds: f32) {
        let held = |value: f32, most: f32| if value > 0.0 { value.min(most) } else { 0.0 };
        self.requests.push(tickreel_protocol::Request::Rumble {
            pad,
            strength: held(strength, 1.0),
            seconds: held(seconds, 60.0),
        });
    }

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

    fn ask_window(&mut self, request: WindowRequest) {
        self.requests.push(Request::Window { request });
    }
}
