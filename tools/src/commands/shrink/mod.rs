//! `tickreel shrink`

mod output;
mod removal;

use std::ffi::OsString;
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use tickreel::internal::channel::Order;

use self::output::{Output, summary};
use crate::files::{keep_apart, open_reel, probe, write_file};
use crate::game::{Cause, Limits, Oracle, Program, Run};
use crate::journey::{self, Journey};
use crate::parallel::Jobs;

/// A game's tick that takes this long is a hang.
const HANG: Duration = Duration::from_secs(5);

/// Find a minimal reel on which a command still fails
///
/// If the failure comes from running a game, the input is made smaller. Otherwise ticks go, then
/// commands and resources. A smaller reel is kept only if COMMAND fails in the same way as on the
/// original. The best so far is always at the output.
#[derive(clap::Args)]
pub(crate) struct Shrink {
    /// The reel
    reel: PathBuf,
    /// The reel to write
    #[arg(short, long, value_name = "REEL")]
    output: PathBuf,
    /// Stop each run of COMMAND after this long, which is then a way of failing of its own
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u32>,
    /// Stop searching after this long
    #[arg(long, value_name = "N")]
    seconds: Option<u32>,
    #[command(flatten)]
    jobs: Jobs,
    /// The program and its arguments, in which `{}` stands for the reel to try
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Shrink {
    pub(crate) fn run(self) -> Result<()> {
        let started = Instant::now();
        let seconds = |count: u32| Duration::from_secs(count.into());
        keep_apart(&self.reel, &self.output)?;
        // Better to learn now than after the search that there is nowhere to write.
        probe(&self.output)?;
        let program = Program::with_placeholder(self.command.clone())?;
        let mut reel = open_reel(&self.reel)?;
        let crashed = reel.unfinished()?.is_some();
        // The command gets a copy, which it cannot harm.
        let original = Output::copy(&mut reel)?;

        let order = Order {
            ordinary: true,
            ..Order::default()
        };
        let limits = Limits {
            tick: self.timeout.map_or(HANG, seconds),
            run: self.timeout.map(seconds),
            deadline: None,
        };
        let outcome = Run::start(&program, original.path(), &order, limits)?.finish()?;
        let name = self.reel.display();
        let failure = outcome.chief_failure().with_context(|| {
            format!("the command does not fail on {name}, so there is nothing to shrink towards")
        })?;
        log::info!("keeping this failure: {}", failure.text);
        let runs = AtomicUsize::new(1);
        let exact = Oracle {
            program: &program,
            order,
            limits,
            jobs: Jobs::ONE,
            cause: failure.cause.clone(),
            runs: &runs,
        };
        let mut careful = exact.clone();
        careful.limits.deadline = self.seconds.map(|budget| started + seconds(budget));
        if failure.cause != Cause::Hang {
            // Less input can send a game into a loop.
            careful.limits.run = limits.run.or(Some(HANG + 10 * started.elapsed()));
        }
        let mut quick = careful.clone();
        quick.jobs = self.jobs;
        quick.order.ordinary = false;

        let of_game = reel.has_journal() && (outcome.connected || crashed);
        let before = summary(original.path())?;
        let mut holds = false;
        for oracle in [&quick, &careful] {
            if !(of_game && self.shrink_input(oracle)?) {
                let mut whole = oracle.clone();
                whole.order.ordinary = true;
                Output::copy(&mut reel)?.shrink(&whole, outcome.connected, &self.output)?;
            }
            // Runs that skip drawing, or that share a file with each other, can mislead.
            holds = exact.fails(&self.output)?.is_some();
            if holds {
                break;
            }
            log::info!(
                "that does not fail when it is run alone, so the search starts again with more care"
            );
        }
        ensure!(
            holds,
            "the command does not fail in the same way each time; `tickreel verify` may say why"
        );
        if careful.is_out_of_time() {
            log::info!("the time is up; shrinking the result again may make it smaller still");
        }
        writeln!(
            stdout(),
            "from {before}\n  to {}\nin {} runs: {}",
            summary(&self.output)?,
            runs.load(Ordering::Relaxed),
            self.output.display()
        )?;
        Ok(())
    }

    /// Returns false if the failure needs more than the input.
    fn shrink_input(&self, oracle: &Oracle<'_>) -> Result<bool> {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let mut keep = |best: &Journey| {
            let events = best.events.len();
            spinner.set_message(format!(
                "shrinking: {events} events in {} ticks",
                best.ticks
            ));
            write_file(&self.output, |out| best.write(out))
        };
        let whole = Journey::read(&self.reel)?;
        let mut drawing = oracle.clone();
        drawing.order.draw_from = Some(0);
        Ok(journey::shrink(whole.clone(), oracle, &mut keep)?.is_some()
            || journey::shrink(whole, &drawing, &mut keep)?.is_some())
    }
}
