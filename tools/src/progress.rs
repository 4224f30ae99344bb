//! Going through a reel's ticks under a progress bar.

use std::ops::Range;

use anyhow::Result;
use tickreel::internal::progress_bar;
use tickreel::internal::protocol::{Tick, TickRecord};
use tickreel::internal::reel::{Reel, Snapshot};

/// Gives `visit` each of `ticks` with the state that follows it.
pub(crate) fn each_tick(
    reel: &mut Reel,
    ticks: Range<u64>,
    mut visit: impl FnMut(&TickRecord, &Snapshot) -> Result<()>,
) -> Result<()> {
    reel.seek(Tick(ticks.start))?;
    let bar = progress_bar(ticks.end - ticks.start);
    while reel.state().tick.0 < ticks.end && reel.next_tick()?.is_some() {
        visit(reel.record(), reel.state())?;
        bar.inc(1);
    }
    Ok(())
}
