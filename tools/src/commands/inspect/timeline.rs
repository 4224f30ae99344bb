//! The timeline: cost, markers, input, sounds and a watch, with the controls for moving along it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use egui::{
    Align2, Color32, ComboBox, DragValue, FontId, Key, Rect, RichText, Sense, Stroke, Ui, pos2,
    vec2,
};
use tickreel::internal::protocol::Tick;
use tickreel::internal::reel::Reel;

use super::plot;
use super::scan::ReelScan;
use crate::excerpt::Excerpt;
use crate::files::write_file;

const COST: Color32 = Color32::from_rgb(0x4c, 0x7f, 0xd0);
const INPUT: Color32 = Color32::from_rgb(0x7b, 0xf1, 0x78);
const SOUND: Color32 = Color32::from_rgb(0xff, 0x8a, 0xe2);
const FAILED: Color32 = Color32::from_rgb(0xff, 0x5d, 0x73);

pub(super) struct TimelinePanel {
    pub(super) tick: Tick,
    ticks: Range<u64>,
    /// While playing, the part of a tick that has passed.
    playing: Option<f32>,
    /// The first and last ticks to save.
    range: [u64; 2],
    saved: String,
    /// Which watch is plotted, if the reel has that many.
    plotted: usize,
    scan: ReelScan,
}

impl TimelinePanel {
    pub(super) fn new(reel: &Reel, tick: Tick) -> Result<Self> {
        let ticks = reel.ticks();
        Ok(Self {
            tick,
            range: [ticks.start, ticks.end - 1],
            ticks,
            playing: None,
            saved: String::new(),
            plotted: 0,
            scan: ReelScan::start(reel.path())?,
        })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, reel: &Reel) {
        self.scan.catch_up();
        ui.add_space(4.0);
        ui.horizontal(|ui| self.controls(ui, reel));
        if let Some(passed) = &mut self.playing {
            *passed += reel.header().tick_rate as f32 / 60.0;
            self.tick.0 += *passed as u64;
            self.playing = Some(passed.fract()).filter(|_| self.tick.0 + 1 < self.ticks.end);
        }
        self.strip(ui);
        self.tick.0 = self.tick.0.clamp(self.ticks.start, self.ticks.end - 1);
    }

    pub(super) fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// The choice of a watch, and the way to the next failed check.
    fn notes(&mut self, ui: &mut Ui, free: bool) {
        let names = &self.scan.watches;
        if !names.is_empty() {
            let name = |index: usize| names.get(index).map_or("no watch", String::as_str);
            ComboBox::from_id_salt("watch").show_index(
                ui,
                &mut self.plotted,
                names.len() + 1,
                name,
            );
        }
        let later = self
            .scan
            .failed_checks()
            .find(|(tick, _)| *tick > self.tick);
        if let Some((tick, name)) = later.or(self.scan.failed_checks().next()) {
            let button = ui.button(RichText::new("Failed check").color(FAILED));
            if button.on_hover_text(format!("F: {name}")).clicked()
                || free && ui.input(|input| input.key_pressed(Key::F))
            {
                self.tick = *tick;
                self.playing = None;
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui, reel: &Reel) {
        let free = ui.memory(|memory| memory.focused().is_none());
        let all = self.ticks.start..=self.ticks.end - 1;
        let mut asked = |label, key| {
            ui.button(label).on_hover_text(format!("{key:?}")).clicked()
                || free && ui.input(|input| input.key_pressed(key))
        };
        let now = self.tick.0;
        for (label, key, to) in [
            ("First", Key::Home, 0),
            ("Back", Key::ArrowLeft, now.saturating_sub(1)),
            ("Step", Key::ArrowRight, now + 1),
            ("Last", Key::End, u64::MAX),
        ] {
            if asked(label, key) {
                self.tick.0 = to.clamp(*all.start(), *all.end());
                self.playing = None;
            }
        }
        if asked(
            if self.playing.is_some() {
                "Pause"
            } else {
                "Play"
            },
            Key::Space,
        ) {
            self.playing = self.playing.xor(Some(0.0));
        }
        ui.add(
            DragValue::new(&mut self.tick.0)
                .range(all.clone())
                .prefix("tick "),
        );
        ui.separator();
        for (end, label) in self.range.iter_mut().zip(["From here", "To here"]) {
            if ui.button(label).clicked() {
                *end = self.tick.0;
            }
            ui.add(DragValue::new(end).range(all.clone()));
        }
        if ui.button("Save range").clicked() {
            self.saved = save(reel.path(), self.range).map_or_else(
                |error| format!("{error:#}"),
                |path| format!("Saved {}", path.display()),
            );
            eprintln!("{}", self.saved);
        }
        self.notes(ui, free);
        ui.label(&self.saved);
        for (color, name) in [
            (COST, "draws"),
            (INPUT, "input"),
            (SOUND, "sounds"),
            (Color32::GOLD, "markers"),
        ] {
            _ = ui.colored_label(color, name);
        }
    }

    fn strip(&mut self, ui: &mut Ui) {
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), 84.0), Sense::click_and_drag());
        let area = response.rect;
        let length = (self.ticks.end - self.ticks.start) as f32;
        if let Some(at) = response.interact_pointer_pos() {
            self.tick.0 = self.ticks.start + ((at.x - area.left()) / area.width() * length) as u64;
            self.playing = None;
        }
        let x = |tick: u64| {
            area.left()
                + (tick.saturating_sub(self.ticks.start) as f32 / length).min(1.0) * area.width()
        };
        let bar = |ticks: Range<u64>, top: f32, bottom: f32, color| {
            let left = x(ticks.start).floor();
            let right = x(ticks.end).ceil();
            painter.rect_filled(
                Rect::from_min_max(
                    pos2(left, area.top() + top),
                    pos2(right, area.top() + bottom),
                ),
                0.0,
                color,
            );
        };
        bar(self.ticks.clone(), 0.0, 84.0, Color32::from_gray(14));
        bar(
            self.range[0]..self.range[1] + 1,
            0.0,
            84.0,
            Color32::from_gray(36),
        );

        let most = self
            .scan
            .columns
            .iter()
            .map(|column| column.cost)
            .max()
            .unwrap_or(0)
            .max(1);
        let mut written_to = f32::MIN;
        for (column, index) in self.scan.columns.iter().zip(0..) {
            let first = self.ticks.start + index * self.scan.ticks_each;
            let ticks = first..first + self.scan.ticks_each;
            bar(
                ticks.clone(),
                64.0 - 46.0 * column.cost as f32 / most as f32,
                64.0,
                COST,
            );
            for (_, top, color) in [(column.input, 67.0, INPUT), (column.sound, 76.0, SOUND)]
                .into_iter()
                .filter(|row| row.0)
            {
                bar(ticks.clone(), top, top + 6.0, color);
            }
        }
        let width = x(self.ticks.start + self.scan.ticks_each) - area.left();
        let plot_area = area
            .with_min_y(area.top() + 18.0)
            .with_max_y(area.top() + 64.0);
        plot::draw(&painter, plot_area, &self.scan.columns, width, self.plotted);
        for column in &self.scan.columns {
            for (notes, color) in [
                (&column.failed_checks, FAILED),
                (&column.markers, Color32::GOLD),
            ] {
                for (tick, text) in notes {
                    painter.vline(x(tick.0), area.y_range(), Stroke::new(1.0, color));
                    if x(tick.0) > written_to {
                        let at = pos2(x(tick.0) + 3.0, area.top() + 1.0);
                        let font = FontId::proportional(12.0);
                        written_to = painter
                            .text(at, Align2::LEFT_TOP, text, font, color)
                            .right();
                    }
                }
            }
        }
        painter.vline(
            x(self.tick.0),
            area.y_range(),
            Stroke::new(2.0, Color32::WHITE),
        );
    }
}

/// Writes the ticks beside the reel, under its name and their numbers.
fn save(reel: &Path, [from, to]: [u64; 2]) -> Result<PathBuf> {
    ensure!(from <= to, "tick {from} is after tick {to}");
    let path = reel.with_file_name(format!(
        "{}-{from}-{to}.reel",
        reel.file_stem().unwrap_or_default().display()
    ));
    ensure!(!path.exists(), "{} exists already", path.display());
    let mut source = Reel::open(reel)?;
    write_file(&path, |out| {
        Excerpt {
            ticks: from..to + 1,
            journal: true,
        }
        .copy(&mut source, out)
    })?;
    Ok(path)
}
