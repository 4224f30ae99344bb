//! All of a world's actors.

use tickreel_logic::Mask;
use tickreel_logic::draw::Canvas;
use tickreel_logic::math::{Rect, Vec2};

use super::broad_phase::BroadPhase;
use super::{Actor, ActorId, Changes, Outside};
use crate::camera::Wrapping;
use crate::sprite::Stance;

/// How far outside the view a sprite's position may be and still be drawn, besides its body's size.
const DRAW_MARGIN: f32 = 128.0;

/// Actors in the order spawned. A tick is [`update`](Self::update), [`collide`](Self::collide)
/// and then [`end_tick`](Self::end_tick), which is when additions and removals happen.
///
/// ```
/// # use tickreel_kit2d::actor::*;
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// const HERO: Mask = Mask::bit(0);
/// const COIN: Mask = Mask::bit(1);
///
/// let mut actors = Actors::with_capacity(100);
/// actors.spawn(Actor::new((), Vec2::splat(8.0)).masks(HERO, COIN).at(Vec2::ZERO));
/// actors.spawn(Actor::new((), Vec2::splat(8.0)).masks(COIN, Mask::NONE).at(Vec2::ONE));
/// actors.end_tick();
///
/// actors.collide(cx.tick(), |_hero, coin, _changes| coin.remove());
/// actors.end_tick();
/// assert_eq!(actors.count(COIN), 0);
/// ```
#[derive(Clone)]
pub struct Actors<T> {
    pub(super) living: Vec<Actor<T>>,
    pub(super) changes: Changes<T>,
    pub(super) broad_phase: BroadPhase,
    pub(super) wrapping: Wrapping,
    pub(super) zone: Option<Rect>,
    on_pixels: bool,
}

impl<T: std::fmt::Debug> std::fmt::Debug for Actors<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let all = || self.living.iter().chain(&self.changes.born);
        f.debug_tuple("Actors")
            .field(&tickreel_logic::kit::debug_list(all))
            .finish()
    }
}

impl<T> Actors<T> {
    /// Room for `capacity` actors before anything more is allocated.
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            living: Vec::with_capacity(capacity),
            changes: Changes::with_capacity(capacity),
            broad_phase: BroadPhase::with_capacity(capacity),
            wrapping: Wrapping::default(),
            zone: None,
            on_pixels: false,
        }
    }

    /// Makes positions wrap, and collisions and drawing cross the seam.
    pub fn set_wrapping(&mut self, wrapping: Wrapping) {
        self.wrapping = wrapping;
    }

    /// Whether actors are drawn on whole pixels, as a [`Rig::on_pixels`](crate::camera::Rig::on_pixels) needs.
    pub fn set_on_pixels(&mut self, on_pixels: bool) {
        self.on_pixels = on_pixels;
    }

    /// Sets the area outside which actors sleep or expire, as each [`Outside`] says.
    pub fn set_active_zone(&mut self, zone: Option<Rect>) {
        self.zone = zone;
    }

    /// Adds an actor at the end of the tick.
    pub fn spawn(&mut self, actor: Actor<T>) -> ActorId {
        self.changes.spawn(actor)
    }

    /// An actor that has been spawned and not removed.
    pub fn get(&self, id: ActorId) -> Option<&Actor<T>> {
        let position = self.changes.position(id)?;
        self.living
            .get(position)
            .or_else(|| self.changes.born.get(position - self.living.len()))
            .filter(|actor| !actor.removed)
    }

    /// The same, for changing.
    pub fn get_mut(&mut self, id: ActorId) -> Option<&mut Actor<T>> {
        let position = self.changes.position(id)?;
        let actor = match position.checked_sub(self.living.len()) {
            Some(born) => self.changes.born.get_mut(born),
            None => self.living.get_mut(position),
        };
        actor.filter(|actor| !actor.removed)
    }

    /// The actors that have one of the categories in `mask`, asleep or awake; with [`Mask::ALL`], all.
    pub fn iter(&self, mask: Mask) -> impl Iterator<Item = &Actor<T>> {
        self.living.iter().filter(move |actor| matches(actor, mask))
    }

    /// How many there are of [`iter`](Self::iter), with those about to be added.
    pub fn count(&self, mask: Mask) -> usize {
        self.living
            .iter()
            .chain(&self.changes.born)
            .filter(|actor| matches(actor, mask))
            .count()
    }

    /// Removes all that [`count`](Self::count) counts.
    pub fn remove_all(&mut self, mask: Mask) {
        self.living
            .iter_mut()
            .chain(&mut self.changes.born)
            .filter(|actor| matches(actor, mask))
            .for_each(Actor::remove);
    }

    /// The actor in `mask` that is nearest to `point`.
    pub fn nearest(&self, mask: Mask, point: Vec2) -> Option<&Actor<T>> {
        let distance = |actor: &Actor<T>| {
            self.wrapping
                .offset(point, actor.position.get())
                .length_squared()
        };
        self.iter(mask)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The actors in `mask` whose hit boxes overlap `area`.
    pub fn overlapping(&self, mask: Mask, area: Rect) -> impl Iterator<Item = &Actor<T>> {
        self.iter(mask)
            .filter(move |actor| self.wrapping.overlaps(area, actor.hit_box()))
    }

    /// Calls `update` for each actor that is awake.
    pub fn update(&mut self, mut update: impl FnMut(&mut Actor<T>, &mut Changes<T>)) {
        for actor in self.living.iter_mut().filter(|actor| actor.is_active()) {
            update(actor, &mut self.changes);
        }
    }

    /// Adds and removes actors, wraps their positions, and applies the active zone.
    pub fn end_tick(&mut self) {
        self.living.append(&mut self.changes.born);
        let mut kept = 0;
        self.living.retain_mut(|actor| {
            self.wrapping.wrap_smooth(&mut actor.position);
            let outside = self
                .zone
                .is_some_and(|zone| !self.wrapping.overlaps(zone, actor.bounds()));
            actor.asleep = outside && actor.outside == Outside::Sleep;
            if actor.removed || outside && actor.outside == Outside::Expire {
                self.changes.release(actor.id);
                return false;
            }
            self.changes.moved(actor.id, kept);
            kept += 1;
            true
        });
        self.changes.living = kept;
    }

    /// Draws the actors in `mask` that are in view, oldest first.
    pub fn draw(&self, canvas: &mut Canvas<'_>, mask: Mask) {
        self.draw_at(canvas, mask, |actor| actor.stance.depth);
    }

    /// Draws them with each in front of those whose bodies end higher up, as in a view from above.
    pub fn draw_sorted(&self, canvas: &mut Canvas<'_>, mask: Mask) {
        self.draw_at(canvas, mask, |actor| {
            actor.stance.depth + actor.bounds().max.y
        });
    }

    fn draw_at(&self, canvas: &mut Canvas<'_>, mask: Mask, depth: fn(&Actor<T>) -> f32) {
        let place = |at: Vec2| if self.on_pixels { at.round() } else { at };
        let view = canvas.visible().grown(DRAW_MARGIN);
        for actor in self.iter(mask) {
            let Some(animator) = &actor.animator else {
                continue;
            };
            for copy in self
                .wrapping
                .copies(actor.bounds().grown(actor.body.size().max_element()), view)
            {
                let stance = Stance {
                    depth: depth(actor),
                    ..actor.stance
                };
                animator.draw(canvas, actor.position.map(|at| place(at + copy)), &stance);
            }
        }
    }
}

impl<T> Default for Actors<T> {
    fn default() -> Self {
        Self::with_capacity(256)
    }
}

#[inline]
fn matches<T>(actor: &Actor<T>, mask: Mask) -> bool {
    !actor.removed && (mask == Mask::ALL || actor.mask.intersects(mask))
}
