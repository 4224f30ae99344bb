//! What a game keeps between runs: requests to its storage, and their replies.

use crate::sql::{Rows, Statement};
use crate::wire::Blob;

/// The largest save or settings file.
pub const MAX_SAVE_BYTES: usize = 64 << 20;
const MAX_NAME_BYTES: usize = 100;

crate::wire! {
    /// One thing for storage to do. They are done in the order asked.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum StorageRequest {
        /// Reads a save.
        Load { name: String },
        /// Replaces a save, whole or not at all. `version` is the game's own.
        Save { name: String, version: u32, bytes: Blob },
        /// Removes a save.
        Delete { name: String },
        /// Names every save.
        List,
        /// Reads a plain file that a player may edit.
        ReadText { name: String },
        /// Replaces such a file, whole or not at all.
        WriteText { name: String, bytes: Blob },
        /// Reads what an HTTP request downloaded.
        ReadDownload { name: String },
        /// Runs statements on a database, in one transaction.
        Sql { name: String, statements: Vec<Statement> },
        /// Names the reels of the game's earlier faults.
        ListCrashReels,
        /// Reads one.
        ReadCrashReel { name: String },
        /// Removes one.
        DeleteCrashReel { name: String },
    }

    /// What came of a [`StorageRequest`].
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum StorageReply {
        /// The change is on the disk.
        Done,
        /// There is nothing of that name.
        Missing,
        /// The contents. With `recovered`, the newest was damaged and this is the one before it.
        Found { version: u32, bytes: Blob, recovered: bool },
        /// The names, in order.
        Names { names: Vec<String> },
        /// It could not be done, and nothing has changed.
        Failed { reason: String },
        /// What each statement gave.
        Rows { results: Vec<Rows> },
    }
}

/// Says what is wrong with a name, unless it is one that is a plain file name on every system.
pub fn check_name(name: &str) -> Result<(), &'static str> {
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_ascii_lowercase();
    let numbered = stem
        .strip_prefix("com")
        .or(stem.strip_prefix("lpt"))
        .is_some_and(|digit| digit.parse::<u8>().is_ok());
    if name.is_empty() || name.len() > MAX_NAME_BYTES {
        Err("a name must have from 1 to 100 bytes")
    } else if name.starts_with(['.', ' '])
        || !name
            .chars()
            .all(|next| next.is_alphanumeric() || " ._-".contains(next))
    {
        Err(
            "a name may hold letters, digits, spaces and `._-`, and cannot start with a space or a full stop",
        )
    } else if numbered || ["con", "prn", "aux", "nul"].contains(&stem.as_str()) {
        Err("Windows keeps that name for a device")
    } else {
        Ok(())
    }
}

impl StorageRequest {
    /// The save or file that it is about.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Load { name }
            | Self::Save { name, .. }
            | Self::Delete { name }
            | Self::ReadText { name }
            | Self::ReadDownload { name }
            | Self::Sql { name, .. }
            | Self::WriteText { name, .. } => Some(name),
            // A reel is looked for among those that there are, so its name needs no check.
            Self::List
            | Self::ListCrashReels
            | Self::ReadCrashReel { .. }
            | Self::DeleteCrashReel { .. } => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leaves_the_folder() {
        assert!(
            ["slot 1", "Zoë_2.auto", "console"]
                .into_iter()
                .all(|name| check_name(name).is_ok())
        );
        assert!(
            [
                "", "..", "../a", "a/b", "a\\b", "C:a", ".hidden", "a\0", "a\n", "NUL", "com1.x"
            ]
            .into_iter()
            .all(|name| check_name(name).is_err())
        );
    }
}
