//! What the player's hands did during one tick.
//!
//! ```
//! # use tickreel_logic::input::*;
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let input = cx.input();
//! let run = f32::from(input.key(Key::KeyD).held()) - f32::from(input.key(Key::KeyA).held());
//! let jumps = input.key(Key::Space).pressed();
//! assert!(run == 0.0 && !jumps);
//! ```

mod actions;
mod asked;
mod binding;
mod button;
mod layout;
mod pad;
mod phone;
mod pointer;

use glam::{Vec2, Vec3};
use tickreel_protocol::event::{Control, Event};
pub use tickreel_protocol::event::{Key, KeyMeaning, MouseButton, PadAxis, PadButton, UnknownKey};

pub use actions::Actions;
use asked::Asked;
pub use binding::{Binding, UnknownBinding};
pub use button::Button;
use button::Buttons;
use layout::Layout;
pub use pad::Pad;
use pointer::Pointers;
pub use pointer::{Pinch, Pointer};

/// One step of typing. Several may fall in one tick, and their order matters.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Stroke {
    /// A character was typed.
    Character(char),
    /// A key went down, or repeated.
    #[non_exhaustive]
    Key {
        /// Which.
        key: Key,
        /// The key of a US layout that is marked as it is: see [`Input::key_marked`].
        marked: Option<Key>,
        /// Whether Shift was down.
        shift: bool,
        /// Whether Control, or the Command key of a Mac, was down.
        command: bool,
    },
}

/// The state of every control. Positions are in the stage's units.
#[derive(Clone, Debug)]
pub struct Input {
    keys: Buttons<Key>,
    layout: Layout,
    mouse_buttons: Buttons<MouseButton>,
    pointers: Pointers,
    pads: Vec<Pad>,
    mouse_motion: Vec2,
    wheel: Vec2,
    text: String,
    strokes: Vec<Stroke>,
    /// Which of [`MODIFIERS`] are down, consumed or not.
    modifiers: u8,
    /// Whether the latest key in this tick was part of a command.
    shortcut: bool,
    composing: (String, usize),
    pasted: Option<String>,
    focused: bool,
    back: bool,
    gravity: Option<Vec3>,
    asked: Asked,
}

const MODIFIERS: [Key; 8] = [
    Key::ShiftLeft,
    Key::ShiftRight,
    Key::ControlLeft,
    Key::ControlRight,
    Key::SuperLeft,
    Key::SuperRight,
    Key::AltLeft,
    Key::AltRight,
];

impl Input {
    pub(crate) fn new() -> Self {
        Self {
            keys: Buttons::new(),
            layout: Layout::new(),
            mouse_buttons: Buttons::new(),
            pointers: Pointers::new(),
            pads: Vec::new(),
            mouse_motion: Vec2::ZERO,
            wheel: Vec2::ZERO,
            text: String::with_capacity(256),
            strokes: Vec::with_capacity(256),
            modifiers: 0,
            shortcut: false,
            composing: Default::default(),
            pasted: None,
            focused: true,
            back: false,
            gravity: None,
            asked: Asked::default(),
        }
    }

    /// One physical key.
    pub fn key(&self, key: Key) -> Button {
        self.asked.note(Control::Key { key });
        self.keys.get(key)
    }

    /// Whichever key the player's keyboard marks as `key`, wherever it is. Use this for "M for map"
    /// and for shortcuts, and [`key`](Self::key) for WASD.
    ///
    /// ```
    /// # use tickreel_logic::input::Key;
    /// # let config = tickreel_logic::Config::new();
    /// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
    /// let opens_map = cx.input().key_marked(Key::KeyM).pressed();
    /// ```
    pub fn key_marked(&self, key: Key) -> Button {
        self.asked.note(Control::Key { key });
        self.keys
            .any(|place| self.layout.stands_for(place) == Some(key))
    }

    /// What to call a physical key on screen: `W` for [`Key::KeyW`], or `Z` on a French keyboard.
    pub fn key_label(&self, key: Key) -> impl std::fmt::Display + use<> {
        self.layout.label(key)
    }

    /// The keys that went down in this tick.
    pub fn pressed_keys(&self) -> impl Iterator<Item = Key> {
        self.asked.note(Control::AnyKey);
        self.keys.pressed()
    }

    /// The characters typed in this tick.
    pub fn text(&self) -> &str {
        self.asked.note(Control::Text);
        &self.text
    }

    /// What an input method is composing, and the byte of it before which its caret stands.
    pub fn composing(&self) -> (&str, usize) {
        (&self.composing.0, self.composing.1)
    }

    /// The clipboard's text, in the tick that answers [`paste`](crate::Context::paste).
    pub fn pasted(&self) -> Option<&str> {
        self.pasted.as_deref()
    }

    /// The fingers, and the mouse with its main button, that are down or lifted in this tick.
    pub fn pointers(&self) -> impl Iterator<Item = &Pointer> + Clone {
        self.asked.note(Control::Pointer);
        self.pointers.iter()
    }

    /// Where pointers lifted in this tick without having been dragged.
    pub fn taps(&self) -> impl Iterator<Item = Vec2> {
        self.pointers()
            .filter(|pointer| pointer.tapped())
            .map(Pointer::position)
    }

    /// How far the pointers that are down moved in this tick, on average.
    pub fn drag(&self) -> Vec2 {
        self.asked.note(Control::Pointer);
        self.pointers.drag()
    }

    /// How the first two fingers moved against each other in this tick, while two are down.
    pub fn pinch(&self) -> Option<Pinch> {
        self.pointers.pinch()
    }

    /// Where the mouse was last seen.
    pub fn mouse(&self) -> Option<Vec2> {
        self.asked.note(Control::Hover);
        self.pointers.hover()
    }

    /// A mouse button other than the main one, which is a pointer.
    pub fn mouse_button(&self, button: MouseButton) -> Button {
        self.asked.note(Control::Mouse { button });
        self.mouse_buttons.get(button)
    }

    /// How far the mouse moved in this tick while captured, in the device's own units.
    pub fn mouse_motion(&self) -> Vec2 {
        self.asked.note(Control::Motion);
        self.mouse_motion
    }

    /// How far the wheel turned in this tick, in lines; positive y is away from the player.
    pub fn wheel(&self) -> Vec2 {
        self.asked.note(Control::Wheel);
        self.wheel
    }

    /// The gamepads, in the order first seen.
    pub fn pads(&self) -> &[Pad] {
        &self.pads
    }

    /// Whether keys reach the window.
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// Hides a key from later readers until it has been released.
    pub fn consume_key(&mut self, key: Key) {
        self.keys.consume(key);
    }

    /// Hides a button of every gamepad from later readers until it has been released.
    pub fn consume_pad_button(&mut self, button: PadButton) {
        for pad in &mut self.pads {
            pad.buttons.consume(button);
        }
    }

    /// Hides the left stick of every gamepad from later readers, for this tick.
    pub fn consume_left_stick(&mut self) {
        for pad in &mut self.pads {
            pad.steering_menu = true;
        }
    }

    /// Hides a pointer from later readers, for this tick.
    pub fn consume_pointer(&mut self, id: u32) {
        self.pointers.consume(id);
    }

    /// Hides this tick's wheel movement from later readers.
    pub fn consume_wheel(&mut self) {
        self.wheel = Vec2::ZERO;
    }

    /// Hides this tick's typed text from later readers.
    pub fn consume_text(&mut self) {
        self.text.clear();
        self.strokes.clear();
        self.pasted = None;
        self.shortcut = false;
    }

    /// Whether a button of any gamepad is down, consumed or not.
    #[doc(hidden)]
    pub fn holds_pad_button(&self, button: PadButton) -> bool {
        self.asked.note(Control::Pad { button });
        self.pads.iter().any(|pad| pad.buttons.is_held(button))
    }

    /// The keys that are down.
    #[doc(hidden)]
    pub fn held_keys(&self) -> impl Iterator<Item = Key> {
        Key::ALL
            .iter()
            .copied()
            .filter(|&key| self.key_unnoted(key).held())
    }

    /// This tick's typing in order, with a held key's repeats, for a text field.
    #[doc(hidden)]
    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }

    /// Tells a tool that plays the game of controls that are read in a way that it cannot see.
    #[doc(hidden)]
    pub fn offer(&self, controls: impl IntoIterator<Item = Control>) {
        if self.asked.is_on() {
            for control in controls {
                self.asked.note(control);
            }
        }
    }

    /// A key that is the engine's business and not the game's.
    pub(crate) fn key_unnoted(&self, key: Key) -> Button {
        self.keys.get(key)
    }

    /// Call it before the first tick.
    pub(crate) fn start_noting(&mut self) {
        self.asked = Asked::on();
    }

    pub(crate) fn take_noted(&self) -> Vec<Control> {
        self.asked.take()
    }

    fn set_key(&mut self, key: Key, down: bool) {
        self.keys.set(key, down);
        let marked = self.layout.stands_for(key);
        let bit = MODIFIERS
            .iter()
            .position(|&it| Some(it) == marked)
            .map_or(0, |index| 1 << index);
        self.modifiers = if down {
            self.modifiers | bit
        } else {
            self.modifiers & !bit
        };
        self.shortcut = down && self.is_commanding();
        if down {
            self.strokes.push(Stroke::Key {
                key,
                marked,
                shift: self.modifiers & 0b11 != 0,
                command: self.is_commanding(),
            });
        }
    }

    /// Control with Alt is how some keyboards type, so it is no command.
    fn is_commanding(&self) -> bool {
        self.modifiers & 0b11_1100 != 0 && self.modifiers >> 6 == 0
    }

    pub(crate) fn begin_tick(&mut self) {
        self.keys.begin_tick();
        self.mouse_buttons.begin_tick();
        self.pointers.begin_tick();
        for pad in &mut self.pads {
            pad.buttons.begin_tick();
            pad.steering_menu = false;
        }
        self.mouse_motion = Vec2::ZERO;
        self.wheel = Vec2::ZERO;
        self.back = false;
        self.consume_text();
    }

    /// `locate` turns pixels into stage units, and `slop` is how far a tap may wander in them.
    pub(crate) fn apply(&mut self, event: &Event, locate: impl Fn(Vec2) -> Vec2, slop: f32) {
        match *event {
            Event::PointerDown { pointer, position } => {
                self.pointers.down(pointer, locate(position))
            }
            Event::PointerMove { pointer, position } => {
                self.pointers.moved(pointer, locate(position), slop)
            }
            Event::PointerUp { pointer, position } => {
                self.pointers.moved(pointer, locate(position), slop);
                self.pointers.up(pointer);
            }
            Event::PointerCancel { pointer } => self.pointers.cancel(|id| id == pointer),
            Event::Mouse { button, down } => self.mouse_buttons.set(button, down),
            Event::MouseMotion { delta } => self.mouse_motion += delta,
            Event::Wheel { lines } => self.wheel += lines,
            Event::KeyDown { key } => self.set_key(key, true),
            Event::KeyUp { key } => self.set_key(key, false),
            Event::KeyMeaning { key, meaning } => self.layout.set(key, meaning),
            Event::Back => {
                self.back = true;
                self.set_key(Key::Escape, true);
                self.set_key(Key::Escape, false);
            }
            Event::Acceleration { gravity } => self.gravity = Some(gravity),
            // The letter of a shortcut is not typing.
            Event::Text { .. } if std::mem::take(&mut self.shortcut) => {}
            Event::Text { character } => {
                self.text.push(character);
                self.strokes.push(Stroke::Character(character));
            }
            Event::Composing { ref text, caret } => {
                self.composing = (text.clone(), text.floor_char_boundary(caret as usize))
            }
            Event::Pasted { ref text } => self.pasted = Some(text.clone()),
            Event::PadConnection { pad, connected } => self.pad(pad).connect(connected),
            Event::PadButton { pad, button, down } => self.pad(pad).buttons.set(button, down),
            Event::PadAxis { pad, axis, value } => self.pad(pad).tilt(axis, value),
            Event::FocusGained => self.focused = true,
            Event::FocusLost | Event::Paused => {
                self.focused &= *event == Event::Paused;
                self.keys.release_all();
                (self.modifiers, self.composing) = Default::default();
                self.mouse_buttons.release_all();
                self.pointers.cancel(|_| true);
            }
            _ => {}
        }
    }

    fn pad(&mut self, id: u8) -> &mut Pad {
        let index = self
            .pads
            .iter()
            .position(|pad| pad.id() == id)
            .unwrap_or_else(|| {
                self.pads.push(Pad::new(id, self.asked.clone()));
                self.pads.len() - 1
            });
        &mut self.pads[index]
    }
}

#[cfg(test)]
mod tests;
