//! Sparks, smoke and debris.

use std::ops::Range;

use tickreel_logic::draw::{Canvas, Color, Sprite};
use tickreel_logic::math::{Lerp, TAU, Vec2};
use tickreel_logic::{Context, Random, Smooth};

/// A sort of particle, and how it is thrown out. Ranges are sampled for each particle.
///
/// ```
/// # use tickreel_kit2d::sprite::*;
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let sparks = Burst::new(Sprite::solid(Color::WHITE))
///     .speed(40.0..120.0)
///     .life(0.3..0.6)
///     .color(Color::hex(0xffd166), Color::hex(0xe63946));
/// let mut particles = Particles::new(500, cx.random().fork());
/// particles.emit(&sparks, vec2(100.0, 80.0), 20);
///
/// particles.tick(cx); // In each tick
/// assert_eq!(particles.len(), 20);
/// # tickreel_logic::kit::test_frame(cx, |frame| {
/// particles.draw(&mut frame.canvas());
/// # })?;
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Burst {
    sprite: Sprite,
    speed: Range<f32>,
    direction: Range<f32>,
    life: Range<f32>,
    radius: f32,
    path: Path,
}

/// What becomes of a particle over its life.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Path {
    scale: [f32; 2],
    color: [Color; 2],
    gravity: Vec2,
    drag: f32,
}

impl Burst {
    /// Particles that fly every way at up to 100 units a second, and fade within a second.
    pub fn new(sprite: impl Into<Sprite>) -> Self {
        let path = Path {
            scale: [1.0; 2],
            color: [Color::WHITE, Color::WHITE.faded(0.0)],
            gravity: Vec2::ZERO,
            drag: 0.0,
        };
        Self {
            sprite: sprite.into(),
            speed: 20.0..100.0,
            direction: 0.0..TAU,
            life: 0.5..1.0,
            radius: 0.0,
            path,
        }
    }

    /// Units a second at the start.
    pub fn speed(self, speed: Range<f32>) -> Self {
        Self { speed, ..self }
    }

    /// Radians clockwise from the right.
    pub fn direction(self, direction: Range<f32>) -> Self {
        Self { direction, ..self }
    }

    /// Seconds until it is gone.
    pub fn life(self, life: Range<f32>) -> Self {
        Self { life, ..self }
    }

    /// How far from the given position it may start.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// The sprite's scale at birth and at death.
    pub fn scale(mut self, from: f32, to: f32) -> Self {
        self.path.scale = [from, to];
        self
    }

    /// The tint at birth and at death.
    pub fn color(mut self, from: Color, to: Color) -> Self {
        self.path.color = [from, to];
        self
    }

    /// A steady acceleration.
    pub fn gravity(mut self, gravity: Vec2) -> Self {
        self.path.gravity = gravity;
        self
    }

    /// The share of its speed that it loses each second.
    pub fn drag(mut self, drag: f32) -> Self {
        self.path.drag = drag;
        self
    }
}

#[derive(Clone, Debug)]
struct Particle {
    sprite: Sprite,
    path: Path,
    position: Smooth<Vec2>,
    velocity: Vec2,
    age: f32,
    life: f32,
}

/// Live particles of any sorts, with random numbers of their own.
#[derive(Clone)]
pub struct Particles {
    live: Vec<Particle>,
    capacity: usize,
    random: Random,
}

tickreel_logic::brief_debug!(Particles, |it|
    live: it.live.len(),
    capacity: it.capacity,
    random: it.random,
);

impl Particles {
    /// Room for `capacity` at once; more are not born.
    pub fn new(capacity: usize, random: Random) -> Self {
        Self {
            live: Vec::with_capacity(capacity),
            capacity,
            random,
        }
    }

    /// Throws out `count` particles from `position`.
    pub fn emit(&mut self, burst: &Burst, position: Vec2, count: usize) {
        let random = &mut self.random;
        let born = (0..count.min(self.capacity - self.live.len())).map(|_| Particle {
            sprite: burst.sprite,
            path: burst.path,
            position: Smooth::new(
                position + random.direction() * random.unit().sqrt() * burst.radius,
            ),
            velocity: Vec2::from_angle(random.float(burst.direction.clone()))
                * random.float(burst.speed.clone()),
            age: 0.0,
            life: random.float(burst.life.clone()),
        });
        self.live.extend(born);
    }

    /// Moves and ages them by a tick.
    pub fn tick(&mut self, cx: &Context) {
        let tick = cx.tick();
        let dt = cx.dt();
        self.live.retain_mut(|particle| {
            particle.velocity = (particle.velocity + particle.path.gravity * dt)
                * (1.0 - particle.path.drag * dt).max(0.0);
            particle
                .position
                .set(tick, particle.position.get() + particle.velocity * dt);
            particle.age += dt;
            particle.age < particle.life
        });
    }

    /// Draws them, oldest first.
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        for &Particle {
            sprite,
            path: Path { scale, color, .. },
            position,
            age,
            life,
            ..
        } in &self.live
        {
            let through = age / life.max(f32::EPSILON);
            canvas.sprite(
                sprite
                    .scale(Vec2::splat(scale[0].lerp(scale[1], through)))
                    .tint(color[0].lerp(color[1], through)),
                position,
            );
        }
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// Ends them all.
    pub fn clear(&mut self) {
        self.live.clear();
    }
}
