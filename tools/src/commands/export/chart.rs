//! A value for each tick, drawn as SVG.

use std::fmt::{self, Write};
use std::ops::Range;

use tickreel::internal::protocol::Tick;

/// A longer reel has several ticks to a column, which shows the highest of them.
const MAX_COLUMNS: u64 = 600;

pub(super) struct Chart {
    title: &'static str,
    ticks: Range<u64>,
    /// The highest value in each column, and the first tick that has it.
    columns: Vec<Option<(u64, Tick)>>,
}

impl Chart {
    pub(super) fn new(title: &'static str, ticks: Range<u64>) -> Self {
        Self {
            title,
            columns: vec![None; (ticks.end - ticks.start).min(MAX_COLUMNS) as usize],
            ticks,
        }
    }

    pub(super) fn add(&mut self, tick: Tick, value: u64) {
        let index = self.column(tick);
        if self.columns[index].is_none_or(|(highest, _)| value > highest) {
            self.columns[index] = Some((value, tick));
        }
    }

    /// Draws the chart, with a line at each of `marks`.
    pub(super) fn write(&self, marks: impl Iterator<Item = Tick>, out: &mut String) -> fmt::Result {
        let (peak, at) = self
            .columns
            .iter()
            .flatten()
            .rev()
            .copied()
            .max_by_key(|(value, _)| *value)
            .unwrap_or_default();
        writeln!(
            out,
            "<figure class=chart><figcaption>{} <small>at most {peak}, in tick {at}</small></figcaption>",
            self.title
        )?;
        writeln!(
            out,
            r#"<svg role="img" aria-label="{}" viewBox="0 0 {} 100" preserveAspectRatio="none">"#,
            self.title,
            self.columns.len()
        )?;
        for (x, (value, tick)) in self.columns.iter().flatten().enumerate() {
            let height = *value as f64 * 96.0 / peak.max(1) as f64;
            writeln!(
                out,
                r#"<rect x="{x}" y="{:.1}" width="1" height="{height:.1}"><title>tick {tick}: {value}</title></rect>"#,
                100.0 - height
            )?;
        }
        let mut marks: Vec<_> = marks.map(|tick| self.column(tick)).collect();
        marks.dedup();
        for x in marks.iter() {
            writeln!(out, r#"<path d="M{x}.5 0v100"/>"#)?;
        }
        writeln!(
            out,
            "</svg><div><span>tick {}</span><span>{}</span></div></figure>",
            self.ticks.start,
            self.ticks.end - 1
        )
    }

    fn column(&self, tick: Tick) -> usize {
        ((tick.0 - self.ticks.start) * self.columns.len() as u64
            / (self.ticks.end - self.ticks.start)) as usize
    }
}
