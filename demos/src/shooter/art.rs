//! The shooter's glowing ships and bullets, and the stars behind them.

use tickreel::camera::Wrapping;
use tickreel::prelude::*;

use crate::props::{STAGE, stencil};

#[derive(Debug)]
pub(super) struct Art {
    pub(super) ship: Sprite,
    pub(super) drone: Sprite,
    pub(super) spinner: Sprite,
    pub(super) mother: Sprite,
    pub(super) glow: Sprite,
    pub(super) orbs: [Sprite; 3],
    stars: Vec<(Vec2, f32)>,
}

impl Art {
    pub(super) fn new(cx: &mut Context) -> Result<Self> {
        let mut sprite = |image: Image, size: f32| -> Result<Sprite> {
            Ok(
                Sprite::new(cx.texture(&image, Sampling::LINEAR.mipmapped())?)
                    .size(Vec2::splat(size)),
            )
        };
        let star = |points: u8, inner: f32| {
            let corner = |index: u8| {
                Vec2::from_angle(f32::from(index) * math::PI / f32::from(points))
                    * [0.7, inner][usize::from(index % 2)]
            };
            (0..points * 2).map(corner).collect::<Vec<_>>()
        };
        let arrow = [
            (0.0, -0.75),
            (0.22, 0.0),
            (0.65, 0.55),
            (0.2, 0.42),
            (0.0, 0.28),
            (-0.2, 0.42),
            (-0.65, 0.55),
            (-0.22, 0.0),
        ]
        .map(Vec2::from);
        let claw = [
            (0.0, 0.65),
            (0.3, 0.05),
            (0.62, 0.3),
            (0.62, -0.45),
            (0.0, -0.2),
            (-0.62, -0.45),
            (-0.62, 0.3),
            (-0.3, 0.05),
        ]
        .map(Vec2::from);
        let mut random = Random::new(2);
        Ok(Self {
            ship: sprite(hull(&arrow, 0x4df3ff), 28.0)?,
            drone: sprite(hull(&claw, 0xffb347), 26.0)?,
            spinner: sprite(hull(&star(4, 0.3), 0xff4f9a), 36.0)?,
            mother: sprite(hull(&star(8, 0.48), 0xb388ff), 72.0)?,
            glow: sprite(
                stencil(64, |at| (1.0 - at.length()).max(0.0) * (1.0 - at.length())),
                10.0,
            )?
            .blend(Blend::Add),
            orbs: [
                sprite(orb(0xff9a3c), 7.0)?,
                sprite(orb(0xff4f9a), 7.0)?,
                sprite(orb(0x9d7bff), 6.0)?,
            ],
            stars: (0..140)
                .map(|_| {
                    (
                        vec2(random.unit(), random.unit()) * STAGE,
                        random.float(0.2..1.0),
                    )
                })
                .collect(),
        })
    }

    /// Draws the sky as it is after flying `distance`.
    pub(super) fn draw_sky(&self, canvas: &mut Canvas<'_>, distance: Smooth<f32>) {
        for (at, size, color) in [
            (vec2(70.0, 70.0), 42.0, 0x3b1a6b),
            (vec2(340.0, 210.0), 46.0, 0x0f3a66),
            (vec2(260.0, 20.0), 26.0, 0x561a4a),
        ] {
            canvas.sprite(
                self.glow.scale(Vec2::splat(size)).tint(Color::hex(color)),
                at,
            );
        }
        for &(start, nearness) in &self.stars {
            let mut at = distance.map(|distance| start + Vec2::Y * distance * nearness * nearness);
            Wrapping::new(STAGE).wrap_smooth(&mut at);
            canvas.sprite(
                Sprite::solid(Color::hex(0xbfd4ff).faded(nearness * 0.7))
                    .size(vec2(1.0, 3.0 * nearness) * nearness),
                at,
            );
        }
    }
}

/// A dark hull with a neon edge and a bright core.
fn hull(outline: &[Vec2], color: u32) -> Image {
    Image::from_fn(UVec2::splat(128), |at| {
        let at = (at.as_vec2() + 0.5) / 64.0 - 1.0;
        let color = Color::hex(color);
        let mut distance = f32::MAX;
        let mut inside = false;
        for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            distance = distance.min(at.distance(a.lerp(
                b,
                ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0),
            )));
            inside ^= (a.y > at.y) != (b.y > at.y)
                && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
        }
        let line = (1.5 - distance * 30.0).clamp(0.0, 1.0);
        let base = if inside {
            Color::hex(0x0a0c20).lerp(color, 0.25)
        } else {
            color.faded((0.45 - distance * 2.0).max(0.0))
        };
        base.lerp(color.lerp(Color::WHITE, 0.35), line)
            .lerp(Color::WHITE, (2.5 - at.length() * 22.0).clamp(0.0, 1.0))
    })
}

fn orb(color: u32) -> Image {
    Image::from_fn(UVec2::splat(32), |at| {
        let radius = ((at.as_vec2() + 0.5) / 16.0 - 1.0).length();
        Color::hex(color)
            .lerp(Color::WHITE, (2.0 - radius * 5.0).clamp(0.0, 1.0))
            .faded((2.6 - radius * 2.6).clamp(0.0, 1.0))
    })
}
