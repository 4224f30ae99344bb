//! A lit, textured cube that turns when dragged and rings when tapped, with eight more in orbit.

mod art;

use tickreel::math::{TAU, sin};
use tickreel::prelude::*;
use tickreel::resource::List;

use crate::synth::{self, Wave};

const HAZE: Color = Color::hex(0xf2a07b);
const CENTER: Vec3 = vec3(0.0, 1.9, 0.0);
/// Each moon has a colour, and a note of the pentatonic scale as a ratio of pitch.
const MOONS: [(u32, f32); 8] = [
    (0xff5d73, 1.0),
    (0xff9f45, 1.125),
    (0xffe066, 1.25),
    (0x7bf178, 1.5),
    (0x3fe0d0, 1.667),
    (0x4cb3ff, 2.0),
    (0x9d8cff, 2.25),
    (0xff8ae2, 2.5),
];

/// The scene.
#[derive(Debug)]
pub struct Cubes {
    cube: Solid,
    scenery: List,
    chime: Sound,
    turn: Smooth<Quat>,
    spin: Vec2,
    orbit: Smooth<f32>,
    distance: Smooth<f32>,
    /// 1 at a tap, dying away.
    pulse: Smooth<f32>,
    taps: usize,
}

impl Cubes {
    /// How the big cube is turned.
    pub fn turn(&self) -> Quat {
        self.turn.get()
    }

    /// How many taps there have been.
    pub fn taps(&self) -> usize {
        self.taps
    }

    fn last_rung(&self) -> usize {
        (self.taps + MOONS.len() - 1) % MOONS.len()
    }

    fn draw_world(&self, frame: &mut Frame) {
        let camera = self
            .distance
            .map(|distance| Camera::look_at(CENTER + vec3(0.0, 0.2, 1.0) * distance, CENTER));
        let mut scene = frame.scene(camera);
        scene.light(Light {
            ambient: vec3(0.42, 0.38, 0.55),
            direction: vec3(-0.7, -0.6, -0.5),
            color: vec3(0.85, 0.72, 0.55),
        });
        scene.fog(Fog {
            color: HAZE,
            start: 8.0,
            end: 46.0,
        });
        scene.list(self.scenery);

        let pose = |(turn, pulse): (Quat, f32)| {
            Transform::at(CENTER)
                .rotated(turn)
                .scaled(Vec3::splat(1.9 + 0.3 * pulse))
        };
        scene.mesh(self.cube, self.turn.zip(self.pulse).map(pose));
        for (index, (color, _)) in MOONS.into_iter().enumerate() {
            let rung = self.taps > 0 && index == self.last_rung();
            let pose = self.orbit.zip(self.pulse).map(|(orbit, pulse)| {
                let angle = orbit + index as f32 * TAU / MOONS.len() as f32;
                let round = Vec2::from_angle(angle) * (3.1 + 0.5 * pulse);
                Transform::at(
                    CENTER + vec3(round.x, 0.3 * sin(angle * 3.0) - 0.2 * round.y, round.y),
                )
                .rotated(Quat::from_axis_angle(vec3(0.6, 0.8, 0.0), angle * 4.0))
                .scaled(Vec3::splat(if rung { 0.5 + 0.5 * pulse } else { 0.5 }))
            });
            scene.mesh(self.cube.tint(Color::hex(color)), pose);
        }
    }

    fn draw_hud(&self, frame: &mut Frame) {
        let size = frame.size();
        let mut canvas = frame.canvas();
        canvas.rounded_rect(
            Rect::new(16.0, 16.0, 208.0, 76.0),
            10.0,
            Color::hex(0x14102b).faded(0.6),
        );
        canvas.debug_text(
            format_args!("TAPS {:>6}", self.taps),
            DebugText::new(16.0),
            vec2(32.0, 30.0),
        );
        for (index, (color, _)) in MOONS.into_iter().enumerate() {
            let lit = self.taps > 0 && index <= self.last_rung();
            canvas.circle(
                vec2(41.0 + index as f32 * 22.5, 69.0),
                8.0,
                Color::hex(color).faded(if lit { 1.0 } else { 0.25 }),
            );
        }
        let hint = DebugText::new(16.0).centered().shadow();
        canvas.debug_text(
            "Drag to turn, tap to ring",
            hint,
            vec2(size.x / 2.0, size.y - 28.0).round(),
        );
    }
}

impl Game for Cubes {
    fn config() -> Config {
        Config::new().title("Cubes").icon(art::panel(32))
    }

    fn new(cx: &mut Context) -> Result<Self> {
        let mesh = cx.mesh(Shape::cube(1.0))?;
        let panel = cx.texture(&art::panel(128), Sampling::LINEAR.mipmapped())?;
        cx.name(mesh, "cube")?;
        cx.name(panel, "panel")?;
        Ok(Self {
            cube: Solid::new(mesh, Material::new().texture(panel)),
            scenery: art::scenery(cx, mesh)?,
            chime: synth::tune(cx, "chime", Wave::Bell, &[-2.0], 0.9, 0.0)?,
            turn: Smooth::new(Quat::from_rotation_x(0.45) * Quat::from_rotation_y(0.4)),
            spin: Vec2::ZERO,
            orbit: Smooth::new(0.0),
            distance: Smooth::new(7.5),
            pulse: Smooth::new(0.0),
            taps: 0,
        })
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let tick = cx.tick();
        let input = cx.input();
        let held = input.pointers().next().is_some();
        self.spin = if held {
            input.drag() * 0.01
        } else {
            self.spin.lerp(vec2(0.004, 0.0), 0.03)
        };
        let turn = Quat::from_scaled_axis(vec3(self.spin.y, self.spin.x, 0.0)) * self.turn.get();
        self.turn.set(tick, turn.normalize());

        let zoom = input.pinch().map_or(1.0, |pinch| pinch.scale) * math::pow(1.1, input.wheel().y);
        self.distance
            .set(tick, (self.distance.get() / zoom).clamp(5.0, 14.0));
        self.orbit.set(tick, self.orbit.get() + 0.5 * cx.dt());
        if self.orbit.get() > TAU {
            self.orbit.shift(|orbit| orbit - TAU);
        }
        self.pulse.set(tick, self.pulse.get() * 0.92);

        if input.key(Key::Escape).pressed() {
            cx.quit();
        }
        cx.watch("distance", self.distance.get());
        cx.watch("taps", self.taps);
        cx.check(self.turn.get().is_normalized(), "the turn is a rotation");
        for _ in 0..cx.input().taps().count() + usize::from(cx.input().key(Key::Space).pressed()) {
            self.taps += 1;
            self.pulse.set(tick, 1.0);
            cx.audio()
                .play(Play::new(self.chime).pitch(MOONS[self.last_rung()].1))?;
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.label("world", |frame| self.draw_world(frame));
        frame.label("hud", |frame| self.draw_hud(frame));
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}
