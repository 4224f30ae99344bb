//! `tickreel when`

mod condition;
mod parse;

use std::io::{Write, stdout};
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use tickreel::internal::state::{NoSuchPath, Path, State};

use super::Verdict;
use super::state::{changes_at, open_states};
use crate::game::{GameWords, States, unknown_path};
use condition::Condition;

/// The most changes that are listed for one tick.
const CHANGES_A_TICK: usize = 20;

/// Print the first tick after which a condition holds; exit 1 if there is none
#[derive(clap::Args)]
pub(crate) struct When {
    /// The reel
    reel: PathBuf,
    /// Such as 'hero.hp < 0 && !paused'
    #[arg(required_unless_present = "changes")]
    condition: Option<String>,
    /// Print every tick at which it comes to hold
    #[arg(long)]
    all: bool,
    /// In place of a condition, list each tick at which this part changes
    #[arg(long, value_name = "PATH", conflicts_with_all = ["condition", "all"])]
    changes: Option<Path>,
    /// The first tick to look at
    #[arg(long, value_name = "T")]
    from: Option<u64>,
    /// The last tick to look at
    #[arg(long, value_name = "T")]
    to: Option<u64>,
    #[command(flatten)]
    game: GameWords,
}

impl When {
    pub(crate) fn run(self) -> Result<Verdict> {
        let condition = self
            .condition
            .as_deref()
            .map(parse::condition)
            .transpose()?;
        let mut paths: Vec<_> = self.changes.iter().collect();
        paths.extend(condition.iter().flat_map(Condition::paths));
        let from = self.from.unwrap_or(0);
        let states = open_states(&self.reel, &self.game, Some(paths.clone()), from)?;
        let held = states.ticks();
        let end = self.to.map_or(held.end, |to| to.saturating_add(1));
        let ticks = self.from.unwrap_or(held.start)..end;
        ensure!(
            self.to.is_none() || !ticks.is_empty(),
            "--to is before the first tick to look at, {}",
            ticks.start
        );
        if ticks.start > from {
            log::warn!(
                "the reel's watches start at tick {}; to look at earlier ticks, add `-- GAME`",
                ticks.start
            );
        }
        let mut search = Search {
            states,
            ticks,
            unseen: paths.into_iter().map(|path| (path, None)).collect(),
        };
        let found = match (&condition, &self.changes) {
            (Some(condition), _) => search.holds(condition, self.all)?,
            (None, Some(path)) => search.changes(path)?,
            (None, None) => false,
        };
        Ok(if found { Verdict::Pass } else { Verdict::Fail })
    }
}

struct Search<'a> {
    states: States,
    ticks: Range<u64>,
    /// The paths that no state has had so far, and the furthest that each has led.
    unseen: Vec<(&'a Path, Option<NoSuchPath>)>,
}

impl Search<'_> {
    fn holds(&mut self, condition: &Condition, all: bool) -> Result<bool> {
        let mut found = false;
        let mut held = false;
        let last = self.scan(|tick, _, state| {
            let holds = condition.holds(state)?;
            if holds && !held {
                found = true;
                writeln!(stdout(), "{tick}")?;
                if !all {
                    log::info!("{}", condition.values(state).join(", "));
                }
            }
            held = holds;
            Ok(all || !found)
        })?;
        if !found {
            log::info!(
                "it holds after none of ticks {} to {last}",
                self.ticks.start
            );
        }
        Ok(found)
    }

    fn changes(&mut self, path: &Path) -> Result<bool> {
        let mut found = false;
        let last = self.scan(|tick, before, state| {
            let changes = before.map(|before| changes_at(path, before, state, CHANGES_A_TICK + 1));
            for (index, change) in changes.iter().flatten().enumerate() {
                found = true;
                match index {
                    CHANGES_A_TICK => writeln!(stdout(), "{tick} and more")?,
                    _ => writeln!(stdout(), "{tick} {change}")?,
                }
            }
            Ok(true)
        })?;
        if !found {
            log::info!("it does not change in ticks {} to {last}", self.ticks.start);
        }
        Ok(found)
    }

    /// Gives `visit` each state with the one before, while it returns true, and gives the last tick
    /// seen. If it comes to the end, a path that no state had is an error.
    fn scan(
        &mut self,
        mut visit: impl FnMut(u64, Option<&State>, &State) -> Result<bool>,
    ) -> Result<u64> {
        let mut last: Option<(u64, State)> = None;
        let mut stopped = false;
        self.states.each(self.ticks.clone(), |tick, state| {
            self.unseen.retain_mut(|(path, furthest)| {
                let Err(lost) = state.find(path) else {
                    return false;
                };
                let reach = |lost: &NoSuchPath| (lost.followed, lost.choices.len());
                if furthest
                    .as_ref()
                    .is_none_or(|known| reach(known) < reach(&lost))
                {
                    *furthest = Some(lost);
                }
                true
            });
            stopped = !visit(tick, last.as_ref().map(|(_, state)| state), &state)?;
            last = Some((tick, state));
            Ok(if stopped {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        let Some((tick, state)) = last else {
            return Ok(self.ticks.start);
        };
        for (path, lost) in &self.unseen {
            let Some(lost) = lost else { continue };
            let error = unknown_path(path, lost, &state, self.states.has_game());
            ensure!(stopped, error);
            log::warn!("up to that tick, {error}");
        }
        Ok(tick)
    }
}
