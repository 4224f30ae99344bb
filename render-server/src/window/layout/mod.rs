//! What the player's keys mean. Each press tells of its own key, and X11 and Windows also tell of
//! all before any is pressed.

#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg(any(target_os = "linux", windows))]
mod native;

use tickreel_protocol::event::{Event, Key, KeyMeaning};
use winit::event::KeyEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{self, KeyCode, KeyLocation, NamedKey, PhysicalKey};

#[derive(Default)]
pub(super) struct Layout {
    /// The keys that have at some time not meant what they do in a US layout.
    unusual: Vec<Key>,
}

impl Layout {
    /// Emits what the system knows of the keys that type.
    #[cfg(any(target_os = "linux", windows))]
    pub(super) fn announce(&mut self, event_loop: &ActiveEventLoop, mut emit: impl FnMut(Event)) {
        use winit::platform::scancode::PhysicalKeyExtScancode;
        // The main block of a keyboard has these numbers on both systems.
        native::characters(event_loop, (2..=53).chain([86]), |scancode, character| {
            if let Some(key) = place(PhysicalKey::from_scancode(scancode))
                && let Some(event) = typed(character).and_then(|meaning| self.note(key, meaning))
            {
                emit(event);
            }
        });
    }

    #[cfg(not(any(target_os = "linux", windows)))]
    pub(super) fn announce(&mut self, _: &ActiveEventLoop, _: impl FnMut(Event)) {}

    /// What a game must hear before this press of `key`.
    pub(super) fn pressed(&mut self, key: Key, event: &KeyEvent) -> Option<Event> {
        // Num Lock counts as a modifier.
        let meaning = match event.location {
            KeyLocation::Numpad => {
                acts_as(&event.logical_key, event.location).unwrap_or(KeyMeaning::usual(key))
            }
            location => match unmodified(event) {
                keyboard::Key::Character(text) => typed(text.chars().next()?)?,
                keyboard::Key::Dead(accent) => typed(accent?)?,
                other => acts_as(&other, location)?,
            },
        };
        self.note(key, meaning)
    }

    fn note(&mut self, key: Key, meaning: KeyMeaning) -> Option<Event> {
        if !self.unusual.contains(&key) {
            if meaning == KeyMeaning::usual(key) {
                return None;
            }
            self.unusual.push(key);
        }
        Some(Event::KeyMeaning { key, meaning })
    }
}

pub(super) fn place(physical: PhysicalKey) -> Option<Key> {
    macro_rules! same_name {
        ($($name:ident)*) => {
            match physical {
                $(PhysicalKey::Code(KeyCode::$name) => Some(Key::$name),)*
                _ => None,
            }
        };
    }
    tickreel_protocol::with_key_names!(same_name)
}

#[cfg(not(any(target_os = "android", target_os = "ios")))]
fn unmodified(event: &KeyEvent) -> keyboard::Key {
    winit::platform::modifier_supplement::KeyEventExtModifierSupplement::key_without_modifiers(
        event,
    )
}

/// A phone tells only what was typed, which shows what a letter's key is and no other's.
#[cfg(any(target_os = "android", target_os = "ios"))]
fn unmodified(event: &KeyEvent) -> keyboard::Key {
    match &event.logical_key {
        keyboard::Key::Character(text) if !text.starts_with(char::is_alphabetic) => {
            keyboard::Key::Dead(None)
        }
        other => other.clone(),
    }
}

fn typed(character: char) -> Option<KeyMeaning> {
    let character = character
        .to_lowercase()
        .next()
        .filter(|it| !it.is_control() && !it.is_whitespace())?;
    Some(KeyMeaning::Character { character })
}

/// The keys that keypads double as, and that people move about.
fn acts_as(logical: &keyboard::Key, location: KeyLocation) -> Option<KeyMeaning> {
    macro_rules! same_name {
        ($($name:ident)*) => {
            match logical {
                $(keyboard::Key::Named(NamedKey::$name) => Key::$name,)*
                keyboard::Key::Named(NamedKey::Control) if location == KeyLocation::Right => Key::ControlRight,
                keyboard::Key::Named(NamedKey::Control) => Key::ControlLeft,
                _ => return None,
            }
        };
    }
    let key = same_name!(Home End PageUp PageDown Insert Delete Backspace Escape CapsLock ArrowLeft ArrowRight ArrowUp ArrowDown);
    Some(KeyMeaning::Named { key })
}
