//! Trying ever smaller reels. The best so far lives in a file, so memory stays flat.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use tempfile::TempDir;
use tickreel::internal::protocol::Tick;
use tickreel::internal::reel::Reel;

use super::oracle::{Ending, Oracle};
use super::removal::{Part, Removal};
use crate::excerpt::Excerpt;
use crate::faults;

pub(super) struct Search {
    folder: TempDir,
    oracle: Oracle,
    /// How the command ends on the original.
    failure: Ending,
    /// The rules that the original breaks. Breaking another could fail the command too, and would
    /// swap the bug for one of our own making.
    faults: HashSet<String>,
    spinner: ProgressBar,
}

impl Search {
    pub(super) fn new(mut reel: Reel, oracle: Oracle) -> Result<Self> {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let mut search = Self {
            folder: tempfile::tempdir()?,
            oracle,
            failure: None,
            faults: HashSet::new(),
            spinner,
        };
        let whole = Excerpt {
            ticks: reel.ticks(),
            journal: true,
        };
        search.faults = search.write_candidate(&mut reel, &whole, Removal::none())?;
        search.failure = search.oracle.run(&search.candidate())?;
        let fails = search.failure.is_none_or(|status| !status.success());
        ensure!(
            fails,
            "the command does not fail on {}, so there is nothing to shrink towards",
            reel.path().display()
        );
        std::fs::rename(search.candidate(), search.best())?;
        Ok(search)
    }

    pub(super) fn best(&self) -> PathBuf {
        self.folder.path().join("best.reel")
    }

    pub(super) fn runs(&self) -> usize {
        self.oracle.runs
    }

    pub(super) fn summary(&self) -> Result<String> {
        let counts = [Part::Commands, Part::Places, Part::Resources, Part::Events]
            .map(|part| Ok(format!(", {} {}", part.name(), self.count(part)?)));
        Ok(format!(
            "ticks {}{}",
            self.whole()?.ticks.count(),
            counts.into_iter().collect::<Result<String>>()?
        ))
    }

    /// Takes ticks off either end, half of them at a time and then ever fewer.
    pub(super) fn trim_ticks(&mut self) -> Result<()> {
        let mut ticks = self.whole()?.ticks;
        // A crash needs no frames, and without them to compare with, its input is free to shrink.
        let crashed = Reel::open(self.best())?.unfinished()?.is_some();
        if crashed
            && self.attempt(
                &Excerpt {
                    ticks: ticks.end..ticks.end,
                    journal: true,
                },
                Removal::none(),
            )?
        {
            return Ok(());
        }
        let mut step = (ticks.end - ticks.start) / 2;
        while step > 0 {
            self.spinner
                .set_message(format!("shrinking: {} ticks", ticks.end - ticks.start));
            let mut shorter = None;
            for tried in [ticks.start..ticks.end - step, ticks.start + step..ticks.end] {
                if shorter.is_none()
                    && self.attempt(
                        &Excerpt {
                            ticks: tried.clone(),
                            journal: true,
                        },
                        Removal::none(),
                    )?
                {
                    shorter = Some(tried);
                }
            }
            step = if shorter.is_some() { step } else { step / 2 };
            ticks = shorter.unwrap_or(ticks);
            step = step.min((ticks.end - ticks.start) / 2);
        }
        Ok(())
    }

    pub(super) fn drop_journal(&mut self) -> Result<bool> {
        self.attempt(
            &Excerpt {
                journal: false,
                ..self.whole()?
            },
            Removal::none(),
        )
    }

    /// Takes out things of one sort, all at once and then in ever shorter runs, and says whether
    /// any went.
    pub(super) fn thin(&mut self, part: Part) -> Result<bool> {
        let whole = self.whole()?;
        let before = self.count(part)?;
        let mut count = before;
        let mut step = before;
        while count > 0 {
            // From the back, since what a thing depends on comes before it.
            let mut end = count;
            while end > 0 {
                self.spinner
                    .set_message(format!("shrinking: {count} {}", part.name()));
                let start = end.saturating_sub(step);
                if self.attempt(&whole, Removal::new(part, start..end))? {
                    count = self.count(part)?;
                }
                end = start.min(count);
            }
            if step == 1 {
                break;
            }
            step = step.min(count).div_ceil(2);
        }
        Ok(count < before)
    }

    fn candidate(&self) -> PathBuf {
        self.folder.path().join("candidate.reel")
    }

    fn whole(&self) -> Result<Excerpt> {
        Ok(Excerpt {
            ticks: Reel::open(self.best())?.ticks(),
            journal: true,
        })
    }

    fn count(&self, part: Part) -> Result<usize> {
        let mut reel = Reel::open(self.best())?;
        let mut removal = Removal::new(part, 0..0);
        let mut start = reel.state().clone();
        removal.start(&mut start);
        self.whole()?
            .write(start, &mut reel, std::io::sink(), |record| {
                removal.tick(record)
            })?;
        Ok(removal.seen)
    }

    /// Keeps the smaller reel if it fails as the original does.
    fn attempt(&mut self, excerpt: &Excerpt, removal: Removal) -> Result<bool> {
        let faults = self.write_candidate(&mut Reel::open(self.best())?, excerpt, removal)?;
        let kept =
            faults.is_subset(&self.faults) && self.oracle.run(&self.candidate())? == self.failure;
        if kept {
            std::fs::rename(self.candidate(), self.best())?;
        }
        Ok(kept)
    }

    /// Gives the rules that the candidate breaks.
    fn write_candidate(
        &self,
        reel: &mut Reel,
        excerpt: &Excerpt,
        mut removal: Removal,
    ) -> Result<HashSet<String>> {
        reel.seek(Tick(excerpt.ticks.start))?;
        let mut start = reel.state().clone();
        removal.start(&mut start);
        let mut ledger = start.ledger.clone();
        let mut broken = HashSet::new();
        excerpt.write(
            start,
            reel,
            BufWriter::new(File::create(self.candidate())?),
            |record| {
                removal.tick(record);
                faults::find(record, &mut ledger, |fault| _ = broken.insert(fault.cause));
            },
        )?;
        Ok(broken)
    }
}
