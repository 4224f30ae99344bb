//! The F3 overlay.

use std::collections::VecDeque;
use std::fmt::Write;

use glam::{Vec2, vec2};
use tickreel_protocol::{Rect, ShortText, Watch};

use super::Statistics;
use crate::draw::{Canvas, Color, DebugText, Frame};

const HISTORY: usize = 96;
const WIDTH: f32 = 2.0 * HISTORY as f32;
const COLUMNS: usize = WIDTH as usize / 8;
const BACKGROUND: Color = Color::hex(0x0b0d1a);
const GOOD: Color = Color::hex(0x7bf178);
const LATE: Color = Color::hex(0xff5d73);

/// What logic itself knows of what the game is using.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub(crate) frame_bytes: usize,
    pub(crate) frame_capacity: usize,
    pub(crate) resource_bytes: usize,
    pub(crate) voices: usize,
    /// Release 0.1.0 does not show them.
    pub(crate) triangles: Option<usize>,
    pub(crate) tick_length: f32,
}

#[derive(Debug)]
pub(crate) struct Overlay {
    pub(crate) shown: bool,
    history: VecDeque<Statistics>,
}

impl Overlay {
    pub(crate) fn new() -> Self {
        Self {
            shown: false,
            history: VecDeque::with_capacity(HISTORY),
        }
    }

    pub(crate) fn add(&mut self, statistics: Statistics) {
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(statistics);
    }

    pub(crate) fn draw(&self, frame: &mut Frame, usage: Usage) {
        let last = self.history.back().copied().unwrap_or_default();
        let origin = vec2(frame.size().x - WIDTH - 10.0, 10.0).floor();
        let canvas = &mut frame.canvas();
        canvas.rect(
            Rect::at(
                origin,
                vec2(WIDTH, 132.0 + usage.triangles.map_or(0.0, |_| 10.0)),
            )
            .grown(5.0),
            BACKGROUND.faded(0.85),
        );
        let (frames, seconds) = self.history.iter().fold((0.0, 0.0), |sum, tick| {
            (sum.0 + tick.frames as f32, sum.1 + tick.frame_time)
        });
        let mebibytes = |bytes: f32| bytes / (1 << 20) as f32;
        let text = DebugText::new(8.0);

        canvas.debug_text(
            format_args!("frames {:>13.1} fps", frames / f32::max(seconds, 1e-6)),
            text,
            origin,
        );
        self.graph(
            canvas,
            origin + vec2(0.0, 10.0),
            usage.tick_length,
            |tick| tick.longest_frame,
        );
        canvas.debug_text(
            format_args!("logic {:>15.2} ms", last.tick_time * 1e3),
            text,
            origin + vec2(0.0, 38.0),
        );
        self.graph(
            canvas,
            origin + vec2(0.0, 48.0),
            usage.tick_length,
            |tick| tick.tick_time,
        );
        let figures = format_args!(
            "draw calls {:>13}\nring {:>18.0}%\nframe {:>7} /{:>5} KiB\nvoices {:>17}\nresources {:>10.1} MiB\nmemory {:>13.1} MiB",
            last.draw_calls,
            last.ring_use * 100.0,
            usage.frame_bytes >> 10,
            usage.frame_capacity >> 10,
            usage.voices,
            mebibytes(usage.resource_bytes as f32),
            mebibytes(last.memory as f32),
        );
        canvas.debug_text(figures, text, origin + vec2(0.0, 75.0));
        if let Some(triangles) = usage.triangles {
            canvas.debug_text(
                format_args!("triangles {triangles:>14}"),
                text,
                origin + vec2(0.0, 135.0),
            );
        }
    }

    /// Lists the game's watches under the figures, as far as the screen goes.
    pub(crate) fn draw_watches(&self, frame: &mut Frame, watches: &[Watch]) {
        const LINE: f32 = 10.0;
        let corner = vec2(frame.size().x - WIDTH - 10.0, 162.0).floor();
        let room = ((frame.size().y - corner.y - 5.0) / LINE) as usize;
        let watches = &watches[..watches.len().min(room)];
        if watches.is_empty() {
            return;
        }
        let canvas = &mut frame.canvas();
        let size = vec2(WIDTH, LINE * watches.len() as f32 - 2.0);
        canvas.rect(Rect::at(corner, size).grown(5.0), BACKGROUND.faded(0.85));
        for (row, Watch { name, value }) in watches.iter().enumerate() {
            let mut shown = ShortText::default();
            let mut numbers = value.numbers();
            _ = match numbers.len() {
                2.. => numbers.try_for_each(|number| write!(shown, " {number:.1}")),
                1 if numbers.any(|number| number.fract() != 0.0) => write!(shown, " {value:.3}"),
                _ => write!(shown, " {value}"),
            };
            let name_width = name.chars().count().min(COLUMNS / 2);
            let width = COLUMNS - name_width;
            canvas.debug_text(
                format_args!("{name:.name_width$}{shown:>width$.width$}"),
                DebugText::new(8.0),
                corner + vec2(0.0, LINE * row as f32),
            );
        }
    }

    /// A bar for each tick. The line across the middle is the length of one.
    fn graph(
        &self,
        canvas: &mut Canvas<'_>,
        corner: Vec2,
        budget: f32,
        seconds: fn(&Statistics) -> f32,
    ) {
        canvas.rect(
            Rect::at(corner + vec2(0.0, 12.0), vec2(WIDTH, 1.0)),
            Color::WHITE.faded(0.3),
        );
        for (index, share) in self
            .history
            .iter()
            .map(|tick| seconds(tick) / budget)
            .enumerate()
        {
            let height = (share * 12.0).clamp(1.0, 24.0).round();
            canvas.rect(
                Rect::at(
                    corner + vec2(2.0 * index as f32, 24.0 - height),
                    vec2(2.0, height),
                ),
                if share > 1.25 { LATE } else { GOOD },
            );
        }
    }
}
