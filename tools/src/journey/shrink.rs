//! Finding the least input that leads to a failure.

use anyhow::Result;

use super::Journey;
use super::edits::Edit;
use crate::game::Oracle;
use crate::sweep::{Sweep, rounds};

/// Gives `keep` ever smaller journeys that fail as the oracle wants, starting with `journey` itself.
/// It returns the last, or `None` if even that does not fail.
pub(crate) fn shrink(
    journey: Journey,
    oracle: &Oracle<'_>,
    mut keep: impl FnMut(&Journey) -> Result<()>,
) -> Result<Option<Journey>> {
    let attempt = |mut journey: Journey| {
        let failing = oracle.fails(journey.to_file()?.path())?;
        Ok(failing.map(|(outcome, tick)| {
            journey.settle(&outcome, tick);
            journey
        }))
    };
    let Some(mut best) = attempt(journey)? else {
        return Ok(None);
    };
    keep(&best)?;
    rounds(&Edit::ALL, |edit, patience| {
        Sweep { oracle, patience }.run(
            &mut best,
            |best| Ok(edit.count(best)),
            |best, range| edit.apply(best, range).map_or(Ok(None), attempt),
            |best, smaller| {
                *best = smaller;
                keep(best)
            },
        )
    })?;
    Ok(Some(best))
}
