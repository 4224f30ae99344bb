//! Noticing that assets have changed on disk.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{io, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, unbounded};
use tickreel_protocol::event::{Event, FileRead};

use crate::asset::{AssetPath, Files, Source};

const INTERVAL: Duration = Duration::from_millis(250);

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
        thread::Builder::new()
            .name("tickreel-watcher".into())
            .spawn(move || watch(&*source, &wanted, &report))?;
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
    let mut stamps = BTreeMap::<AssetPath, Option<SystemTime>>::new();
    loop {
        match wanted.recv_timeout(INTERVAL) {
            Ok(path) => {
                _ = stamps
                    .entry(path)
                    .or_insert_with_key(|path| source.modified(path))
            }
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                for (path, stamp) in &mut stamps {
                    // An editor may remove a file for a moment while saving it.
                    let Some(now) = source.modified(path) else {
                        continue;
                    };
                    if stamp.replace(now) != Some(now) {
                        let mut files = Files::new(source);
                        _ = files.bytes(path);
                        files
                            .into_reads()
                            .into_iter()
                            .for_each(|file| _ = report.send(file));
                    }
                }
            }
        }
    }
}
