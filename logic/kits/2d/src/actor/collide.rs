//! Telling actors what they have touched.

use tickreel_logic::math::{Rect, Vec2};
use tickreel_logic::{Mask, Tick};

use super::broad_phase::Target;
use super::{Actor, Actors, Changes};

impl<T> Actors<T> {
    /// Calls `on_hit(actor, other, ..)` wherever `actor.hits` meets `other.mask` and their hit
    /// boxes overlapped at any moment of their moves in `tick`, so that no speed is too high.
    ///
    /// Actors take their turns in order, and each hears of its earliest hit first. One that has
    /// been removed takes no further part.
    pub fn collide(
        &mut self,
        tick: Tick,
        mut on_hit: impl FnMut(&mut Actor<T>, &mut Actor<T>, &mut Changes<T>),
    ) {
        let wanted = self
            .living
            .iter()
            .filter(|actor| actor.is_active())
            .fold(Mask::NONE, |wanted, actor| wanted | actor.hits);
        let targets = self
            .living
            .iter()
            .zip(0..)
            .filter(|(actor, _)| actor.is_active() && actor.mask.intersects(wanted));
        self.broad_phase.rebuild(
            targets.map(|(actor, index)| target(actor, index, tick)),
            self.wrapping,
        );

        for index in 0..self.living.len() {
            let actor = &self.living[index];
            let wrapping = self.wrapping;
            if actor.hits == Mask::NONE || !actor.is_active() {
                continue;
            }
            let ours = target(actor, index as u32, tick);
            let hits = actor.hits;
            let swept = ours.swept();
            self.broad_phase.query(swept, |theirs| {
                if theirs.actor == ours.actor || !theirs.mask.intersects(hits) {
                    return None;
                }
                let direct = theirs.area.center() - swept.center();
                let area = theirs
                    .area
                    .moved(wrapping.offset(Vec2::ZERO, direct) - direct);
                first_overlap(
                    ours.area.moved(-ours.moved),
                    area.moved(-theirs.moved),
                    ours.moved - theirs.moved,
                )
            });
            for &(_, other) in &self.broad_phase.found {
                if let Ok([actor, other]) = self.living.get_disjoint_mut([index, other as usize])
                    && !actor.removed
                    && !other.removed
                {
                    on_hit(actor, other, &mut self.changes);
                }
            }
        }
    }
}

#[inline]
fn target<T>(actor: &Actor<T>, index: u32, tick: Tick) -> Target {
    let motion = actor.position.motion(tick);
    Target {
        actor: index,
        mask: actor.mask,
        area: actor.hit_box(),
        moved: motion.now - motion.before,
    }
}

/// The first moment, from 0 to 1, at which `moving` overlaps `still` on its way along `delta`.
#[inline]
fn first_overlap(moving: Rect, still: Rect, delta: Vec2) -> Option<f32> {
    if !moving.union(moving.moved(delta)).overlaps(still) {
        return None;
    }
    let mut enters = 0.0_f32;
    let mut leaves = 1.0_f32;
    for axis in [0, 1].into_iter().filter(|&axis| delta[axis] != 0.0) {
        let a = (still.min[axis] - moving.max[axis]) / delta[axis];
        let b = (still.max[axis] - moving.min[axis]) / delta[axis];
        enters = enters.max(a.min(b));
        leaves = leaves.min(a.max(b));
    }
    (enters <= leaves).then_some(enters)
}
