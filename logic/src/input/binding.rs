//! One control that an action can be bound to.

use std::fmt;
use std::str::FromStr;

use tickreel_protocol::Rect;
use tickreel_protocol::event::Control;
use tickreel_protocol::wire::Bare;

use super::{Button, Input, Key, MouseButton, Pad, PadAxis, PadButton};

/// How far a stick must tilt to count at all, and to count as a button.
const DEAD_ZONE: f32 = 0.2;
pub(super) const PRESSED: f32 = 0.5;

/// A key, button, stick direction or part of the screen. Any gamepad will do.
///
/// As text it is a key's name, or like `Pad:South`, `Stick:LeftX-`, `Mouse:Main`, `Mouse:Middle` or
/// `Touch:0,0,100,50`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Binding {
    /// A physical key.
    Key(Key),
    /// A gamepad's button.
    Pad(PadButton),
    /// A stick's axis, and whether to its positive side.
    Stick(PadAxis, bool),
    /// A mouse button other than the main one.
    Mouse(MouseButton),
    /// A pointer that is down inside an area of the stage.
    Touch(Rect),
    /// The mouse's main button, which is usually the left one.
    Click,
}

/// Text that is not a [`Binding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a control such as Space, Pad:South, Stick:LeftX- or Mouse:Middle")]
pub struct UnknownBinding(String);

impl Binding {
    /// The first control that the player has used in this tick, pointers aside.
    pub fn pressed(input: &Input) -> Option<Self> {
        let keys = input.pressed_keys().map(Self::Key);
        let buttons = input
            .pads()
            .iter()
            .flat_map(Pad::pressed_buttons)
            .map(Self::Pad);
        let mouse = MouseButton::all()
            .filter(|&button| input.mouse_button(button).pressed())
            .map(Self::Mouse);
        let sticks = [
            PadAxis::LeftX,
            PadAxis::LeftY,
            PadAxis::RightX,
            PadAxis::RightY,
        ]
        .into_iter()
        .flat_map(|axis| [true, false].map(|side| Self::Stick(axis, side)))
        .filter(|stick| stick.read(input, None).1 > 0.8);
        keys.chain(buttons).chain(mouse).chain(sticks).next()
    }

    /// What to call it on screen. A key goes by what the player's keyboard prints on it.
    pub fn label(self, input: &Input) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Key(key) => write!(f, "{}", input.key_label(key)),
            other => write!(f, "{other}"),
        })
    }

    /// Its own presses and releases, and how far it is pushed from 0 to 1. With no round
    /// `dead_zone`, each axis of a stick has its own.
    pub(super) fn read(self, input: &Input, dead_zone: Option<f32>) -> (Button, f32) {
        let button = match self {
            Self::Key(key) => input.key(key),
            Self::Mouse(button) => input.mouse_button(button),
            Self::Pad(button) => input
                .pads()
                .iter()
                .fold(Button::default(), |any, pad| any | pad.button(button)),
            Self::Click => input
                .pointers()
                .filter(|it| it.id() == 0)
                .fold(Button::default(), |any, it| any | it.button()),
            Self::Touch(area) => {
                input.offer([Control::Area { area }]);
                input
                    .pointers
                    .iter()
                    .filter(|pointer| area.contains(pointer.position()))
                    .fold(Button::default(), |any, pointer| any | pointer.button())
            }
            Self::Stick(axis, positive) => {
                let side = if positive { 1.0 } else { -1.0 };
                let push = |pad: &Pad| match dead_zone {
                    Some(radius) => side * pad.axis_beyond(axis, radius),
                    None => (side * pad.axis(axis) - DEAD_ZONE) / (1.0 - DEAD_ZONE),
                };
                return (
                    Button::default(),
                    input.pads().iter().map(push).fold(0.0, f32::max),
                );
            }
        };
        (button, button.held().into())
    }

    /// Whether both are worked by the same hand on the same device.
    pub(super) fn shares_device(self, other: Self) -> bool {
        let device = |binding| match binding {
            Self::Key(_) | Self::Mouse(_) | Self::Click => 0,
            Self::Pad(_) | Self::Stick(..) => 1,
            Self::Touch(_) => 2,
        };
        device(self) == device(other)
    }
}

impl From<Key> for Binding {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<PadButton> for Binding {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Key(key) => write!(f, "{key}"),
            Self::Pad(button) => write!(f, "Pad:{button:?}"),
            Self::Stick(axis, positive) => {
                write!(f, "Stick:{axis:?}{}", if positive { '+' } else { '-' })
            }
            Self::Click => f.write_str("Mouse:Main"),
            Self::Mouse(button) => write!(f, "Mouse:{button:?}"),
            Self::Touch(Rect { min, max }) => {
                write!(f, "Touch:{},{},{},{}", min.x, min.y, max.x, max.y)
            }
        }
    }
}

impl FromStr for Binding {
    type Err = UnknownBinding;

    fn from_str(text: &str) -> Result<Self, UnknownBinding> {
        let (device, name) = text.split_once(':').unwrap_or(("", text));
        let binding = match device.to_ascii_lowercase().as_str() {
            "" => name.parse().ok().map(Self::Key),
            "pad" => PadButton::named(name).map(Self::Pad),
            "mouse" if name.eq_ignore_ascii_case("main") => Some(Self::Click),
            "mouse" => MouseButton::named(name).map(Self::Mouse),
            "stick" => name
                .strip_suffix(['+', '-'])
                .and_then(PadAxis::named)
                .map(|axis| Self::Stick(axis, name.ends_with('+'))),
            "touch" => match name
                .split(',')
                .map(str::parse)
                .collect::<Result<Vec<f32>, _>>()
                .as_deref()
            {
                Ok(&[left, top, right, bottom]) => Some(Self::Touch(Rect {
                    min: [left, top].into(),
                    max: [right, bottom].into(),
                })),
                _ => None,
            },
            _ => None,
        };
        binding.ok_or_else(|| UnknownBinding(text.into()))
    }
}
