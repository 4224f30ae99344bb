//! HTTP requests under way, each on a thread of its own.

#[cfg(feature = "http")]
mod attempt;
#[cfg(feature = "http")]
mod exchange;
#[cfg(feature = "http")]
mod failure;
#[cfg(feature = "http")]
mod redirect;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use tickreel_protocol::event::Event;
use tickreel_protocol::http::{HttpDetails, HttpFault, HttpReply, HttpRequest};
use tickreel_protocol::panics::spawn_vital;
use tickreel_protocol::wire::Withheld;

const AT_ONCE: usize = 4;

/// What a request's thread and the logic thread tell each other.
#[derive(Debug, Default)]
struct Signals {
    cancelled: AtomicBool,
    received: AtomicU64,
    /// One more than the length announced, or 0.
    total: AtomicU64,
}

#[cfg_attr(not(feature = "http"), allow(dead_code))]
struct Job {
    ticket: u32,
    request: HttpRequest,
    details: HttpDetails,
    downloads: Option<PathBuf>,
    signals: Arc<Signals>,
}

struct Running {
    ticket: u32,
    signals: Arc<Signals>,
    reported: u64,
}

pub(super) struct Web {
    downloads: Option<PathBuf>,
    waiting: VecDeque<Job>,
    running: Vec<Running>,
    report: Sender<(u32, HttpReply)>,
    replies: Receiver<(u32, HttpReply)>,
}

impl Web {
    pub(super) fn new(downloads: Option<PathBuf>) -> Self {
        let (report, replies) = channel();
        Self {
            downloads,
            waiting: VecDeque::new(),
            running: Vec::new(),
            report,
            replies,
        }
    }

    pub(super) fn queue(&mut self, ticket: u32, request: &HttpRequest, details: &HttpDetails) {
        let request = details.private.as_ref().unwrap_or(request).clone();
        self.waiting.push_back(Job {
            ticket,
            request,
            details: details.clone(),
            downloads: self.downloads.clone(),
            signals: Arc::default(),
        });
    }

    pub(super) fn cancel(&mut self, ticket: u32) {
        self.waiting.retain(|job| job.ticket != ticket);
        for running in self
            .running
            .extract_if(.., |running| running.ticket == ticket)
        {
            running.signals.cancelled.store(true, Relaxed);
        }
    }

    /// Starts as many waiting requests as there is room for.
    pub(super) fn launch(&mut self) {
        while self.running.len() < AT_ONCE
            && let Some(job) = self.waiting.pop_front()
        {
            let ticket = job.ticket;
            let report = self.report.clone();
            self.running.push(Running {
                ticket,
                signals: job.signals.clone(),
                reported: 0,
            });
            let work = move || {
                let reply = job.run();
                _ = report.send((
                    ticket,
                    if job.details.private.is_some() {
                        HttpReply::Private {
                            reply: Withheld(Some(reply.into())),
                        }
                    } else {
                        reply
                    },
                ));
            };
            if let Err(error) = spawn_vital("tickreel-http", work) {
                _ = self.report.send((
                    ticket,
                    HttpReply::Failed {
                        fault: HttpFault::Connection,
                        reason: error.to_string(),
                    },
                ));
            }
        }
    }

    /// Adds progress and replies, waiting up to `patience` for a reply if one is owed.
    pub(super) fn collect(&mut self, patience: Duration, events: &mut Vec<Event>) {
        if self.running.is_empty() {
            return;
        }
        let first = self.replies.recv_timeout(patience).ok();
        for Running {
            ticket,
            signals,
            reported,
        } in &mut self.running
        {
            let received = signals.received.load(Relaxed);
            if std::mem::replace(reported, received) != received {
                events.push(Event::HttpProgress {
                    ticket: *ticket,
                    received,
                    total: signals.total.load(Relaxed).checked_sub(1),
                });
            }
        }
        for (ticket, reply) in first.into_iter().chain(self.replies.try_iter()) {
            if self
                .running
                .extract_if(.., |running| running.ticket == ticket)
                .next()
                .is_some()
            {
                events.push(Event::Http { ticket, reply });
            }
        }
    }
}

impl Drop for Web {
    fn drop(&mut self) {
        for running in &self.running {
            running.signals.cancelled.store(true, Relaxed);
        }
    }
}

#[cfg(not(feature = "http"))]
impl Job {
    fn run(&self) -> HttpReply {
        HttpReply::Failed {
            fault: HttpFault::BadRequest,
            reason: "this game was built without Tickreel's `http` feature".into(),
        }
    }
}
