//! `tickreel verify`

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use tickreel::internal::channel::{Order, Reply, Seen};
use tickreel::internal::state::TooLarge;
use tickreel::internal::verify::{Baseline, Trial, Variation};

use super::Verdict;
use crate::game::{Cause, GameWords, Limits, Program, Run, States};
use crate::parallel::Jobs;

/// Run a reel's input several times, and name the first tick and path at which the runs differ
///
/// Each run has its own hash seeds, addresses and clock. One pauses along the way, and one never
/// draws.
#[derive(clap::Args)]
pub(crate) struct Verify {
    /// The reel
    reel: PathBuf,
    /// How many runs; a difference that is left to a coin's toss escapes one time in 2^(N-1)
    #[arg(long, value_name = "N", default_value_t = Trial::RUNS as u16, value_parser = clap::value_parser!(u16).range(3..))]
    runs: u16,
    /// The last tick to compare
    #[arg(long, value_name = "T")]
    to: Option<u64>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    game: GameWords,
}

impl Verify {
    pub(crate) fn run(self) -> Result<Verdict> {
        let game = self.game.program()?;
        States::new(&self.reel, Some(game.clone()))?;
        let mut end = self.to.map(|to| to.saturating_add(1));
        let mut baseline = Baseline::new()?;
        let mut last = None;
        let mut first = self.start(&game, Variation::Plain.order(0, 0), end)?;
        while let Some(seen) = next_seen(&mut first)? {
            baseline.push(&seen)?;
            last = Some(seen.state);
        }
        let outcome = first.finish()?;
        let trial = baseline.finish()?;
        let ticks = trial.ticks();
        if let Some(death) = outcome.death() {
            ensure!(ticks > 0, "no tick ran to its end: {}", death.text);
            if death.cause == Cause::Hang {
                end = Some(ticks);
            }
        }

        let compare = |&(number, variation): &(usize, Variation)| {
            let mut run = self.start(&game, variation.order(number, ticks), end)?;
            let mut comparison = trial.compare(variation)?;
            while comparison.next(next_seen(&mut run)?.as_ref())? {}
            Ok(())
        };
        let runs = self.runs.into();
        if let Some(report) = trial.judge(runs, |batch| self.jobs.map(batch, compare).map(drop))? {
            _ = writeln!(stdout(), "{report}");
            return Ok(Verdict::Fail);
        }

        for failure in &outcome.failures {
            log::warn!("the input leads to a failure: {}", failure.text);
        }
        if let Some((_, difference)) = outcome.departure {
            log::warn!("the runs agree with each other, but not with the reel, at {difference}");
        }
        let compared = if last.is_some_and(|state| state.inspected().is_some()) {
            "state, watches and output"
        } else {
            log::info!("{}", States::how_to_see_more(true));
            "watches and output"
        };
        _ = writeln!(stdout(), "{runs} runs of {ticks} ticks agree in {compared}");
        Ok(Verdict::Pass)
    }

    fn start<'a>(&self, game: &'a Program, order: Order, end: Option<u64>) -> Result<Run<'a>> {
        Run::start(game, &self.reel, &Order { end, ..order }, Limits::PATIENT)
    }
}

fn next_seen(run: &mut Run<'_>) -> Result<Option<Seen>> {
    while let Some(reply) = run.next()? {
        match reply {
            Reply::Seen { seen } => return Ok(Some(seen)),
            Reply::TooLarge => bail!(TooLarge),
            _ => {}
        }
    }
    Ok(None)
}
