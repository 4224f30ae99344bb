//! The tries of one search, which several threads make at once.

use std::fmt::Write;
use std::path::Path;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tickreel::Random;
use tickreel::internal::channel::{Order, Reply};
use tickreel::internal::protocol::event::{Control, Event};
use tickreel::internal::protocol::{Request, Watch};
use tickreel::internal::reel::Header;
use tickreel::math::UVec2;

use super::findings;
use super::map::{Map, Sighting};
use super::player::Player;
use crate::game::{Cause, Failure, Limits, Oracle, Program, Run};
use crate::journey::Journey;
use crate::parallel::Jobs;

/// A tick that takes this long is a hang.
const HANG: Duration = Duration::from_secs(3);
/// How many journeys are kept for the next run, and how many controls are learnt.
const KEPT: usize = 48;
const MAX_CONTROLS: usize = 512;

pub(super) struct Search<'a> {
    game: &'a Program,
    folder: &'a Path,
    header: Header,
    size: UVec2,
    blind: bool,
    started: Instant,
    length: Duration,
    map: Mutex<Map>,
    /// Each cause that has been met, with its line in the report.
    found: Mutex<Vec<(Cause, String)>>,
    ticks: AtomicU64,
    /// The time that tries have taken: those of new games, and all.
    spent: Mutex<[Duration; 2]>,
}

impl<'a> Search<'a> {
    /// Asks the game how it is configured.
    pub(super) fn new(
        game: &'a Program,
        folder: &'a Path,
        length: Duration,
        blind: bool,
    ) -> Result<Self> {
        let nothing = Journey::new(Header::new("", 60), Vec::new(), 0).to_file()?;
        let mut run = Run::start(game, nothing.path(), &Order::default(), Limits::PATIENT)?;
        let mut settings = None;
        while let Some(reply) = run.next()? {
            if let Reply::Settings {
                title,
                tick_rate,
                size,
            } = reply
            {
                settings = Some((Header::new(title, tick_rate), size));
            }
        }
        run.finish()?;
        let (header, size) = settings.context("the game did not say how it is configured")?;
        Ok(Self {
            game,
            folder,
            header,
            size,
            blind,
            started: Instant::now(),
            length,
            map: Mutex::default(),
            found: Mutex::default(),
            ticks: AtomicU64::new(0),
            spent: Mutex::default(),
        })
    }

    pub(super) fn goes_on(&self) -> bool {
        self.started.elapsed() < self.length
    }

    /// Learns all that a given journey passes.
    pub(super) fn retrace(&self, journey: &Journey) -> Result<()> {
        self.follow(journey.first(journey.ticks), 0, 0)
    }

    /// Goes to a promising place, or starts a new game, and plays on at random.
    pub(super) fn try_once(&self, random: &mut Random) -> Result<()> {
        let began = Instant::now();
        // The places that are known all follow from a few openings, so new games get a third of the time.
        let [on_new_games, in_all] = *lock(&self.spent);
        let mut map = lock(&self.map);
        let place = (!self.blind && on_new_games * 3 > in_all)
            .then(|| map.choose(random))
            .flatten();
        let known = map.controls.clone();
        drop(map);
        let longest = if place.is_some() { 600 } else { 3000 };
        let ticks = random.int(0..longest).min(random.int(0..longest)) as u64 + 30;
        // Drawing costs most, so most tries draw only now and then.
        let draw_gap = if random.chance(0.1) { 0 } else { 15 };
        let (start, from, here) = match &place {
            Some(place) => (
                place.journey.first(place.tick + 1),
                place.tick + 1,
                &*place.controls,
            ),
            None => (self.new_game(random.next_u32().into()), 0, &[][..]),
        };
        self.follow(
            Player::new(start, random).play(ticks, here, &known),
            from,
            draw_gap,
        )?;
        let [on_new_games, in_all] = &mut *lock(&self.spent);
        if place.is_none() {
            *on_new_games += began.elapsed();
        }
        *in_all += began.elapsed();
        Ok(())
    }

    pub(super) fn best_journeys(&self) -> Vec<Journey> {
        lock(&self.map).best_journeys(KEPT)
    }

    /// The report, whether any try was played, and whether any failed.
    pub(super) fn conclude(self) -> (String, bool, bool) {
        let map = lock(&self.map);
        let found = lock(&self.found);
        let mut report = format!(
            "{} tries and {} new ticks in {:.0} s, on {} controls, reached:\n",
            map.tries,
            self.ticks.load(Ordering::Relaxed),
            self.started.elapsed().as_secs_f32(),
            map.controls.len()
        );
        map.report(&mut report);
        report += if found.is_empty() {
            "no failures\n"
        } else {
            "failures:\n"
        };
        for (_, line) in found.iter() {
            _ = writeln!(report, "  {line}");
        }
        (report, map.tries > 0, !found.is_empty())
    }

    fn new_game(&self, seed: u64) -> Journey {
        let tick_rate = self.header.tick_rate;
        let events = [
            Event::Started { seed, tick_rate },
            Event::Resized {
                size: self.size,
                scale: 1.0,
            },
        ];
        Journey::new(
            self.header.clone(),
            events.map(|event| (0, event)).into(),
            1,
        )
    }

    /// Runs a journey, and adds what it meets from tick `from` on.
    fn follow(&self, journey: Journey, from: u64, draw_gap: u64) -> Result<()> {
        let order = Order {
            play_from: Some(from),
            draw_from: Some(from),
            draw_gap,
            ..answering(&journey)
        };
        let limits = Limits {
            tick: HANG,
            run: None,
            // A try that is under way may end, or show itself to be a hang.
            deadline: Some(self.started + self.length + 2 * HANG),
        };
        let file = journey.to_file()?;
        let mut run = Run::start(self.game, file.path(), &order, limits)?;
        let mut sightings = self.watch(&mut run, from)?;
        let outcome = run.finish()?;
        if outcome.given_up {
            return Ok(());
        }
        let ran = outcome
            .ticks
            .or(outcome.death().and_then(|death| death.tick))
            .unwrap_or(0);
        self.ticks
            .fetch_add(ran.saturating_sub(from), Ordering::Relaxed);
        // Nothing can go on from the tick in which a game ends.
        sightings.retain(|sighting| sighting.tick + 1 < ran || sighting.watch.is_none());
        let journey = Arc::new(journey);
        lock(&self.map).add(&journey, sightings, self.started.elapsed().as_secs_f32());
        for failure in &outcome.failures {
            self.keep(&journey, failure)?;
        }
        Ok(())
    }

    fn watch(&self, run: &mut Run<'_>, from: u64) -> Result<Vec<Sighting>> {
        let mut sightings = Vec::new();
        let mut marker = Arc::<str>::from("");
        let mut controls = Arc::<[Control]>::from([]);
        while let Some(reply) = run.next()? {
            let (tick, watches) = match reply {
                Reply::Noted {
                    tick,
                    note: Request::Marker { text },
                } => {
                    marker = text.into();
                    (tick, vec![None])
                }
                Reply::Watches { tick, changed } => (tick, changed.into_iter().map(Some).collect()),
                Reply::Controls {
                    tick,
                    controls: read,
                } => {
                    let known = &mut lock(&self.map).controls;
                    let count = known.len();
                    for control in &read {
                        if !known.contains(control) && known.len() < MAX_CONTROLS {
                            known.push(*control);
                        }
                    }
                    // A new screen is a new place, as if a watch with no name counted the controls.
                    let screen = (known.len() > count).then(|| Watch {
                        name: Default::default(),
                        value: known.len().into(),
                    });
                    controls = read.into();
                    (tick, screen.into_iter().map(Some).collect())
                }
                _ => continue,
            };
            sightings.extend(
                watches
                    .into_iter()
                    .filter(|_| tick >= from)
                    .map(|watch| Sighting {
                        tick,
                        marker: marker.clone(),
                        watch,
                        controls: controls.clone(),
                    }),
            );
        }
        Ok(sightings)
    }

    /// Writes the reel of a failure, if its cause is new.
    fn keep(&self, journey: &Journey, failure: &Failure) -> Result<()> {
        let seconds = self.started.elapsed().as_secs_f32();
        let mut found = lock(&self.found);
        if found.iter().any(|(cause, _)| *cause == failure.cause) {
            return Ok(());
        }
        let index = found.len();
        found.push((failure.cause.clone(), String::new()));
        drop(found);
        log::info!("found after {seconds:.1} s: {}", failure.text);
        let oracle = Oracle {
            program: self.game,
            order: answering(journey),
            limits: Limits {
                tick: HANG,
                ..Limits::PATIENT
            },
            jobs: Jobs::ONE,
            cause: failure.cause.clone(),
            runs: &AtomicUsize::new(0),
        };
        let (path, repeats) = findings::keep(journey, failure, oracle, self.folder)?;
        let doubt = if repeats {
            ""
        } else {
            "; it did not come again, so try `tickreel verify`"
        };
        lock(&self.found)[index].1 = format!("{}: {}{doubt}", path.display(), failure.text);
        Ok(())
    }
}

/// The order that has a game answer its own requests, once the journey has no more answers.
fn answering(journey: &Journey) -> Order {
    let is_answer = |event: &Event| {
        matches!(
            event,
            Event::Storage { .. } | Event::Http { .. } | Event::Loaded { .. }
        )
    };
    let last = journey.events.iter().rfind(|(_, event)| is_answer(event));
    Order {
        answer_from: Some(last.map_or(0, |(tick, _)| tick + 1)),
        ..Order::default()
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
