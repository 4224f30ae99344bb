//! Noticing that a project's files have been saved.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use walkdir::{DirEntry, WalkDir};

const ALWAYS: [&str; 5] = ["Cargo.toml", "src", "examples", "assets", "assets.pack"];
/// The least time between looks. A file caught while being saved is simply seen to change again.
const INTERVAL: Duration = Duration::from_millis(40);

type Stamps = Vec<(PathBuf, Option<SystemTime>, u64)>;

/// A thread that looks at the files. It ends when this is dropped.
pub(super) struct Changes {
    roots: Sender<PathBuf>,
    changed: Receiver<()>,
}

impl Changes {
    pub(super) fn start(extra: Vec<PathBuf>) -> io::Result<Self> {
        let first = ALWAYS.map(PathBuf::from).into_iter().chain(extra);
        let known = first.map(|root| (root.clone(), stamps(&root))).collect();
        let (roots, added) = channel();
        let (report, changed) = channel();
        std::thread::Builder::new().spawn(move || watch(known, &added, &report))?;
        Ok(Self { roots, changed })
    }

    /// Also follows these files.
    pub(super) fn add(&self, files: Vec<PathBuf>) {
        for file in files {
            _ = self.roots.send(file);
        }
    }

    /// Whether anything has been saved since the last call.
    pub(super) fn take(&self) -> bool {
        self.changed.try_iter().count() > 0
    }
}

fn watch(mut known: BTreeMap<PathBuf, Stamps>, added: &Receiver<PathBuf>, report: &Sender<()>) {
    let mut rest = INTERVAL;
    loop {
        match added.recv_timeout(rest) {
            Ok(root) => _ = known.entry(root).or_insert_with_key(|root| stamps(root)),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                let started = Instant::now();
                let mut changing = false;
                for (root, before) in &mut known {
                    changing |= std::mem::replace(before, stamps(root)) != *before;
                }
                if changing {
                    _ = report.send(());
                }
                // However many files there are, looking takes little of one core.
                rest = INTERVAL.max(10 * started.elapsed());
            }
        }
    }
}

fn stamps(root: &Path) -> Stamps {
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
    let entries = walk
        .into_iter()
        .filter_entry(|it| it.depth() == 0 || !is_an_editors(it));
    let stamp = |entry: DirEntry| {
        let about = entry.metadata().ok().filter(|about| about.is_file())?;
        Some((entry.into_path(), about.modified().ok(), about.len()))
    };
    entries.flatten().filter_map(stamp).collect()
}

/// Swap files, locks and backups change as someone types.
fn is_an_editors(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}
