//! The ticks to be exported, and how they are drawn.

use std::num::NonZeroU32;
use std::ops::Range;

use anyhow::Result;
use tickreel::internal::protocol::Tick;
use tickreel::internal::protocol::glam::UVec2;
use tickreel::internal::reel::Reel;
use tickreel::internal::server::painter::{Output, Picture};
use tickreel::internal::{BackendFlag, parse_size};

use crate::progress::each_tick;
use crate::reel_painter::ReelPainter;

#[derive(clap::Args)]
pub(super) struct PictureFlags {
    /// The renderer
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(super) backend: BackendFlag,
    /// The size of the pictures [default: the player's]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(super) size: Option<UVec2>,
}

pub(super) struct Selection {
    pub(super) reel: Reel,
    pub(super) ticks: Range<u64>,
    pub(super) flags: PictureFlags,
    pub(super) every: Option<NonZeroU32>,
}

impl Selection {
    /// A painter that is ready for the first tick.
    pub(super) fn reel_painter(&mut self, output: Output) -> Result<ReelPainter> {
        self.reel.seek(Tick(self.ticks.start))?;
        ReelPainter::new(output, self.flags.backend.into(), &self.reel.state().ledger)
    }

    /// Holds all pictures to the size of the first, as a film needs, and gives that size.
    pub(super) fn fix_size(&mut self) -> Result<UVec2> {
        self.reel.seek(Tick(self.ticks.start + 1))?;
        Ok(*self.flags.size.get_or_insert(self.reel.state().size))
    }

    /// Ticks from one picture to the next.
    pub(super) fn every(&self) -> u32 {
        self.every.map_or(1, NonZeroU32::get)
    }

    pub(super) fn pictures(
        &mut self,
        mut take: impl FnMut(Tick, Picture) -> Result<()>,
    ) -> Result<()> {
        let mut reel_painter = self.reel_painter(Output::Headless)?;
        let every = u64::from(self.every());
        each_tick(&mut self.reel, self.ticks.clone(), |record, state| {
            reel_painter.follow(record);
            if !(record.tick.0 - self.ticks.start).is_multiple_of(every) {
                return Ok(());
            }
            take(
                record.tick,
                reel_painter.picture(record, self.flags.size.unwrap_or(state.size))?,
            )
        })
    }
}

/// The picture's pixels as a window would show them: opaque, over black.
pub(super) fn flattened(picture: Picture) -> Vec<u8> {
    let mut pixels = picture.pixels;
    for [color @ .., alpha] in pixels
        .as_chunks_mut::<4>()
        .0
        .iter_mut()
        .filter(|pixel| pixel[3] != u8::MAX)
    {
        *color = color.map(|channel| ((u32::from(channel) * u32::from(*alpha) + 127) / 255) as u8);
        *alpha = u8::MAX;
    }
    pixels
}
