//! Something that is wrong with a game's assets.

use std::fmt;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(super) enum Fault {
    /// A file is named, and is not there
    Missing,
    /// A file is there, and nothing names it
    Unused,
    /// A file is named in other letter case than its own
    Case,
    /// A language lacks a message or an image
    Translation,
    /// An image lacks a scale, or its scales disagree in size
    Scale,
    /// An image is too large for a texture on modest hardware
    Oversized,
    /// A file does not load
    Broken,
}

/// A file as the user would write it, and a line in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) file: String,
    pub(super) line: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finding {
    pub(super) place: Place,
    pub(super) fault: Fault,
    pub(super) cause: String,
    /// Whether it is only worth a look, and does not fail the check.
    pub(super) is_note: bool,
}

impl Place {
    pub(super) fn has(self, fault: Fault, cause: impl fmt::Display) -> Finding {
        Finding {
            place: self,
            fault,
            cause: cause.to_string(),
            is_note: false,
        }
    }
}

impl Finding {
    pub(super) fn as_note(&self) -> Self {
        Self {
            is_note: true,
            ..self.clone()
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.iter().try_for_each(|line| write!(f, ":{line}"))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = self.fault.to_possible_value().ok_or(fmt::Error)?;
        let note = if self.is_note { "note: " } else { "" };
        let place = &self.place;
        let cause = &self.cause;
        write!(f, "{place}: {note}{}: {cause}", fault.get_name())
    }
}
