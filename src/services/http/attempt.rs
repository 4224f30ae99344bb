//! One connection, one request and one reply.

use std::io;
use std::io::{Read, Write};
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use tickreel_protocol::PendingFile;
use tickreel_protocol::http::{HttpFault, HttpHeader};
use tickreel_protocol::wire::Blob;
use ureq::http::{Request, Uri};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::{Agent, Body, Error};

use super::Job;
use super::failure::Failure;

/// The request as it stands after the redirects so far.
pub(super) struct Hop {
    pub(super) uri: Uri,
    pub(super) headers: Vec<(String, String)>,
    pub(super) body: Option<Blob>,
}

pub(super) enum Step {
    Answer(Answer),
    Redirect(u16, String),
}

pub(super) struct Answer {
    pub(super) status: u16,
    pub(super) headers: Vec<HttpHeader>,
    pub(super) body: Vec<u8>,
}

impl Hop {
    pub(super) fn first(job: &Job) -> Result<Self, Failure> {
        let uri = job.request.url.parse().map_err(|error| {
            Failure::unsent(
                HttpFault::BadRequest,
                format!("the address is not valid: {error}"),
            )
        })?;
        if job.request.download.is_some() && job.downloads.is_none() {
            return Err(Failure::unsent(
                HttpFault::Disk,
                "a headless game has nowhere to download to without --data-dir",
            ));
        }
        Ok(Self {
            uri,
            headers: job.details.headers.clone(),
            body: job.request.body.clone(),
        })
    }

    pub(super) fn attempt(&self, job: &Job, time_left: Duration) -> Result<Step, Failure> {
        let method = if self.body.is_some() { "POST" } else { "GET" };
        let request = self.headers.iter().fold(
            Request::builder().method(method).uri(&self.uri),
            |request, (name, value)| request.header(name, value),
        );
        let agent = self.agent(job, time_left)?;
        let (head, body) = match &self.body {
            Some(body) => agent.run(request.body(&body[..]).map_err(Error::from)?),
            None => agent.run(request.body(()).map_err(Error::from)?),
        }?
        .into_parts();

        let status = head.status.as_u16();
        let text = |value: &[u8]| String::from_utf8_lossy(value).into_owned();
        if let (301..=303 | 307 | 308, Some(location)) = (status, head.headers.get("location")) {
            return Ok(Step::Redirect(status, text(location.as_bytes())));
        }
        let kept = head
            .headers
            .iter()
            .filter(|(name, _)| *name != "set-cookie");
        let headers = kept
            .map(|(name, value)| HttpHeader {
                name: name.to_string(),
                value: text(value.as_bytes()),
            })
            .collect();
        let mut bytes = Vec::new();
        match job
            .downloads
            .as_ref()
            .zip(job.request.download.as_ref())
            .filter(|_| head.status.is_success())
        {
            Some((folder, name)) => {
                let file = std::fs::create_dir_all(folder)
                    .and_then(|()| PendingFile::create(&folder.join(name)))
                    .map_err(disk)?;
                let mut handle = file.handle().map_err(disk)?;
                receive(job, body, &mut handle)?;
                handle
                    .sync_all()
                    .and_then(|()| file.commit())
                    .map_err(disk)?;
            }
            None => receive(job, body, &mut bytes)?,
        }
        Ok(Step::Answer(Answer {
            status,
            headers,
            body: bytes,
        }))
    }

    fn agent(&self, job: &Job, time_left: Duration) -> Result<Agent, Error> {
        let policy = &job.details.policy;
        #[allow(
            deprecated,
            reason = "the other provider adds only post-quantum key exchange, and a large C build"
        )]
        let mut tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        if let Some(pem) = &policy.roots {
            let items = parse_pem(pem).collect::<Result<Vec<_>, _>>()?;
            let roots: Vec<_> = items
                .into_iter()
                .filter_map(|item| {
                    if let PemItem::Certificate(root) = item {
                        Some(root)
                    } else {
                        None
                    }
                })
                .collect();
            tls = tls.root_certs(RootCerts::new_with_certs(&roots));
        }
        // A year stands for "never", and unlike the longest duration it can be added to the time.
        let limit = |duration: Duration| {
            Some(duration.clamp(Duration::from_millis(1), Duration::from_secs(365 * 86_400)))
        };
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .user_agent(concat!("tickreel/", env!("CARGO_PKG_VERSION")))
            .tls_config(tls.build())
            .timeout_global(limit(time_left))
            .timeout_resolve(limit(policy.connect_timeout))
            .timeout_connect(limit(policy.connect_timeout))
            .timeout_per_read(limit(policy.read_timeout))
            .timeout_per_write(limit(policy.read_timeout));
        if self.uri.host().is_some_and(is_this_machine) {
            config = config.proxy(None);
        }
        // A range would be one of the compressed bytes, which cannot be read on their own.
        if self
            .headers
            .iter()
            .any(|(name, _)| name.eq_ignore_ascii_case("range"))
        {
            config = config.accept_encoding("identity");
        }
        Ok(config.build().new_agent())
    }
}

fn is_this_machine(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
}

/// Counts what comes out of the decompressor, so that a small reply cannot inflate past the limit.
fn receive(job: &Job, body: Body, out: &mut impl Write) -> Result<(), Failure> {
    let limit = job.details.policy.max_down;
    let announced = body.content_length();
    let signals = &job.signals;
    let too_large = || {
        Failure::new(
            HttpFault::TooLarge,
            format!("the reply is over the limit of {limit} bytes"),
        )
    };
    if announced.is_some_and(|length| length > limit) {
        return Err(too_large());
    }
    signals.total.store(
        announced.map_or(0, |length| length.saturating_add(1)),
        Relaxed,
    );
    let mut reader = body.into_reader();
    let mut buffer = vec![0; 16 << 10];
    let mut received = 0;
    while !signals.cancelled.load(Relaxed) {
        signals.received.store(received, Relaxed);
        let count = reader.read(&mut buffer).map_err(|error| Failure {
            sent: true,
            ..Error::from(error).into()
        })?;
        received += count as u64;
        match count {
            0 => return Ok(()),
            _ if received > limit => return Err(too_large()),
            _ => out.write_all(&buffer[..count]).map_err(disk)?,
        }
    }
    Err(Failure::new(
        HttpFault::Cancelled,
        "the request was cancelled",
    ))
}

fn disk(error: io::Error) -> Failure {
    Failure::new(
        HttpFault::Disk,
        format!("cannot write the download: {error}"),
    )
}

impl Answer {
    pub(super) fn retry_after(&self) -> Option<Duration> {
        let value = self
            .headers
            .iter()
            .find(|header| header.name == "retry-after")?
            .value
            .trim();
        let until = || {
            Some(
                httpdate::parse_http_date(value)
                    .ok()?
                    .duration_since(SystemTime::now())
                    .unwrap_or_default(),
            )
        };
        value.parse().ok().map(Duration::from_secs).or_else(until)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_of_this_machine_goes_round_a_proxy() {
        assert!(
            ["LocalHost", "127.0.0.2", "[::1]"]
                .into_iter()
                .all(is_this_machine)
        );
        assert!(
            !["localhost.example", "128.0.0.1"]
                .into_iter()
                .any(is_this_machine)
        );
    }
}
