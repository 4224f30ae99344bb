//! Why an attempt failed, and whether the server may have had the request.

use std::io::{self, ErrorKind};

use tickreel_protocol::http::HttpFault;
use ureq::{Error, Timeout};

pub(super) struct Failure {
    pub(super) fault: HttpFault,
    pub(super) reason: String,
    /// Whether the server may have had the request.
    pub(super) sent: bool,
}

impl Failure {
    pub(super) fn new(fault: HttpFault, reason: impl Into<String>) -> Self {
        Self {
            fault,
            reason: reason.into(),
            sent: true,
        }
    }

    pub(super) fn unsent(fault: HttpFault, reason: impl Into<String>) -> Self {
        Self {
            sent: false,
            ..Self::new(fault, reason)
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let never_connected = [ErrorKind::ConnectionRefused, ErrorKind::AddrNotAvailable];
        match &error {
            Error::HostNotFound => Self::unsent(HttpFault::Connection, "cannot find the server"),
            Error::Io(io) if is_from_resolver(io) => {
                Self::unsent(HttpFault::Connection, "cannot find the server")
            }
            // "Unreachable" is not among these: a connection that loses its network says so too.
            Error::Io(io) if never_connected.contains(&io.kind()) => {
                Self::unsent(HttpFault::Connection, format!("cannot connect: {io}"))
            }
            Error::ConnectionFailed | Error::ConnectProxyFailed(_) => {
                Self::unsent(HttpFault::Connection, format!("cannot connect: {error}"))
            }
            Error::Timeout(Timeout::Resolve | Timeout::Connect) => {
                Self::unsent(HttpFault::Timeout, "connecting took too long")
            }
            Error::Timeout(_) => Self::new(HttpFault::Timeout, "the server took too long"),
            Error::Io(io)
                if io
                    .get_ref()
                    .is_some_and(|inner| inner.is::<rustls::Error>()) =>
            {
                Self::unsent(HttpFault::Tls, format!("TLS: {io}"))
            }
            Error::Tls(_) | Error::Rustls(_) | Error::Pem(_) => {
                Self::unsent(HttpFault::Tls, format!("TLS: {error}"))
            }
            Error::Http(_) | Error::BadUri(_) => {
                Self::unsent(HttpFault::BadRequest, error.to_string())
            }
            Error::LargeResponseHeader(..) => Self::new(HttpFault::TooLarge, error.to_string()),
            _ => Self::new(
                HttpFault::Connection,
                format!("the connection failed: {error}"),
            ),
        }
    }
}

/// The system's resolver reports through errors that have no kind of their own.
fn is_from_resolver(error: &io::Error) -> bool {
    // From WSAHOST_NOT_FOUND to WSANO_DATA.
    cfg!(windows) && matches!(error.raw_os_error(), Some(11001..=11004))
        || error.to_string().starts_with("failed to lookup")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_error_that_a_live_connection_cannot_give_counts_as_unsent() {
        for (kind, sent) in [
            (ErrorKind::ConnectionRefused, false),
            (ErrorKind::HostUnreachable, true),
            (ErrorKind::NetworkUnreachable, true),
            (ErrorKind::ConnectionReset, true),
        ] {
            assert_eq!(Failure::from(Error::Io(kind.into())).sent, sent, "{kind}");
        }
        let on_windows = Error::Io(io::Error::from_raw_os_error(11001));
        assert_eq!(Failure::from(on_windows).sent, !cfg!(windows));
    }
}
