//! A line of text being edited.

use std::fmt;
use std::fmt::{Display, Write};
use std::ops::Range;

use tickreel_logic::Context;
use tickreel_logic::input::{Key, Stroke};
use tickreel_logic::text::Text;
use unicode_segmentation::UnicodeSegmentation;

use super::Widget;

const DEFAULT_LENGTH: usize = 256;
/// What a gamepad can enter.
const WHEEL: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

/// Whether a key is a focused field's, rather than one that confirms or leaves it.
pub(super) fn is_typing(key: Key) -> bool {
    !matches!(
        key,
        Key::Enter | Key::NumpadEnter | Key::Tab | Key::Escape | Key::ArrowUp | Key::ArrowDown
    )
}

#[derive(Clone, Default)]
pub(super) struct Field {
    pub(super) value: String,
    caret: usize,
    /// The other end of the selection.
    mark: usize,
    /// What an input method has not yet committed, and its own caret.
    composing: (String, usize),
    /// How far the text is moved to the left, to keep the caret in sight.
    pub(super) scroll: f32,
    /// Where the caret is in its blink.
    pub(super) idle: f32,
    /// Whether a gamepad's directions are picking letters.
    pub(super) dialling: bool,
}

/// The value, with what is being composed in its place.
impl Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = self.value.split_at(self.caret);
        write!(f, "{before}{}{after}", self.composing.0)
    }
}

impl Field {
    pub(super) fn is_blank(&self) -> bool {
        self.value.is_empty() && self.composing.0.is_empty()
    }

    pub(super) fn selection(&self) -> Range<usize> {
        self.caret.min(self.mark)..self.caret.max(self.mark)
    }

    pub(super) fn composed(&self) -> Range<usize> {
        self.caret..self.caret + self.composing.0.len()
    }

    /// How far along `text` the caret stands.
    pub(super) fn caret_in(&self, text: &Text) -> f32 {
        text.caret((self.caret + self.composing.1).min(text.as_str().len()))
    }

    pub(super) fn fit(&mut self, text: &Text, width: f32) {
        let caret = self.caret_in(text);
        let spare = text.size().x - width;
        self.scroll = match spare < 0.0 {
            true => spare * f32::from(text.is_right_to_left()),
            false => self
                .scroll
                .max(caret - width)
                .min(caret)
                .min(spare)
                .max(0.0),
        };
    }

    pub(super) fn set(&mut self, text: impl Display, widget: &Widget) {
        self.value.clear();
        _ = write!(self.value, "{text}");
        self.value.retain(|character| !character.is_control());
        let beyond = self
            .value
            .char_indices()
            .nth(widget.max_length.unwrap_or(DEFAULT_LENGTH));
        self.value.truncate(beyond.map_or(usize::MAX, |(at, _)| at));
        self.go(self.value.len(), false);
    }

    pub(super) fn go(&mut self, byte: usize, selecting: bool) {
        self.caret = self.value.floor_char_boundary(byte);
        self.idle = 0.0;
        self.mark = if selecting { self.mark } else { self.caret };
    }

    /// Replaces the selection with as much of `text` as fits. Returns whether anything changed.
    fn insert(&mut self, text: &str, widget: &Widget) -> bool {
        let Range { start, end } = self.selection();
        self.value.replace_range(start..end, "");
        let room = widget
            .max_length
            .unwrap_or(DEFAULT_LENGTH)
            .saturating_sub(self.value.chars().count());
        let mut at = start;
        for character in text
            .trim_end_matches(['\r', '\n'])
            .chars()
            .filter(|it| !it.is_control() || matches!(it, '\n' | '\t'))
            .take(room)
        {
            self.value.insert(
                at,
                if character.is_control() {
                    ' '
                } else {
                    character
                },
            );
            at += character.len_utf8();
        }
        self.go(at, false);
        end > start || at > start
    }

    /// The next place for the caret, by a letter or a word.
    fn step(&self, forwards: bool, word: bool) -> usize {
        let (before, after) = self.value.split_at(self.caret);
        match (forwards, word) {
            (true, false) => self.caret + after.graphemes(true).next().map_or(0, str::len),
            (true, true) => {
                self.caret
                    + after
                        .unicode_word_indices()
                        .next()
                        .map_or(after.len(), |(at, word)| at + word.len())
            }
            (false, false) => before
                .grapheme_indices(true)
                .next_back()
                .map_or(0, |(at, _)| at),
            (false, true) => before
                .unicode_word_indices()
                .next_back()
                .map_or(0, |(at, _)| at),
        }
    }

    fn strike(&mut self, cx: &mut Context, stroke: Stroke, widget: &Widget, rtl: bool) -> bool {
        let (key, shift, command) = match stroke {
            Stroke::Character(character) => {
                return self.insert(character.encode_utf8(&mut [0; 4]), widget);
            }
            Stroke::Key { .. } if !self.composing.0.is_empty() => return false,
            Stroke::Key {
                marked: Some(key),
                shift,
                command,
                ..
            } => (key, shift, command),
            _ => return false,
        };
        let selection = self.selection();
        match key {
            Key::ArrowLeft | Key::ArrowRight => match (key == Key::ArrowRight) != rtl {
                forwards if shift || selection.is_empty() => {
                    self.go(self.step(forwards, command), shift)
                }
                forwards => self.go(
                    if forwards {
                        selection.end
                    } else {
                        selection.start
                    },
                    false,
                ),
            },
            Key::Home => self.go(0, shift),
            Key::End => self.go(usize::MAX, shift),
            Key::Backspace | Key::Delete => {
                if selection.is_empty() {
                    self.go(self.step(key == Key::Delete, command), true);
                }
                return self.insert("", widget);
            }
            Key::KeyA if command => (self.mark, self.caret) = (0, self.value.len()),
            Key::KeyC | Key::KeyX if command && !selection.is_empty() => {
                cx.copy(&self.value[selection]);
                return key == Key::KeyX && self.insert("", widget);
            }
            Key::KeyV if command => cx.paste(),
            _ => {}
        }
        false
    }

    pub(super) fn is_composing(&self) -> bool {
        !self.composing.0.is_empty()
    }

    /// Takes this tick's typing away from the game. Returns whether the value changed.
    pub(super) fn take_typing(
        &mut self,
        cx: &mut Context,
        widget: &Widget,
        right_to_left: bool,
        composing: bool,
    ) -> bool {
        let mut changed = cx
            .input()
            .pasted()
            .is_some_and(|text| self.insert(text, widget));
        for index in 0..cx.input().strokes().len() {
            let stroke = cx.input().strokes()[index];
            changed |= self.strike(cx, stroke, widget, right_to_left);
            if let Stroke::Key { key, marked, .. } = stroke
                && (composing || marked.is_none_or(is_typing))
            {
                cx.input_mut().consume_key(key);
            }
        }
        let (text, caret) = cx.input().composing();
        changed |= !text.is_empty() && self.insert("", widget);
        text.clone_into(&mut self.composing.0);
        self.composing.1 = caret;
        changed
    }

    /// Drops what was half entered.
    pub(super) fn leave(&mut self) {
        self.composing = Default::default();
        self.dialling = false;
    }

    /// Up and down turn the last letter, right adds one and left takes one away.
    pub(super) fn dial(&mut self, heading: super::Heading, widget: &Widget) {
        use super::Heading::{Down, Left, Right, Up};
        let last = if heading == Right {
            None
        } else {
            self.value.pop()
        };
        let place = last.and_then(|last| WHEEL.find(last.to_ascii_uppercase()));
        let next = match heading {
            Down => place.map_or(0, |place| (place + 1) % WHEEL.len()),
            Up => place.map_or(0, |place| (place + WHEEL.len() - 1) % WHEEL.len()),
            Left | Right => 0,
        };
        self.go(usize::MAX, false);
        self.insert(
            if heading == Left {
                ""
            } else {
                &WHEEL[next..=next]
            },
            widget,
        );
    }
}
