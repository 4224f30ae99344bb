//! The sky, clouds and hills behind the platformer.

use tickreel::camera::Parallax;
use tickreel::math::{TAU, sin};
use tickreel::prelude::*;

const SIZE: UVec2 = uvec2(320, 160);

#[derive(Debug)]
pub(super) struct Scenery([Parallax; 4]);

impl Scenery {
    pub(super) fn new(cx: &mut Context) -> Result<Self> {
        let mut layer =
            |paint: &dyn Fn(Vec2) -> Color, top: f32, factor: f32| -> Result<Parallax> {
                let texture = cx.texture(
                    &Image::from_fn(SIZE, |at| paint(at.as_vec2())),
                    Sampling::NEAREST,
                )?;
                Ok(Parallax::new(
                    texture,
                    Rect::at(vec2(0.0, top), SIZE.as_vec2()),
                    vec2(factor, 0.1),
                )
                .repeating(true, false))
            };
        Ok(Self([
            layer(&clouds, -85.0, 0.08)?,
            layer(&mountains, -35.0, 0.18)?,
            layer(&hills, 10.0, 0.35)?,
            layer(&pines, 35.0, 0.55)?,
        ]))
    }

    pub(super) fn draw_sky(&self, frame: &mut Frame) {
        let corners = Rect::at(Vec2::ZERO, frame.size()).corners();
        let top = Color::hex(0x4aa8f0);
        let bottom = Color::hex(0xffeccc);
        frame.canvas().shaded_polygon(
            corners.into_iter().zip([top, top, bottom, bottom]),
            Color::WHITE,
        );
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        for layer in &self.0 {
            layer.draw(canvas);
        }
    }
}

/// A wave that fits `count` times across a layer, so that the layer repeats with no join.
fn wave(at: Vec2, count: f32) -> f32 {
    sin(at.x * TAU * count / SIZE.x as f32 + count)
}

fn clouds(at: Vec2) -> Color {
    let puff = |base: Vec2| {
        [(-15.0, 8.0), (-3.0, 14.0), (11.0, 10.0), (22.0, 6.0)]
            .into_iter()
            .any(|(x, radius)| at.distance(base + vec2(x, -2.0)) < radius)
    };
    match [vec2(40.0, 40.0), vec2(150.0, 62.0), vec2(255.0, 30.0)]
        .into_iter()
        .find(|&base| at.y < base.y && puff(base))
    {
        Some(base) if at.y > base.y - 4.0 => Color::hex(0xdcecfb),
        Some(_) => Color::WHITE,
        None => Color::TRANSPARENT,
    }
}

fn mountains(at: Vec2) -> Color {
    let peak = [
        (50.0, 8.0),
        (135.0, 28.0),
        (215.0, 2.0),
        (290.0, 34.0),
        (-30.0, 34.0),
    ]
    .into_iter()
    .find(|(x, top)| at.y > top + (at.x - x).abs() * 0.85);
    match peak {
        Some((_, top)) if top < 10.0 && at.y < 24.0 + 3.0 * wave(at, 30.0) => Color::hex(0xf2f7ff),
        Some((x, _)) => Color::hex(if at.x < x + (at.y * 0.15) {
            0xa3bde6
        } else {
            0x8fa9da
        }),
        None => Color::TRANSPARENT,
    }
}

fn hills(at: Vec2) -> Color {
    match at.y - (22.0 + 10.0 * wave(at, 2.0) + 5.0 * wave(at, 5.0)) {
        ..0.0 => Color::TRANSPARENT,
        ..2.0 => Color::hex(0xa5dcae),
        _ => Color::hex(0x7fc4a0),
    }
}

fn pines(at: Vec2) -> Color {
    let trunk = vec2((at.x / 16.0).floor() * 16.0 + 7.5, 0.0);
    let below = at.y - (14.0 + 9.0 * wave(trunk, 3.0) + 5.0 * wave(trunk, 7.0));
    if below > 0.0 && (at.x - trunk.x).abs() < below * 0.22 + (below % 6.0) * 0.4 {
        Color::hex(0x4f9e8c)
    } else {
        Color::TRANSPARENT
    }
}
