//! A folder of saves, in which every change is atomic and synced.
//!
//! `NAME.save` is the newest and `NAME.save.old` the one before. A damaged one is renamed
//! `NAME.save.damaged-N` and never touched again.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tickreel_protocol::storage::{MAX_SAVE_BYTES, StorageReply, StorageRequest};

use super::save_file::{self, SaveFile};

pub(crate) struct Disk {
    folder: PathBuf,
}

impl Disk {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub(super) fn serve(&self, request: &StorageRequest) -> io::Result<StorageReply> {
        match request {
            StorageRequest::Load { name } => return self.load(name),
            StorageRequest::List => return self.list(),
            StorageRequest::ReadText { name } => return read_plain(&self.path(name, "txt")),
            StorageRequest::ReadDownload { name } => {
                return read_plain(&self.folder.join(crate::services::DOWNLOADS).join(name));
            }
            StorageRequest::Save {
                name,
                version,
                bytes,
            } => {
                let _lock = self.lock()?;
                let newest = self.path(name, "save");
                let written = self.write(&save_file::encode(*version, bytes))?;
                if self.intact(&newest)?.is_some() {
                    fs::rename(&newest, self.path(name, "save.old"))?;
                }
                fs::rename(written, newest)?;
            }
            StorageRequest::WriteText { name, bytes } => {
                let _lock = self.lock()?;
                fs::rename(self.write(bytes)?, self.path(name, "txt"))?;
            }
            StorageRequest::Delete { name } => {
                let _lock = self.lock()?;
                // The older goes first, or a kill in between would bring it back.
                ["save.old", "save"].into_iter().try_for_each(|ending| {
                    unless_missing(fs::remove_file(self.path(name, ending))).map(drop)
                })?;
            }
            _ => return Err(ErrorKind::Unsupported.into()),
        }
        // Renames last once their folder is synced, which Windows neither needs nor allows.
        if cfg!(unix) {
            File::open(&self.folder)?.sync_all()?;
        }
        Ok(StorageReply::Done)
    }

    fn load(&self, name: &str) -> io::Result<StorageReply> {
        // A folder that cannot be written to can still be read.
        let _lock = self.folder.exists().then(|| self.lock().ok());
        let newest = self.path(name, "save");
        let existed = newest.exists();
        for (path, recovered) in [(newest, false), (self.path(name, "save.old"), existed)] {
            if let Some((version, bytes)) = self.intact(&path)? {
                return Ok(StorageReply::Found {
                    version,
                    bytes: bytes.into(),
                    recovered,
                });
            }
        }
        if existed {
            Err(io::Error::other(
                "the save is damaged, and there is no earlier one",
            ))
        } else {
            Ok(StorageReply::Missing)
        }
    }

    fn list(&self) -> io::Result<StorageReply> {
        let mut names = BTreeSet::new();
        for entry in unless_missing(fs::read_dir(&self.folder))?
            .into_iter()
            .flatten()
        {
            let file = entry?.file_name().to_string_lossy().into_owned();
            names.extend(
                file.strip_suffix(".save")
                    .or(file.strip_suffix(".save.old"))
                    .map(str::to_owned),
            );
        }
        Ok(StorageReply::Names {
            names: names.into_iter().collect(),
        })
    }

    /// The version and bytes of the save at `path`. If it is damaged, it is put aside.
    fn intact(&self, path: &Path) -> io::Result<Option<(u32, Vec<u8>)>> {
        let Some(file) = read(path)? else {
            return Ok(None);
        };
        match save_file::decode(&file) {
            SaveFile::Whole { version, bytes } => Ok(Some((version, bytes.to_vec()))),
            SaveFile::Newer(format) => Err(io::Error::other(format!(
                "the save is in format {format}, from a newer Tickreel"
            ))),
            SaveFile::Damaged => {
                let mut asides =
                    (1_u32..).map(|number| path.with_added_extension(format!("damaged-{number}")));
                let aside = asides
                    .find(|aside| !aside.exists())
                    .ok_or(ErrorKind::AlreadyExists)?;
                fs::rename(path, &aside)?;
                log::warn!(
                    "{} is damaged, and has been kept as {}",
                    path.display(),
                    aside.display()
                );
                Ok(None)
            }
        }
    }

    /// Puts `bytes` on the disk under a name of no meaning, and returns that.
    fn write(&self, bytes: &[u8]) -> io::Result<PathBuf> {
        let path = self.folder.join(".writing");
        let written = File::create(&path)
            .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
        written
            .inspect_err(|_| _ = fs::remove_file(&path))
            .map(|()| path)
    }

    /// Keeps a second copy of the game out until the file is dropped.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(self.folder.join(".lock"))?;
        // Some network file systems have no locks, and saving there beats not saving.
        _ = file.lock();
        Ok(file)
    }

    fn path(&self, name: &str, ending: &str) -> PathBuf {
        self.folder.join(format!("{name}.{ending}"))
    }
}

fn read_plain(path: &Path) -> io::Result<StorageReply> {
    Ok(
        read(path)?.map_or(StorageReply::Missing, |bytes| StorageReply::Found {
            version: 0,
            bytes: bytes.into(),
            recovered: false,
        }),
    )
}

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let Some(mut file) = unless_missing(File::open(path))? else {
        return Ok(None);
    };
    if file.metadata()?.len() > (MAX_SAVE_BYTES + save_file::HEADER_BYTES) as u64 {
        return Err(io::Error::other(format!(
            "the file is over the limit of {} MiB",
            MAX_SAVE_BYTES >> 20
        )));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map(|_| Some(bytes))
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    result.map(Some).or_else(|error| {
        if error.kind() == ErrorKind::NotFound {
            Ok(None)
        } else {
            Err(error)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_save_falls_back_and_is_kept_aside_for_good() {
        let dir = tempfile::tempdir().unwrap();
        let disk = Disk::new(dir.path().into());
        let name = || "slot".to_owned();
        let save = |version| {
            disk.serve(&StorageRequest::Save {
                name: name(),
                version,
                bytes: vec![9].into(),
            })
            .unwrap()
        };
        let damage = |with| fs::write(dir.path().join("slot.save"), with).unwrap();
        let recovered = |version| StorageReply::Found {
            version,
            bytes: vec![9].into(),
            recovered: true,
        };

        _ = (save(1), save(2), damage("first"));
        assert_eq!(disk.load("slot").unwrap(), recovered(1));
        _ = (damage("second"), save(3), save(4), damage("third"));
        assert_eq!(
            (disk.load("slot").unwrap(), disk.list().unwrap()),
            (
                recovered(3),
                StorageReply::Names {
                    names: vec![name()]
                }
            )
        );

        disk.serve(&StorageRequest::Delete { name: name() })
            .unwrap();
        assert_eq!(disk.load("slot").unwrap(), StorageReply::Missing);
        let kept = [1, 2, 3].map(|number| {
            fs::read_to_string(dir.path().join(format!("slot.save.damaged-{number}"))).unwrap()
        });
        assert_eq!(kept, ["first", "second", "third"]);
    }
}
