//! A shooter: waves of ships, and thousands of bullets. Only the ship's bright core can be hit.

mod art;
mod fleet;

use tickreel::actor::{Actor, Actors, Outside};
use tickreel::arcade::{Arcade, Outcome, Progress};
use tickreel::camera::Rig;
use tickreel::input::{Actions, Binding, PadAxis, PadButton};
use tickreel::prelude::*;
use tickreel::sprite::{Animation, Burst, Particles, Pose, Repeat};
use tickreel::time::Timer;

use self::art::Art;
use self::fleet::{Fleet, Foe};
use crate::props::{self, STAGE};
use crate::synth::{Wave, tune};

const SHIP: Mask = Mask::bit(0);
const SHOT: Mask = Mask::bit(1);
const FOE: Mask = Mask::bit(2);
const BULLET: Mask = Mask::bit(3);
const WAVES: u32 = 5;
const SCREEN: Rect = Rect::new(0.0, 0.0, STAGE.x, STAGE.y);

/// What the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Order {
    Left,
    Right,
    Up,
    Down,
    Fire,
}

#[derive(Clone, Debug, Copy)]
enum Thing {
    /// With the time until its guns are ready.
    Ship(Timer),
    Shot,
    Foe(Foe),
    Bullet,
}

/// The game.
#[derive(Debug)]
pub struct Shooter {
    art: Art,
    fleet: Fleet,
    ship: Actor<Thing>,
    shot: Actor<Thing>,
    actors: Actors<Thing>,
    particles: Particles,
    rig: Rig,
    distance: Smooth<f32>,
    pew: Sound,
    boom: Sound,
    fanfare: Sound,
}

impl Shooter {
    /// How many of the enemy's bullets are in flight.
    pub fn bullets(&self) -> usize {
        self.actors.count(BULLET)
    }

    /// Moves everything, and returns whether the ship fired.
    fn advance(&mut self, cx: &Context, actions: &Actions<Order>, level: u32) -> bool {
        let prey = self
            .actors
            .iter(SHIP)
            .next()
            .map_or(Vec2::ZERO, |ship| ship.position.get());
        let mut fired = false;
        self.actors.update(|actor, changes| match &mut actor.data {
            Thing::Ship(reload) => {
                let push = actions.direction([Order::Left, Order::Right, Order::Up, Order::Down]);
                let at = (prey + push * 135.0 * cx.dt() + cx.input().drag())
                    .clamp(Vec2::splat(12.0), STAGE - 12.0);
                reload.tick();
                fired = actions.get(Order::Fire).held() && !reload.is_running();
                if fired {
                    *reload = Timer::after(7);
                    for side in [-1.0, 0.0, 1.0] {
                        _ = changes.spawn(
                            self.shot
                                .at(at + vec2(side * 6.0, -6.0))
                                .velocity(vec2(side * 30.0, -420.0)),
                        )
                    }
                }
                actor.position.set(cx.tick(), at);
                actor
                    .stance
                    .angle
                    .set(cx.tick(), actor.stance.angle.get().lerp(push.x * 0.25, 0.2));
                actor.animate(cx, drop);
            }
            Thing::Foe(_) => self.fleet.fly(actor, changes, cx, prey, level),
            Thing::Shot | Thing::Bullet => actor.fly(cx),
        });
        fired
    }

    /// Applies every hit, and returns how many ships blew up.
    fn strike(&mut self, tick: Tick, progress: &mut Progress) -> u32 {
        let sparks = Burst::new(self.art.glow)
            .drag(3.0)
            .scale(1.0, 0.2)
            .color(Color::hex(0xfff1b8), Color::hex(0xff3d6e).faded(0.0));
        let hit = sparks.clone().life(0.1..0.3);
        let blast = sparks.speed(20.0..220.0).scale(2.2, 0.3).radius(6.0);
        let mut blasts = 0;
        self.actors.collide(tick, |ours, theirs, _| {
            let victim = match (&ours.data, &mut theirs.data) {
                (Thing::Shot, Thing::Foe(foe)) => {
                    ours.remove();
                    self.particles.emit(&hit, ours.position.get(), 3);
                    foe.health -= 1;
                    foe.flash = Timer::after(3);
                    if foe.health > 0 {
                        return;
                    }
                    progress.score += [100, 500, 5000][foe.class as usize];
                    theirs
                }
                _ => ours,
            };
            victim.remove();
            self.particles.emit(&blast, victim.position.get(), 70);
            blasts += 1;
        });
        blasts
    }
}

impl Arcade for Shooter {
    type Action = Order;

    const ACCENT: Color = Color::hex(0x4df3ff);
    const HINT: &str = "Arrows to fly, Space to fire";

    fn config() -> Config {
        Config::new().title("Starfall").stage(STAGE, Scaling::Fit)
    }

    fn controls() -> Actions<Order> {
        Actions::new()
            .dead_zone(0.2)
            .with(Order::Left, "Left", props::way(PadAxis::LeftX, false))
            .with(Order::Right, "Right", props::way(PadAxis::LeftX, true))
            .with(Order::Up, "Up", props::way(PadAxis::LeftY, false))
            .with(Order::Down, "Down", props::way(PadAxis::LeftY, true))
            .with(
                Order::Fire,
                "Fire",
                [
                    Key::Space.into(),
                    PadButton::South.into(),
                    Binding::Touch(SCREEN),
                ],
            )
    }

    fn new(cx: &mut Context) -> Result<Self> {
        let art = Art::new(cx)?;
        let flame = |length| {
            Pose::new(
                art.glow
                    .scale(vec2(1.2, length))
                    .tint(Color::hex(0xffa53d))
                    .pivot(vec2(0.5, 0.15)),
                0.04,
            )
            .piece(art.ship, Vec2::ZERO)
        };
        let hull = [2.2, 2.8, 3.4]
            .map(flame)
            .into_iter()
            .collect::<Animation>()
            .repeat(Repeat::PingPong);
        let bolt = art.glow.scale(vec2(0.7, 2.4)).tint(Color::hex(0x9dfaff));
        Ok(Self {
            ship: Actor::new(Thing::Ship(Timer::default()), Vec2::splat(3.0))
                .masks(SHIP, FOE | BULLET)
                .look(hull),
            shot: Actor::new(Thing::Shot, vec2(4.0, 10.0))
                .masks(SHOT, FOE)
                .outside(Outside::Expire)
                .look(bolt),
            fleet: Fleet::new(&art),
            art,
            actors: Actors::with_capacity(8192),
            particles: Particles::new(4096, cx.random().fork()),
            rig: Rig::new(),
            distance: Smooth::new(0.0),
            pew: tune(cx, "pew", Wave::Square, &[17.0], 0.08, -14.0)?,
            boom: tune(cx, "boom", Wave::Noise, &[14.0], 0.6, -30.0)?,
            fanfare: props::fanfare(cx)?,
        })
    }

    fn start(&mut self, cx: &mut Context, progress: &Progress, _retry: bool) -> Result<()> {
        self.actors.remove_all(Mask::ALL);
        self.actors.set_active_zone(Some(SCREEN.grown(4.0)));
        self.actors.spawn(self.ship.at(STAGE * vec2(0.5, 0.88)));
        for foe in self.fleet.wave(progress.level) {
            _ = self.actors.spawn(foe);
        }
        self.actors.end_tick();
        self.idle(cx);
        Ok(())
    }

    fn tick(
        &mut self,
        cx: &mut Context,
        actions: &Actions<Order>,
        progress: &mut Progress,
    ) -> Result<Outcome> {
        if self.advance(cx, actions, progress.level) {
            cx.audio().play(Play::new(self.pew).volume(0.35))?;
        }
        if self.strike(cx.tick(), progress) > 0 {
            self.rig.shake(3.0, 0.3);
            cx.audio().play(self.boom)?;
        }
        self.actors.end_tick();
        self.idle(cx);
        cx.watch("foes", self.actors.count(FOE));
        cx.watch("score", progress.score);
        cx.check(self.actors.count(SHIP) <= 1, "there is one ship");
        if self.actors.count(SHIP) == 0 {
            return Ok(Outcome::LifeLost);
        }
        if self.actors.count(FOE) > 0 {
            return Ok(Outcome::Playing);
        }
        self.actors.remove_all(BULLET | SHOT);
        cx.audio().play(self.fanfare)?;
        Ok(if progress.level == WAVES {
            Outcome::GameWon
        } else {
            Outcome::LevelWon
        })
    }

    fn idle(&mut self, cx: &mut Context) {
        self.particles.tick(cx);
        self.rig.follow(cx, STAGE / 2.0);
        self.distance
            .set(cx.tick(), self.distance.get() + 90.0 * cx.dt());
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x07081a));
        let canvas = &mut frame.canvas_with(self.rig.camera());
        self.art.draw_sky(canvas, self.distance);
        self.actors.draw(canvas, SHOT | SHIP | FOE);
        self.particles.draw(canvas);
        self.actors.draw(canvas, BULLET);
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}
