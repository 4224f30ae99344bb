//! The platformer's characters, and what its foes do.

use tickreel::actor::{Actor, Outside};
use tickreel::prelude::*;
use tickreel::sprite::{Animation, Cue, Sheet};
use tickreel::tiles::{MapData, Object, Obstacles};

use super::{LEDGE, SOLID};
use crate::synth::{Wave, tune};

pub(super) const HERO: Mask = Mask::bit(0);
pub(super) const FOE: Mask = Mask::bit(1);
pub(super) const FOOTSTEP: Cue = Cue(0);

#[derive(Clone, Debug, Copy)]
pub(super) enum Role {
    Hero,
    /// Walks to and fro on its platform.
    Slime,
    /// Flies up and down, and is this far through its wave.
    Bat(f32),
}

#[derive(Debug)]
pub(super) struct Cast {
    pub(super) idle: Animation,
    pub(super) run: Animation,
    pub(super) leap: Animation,
    pub(super) climb: Animation,
    pub(super) jump_sound: Sound,
    pub(super) step_sound: Sound,
    hero: Actor<Role>,
    slime: Actor<Role>,
    bat: Actor<Role>,
}

impl Cast {
    pub(super) fn load(cx: &mut Context) -> Result<Self> {
        let data = cx.read("cast.json")?;
        let sheet = Sheet::new(cx, data, Sampling::NEAREST)?;
        let standing = |role, size: Vec2| {
            let mut actor = Actor::new(role, size);
            actor.body = actor.body.moved(vec2(0.0, 8.0 - size.y / 2.0));
            actor
        };
        let foe = |actor: Actor<Role>, name| {
            Ok::<_, tickreel::Error>(
                actor
                    .masks(FOE, Mask::NONE)
                    .outside(Outside::Sleep)
                    .look(sheet.animation(name)?),
            )
        };
        Ok(Self {
            hero: standing(Role::Hero, vec2(8.0, 14.0))
                .masks(HERO, FOE)
                .look(sheet.animation("idle")?),
            slime: foe(standing(Role::Slime, vec2(12.0, 9.0)), "slime")?,
            // With its wings down, a bat is easier to brush against.
            bat: foe(Actor::new(Role::Bat(0.0), vec2(10.0, 6.0)), "bat")?.look(
                sheet
                    .animation("bat")?
                    .hit_box(1, Rect::new(-6.0, -3.0, 12.0, 8.0)),
            ),
            idle: sheet.animation("idle")?,
            run: sheet.animation("run")?.cue(0, FOOTSTEP).cue(2, FOOTSTEP),
            leap: sheet.animation("leap")?,
            climb: sheet.animation("climb")?,
            jump_sound: tune(cx, "jump", Wave::Square, &[-2.0], 0.16, 12.0)?,
            step_sound: tune(cx, "step", Wave::Noise, &[12.0], 0.03, 0.0)?,
        })
    }

    pub(super) fn instance(&self, object: &Object) -> Result<Actor<Role>> {
        let template = match object.class.as_str() {
            "hero" => &self.hero,
            "slime" => &self.slime,
            "bat" => &self.bat,
            other => {
                return Err(format!("object {} has the unknown class `{other}`", object.id).into());
            }
        };
        Ok(template.at(object.position).properties(&object.properties))
    }
}

/// A tick of a foe's life.
pub(super) fn act(actor: &mut Actor<Role>, cx: &Context, map: &MapData) {
    match &mut actor.data {
        Role::Hero => return,
        Role::Slime => {
            let way = -actor.stance.scale.x;
            actor.velocity = vec2(way * actor.properties.float("speed").unwrap_or(22.0), 120.0);
            let blocked = actor.slide(cx, map, Obstacles::solid(SOLID).one_way(LEDGE), drop);
            let ahead = map
                .grid()
                .cell_at(actor.position.get() + vec2(way * 7.0, 12.0));
            if blocked.sideways() || blocked.down && !map.types_at(ahead).intersects(SOLID | LEDGE)
            {
                actor.stance.face(way);
            }
        }
        Role::Bat(phase) => {
            *phase = (*phase + 2.0 * cx.dt()) % math::TAU;
            actor.velocity = vec2(0.0, 45.0 * math::cos(*phase));
            actor.fly(cx);
        }
    }
    actor.animate(cx, drop);
}
