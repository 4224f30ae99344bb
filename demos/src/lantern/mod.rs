//! Lantern: light every brazier in a dark garden, while shades close in through the hedges.

mod art;
mod garden;

use tickreel::actor::{Actor, Actors};
use tickreel::arcade::{Arcade, Outcome, Progress};
use tickreel::camera::Rig;
use tickreel::input::{Actions, Binding, PadAxis, PadButton};
use tickreel::light::Darkness;
use tickreel::prelude::*;
use tickreel::sprite::{Burst, Particles};
use tickreel::tiles::{FlowField, Obstacles};
use tickreel::time::Timer;

use self::art::Art;
use self::garden::{BOG, Garden, HEDGE, TRUNK};
use crate::props;

const STAGE: Vec2 = vec2(320.0, 200.0);
const KEEPER: Mask = Mask::bit(0);
const SHADE: Mask = Mask::bit(1);
const SPARK: Mask = Mask::bit(2);
const COLD: Mask = Mask::bit(3);
const ALIGHT: Mask = Mask::bit(4);
const WALLS: Obstacles = Obstacles::solid(HEDGE);
const FLAME: Color = Color::hex(0xffc878);
const NIGHTS: u32 = 5;
/// The seconds that fire must be held for a ring of sparks.
const CHARGE: f32 = 0.7;

/// What the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Deed {
    Left,
    Right,
    Up,
    Down,
    Fire,
}

const WAYS: [Deed; 4] = [Deed::Left, Deed::Right, Deed::Up, Deed::Down];

#[derive(Clone, Copy, Debug, Default)]
struct Body {
    health: u8,
    /// A shade's flash, or a spark's life.
    timer: Timer,
    knock: Vec2,
}

/// The game.
#[derive(Debug)]
pub struct Lantern {
    art: Art,
    garden: Garden,
    flow: FlowField,
    actors: Actors<Body>,
    shade: Actor<Body>,
    spark: Actor<Body>,
    particles: Particles,
    darkness: Darkness,
    rig: Rig,
    keeper: Vec2,
    facing: Vec2,
    charge: f32,
    dash: Timer,
    next_shade: Timer,
}

impl Lantern {
    /// How many braziers are still cold.
    pub fn cold(&self) -> usize {
        self.actors.count(COLD)
    }

    /// A tap throws a spark at the nearest shade in sight, and a long press a ring of them.
    fn throw(&mut self, cx: &mut Context, actions: &Actions<Deed>) -> Result<()> {
        let fire = actions.get(Deed::Fire);
        self.charge = (actions.held_for(Deed::Fire) / CHARGE).min(1.0);
        let count = if fire.released() && self.charge == 1.0 {
            16
        } else {
            u8::from(fire.pressed())
        };
        if count == 0 {
            return Ok(());
        }
        let shades = self.actors.iter(SHADE).map(|it| it.position.get());
        let seen = shades.filter(|&at| {
            at.distance(self.keeper) < 110.0 && self.garden.map.sees(self.keeper, at, WALLS)
        });
        let nearest = seen
            .map(|at| at - self.keeper)
            .min_by(|a, b| a.length().total_cmp(&b.length()));
        let aim = nearest.and_then(Vec2::try_normalize).unwrap_or(self.facing);
        for index in 0..count {
            let way = Vec2::from_angle(f32::from(index) * math::TAU / f32::from(count)).rotate(aim);
            self.actors
                .spawn(self.spark.at(self.keeper).velocity(way * 220.0));
        }
        cx.audio().play(Play::new(self.art.throw).volume(0.3))?;
        Ok(())
    }

    fn advance(&mut self, cx: &Context, push: Vec2, night: u32) {
        let Garden { map, paths, .. } = &self.garden;
        let solid = Obstacles::solid(HEDGE | TRUNK).shaped();
        self.flow.follow(paths, self.keeper, 1024);
        self.actors.update_among(|actor, neighbours, _| {
            let at = actor.position.get();
            let ended = actor.data.timer.tick();
            let mire = if map.types_at(map.grid().cell_at(at)).intersects(BOG) {
                0.55
            } else {
                1.0
            };
            match actor.mask {
                KEEPER => {
                    actor.velocity = if self.dash.remaining() > 30 {
                        self.facing * 240.0
                    } else {
                        push * 80.0 * mire
                    };
                    actor.slide(cx, map, solid, drop);
                    self.keeper = actor.position.get();
                }
                SHADE => {
                    let is_close =
                        at.distance(self.keeper) < 40.0 && map.sees(at, self.keeper, WALLS);
                    let way = if is_close {
                        (self.keeper - at).try_normalize()
                    } else {
                        self.flow.direction(paths, at)
                    };
                    let steering = way.unwrap_or_default() + neighbours.separation(12.0, SHADE);
                    actor.velocity =
                        steering * (30.0 + 5.0 * night as f32) * mire + actor.data.knock;
                    actor.data.knock *= 0.85;
                    actor.stance.flash =
                        Color::WHITE.faded(actor.data.timer.remaining() as f32 / 6.0);
                    actor.slide(cx, map, solid, drop);
                }
                SPARK => {
                    let blocked = actor.slide(cx, map, WALLS, drop);
                    if ended || blocked.any() {
                        actor.remove();
                    }
                }
                _ => {}
            }
            actor.stance.face(actor.velocity.x);
            if actor.mask != KEEPER || push != Vec2::ZERO {
                actor.animate(cx, drop);
            }
        });
    }

    /// Applies every touch, and says whether a shade has caught the keeper.
    fn touch(&mut self, cx: &mut Context, progress: &mut Progress) -> Result<bool> {
        let embers = Burst::new(Sprite::solid(Color::WHITE))
            .speed(20.0..110.0)
            .life(0.2..0.6)
            .drag(3.0);
        let embers = embers.scale(2.0, 0.5).color(FLAME, FLAME.faded(0.0));
        let mut sound = None;
        let mut caught = false;
        self.actors.collide(cx.tick(), |ours, theirs, _| {
            match (ours.mask, theirs.mask) {
                (SPARK, SHADE) => {
                    ours.remove();
                    theirs.data = Body {
                        health: theirs.data.health - 1,
                        timer: Timer::after(8),
                        knock: ours.velocity * 0.6,
                    };
                    sound = Some(self.art.hit);
                    if theirs.data.health == 0 {
                        theirs.remove();
                        self.particles.emit(&embers, theirs.position.get(), 14);
                        progress.score += 10;
                    }
                }
                (KEEPER, COLD) => {
                    theirs.mask = ALIGHT;
                    theirs.play(&self.art.alight);
                    self.particles.emit(&embers, theirs.position.get(), 50);
                    sound = Some(self.art.kindle);
                    progress.score += 100;
                }
                (KEEPER, SHADE) => caught |= self.dash.remaining() <= 30,
                _ => {}
            }
        });
        if let Some(sound) = sound {
            self.rig.shake(1.5, 0.15);
            cx.rumble(None, if caught { 1.0 } else { 0.3 }, 0.1);
            cx.audio().play(Play::new(sound).volume(0.5))?;
        }
        Ok(caught)
    }

    /// Shades rise out of sight, and faster with each brazier that is lit.
    fn raise_shade(&mut self, cx: &mut Context, night: u32) {
        self.next_shade.tick();
        if !self.next_shade.is_running()
            && self.actors.count(SHADE) < 80
            && let Some(&plot) = cx
                .random()
                .pick(&self.garden.plots)
                .filter(|it| it.distance(self.keeper) > 130.0)
        {
            self.actors.spawn(self.shade.at(plot));
            self.next_shade = Timer::after(240 / (1 + night + self.actors.count(ALIGHT) as u32));
        }
    }
}

impl Arcade for Lantern {
    type Action = Deed;

    const ACCENT: Color = FLAME;
    const HINT: &str = "Tap or hold Space. Tap a way twice to dash";

    fn config() -> Config {
        Config::new()
            .title("Lantern")
            .size(960, 600)
            .stage(STAGE, Scaling::Fit)
    }

    fn controls() -> Actions<Deed> {
        let trigger = Binding::Stick(PadAxis::RightTrigger, true);
        Actions::new()
            .dead_zone(0.2)
            .with(Deed::Left, "Left", props::way(PadAxis::LeftX, false))
            .with(Deed::Right, "Right", props::way(PadAxis::LeftX, true))
            .with(Deed::Up, "Up", props::way(PadAxis::LeftY, false))
            .with(Deed::Down, "Down", props::way(PadAxis::LeftY, true))
            .with(
                Deed::Fire,
                "Fire",
                [
                    Key::Space.into(),
                    Binding::Click,
                    PadButton::South.into(),
                    trigger,
                ],
            )
    }

    fn new(cx: &mut Context) -> Result<Self> {
        let art = Art::new(cx)?;
        let mut actors = Actors::with_capacity(256);
        actors.set_on_pixels(true);
        let shade = Body {
            health: 2,
            ..Body::default()
        };
        let spark = Body {
            timer: Timer::after(30),
            ..Body::default()
        };
        Ok(Self {
            garden: Garden::grow(cx, ivec2(4, 3))?,
            flow: FlowField::new(),
            shade: Actor::new(shade, vec2(7.0, 6.0))
                .masks(SHADE, Mask::NONE)
                .look(art.shade.clone()),
            spark: Actor::new(spark, Vec2::splat(5.0))
                .masks(SPARK, SHADE)
                .look(Sprite::solid(FLAME).size(Vec2::splat(2.0))),
            particles: Particles::new(1024, cx.random().fork()),
            darkness: Darkness::new(cx)?,
            rig: Rig::new(),
            keeper: Vec2::ZERO,
            facing: Vec2::X,
            charge: 0.0,
            dash: Timer::default(),
            next_shade: Timer::default(),
            actors,
            art,
        })
    }

    fn start(&mut self, cx: &mut Context, progress: &Progress, retry: bool) -> Result<()> {
        self.actors.remove_all(if retry {
            KEEPER | SHADE | SPARK
        } else {
            Mask::ALL
        });
        if !retry {
            let night = progress.level as i32;
            let garden = Garden::grow(cx, ivec2(4 + night, 3 + night / 2))?;
            std::mem::replace(&mut self.garden, garden)
                .map
                .destroy(cx)?;
            let brazier = Actor::new(Body::default(), Vec2::splat(12.0))
                .masks(COLD, Mask::NONE)
                .look(self.art.cold.clone());
            for &plot in &self.garden.plots[1..4 + night as usize] {
                self.actors.spawn(brazier.at(plot));
            }
        }
        self.keeper = self.garden.plots[0];
        let keeper = Actor::new(Body::default(), vec2(6.0, 6.0)).masks(KEEPER, SHADE | COLD);
        self.actors
            .spawn(keeper.look(self.art.keeper.clone()).at(self.keeper));
        self.actors.end_tick();
        self.flow = FlowField::new();
        self.rig = Rig::new()
            .lag(0.15)
            .bounds(self.garden.map.bounds())
            .on_pixels();
        self.idle(cx);
        Ok(())
    }

    fn tick(
        &mut self,
        cx: &mut Context,
        actions: &Actions<Deed>,
        progress: &mut Progress,
    ) -> Result<Outcome> {
        let push = actions.direction(WAYS);
        self.facing = push.try_normalize().unwrap_or(self.facing);
        self.dash.tick();
        if !self.dash.is_running() && WAYS.into_iter().any(|way| actions.double_pressed(way)) {
            self.dash = Timer::after(42);
        }
        self.throw(cx, actions)?;
        self.raise_shade(cx, progress.level);
        self.advance(cx, push, progress.level);
        let caught = self.touch(cx, progress)?;
        self.actors.end_tick();
        self.idle(cx);
        cx.watch("keeper", self.keeper);
        Ok(match self.cold() {
            0 if progress.level == NIGHTS => Outcome::GameWon,
            0 => Outcome::LevelWon,
            _ if caught => Outcome::LifeLost,
            _ => Outcome::Playing,
        })
    }

    fn idle(&mut self, cx: &mut Context) {
        self.particles.tick(cx);
        self.rig.follow(cx, self.keeper);
    }

    fn draw(&self, frame: &mut Frame) {
        let Garden {
            map, flat, trees, ..
        } = &self.garden;
        let camera = self.rig.camera();
        let canvas = &mut frame.canvas_with(camera);
        map.draw_layer(canvas, *flat);
        map.draw_sorted(canvas, *trees);
        self.actors.draw_sorted(canvas, Mask::ALL);
        let flicker = 1.0 + math::sin(frame.tick().0 as f32 * 0.3) * 0.02;
        self.darkness
            .draw(frame, camera, Color::hex(0x4c5488), |lights| {
                for actor in self.actors.iter(Mask::ALL) {
                    match actor.mask {
                        KEEPER => lights.add_walled(
                            actor.position,
                            (95.0 + self.charge * 30.0) * flicker,
                            FLAME,
                            map,
                            WALLS,
                        ),
                        ALIGHT => lights.add_walled(
                            actor.position,
                            85.0 * flicker,
                            Color::hex(0xff9850),
                            map,
                            WALLS,
                        ),
                        SPARK => lights.add(actor.position, 22.0, FLAME),
                        _ => lights.add(actor.position, 12.0, Color::hex(0x8090e0)),
                    }
                }
            });
        let canvas = &mut frame.canvas_with(camera);
        self.particles.draw(canvas);
        // A firefly shows the way to the nearest cold brazier.
        if let Some((cold, keeper)) = self
            .actors
            .nearest(COLD, self.keeper)
            .zip(self.actors.iter(KEEPER).next())
        {
            let place = keeper
                .position
                .map(|at| at + (cold.position.get() - at).clamp_length_max(20.0));
            canvas.sprite(
                Sprite::solid(Color::hex(0xc8ff90)).size(Vec2::splat(2.0)),
                place,
            );
        }
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}
