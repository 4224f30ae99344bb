//! Scripting the replies to a game's HTTP requests. A harness never touches the network.

use tickreel_protocol::http::{HttpReply, HttpRequest as Summary};
use tickreel_protocol::wire::Blob;

use super::{Event, Harness, Request};
use crate::Game;
use crate::http::HttpFault;

/// A request that the game is waiting on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HttpRequest {
    /// Its address.
    pub url: String,
    /// Its headers.
    pub headers: Vec<(String, String)>,
    /// Its body, if it is a POST.
    pub body: Option<Blob>,
    ticket: u32,
}

/// Follows one tick's requests.
pub(super) fn track(waiting: &mut Vec<HttpRequest>, requests: &[Request]) {
    for request in requests {
        match request {
            Request::Http {
                ticket,
                request,
                details,
            } => {
                let Summary { url, body, .. } =
                    details.0.private.as_ref().unwrap_or(request).clone();
                waiting.push(HttpRequest {
                    url,
                    headers: details.0.headers.clone(),
                    body,
                    ticket: *ticket,
                });
            }
            Request::CancelHttp { ticket } => waiting.retain(|request| request.ticket != *ticket),
            _ => {}
        }
    }
}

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
