//! The enemy: its ships, how they fly and fire, and when each wave sends them.

use tickreel::actor::{Actor, Changes, Outside};
use tickreel::math::{TAU, sin};
use tickreel::prelude::*;
use tickreel::time::{Curve, Ease, Timer, Tween};

use super::art::Art;
use super::{BULLET, FOE, Thing};
use crate::props::STAGE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Class {
    /// Weaves down the screen and takes aim.
    Drone,
    /// Hovers, and fires in a spiral.
    Spinner,
    /// Hovers, and fills the screen.
    Mother,
}

#[derive(Clone, Debug, Copy)]
pub(super) struct Foe {
    pub(super) class: Class,
    pub(super) health: u32,
    /// Runs while it shows white from a hit.
    pub(super) flash: Timer,
    arrival: Tween<Vec2>,
    gun: Timer,
    age: f32,
}

#[derive(Debug)]
pub(super) struct Fleet {
    ships: [Sprite; 3],
    bullets: [Actor<Thing>; 3],
}

impl Fleet {
    pub(super) fn new(art: &Art) -> Self {
        let bullet = |orb| {
            Actor::new(Thing::Bullet, Vec2::splat(3.0))
                .masks(BULLET, Mask::NONE)
                .outside(Outside::Expire)
                .look(orb)
        };
        Self {
            ships: [art.drone, art.spinner, art.mother],
            bullets: art.orbs.map(bullet),
        }
    }

    /// Every ship of wave `level`, each waiting off the screen for its turn.
    pub(super) fn wave(&self, level: u32) -> impl Iterator<Item = Actor<Thing>> {
        let across = |index: u32, count: u32| STAGE.x * (index as f32 + 1.0) / (count as f32 + 1.0);
        let drones = (0..5 + level * 5).map(move |index| {
            (
                Class::Drone,
                vec2(across(index * 3 % 7, 7), STAGE.y + 60.0),
                index * 24,
            )
        });
        let spinners = (0..level.min(4)).map(move |index| {
            (
                Class::Spinner,
                vec2(across(index, level.min(4)), 70.0),
                90 + index * 40,
            )
        });
        let mothers = (level >= 3).then_some((Class::Mother, vec2(STAGE.x / 2.0, 60.0), 200));
        drones
            .chain(spinners)
            .chain(mothers)
            .map(move |(class, station, delay)| {
                let (size, health, reload, ticks, ease) = match class {
                    Class::Drone => (16.0, 2, 100, 520, Ease::Linear),
                    Class::Spinner => (20.0, 16 + level * 4, 10, 70, Ease::Out(Curve::Back)),
                    Class::Mother => (42.0, 60 * level, 5, 120, Ease::Out(Curve::Cubic)),
                };
                let start = station.with_y(-50.0);
                let arrival = Tween::new(start, station, ticks).delay(delay).ease(ease);
                let foe = Foe {
                    class,
                    health,
                    flash: Timer::default(),
                    arrival,
                    gun: Timer::every(reload),
                    age: 0.0,
                };
                Actor::new(Thing::Foe(foe), Vec2::splat(size))
                    .masks(FOE, Mask::NONE)
                    .look(self.ships[class as usize])
                    .at(start)
            })
    }

    /// A tick of one ship's flying and firing.
    pub(super) fn fly(
        &self,
        actor: &mut Actor<Thing>,
        changes: &mut Changes<Thing>,
        cx: &Context,
        prey: Vec2,
        level: u32,
    ) {
        let Thing::Foe(foe) = &mut actor.data else {
            return;
        };
        foe.flash.tick();
        let station = foe.arrival.tick();
        foe.age += if station.y > 0.0 { cx.dt() } else { 0.0 };
        let at = station
            + vec2(
                sin(foe.age * if foe.class == Class::Drone { 2.2 } else { 0.7 }) * 34.0,
                0.0,
            );
        actor.position.set(cx.tick(), at);
        actor.stance.tint = if foe.flash.is_running() {
            Color::hex(0xff7070)
        } else {
            Color::WHITE
        };
        if foe.class != Class::Drone {
            actor.stance.angle.set(cx.tick(), foe.age * 1.3);
        }
        if station.y > 0.0 && foe.gun.tick() {
            let (arms, turn, speed) = match foe.class {
                Class::Drone => (1, (prey - at).to_angle(), 80.0),
                Class::Spinner => (3 + level, foe.age * 1.3, 55.0),
                Class::Mother => (6 * level, 2.0 * sin(foe.age * 0.45), 36.0),
            };
            for arm in 0..arms {
                let velocity = Vec2::from_angle(turn + arm as f32 * TAU / arms as f32) * speed;
                changes.spawn(self.bullets[foe.class as usize].at(at).velocity(velocity));
            }
        }
        if foe.class == Class::Drone && foe.arrival.is_finished() {
            actor.remove();
        }
    }
}
