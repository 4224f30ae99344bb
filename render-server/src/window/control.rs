//! Carrying out requests on the window.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use tickreel_protocol::{Cursor, WindowRequest};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::keyboard::{KeyCode, PhysicalKey};
#[cfg(windows)]
use winit::platform::windows::WindowExtWindows;
use winit::window::{CursorGrabMode, Fullscreen, Icon, Window};

use super::clipboard::Clipboard;
use crate::painter::surface_size;

pub(super) struct Control {
    pub(super) window: Arc<Window>,
    title: String,
    /// While the game is stuck, whether it was in full screen.
    stuck: Option<bool>,
    cursor: Cursor,
    /// Whether the pointer is confined by X11, which then reports each motion twice.
    echoes: bool,
    /// The motion that has been reported only once so far.
    echo: Option<Vec2>,
    alt: bool,
    typing: bool,
    pub(super) clipboard: Clipboard,
    /// Whether the game has asked for it.
    pub(super) accelerometer: bool,
}

impl Control {
    pub(super) fn new(window: Arc<Window>, title: String) -> Self {
        Self {
            window,
            title,
            stuck: None,
            cursor: Cursor::Visible,
            echoes: false,
            echo: None,
            alt: false,
            typing: false,
            clipboard: Clipboard::default(),
            accelerometer: false,
        }
    }

    /// In physical pixels, and how many of those make a logical one.
    pub(super) fn size(&self) -> (UVec2, f32) {
        (
            surface_size(&self.window),
            self.window.scale_factor() as f32,
        )
    }

    /// Whether the game is to hear of this motion of the mouse.
    pub(super) fn admits_motion(&mut self, delta: Vec2) -> bool {
        let is_echo = self.echo.take() == Some(delta);
        self.echo = Some(delta).filter(|_| self.echoes && !is_echo);
        self.captures_mouse() && !is_echo
    }

    fn captures_mouse(&self) -> bool {
        self.cursor == Cursor::Captured && self.window.has_focus()
    }

    pub(super) fn apply(&mut self, request: WindowRequest) {
        match request {
            WindowRequest::Title { title } => {
                self.title = title.replace('\0', "");
                self.window.set_title(&self.title);
            }
            WindowRequest::Icon { size, pixels } => {
                match Icon::from_rgba(pixels.to_vec(), size.x, size.y) {
                    Ok(icon) => {
                        #[cfg(windows)]
                        self.window.set_taskbar_icon(Some(icon.clone()));
                        self.window.set_window_icon(Some(icon));
                    }
                    Err(error) => log::warn!("the window's icon is not usable: {error}"),
                }
            }
            WindowRequest::Resize { size } => {
                _ = self
                    .window
                    .request_inner_size(PhysicalSize::new(size.x.max(1), size.y.max(1)))
            }
            WindowRequest::Fullscreen { on } => self
                .window
                .set_fullscreen(on.then_some(Fullscreen::Borderless(None))),
            WindowRequest::Cursor { cursor } => {
                self.cursor = cursor;
                self.show_cursor(self.window.has_focus());
            }
            WindowRequest::TextInput { area } => {
                // On a phone, this is also what brings up the keyboard.
                if std::mem::replace(&mut self.typing, area.is_some()) != area.is_some() {
                    self.window.set_ime_allowed(self.typing);
                }
                if let Some(area) = area {
                    let size = area.size().abs();
                    self.window.set_ime_cursor_area(
                        PhysicalPosition::new(area.min.x, area.min.y),
                        PhysicalSize::new(size.x, size.y),
                    );
                }
            }
            WindowRequest::Copy { text } => self.clipboard.copy(text),
            _ => {}
        }
    }

    pub(super) fn is_stuck(&self) -> bool {
        self.stuck.is_some()
    }

    /// Says in the title bar that the game is not responding, and lets the player see and reach that.
    pub(super) fn set_stuck(&mut self, stuck: bool) {
        let fullscreen = if stuck {
            self.stuck = Some(self.window.fullscreen().is_some());
            self.window.set_title(&format!(
                "{} (not responding: close it to quit)",
                self.title
            ));
            false
        } else {
            self.window.set_title(&self.title);
            self.stuck.take() == Some(true)
        };
        self.apply(WindowRequest::Fullscreen { on: fullscreen });
        self.show_cursor(self.window.has_focus());
    }

    /// Returns whether the game must not see `event`: one of the window's own shortcuts, or the
    /// position of a captured pointer.
    pub(super) fn intercept(&mut self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.alt = modifiers.state().alt_key(),
            WindowEvent::Focused(focused) => self.show_cursor(*focused),
            WindowEvent::CursorMoved { .. } => return self.captures_mouse(),
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } if event.state.is_pressed() => {
                let PhysicalKey::Code(key) = event.physical_key else {
                    return false;
                };
                let toggles = key == KeyCode::F11
                    || self.alt && matches!(key, KeyCode::Enter | KeyCode::NumpadEnter);
                if toggles && !event.repeat {
                    self.apply(WindowRequest::Fullscreen {
                        on: self.window.fullscreen().is_none(),
                    });
                }
                return toggles;
            }
            _ => {}
        }
        false
    }

    /// X11 leaves the pointer with a window that has lost the focus, unless it lets go.
    fn show_cursor(&mut self, focused: bool) {
        let cursor = match self.cursor {
            _ if self.is_stuck() => Cursor::Visible,
            Cursor::Captured if !focused => Cursor::Visible,
            cursor => cursor,
        };
        self.window.set_cursor_visible(cursor == Cursor::Visible);
        // Each platform has only one of the two ways to hold the pointer.
        let grab = |mode| self.window.set_cursor_grab(mode).map(|()| mode);
        let grabbed = match cursor {
            Cursor::Captured => {
                grab(CursorGrabMode::Locked).or_else(|_| grab(CursorGrabMode::Confined))
            }
            _ => grab(CursorGrabMode::None),
        };
        self.echoes = cfg!(unix) && matches!(grabbed, Ok(CursorGrabMode::Confined));
        if let Err(error) = grabbed {
            log::debug!("the mouse pointer was not captured or released: {error}");
        }
    }
}
