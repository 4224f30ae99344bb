//! Taking things out in ever shorter runs, several tries at a time.

use std::ops::Range;

use anyhow::Result;

use crate::game::Oracle;

/// How many tries in a row may fail before a length of run is given up, in each round. The hasty
/// rounds come first, so that a search that is cut short has got as far as it could.
const PATIENCE: [usize; 3] = [8, 64, usize::MAX];

/// Has `sweep` try each of `ways`, until none of them gets anywhere.
pub(crate) fn rounds<W: Copy>(
    ways: &[W],
    mut sweep: impl FnMut(W, usize) -> Result<bool>,
) -> Result<()> {
    for patience in PATIENCE {
        // Taking out one thing can free another that was tried before it.
        while ways
            .iter()
            .try_fold(false, |any, way| anyhow::Ok(any | sweep(*way, patience)?))?
        {}
    }
    Ok(())
}

pub(crate) struct Sweep<'a> {
    pub(crate) oracle: &'a Oracle<'a>,
    pub(crate) patience: usize,
}

impl Sweep<'_> {
    /// Has `attempt` try `best` without some of the things that `count` counts, and `adopt` take
    /// what still fails. It says whether anything went.
    pub(crate) fn run<B: Sync, C: Send>(
        &self,
        best: &mut B,
        count: impl Fn(&B) -> Result<usize>,
        attempt: impl Fn(&B, Range<usize>) -> Result<Option<C>> + Sync,
        mut adopt: impl FnMut(&mut B, C) -> Result<()>,
    ) -> Result<bool> {
        let jobs = self.oracle.jobs;
        let mut shrunk = false;
        let mut left = count(best)?;
        let mut step = left;
        while left > 0 && !self.oracle.is_out_of_time() {
            // From the back, since what a thing depends on comes before it.
            let mut end = left;
            let mut failures = 0;
            while end > 0 && failures < self.patience && !self.oracle.is_out_of_time() {
                let ends = (1..=end).rev().step_by(step).take(jobs.count());
                let runs: Vec<_> = ends.map(|end| end.saturating_sub(step)..end).collect();
                let tried = jobs.map(&runs, |run| attempt(best, run.clone()))?;
                for (run, smaller) in runs.into_iter().zip(tried) {
                    end = run.start;
                    failures += 1;
                    if let Some(smaller) = smaller {
                        adopt(best, smaller)?;
                        left = count(best)?;
                        end = end.min(left);
                        failures = 0;
                        shrunk = true;
                        break;
                    }
                }
            }
            if step == 1 {
                break;
            }
            step = step.min(left).div_ceil(2);
        }
        Ok(shrunk)
    }
}
