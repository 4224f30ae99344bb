//! Where in the run the game stands, and moving it: on, back, round a loop or into a new build.

use std::ffi::OsString;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use anyhow::Result;
use tickreel::internal::channel::{Cue, News};
use tickreel::internal::protocol::Request;
use tickreel::internal::protocol::event::{Event, Tweak, TweakValue};

use super::bar::{Looping, View};
use super::departure::Departure;
use super::history::History;
use super::hosted::{Hosted, Program};
use super::saver::Saver;
use super::screen::Screen;

/// A game that is silent for this long is said to be stuck. It is not ended, as it may be in a debugger.
const STUCK: Duration = Duration::from_secs(4);
/// While the bar is dragged, a game has this long to reach one place before it is sent to the next.
const SEEK_PATIENCE: Duration = Duration::from_secs(1);

enum Stage {
    /// There is no game, for this reason if it is not the lack of a build.
    Stopped(Option<String>),
    /// With the notes of the ticks passed so far.
    CatchingUp(Vec<Vec<Request>>),
    /// It can run the history's next tick, or leave the history.
    Following,
    Live,
}

pub(super) struct Player {
    history: History,
    flags: Vec<OsString>,
    game: Option<Hosted>,
    program: Option<Program>,
    stage: Stage,
    /// The tick that runs next, once the game has caught up.
    position: u64,
    /// A tick to go to, by starting the game again.
    sought: Option<u64>,
    started_at: Instant,
    /// When the game was last heard, if it has something to do.
    busy_since: Option<Instant>,
    paused: bool,
    stepping: bool,
    looping: Looping,
    departure: Option<Departure>,
    /// The player's events since the last live tick.
    input: Vec<Event>,
    /// The window's size, the keyboard's layout and the tweaks, which each game is told as it goes live.
    settings: Vec<Event>,
    offered: Vec<(String, TweakValue)>,
}

impl Player {
    pub(super) fn new(history: History, flags: Vec<OsString>) -> Self {
        let tweaks: Vec<_> = history.tweaks().cloned().collect();
        let mut player = Self {
            position: history.ended(),
            history,
            flags,
            game: None,
            program: None,
            stage: Stage::Stopped(None),
            sought: None,
            started_at: Instant::now(),
            busy_since: None,
            paused: false,
            stepping: false,
            looping: Looping::No,
            departure: None,
            input: Vec::new(),
            settings: Vec::new(),
            offered: Vec::new(),
        };
        for tweak in tweaks {
            player.hear(Event::Tweak { tweak });
        }
        player
    }

    /// Has a new build take over, at the same moment or at the start of the loop.
    pub(super) fn change_to(&mut self, program: Program) {
        self.stop(None);
        self.program = Some(program);
        self.offered.clear();
        self.departure = None;
        self.sought = Some(match self.looping {
            Looping::Over(start, _) => start,
            _ => self.place(),
        });
    }

    pub(super) fn toggle_pause(&mut self) {
        self.paused = !self.paused;
    }

    pub(super) fn step(&mut self) {
        (self.paused, self.stepping) = (true, true);
    }

    /// Pauses before `tick`. What comes after it is kept until play goes on.
    pub(super) fn seek(&mut self, tick: u64) {
        self.paused = true;
        self.departure = None;
        // There is no picture before tick 0 has run.
        self.sought = Some(tick.max(1).min(self.history.ended()));
    }

    /// Marks the start of a loop, then its end, and then lets go of it.
    pub(super) fn mark_loop(&mut self) {
        let here = self.place();
        self.looping = match self.looping {
            Looping::No => Looping::From(here),
            Looping::From(mark) if mark == here => Looping::No,
            Looping::From(mark) => {
                self.paused = false;
                Looping::Over(mark.min(here), mark.max(here))
            }
            Looping::Over(..) => {
                self.paused = true;
                Looping::No
            }
        };
    }

    pub(super) fn restart(&mut self) -> Result<()> {
        self.stop(None);
        (self.looping, self.departure, self.paused) = (Looping::No, None, false);
        (self.position, self.sought) = (0, Some(0));
        self.history.restart()
    }

    /// Starts saving the whole run as a reel, if there is a game to draw it.
    pub(super) fn save(&self) -> Option<Result<Saver>> {
        let program = self.program.as_ref()?;
        Some(Saver::start(program, &self.flags, &self.history))
    }

    /// Takes an event that is meant for the game.
    pub(super) fn hear(&mut self, event: Event) {
        if let Event::Resized { .. } | Event::KeyMeaning { .. } | Event::Tweak { .. } = event {
            self.settings.retain(|old| !replaces(&event, old));
            self.settings.push(event.clone());
        }
        if let Stage::Live = self.stage {
            // A pause may be long.
            self.input
                .pop_if(|last| self.paused && replaces(&event, last));
            self.input.push(event);
        }
    }

    /// Whether the game is running on in real time.
    pub(super) fn is_playing(&self) -> bool {
        !self.paused && matches!(self.stage, Stage::Following | Stage::Live)
    }

    /// Starts the game again, if it is wanted at another tick.
    pub(super) fn move_if_sought(&mut self) -> Result<()> {
        if let Looping::Over(start, end) = self.looping
            && self.is_playing()
            && self.busy_since.is_none()
            && !(start..end).contains(&self.position)
        {
            self.sought.get_or_insert(start);
        }
        let hasty =
            matches!(self.stage, Stage::CatchingUp(_)) && self.started_at.elapsed() < SEEK_PATIENCE;
        if let Some(tick) = self.sought.take_if(|_| !hasty) {
            self.start_at(tick)?;
        }
        Ok(())
    }

    /// Asks the game for the tick that is due, unless it is paused. Returns whether it has.
    pub(super) fn cue(&mut self) -> Result<bool> {
        let Some(game) = self.game.as_mut().filter(|_| self.busy_since.is_none()) else {
            return Ok(false);
        };
        if !std::mem::take(&mut self.stepping) && self.paused {
            return Ok(false);
        }
        self.busy_since = Some(Instant::now());
        if let Stage::Following = self.stage {
            // A tick that failed is tried again, to show whether it has been mended.
            let again = self.position == self.history.ended();
            let repeats = again || self.paused || matches!(self.looping, Looping::Over(..));
            if repeats && self.position < self.history.len() {
                game.cue(&Cue::Follow);
                return Ok(true);
            }
            self.history.cut_at(self.position)?;
            if matches!(self.looping, Looping::From(mark) if mark > self.position) {
                self.looping = Looping::No;
            }
            game.cue(&Cue::Leave);
            (self.stage, self.input) = (Stage::Live, self.settings.clone());
        }
        let events = std::mem::take(&mut self.input);
        game.cue(&Cue::Play { events });
        Ok(true)
    }

    /// Waits up to `limit` for a busy game's news, and acts on it. Returns whether there was any.
    pub(super) fn listen(&mut self, limit: Duration, screen: &mut Screen) -> Result<bool> {
        let limit = self.busy_since.map_or(Duration::ZERO, |_| limit);
        let Some(news) = self.game.as_mut().and_then(|game| game.news(limit)) else {
            return Ok(false);
        };
        self.busy_since = self.busy_since.map(|_| Instant::now());
        match (news, &mut self.stage) {
            (
                News::Settings {
                    title,
                    tick_rate,
                    size,
                    window,
                },
                _,
            ) => {
                self.history.describe(&title, tick_rate);
                screen.welcome(title, tick_rate, size, window)?;
            }
            (News::Passed { notes }, Stage::CatchingUp(passed)) => passed.extend(notes),
            (News::Ticked { output }, Stage::CatchingUp(_)) => {
                screen.show(self.position - 1, output, false)?
            }
            (News::Ready { audio, standing }, Stage::CatchingUp(passed)) => {
                if let Some(departure) = self.history.retrace(std::mem::take(passed)) {
                    log::warn!("{departure}");
                    self.departure = Some(departure);
                }
                log::debug!(
                    "caught up to tick {} in {:.0?}",
                    self.position,
                    self.started_at.elapsed()
                );
                screen.take_over(&audio, &standing);
                (self.stage, self.busy_since) = (Stage::Following, None);
            }
            (News::Offered { name, default }, _) => {
                self.offered.retain(|(other, _)| *other != name);
                self.offered.push((name, default));
                self.offered.sort_by(|a, b| a.0.cmp(&b.0));
            }
            (News::Told { events }, _) => self.history.begin(&events)?,
            (News::Ticked { mut output }, stage) => {
                let live = matches!(stage, Stage::Live);
                self.history.end(self.position, &output.requests)?;
                output
                    .requests
                    .retain(|request| live || request.is_standing());
                let quit = output.requests.contains(&Request::Quit);
                screen.show(self.position, output, true)?;
                (self.position, self.busy_since) = (self.position + 1, None);
                if quit {
                    self.stop(Some("the game has quit".into()));
                }
            }
            (News::Failed { message }, _) => {
                log::error!("{message}");
                self.stop(Some(message));
            }
            _ => {}
        }
        Ok(true)
    }

    /// Whether the game has been asked for something, and has not done it yet.
    pub(super) fn is_busy(&self) -> bool {
        self.busy_since.is_some()
    }

    pub(super) fn view(&self) -> View {
        let stuck = self.busy_since.is_some_and(|since| since.elapsed() > STUCK);
        let problem = match &self.stage {
            Stage::Stopped(why) => why.clone(),
            Stage::CatchingUp(passed) if stuck => Some(format!(
                "the game is not responding, as it catches up past tick {}",
                passed.len()
            )),
            _ => stuck.then(|| format!("tick {}: the game is not responding", self.position)),
        };
        let tweak = |(name, default): &(String, TweakValue)| {
            let tuned = self
                .tuned()
                .find(|it| it.name == *name && it.default == *default);
            Tweak {
                name: name.clone(),
                default: *default,
                value: tuned.map_or(*default, |it| it.value),
            }
        };
        View {
            position: self.place(),
            length: self.history.ended(),
            paused: self.paused,
            looping: self.looping,
            status: if let Stage::CatchingUp(_) = self.stage {
                "catching up"
            } else {
                ""
            }
            .into(),
            problem,
            departure: self.departure.clone(),
            tweaks: self.offered.iter().map(tweak).collect(),
        }
    }

    fn place(&self) -> u64 {
        self.sought.unwrap_or(self.position)
    }

    fn tuned(&self) -> impl Iterator<Item = &Tweak> {
        self.settings.iter().filter_map(|event| match event {
            Event::Tweak { tweak } => Some(tweak),
            _ => None,
        })
    }

    fn stop(&mut self, why: Option<String>) {
        (self.game, self.busy_since) = (None, None);
        self.stage = Stage::Stopped(why);
    }

    fn start_at(&mut self, tick: u64) -> Result<()> {
        self.stop(None);
        self.position = tick;
        if let Looping::Over(start, _) = self.looping {
            let tuned: Vec<_> = self.tuned().cloned().collect();
            self.history.retune(start, &tuned)?;
        }
        let Some(program) = &self.program else {
            return Ok(());
        };
        match Hosted::start(program, &self.flags, self.history.path(), tick) {
            Ok(game) => {
                self.started_at = Instant::now();
                (self.game, self.busy_since) = (Some(game), Some(self.started_at));
                self.stage = Stage::CatchingUp(Vec::new());
            }
            Err(error) => self.stop(Some(format!("{error:#}"))),
        }
        Ok(())
    }
}

/// Whether `new` sets the same thing as `old`, which then no longer matters.
fn replaces(new: &Event, old: &Event) -> bool {
    match (new, old) {
        (Event::KeyMeaning { key: a, .. }, Event::KeyMeaning { key: b, .. }) => a == b,
        (Event::Tweak { tweak: a }, Event::Tweak { tweak: b }) => a.name == b.name,
        (Event::PointerMove { pointer: a, .. }, Event::PointerMove { pointer: b, .. }) => a == b,
        (Event::Resized { .. }, _) => discriminant(new) == discriminant(old),
        _ => false,
    }
}
