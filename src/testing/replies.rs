//! Scripting the replies to a game's HTTP requests. A harness never touches the network.

use tickreel_protocol::http::HttpReply;

use super::{Event, Harness, HttpRequest};
use crate::Game;
use crate::http::HttpFault;

impl<G: Game> Harness<G> {
    /// The requests that have not been answered, oldest first.
    pub fn http_requests(&self) -> &[HttpRequest] {
        &self.http
    }

    /// Queues the reply to the oldest request whose address holds `url`, and panics if there is none.
    #[track_caller]
    pub fn reply(&mut self, url: &str, status: u16, body: impl AsRef<[u8]>) -> &mut Self {
        self.settle(
            url,
            HttpReply::Answer {
                status,
                headers: Vec::new(),
                body: body.as_ref().into(),
                tries: 1,
            },
        )
    }

    /// As [`reply`](Self::reply), with a failure.
    #[track_caller]
    pub fn fail_request(&mut self, url: &str, fault: HttpFault) -> &mut Self {
        self.settle(
            url,
            HttpReply::Failed {
                fault,
                reason: format!("a scripted failure: {fault:?}"),
            },
        )
    }

    #[track_caller]
    fn settle(&mut self, url: &str, reply: HttpReply) -> &mut Self {
        let Some(index) = self
            .http
            .iter()
            .position(|request| request.url.contains(url))
        else {
            panic!("the game is not waiting on `{url}`, but on {:?}", self.http);
        };
        let ticket = self.http.remove(index).ticket;
        self.send(Event::Http { ticket, reply })
    }
}
