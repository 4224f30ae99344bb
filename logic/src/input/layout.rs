//! Keys by what is printed on them.

use std::fmt::{self, Display};

use tickreel_protocol::event::{Key, KeyMeaning};

/// For each physical key: what it means, and the key of a US layout that means the same.
#[derive(Clone)]
pub(super) struct Layout(Vec<(KeyMeaning, Option<Key>)>);

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout").finish_non_exhaustive()
    }
}

impl Layout {
    pub(super) fn new() -> Self {
        Self(
            Key::ALL
                .iter()
                .map(|&key| (KeyMeaning::usual(key), Some(key)))
                .collect(),
        )
    }

    pub(super) fn set(&mut self, place: Key, meaning: KeyMeaning) {
        self.0[place as usize] = (meaning, meaning.stands_for(place));
    }

    pub(super) fn stands_for(&self, place: Key) -> Option<Key> {
        self.0[place as usize].1
    }

    pub(super) fn label(&self, place: Key) -> impl Display + use<> {
        let (meaning, stands_for) = self.0[place as usize];
        let is_digit = stands_for == Some(place) && (Key::Digit0..=Key::Digit9).contains(&place);
        fmt::from_fn(move |f| {
            match if is_digit {
                KeyMeaning::usual(place)
            } else {
                meaning
            } {
                KeyMeaning::Character { character } if character.to_uppercase().len() == 1 => {
                    character.to_uppercase().fmt(f)
                }
                KeyMeaning::Character { character } => character.fmt(f),
                _ => place.fmt(f),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_stands_for_its_mark_or_with_no_latin_one_for_its_place() {
        for (place, character, stands_for, label) in [
            (Key::KeyQ, 'a', Some(Key::KeyA), "A"),
            (Key::KeyM, ',', Some(Key::Comma), ","),
            (Key::Digit4, '\'', Some(Key::Digit4), "4"),
            (Key::KeyC, 'с', Some(Key::KeyC), "С"),
            (Key::KeyX, 'ö', None, "Ö"),
            (Key::Minus, 'ß', None, "ß"),
        ] {
            let mut layout = Layout::new();
            layout.set(place, KeyMeaning::Character { character });
            assert_eq!(layout.stands_for(place), stands_for, "{character}");
            assert_eq!(layout.label(place).to_string(), label);
        }
    }
}
