//! Shrinking what a reel shows and plays. Each try lives in a file, so memory stays flat.

use std::collections::HashSet;
use std::io::BufWriter;
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};
use tempfile::NamedTempFile;
use tickreel::internal::protocol::Tick;
use tickreel::internal::reel::Reel;

use super::removal::{Part, Removal};
use crate::excerpt::Excerpt;
use crate::faults;
use crate::files::copy_file;
use crate::game::Oracle;
use crate::sweep::{Sweep, rounds};

/// A reel that is being tried.
pub(super) struct Output {
    file: NamedTempFile,
    ticks: Range<u64>,
    /// The rules that it breaks.
    faults: HashSet<String>,
}

impl Output {
    pub(super) fn copy(reel: &mut Reel) -> Result<Self> {
        Self::write(reel, whole(reel.ticks()), Removal::none())
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    /// Puts ever smaller reels at `target`.
    pub(super) fn shrink(
        mut self,
        oracle: &Oracle<'_>,
        needs_journal: bool,
        target: &Path,
    ) -> Result<()> {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let adopt = |best: &mut Self, smaller: Self| {
            *best = smaller;
            copy_file(best.path(), target).map(drop)
        };
        copy_file(self.path(), target)?;

        // Ticks go from either end, half of them at a time and then ever fewer.
        let mut step = (self.ticks.end - self.ticks.start) / 2;
        while step > 0 && !oracle.is_out_of_time() {
            let Range { start, end } = self.ticks;
            spinner.set_message(format!("shrinking: {} ticks", end - start));
            let tries = [start..end - step, start + step..end];
            let attempt =
                |ticks: &Range<u64>| self.attempt(oracle, whole(ticks.clone()), Removal::none());
            match oracle
                .jobs
                .map(&tries, attempt)?
                .into_iter()
                .flatten()
                .next()
            {
                Some(smaller) => adopt(&mut self, smaller)?,
                None => step /= 2,
            }
            step = step.min((self.ticks.end - self.ticks.start) / 2);
        }

        let bare = Excerpt {
            ticks: self.ticks.clone(),
            journal: false,
        };
        if !needs_journal && let Some(smaller) = self.attempt(oracle, bare, Removal::none())? {
            adopt(&mut self, smaller)?;
        }

        rounds(&Part::ALL, |part, patience| {
            spinner.set_message(format!("shrinking: {}", part.name()));
            Sweep { oracle, patience }.run(
                &mut self,
                |best| count(best.path(), part),
                |best, run| {
                    best.attempt(oracle, whole(best.ticks.clone()), Removal::new(part, run))
                },
                adopt,
            )
        })
    }

    /// The smaller reel, if it fails as this does. One that breaks a further rule could fail the
    /// command too, and would swap the bug for one of our own making.
    fn attempt(
        &self,
        oracle: &Oracle<'_>,
        excerpt: Excerpt,
        removal: Removal,
    ) -> Result<Option<Self>> {
        let smaller = Self::write(&mut Reel::open(self.path())?, excerpt, removal)?;
        let kept =
            smaller.faults.is_subset(&self.faults) && oracle.fails(smaller.path())?.is_some();
        Ok(kept.then_some(smaller))
    }

    fn write(reel: &mut Reel, excerpt: Excerpt, mut removal: Removal) -> Result<Self> {
        reel.seek(Tick(excerpt.ticks.start))?;
        let mut start = reel.state().clone();
        removal.start(&mut start);
        let mut ledger = start.ledger.clone();
        let mut faults = HashSet::new();
        let file = NamedTempFile::with_suffix(".reel")?;
        excerpt.write(start, reel, BufWriter::new(&file), |record| {
            removal.tick(record);
            faults::find(record, &mut ledger, |fault| _ = faults.insert(fault.cause));
        })?;
        Ok(Self {
            file,
            ticks: excerpt.ticks,
            faults,
        })
    }
}

/// How much the reel at `path` holds.
pub(super) fn summary(path: &Path) -> Result<String> {
    let mut summary = format!("ticks {}", Reel::open(path)?.ticks().count());
    for part in [Part::Commands, Part::Places, Part::Resources, Part::Events] {
        summary += &format!(", {} {}", part.name(), count(path, part)?);
    }
    Ok(summary)
}

fn whole(ticks: Range<u64>) -> Excerpt {
    Excerpt {
        ticks,
        journal: true,
    }
}

fn count(path: &Path, part: Part) -> Result<usize> {
    let mut reel = Reel::open(path)?;
    let mut removal = Removal::new(part, 0..0);
    let mut start = reel.state().clone();
    removal.start(&mut start);
    whole(reel.ticks()).write(start, &mut reel, std::io::sink(), |record| {
        removal.tick(record)
    })?;
    Ok(removal.seen)
}
