//! Ticks as a looping GIF.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::path::Path;

use anyhow::Result;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::selection::{Selection, flattened};
use crate::files::write_file;

/// Browsers slow down a GIF that asks for more pictures a second than this.
const MAX_RATE: u32 = 50;
/// The palette is learnt from as few as one pixel in this many.
const SAMPLING: usize = 30;
/// The one index that has no colour, and lets the last picture show through.
const UNCHANGED: u8 = u8::MAX;

pub(super) fn write(mut selection: Selection, path: &Path) -> Result<()> {
    let size = selection.fix_size()?;
    let rate = selection.reel.header().tick_rate;
    let width = u16::try_from(size.x)?;
    let height = u16::try_from(size.y)?;
    selection.every = selection.every.or(NonZeroU32::new(rate.div_ceil(MAX_RATE)));
    let ticks = selection.ticks.clone();
    let every = u64::from(selection.every());
    // Delays are whole hundredths of a second, so each is rounded from the start and none adds up.
    let hundredths = |tick: u64| {
        ((tick.min(ticks.end) - ticks.start) * 100 + u64::from(rate) / 2) / u64::from(rate)
    };
    write_file(path, |out| {
        let mut encoder = Encoder::new(out, width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let mut shown = Vec::new();
        selection.pictures(|tick, picture| {
            let pixels = flattened(picture);
            let mut frame = Frame {
                width,
                height,
                ..changes(&shown, &pixels)
            };
            shown = pixels;
            frame.delay =
                (hundredths(tick.0 + every) - hundredths(tick.0)).clamp(2, u16::MAX.into()) as u16;
            Ok(encoder.write_frame(&frame)?)
        })?;
        encoder.into_inner()?;
        Ok(())
    })
}

/// The pixels that differ from those `shown`, with a palette made for them alone. What stands
/// still then costs almost nothing, and does not shimmer as palettes change.
fn changes(shown: &[u8], pixels: &[u8]) -> Frame<'static> {
    let shown = shown.as_chunks::<4>().0;
    let pixels = pixels.as_chunks::<4>().0;
    let changed = || {
        pixels
            .iter()
            .enumerate()
            .map(|(at, pixel)| Some(*pixel).filter(|pixel| shown.get(at) != Some(pixel)))
    };
    let mut indices = HashMap::new();
    for pixel in changed().flatten() {
        let next = indices.len();
        if *indices.entry(pixel).or_insert(next) == usize::from(UNCHANGED) {
            break;
        }
    }
    let (mut palette, buffer): (Vec<u8>, Vec<u8>) = if indices.len() <= usize::from(UNCHANGED) {
        // Few enough colours to keep exactly, as in pixel art.
        let mut palette = vec![[0; 3]; indices.len()];
        for (&[color @ .., _], &index) in indices.iter() {
            palette[index] = color;
        }
        (
            palette.into_flattened(),
            changed()
                .map(|pixel| pixel.map_or(UNCHANGED, |pixel| indices[&pixel] as u8))
                .collect(),
        )
    } else {
        let samples: Vec<u8> = changed().flatten().flatten().collect();
        let sampling = (samples.len() / 40_000).clamp(1, SAMPLING) as i32;
        let learnt = NeuQuant::new(sampling, UNCHANGED.into(), &samples);
        // Searching the palette is slow, and neighbours are often alike.
        let mut recent = vec![([0; 4], 0); 1 << 16];
        let mut nearest = |pixel: [u8; 4]| {
            let slot =
                &mut recent[(u32::from_le_bytes(pixel).wrapping_mul(0x9e37_79b1) >> 16) as usize];
            if slot.0 != pixel {
                *slot = (pixel, learnt.index_of(&pixel) as u8);
            }
            slot.1
        };
        (
            learnt.color_map_rgb(),
            changed()
                .map(|pixel| pixel.map_or(UNCHANGED, &mut nearest))
                .collect(),
        )
    };
    palette.resize(256 * 3, 0);
    Frame {
        palette: Some(palette),
        buffer: buffer.into(),
        transparent: Some(UNCHANGED),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}
