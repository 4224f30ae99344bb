//! `--resim` in a browser, to show that a reel from elsewhere gives the same play here.

use tickreel_logic::host::{Constructor, Journal, Session};
use tickreel_reel::Reel;

use crate::resim::{Follower, Options};
use crate::{Config, Result};

/// Gives the verdict, or the first difference or failure.
pub(crate) fn resimulate(
    name: &std::path::Path,
    reel: Vec<u8>,
    config: Config,
    constructor: Constructor,
) -> Result<String> {
    let journal = tickreel_reel::Journal::new(Reel::from_bytes(name, reel)?)?;
    let (mut follower, config) = Follower::new(journal, Options::default(), config)?;
    let mut session = Session::new(&config, Journal::Follow, Box::new(drop), 0, constructor);
    let mut events = Vec::new();
    while follower.next(&mut events)? {
        let record = session.step(&mut events)?;
        follower.after(record)?;
        if let Some(early) = follower.early_end(record) {
            return Err(early.into());
        } else if let Some(difference) = follower.compare(&session) {
            return Err(
                format!("the reel and the game differ, in that order, at {difference}").into(),
            );
        }
    }
    let ran = session.next_tick();
    Ok(match follower.compared.ticks {
        0 => format!("resimulated {ran} ticks, of which the reel holds no frames"),
        held => format!("resimulated {ran} ticks; the {held} that the reel holds are identical"),
    })
}
