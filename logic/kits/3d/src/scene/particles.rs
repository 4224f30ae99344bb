//! Smoke, sparks and dust in a fixed pool.

use std::ops::Range;

use tickreel_logic::draw::{Color, Scene};
use tickreel_logic::math::{Lerp, Vec2, Vec3, exp};
use tickreel_logic::{Context, Random, Smooth};

use super::Billboard;
use super::billboard::facing;

/// How one sort of particle looks and moves.
#[derive(Clone, Debug)]
#[must_use]
pub struct ParticleStyle {
    frames: Vec<Billboard>,
    life: Range<f32>,
    size: (f32, f32),
    color: (Color, Color),
    gravity: Vec3,
    drag: f32,
}

impl ParticleStyle {
    /// White, a unit wide, weightless, and fading out over a second.
    pub fn new(billboard: Billboard) -> Self {
        Self {
            frames: vec![billboard],
            life: 1.0..1.0,
            size: (1.0, 1.0),
            color: (Color::WHITE, Color::WHITE.faded(0.0)),
            gravity: Vec3::ZERO,
            drag: 0.0,
        }
    }

    /// With one more picture. A particle shows each in turn as it ages.
    pub fn frame(mut self, billboard: Billboard) -> Self {
        self.frames.push(billboard);
        self
    }

    /// Living for a random number of seconds.
    pub fn life(self, life: Range<f32>) -> Self {
        Self { life, ..self }
    }

    /// With a width at birth and at death.
    pub fn size(self, start: f32, end: f32) -> Self {
        Self {
            size: (start, end),
            ..self
        }
    }

    /// With a tint at birth and at death.
    pub fn color(self, start: Color, end: Color) -> Self {
        Self {
            color: (start, end),
            ..self
        }
    }

    /// With an acceleration.
    pub fn gravity(self, gravity: Vec3) -> Self {
        Self { gravity, ..self }
    }

    /// Slowing by a factor of e, `drag` times a second.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }
}

/// Particles of one style. The same seed and calls give the same effect, and nothing is allocated after the start.
#[derive(Clone)]
pub struct Particles {
    style: ParticleStyle,
    alive: Vec<Particle>,
    capacity: usize,
    random: Random,
}

tickreel_logic::brief_debug!(Particles, |it|
    live: it.alive.len(),
    capacity: it.capacity,
    random: it.random,
);

#[derive(Clone, Copy, Debug)]
struct Particle {
    position: Smooth<Vec3>,
    velocity: Vec3,
    age: f32,
    life: f32,
}

impl Particles {
    /// Room for `capacity` particles. While it is full, new ones are dropped.
    pub fn new(style: ParticleStyle, capacity: usize, random: Random) -> Self {
        Self {
            style,
            alive: Vec::with_capacity(capacity),
            capacity,
            random,
        }
    }

    /// Removes every particle and goes on with other random numbers, as at a cut.
    pub fn restart(&mut self, random: Random) {
        self.alive.clear();
        self.random = random;
    }

    /// Adds `count` particles that have `velocity` and up to `spread` more in a random direction.
    pub fn emit(&mut self, position: Vec3, velocity: Vec3, spread: f32, count: usize) {
        for _ in 0..count.min(self.capacity - self.alive.len()) {
            let height = self.random.float(-1.0..1.0);
            let direction =
                (self.random.direction() * (1.0 - height * height).sqrt()).extend(height);
            let velocity = velocity + direction * spread * self.random.float(0.3..1.0);
            let life = Lerp::lerp(
                self.style.life.start,
                self.style.life.end,
                self.random.unit(),
            );
            self.alive.push(Particle {
                position: Smooth::new(position),
                velocity,
                age: 0.0,
                life,
            });
        }
    }

    /// Where each particle is.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.alive.iter().map(|particle| particle.position.get())
    }

    /// Moves and ages them by one tick.
    pub fn tick(&mut self, cx: &Context) {
        let dt = cx.dt();
        let kept = exp(-self.style.drag * cx.dt());
        self.alive.retain_mut(|particle| {
            particle.velocity = (particle.velocity + self.style.gravity * dt) * kept;
            particle
                .position
                .set(cx.tick(), particle.position.get() + particle.velocity * dt);
            particle.age += dt;
            particle.age < particle.life
        });
    }

    /// Draws them.
    pub fn draw(&self, scene: &mut Scene<'_>) {
        let ParticleStyle {
            frames,
            size,
            color,
            ..
        } = &self.style;
        let turn = scene.camera().map(facing);
        for particle in &self.alive {
            let age = (particle.age / particle.life).max(0.0);
            let frame = frames[((age * frames.len() as f32) as usize).min(frames.len() - 1)];
            frame.draw_turned(
                scene,
                particle.position.zip(turn),
                Vec2::splat(Lerp::lerp(size.0, size.1, age)),
                color.0.lerp(color.1, age),
            );
        }
    }
}
