//! A game's `reels` folder: naming what goes in it, and keeping it small.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use tickreel_protocol::{PendingFile, Tick};
use tickreel_reel::journal_file::Recovered;

use super::journal::{JournalFile, LiveJournal};
use crate::asset::Source;

/// The most bytes of reels that a game saves unasked. The newest is kept whatever its size.
const LIMIT: u64 = 64 << 20;

/// Why a reel was saved when nobody had asked for one. It ends the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// A panic, an error, an abort or a kill.
    Crash,
    /// A tick that did not return.
    Hang,
    /// A failed `cx.check`.
    Check,
    /// The game was ended from outside, through no fault of its own.
    Stop,
}

impl Cause {
    const ALL: [Self; 4] = [Self::Crash, Self::Hang, Self::Check, Self::Stop];

    fn ending(self) -> &'static str {
        match self {
            Self::Crash => "-crash.reel",
            Self::Hang => "-hang.reel",
            Self::Check => "-check.reel",
            Self::Stop => "-stop.reel",
        }
    }
}

/// A reel that was saved unasked, as its name tells.
struct Unasked {
    game: String,
    micros: u64,
    cause: Cause,
    name: String,
}

impl Unasked {
    fn parse(name: &str) -> Option<Self> {
        let cause = Cause::ALL
            .into_iter()
            .find(|cause| name.ends_with(cause.ending()))?;
        let (rest, tick) = name.strip_suffix(cause.ending())?.rsplit_once("-tick")?;
        let (game, micros) = rest.rsplit_once('-')?;
        tick.parse::<u64>().ok()?;
        Some(Self {
            game: game.into(),
            micros: micros.parse().ok()?,
            cause,
            name: name.into(),
        })
    }

    /// Those in a folder, newest first.
    fn all(folder: &Path) -> Vec<Self> {
        let mut reels: Vec<_> = names(folder)
            .filter_map(|name| Self::parse(&name))
            .collect();
        reels.sort_by_key(|reel| std::cmp::Reverse(reel.micros));
        reels
    }
}

/// The reels of earlier faults in the data folder `data`, newest first, each with its name.
pub(crate) fn crash_reels(data: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let folder = data.join("reels");
    let reels = Unasked::all(&folder).into_iter();
    reels
        .filter(|reel| reel.cause != Cause::Stop)
        .map(move |reel| {
            let path = folder.join(&reel.name);
            (reel.name, path)
        })
}

#[derive(Clone, Debug)]
pub(crate) struct ReelFolder {
    path: PathBuf,
    /// The game's title as a file name, which has no full stop.
    game: String,
}

impl ReelFolder {
    pub(crate) fn new(data: &Path, game: String) -> Self {
        let path = data.join("reels");
        Self { path, game }
    }

    /// Where to save a reel that ends at `tick`. It has no cause if it was asked for.
    pub(crate) fn new_reel(&self, tick: Tick, cause: Option<Cause>) -> PathBuf {
        // If this fails, so does the save, which says why.
        _ = fs::create_dir_all(&self.path);
        let ending = cause.map_or(".reel", Cause::ending);
        self.path
            .join(format!("{}-{}-tick{tick}{ending}", self.game, micros()))
    }

    pub(super) fn start_journal(&self, journal: &mut LiveJournal) -> io::Result<JournalFile> {
        fs::create_dir_all(&self.path)?;
        let name = format!("{}.{}-{}.journal", self.game, micros(), std::process::id());
        journal.add_file(self.path.join(name))
    }

    /// Saves a journal as a reel, and says where.
    pub(super) fn save(&self, journal: Recovered, cause: Cause) -> io::Result<PathBuf> {
        let path = self.new_reel(journal.tick, Some(cause));
        let file = PendingFile::create(&path)?;
        journal.write(file.handle()?)?;
        file.commit()?;
        self.prune();
        Ok(path)
    }

    /// Makes a reel of each journal whose game is no longer running.
    pub(super) fn recover(&self, assets: &dyn Source) {
        let prefix = format!("{}.", self.game);
        for name in names(&self.path) {
            if name.starts_with(&prefix) && name.ends_with(".journal") {
                let path = self.path.join(name);
                if let Err(error) = self.recover_one(&path, assets) {
                    log::warn!("no reel was made of {}: {error}", path.display());
                }
            }
        }
    }

    fn recover_one(&self, path: &Path, assets: &dyn Source) -> io::Result<()> {
        let Some(file) = JournalFile::claim(path)? else {
            return Ok(());
        };
        let journal = file.read(assets)?;
        // A phone kills paused games as a matter of course.
        let cause = if journal.paused && journal.unfinished.is_none() {
            Cause::Stop
        } else {
            Cause::Crash
        };
        let reel = self.save(journal, cause)?;
        log::info!(
            "an earlier run did not end in order; saved a reel: {}",
            reel.display()
        );
        file.remove();
        Ok(())
    }

    /// Removes the oldest of this game's unasked reels, until the rest are within the limit.
    pub(super) fn prune(&self) {
        let mut total = 0;
        let reels = Unasked::all(&self.path).into_iter();
        for (newer, reel) in reels.filter(|reel| reel.game == self.game).enumerate() {
            let path = self.path.join(reel.name);
            total += path.metadata().map_or(0, |about| about.len());
            if total > LIMIT && newer > 0 {
                _ = fs::remove_file(path);
            }
        }
    }

    /// Removes the folder if it holds nothing.
    pub(super) fn remove_if_empty(&self) {
        _ = fs::remove_dir(&self.path);
    }
}

fn names(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}

fn micros() -> u128 {
    let now = SystemTime::UNIX_EPOCH.elapsed();
    now.unwrap_or_default().as_micros()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_games_oldest_unasked_reels_are_pruned() {
        let data = tempfile::tempdir().unwrap();
        let folder = ReelFolder::new(data.path(), "maze".into());
        fs::create_dir(&folder.path).unwrap();
        let pruned = ["maze-1-tick5-crash.reel", "maze-9-tick5-stop.reel"];
        let kept = [
            "keep-maze-1-tick5-crash.reel",
            "maze-1-tick5-crash copy.reel",
            "maze-1-tick5.reel",
            "maze-10-tick5-hang.reel",
            "maze-11-tick5-crash.reel",
        ];
        for name in pruned.iter().chain(&kept) {
            let file = fs::File::create(folder.path.join(name)).unwrap();
            file.set_len(LIMIT / 2).unwrap();
        }
        folder.prune();
        let mut left: Vec<_> = names(&folder.path).collect();
        left.sort();
        assert_eq!(left, kept);
    }
}
