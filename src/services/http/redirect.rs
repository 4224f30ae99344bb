//! Where a redirect leads, and what may be sent there.

use tickreel_protocol::http::HttpFault;
use ureq::http::Uri;

use super::attempt::Hop;
use super::setback::Setback;

/// The headers that another host may see. Any other could be a credential.
const HARMLESS: [&str; 5] = [
    "accept",
    "accept-language",
    "content-type",
    "range",
    "user-agent",
];

impl Hop {
    pub(super) fn redirect(&mut self, status: u16, location: &str) -> Result<(), Setback> {
        let refuse = |reason: &str| {
            Setback::new(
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

fn resolve(base: &Uri, location: &str) -> Option<Uri> {
    let scheme = base.scheme_str()?;
    let host = base.authority()?;
    let location = location.trim().split('#').next()?.replace(' ', "%20");
    let (path, query) = location.split_at(location.find('?').unwrap_or(location.len()));
    let full = if path.split('/').next()?.contains(':') {
        location.clone()
    } else if path.starts_with("//") {
        format!("{scheme}:{location}")
    } else if path.is_empty() {
        format!("{scheme}://{host}{}{query}", base.path())
    } else {
        let folder = if path.starts_with('/') {
            ""
        } else {
            &base.path()[..=base.path().rfind('/')?]
        };
        format!(
            "{scheme}://{host}{}{query}",
            without_dots(&format!("{folder}{path}"))
        )
    };
    full.parse().ok().filter(|uri: &Uri| {
        matches!(uri.scheme_str(), Some("http" | "https")) && uri.host().is_some()
    })
}

fn without_dots(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').skip(1) {
        match part {
            ".." => _ = parts.pop(),
            "." => {}
            name => parts.push(name),
        }
    }
    if path.ends_with("/.") || path.ends_with("/..") {
        parts.push("");
    }
    format!("/{}", parts.join("/"))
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
            ("..", "http://a/b/"),
            ("../../../g", "http://a/g"),
            ("https://x/y", "https://x/y"),
        ] {
            assert_eq!(resolve(&base, reference).unwrap(), expected);
        }
        assert_eq!(resolve(&base, "ftp://a/"), None);
    }
}
