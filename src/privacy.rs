//! Keeping what a player types out of the journal.

use tickreel_protocol::event::{Event, Key, KeyMeaning};
use tickreel_protocol::wire::Withheld;

/// The keys that say nothing of what is being typed.
const EDITING: [Key; 13] = [
    Key::Enter,
    Key::NumpadEnter,
    Key::Escape,
    Key::Tab,
    Key::Backspace,
    Key::Delete,
    Key::Home,
    Key::End,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::F12,
];

#[derive(Debug)]
pub(crate) struct Privacy {
    pub(crate) on: bool,
    /// The keys that the game knows to be down, and so must hear come up.
    held: Vec<Key>,
}

impl Privacy {
    pub(crate) fn new() -> Self {
        Self {
            on: false,
            held: Vec::with_capacity(Key::ALL.len()),
        }
    }

    /// Notes that the game knows `key` to be down.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn hold(&mut self, key: Key) {
        self.held.push(key);
    }

    pub(crate) fn filter(&mut self, events: &mut Vec<Event>) {
        if self.on {
            // A paste becomes typing, and an input method's unfinished text is not shown.
            let is_text =
                |event: &mut Event| matches!(event, Event::Pasted { .. } | Event::Composing { .. });
            for event in events.extract_if(.., is_text).collect::<Vec<_>>() {
                if let Event::Pasted { text } = event {
                    events.extend(text.chars().map(|character| Event::Text { character }));
                }
            }
        }
        let mut acts_as_editing = None;
        events.retain_mut(|event| match *event {
            Event::Text { character } if self.on => {
                *event = Event::PrivateText {
                    character: Withheld(Some(character)),
                };
                true
            }
            // It comes with each press of such a key, so it would tell of the press.
            Event::KeyMeaning { key, meaning } if self.on => {
                let edits = matches!(meaning, KeyMeaning::Named { key } if EDITING.contains(&key));
                acts_as_editing = edits.then_some(key);
                edits
            }
            Event::KeyDown { key }
                if self.on && acts_as_editing.take() != Some(key) && !EDITING.contains(&key) =>
            {
                false
            }
            Event::KeyDown { key } => {
                self.held.extend((!self.held.contains(&key)).then_some(key));
                true
            }
            Event::KeyUp { key } => self
                .held
                .extract_if(.., |held| *held == key)
                .next()
                .is_some(),
            _ => true,
        });
    }
}
