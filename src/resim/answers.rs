//! Answering a game's requests past the end of its journal, with no saves and no network.

use tickreel_protocol::Request;
use tickreel_protocol::event::Event;
use tickreel_protocol::http::{HttpFault, HttpReply};

use crate::services::Services;

/// Storage starts empty and stays in memory, every HTTP request fails, and a load takes one tick.
pub(crate) struct Answers {
    /// The first tick that gets any.
    from: u64,
    owed: Vec<Request>,
    services: Services,
}

impl Answers {
    pub(crate) fn new(from: u64) -> Self {
        Self {
            from,
            owed: Vec::new(),
            services: Services::new(None),
        }
    }

    /// Takes the last tick's requests.
    pub(crate) fn owe(&mut self, requests: &[Request]) {
        let needs_answer = |request: &&Request| {
            matches!(
                request,
                Request::Load { .. } | Request::Storage { .. } | Request::Http { .. }
            )
        };
        self.owed
            .extend(requests.iter().filter(needs_answer).cloned());
    }

    /// Adds to the journal's `events` for `tick`.
    pub(crate) fn give(&mut self, tick: u64, events: &mut Vec<Event>) {
        self.owed
            .retain(|request| !events.iter().any(|event| answers(event, request)));
        if tick < self.from || self.owed.is_empty() {
            return;
        }
        self.services.start(&self.owed);
        self.services.collect(true, events);
        for request in self.owed.drain(..) {
            match request {
                Request::Load { load, .. } => events.push(Event::Loaded {
                    load,
                    files: Vec::new(),
                }),
                Request::Http { ticket, .. } => events.push(no_network(ticket)),
                _ => {}
            }
        }
    }
}

/// The answer to an HTTP request that is not sent.
pub(crate) fn no_network(ticket: u32) -> Event {
    Event::Http {
        ticket,
        reply: HttpReply::Failed {
            fault: HttpFault::Connection,
            reason: "there is no network while a tool plays".into(),
        },
    }
}

/// Whether `event` is the answer to `request`.
pub(crate) fn answers(event: &Event, request: &Request) -> bool {
    match (event, request) {
        (Event::Loaded { load: a, .. }, Request::Load { load: b, .. })
        | (Event::Storage { ticket: a, .. }, Request::Storage { ticket: b, .. })
        | (Event::Http { ticket: a, .. }, Request::Http { ticket: b, .. }) => a == b,
        _ => false,
    }
}
