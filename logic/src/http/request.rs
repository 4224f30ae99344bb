//! A request before it is sent.

use std::fmt::Write;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use tickreel_protocol::http::HttpRequest;
use tickreel_protocol::storage::check_name;

use super::HttpPolicy;
use crate::asset::Blob;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// A GET or a POST. Its headers never reach a reel.
#[derive(Clone, Debug)]
#[must_use = "nothing is sent until this is given to `Http::send`"]
pub struct Request {
    pub(super) open: HttpRequest,
    pub(super) headers: Vec<(String, String)>,
    pub(super) private: bool,
    flaw: Option<String>,
}

impl Request {
    /// Asks for `url`.
    pub fn get(url: impl Into<String>) -> Self {
        Self {
            open: HttpRequest {
                url: url.into(),
                body: None,
                download: None,
            },
            headers: Vec::new(),
            private: false,
            flaw: None,
        }
    }

    /// Sends `body` to `url`. It is tried again only if nothing can have been sent.
    pub fn post(url: impl Into<String>, content_type: &str, body: impl Into<Blob>) -> Self {
        let mut request = Self::get(url).header("Content-Type", content_type);
        request.open.body = Some(body.into());
        request
    }

    /// Sends `value` to `url` as JSON.
    pub fn post_json(url: impl Into<String>, value: &impl Serialize) -> Self {
        match serde_json::to_vec(value) {
            Ok(body) => Self::post(url, "application/json", body),
            Err(error) => Self {
                flaw: Some(error.to_string()),
                ..Self::get(url)
            },
        }
    }

    /// Adds a parameter to the address. Any text is safe here.
    pub fn query(mut self, name: &str, value: &str) -> Self {
        let url = &mut self.open.url;
        url.truncate(url.find('#').unwrap_or(url.len()));
        let lead = if url.contains('?') { '&' } else { '?' };
        let [name, value] = [name, value].map(|text| utf8_percent_encode(text, RESERVED));
        _ = write!(url, "{lead}{name}={value}");
        self
    }

    /// Adds a header. After a redirect to another host, only `Accept`, `Accept-Language`,
    /// `Content-Type`, `Range` and `User-Agent` are still sent.
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Keeps a successful reply's body in a file, for
    /// [`Storage::load_download`](crate::storage::Storage::load_download), and not in memory.
    pub fn download(mut self, name: &str) -> Self {
        self.open.download = Some(name.into());
        self
    }

    /// Keeps the address, the body and the reply out of reels. Resimulating then gives
    /// [`HttpFault::Withheld`](super::HttpFault::Withheld) in place of the reply.
    pub fn private(self) -> Self {
        Self {
            private: true,
            ..self
        }
    }

    pub(super) fn check(&self, policy: &HttpPolicy) -> Result<(), String> {
        let HttpRequest {
            url,
            body,
            download,
        } = &self.open;
        let web = |scheme: &str| {
            scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
        };
        let host = url
            .split_once("://")
            .filter(|(scheme, _)| web(scheme))
            .and_then(|(_, rest)| rest.split(['/', '?', '#']).next());
        match host {
            None | Some("") => {
                return Err("an address must start with http:// or https:// and a host".into());
            }
            Some(host) if host.contains('@') => {
                return Err(
                    "put a password in a header, not in the address, which reels record".into(),
                );
            }
            _ if url.contains(|next: char| next.is_control() || next == ' ') => {
                return Err("an address cannot hold a space or a line break".into());
            }
            _ => {}
        }
        for (name, value) in &self.headers {
            if name.is_empty()
                || !name
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
            {
                return Err(format!("{name:?} is not the name of a header"));
            }
            if value.contains(|next: char| next.is_control() && next != '\t') {
                return Err(format!(
                    "the header {name} holds a line break or another control character"
                ));
            }
        }
        if body
            .as_ref()
            .is_some_and(|body| body.len() as u64 > policy.max_up)
        {
            return Err(format!(
                "the body is over the limit of {} bytes",
                policy.max_up
            ));
        }
        download.as_deref().map_or(Ok(()), check_name)?;
        self.flaw.clone().map_or(Ok(()), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_text_stays_text() {
        let request = Request::get("http://a/b#top")
            .query("name", "é &x=1\r\n")
            .query("n", "2");
        assert_eq!(
            request.open.url,
            "http://a/b?name=%C3%A9%20%26x%3D1%0D%0A&n=2"
        );
        assert_eq!(request.check(&HttpPolicy::default()), Ok(()));
    }

    #[test]
    fn what_cannot_be_sent_is_refused() {
        let ok = || Request::get("https://a");
        for request in [
            ok().header("X", "a\r\nY: b"),
            ok().header("X\n", "a"),
            ok().download("../a"),
            Request::get("file:///a"),
            Request::get("https://ann:secret@a/"),
            Request::get("http://a/\r\nY: b"),
            Request::post("http://a", "text/plain", vec![0; (1 << 20) + 1]),
        ] {
            assert!(
                request.check(&HttpPolicy::default()).is_err(),
                "{request:?}"
            );
        }
    }
}
