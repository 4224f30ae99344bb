//! Physical keys, by their names in the W3C's list of key codes.

use std::{fmt, str::FromStr};

/// Calls a macro with the name of every [`Key`], in wire order.
#[doc(hidden)]
#[macro_export]
macro_rules! with_key_names {
    ($receiver:ident) => {
        $receiver! {
            Backquote Backslash BracketLeft BracketRight Comma Digit0 Digit1 Digit2 Digit3 Digit4
            Digit5 Digit6 Digit7 Digit8 Digit9 Equal IntlBackslash IntlRo IntlYen KeyA KeyB KeyC
            KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT
            KeyU KeyV KeyW KeyX KeyY KeyZ Minus Period Quote Semicolon Slash AltLeft AltRight
            Backspace CapsLock ContextMenu ControlLeft ControlRight Enter SuperLeft SuperRight
            ShiftLeft ShiftRight Space Tab Convert KanaMode Lang1 Lang2 Lang3 Lang4 Lang5
            NonConvert Delete End Help Home Insert PageDown PageUp ArrowDown ArrowLeft ArrowRight
            ArrowUp NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7
            Numpad8 Numpad9 NumpadAdd NumpadBackspace NumpadClear NumpadClearEntry NumpadComma
            NumpadDecimal NumpadDivide NumpadEnter NumpadEqual NumpadHash NumpadMemoryAdd
            NumpadMemoryClear NumpadMemoryRecall NumpadMemoryStore NumpadMemorySubtract
            NumpadMultiply NumpadParenLeft NumpadParenRight NumpadStar NumpadSubtract Escape Fn
            FnLock PrintScreen ScrollLock Pause BrowserBack BrowserFavorites BrowserForward
            BrowserHome BrowserRefresh BrowserSearch BrowserStop Eject LaunchApp1 LaunchApp2
            LaunchMail MediaPlayPause MediaSelect MediaStop MediaTrackNext MediaTrackPrevious
            Power Sleep AudioVolumeDown AudioVolumeMute AudioVolumeUp WakeUp Meta Hyper Turbo
            Abort Resume Suspend Again Copy Cut Find Open Paste Props Select Undo Hiragana
            Katakana F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21
            F22 F23 F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35
        }
    };
}

macro_rules! declare_keys {
    ($($name:ident)*) => {
        crate::wire! {
            /// A position on the keyboard, named after what a US layout prints there.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[non_exhaustive]
            #[allow(missing_docs, reason = "the names are standard")]
            pub enum Key { $($name),* }
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The name that input scripts use.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name)),* }
            }
        }
    };
}

with_key_names!(declare_keys);

/// A name that no [`Key`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a key: names are like KeyA, Digit1, Space, Enter, ArrowLeft and F1")]
pub struct UnknownKey(String);

impl FromStr for Key {
    type Err = UnknownKey;

    /// Reads a key's name in any letter case.
    fn from_str(name: &str) -> Result<Self, UnknownKey> {
        let key = Self::ALL
            .iter()
            .find(|key| key.name().eq_ignore_ascii_case(name));
        key.copied().ok_or_else(|| UnknownKey(name.to_owned()))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
