//! A file that is appended to through memory. What is written is the system's at once, and so
//! outlives the process, yet writing makes no system call.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tickreel_protocol::panics::spawn_vital;

use crossbeam_channel::{Receiver, Sender, bounded};
use memmap2::{MmapMut, MmapOptions};

const SEGMENT: usize = 64 << 10;
/// The longest that one write waits for the disk. After that none waits until it has caught up.
const PATIENCE: Duration = Duration::from_millis(250);
/// How often a full disk is tried again.
const RETRY: Duration = Duration::from_millis(200);

pub(super) struct MappedFile {
    /// The first segment once more, for the mark.
    head: MmapMut,
    /// Which byte of the file is 1 while there is a backlog.
    mark: usize,
    segment: MmapMut,
    used: usize,
    ready: Receiver<MmapMut>,
    /// What there has been no room for.
    backlog: Vec<u8>,
    /// How many more bytes it will take, or `None` once it has refused some.
    allowance: Option<usize>,
    _grower: Grower,
}

/// The thread that keeps the next segment ready, and so does all the waiting for the disk.
struct Grower {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl MappedFile {
    /// Writes to an empty file, which grows to at most `limit` bytes.
    pub(super) fn new(file: Arc<File>, mark: usize, limit: usize) -> io::Result<Self> {
        Self::with_segments(mark, limit, move |index| add_segment(&file, index))
    }

    fn with_segments(
        mark: usize,
        limit: usize,
        mut segment: impl FnMut(usize) -> io::Result<MmapMut> + Send + 'static,
    ) -> io::Result<Self> {
        let head = segment(0)?;
        let first = segment(0)?;
        let (supply, ready) = bounded(1);
        let (stop, stopped) = bounded(1);
        let grow = move || {
            for index in 1..limit / SEGMENT {
                let next = loop {
                    match segment(index) {
                        Ok(next) => break next,
                        Err(_) if stopped.recv_timeout(RETRY).is_ok() => return,
                        Err(_) => {}
                    }
                };
                if supply.send(next).is_err() {
                    return;
                }
            }
        };
        let thread = spawn_vital("tickreel-journal", grow)?;
        Ok(Self {
            head,
            mark,
            segment: first,
            used: 0,
            ready,
            backlog: Vec::new(),
            allowance: Some(limit),
            _grower: Grower {
                stop,
                thread: Some(thread),
            },
        })
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        let was_behind = self.head[self.mark] != 0;
        self.allowance = self
            .allowance
            .and_then(|left| left.checked_sub(bytes.len()));
        if self.allowance.is_none() {
            self.backlog = Vec::new();
        } else if was_behind {
            let mut backlog = std::mem::take(&mut self.backlog);
            backlog.extend_from_slice(bytes);
            let written = self.write(&backlog, Duration::ZERO);
            backlog.drain(..written);
            self.backlog = backlog;
        } else {
            let written = self.write(bytes, PATIENCE);
            self.backlog.extend_from_slice(&bytes[written..]);
        }
        let behind = self.allowance.is_none() || !self.backlog.is_empty();
        if behind != was_behind {
            self.head[self.mark] = behind.into();
            if behind {
                log::warn!(
                    "the journal has run out of room: until it has more, a crash's reel will stop short"
                );
            }
        }
    }

    /// Returns how many bytes there was room for.
    fn write(&mut self, bytes: &[u8], patience: Duration) -> usize {
        let mut written = 0;
        let mut deadline = None;
        while written < bytes.len() {
            if self.used == SEGMENT {
                let deadline = *deadline.get_or_insert_with(|| Instant::now() + patience);
                let Ok(next) = self.ready.recv_deadline(deadline) else {
                    break;
                };
                self.segment = next;
                self.used = 0;
            }
            let count = (bytes.len() - written).min(SEGMENT - self.used);
            self.segment[self.used..][..count].copy_from_slice(&bytes[written..][..count]);
            self.used += count;
            written += count;
        }
        written
    }
}

impl Drop for Grower {
    fn drop(&mut self) {
        _ = self.stop.send(());
        drop(self.thread.take().map(JoinHandle::join));
    }
}

/// The segment is really written first, so that a full disk is an error here and no fault later.
fn add_segment(mut file: &File, index: usize) -> io::Result<MmapMut> {
    static ZEROS: [u8; 4096] = [0; 4096];
    let offset = (index * SEGMENT) as u64;
    file.seek(SeekFrom::Start(offset))?;
    for _ in 0..SEGMENT / ZEROS.len() {
        file.write_all(&ZEROS)?;
    }
    // SAFETY: this process made the file and holds its lock, and nothing of ours shortens it.
    unsafe { MmapOptions::new().offset(offset).len(SEGMENT).map_mut(file) }
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    fn contents(file: &tempfile::NamedTempFile) -> Vec<u8> {
        let mut bytes = Vec::new();
        file.reopen().unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    }

    #[test]
    fn a_full_disk_is_marked_and_nothing_is_lost_once_it_has_room() {
        static FULL: AtomicBool = AtomicBool::new(true);
        let file = tempfile::NamedTempFile::new().unwrap();
        let handle = file.reopen().unwrap();
        let mut mapped = MappedFile::with_segments(0, 1 << 20, move |index| {
            if index > 0 && FULL.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::StorageFull.into());
            }
            add_segment(&handle, index)
        })
        .unwrap();
        let bytes: Vec<u8> = (0..3 * SEGMENT).map(|at| (at % 251) as u8).collect();
        for part in bytes.chunks(1000) {
            mapped.append(part);
        }
        assert_eq!(contents(&file)[..2], [1, 1]);
        FULL.store(false, Ordering::Relaxed);
        while !mapped.backlog.is_empty() {
            mapped.append(&[]);
            std::thread::yield_now();
        }
        assert!(contents(&file).starts_with(&bytes));
    }

    #[test]
    fn past_its_limit_it_stays_marked() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut mapped = MappedFile::new(Arc::new(file.reopen().unwrap()), 0, SEGMENT).unwrap();
        for length in [10, SEGMENT, 10] {
            mapped.append(&vec![0; length]);
        }
        assert_eq!(contents(&file)[0], 1);
    }
}
