//! One run's journal files and watchdog, from its start to an orderly end.

use std::io;
use std::path::Path;
use std::sync::Arc;

use tickreel_logic::host::JournalSink;
use tickreel_protocol::Tick;
use tickreel_reel::{Header, Rescue, journal_file};
use tickreel_server::WindowWatch;

use super::folder::ReelFolder;
use super::journal::{JournalFile, LiveJournal};
use super::signals::Listener;
use super::watchdog::{Remains, Watchdog};
use crate::asset::Source;

pub(crate) struct Safety {
    watchdog: Watchdog,
    folder: Option<ReelFolder>,
    own: Option<JournalFile>,
    beside_recording: Option<JournalFile>,
}

impl Safety {
    /// Makes reels of what earlier runs left in `folder`, and starts a journal there and one beside
    /// the `recording`. It also gives what the game's session is to write to.
    pub(crate) fn start(
        header: &Header,
        assets: Arc<dyn Source>,
        folder: Option<ReelFolder>,
        recording: Option<(&Path, Rescue)>,
        window: Option<WindowWatch>,
    ) -> io::Result<(Self, Option<Box<dyn JournalSink>>)> {
        // It comes first, since a limit on the size of files would otherwise be fatal.
        let signals = Listener::start();
        let mut journal = LiveJournal::new(header);
        let own = folder.as_ref().and_then(|folder| {
            folder.recover(&*assets);
            unless_failed(folder.start_journal(&mut journal))
        });
        let (path, rescue) = recording.filter(|(path, _)| path.is_file()).unzip();
        let beside_recording =
            path.and_then(|path| unless_failed(journal.add_file(journal_file::beside(path))));
        let remains = Remains {
            assets,
            own: own.clone().zip(folder.clone()),
            recording: beside_recording.clone().zip(rescue),
        };
        let safety = Self {
            watchdog: Watchdog::start(signals, remains, window)?,
            folder,
            own,
            beside_recording,
        };
        Ok((safety, journal.into_sink()))
    }

    /// Where reels are saved, unless the flight recorder is off.
    pub(crate) fn folder(&self) -> Option<&ReelFolder> {
        self.folder.as_ref()
    }

    /// Watches over `work`, which is the game's own code in `tick`.
    pub(crate) fn watch<T>(&self, tick: Tick, work: impl FnOnce() -> T) -> T {
        self.watchdog.during(tick, work)
    }

    /// Removes the journals. Unless all is `accounted_for`, the next start is to recover the folder's.
    pub(crate) fn finish(self, accounted_for: bool) {
        drop(self.watchdog);
        let own = self.own.filter(|_| accounted_for);
        for journal in [own, self.beside_recording].into_iter().flatten() {
            journal.remove();
        }
        if let Some(folder) = self.folder {
            folder.prune();
            folder.remove_if_empty();
        }
    }
}

fn unless_failed(journal: io::Result<JournalFile>) -> Option<JournalFile> {
    journal
        .inspect_err(|error| {
            log::warn!("no journal is kept, so only a panic will leave a reel: {error}")
        })
        .ok()
}
