//! Ticks as a looping GIF.

use std::num::NonZeroU32;
use std::path::Path;

use anyhow::Result;
use gif::{Encoder, Frame, Repeat};

use super::shoot::{Shoot, flattened};
use crate::files::write_file;

/// Browsers slow down a GIF that asks for more pictures a second than this.
const MAX_RATE: u32 = 50;
/// The palette is learnt from one pixel in this many.
const SAMPLING: i32 = 20;

pub(super) fn write(mut shoot: Shoot, path: &Path) -> Result<()> {
    let (size, rate) = (shoot.fix_size()?, shoot.reel.header().tick_rate);
    let (width, height) = (u16::try_from(size.x)?, u16::try_from(size.y)?);
    shoot.every = shoot.every.or(NonZeroU32::new(rate.div_ceil(MAX_RATE)));
    let (ticks, every) = (shoot.ticks.clone(), u64::from(shoot.every()));
    // Delays are whole hundredths of a second, so each is rounded from the start and none adds up.
    let hundredths = |tick: u64| {
        ((tick.min(ticks.end) - ticks.start) * 100 + u64::from(rate) / 2) / u64::from(rate)
    };
    write_file(path, |out| {
        let mut encoder = Encoder::new(out, width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        shoot.pictures(|tick, picture| {
            let mut frame =
                Frame::from_rgba_speed(width, height, &mut flattened(picture), SAMPLING);
            frame.delay =
                (hundredths(tick.0 + every) - hundredths(tick.0)).clamp(2, u16::MAX.into()) as u16;
            Ok(encoder.write_frame(&frame)?)
        })?;
        encoder.into_inner()?;
        Ok(())
    })
}
