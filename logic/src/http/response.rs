//! What a server said.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use tickreel_protocol::http::{HttpHeader, HttpReply};

use super::HttpFault;
use crate::asset::Blob;
use crate::asset::text::lossy_text;

/// A request that came to nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
#[non_exhaustive]
pub struct HttpError {
    /// The sort of thing that went wrong.
    pub fault: HttpFault,
    /// The same, for a person.
    pub reason: String,
}

/// The server's last word, whatever its status.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    status: u16,
    headers: Vec<HttpHeader>,
    body: Blob,
    tries: u32,
}

impl Response {
    pub(super) fn of(reply: HttpReply) -> Result<Self, HttpError> {
        match reply {
            HttpReply::Answer {
                status,
                headers,
                body,
                tries,
            } => Ok(Self {
                status,
                headers,
                body,
                tries,
            }),
            HttpReply::Failed { fault, reason } => Err(HttpError { fault, reason }),
            HttpReply::Private { reply } => Self::of(*reply.0.ok_or_else(|| HttpError {
                fault: HttpFault::Withheld,
                reason: "the reply was kept out of the reel".into(),
            })?),
        }
    }

    /// The status code.
    pub fn status(&self) -> u16 {
        self.status
    }

    /// The response if its status is from 200 to 299, and otherwise an error.
    pub fn success(self) -> Result<Self, HttpError> {
        match self.status {
            200..300 => Ok(self),
            status => Err(HttpError {
                fault: HttpFault::Unexpected,
                reason: format!("HTTP {status}"),
            }),
        }
    }

    /// A header's first value. Cookies are never kept.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name))
            .map(|header| header.value.as_str())
    }

    /// The body, decompressed. It is empty if it went to a download.
    pub fn body(&self) -> &Blob {
        &self.body
    }

    /// The body as UTF-8, or as UTF-16 if it starts with that mark.
    pub fn text(&self) -> Cow<'_, str> {
        lossy_text(&self.body).0
    }

    /// The body as JSON.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, HttpError> {
        serde_json::from_str(&self.text()).map_err(|error| HttpError {
            fault: HttpFault::Unexpected,
            reason: format!("the reply's JSON: {error}"),
        })
    }

    /// How many tries it took.
    pub fn tries(&self) -> u32 {
        self.tries
    }
}
