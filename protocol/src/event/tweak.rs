//! A constant that a developer changes while the game is played.

use crate::Color;
use crate::watch::Signed;

crate::wire! {
    /// What a tweak can be.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[allow(missing_docs, reason = "each is what its name says")]
    pub enum TweakValue {
        Float { value: f64 },
        Integer { value: Signed },
        Bool { value: bool },
        Color { value: Color },
    }

    /// A value for a tweak.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Tweak {
        /// What the game calls it.
        pub name: String,
        /// What the game's code gave. If that is edited, the code wins.
        pub default: TweakValue,
        /// What it is to be.
        pub value: TweakValue,
    }
}
