//! HTTP requests and their replies, as data.

use std::time::Duration;

use crate::wire::{Blob, Withheld};

/// How patient and how trusting a request is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HttpPolicy {
    /// For finding the server, and again for connecting to it; 10 s.
    pub connect_timeout: Duration,
    /// For each wait for more of the reply; 20 s.
    pub read_timeout: Duration,
    /// For one whole try, redirects included; 60 s.
    pub try_timeout: Duration,
    /// How many tries there are in all; 3.
    pub tries: u32,
    /// The pause before the second try, which doubles for each one after; 1 s.
    pub pause: Duration,
    /// The longest pause that a `Retry-After` can ask for; 30 s.
    pub longest_pause: Duration,
    /// How many redirects are followed; 5.
    pub redirects: u32,
    /// The largest reply, after decompression; 8 MiB.
    pub max_down: u64,
    /// The largest body sent; 1 MiB.
    pub max_up: u64,
    /// Certificates in PEM, to trust in place of Mozilla's.
    pub roots: Option<Blob>,
}

impl Default for HttpPolicy {
    fn default() -> Self {
        let seconds = Duration::from_secs;
        Self {
            connect_timeout: seconds(10),
            read_timeout: seconds(20),
            try_timeout: seconds(60),
            tries: 3,
            pause: seconds(1),
            longest_pause: seconds(30),
            redirects: 5,
            max_down: 8 << 20,
            max_up: 1 << 20,
            roots: None,
        }
    }
}

/// What a request needs that no reel holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HttpDetails {
    /// The headers, in order.
    pub headers: Vec<(String, String)>,
    /// How to go about it.
    pub policy: HttpPolicy,
    /// The request itself, if it is private.
    pub private: Option<HttpRequest>,
}

crate::wire! {
    /// What is asked for.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct HttpRequest {
        /// An `http` or `https` address.
        pub url: String,
        /// With a body it is a POST, and without one a GET.
        pub body: Option<Blob>,
        /// The name of a download to keep the reply in, in place of memory.
        pub download: Option<String>,
    }

    /// One header of a reply.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct HttpHeader {
        /// In lower case.
        pub name: String,
        /// As it was sent.
        pub value: String,
    }

    /// Why there is no reply.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum HttpFault {
        /// The address, a header or the body cannot be sent.
        BadRequest,
        /// The server could not be found, or refused or dropped the connection.
        Connection,
        /// It took too long.
        Timeout,
        /// Its certificate is not to be trusted.
        Tls,
        /// There were too many redirects, or one from `https` to `http`.
        Redirect,
        /// The reply is over the limit.
        TooLarge,
        /// A download could not be written.
        Disk,
        /// The game cancelled it.
        Cancelled,
        /// This is a resimulation, and the reply was private.
        Withheld,
        /// The reply's status or body is not what was wanted of it.
        Unexpected,
    }

    /// What came of a request.
    #[derive(Clone, Debug, PartialEq)]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum HttpReply {
        /// The server's last word, whatever its status, without its cookies.
        Answer { status: u16, headers: Vec<HttpHeader>, body: Blob, tries: u32 },
        /// There was none.
        Failed { fault: HttpFault, reason: String },
        /// One of the above, which is kept out of reels.
        Private { reply: Withheld<Option<Box<HttpReply>>> },
    }
}
