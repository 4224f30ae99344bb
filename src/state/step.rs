//! What leads from a value to one of its parts.

use std::fmt::{self, Write};

/// One step of a [`Path`](super::Path).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// A field, by its name or number.
    Field(String),
    /// An item of a list.
    Index(usize),
    /// An entry of a map or set, by its key as `Debug` prints it.
    Key(String),
    /// Every part: `[*]`.
    Each,
}

impl Step {
    /// Whether it is what a user means by `asked`, who need not tell `.a` from `["a"]` or `[a]`.
    pub(super) fn answers(&self, asked: &Self) -> bool {
        asked == &Self::Each || self.word().trim_matches('"') == asked.word().trim_matches('"')
    }

    /// It without punctuation.
    pub fn word(&self) -> std::borrow::Cow<'_, str> {
        match self {
            Self::Field(word) | Self::Key(word) => word.into(),
            Self::Index(index) => index.to_string().into(),
            Self::Each => "*".into(),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [open, close] = match self {
            Self::Field(_) => [".", ""],
            _ => ["[", "]"],
        };
        f.write_str(open)?;
        write_plain(f, &self.word())?;
        f.write_str(close)
    }
}

/// A hand-written `Debug` can print anything, and none of it may steer a terminal.
pub(super) fn write_plain(out: &mut impl Write, text: &str) -> fmt::Result {
    for next in text.chars() {
        if next.is_control() {
            write!(out, "{}", next.escape_debug())?;
        } else {
            out.write_char(next)?;
        }
    }
    Ok(())
}
