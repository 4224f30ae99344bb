//! The HTTP requests that a game under test is waiting on.

use tickreel_protocol::Request;
use tickreel_protocol::http::HttpRequest as Summary;
use tickreel_protocol::wire::Blob;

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
    pub(super) ticket: u32,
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
