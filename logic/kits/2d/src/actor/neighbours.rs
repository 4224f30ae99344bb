//! What an actor can see of the others while it is being updated.

use tickreel_logic::Mask;
use tickreel_logic::math::{Rect, Vec2};

use super::broad_phase::{BroadPhase, Target};
use super::{Actor, Actors, Changes};
use crate::camera::Wrapping;

/// The other actors that are awake, for [`Actors::update_among`].
pub struct Neighbours<'a, T> {
    /// Those before and after the one being updated.
    others: [&'a [Actor<T>]; 2],
    broad_phase: &'a mut BroadPhase,
    wrapping: Wrapping,
    own: Rect,
}

impl<T> std::fmt::Debug for Neighbours<'_, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Neighbours").field(&self.own).finish()
    }
}

impl<T> Actors<T> {
    /// As [`update`](Self::update), where each actor may also look at those near it.
    pub fn update_among(
        &mut self,
        mut update: impl FnMut(&mut Actor<T>, &mut Neighbours<'_, T>, &mut Changes<T>),
    ) {
        let awake = self.living.iter().zip(0..).filter(|it| it.0.is_active());
        let target = |(it, actor): (&Actor<T>, u32)| Target {
            actor,
            mask: it.mask,
            area: it.bounds(),
            moved: Vec2::ZERO,
        };
        self.broad_phase.rebuild(awake.map(target), self.wrapping);
        for index in 0..self.living.len() {
            if let (before, [actor, after @ ..]) = self.living.split_at_mut(index)
                && actor.is_active()
            {
                let mut neighbours = Neighbours {
                    others: [before, after],
                    broad_phase: &mut self.broad_phase,
                    wrapping: self.wrapping,
                    own: actor.bounds(),
                };
                update(actor, &mut neighbours, &mut self.changes);
            }
        }
    }
}

impl<T> Neighbours<'_, T> {
    /// Those in `mask` whose bodies' middles were within `radius` of this one's when the update
    /// began, nearest first.
    pub fn within(&mut self, radius: f32, mask: Mask) -> impl Iterator<Item = &Actor<T>> {
        let [before, after] = self.others;
        let center = self.own.center();
        let wrapping = self.wrapping;
        self.broad_phase
            .query(Rect::centered(center, Vec2::splat(radius * 2.0)), |other| {
                let distance = wrapping
                    .offset(center, other.area.center())
                    .length_squared();
                let is_wanted = mask == Mask::ALL || other.mask.intersects(mask);
                (is_wanted && distance <= radius * radius && other.actor as usize != before.len())
                    .then_some(distance)
            });
        let found = self.broad_phase.found.iter().map(|it| it.1 as usize);
        found
            .map(move |index| {
                before
                    .get(index)
                    .unwrap_or_else(|| &after[index - before.len() - 1])
            })
            .filter(|it| it.is_active())
    }

    /// The way out of a crowd of those in `mask`, to add to an actor's steering. Each one within
    /// `radius` pushes, the harder the nearer, and the sum is no longer than 1.
    pub fn separation(&mut self, radius: f32, mask: Mask) -> Vec2 {
        let center = self.own.center();
        let wrapping = self.wrapping;
        let index = self.others[0].len() as f32;
        let pushes = self.within(radius, mask).map(|other| {
            let (way, distance) = wrapping
                .offset(other.bounds().center(), center)
                .normalize_and_length();
            // Actors on the very same spot each leave in a direction of their own.
            let way = if distance > 0.0 {
                way
            } else {
                Vec2::from_angle(index * 2.4)
            };
            way * (2.0 - 2.0 * distance / radius).max(0.0)
        });
        pushes.sum::<Vec2>().clamp_length_max(1.0)
    }
}
