//! One actor.

use tickreel_logic::math::{Rect, Vec2};
use tickreel_logic::{Context, Mask, Properties, Smooth, Tick};

use super::ActorId;
use crate::sprite::{Animation, Animator, Cue, Stance};
use crate::tiles::{Blocked, Grid, MapData, Obstacles, TileHit};

/// What becomes of an actor outside the active zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outside {
    /// It carries on.
    #[default]
    Run,
    /// It is neither updated nor collided until the zone reaches it again.
    Sleep,
    /// It is removed.
    Expire,
}

/// A thing in the world, with the game's own `T`.
///
/// One that has not been spawned serves as a template: [`at`](Self::at) makes an instance of it,
/// which shares its animation and properties and so allocates nothing.
///
/// ```
/// # use tickreel_kit2d::{actor::*, tiles::*};
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// # const WALL: Mask = Mask::bit(0);
/// # let sheet = Image::filled(uvec2(16, 16), Color::WHITE);
/// let legend = Legend::new(sheet, uvec2(16, 16)).tile('#', 0, WALL);
/// let map = MapData::from_rows(&legend, [" ", "#"])?;
/// let mut hero = Actor::new((), Vec2::splat(8.0)).at(vec2(8.0, 8.0));
///
/// // In each tick: fall, and stop at the ground.
/// hero.velocity.y = 600.0;
/// let blocked = hero.slide(cx, &map, Obstacles::solid(WALL), drop);
/// assert!(blocked.down && hero.velocity.y == 0.0);
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Actor<T> {
    /// The game's own part. Timers kept here sleep and end with the actor.
    pub data: T,
    /// Where it is.
    pub position: Smooth<Vec2>,
    /// Units a second.
    pub velocity: Vec2,
    /// Its box relative to its position: what tiles block, and its hit box unless its pose has one.
    pub body: Rect,
    /// What it is.
    pub mask: Mask,
    /// What it is told of touching.
    pub hits: Mask,
    /// What becomes of it outside the active zone.
    pub outside: Outside,
    /// What it looks like, if anything.
    pub animator: Option<Animator>,
    /// How that is drawn.
    pub stance: Stance,
    /// Values by name, as from a map's object.
    pub properties: Properties,
    pub(super) id: ActorId,
    pub(super) removed: bool,
    pub(super) asleep: bool,
}

tickreel_logic::brief_debug!(Actor<T>, |it|
    id: it.id,
    data: it.data,
    position: it.position,
    velocity: it.velocity,
    body: it.body,
    mask: it.mask,
    hits: it.hits,
    animator: it.animator,
    stance: it.stance,
    removed: it.removed,
    asleep: it.asleep,
);

impl<T> Actor<T> {
    /// An invisible actor at rest, with a body of `size` round its position.
    pub fn new(data: T, size: Vec2) -> Self {
        Self {
            data,
            position: Smooth::new(Vec2::ZERO),
            velocity: Vec2::ZERO,
            body: Rect::centered(Vec2::ZERO, size),
            mask: Mask::NONE,
            hits: Mask::NONE,
            outside: Outside::Run,
            animator: None,
            stance: Stance::default(),
            properties: Properties::default(),
            id: ActorId::NONE,
            removed: false,
            asleep: false,
        }
    }

    /// Says what it is, and what it is to be told of touching.
    pub fn masks(self, mask: Mask, hits: Mask) -> Self {
        Self { mask, hits, ..self }
    }

    /// Gives it a sprite or an animation.
    pub fn look(self, animation: impl Into<Animation>) -> Self {
        Self {
            animator: Some(Animator::new(animation)),
            ..self
        }
    }

    /// Says what becomes of it outside the active zone.
    pub fn outside(self, outside: Outside) -> Self {
        Self { outside, ..self }
    }

    /// Sets it going.
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Overrides some of its properties.
    pub fn properties(mut self, properties: &Properties) -> Self {
        self.properties.extend(properties);
        self
    }

    /// A copy at `position`, ready to spawn.
    pub fn at(&self, position: Vec2) -> Self
    where
        T: Clone,
    {
        Self {
            position: Smooth::new(position),
            removed: false,
            asleep: false,
            ..self.clone()
        }
    }

    /// Its name in the set that it was spawned in.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// Takes it out at the end of the tick. It is passed over from now on.
    pub fn remove(&mut self) {
        self.removed = true;
    }

    /// Whether it is asleep outside the active zone.
    pub fn is_asleep(&self) -> bool {
        self.asleep
    }

    /// Its body in the world.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.body.moved(self.position.get())
    }

    /// Its hit box in the world: its pose's, or else its body.
    #[inline]
    pub fn hit_box(&self) -> Rect {
        self.animator
            .as_ref()
            .and_then(|animator| animator.hit_box(&self.stance))
            .unwrap_or(self.body)
            .moved(self.position.get())
    }

    /// Switches to `animation`, unless that is playing.
    pub fn play(&mut self, animation: &Animation) {
        self.animator
            .get_or_insert_with(|| Animator::new(animation.clone()))
            .play(animation);
    }

    /// Moves its animation on by a tick, and calls `on_cue` for each cue passed.
    pub fn animate(&mut self, cx: &Context, on_cue: impl FnMut(Cue)) {
        if let Some(animator) = &mut self.animator {
            animator.advance(cx.dt(), on_cue);
        }
    }

    /// Moves by a tick of its velocity, through anything.
    #[inline]
    pub fn fly(&mut self, cx: &Context) {
        self.position
            .set(cx.tick(), self.position.get() + self.velocity * cx.dt());
    }

    /// Moves by a tick of its velocity as far as the map lets it, and loses the velocity that was
    /// blocked. See [`MapData::sweep`].
    pub fn slide(
        &mut self,
        cx: &Context,
        map: &MapData,
        obstacles: Obstacles,
        on_hit: impl FnMut(TileHit),
    ) -> Blocked {
        let (moved, blocked) = map.sweep(self.bounds(), self.velocity * cx.dt(), obstacles, on_hit);
        self.position.set(cx.tick(), self.position.get() + moved);
        self.velocity = Vec2::select(
            [blocked.sideways(), blocked.up || blocked.down].into(),
            Vec2::ZERO,
            self.velocity,
        );
        blocked
    }

    /// Centres its body on its cell along each axis on which it is within `margin` of that
    /// already, as for turning a corner in a maze. Returns whether it is centred on both.
    pub fn snap_to_grid(&mut self, tick: Tick, grid: Grid, margin: Vec2) -> bool {
        let gap = grid.snap(self.bounds().center()) - self.bounds().center();
        let near = gap.abs().cmple(margin);
        self.position.set(
            tick,
            self.position.get() + Vec2::select(near, gap, Vec2::ZERO),
        );
        near.all()
    }

    #[inline]
    pub(super) fn is_active(&self) -> bool {
        !self.removed && !self.asleep
    }
}
