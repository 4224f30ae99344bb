//! The verdict of `--resim`, which claims only what has been compared.

use std::path::Path;

use tickreel_logic::host::{Configured, Session};
use tickreel_protocol::Request;
use tickreel_protocol::event::Event;
use tickreel_reel::{Journal, Stream};

use super::early_exit;
use super::follower::{Compared, Follower};
use super::options::Options;
use crate::Config;
use crate::channel::{GameEnd, Reply};
use crate::death;
use crate::error::RunError;

pub(crate) struct Judge {
    pub(crate) follower: Follower,
    /// The tool that started the game, if one did.
    pub(crate) tool: Option<GameEnd>,
    /// The reel's failures that the game has got past.
    survived: Vec<String>,
}

impl Judge {
    /// Also gives the configuration to run the game with.
    pub(crate) fn open(path: &Path, config: Config) -> Result<(Self, Config), RunError> {
        let settings = Configured::from(&config);
        let tool = GameEnd::open(path, &settings)
            .map_err(|error| RunError::Usage(format!("cannot answer the tool: {error}")))?;
        let options = Options::from_environment().map_err(RunError::Usage)?;
        let journal = Journal::open_with(path, Some(&death::reader(&*settings.assets)))?;
        if let Some(damage) = journal.reel().incomplete() {
            let name = path.display();
            log::warn!("{name} is incomplete ({damage}); following what it has");
        }
        let (follower, config) = Follower::new(journal, options, config)?;
        let survived = Vec::new();
        Ok((
            Self {
                follower,
                tool,
                survived,
            },
            config,
        ))
    }

    /// Adds the next tick's events, if there is such a tick.
    pub(crate) fn next(&mut self, events: &mut Vec<Event>) -> Result<bool, RunError> {
        if !self.follower.next(events)? {
            return Ok(false);
        }
        if let Some(tool) = &mut self.tool {
            tool.begin(self.follower.expected.tick.0, events);
        }
        early_exit::forbid(
            self.follower
                .goes_on()
                .then_some(self.follower.expected.tick),
        );
        Ok(true)
    }

    /// Takes the outcome of that tick, and fails if the game did or if it left the reel.
    pub(crate) fn judge(
        &mut self,
        session: &Session,
        stepped: Result<(), RunError>,
    ) -> Result<(), RunError> {
        early_exit::forbid(None);
        if let Some(tool) = &mut self.tool {
            tool.end(session, stepped.as_ref().err().map(RunError::as_recorded));
        }
        for remark in self.follower.after(session.record())? {
            log::warn!("{remark}");
        }
        let expected = &self.follower.expected;
        let tick = expected.tick;
        let last = expected.unfinished.as_ref();
        let recorded = last.and_then(|last| last.failure.as_deref());
        if let Err(error) = stepped {
            let (message, location) = error.as_recorded();
            // Lines move between builds, so only the files are compared.
            let file = |place: &str| {
                place
                    .rsplit_once(':')
                    .map(|(file, _)| file.replace('\\', "/"))
            };
            let places = location.zip(last.and_then(|last| last.location.as_deref()));
            if recorded == Some(&message) && places.is_none_or(|(a, b)| file(&a) == file(b)) {
                log::info!("this is the failure that the reel recorded");
            } else if let Some(other) = self.follower.reel_failure() {
                log::info!("this is not the failure that the reel recorded ({other:?})");
            }
            return Err(error);
        }

        let requests = &session.record().requests;
        if let Some(name) = requests.iter().find_map(failed_check) {
            if expected
                .notes
                .iter()
                .any(|note| failed_check(note) == Some(name))
            {
                log::info!("this is the failure that the reel recorded");
            }
            return Err(RunError::Verdict(format!(
                "tick {tick}: the check {name:?} failed"
            )));
        }
        for name in expected.notes.iter().filter_map(failed_check) {
            self.survived
                .push(format!("tick {tick}: the check {name:?} failed"));
        }
        if let Some(failure) = recorded {
            self.survived.push(failure.escape_debug().to_string());
        } else if last.is_some() {
            self.survived.push(format!("tick {tick} never ended"));
        }
        let difference = self.follower.compare(session);
        if let Some(early) = self.follower.early_end(session.record()) {
            self.recall_recording();
            return Err(RunError::Verdict(early));
        }
        let Some(difference) = difference else {
            return Ok(());
        };
        self.recall_recording();
        if matches!(
            difference.stream,
            Stream::Resources | Stream::Frame | Stream::Audio
        ) {
            log::info!("{}", Options::LOGIC_HINT);
        }
        Err(RunError::Differs(difference.into()))
    }

    /// Says what has been shown, after the last tick that was run.
    pub(crate) fn conclude(mut self, session: &Session) {
        let ran = session.next_tick().0;
        if let Some(tool) = &mut self.tool {
            tool.send(Reply::Done { ticks: ran });
        }
        let Compared {
            ticks,
            markers,
            watches,
        } = self.follower.compared;
        let logic_only = self.follower.options.logic_only;
        let same = format!("{markers} markers and {watches} watches are as recorded");
        match ticks {
            0 if markers == 0 => log::info!(
                "resimulated {ran} ticks, of which the reel holds only the input, so nothing was compared"
            ),
            0 => log::info!(
                "resimulated {ran} ticks, of which the reel holds no frames; its {markers} markers came as recorded"
            ),
            _ if logic_only => log::info!(
                "resimulated {ran} ticks, ignoring looks and sound; the requests of {ticks} ticks, {same}"
            ),
            _ => {
                log::info!("resimulated {ran} ticks; the {ticks} that the reel holds are identical")
            }
        }
        if ran == 0 || self.follower.goes_on() {
            log::warn!("the run stopped before the end of the reel");
        }
        let same_road = ran == 1 || ticks > 0 && !logic_only || markers > 0 || watches > 0;
        for failure in &self.survived {
            if same_road {
                log::info!("the game no longer fails as the reel did ({failure})");
            } else {
                log::warn!(
                    "the game got past the reel's failure ({failure}), but the reel has no markers or watches to show that play came by the same road"
                );
            }
        }
    }

    fn recall_recording(&self) {
        let header = self.follower.reel().header();
        let ours = env!("CARGO_PKG_VERSION");
        if header.runtime != ours {
            let theirs = header.runtime.escape_debug();
            log::info!(
                "the reel is from Tickreel {theirs}, and this is {ours}, which may have corrected a result"
            );
        }
        let arguments = header.arguments.join(" ");
        if !arguments.is_empty() {
            log::info!("the reel was recorded with: {}", arguments.escape_debug());
        }
    }
}

fn failed_check(request: &Request) -> Option<&str> {
    match request {
        Request::CheckFailed { name } => Some(name),
        _ => None,
    }
}
