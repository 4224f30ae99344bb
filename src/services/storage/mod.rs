//! Keeping a game's saves and settings, on disk or in memory.

mod crash_reels;
mod disk;
mod save_file;
#[cfg(feature = "sqlite")]
mod sqlite;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use tickreel_protocol::storage::{StorageReply, StorageRequest, check_name};
use tickreel_protocol::wire::Blob;

use self::disk::Disk;

pub(super) struct Store {
    folder: Option<PathBuf>,
    /// With none, the two maps stand in for it.
    disk: Option<Disk>,
    saves: BTreeMap<String, (u32, Blob)>,
    texts: BTreeMap<String, (u32, Blob)>,
    #[cfg(feature = "sqlite")]
    databases: sqlite::Databases,
}

impl Store {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self {
            #[cfg(feature = "sqlite")]
            databases: sqlite::Databases::new(folder.clone()),
            disk: folder.clone().map(Disk::new),
            folder,
            saves: BTreeMap::new(),
            texts: BTreeMap::new(),
        }
    }

    pub(super) fn serve(&mut self, request: &StorageRequest) -> StorageReply {
        let name = request.name().unwrap_or("saves");
        check_name(name)
            .map_err(io::Error::other)
            .and_then(|()| self.attempt(request))
            .unwrap_or_else(|error| {
                log::warn!("{name}: {error}");
                StorageReply::Failed {
                    reason: error.to_string(),
                }
            })
    }

    fn attempt(&mut self, request: &StorageRequest) -> io::Result<StorageReply> {
        if let Some(reply) = crash_reels::serve(self.folder.as_deref(), request) {
            return reply;
        }
        let (saves, texts) = match (request, &self.disk) {
            #[cfg(feature = "sqlite")]
            (StorageRequest::Sql { name, statements }, _) => {
                return Ok(StorageReply::Rows {
                    results: self
                        .databases
                        .run(name, statements)
                        .map_err(io::Error::other)?,
                });
            }
            #[cfg(not(feature = "sqlite"))]
            (StorageRequest::Sql { .. }, _) => {
                return Err(io::Error::other(
                    "this game was built without Tickreel's `sqlite` feature",
                ));
            }
            (_, Some(disk)) => return disk.serve(request),
            (StorageRequest::ReadDownload { .. }, None) => return Ok(StorageReply::Missing),
            (_, None) => (&mut self.saves, &mut self.texts),
        };
        let found = |entry: Option<&(u32, Blob)>| {
            entry
                .cloned()
                .map_or(StorageReply::Missing, |(version, bytes)| {
                    StorageReply::Found {
                        version,
                        bytes,
                        recovered: false,
                    }
                })
        };
        match request {
            StorageRequest::Load { name } => return Ok(found(saves.get(name))),
            StorageRequest::ReadText { name } => return Ok(found(texts.get(name))),
            StorageRequest::List => {
                return Ok(StorageReply::Names {
                    names: saves.keys().cloned().collect(),
                });
            }
            StorageRequest::Save {
                name,
                version,
                bytes,
            } => saves.insert(name.clone(), (*version, bytes.clone())),
            StorageRequest::WriteText { name, bytes } => {
                texts.insert(name.clone(), (0, bytes.clone()))
            }
            StorageRequest::Delete { name } => saves.remove(name),
            _ => return Err(io::ErrorKind::Unsupported.into()),
        };
        Ok(StorageReply::Done)
    }
}
