//! Finding the draws that cover a pixel.

use anyhow::Result;
use tickreel::internal::protocol::frame::Command;
use tickreel::internal::protocol::resource::Ledger;
use tickreel::prelude::*;

use super::offscreen::OffscreenPainter;
use super::view_mode::{ViewMode, on_screen};

/// The most draws that are listed for one pixel.
const MAX_TOUCHES: usize = 32;

/// One sprite or mesh of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Draw {
    pub(super) command: usize,
    pub(super) instance: usize,
}

/// The draws whose geometry covers a pixel, last first. It halves the frame until each is alone, so
/// a few dozen pictures find them among any number.
pub(super) fn touching(
    offscreen: &OffscreenPainter,
    ledger: &Ledger,
    frame: &[u8],
    size: UVec2,
    pixel: UVec2,
) -> Result<Vec<Draw>> {
    let each = |(command, what): (usize, Command<'_>)| {
        (0..what.draws()).map(move |instance| Draw { command, instance })
    };
    let draws: Vec<_> = on_screen(frame).flat_map(each).collect();
    let white = ViewMode::Overdraw.whiten(ledger);
    let mut found = Vec::new();
    let mut ranges = Vec::new();
    ranges.push(0..draws.len());
    while let Some(range) = ranges.pop().filter(|_| found.len() < MAX_TOUCHES) {
        let picture = offscreen.draw(
            &white,
            ViewMode::Overdraw.rewrite(ledger, frame, range.clone()),
            size,
        )?;
        match range.len() {
            _ if picture.pixel(pixel.x, pixel.y)[0] == 0 => {}
            1 => found.push(draws[range.start]),
            length => ranges.extend([
                range.start..range.start + length / 2,
                range.start + length / 2..range.end,
            ]),
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use tickreel::internal::protocol::frame::{SpriteLook, SpritePlace};
    use tickreel::internal::protocol::wire::{Encoder, Items, Wire};
    use tickreel::internal::server::painter::Backend;

    use super::*;

    #[test]
    fn a_pixels_draws_are_found_among_many_and_counted_as_overdraw() {
        let size = UVec2::splat(64);
        let mut frame = Encoder::default();
        let quad = Rect::centered(Vec2::ZERO, Vec2::splat(5.0));
        let look = SpriteLook {
            texture: None,
            uv: Rect::UNIT,
            quad,
            angle: 0.0.into(),
            transposed: false,
            blend: Blend::Alpha,
        };
        let places: Vec<_> = (0..30_u8)
            .map(|index| Vec2::splat(f32::from(index) * 2.0 + 0.5))
            .map(|now| SpritePlace {
                before: now,
                now,
                tint: Color::BLACK,
            })
            .collect();
        Command::Canvas {
            viewport: Rect::new(0.0, 0.0, 64.0, 64.0),
            camera: Camera2d::at(Vec2::splat(32.0)).into(),
        }
        .put(&mut frame);
        Command::Sprites {
            look,
            places: Items::new(&places),
        }
        .put(&mut frame);

        let offscreen = OffscreenPainter::new(Backend::Es2);
        let ledger = Ledger::default();
        let found = touching(&offscreen, &ledger, &frame.bytes, size, UVec2::splat(20)).unwrap();
        assert_eq!(
            found,
            [11, 10, 9].map(|instance| Draw {
                command: 1,
                instance
            })
        );
        let (ledger, heat) = ViewMode::Overdraw.apply(&ledger, &frame.bytes);
        assert_eq!(
            offscreen.draw(&ledger, heat, size).unwrap().pixel(20, 20),
            [192, 72, 30, 255]
        );
    }
}
