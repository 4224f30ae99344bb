//! Making a failure into a small reel that stands alone.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use tickreel::internal::channel::{Order, Reply};

use crate::files::write_file;
use crate::game::{Cause, Failure, Oracle, Run};
use crate::journey::{Journey, shrink};

/// How long one failure may be shrunk for.
const SHRINKING: Duration = Duration::from_secs(15);

/// Writes a reel of `failure` into `folder`. It says where, and whether that reel repeats it.
pub(super) fn keep(
    journey: &Journey,
    failure: &Failure,
    mut oracle: Oracle<'_>,
    folder: &Path,
) -> Result<(PathBuf, bool)> {
    let path = folder.join(name(&failure.cause));
    let mut drawing = oracle.clone();
    drawing.order.draw_from = Some(0);
    let mut hurried = drawing.clone();
    hurried.limits.deadline = Some(Instant::now() + SHRINKING);
    oracle.limits = hurried.limits;
    let mut best = journey.clone();
    for oracle in [&oracle, &hurried] {
        if let Some(small) = shrink(journey.clone(), oracle, |_| Ok(()))?
            && drawing.fails(small.to_file()?.path())?.is_some()
        {
            best = small;
            break;
        }
    }

    // The reel gets the answers and the files that the game was given.
    let order = Order {
        echo: true,
        prompt: true,
        ..drawing.order
    };
    let file = best.to_file()?;
    let mut run = Run::start(drawing.program, file.path(), &order, drawing.limits)?;
    best.events.clear();
    while let Some(reply) = run.next()? {
        if let Reply::Told { tick, events } = reply {
            best.events
                .extend(events.into_iter().map(|event| (tick, event)));
        }
    }
    let outcome = run.finish()?;
    let same = outcome.failures.iter().find(|it| it.cause == failure.cause);
    best.settle(&outcome, same.and_then(|same| same.tick));
    write_file(&path, |out| best.write(out))?;
    Ok((path, same.is_some()))
}

/// The same in every run and shard, so that each cause has one reel.
fn name(cause: &Cause) -> String {
    let kind = match cause {
        Cause::Check(_) => "check",
        Cause::Refused(_) => "draw",
        Cause::Hang => "hang",
        Cause::Death(_, place, _) if !place.is_empty() => "panic",
        Cause::Death(status, ..) if status.code().is_some() => "error",
        Cause::Death(..) => "abort",
    };
    let mut hasher = DefaultHasher::new();
    format!("{cause:?}").hash(&mut hasher);
    format!("{kind}-{:08x}.reel", hasher.finish() as u32)
}
