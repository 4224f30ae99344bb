//! One request from first to last: its tries, the pauses between them, and its redirects.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tickreel_protocol::http::{HttpFault, HttpReply};

use super::Job;
use super::attempt::{Answer, Hop, Step};
use super::failure::Failure;

impl Job {
    pub(super) fn run(&self) -> HttpReply {
        let policy = &self.details.policy;
        let (mut hop, mut redirects) = match Hop::first(self) {
            Ok(hop) => (hop, 0),
            Err(Failure { fault, reason, .. }) => return HttpReply::Failed { fault, reason },
        };
        let mut pause = policy.pause;
        let mut tries = 1;
        loop {
            // A later try starts from the last redirect, so that no POST is made twice.
            let outcome = self.try_once(&mut hop, &mut redirects);
            let safe = hop.body.is_none();
            let again = match &outcome {
                Ok(answer) => (safe && matches!(answer.status, 408 | 429 | 500..600)).then(|| {
                    answer
                        .retry_after()
                        .map_or(pause, |asked| asked.min(policy.longest_pause))
                }),
                Err(failure) => {
                    (matches!(failure.fault, HttpFault::Connection | HttpFault::Timeout)
                        && (safe || !failure.sent))
                        .then_some(pause)
                }
            };
            if tries >= policy.tries || !again.is_some_and(|pause| self.rest(pause)) {
                return match outcome {
                    Ok(Answer {
                        status,
                        headers,
                        body,
                    }) => HttpReply::Answer {
                        status,
                        headers,
                        body: body.into(),
                        tries,
                    },
                    Err(Failure {
                        fault,
                        reason,
                        sent,
                    }) if sent && !safe => HttpReply::Failed {
                        fault,
                        reason: format!("{reason}; the server may have had the request"),
                    },
                    Err(Failure { fault, reason, .. }) => HttpReply::Failed {
                        fault,
                        reason: if tries > 1 {
                            format!("{reason} ({tries} tries)")
                        } else {
                            reason
                        },
                    },
                };
            }
            pause = pause.saturating_mul(2);
            tries += 1;
        }
    }

    fn try_once(&self, hop: &mut Hop, redirects: &mut u32) -> Result<Answer, Failure> {
        let policy = &self.details.policy;
        let start = Instant::now();
        loop {
            match hop.attempt(self, policy.try_timeout.saturating_sub(start.elapsed()))? {
                Step::Answer(answer) => return Ok(answer),
                Step::Redirect(..) if *redirects == policy.redirects => {
                    return Err(Failure::new(
                        HttpFault::Redirect,
                        format!("there were more than {redirects} redirects"),
                    ));
                }
                Step::Redirect(status, location) => hop.redirect(status, &location)?,
            }
            *redirects += 1;
        }
    }

    /// Sleeps, and returns false at once if the request is cancelled.
    fn rest(&self, pause: Duration) -> bool {
        let start = Instant::now();
        while start.elapsed() < pause && !self.signals.cancelled.load(Relaxed) {
            std::thread::sleep(
                pause
                    .saturating_sub(start.elapsed())
                    .min(Duration::from_millis(50)),
            );
        }
        !self.signals.cancelled.load(Relaxed)
    }
}
