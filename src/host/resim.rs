//! Running today's game code on a reel's journal.

use tickreel_reel::{Journal, first_difference};

use super::run::Run;
use crate::error::RunError;

/// Steps the game through the journal, and stops at the first tick whose output differs.
pub(super) fn follow(mut journal: Journal, run: &mut Run) -> Result<(), RunError> {
    if let Some(damage) = journal.reel().incomplete() {
        log::warn!(
            "{} is incomplete ({damage}); following what it has",
            journal.reel().path().display()
        );
    }
    let arguments = journal.reel().header().arguments.join(" ");
    let mut compared = 0_u64;
    while run.goes_on()
        && let Some(tick) = journal.next_tick()?
    {
        run.interruption()?;
        run.events.extend_from_slice(tick.events);
        let stepped = run.step(None);
        match (
            &stepped,
            tick.unfinished.and_then(|last| last.failure.as_deref()),
        ) {
            (Err(error), Some(recorded)) if error.to_string() == recorded => {
                log::info!("this is the failure that the reel recorded")
            }
            (Ok(()), Some(recorded)) => {
                log::info!("the game no longer fails as the reel did ({recorded})")
            }
            _ => {}
        }
        stepped?;
        let Some(recorded) = tick.recorded else {
            continue;
        };
        if let Some(difference) =
            first_difference(recorded, run.session.record(), Some(run.session.ledger()))
        {
            if !arguments.is_empty() {
                log::info!("the reel was recorded with: {arguments}");
            }
            return Err(RunError::Differs(difference.into()));
        }
        compared += 1;
    }
    log::info!(
        "resimulated {} ticks; the {compared} that the reel holds are identical",
        run.session.next_tick()
    );
    Ok(())
}
