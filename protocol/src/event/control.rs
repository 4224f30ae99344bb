//! What a game looks at, for a tool that has to play it.

use super::{Key, MouseButton, PadAxis, PadButton};
use crate::Rect;

crate::wire! {
    /// A control that a game has read.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum Control {
        /// One key.
        Key { key: Key },
        /// Whichever key is pressed.
        AnyKey,
        /// A gamepad's button.
        Pad { button: PadButton },
        /// An axis of a gamepad's stick.
        Axis { axis: PadAxis },
        /// A mouse button other than the main one.
        Mouse { button: MouseButton },
        /// Pointers, wherever they are.
        Pointer,
        /// A widget or touch control.
        Area { area: Rect },
        /// Where the mouse is.
        Hover,
        /// The wheel.
        Wheel,
        /// A captured mouse.
        Motion,
        /// Typed text.
        Text,
        /// The accelerometer.
        Tilt,
    }
}
