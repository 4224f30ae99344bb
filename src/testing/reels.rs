//! Tests that play a reel.

use std::io::Write;
use std::path::Path;

use tickreel_logic::host::{self, Configured};
use tickreel_protocol::Request;
use tickreel_reel::Journal;

use super::harness::{Harness, expect};
use super::setup::Setup;
use crate::Game;
use crate::channel::{GameEnd, Reply};
use crate::resim::Follower;
use crate::services::Services;

/// The reel's markers so far, and the game's.
#[derive(Default)]
struct Road {
    recorded: Vec<(u64, String)>,
    played: Vec<(u64, String)>,
    /// What there is to say if the game quit before the last tick to be played.
    early_end: Option<String>,
}

impl Road {
    /// Says where play left it. Markers may come at other ticks, and with others between them.
    fn fault(&self) -> Option<String> {
        let mut played = self.played.iter();
        let mut last = "the start".to_owned();
        for (tick, text) in &self.recorded {
            let Some((at, _)) = played.find(|(_, other)| other == text) else {
                let ended = self.early_end.as_ref().map(|end| format!("; {end}"));
                return Some(format!(
                    "play no longer follows the reel: its marker {text:?}, of tick {tick}, does not come after {last}{}",
                    ended.unwrap_or_default()
                ));
            };
            last = format!("{text:?}, now at tick {at}");
        }
        self.early_end.clone()
    }
}

impl<G: Game> Setup<G> {
    /// Plays the whole journal of a reel, which is how a player's report becomes a test.
    ///
    /// It panics unless the game still reaches the reel's [markers](crate::Context::mark), in
    /// order, and names the first that it misses. So a test cannot pass merely because tuning has
    /// sent play elsewhere. Any other [difference](Harness::difference) is allowed, since a fix is
    /// meant to make one.
    #[track_caller]
    pub fn retrace(self, reel: impl AsRef<Path>) -> Harness<G> {
        self.retrace_until(reel.as_ref(), None)
    }

    /// As [`retrace`](Self::retrace), but it stops after `tick`. Choose one from before the fix
    /// changes the course of play.
    #[track_caller]
    pub fn retrace_to(self, reel: impl AsRef<Path>, tick: u64) -> Harness<G> {
        self.retrace_until(reel.as_ref(), Some(tick))
    }

    /// As [`retrace`](Self::retrace), but it only warns if play goes elsewhere.
    #[track_caller]
    pub fn resim(self, reel: impl AsRef<Path>) -> Harness<G> {
        let (harness, road) = self.play(reel.as_ref(), None);
        if let Some(fault) = road.fault() {
            warn(
                reel.as_ref(),
                &format!("{fault}. Use `retrace` to make that fail"),
            );
        }
        harness
    }

    #[track_caller]
    fn retrace_until(self, reel: &Path, last: Option<u64>) -> Harness<G> {
        let (harness, road) = self.play(reel, last);
        let name = reel.display();
        if let Some(fault) = road.fault() {
            panic!("{name}: {fault}");
        }
        let now = harness.now().0;
        if let Some(last) = last {
            assert!(now == last, "{name} ends at tick {now}, before tick {last}");
        }
        if road.recorded.is_empty() && !harness.matches_frames() {
            warn(
                reel,
                "it has no markers, so nothing shows that play took the same road; see `Context::mark`",
            );
        }
        harness
    }

    #[track_caller]
    fn play(mut self, reel: &Path, last: Option<u64>) -> (Harness<G>, Road) {
        let journal = expect(Journal::open(reel));
        let tool = expect(GameEnd::open(reel, &Configured::from(&self.config)));
        let (mut follower, config) = expect(Follower::new(journal, self.options, self.config));
        self.config = config;
        let mut harness = self.harness(host::Journal::Follow);
        harness.tool = tool;
        let mut road = Road::default();
        let mut tick = 0;
        while last.is_none_or(|last| tick <= last) && expect(follower.next(&mut harness.events)) {
            harness.step(1);
            let record = harness.session.record();
            for remark in expect(follower.after(record)) {
                warn(reel, &remark);
            }
            road.recorded
                .extend(markers(tick, &follower.expected.notes));
            if road.early_end.is_none() {
                road.played.extend(markers(tick, &record.requests));
                road.early_end = follower.early_end(record).filter(|_| last != Some(tick));
            }
            if harness.difference.is_none() {
                harness.difference = follower.compare(&harness.session);
            }
            tick += 1;
        }
        harness.compared_ticks = follower.compared.ticks;
        if let Some(mut tool) = harness.tool.take() {
            tool.send(Reply::Done { ticks: tick });
        }
        harness.services = Some(Services::new(None));
        (harness, road)
    }
}

fn markers(tick: u64, requests: &[Request]) -> impl Iterator<Item = (u64, String)> {
    requests.iter().filter_map(move |request| match request {
        Request::Marker { text } => Some((tick, text.clone())),
        _ => None,
    })
}

/// Goes round the test runner, which hides what a passing test prints.
fn warn(reel: &Path, text: &str) {
    _ = writeln!(std::io::stderr(), "warning: {}: {text}", reel.display());
}
