//! The parts of a decoded sound that are meant to be heard.

use std::collections::VecDeque;
use std::ops::Range;

use crate::mp4::edits::Edit;

/// How much of a pause is made at a time, in frames.
const PAUSE_STEP: u64 = 4096;

pub(super) struct Cut {
    /// For each part to come, the frame at which it is heard, and its frames in the file.
    parts: VecDeque<(u64, Range<u64>)>,
    /// Decoded samples that have not been looked at, and the frame of the first.
    pub(super) waiting: Vec<f32>,
    read: u64,
    /// How many frames have been given.
    pub(super) written: u64,
}

impl Cut {
    pub(super) fn first(frames: u64) -> Self {
        Self::of([(0, 0..frames)].into())
    }

    pub(super) fn edited(edits: &[Edit], rate: u32) -> Self {
        let frame = |seconds: f64| (seconds * f64::from(rate)).round() as u64;
        Self::of(
            edits
                .iter()
                .map(|edit| (frame(edit.at), frame(edit.from)..frame(edit.to)))
                .collect(),
        )
    }

    fn of(parts: VecDeque<(u64, Range<u64>)>) -> Self {
        Self {
            parts,
            waiting: Vec::new(),
            read: 0,
            written: 0,
        }
    }

    /// The most frames that it gives.
    pub(super) fn length(&self) -> u64 {
        self.parts
            .back()
            .map_or(0, |(at, part)| at.saturating_add(part.end - part.start))
    }

    /// Appends what is heard next, which takes some of what is waiting unless it is a pause.
    /// Returns false after the last part.
    pub(super) fn take(&mut self, channels: usize, out: &mut Vec<f32>) -> bool {
        let Some((at, part)) = self.parts.front() else {
            return false;
        };
        if self.written < *at {
            let pause = (at - self.written).min(PAUSE_STEP);
            out.resize(out.len() + pause as usize * channels, 0.0);
            self.written += pause;
            return true;
        }
        let frames = (self.waiting.len() / channels) as u64;
        let [start, end] =
            [part.start, part.end].map(|it| it.saturating_sub(self.read).min(frames));
        out.extend(
            self.waiting
                .drain(..end as usize * channels)
                .skip(start as usize * channels),
        );
        self.read += end;
        self.written += end - start;
        if self.read >= part.end {
            self.parts.pop_front();
        }
        true
    }
}
