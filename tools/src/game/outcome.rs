//! How a run went, and what tells one failure from another.

use std::io::{self, BufRead};
use std::path::Path;
use std::process::ExitStatus;

use tickreel::internal::channel::Reply;
use tickreel::internal::protocol::Request;

/// How much of a panic's message tells it apart. Further in, it tends to show the game's data.
const GIST: usize = 48;

/// Failures with the same cause are the same failure, at whatever tick and with whatever numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The check of this name failed.
    Check(String),
    /// A draw was refused.
    Refused(String),
    /// A tick or a whole run took too long.
    Hang,
    /// The process ended badly: how, where it panicked, and the gist of what it said.
    Death(ExitStatus, String, String),
}

impl Cause {
    /// Whether the game may get no chance to report it.
    pub(super) fn is_silent(&self) -> bool {
        matches!(self, Self::Hang | Self::Death(..))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) cause: Cause,
    /// The tick, if it came in one. For a hang or an abort, it is exact only in a prompt run.
    pub(crate) tick: Option<u64>,
    /// One line for a person, safe to print.
    pub(crate) text: String,
}

#[derive(Default)]
pub(crate) struct Outcome {
    /// Whether a game answered on the channel.
    pub(crate) connected: bool,
    /// In order; a death comes last.
    pub(crate) failures: Vec<Failure>,
    /// The markers, failed checks and refused draws.
    pub(crate) notes: Vec<(u64, Request)>,
    /// The panic or error and its place, as a reel would record them.
    pub(crate) message: Option<(String, Option<String>)>,
    /// How many ticks ran, if the game did not die in one.
    pub(crate) ticks: Option<u64>,
    /// Where the game first departed from its reel.
    pub(crate) departure: Option<(u64, String)>,
    /// Whether it ran into the tool's deadline.
    pub(crate) given_up: bool,
    pub(super) hung: bool,
    /// The last tick that is known to have begun.
    pub(super) reached: u64,
}

impl Outcome {
    /// What ended the process, if that was a failure.
    pub(crate) fn death(&self) -> Option<&Failure> {
        let last = self.failures.last();
        last.filter(|failure| failure.cause.is_silent())
    }

    /// The failure that a user most likely means. A refused draw is seldom it, if there is another.
    pub(crate) fn chief_failure(&self) -> Option<&Failure> {
        let mut failures = self.failures.iter();
        let grave = failures.find(|failure| !matches!(failure.cause, Cause::Refused(_)));
        grave.or(self.failures.first())
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.hung || self.given_up
    }

    /// Whether the game has run its last tick.
    pub(super) fn is_over(&self) -> bool {
        self.ticks.is_some() || self.message.is_some()
    }

    pub(super) fn hear(&mut self, reply: &Reply) {
        match reply {
            Reply::Settings { .. } => self.connected = true,
            &Reply::Reached { tick } => self.reached = tick,
            Reply::Noted { tick, note } => {
                match note {
                    Request::CheckFailed { name } => {
                        let text = format!("the check {name:?} failed");
                        self.fail(Cause::Check(name.clone()), Some(*tick), &text);
                    }
                    Request::Refused { cause } => {
                        let text = format!("a draw was left out: {cause}");
                        self.fail(Cause::Refused(gist(cause, usize::MAX)), Some(*tick), &text);
                    }
                    _ => {}
                }
                self.notes.push((*tick, note.clone()));
            }
            Reply::Departed { tick, difference } => {
                self.departure = Some((*tick, difference.clone()))
            }
            Reply::Failed {
                tick,
                message,
                location,
            } => {
                self.reached = *tick;
                self.message = Some((message.clone(), location.clone()));
            }
            &Reply::Done { ticks } => self.ticks = Some(ticks),
            _ => {}
        }
    }

    /// Adds how the process ended, given what it printed.
    pub(super) fn conclude(
        &mut self,
        status: Option<ExitStatus>,
        printed: impl BufRead,
        reel: &Path,
    ) -> io::Result<()> {
        let tick = (self.connected && self.ticks.is_none()).then_some(self.reached);
        if self.hung {
            self.fail(Cause::Hang, tick, "a hang");
        } else if let Some(status) = status.filter(|status| !status.success() && !self.given_up) {
            let (place, said) = last_words(printed)?;
            let said = said.replace(&*reel.to_string_lossy(), "the reel");
            let text = match (&*place, &*said) {
                ("", "") => status.to_string(),
                ("", _) => format!("{said} ({status})"),
                _ => format!("a panic at {place}: {said}"),
            };
            let gist = gist(&said, if place.is_empty() { usize::MAX } else { GIST });
            self.fail(Cause::Death(status, place, gist), tick, &text);
        }
        Ok(())
    }

    fn fail(&mut self, cause: Cause, tick: Option<u64>, text: &str) {
        if self.failures.iter().all(|known| known.cause != cause) {
            let text = tickreel::internal::state::Node::new(text).brief(300);
            self.failures.push(Failure { cause, tick, text });
        }
    }
}

/// The place and message of the first panic; or else what Rust says as it aborts; or else the last
/// error.
fn last_words(printed: impl BufRead) -> io::Result<(String, String)> {
    let mut place = None;
    let mut said = String::new();
    for line in printed.split(b'\n') {
        let line = String::from_utf8_lossy(&line?).trim_end().to_owned();
        if let Some(place) = place {
            return Ok((place, line));
        } else if let Some((_, at)) = line.split_once(" panicked at ")
            && line.starts_with("thread ")
        {
            place = Some(at.trim_end_matches(':').to_owned());
        } else if line.ends_with("has overflowed its stack") {
            return Ok((String::new(), "a stack overflow".into()));
        } else if line.starts_with("memory allocation of ") {
            return Ok((String::new(), line));
        } else if let Some(error) = line.strip_prefix("error: ")
            && !error.contains("a draw was left out")
            && !error.starts_with("test failed")
        {
            said = error.into();
        }
    }
    Ok((place.unwrap_or_default(), said))
}

/// The start of a message, without its numbers.
fn gist(message: &str, length: usize) -> String {
    let is_numeric = |next: char| next.is_ascii_digit() || "-.".contains(next);
    let kept = message.chars().filter(|next| !is_numeric(*next));
    kept.take(length).collect()
}
