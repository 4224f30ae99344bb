//! Noticing that assets have changed on disk.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{io, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, unbounded};
use tickreel_protocol::event::{Event, FileRead};
use tickreel_protocol::panics::spawn_vital;

use crate::asset::{AssetPath, Files, Source};

const INTERVAL: Duration = Duration::from_millis(250);
/// Longer than a step of the clock that stamps files.
const SETTLING: Duration = Duration::from_millis(50);

type Stamps = BTreeMap<AssetPath, Option<SystemTime>>;

/// A thread that looks at watched files four times a second. It ends when this is dropped.
#[derive(Debug)]
pub struct Watcher {
    paths: Sender<AssetPath>,
    changes: Receiver<FileRead>,
}

impl Watcher {
    /// Starts watching nothing.
    pub fn new(source: Arc<dyn Source>) -> io::Result<Self> {
        let (paths, wanted) = unbounded();
        let (report, changes) = unbounded();
        spawn_vital("tickreel-watcher", move || {
            watch(&*source, &wanted, &report)
        })?;
        Ok(Self { paths, changes })
    }

    /// Adds a file.
    pub fn watch(&self, path: &str) {
        if let Ok(path) = AssetPath::new(path) {
            _ = self.paths.send(path);
        }
    }

    /// The changes since the last call.
    pub fn changes(&self) -> impl Iterator<Item = Event> {
        self.changes
            .try_iter()
            .map(|file| Event::FileChanged { file })
    }
}

fn watch(source: &dyn Source, wanted: &Receiver<AssetPath>, report: &Sender<FileRead>) {
    let mut stamps = Stamps::new();
    loop {
        match wanted.recv_timeout(INTERVAL) {
            Ok(path) => {
                stamps
                    .entry(path)
                    .or_insert_with_key(|path| source.modified(path));
            }
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                for file in saved(source, &mut stamps, || thread::sleep(SETTLING)) {
                    _ = report.send(file);
                }
            }
        }
    }
}

/// The files that have changed and are now at rest. Saving first empties a file, and the write
/// that fills it may get the same stamp, so a file is read only once its stamp is in the past.
fn saved(source: &dyn Source, stamps: &mut Stamps, settle: impl FnOnce()) -> Vec<FileRead> {
    let mut changed = Vec::new();
    for (path, stamp) in stamps {
        // An editor may remove a file for a moment while saving it.
        let now = source.modified(path);
        if now.is_some() && now != *stamp {
            changed.push((path, stamp, now));
        }
    }
    if !changed.is_empty() {
        settle();
    }
    let mut reads = Vec::new();
    for (path, stamp, seen) in changed {
        let mut files = Files::new(source);
        _ = files.bytes(path);
        if source.modified(path) == seen {
            *stamp = seen;
            reads.extend(files.into_reads());
        }
    }
    reads
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tickreel_protocol::event::FileContents;

    use super::*;
    use crate::asset::Folder;

    #[test]
    fn a_file_caught_while_being_saved_is_reported_once_and_whole() {
        for second_of_write in [1, 2] {
            let folder = tempfile::tempdir().unwrap();
            let save = |text: &str, second| {
                let path = folder.path().join("a");
                fs::write(&path, text).unwrap();
                let file = fs::File::options().append(true).open(path).unwrap();
                file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second))
                    .unwrap();
            };
            let source = Folder::new(folder.path());
            let mut stamps = Stamps::from([(AssetPath::new("a").unwrap(), None)]);
            save("", 1);
            let mut reads = saved(&source, &mut stamps, || save("whole", second_of_write));
            for _ in 0..2 {
                reads.extend(saved(&source, &mut stamps, || ()));
            }
            let reported: Vec<_> = reads.into_iter().map(|read| read.contents).collect();
            let bytes = b"whole"[..].into();
            assert_eq!(reported, [FileContents::Bytes { bytes }]);
        }
    }
}
