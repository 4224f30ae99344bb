//! A report on a reel: one HTML file with no scripts, which fetches nothing.

use std::fmt::{self, Write};
use std::io::Write as _;
use std::path::Path;

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use indicatif::DecimalBytes;
use tickreel::internal::protocol::glam::UVec2;
use tickreel::internal::protocol::{Request, Tick};
use tickreel::internal::server::painter::Output;

use super::chart::Chart;
use super::selection::Selection;
use crate::census::{Census, Table};
use crate::files::write_file;
use crate::progress::each_tick;

/// How many pictures are spread evenly over the reel, and the most that markers add.
const PICTURES: u64 = 12;
const PICTURE_SIDE: f32 = 320.0;
const MAX_ROWS: usize = 200;

/// Text from a reel, which stays text wherever in a page it is put.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ if character.is_control() && character != '\n' => {
                write!(f, "{}", character.escape_debug())
            }
            _ => f.write_char(character),
        })
    }
}

struct Report {
    census: Census,
    charts: [Chart; 4],
    /// Each picture's tick and PNG.
    pictures: Vec<(Tick, Vec<u8>)>,
    alerts: Vec<String>,
}

pub(super) fn write(mut selection: Selection, path: &Path) -> Result<()> {
    let report = gather(&mut selection)?;
    let mut page = String::new();
    report.write(&selection, &mut page)?;
    write_file(path, |out| Ok(out.write_all(page.as_bytes())?))
}

fn gather(selection: &mut Selection) -> Result<Report> {
    let ticks = selection.ticks.clone();
    // The recording GL counts calls for every tick at little cost; only thumbnails are really drawn.
    let mut counter = selection.reel_painter(Output::Recording)?;
    let mut camera = selection.reel_painter(Output::Headless)?;
    let mut report = Report {
        census: Census::new(&selection.reel.state().ledger),
        charts: [
            "Draws",
            "GL draw calls",
            "Bytes in the frame",
            "Bytes uploaded",
        ]
        .map(|title| Chart::new(title, ticks.clone())),
        pictures: Vec::new(),
        alerts: Vec::from_iter(
            selection
                .reel
                .incomplete()
                .map(|damage| format!("The reel is incomplete, {damage}.")),
        ),
    };
    if let Some(failure) = selection.reel.unfinished()?.and_then(|tick| tick.failure) {
        report.alerts.push(format!(
            "Tick {} failed: {failure}",
            selection.reel.ticks().end
        ));
    }
    let spread: Vec<_> = (0..PICTURES)
        .map(|index| ticks.start + index * (ticks.end - 1 - ticks.start) / (PICTURES - 1))
        .collect();
    let mut marked = 0;
    each_tick(&mut selection.reel, ticks, |record, state| {
        let tally = report.census.count(record, state);
        let size = selection.flags.size.unwrap_or(state.size);
        counter.follow(record);
        camera.follow(record);
        let calls = counter
            .draw(record, size)
            .map_or(0, |stats| stats.draw_calls);
        let uploaded = record
            .resources
            .iter()
            .map(|op| (op.byte_size() - size_of_val(op)) as u64)
            .sum();
        for (chart, value) in
            report
                .charts
                .iter_mut()
                .zip([tally.draws, calls.into(), tally.bytes, uploaded])
        {
            chart.add(record.tick, value);
        }
        let has_marker = record
            .requests
            .iter()
            .any(|request| matches!(request, Request::Marker { .. }));
        marked += u64::from(has_marker);
        if spread.contains(&record.tick.0) || has_marker && marked <= PICTURES {
            let scale = (PICTURE_SIDE / size.max_element().max(1) as f32).min(1.0);
            let picture = camera.picture(
                record,
                (size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE),
            )?;
            report
                .pictures
                .push((record.tick, super::png::encode(&picture)?));
        }
        Ok(())
    })?;
    Ok(report)
}

impl Report {
    fn write(&self, selection: &Selection, out: &mut String) -> fmt::Result {
        let header = selection.reel.header();
        let census = &self.census;
        let game = Escaped(&header.game);
        writeln!(
            out,
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">"
        )?;
        writeln!(
            out,
            r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">"#
        )?;
        writeln!(
            out,
            "<title>A reel of {game}</title>\n<style>\n{}</style>\n<h1>{game}</h1>",
            include_str!("report.css")
        )?;
        let seconds = census.ticks as f64 / f64::from(header.tick_rate);
        writeln!(
            out,
            "<p>Ticks {} to {}: {seconds:.1} s at {} Hz. Events: {}. Sounds: {}.</p>",
            selection.ticks.start,
            selection.ticks.end - 1,
            header.tick_rate,
            census.notes.events,
            census.sounds
        )?;
        for alert in &self.alerts {
            writeln!(out, "<p class=alert>{}</p>", Escaped(alert))?;
        }

        writeln!(out, "<div class=pictures>")?;
        for (tick, png) in &self.pictures {
            let marker = census
                .notes
                .markers
                .iter()
                .find(|(at, _)| at == tick)
                .map_or("", |(_, text)| text);
            writeln!(
                out,
                r#"<figure><img alt="Tick {tick}" src="data:image/png;base64,{}">"#,
                STANDARD.encode(png)
            )?;
            writeln!(
                out,
                "<figcaption><small>tick {tick}</small> {}</figcaption></figure>",
                Escaped(marker)
            )?;
        }
        writeln!(
            out,
            "</div>\n<h2>What each tick costs <small>lines are markers</small></h2>"
        )?;
        for chart in &self.charts {
            chart.write(census.notes.markers.iter().map(|(tick, _)| *tick), out)?;
        }

        let means = |table: &Table| -> Vec<[String; 4]> {
            let each = |total: u64| format!("{:.1}", total as f64 / census.ticks.max(1) as f64);
            table
                .rows()
                .into_iter()
                .map(|(name, tally)| {
                    [
                        name.into(),
                        each(tally.commands),
                        each(tally.draws),
                        each(tally.bytes),
                    ]
                })
                .collect()
        };
        table(
            out,
            "Groups",
            ["Label", "Commands a tick", "Draws a tick", "Bytes a tick"],
            means(&census.by_group),
        )?;
        table(
            out,
            "Commands",
            ["Command", "Commands a tick", "Draws a tick", "Bytes a tick"],
            means(&census.by_command),
        )?;
        let resources = census.resources().into_iter().map(|resource| {
            let handle = format!("{} {}", resource.kind, resource.id);
            [
                resource.name.clone().unwrap_or_default(),
                handle,
                DecimalBytes(resource.bytes as u64).to_string(),
                resource.uses.to_string(),
            ]
        });
        table(
            out,
            "Resources",
            ["Name", "Handle", "Memory", "Uses"],
            resources.collect(),
        )?;
        let markers = census
            .notes
            .markers
            .iter()
            .map(|(tick, text)| [text.clone(), tick.to_string()]);
        table(out, "Markers", ["Text", "Tick"], markers.collect())?;
        writeln!(out, "</html>")
    }
}

fn table<const N: usize>(
    out: &mut String,
    title: &str,
    headings: [&str; N],
    rows: Vec<[String; N]>,
) -> fmt::Result {
    if rows.is_empty() {
        return Ok(());
    }
    let note = if rows.len() > MAX_ROWS {
        format!(" <small>the first {MAX_ROWS} of {}</small>", rows.len())
    } else {
        String::new()
    };
    writeln!(
        out,
        "<h2>{title}{note}</h2>\n<table>\n<tr><th>{}",
        headings.join("<th>")
    )?;
    for row in rows.iter().take(MAX_ROWS) {
        writeln!(
            out,
            "<tr><td>{}",
            row.each_ref()
                .map(|cell| Escaped(cell).to_string())
                .join("<td>")
        )?;
    }
    writeln!(out, "</table>")
}
