//! Where a redirect leads, and what may be sent there.

use oxiri::{Iri, IriRef};
use tickreel_protocol::http::HttpFault;
use ureq::http::Uri;

use super::attempt::Hop;
use super::failure::Failure;

/// The headers that another host may see. Any other could be a credential.
const HARMLESS: [&str; 5] = [
    "accept",
    "accept-language",
    "content-type",
    "range",
    "user-agent",
];

impl Hop {
    pub(super) fn redirect(&mut self, status: u16, location: &str) -> Result<(), Failure> {
        let refuse = |reason: &str| {
            Failure::new(
                HttpFault::Redirect,
                format!("the server redirected {reason}"),
            )
        };
        let next = resolve(&self.uri, location)
            .ok_or_else(|| refuse("to something that is not a web address"))?;
        if is_secure(&self.uri) && !is_secure(&next) {
            return Err(refuse("from https to http"));
        }
        if !same_host(&self.uri, &next) {
            self.headers.retain(|(name, _)| {
                HARMLESS
                    .iter()
                    .any(|harmless| name.eq_ignore_ascii_case(harmless))
            });
        }
        if status <= 303 && self.body.take().is_some() {
            self.headers
                .retain(|(name, _)| !name.to_ascii_lowercase().starts_with("content-"));
        }
        self.uri = next;
        Ok(())
    }
}

fn is_secure(uri: &Uri) -> bool {
    uri.scheme_str() == Some("https")
}

/// Another port is another server, unless it is the usual step up from `http` to `https`.
fn same_host(from: &Uri, to: &Uri) -> bool {
    from.host()
        .zip(to.host())
        .is_some_and(|(from, to)| from.eq_ignore_ascii_case(to))
        && from.port_u16() == to.port_u16()
}

/// Servers send spaces and other characters that a strict parser would refuse.
fn resolve(base: &Uri, location: &str) -> Option<Uri> {
    let location = IriRef::parse_unchecked(location.trim().replace(' ', "%20"));
    let full = Iri::parse_unchecked(base.to_string()).resolve_unchecked(&location);
    let uri: Uri = full.as_str().parse().ok()?;
    (matches!(uri.scheme_str(), Some("http" | "https")) && uri.host().is_some()).then_some(uri)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_resolve_as_rfc_3986_says() {
        let base = "http://a/b/c/d;p?q".parse().unwrap();
        for (reference, expected) in [
            ("g", "http://a/b/c/g"),
            ("/g?y:z#s", "http://a/g?y:z"),
            ("//g/", "http://g/"),
            ("?y", "http://a/b/c/d;p?y"),
            ("a b|c", "http://a/b/c/a%20b|c"),
            ("..", "http://a/b/"),
            ("../../../g", "http://a/g"),
            ("https://x/y", "https://x/y"),
        ] {
            assert_eq!(resolve(&base, reference).unwrap(), expected);
        }
        assert_eq!(resolve(&base, "ftp://a/"), None);
    }
}
