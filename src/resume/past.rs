//! The ticks that a resumed game takes from its reel, and what they leave for the live run.

use std::mem::discriminant;
use std::path::Path;

use tickreel_logic::host::{Configured, Session};
use tickreel_protocol::Request;
use tickreel_protocol::event::Event;
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::storage::StorageRequest;
use tickreel_reel::{Header, Journal};

use super::held::Held;
use super::wish::Wish;
use crate::error::RunError;
use crate::resim::{Follower, Options, answers, no_network};
use crate::{Config, death};

pub(crate) struct Past {
    pub(crate) wish: Wish,
    follower: Follower,
    /// Whether the user is still to be told if play leaves the reel.
    comparing: bool,
    first_size: Option<UVec2>,
    held: Held,
    standing: Vec<Request>,
    /// The requests to storage and the web that have had no answer.
    owed: Vec<Request>,
    /// Those that have, and that changed what is stored.
    writes: Vec<Request>,
}

/// What live play starts with.
pub(crate) struct Handover {
    /// For its first tick: the answers that are owed, or at tick 0, the reel's seed and size.
    pub(crate) events: Vec<Event>,
    /// The size that the reel starts with.
    pub(crate) first_size: Option<UVec2>,
    /// What puts the controls at rest.
    pub(crate) releases: Vec<Event>,
    /// What the host has still to act on: those that last, and those that the reel does not answer.
    pub(crate) requests: Vec<Request>,
    /// What brings a copy of the saves up to date.
    pub(crate) writes: Vec<Request>,
}

impl Past {
    /// Also gives the configuration to run the game with.
    pub(crate) fn open(
        path: &Path,
        wish: Wish,
        config: Config,
    ) -> Result<(Self, Config), RunError> {
        let assets = Configured::from(&config).assets;
        let mut options = Options::from_environment().map_err(RunError::Usage)?;
        options.logic_only = true;
        let journal = Journal::open_with(path, Some(&death::reader(&*assets)))?;
        let (follower, config) = Follower::new(journal, options, config)?;
        if wish.at > follower.ticks() {
            return Err(RunError::Usage(format!(
                "{}: cannot go on from tick {}, since the reel has only {} ticks",
                path.display(),
                wish.at,
                follower.ticks()
            )));
        }
        let past = Self {
            wish,
            follower,
            // The host of a game compares for itself.
            comparing: !wish.hosted,
            first_size: None,
            held: Held::default(),
            standing: Vec::new(),
            owed: Vec::new(),
            writes: Vec::new(),
        };
        Ok((past, config))
    }

    /// The reel's header, unless it has no tick.
    pub(crate) fn header(&self) -> Option<&Header> {
        (self.follower.ticks() > 0).then(|| self.follower.reel().header())
    }

    /// The latest of each request whose effect lasts.
    pub(crate) fn standing(&self) -> &[Request] {
        &self.standing
    }

    /// Adds the next tick's events.
    pub(crate) fn next(&mut self, events: &mut Vec<Event>) -> Result<(), RunError> {
        self.follower.next(events)?;
        // The reel may itself be of a resumed game.
        events.retain(|event| !matches!(event, Event::Drawing { .. }));
        for event in events {
            if let Event::Resized { size, .. } = *event {
                self.first_size.get_or_insert(size);
            }
            self.held.hear(event);
            self.settle(event);
        }
        Ok(())
    }

    /// Call it after each tick.
    pub(crate) fn after(&mut self, session: &Session) -> Result<(), RunError> {
        let record = session.record();
        for remark in self.follower.after(record)? {
            if !self.wish.hosted {
                log::warn!("{remark}");
            }
        }
        if self.comparing
            && let Some(difference) = self.follower.compare(session)
        {
            self.comparing = false;
            log::warn!("the reel and the game differ, in that order, at {difference}");
        }
        for request in &record.requests {
            if matches!(request, Request::Storage { .. } | Request::Http { .. }) {
                self.owed.push(request.clone());
            } else if request.is_standing() {
                self.standing.retain(|old| !replaces(request, old));
                self.standing.push(request.clone());
            }
        }
        Ok(())
    }

    /// Ends the past, before `session`'s next tick.
    pub(crate) fn end(mut self, session: &Session) -> Result<Handover, RunError> {
        let mut events = Vec::new();
        if session.next_tick().0 == 0 {
            self.next(&mut events)?;
            self.held = Held::default();
            events.retain(|it| matches!(it, Event::Started { .. } | Event::Resized { .. }));
        }
        // What was on its way has been carried out once already, so its answer is the reel's.
        let mut later = Vec::new();
        while !self.owed.is_empty() && self.follower.next(&mut later)? {
            events.extend(later.drain(..).filter(|event| self.settle(event)));
        }
        let mut requests = self.standing;
        for request in self.owed {
            match request {
                Request::Http { ticket, .. } => events.push(no_network(ticket)),
                request => requests.push(request),
            }
        }
        Ok(Handover {
            events,
            first_size: self.first_size,
            releases: self.held.0,
            requests,
            writes: self.writes,
        })
    }

    /// Returns whether `event` answers something that was owed.
    fn settle(&mut self, event: &Event) -> bool {
        let Some(request) = self.owed.extract_if(.., |it| answers(event, it)).next() else {
            return false;
        };
        if is_write(&request) {
            self.writes.retain(|old| !replaces(&request, old));
            self.writes.push(request);
        }
        true
    }
}

fn is_write(request: &Request) -> bool {
    use StorageRequest::{Delete, Save, Sql, WriteText};
    matches!(
        request,
        Request::Storage {
            request: Save { .. } | Delete { .. } | WriteText { .. } | Sql { .. },
            ..
        }
    )
}

/// Whether `new` leaves no trace of `old`.
fn replaces(new: &Request, old: &Request) -> bool {
    match (new, old) {
        (Request::Storage { request: a, .. }, Request::Storage { request: b, .. }) => {
            discriminant(a) == discriminant(b)
                && a.name() == b.name()
                && !matches!(a, StorageRequest::Sql { .. })
        }
        (Request::Window { request: a }, Request::Window { request: b }) => {
            discriminant(a) == discriminant(b)
        }
        (Request::Watch { .. }, _) => new == old,
        _ => discriminant(new) == discriminant(old),
    }
}
