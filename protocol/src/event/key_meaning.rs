//! What a keyboard layout makes of a key.

use super::Key;

crate::wire! {
    /// What is printed on a key.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each variant's text covers its field")]
    pub enum KeyMeaning {
        /// It types this when no modifier is down.
        Character { character: char },
        /// It does the work of this key, as the keypad's 7 does Home's when Num Lock is off.
        Named { key: Key },
    }
}

/// The keys that type in a US layout, other than letters and digits.
const PUNCTUATION: [(Key, char); 11] = [
    (Key::Backquote, '`'),
    (Key::Backslash, '\\'),
    (Key::BracketLeft, '['),
    (Key::BracketRight, ']'),
    (Key::Comma, ','),
    (Key::Equal, '='),
    (Key::Minus, '-'),
    (Key::Period, '.'),
    (Key::Quote, '\''),
    (Key::Semicolon, ';'),
    (Key::Slash, '/'),
];

/// The last letter of Unicode's main Latin blocks.
const LAST_LATIN: char = '\u{2af}';

impl KeyMeaning {
    /// What a US layout prints on `key`.
    #[doc(hidden)]
    pub fn usual(key: Key) -> Self {
        let listed = || PUNCTUATION.iter().find(|it| it.0 == key).map(|it| it.1);
        let named = key
            .name()
            .strip_prefix("Key")
            .or(key.name().strip_prefix("Digit"));
        match named.and_then(|name| name.chars().next()).or_else(listed) {
            Some(character) => Self::Character {
                character: character.to_ascii_lowercase(),
            },
            None => Self::Named { key },
        }
    }

    /// The key of a US layout that one at `place` stands for, if there is any such.
    ///
    /// Keyboards of other scripts carry the US letters too, and every top row its digits.
    #[doc(hidden)]
    pub fn stands_for(self, place: Key) -> Option<Key> {
        match self {
            Self::Named { key } => Some(key),
            Self::Character { character } => {
                let is_top_row = (Key::Digit0..=Key::Digit9).contains(&place);
                if character > LAST_LATIN || is_top_row && !character.is_ascii_alphanumeric() {
                    return Some(place);
                }
                Key::ALL
                    .iter()
                    .copied()
                    .find(|&key| Self::usual(key) == self)
            }
        }
    }
}
