//! Asking a program whether a reel still shows one particular failure.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::Result;
use tickreel::internal::channel::Order;

use super::outcome::{Cause, Outcome};
use super::program::Program;
use super::run::{Limits, Run};
use crate::parallel::Jobs;

#[derive(Clone)]
pub(crate) struct Oracle<'a> {
    pub(crate) program: &'a Program,
    pub(crate) order: Order,
    pub(crate) limits: Limits,
    pub(crate) jobs: Jobs,
    pub(crate) cause: Cause,
    pub(crate) runs: &'a AtomicUsize,
}

impl Oracle<'_> {
    /// If the failure comes, the run's outcome and the failure's tick if it is in one.
    pub(crate) fn fails(&self, reel: &Path) -> Result<Option<(Outcome, Option<u64>)>> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let order = Order {
            // Otherwise the tick of a hang or an abort is not known.
            prompt: self.cause.is_silent(),
            ..self.order.clone()
        };
        let outcome = Run::start(self.program, reel, &order, self.limits)?.finish()?;
        let mut failures = outcome.failures.iter();
        let same = failures.find(|failure| failure.cause == self.cause);
        let tick = same.map(|failure| failure.tick);
        Ok(tick.map(|tick| (outcome, tick)))
    }

    pub(crate) fn is_out_of_time(&self) -> bool {
        self.limits.deadline.is_some_and(|end| Instant::now() > end)
    }
}
