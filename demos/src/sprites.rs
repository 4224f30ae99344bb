//! The 2D benchmark scene: 16x16 alpha-blended sprites that bounce about, one call each.

use tickreel::prelude::*;

const SIDE: u32 = 16;
const COLORS: [u32; 8] = [
    0xffb703, 0xef476f, 0x06d6a0, 0x4cc9f0, 0xb388eb, 0xfb8500, 0xc7f464, 0xf1faee,
];

#[derive(Debug)]
struct Ball {
    position: Smooth<Vec2>,
    velocity: Vec2,
}

/// The scene.
#[derive(Debug)]
pub struct Sprites {
    textures: Vec<Texture>,
    balls: Vec<Ball>,
}

impl Sprites {
    /// The configuration for `count` sprites.
    pub fn config_for(count: u32) -> Config {
        Config::new()
            .title("Sprites")
            .frame_capacity((count as usize * 80).max(4 << 20))
    }

    /// `count` sprites, of which number `i` uses texture `i % textures`.
    pub fn with(cx: &mut Context, count: u32, textures: u32) -> Result<Self> {
        let colors = COLORS.into_iter().cycle().take(textures as usize);
        let textures = colors
            .map(|color| cx.texture(&ball(Color::hex(color)), Sampling::LINEAR))
            .collect::<Result<_, _>>()?;
        let size = cx.size();
        let random = cx.random();
        let balls = (0..count).map(|_| Ball {
            position: Smooth::new(vec2(random.unit(), random.unit()) * size),
            velocity: vec2(random.float(-2.0..2.0), random.float(-2.0..2.0)),
        });
        Ok(Self {
            textures,
            balls: balls.collect(),
        })
    }
}

impl Game for Sprites {
    fn config() -> Config {
        Self::config_for(10_000)
    }

    fn new(cx: &mut Context) -> Result<Self> {
        Self::with(cx, 10_000, 1)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let tick = cx.tick();
        let size = cx.size();
        for Ball { position, velocity } in &mut self.balls {
            let next = position.get() + *velocity;
            if next.x < 0.0 || next.x > size.x {
                velocity.x = velocity.x.copysign(-next.x);
            }
            if next.y < 0.0 || next.y > size.y {
                velocity.y = velocity.y.copysign(-next.y);
            }
            position.set(tick, next);
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x14182b));
        let mut canvas = frame.canvas();
        for (ball, &texture) in self.balls.iter().zip(self.textures.iter().cycle()) {
            canvas.sprite(texture, ball.position);
        }
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}

fn ball(color: Color) -> Image {
    Image::from_fn(UVec2::splat(SIDE), |at| {
        let at = (at.as_vec2() + 0.5) / (SIDE as f32 / 2.0) - 1.0;
        let light = at.distance(vec2(-0.35, -0.4));
        let shaded = color
            .lerp(Color::WHITE, (0.8 - light * 2.0).max(0.0))
            .lerp(Color::BLACK, (light - 0.6).max(0.0) * 0.7);
        shaded.faded(((1.0 - at.length()) * 7.0).clamp(0.0, 1.0))
    })
}
