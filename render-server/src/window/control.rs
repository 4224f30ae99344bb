//! Carrying out requests on the window.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use tickreel_protocol::{Cursor, WindowRequest};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{CursorGrabMode, Fullscreen, Icon, Window};

use super::clipboard::Clipboard;

pub(super) struct Control {
    pub(super) window: Arc<Window>,
    cursor: Cursor,
    alt: bool,
    typing: bool,
    pub(super) clipboard: Clipboard,
}

impl Control {
    pub(super) fn new(window: Arc<Window>) -> Self {
        Self {
            window,
            cursor: Cursor::Visible,
            alt: false,
            typing: false,
            clipboard: Clipboard::default(),
        }
    }

    pub(super) fn size(&self) -> UVec2 {
        let PhysicalSize { width, height } = self.window.inner_size();
        uvec2(width, height)
    }

    pub(super) fn captures_mouse(&self) -> bool {
        self.cursor == Cursor::Captured && self.window.has_focus()
    }

    pub(super) fn apply(&mut self, request: WindowRequest) {
        match request {
            WindowRequest::Title { title } => self.window.set_title(&title.replace('\0', "")),
            WindowRequest::Icon { size, pixels } => {
                match Icon::from_rgba(pixels.to_vec(), size.x, size.y) {
                    Ok(icon) => self.window.set_window_icon(Some(icon)),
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
            WindowRequest::Cursor { cursor } => self.set_cursor(cursor),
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

    /// Handles the window's own shortcuts. Returns whether `event` was one, which the game never sees.
    pub(super) fn intercept(&mut self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.alt = modifiers.state().alt_key(),
            WindowEvent::Focused(true) => self.set_cursor(self.cursor),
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

    fn set_cursor(&mut self, cursor: Cursor) {
        self.cursor = cursor;
        self.window.set_cursor_visible(cursor == Cursor::Visible);
        // Each platform has only one of the two ways to hold the pointer.
        let grabbed = match cursor {
            Cursor::Captured => self
                .window
                .set_cursor_grab(CursorGrabMode::Locked)
                .or_else(|_| self.window.set_cursor_grab(CursorGrabMode::Confined)),
            _ => self.window.set_cursor_grab(CursorGrabMode::None),
        };
        if let Err(error) = grabbed {
            log::debug!("the mouse pointer was not captured or released: {error}");
        }
    }
}
