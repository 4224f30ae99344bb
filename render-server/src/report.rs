//! The figures that a server gives at the end.

use crate::Timings;
use crate::painter::{Findings, Picture, Totals};

/// What a server did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The renderer's figures.
    pub totals: Totals,
    /// What the recording GL saw, if it ran.
    pub findings: Findings,
    /// Pictures shown. Interpolation may show several for a tick, and an unchanged one is skipped.
    pub frames_drawn: u64,
    /// Ticks whose frame gave way to a newer one before it could be shown.
    pub frames_dropped: u64,
    /// From one swap to the next, after ten frames of warm-up.
    pub frame_time: Timings,
    /// Issuing a frame's GL calls, after the same warm-up.
    pub draw_time: Timings,
    /// From an input event to the end of the swap that first shows its tick.
    pub input_latency: Timings,
    /// The last frame, if it was asked for and there was one.
    pub screenshot: Option<Picture>,
}

impl Report {
    pub(crate) fn before_any_frame(totals: Totals) -> Self {
        Self {
            totals,
            findings: Findings::default(),
            frames_drawn: 0,
            frames_dropped: 0,
            frame_time: Timings::default(),
            draw_time: Timings::default(),
            input_latency: Timings::default(),
            screenshot: None,
        }
    }
}
