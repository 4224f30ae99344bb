//! Running today's game code on a reel's journal.

use tickreel_protocol::reel::{Journal, first_difference};

use super::RunError;
use super::session::Session;
use crate::Game;

/// Steps the game through the journal, and stops at the first tick whose output differs.
pub(super) fn follow<G: Game>(
    mut journal: Journal,
    session: &mut Session<G>,
) -> Result<(), RunError> {
    if let Some(damage) = journal.reel().incomplete() {
        log::warn!(
            "{} is incomplete ({damage}); following what it has",
            journal.reel().path().display()
        );
    }
    let arguments = journal.reel().header().arguments.join(" ");
    let mut compared = 0_u64;
    while session.goes_on()
        && let Some(tick) = journal.next_tick()?
    {
        session.events.extend_from_slice(tick.events);
        let stepped = session.step(None);
        match (&stepped, tick.failure) {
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
        if let Some(difference) = first_difference(
            recorded,
            session.runtime.record(),
            Some(session.runtime.ledger()),
        ) {
            if !arguments.is_empty() {
                log::info!("the reel was recorded with: {arguments}");
            }
            return Err(RunError::Differs(difference.into()));
        }
        compared += 1;
    }
    log::info!(
        "resimulated {} ticks; the {compared} that the reel holds are identical",
        session.runtime.next_tick()
    );
    Ok(())
}
