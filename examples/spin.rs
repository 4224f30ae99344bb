//! A cube that spins, and turns faster when dragged.

use tickreel::prelude::*;

struct Spin {
    cube: Mesh,
    angle: Smooth<f32>,
}

impl Game for Spin {
    fn new(cx: &mut Context) -> Result<Self> {
        let cube = cx.mesh(Shape::cube(1.5).tinted(Color::hex(0xffb703)))?;
        let angle = Smooth::new(0.0);
        Ok(Self { cube, angle })
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let turn = cx.dt() + cx.input().drag().x * 0.01;
        self.angle.set(cx.tick(), self.angle.get() + turn);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let mut scene = frame.scene(Camera::look_at(vec3(0.0, 2.0, 4.0), Vec3::ZERO));
        scene.mesh(self.cube, self.angle.map(Transform::rotation_y));
    }
}

fn main() -> ExitCode {
    tickreel::run::<Spin>()
}
