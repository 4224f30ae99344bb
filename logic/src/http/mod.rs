//! Small exchanges with a web server. Replies come through the journal, so resimulating needs no
//! network. Carrying requests out needs the `http` feature.
//!
//! ```
//! # use tickreel_logic::http::*;
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let mut fetch = cx.http().send(Request::get("https://example.com/rank").query("name", "Ada"));
//! // The answer comes in a later tick.
//! assert!(fetch.take().is_none());
//! ```

mod request;
mod response;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use tickreel_protocol::http::{HttpDetails, HttpReply};
pub use tickreel_protocol::http::{HttpFault, HttpPolicy};
use tickreel_protocol::wire::Withheld;

pub use request::Request;
pub use response::{HttpError, Response};

use crate::Pending;
use crate::pending::Tickets;

/// How much of a reply has arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Bytes so far. It starts again with each try.
    pub received: u64,
    /// Bytes in all, if the server has said.
    pub total: Option<u64>,
}

/// A request under way.
#[derive(Debug)]
pub struct Fetch {
    ticket: Option<u32>,
    outcome: Pending<Result<Response, HttpError>>,
    progress: Rc<Cell<Progress>>,
}

impl Fetch {
    /// The outcome, once, when there is one.
    pub fn take(&mut self) -> Option<Result<Response, HttpError>> {
        self.outcome.take()
    }

    /// How much has arrived.
    pub fn progress(&self) -> Progress {
        self.progress.get()
    }
}

/// What logic keeps about its requests.
pub(crate) struct Exchanges {
    tickets: Tickets<HttpReply>,
    progress: BTreeMap<u32, Rc<Cell<Progress>>>,
    policy: HttpPolicy,
}

impl Exchanges {
    pub(crate) fn new() -> Self {
        Self {
            tickets: Tickets::new(),
            progress: BTreeMap::new(),
            policy: HttpPolicy::default(),
        }
    }

    pub(crate) fn answer(&mut self, ticket: u32, reply: HttpReply) {
        self.progress.remove(&ticket);
        self.tickets.answer(ticket, reply);
    }

    pub(crate) fn advance(&mut self, ticket: u32, received: u64, total: Option<u64>) {
        if let Some(progress) = self.progress.get(&ticket) {
            progress.set(Progress { received, total });
        }
    }
}

/// A game's way to the web. Four requests run at once, and the rest wait their turn.
pub struct Http<'a> {
    pub(crate) requests: &'a mut Vec<tickreel_protocol::Request>,
    pub(crate) exchanges: &'a mut Exchanges,
}

impl fmt::Debug for Http<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Http").finish_non_exhaustive()
    }
}

impl Http<'_> {
    /// The policy for later requests, for changing.
    pub fn policy_mut(&mut self) -> &mut HttpPolicy {
        &mut self.exchanges.policy
    }

    /// Starts a request. One that cannot be sent has failed already.
    pub fn send(&mut self, request: Request) -> Fetch {
        let progress = Rc::<Cell<Progress>>::default();
        if let Err(reason) = request.check(&self.exchanges.policy) {
            return Fetch {
                ticket: None,
                outcome: Pending::ready(Err(HttpError {
                    fault: HttpFault::BadRequest,
                    reason,
                })),
                progress,
            };
        }
        let (ticket, outcome) = self.exchanges.tickets.issue(Response::of);
        self.exchanges.progress.insert(ticket, progress.clone());
        let Request {
            mut open,
            headers,
            private,
            ..
        } = request;
        let details = HttpDetails {
            headers,
            policy: self.exchanges.policy.clone(),
            private: private.then(|| std::mem::take(&mut open)),
        };
        self.requests.push(tickreel_protocol::Request::Http {
            ticket,
            request: open,
            details: Withheld(details.into()),
        });
        Fetch {
            ticket: Some(ticket),
            outcome,
            progress,
        }
    }

    /// Ends a request at once. If it was still waiting its turn, the server never hears of it.
    pub fn cancel(&mut self, fetch: &Fetch) {
        if let Some(ticket) = fetch
            .ticket
            .filter(|ticket| self.exchanges.progress.contains_key(ticket))
        {
            self.exchanges.answer(
                ticket,
                HttpReply::Failed {
                    fault: HttpFault::Cancelled,
                    reason: "the request was cancelled".into(),
                },
            );
            self.requests
                .push(tickreel_protocol::Request::CancelHttp { ticket });
        }
    }
}
