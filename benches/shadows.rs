//! The scene of `scripts/bench shadows`. It has shadows if `SHADOWS` is set.

use tickreel::draw::{Light, Shadows};
use tickreel::prelude::*;

/// 900 balls over a floor, all within the shadows' reach.
struct Yard {
    floor: Mesh,
    ball: Mesh,
    has_shadows: bool,
}

impl Game for Yard {
    fn new(cx: &mut Context) -> Result<Self> {
        Ok(Self {
            floor: cx.mesh(Shape::plane(Vec2::splat(80.0), 1.0))?,
            ball: cx.mesh(Shape::sphere(0.3, 8))?,
            has_shadows: std::env::var_os("SHADOWS").is_some(),
        })
    }

    fn tick(&mut self, _: &mut Context) -> Result<()> {
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let mut scene = frame.scene(Camera::look_at(vec3(0.0, 25.0, 20.0), Vec3::ZERO));
        scene.light(Light::default());
        if self.has_shadows {
            scene.shadows(Shadows::around(Vec3::ZERO, 22.0));
        }
        scene.mesh(self.floor, Transform::IDENTITY);
        for index in 0..900 {
            let place = ivec2(index % 30 - 15, index / 30 - 15).as_vec2();
            scene.mesh(self.ball, Transform::at(vec3(place.x, 1.0, place.y)));
        }
    }
}

fn main() -> ExitCode {
    tickreel::run::<Yard>()
}
