//! A town of blocks that never move, kept in a list, with a camera that circles it.

use tickreel::prelude::*;
use tickreel::resource::List;

use super::{BACKGROUND, on_grid};

const SPACING: f32 = 1.5;

/// The scene.
#[derive(Debug)]
pub struct Level {
    town: List,
    reach: f32,
    eye: Smooth<Vec3>,
}

impl Level {
    /// `count` blocks, each of its own height and colour.
    pub fn with(cx: &mut Context, count: u32) -> Result<Self> {
        let cube = cx.mesh(Shape::cube(1.0))?;
        let town = cx.scene_list(|scene| {
            for index in 0..count {
                let share = (index * 7 % 11) as f32 / 10.0;
                let color = Color::hex(0x8ecae6).lerp(Color::hex(0xfb8500), share);
                let place = Transform::at(on_grid(index, count, SPACING));
                scene.mesh(
                    Solid::from(cube).tint(color),
                    place.scaled(vec3(1.0, 1.0 + share * 3.0, 1.0)),
                );
            }
        })?;
        Ok(Self {
            town,
            reach: (count as f32).sqrt() * SPACING + 4.0,
            eye: Smooth::new(Vec3::ONE),
        })
    }
}

impl Game for Level {
    fn new(cx: &mut Context) -> Result<Self> {
        Self::with(cx, 5_000)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let around = Vec2::from_angle(cx.tick().0 as f32 * 0.005);
        self.eye
            .set(cx.tick(), vec3(around.x, 0.8, around.y) * self.reach);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(BACKGROUND);
        let camera =
            |eye| Camera::look_at(eye, Vec3::ZERO).depth_range(self.reach * 0.3, self.reach * 2.5);
        frame.scene(self.eye.map(camera)).list(self.town);
    }
}
