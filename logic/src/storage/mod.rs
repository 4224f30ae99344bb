//! Saves and settings. Answers come through the journal, so resimulating touches no file.
//!
//! ```
//! # use tickreel_logic::storage::*;
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let mut settings = Settings::default();
//! settings.set("best", 1200);
//! cx.storage().save_settings("settings", &settings);
//! assert_eq!(settings.get("best"), Some(1200));
//! ```

mod saved;
mod settings;

use std::fmt;

use tickreel_protocol::Request;
pub use tickreel_protocol::storage::MAX_SAVE_BYTES;
use tickreel_protocol::storage::{StorageReply, StorageRequest, check_name};

pub use saved::{Saved, Value};
pub use settings::{Setting, Settings};
pub use tickreel_protocol::sql::{Rows, SqlValue, Statement};

use crate::Pending;
use crate::asset::Blob;
use crate::asset::text::{decode_text, lossy_text, with_plain_line_ends};
use crate::pending::Tickets;

/// The answer to a request of storage.
pub type Stored<T> = Pending<Result<T, StorageError>>;

/// Something that storage could not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {cause}")]
#[non_exhaustive]
pub struct StorageError {
    /// The save or file.
    pub name: String,
    /// Why not.
    pub cause: String,
}

/// A save that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Save<T> {
    /// What it holds.
    pub contents: T,
    /// The version that the game gave it when saving.
    pub version: u32,
    /// Whether the newest was damaged, so that this is the one before it.
    pub recovered: bool,
}

/// The game's own folder. Requests are done in order, on a worker, and a process that is ending
/// waits for them. A failed write is logged whether or not its answer is kept.
pub struct Storage<'a> {
    pub(crate) requests: &'a mut Vec<Request>,
    pub(crate) tickets: &'a mut Tickets<StorageReply>,
}

impl fmt::Debug for Storage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Storage").finish_non_exhaustive()
    }
}

impl Storage<'_> {
    /// Saves a value as JSON, with its type's version.
    pub fn save<T: Saved>(&mut self, name: &str, value: &T) -> Stored<()> {
        match saved::encode(value) {
            Ok(bytes) => self.save_bytes(name, T::VERSION, bytes),
            Err(cause) => refuse(name, cause),
        }
    }

    /// Loads a value, migrating it from an earlier version. There is none if it was never saved.
    pub fn load<T: Saved>(&mut self, name: &str) -> Stored<Option<Save<T>>> {
        self.load_as(name, |version, bytes| saved::decode(version, &bytes))
    }

    /// Replaces a save. If the game is killed or the disk fills, the old one remains, whole.
    pub fn save_bytes(&mut self, name: &str, version: u32, bytes: impl Into<Blob>) -> Stored<()> {
        let bytes = bytes.into();
        if bytes.len() > MAX_SAVE_BYTES {
            return refuse(
                name,
                format!("a save can be up to {} MiB", MAX_SAVE_BYTES >> 20),
            );
        }
        self.ask(
            StorageRequest::Save {
                name: name.into(),
                version,
                bytes,
            },
            |_| Ok(()),
        )
    }

    /// Loads a save as it was given.
    pub fn load_bytes(&mut self, name: &str) -> Stored<Option<Save<Blob>>> {
        self.load_as(name, |_, bytes| Ok(bytes))
    }

    /// Removes a save, if there is one.
    pub fn delete(&mut self, name: &str) -> Stored<()> {
        self.ask(StorageRequest::Delete { name: name.into() }, |_| Ok(()))
    }

    /// The names of all saves, in order.
    pub fn list(&mut self) -> Stored<Vec<String>> {
        self.ask(StorageRequest::List, names)
    }

    /// Reads the settings in the file `NAME.txt`, which are empty if there is no such file.
    pub fn load_settings(&mut self, name: &str) -> Stored<Settings> {
        let file = format!("{name}.txt");
        self.ask(
            StorageRequest::ReadText { name: name.into() },
            move |reply| {
                let StorageReply::Found { bytes, .. } = reply else {
                    return Ok(Settings::default());
                };
                // One bad byte must not cost the player every other line.
                let text = decode_text(&file, &bytes).unwrap_or_else(|error| {
                    log::warn!("{error}");
                    with_plain_line_ends(&lossy_text(&bytes).0)
                });
                Ok(Settings::parse(&file, &text))
            },
        )
    }

    /// Writes settings to the file `NAME.txt`.
    pub fn save_settings(&mut self, name: &str, settings: &Settings) -> Stored<()> {
        self.ask(
            StorageRequest::WriteText {
                name: name.into(),
                bytes: settings.to_string().into_bytes().into(),
            },
            |_| Ok(()),
        )
    }

    /// Reads the file that an HTTP request [downloaded](crate::http::Request::download).
    pub fn load_download(&mut self, name: &str) -> Stored<Option<Blob>> {
        self.ask(StorageRequest::ReadDownload { name: name.into() }, contents)
    }

    /// The names of the reels that this game's earlier crashes, hangs and failed checks left,
    /// newest first. A reel shows all that the player did, so ask before sending one anywhere.
    pub fn list_crash_reels(&mut self) -> Stored<Vec<String>> {
        self.ask(StorageRequest::ListCrashReels, names)
    }

    /// Reads one of those, if it is there and no larger than a save may be.
    pub fn load_crash_reel(&mut self, name: &str) -> Stored<Option<Blob>> {
        self.ask(
            StorageRequest::ReadCrashReel { name: name.into() },
            contents,
        )
    }

    /// Removes one of those, as when it has been sent or the player has declined.
    pub fn delete_crash_reel(&mut self, name: &str) -> Stored<()> {
        self.ask(
            StorageRequest::DeleteCrashReel { name: name.into() },
            |_| Ok(()),
        )
    }

    /// Runs statements on the database `NAME.sqlite`, all of them or none, and gives each one's
    /// rows. It needs the `sqlite` feature.
    pub fn sql(
        &mut self,
        name: &str,
        statements: impl IntoIterator<Item = Statement>,
    ) -> Stored<Vec<Rows>> {
        let request = StorageRequest::Sql {
            name: name.into(),
            statements: statements.into_iter().collect(),
        };
        self.ask(request, |reply| {
            Ok(if let StorageReply::Rows { results } = reply {
                results
            } else {
                Vec::new()
            })
        })
    }

    fn load_as<T: 'static>(
        &mut self,
        name: &str,
        decode: fn(u32, Blob) -> Result<T, String>,
    ) -> Stored<Option<Save<T>>> {
        self.ask(StorageRequest::Load { name: name.into() }, move |reply| {
            let StorageReply::Found {
                version,
                bytes,
                recovered,
            } = reply
            else {
                return Ok(None);
            };
            Ok(Some(Save {
                contents: decode(version, bytes)?,
                version,
                recovered,
            }))
        })
    }

    fn ask<T: 'static>(
        &mut self,
        request: StorageRequest,
        convert: impl FnOnce(StorageReply) -> Result<T, String> + 'static,
    ) -> Stored<T> {
        let name = request.name().unwrap_or("saves").to_owned();
        if let Err(cause) = check_name(&name) {
            return refuse(&name, cause.into());
        }
        let (ticket, pending) = self.tickets.issue(move |reply| {
            let outcome = if let StorageReply::Failed { reason } = reply {
                Err(reason)
            } else {
                convert(reply)
            };
            outcome.map_err(|cause| StorageError { name, cause })
        });
        self.requests.push(Request::Storage { ticket, request });
        pending
    }
}

fn names(reply: StorageReply) -> Result<Vec<String>, String> {
    match reply {
        StorageReply::Names { names } => Ok(names),
        _ => Ok(Vec::new()),
    }
}

fn contents(reply: StorageReply) -> Result<Option<Blob>, String> {
    match reply {
        StorageReply::Found { bytes, .. } => Ok(Some(bytes)),
        _ => Ok(None),
    }
}

fn refuse<T: 'static>(name: &str, cause: String) -> Stored<T> {
    let error = StorageError {
        name: name.into(),
        cause,
    };
    log::warn!("{error}");
    Pending::ready(Err(error))
}
