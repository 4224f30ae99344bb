//! Sprites that each have their own cell, angle, size and tint.

use tickreel::prelude::*;

use super::{BACKGROUND, cell, sheet};

const SHEET_COLORS: [u32; 4] = [0xffffff, 0xffd9a0, 0xa0d9ff, 0xc0ffb0];

#[derive(Debug)]
struct Star {
    position: Smooth<Vec2>,
    velocity: Vec2,
    angle: Smooth<f32>,
    spin: f32,
    size: f32,
    tint: Color,
}

/// The scene.
#[derive(Debug)]
pub struct Varied {
    sheets: Vec<Texture>,
    stars: Vec<Star>,
}

impl Varied {
    /// `count` sprites from one sheet, or if they are to be `sorted` by y, from four.
    pub fn with(cx: &mut Context, count: u32, sorted: bool) -> Result<Self> {
        let colors = &SHEET_COLORS[..if sorted { 4 } else { 1 }];
        let sheets = colors.iter().map(|&color| sheet(cx, Color::hex(color)));
        let sheets = sheets.collect::<Result<_>>()?;
        let size = cx.size();
        let random = cx.random();
        let stars = (0..count).map(|_| Star {
            position: Smooth::new(vec2(random.unit(), random.unit()) * size),
            velocity: vec2(random.float(-2.0..2.0), random.float(-2.0..2.0)),
            angle: Smooth::new(0.0),
            spin: random.float(-0.1..0.1),
            size: random.float(8.0..24.0),
            tint: Color::hex(random.next_u32() >> 8),
        });
        let stars = stars.collect();
        Ok(Self { sheets, stars })
    }
}

impl Game for Varied {
    fn new(cx: &mut Context) -> Result<Self> {
        Self::with(cx, 10_000, false)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let tick = cx.tick();
        let size = cx.size();
        for star in &mut self.stars {
            let next = star.position.get() + star.velocity;
            if next.x < 0.0 || next.x > size.x {
                star.velocity.x = -star.velocity.x;
            }
            if next.y < 0.0 || next.y > size.y {
                star.velocity.y = -star.velocity.y;
            }
            star.position.set(tick, next);
            star.angle.set(tick, star.angle.get() + star.spin);
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(BACKGROUND);
        let beat = frame.tick().0 as usize / 6;
        let sorted = self.sheets.len() > 1;
        let mut canvas = frame.canvas();
        let sheets = self.sheets.iter().cycle();
        for (index, (star, &sheet)) in self.stars.iter().zip(sheets).enumerate() {
            let sprite = Sprite::new(sheet)
                .region(cell(index * 7 + beat))
                .size(Vec2::splat(star.size))
                .angle(star.angle)
                .tint(star.tint)
                .depth(if sorted { star.position.get().y } else { 0.0 });
            canvas.sprite(sprite, star.position);
        }
    }
}
