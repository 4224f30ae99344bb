//! A game that prints what a phone or a captured mouse tells it, and saves when it is paused.

use tickreel::prelude::*;
use tickreel::scene::FirstPerson;

/// Enough writing to be still under way when the tick that asked for it has ended.
const SAVES: u32 = 30;

pub(crate) struct Handheld {
    look: FirstPerson,
    cube: Mesh,
    swatch: Texture,
    last: [String; 4],
}

impl Handheld {
    fn repaint(&mut self, cx: &mut Context, color: u32) -> Result<()> {
        let image = Image::filled(UVec2::ONE, Color::hex(color));
        self.swatch = cx.texture(&image, Sampling::NEAREST)?;
        Ok(())
    }
}

impl Game for Handheld {
    fn new(cx: &mut Context) -> Result<Self> {
        cx.set_accelerometer(true);
        Ok(Self {
            look: FirstPerson::new(Camera::look_at(Vec3::Z * 4.0, Vec3::ZERO), 0.002),
            cube: cx.mesh(Shape::cube(1.0))?,
            swatch: cx.texture(&Image::filled(UVec2::ONE, Color::WHITE), Sampling::NEAREST)?,
            last: Default::default(),
        })
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.look.tick(cx, Vec3::Z * 4.0);
        let tick = cx.tick();
        let input = cx.input();
        let safe = cx.safe_area();
        let state = [
            format!("captured {}", self.look.is_captured()),
            format!("mouse {:?}", input.mouse().map(|at| at.to_array())),
            format!(
                "acceleration {:?}",
                input.acceleration().map(|g| g.to_array())
            ),
            format!("safe {} {}", safe.min, safe.max),
        ];
        for (now, last) in state.iter().zip(&self.last) {
            if now != last {
                println!("{tick} {now}");
            }
        }
        self.last = state;
        if input.mouse_motion() != Vec2::ZERO {
            println!("{tick} motion {}", input.mouse_motion());
        }
        if input.back() {
            println!("{tick} back, Escape {}", input.key(Key::Escape).pressed());
        }
        let key = input.pressed_keys().next();
        match key {
            Some(Key::KeyF) => cx.set_fullscreen(true),
            Some(Key::KeyQ) => cx.quit(),
            _ => {}
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let turned = Transform::rotation_y(0.5);
        frame.scene(self.look.camera()).mesh(self.cube, turned);
        let swatch = Sprite::new(self.swatch).size(Vec2::splat(20.0));
        frame.canvas().sprite(swatch, vec2(10.0, 10.0));
    }

    fn pause(&mut self, cx: &mut Context) -> Result<()> {
        println!("{} pause", cx.tick());
        for version in 1..=SAVES {
            let contents = vec![version as u8; 256 << 10];
            cx.storage().save_bytes("slot", version, contents);
        }
        self.repaint(cx, 0x00ff00)
    }

    fn resume(&mut self, cx: &mut Context) -> Result<()> {
        println!("{} resume", cx.tick());
        Ok(())
    }
}
