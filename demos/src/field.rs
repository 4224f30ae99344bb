//! The 3D benchmark scene: lit cubes that bob on a grid, each with its own transform.

use tickreel::prelude::*;

const SPACING: f32 = 1.5;

#[derive(Debug)]
struct Cube {
    position: Smooth<Vec3>,
    /// Its place in the wave, as a point on the unit circle.
    phase: Vec2,
    color: Color,
}

/// The scene.
#[derive(Debug)]
pub struct Field {
    mesh: Mesh,
    cubes: Vec<Cube>,
    width: f32,
}

impl Field {
    /// The configuration for `count` cubes.
    pub fn config_for(count: u32) -> Config {
        Config::new()
            .title("Field")
            .frame_capacity((count as usize * 88).max(4 << 20))
    }

    /// `count` cubes in a square.
    pub fn with(cx: &mut Context, count: u32) -> Result<Self> {
        let side = (count as f32).sqrt().ceil().max(1.0) as u32;
        let cubes = (0..count).map(|index| {
            let across = (uvec2(index % side, index / side).as_vec2() + 0.5) / side as f32;
            let at = (across - 0.5) * side as f32 * SPACING;
            Cube {
                position: Smooth::new(vec3(at.x, 0.0, at.y)),
                phase: Vec2::from_angle(at.length() * -0.3),
                color: Color::hex(0x4cc9f0)
                    .lerp(Color::hex(0xef476f), across.x)
                    .lerp(Color::hex(0xffd166), across.y * 0.6),
            }
        });
        Ok(Self {
            mesh: cx.mesh(Shape::cube(1.0))?,
            cubes: cubes.collect(),
            width: side as f32 * SPACING,
        })
    }
}

impl Game for Field {
    fn config() -> Config {
        Self::config_for(10_000)
    }

    fn new(cx: &mut Context) -> Result<Self> {
        Self::with(cx, 10_000)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let tick = cx.tick();
        let wave = Vec2::from_angle((tick.0 % 180) as f32 * math::TAU / 180.0) * 1.5;
        for cube in &mut self.cubes {
            cube.position
                .set(tick, cube.position.get().with_y(cube.phase.rotate(wave).y));
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x14182b));
        let reach = self.width + 4.0;
        let camera = Camera::look_at(vec3(0.0, 0.8, 0.8) * reach, vec3(0.0, 0.0, 0.1 * reach));
        let mut scene = frame.scene(camera.depth_range(reach * 0.3, reach * 2.5));
        for cube in &self.cubes {
            scene.mesh(
                Solid::from(self.mesh).tint(cube.color),
                cube.position.map(Transform::at),
            );
        }
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}
