//! The bar that shows where in a reel the picture is.

use glam::{Vec2, vec2};
use tickreel_protocol::frame::{Blend, Command, FramePool, SharedFrame, SpriteLook, SpritePlace};
use tickreel_protocol::wire::{Encoder, Items, Wire};
use tickreel_protocol::{Camera2d, Color, Rect, Scaling, Stage};

/// The bar's share of the window's height.
const HEIGHT: f32 = 0.012;

pub(super) struct ScrubBar {
    pool: FramePool,
    bytes: Encoder,
}

impl ScrubBar {
    pub(super) fn new() -> Self {
        Self {
            pool: FramePool::new(0, 0),
            bytes: Encoder::default(),
        }
    }

    /// A copy of `frame` with the bar along the bottom, filled as far as `progress`.
    pub(super) fn over(&mut self, frame: &[u8], progress: f32) -> SharedFrame {
        self.bytes.clear();
        self.bytes.bytes.extend_from_slice(frame);
        Command::Target { texture: None }.put(&mut self.bytes);
        Command::Stage {
            stage: Stage {
                size: Vec2::ONE,
                scaling: Scaling::Stretch,
            },
        }
        .put(&mut self.bytes);
        Command::Canvas {
            viewport: Rect::UNIT,
            camera: Camera2d::at(Vec2::splat(0.5)).into(),
        }
        .put(&mut self.bytes);
        for (width, tint) in [
            (1.0, Color::rgba(0, 0, 0, 160)),
            (progress, Color::hex(0xffb703)),
        ] {
            let quad = Rect::new(0.0, 0.0, width, HEIGHT);
            let look = SpriteLook {
                texture: None,
                uv: Rect::UNIT,
                quad,
                angle: 0.0.into(),
                transposed: false,
                blend: Blend::Alpha,
            };
            let corner = vec2(0.0, 1.0 - HEIGHT);
            Command::Sprites {
                look,
                places: Items::new(&[SpritePlace {
                    before: corner,
                    now: corner,
                    tint,
                }]),
            }
            .put(&mut self.bytes);
        }
        self.pool.fill(|frame| frame.set(&self.bytes.bytes))
    }
}
