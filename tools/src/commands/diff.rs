//! `tickreel diff`

use std::io::{Write, stdout};
use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use tickreel::internal::progress_bar;
use tickreel::internal::protocol::resource::Entry;
use tickreel::internal::protocol::{Tick, TickRecord};
use tickreel::internal::reel::{
    Reel, Snapshot, first_difference, value_difference, watch_difference,
};

use super::Verdict;
use crate::files::open_reel;

/// Name the first tick, command and field at which two reels differ
#[derive(clap::Args)]
pub(crate) struct Diff {
    /// The first reel, whose values are shown on the left
    a: PathBuf,
    /// The second reel
    b: PathBuf,
    /// Compare only the ticks that both hold
    #[arg(long)]
    common: bool,
}

impl Diff {
    pub(crate) fn run(self) -> Result<Verdict> {
        let mut a = open_reel(&self.a)?;
        let mut b = open_reel(&self.b)?;
        let ours = a.ticks();
        let theirs = b.ticks();
        let common = ours.start.max(theirs.start)..ours.end.min(theirs.end);
        let mut found = compare(&mut a, &mut b, common.clone())?;
        if ours != theirs && (!self.common || common.is_empty()) {
            let tick = if ours.start == theirs.start {
                common.end
            } else {
                ours.start.min(theirs.start)
            };
            found.push(format!(
                "tick {tick} is in only one reel: they hold {} vs {}",
                span(&ours),
                span(&theirs)
            ));
        } else if found.is_empty() && !self.common {
            found.extend(surroundings(&mut a, &mut b)?);
        }
        let verdict = if found.is_empty() {
            Verdict::Pass
        } else {
            Verdict::Fail
        };
        let text = if found.is_empty() {
            format!("no difference in {}", span(&common))
        } else {
            found.join("\n")
        };
        // The exit status matters even to a reader that has gone.
        drop(writeln!(stdout(), "{text}"));
        Ok(verdict)
    }
}

fn span(ticks: &Range<u64>) -> String {
    ticks.clone().last().map_or("no ticks".into(), |last| {
        format!("ticks {} to {last}", ticks.start)
    })
}

/// The first difference, and if that is in what the game was told, also the first in what it did.
fn compare(a: &mut Reel, b: &mut Reel, ticks: Range<u64>) -> Result<Vec<String>> {
    let mut found = Vec::new();
    if a.header().tick_rate != b.header().tick_rate {
        found.push(format!(
            "the tick rate: {} vs {}",
            a.header().tick_rate,
            b.header().tick_rate
        ));
    }
    if ticks.is_empty() {
        return Ok(found);
    }
    a.seek(Tick(ticks.start))?;
    b.seek(Tick(ticks.start))?;
    found.extend(
        states(a.state(), b.state()).map(|what| format!("before tick {}, {what}", ticks.start)),
    );
    let bar = progress_bar(ticks.end - ticks.start);
    let mut input_differs = false;
    for _ in ticks {
        a.next_tick()?;
        b.next_tick()?;
        let ledger = Some(&a.state().ledger);
        let told = |reel: &Reel| TickRecord {
            tick: reel.record().tick,
            events: reel.record().events.clone(),
            ..TickRecord::default()
        };
        let did = |reel: &Reel| TickRecord {
            events: Vec::new(),
            ..reel.record().clone()
        };
        if !input_differs && let Some(difference) = first_difference(&told(a), &told(b), ledger) {
            found.push(difference.to_string());
            input_differs = true;
        }
        let output = || Some(first_difference(&did(a), &did(b), ledger)?.to_string());
        if let Some(difference) = watches(a, b).or_else(output) {
            found.push(difference);
            break;
        }
        bar.inc(1);
    }
    Ok(found)
}

/// How the watches differ after the tick that was read last.
fn watches(a: &Reel, b: &Reel) -> Option<String> {
    let tick = a.record().tick;
    let [ours, theirs] = [a, b].map(|reel| &reel.state().watches);
    let mut all = ours.all().iter().chain(theirs.all());
    let lone = all.find(|watch| ours.get(&watch.name).and(theirs.get(&watch.name)).is_none());
    // A reel from before the game had any watches can still be compared with a later one.
    let lone = lone.filter(|_| !ours.all().is_empty() && !theirs.all().is_empty());
    let unequal = watch_difference(tick, ours, theirs).map(|found| found.to_string());
    unequal.or(lone.map(|watch| format!("tick {tick}, watch {:?} is in only one reel", watch.name)))
}

fn states(a: &Snapshot, b: &Snapshot) -> Option<String> {
    let ledger = Some(&a.ledger);
    let resource = |entry: &Entry| {
        let name = entry
            .name()
            .map(|name| format!(" {name:?}"))
            .unwrap_or_default();
        let what = format!("{} {}{name}", entry.resource().kind(), entry.id());
        match (a.ledger.entry(entry.id()), b.ledger.entry(entry.id())) {
            (Some(a), Some(b)) if a.name() != b.name() => {
                Some(format!("{what}, name: {:?} vs {:?}", a.name(), b.name()))
            }
            (Some(a), Some(b)) => Some(said(
                &what,
                value_difference(a.resource(), b.resource(), ledger)?,
            )),
            _ => Some(format!("{what} is in only one reel")),
        }
    };
    (a.ledger
        .entries()
        .into_iter()
        .chain(b.ledger.entries())
        .find_map(resource))
    .or_else(|| {
        Some(said(
            "the size",
            value_difference(&a.size, &b.size, ledger)?,
        ))
    })
    .or_else(|| {
        Some(said(
            "what is playing",
            value_difference(&a.audio, &b.audio, ledger)?,
        ))
    })
}

/// Compares the input from before the first tick and after the last.
fn surroundings(a: &mut Reel, b: &mut Reel) -> Result<Option<String>> {
    let mut journals = [Vec::new(), Vec::new()];
    for (reel, journal) in [&mut *a, &mut *b].into_iter().zip(&mut journals) {
        reel.earlier_journal(|entry| {
            journal.push(entry);
            anyhow::Ok(())
        })?;
    }
    let earlier = value_difference(&journals[0], &journals[1], None)
        .map(|found| said("the input before the first tick", found));
    let last = value_difference(&a.unfinished()?, &b.unfinished()?, None);
    Ok(earlier
        .or(last.map(|found| said(&format!("tick {}, which never ended", a.ticks().end), found))))
}

fn said(what: &str, (field, [left, right]): (String, [String; 2])) -> String {
    format!(
        "{what}{}{field}: {left} vs {right}",
        if field.is_empty() { "" } else { ", field " }
    )
}
