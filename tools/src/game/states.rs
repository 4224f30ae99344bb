//! A game's state at any tick of a reel: from the game, or only its watches from the reel.

use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail, ensure};
use tickreel::internal::channel::{Order, Reply};
use tickreel::internal::protocol::Tick;
use tickreel::internal::state::{self, NoSuchPath, State, Step, TooLarge};

use super::outcome::Outcome;
use super::program::Program;
use super::run::{Limits, Run};
use crate::files::open_reel;

/// A run that checks whether drawing matters leaves this many ticks undrawn between two drawn.
const SAMPLE_GAP: u64 = 30;
/// How many names an unknown path suggests.
const NEAREST: usize = 8;

#[derive(Clone)]
pub(crate) struct States {
    reel: PathBuf,
    game: Option<Program>,
    /// The ticks after which there is a state.
    ticks: Range<u64>,
}

impl States {
    pub(crate) fn new(path: &Path, game: Option<Program>) -> Result<Self> {
        let mut reel = open_reel(path)?;
        let mut ticks = reel.ticks();
        if game.is_some() {
            // Today's code may get through the tick in which the recorded game died.
            ticks = 0..ticks.end + u64::from(reel.unfinished()?.is_some());
            tickreel::internal::reel::Journal::new(reel)?;
        }
        let reel = path.into();
        Ok(Self { reel, game, ticks })
    }

    pub(crate) fn ticks(&self) -> Range<u64> {
        self.ticks.clone()
    }

    pub(crate) fn has_game(&self) -> bool {
        self.game.is_some()
    }

    /// The state after `tick`.
    pub(crate) fn at(&self, tick: u64) -> Result<State> {
        self.check(tick)?;
        let Some(game) = &self.game else {
            let mut reel = tickreel::internal::reel::Reel::open(&self.reel)?;
            reel.seek(Tick(tick + 1))?;
            return Ok(State::of_watches(&reel.state().watches));
        };
        let order = |draw_from, draw_gap| Order {
            end: Some(tick + 1),
            states_from: Some(tick),
            draw_from,
            draw_gap,
            ..Order::default()
        };
        // Drawing is most of the cost. It is skipped if a run that draws now and then agrees.
        let start = |order| Run::start(game, &self.reel, &order, Limits::PATIENT);
        let quick = [start(order(None, 0))?, start(order(Some(0), SAMPLE_GAP))?];
        let (undrawn, sampled) = std::thread::scope(|scope| {
            let [undrawn, sampled] = quick;
            let sampled = scope.spawn(|| last_state(sampled));
            (last_state(undrawn), sampled.join())
        });
        if let ((Some(undrawn), outcome), Ok(Ok((Some(sampled), _)))) = (undrawn?, sampled)
            && outcome.departure.is_none()
            && tickreel::internal::verify::agree_but_for_drawing(&undrawn, &sampled)
        {
            return Ok(sampled);
        }
        let (state, outcome) = last_state(start(order(Some(0), 0))?)?;
        warn_of_departure(&outcome);
        state.ok_or_else(|| anyhow!("there is no state after tick {tick}: {}", ending(&outcome)))
    }

    /// Gives `visit` the state after each of `ticks`, until it breaks or the game ends.
    pub(crate) fn each(
        &self,
        ticks: Range<u64>,
        mut visit: impl FnMut(u64, State) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.check(ticks.start)?;
        let Some(game) = &self.game else {
            let mut reel = tickreel::internal::reel::Reel::open(&self.reel)?;
            reel.seek(Tick(ticks.start))?;
            for tick in ticks {
                if reel.next_tick()?.is_none()
                    || visit(tick, State::of_watches(&reel.state().watches))?.is_break()
                {
                    break;
                }
            }
            return Ok(());
        };
        let order = Order {
            end: Some(ticks.end),
            states_from: Some(ticks.start),
            draw_from: Some(0),
            ..Order::default()
        };
        let mut run = Run::start(game, &self.reel, &order, Limits::PATIENT)?;
        let mut next = ticks.start;
        while let Some(reply) = run.next()? {
            match reply {
                Reply::Departed { difference, .. } => warn(&difference),
                Reply::TooLarge => bail!(TooLarge),
                Reply::Seen { seen } => {
                    next = seen.tick + 1;
                    if visit(seen.tick, seen.state)?.is_break() {
                        return Ok(());
                    }
                }
                _ => {}
            }
        }
        let outcome = run.finish()?;
        ensure!(next > ticks.start, "{}", ending(&outcome));
        if next < ticks.end.min(self.ticks.end) {
            log::warn!("the last tick seen is {}: {}", next - 1, ending(&outcome));
        }
        Ok(())
    }

    fn check(&self, tick: u64) -> Result<()> {
        let name = self.reel.display();
        let Range { start, end } = self.ticks;
        ensure!(
            tick >= start && (start < end || self.game.is_some()),
            "{name} holds only the input of tick {tick}, so its state needs the game: add `-- GAME`"
        );
        ensure!(
            tick < end,
            "{name} ends before tick {tick}: it has {end} ticks"
        );
        Ok(())
    }
}

fn last_state(mut run: Run<'_>) -> Result<(Option<State>, Outcome)> {
    let mut state = None;
    while let Some(reply) = run.next()? {
        match reply {
            Reply::Seen { seen } => state = Some(seen.state),
            Reply::TooLarge => bail!(TooLarge),
            _ => {}
        }
    }
    Ok((state, run.finish()?))
}

fn warn_of_departure(outcome: &Outcome) {
    if let Some((_, difference)) = &outcome.departure {
        warn(difference);
    }
}

fn warn(difference: &str) {
    log::warn!("this is not what the player had: the reel and the game differ at {difference}");
}

fn ending(outcome: &Outcome) -> String {
    match (outcome.death(), outcome.ticks) {
        (Some(death), _) => format!("the game ended with {}", death.text),
        (None, Some(ticks)) => format!("the game quit after {ticks} ticks"),
        (None, None) => "the game exited".into(),
    }
}

/// Says where `path` leaves `state`, with the nearest names and what would show more.
pub(crate) fn unknown_path(
    path: &state::Path,
    lost: &NoSuchPath,
    state: &State,
    has_game: bool,
) -> Error {
    let (known, rest) = path.0.split_at(lost.followed);
    let parent = state::Path(known.to_vec());
    let wanted = rest.first().map(Step::word).unwrap_or_default();
    let mut choices = lost.choices.clone();
    choices.sort();
    choices.dedup();
    let mut message = format!("there is no `{path}`");
    if let Some(Step::Index(last)) = choices.last() {
        message += &format!("; `{parent}` has items 0 to {last}");
    } else if !choices.is_empty() {
        let likeness = |step: &Step| (strsim::jaro_winkler(&step.word(), &wanted) * 1e6) as u32;
        choices.sort_by_cached_key(|step| std::cmp::Reverse(likeness(step)));
        let nearest = choices.into_iter().take(NEAREST);
        let names: Vec<_> = nearest
            .map(|step| format!("`{}`", parent.join(step)))
            .collect();
        message += &format!("; the nearest are {}", names.join(", "));
    } else if !known.is_empty() {
        message += &format!("; `{parent}` has no parts");
    }
    if state.inspected().is_none() && known.is_empty() {
        message += &format!(".\n{}", States::how_to_see_more(has_game));
    }
    anyhow!(message)
}

impl States {
    /// What to add when only watches are to be seen.
    pub(crate) fn how_to_see_more(has_game: bool) -> &'static str {
        if has_game {
            "The game shows tools only what it gives to `cx.watch`. For all of its state, derive `Debug` and add this to its `impl Game` or `impl Arcade`:\n    fn inspect(&self) -> Option<&dyn std::fmt::Debug> { Some(self) }"
        } else {
            "A reel holds only what the game gave to `cx.watch`. For all of its state, add `-- GAME`"
        }
    }
}
