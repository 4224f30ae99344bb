//! Describing a reel: what it holds, and where its bytes and draws go.

use std::fmt;
use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use indicatif::DecimalBytes as Bytes;
use serde_json::{Value, json};
use tickreel::Tick;
use tickreel::internal::protocol::glam::UVec2;
use tickreel::internal::reel::{ByteUse, MAGIC, Reel, Unfinished, journal_file};

use super::{Description, FileKind};
use crate::census::{Census, Table};
use crate::files::open_reel;
use crate::notes::Notes;
use crate::progress::each_tick;

pub(super) const KIND: FileKind = FileKind {
    name: "reel",
    recognises: |start| start.starts_with(&MAGIC) || start.starts_with(&journal_file::MAGIC),
    describe: |subject| describe(&subject.file),
    view: |view| {
        Ok(crate::commands::Replay::of(view.subject.file, view.flags)
            .run()
            .map_or_else(|error| error.report(), |()| std::process::ExitCode::SUCCESS))
    },
};

/// How many rows of each table the text shows. JSON has them all.
const ROWS: usize = 12;

struct Facts {
    reel: Reel,
    census: Census,
    bytes: ByteUse,
    size: UVec2,
    unfinished: Option<Unfinished>,
}

fn describe(path: &Path) -> Result<Description> {
    let mut reel = open_reel(path)?;
    let bytes = reel.byte_use()?;
    let unfinished = reel.unfinished()?;
    let ticks = reel.ticks();
    let mut census = Census::new(&reel.state().ledger);
    census.notes = Notes::around(&mut reel)?;
    each_tick(&mut reel, ticks, |record, state| {
        census.count(record, state);
        Ok(())
    })?;
    let facts = Facts {
        size: reel.state().size,
        reel,
        census,
        bytes,
        unfinished,
    };
    let mut text = String::new();
    facts
        .summary(&mut text)
        .and_then(|()| facts.tables(&mut text))?;
    Ok(Description {
        json: facts.json(),
        text,
    })
}

impl Facts {
    fn seconds(&self) -> f64 {
        self.census.ticks as f64 / f64::from(self.reel.header().tick_rate)
    }

    fn file_size(&self) -> u64 {
        self.bytes.assets + self.bytes.ticks + self.bytes.journal + self.bytes.other
    }

    fn json(&self) -> Value {
        let Self {
            reel,
            census,
            bytes,
            ..
        } = self;
        let header = reel.header();
        let rows = |table: &Table| -> Vec<Value> {
            let rows = table.rows().into_iter();
            rows.map(|(name, tally)| json!({ "name": name, "commands": tally.commands, "draws": tally.draws, "bytes": tally.bytes })).collect()
        };
        let resources = census.resources().into_iter().map(|resource| {
            json!({ "id": resource.id.to_string(), "kind": resource.kind.to_string(), "name": resource.name, "bytes": resource.bytes, "uses": resource.uses })
        });
        let notes = &census.notes;
        let noted = |list: &[(Tick, String)]| -> Vec<Value> {
            let row = |(tick, text): &(Tick, String)| json!({ "tick": tick.0, "text": text });
            list.iter().map(row).collect()
        };
        let watches = notes.watches.iter().map(|(name, (last, changes))| {
            json!({ "name": name, "last": last.to_string(), "changes": changes })
        });
        json!({
            "ticks": census.ticks,
            "complete": reel.incomplete().is_none(),
            "stops": reel.incomplete().map(|damage| json!({ "offset": damage.offset, "cause": damage.cause })),
            "first_tick": reel.ticks().next(),
            "last_tick": reel.ticks().last(),
            "tick_rate": header.tick_rate,
            "seconds": self.seconds(),
            "width": self.size.x,
            "height": self.size.y,
            "game": header.game,
            "arguments": header.arguments,
            "runtime": header.runtime,
            "format_version": reel.version(),
            "resimulates": reel.has_journal(),
            "failure": self.unfinished.as_ref().and_then(|tick| tick.failure.as_ref()),
            "failure_location": self.unfinished.as_ref().and_then(|tick| tick.location.as_ref()),
            "events": notes.events,
            "sounds": census.sounds,
            "draws": census.total.draws,
            "busiest_tick": census.busiest.map(|(tick, _)| tick.0),
            "bytes": {
                "total": self.file_size(), "assets": bytes.assets, "ticks": bytes.ticks, "journal": bytes.journal,
                "other": bytes.other, "frames_unpacked": census.total.bytes,
            },
            "commands": rows(&census.by_command),
            "groups": rows(&census.by_group),
            "resources": Vec::from_iter(resources),
            "markers": noted(&notes.markers),
            "failed_checks": noted(&notes.failed_checks),
            "refused_draws": noted(&notes.refused_draws),
            "warnings": noted(&notes.warnings),
            "watches": Vec::from_iter(watches),
        })
    }

    fn summary(&self, out: &mut String) -> fmt::Result {
        let Self {
            reel,
            census,
            bytes,
            size,
            ..
        } = self;
        let header = reel.header();
        let ticks = reel.ticks();
        let each = census.ticks.max(1);
        writeln!(
            out,
            "a reel of {:?} (format {}, Tickreel {})",
            header.game,
            reel.version(),
            header.runtime.escape_debug()
        )?;
        let range = ticks
            .clone()
            .last()
            .map(|last| format!(" ({} to {last})", ticks.start))
            .or((ticks.start > 0).then(|| format!(" with frames, after {} without", ticks.start)))
            .unwrap_or_default();
        writeln!(
            out,
            "  ticks     {}{range}, {:.1} s at {} Hz, {}x{}",
            census.ticks,
            self.seconds(),
            header.tick_rate,
            size.x,
            size.y
        )?;
        match reel.incomplete() {
            Some(damage) => writeln!(out, "  file      incomplete, {damage}")?,
            None => writeln!(out, "  file      complete")?,
        }
        match &self.unfinished {
            Some(Unfinished {
                failure: Some(failure),
                ..
            }) => writeln!(out, "  ending    tick {} failed: {failure:?}", ticks.end)?,
            Some(_) => writeln!(out, "  ending    tick {} began and never ended", ticks.end)?,
            None => {}
        }
        if let Some(location) = self.unfinished.iter().find_map(|it| it.location.as_ref()) {
            writeln!(out, "            at {}", location.escape_debug())?;
        }
        for (_, text) in census.notes.warnings.iter().take(ROWS) {
            writeln!(out, "  warning   {}", text.escape_debug())?;
        }
        if !header.arguments.is_empty() {
            writeln!(
                out,
                "  flags     {}",
                header.arguments.join(" ").escape_debug()
            )?;
        }
        let journal = if reel.has_journal() {
            "whole from tick 0, so it resimulates"
        } else {
            "not from tick 0, so it does not resimulate"
        };
        writeln!(out, "  input     {} events; {journal}", census.notes.events)?;
        writeln!(out, "  sounds    {} played", census.sounds)?;
        if let Some((tick, most)) = census.busiest {
            writeln!(
                out,
                "  draws     {:.1} a tick; most at tick {tick}, with {}",
                census.total.draws as f64 / each as f64,
                most.draws
            )?;
        }
        writeln!(
            out,
            "  bytes     {} in all: assets {}, ticks {}, earlier input {}",
            Bytes(self.file_size()),
            Bytes(bytes.assets),
            Bytes(bytes.ticks),
            Bytes(bytes.journal)
        )?;
        writeln!(
            out,
            "            {} a tick, from frames of {}",
            Bytes(bytes.ticks / each),
            Bytes(census.total.bytes / each)
        )
    }

    fn tables(&self, out: &mut String) -> fmt::Result {
        let census = &self.census;
        let each = |total: u64| total as f64 / census.ticks.max(1) as f64;
        for (title, rows) in [("command", &census.by_command), ("group", &census.by_group)] {
            let rows = rows.rows().into_iter().map(|(name, tally)| {
                format!(
                    "{:>10.1} {:>10.1} {:>10.0}  {}",
                    each(tally.commands),
                    each(tally.draws),
                    each(tally.bytes),
                    name.escape_debug()
                )
            });
            table(
                out,
                &format!(
                    "{:>10} {:>10} {:>10}  {title} (mean a tick)",
                    "commands", "draws", "bytes"
                ),
                rows,
            )?;
        }
        let resources = census.resources().into_iter().map(|resource| {
            let name = resource
                .name
                .as_ref()
                .map(|name| format!(" {name:?}"))
                .unwrap_or_default();
            format!(
                "{:>10} {:>10}  {} {}{name}",
                Bytes(resource.bytes as u64).to_string(),
                resource.uses,
                resource.kind,
                resource.id
            )
        });
        table(
            out,
            &format!("{:>10} {:>10}  resource", "memory", "uses"),
            resources,
        )?;
        let notes = &census.notes;
        for (title, list) in [
            ("marker", &notes.markers),
            ("failed check", &notes.failed_checks),
            ("refused draw", &notes.refused_draws),
        ] {
            let rows = list
                .iter()
                .map(|(tick, text)| format!("{:>10}  {text:?}", tick.0));
            table(out, &format!("{:>10}  {title}", "tick"), rows)?;
        }
        let watches = notes.watches.iter();
        let rows = watches
            .map(|(name, (last, changes))| format!("{changes:>10}  {name:?} ends at {last}"));
        table(out, &format!("{:>10}  watch", "changes"), rows)
    }
}

fn table(
    out: &mut String,
    heading: &str,
    rows: impl ExactSizeIterator<Item = String>,
) -> fmt::Result {
    let count = rows.len();
    if count > 0 {
        writeln!(out, "\n{heading}")?;
    }
    for row in rows.take(ROWS) {
        writeln!(out, "{row}")?;
    }
    if count > ROWS {
        writeln!(
            out,
            "{:>10}  and {} more; --json lists them",
            "",
            count - ROWS
        )?;
    }
    Ok(())
}
