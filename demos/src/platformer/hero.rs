//! How the fox runs, jumps and climbs.

use tickreel::actor::Actor;
use tickreel::input::Actions;
use tickreel::prelude::*;
use tickreel::tiles::{MapData, Obstacles, TileHit};
use tickreel::time::{StateMachine, Timer};

use super::cast::{Cast, FOOTSTEP, Role};
use super::{COIN, GOAL, HARM, LADDER, LEDGE, Move, SOLID};

const RUN: f32 = 105.0;
const CLIMB: f32 = 60.0;
const JUMP: f32 = 275.0;
const GRAVITY: f32 = 720.0;
/// A jump still counts this many ticks after leaving an edge, or before landing.
const GRACE: u32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Footing {
    #[default]
    Ground,
    Air,
    Ladder,
}

#[derive(Debug, Default)]
pub(super) struct Hero {
    footing: StateMachine<Footing>,
    wants_jump: Timer,
}

impl Hero {
    /// Plays a tick, and adds the coins, hazards and goals met to `touched`.
    pub(super) fn control(
        &mut self,
        actor: &mut Actor<Role>,
        cx: &mut Context,
        actions: &Actions<Move>,
        (map, cast): (&MapData, &Cast),
        touched: &mut Vec<TileHit>,
    ) -> Result<()> {
        self.footing.tick();
        self.wants_jump.tick();
        if actions.get(Move::Jump).pressed() {
            self.wants_jump = Timer::after(GRACE);
        }
        let footing = *self.footing.state();
        let push = vec2(
            actions.axis(Move::Left, Move::Right),
            actions.axis(Move::Up, Move::Down),
        );
        let feet = Rect::new(
            actor.position.get().x - 1.0,
            actor.bounds().max.y - 6.0,
            2.0,
            if push.y > 0.0 { 7.0 } else { 6.0 },
        );
        let at_ladder = map.tiles_in(feet, LADDER).next().is_some();
        let mut climbing = at_ladder
            && (footing == Footing::Ladder || push.y.abs() > 0.5 && actor.velocity.y >= -CLIMB);

        if climbing {
            actor.velocity = push * CLIMB;
            actor.snap_to_grid(
                cx.tick(),
                map.grid(),
                vec2(if push.x == 0.0 { 8.0 } else { 0.0 }, 0.0),
            );
        } else {
            // Letting go of the key early makes a lower jump.
            let gravity = if actor.velocity.y < 0.0 && !actions.get(Move::Jump).held() {
                2.0 * GRAVITY
            } else {
                GRAVITY
            };
            actor.velocity.x = math::approach(actor.velocity.x, push.x * RUN, 900.0 * cx.dt());
            actor.velocity.y = (actor.velocity.y + gravity * cx.dt()).min(330.0);
        }
        let supported =
            footing != Footing::Air || self.footing.age() < GRACE && actor.velocity.y > 0.0;
        if self.wants_jump.is_running() && supported {
            actor.velocity.y = -JUMP;
            self.wants_jump = Timer::default();
            climbing = false;
            cx.audio().play(cast.jump_sound)?;
        }

        let ledges = if climbing { Mask::NONE } else { LEDGE };
        let blocked = actor.slide(
            cx,
            map,
            Obstacles::solid(SOLID)
                .one_way(ledges)
                .noticing(COIN | HARM | GOAL),
            |hit| touched.push(hit),
        );
        let (next, animation) = match blocked.down {
            true if push.x == 0.0 => (Footing::Ground, &cast.idle),
            true => (Footing::Ground, &cast.run),
            false if climbing => (Footing::Ladder, &cast.climb),
            false => (Footing::Air, &cast.leap),
        };
        if next != footing {
            self.footing.switch(next);
        }
        actor.stance.face(push.x);
        actor.play(animation);
        let mut stepped = false;
        if next != Footing::Ladder || push != Vec2::ZERO {
            actor.animate(cx, |cue| stepped |= cue == FOOTSTEP);
        }
        if stepped {
            cx.audio().play(Play::new(cast.step_sound).volume(0.3))?;
        }
        Ok(())
    }
}
