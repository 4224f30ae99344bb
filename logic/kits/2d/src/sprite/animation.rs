//! A sequence of poses.

use std::sync::Arc;

use tickreel_logic::draw::Sprite;
use tickreel_logic::math::{Rect, Vec2};

/// What happens at the end of an animation or tween.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeat {
    /// It starts again.
    #[default]
    Loop,
    /// It stays at its end.
    Once,
    /// It runs back to its start, and so on.
    PingPong,
}

/// An event that a pose raises, such as `const FOOTSTEP: Cue = Cue(0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cue(pub u32);

/// One frame of an animation, made of one or more sprites.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    pub(super) pieces: Vec<(Sprite, Vec2)>,
    pub(super) seconds: f32,
    pub(super) hit_box: Option<Rect>,
    pub(super) cue: Option<Cue>,
}

impl Pose {
    /// One sprite, shown for `seconds`, which are held to at least a millisecond.
    pub fn new(sprite: Sprite, seconds: f32) -> Self {
        Self {
            pieces: vec![(sprite, Vec2::ZERO)],
            seconds: seconds.max(0.001),
            hit_box: None,
            cue: None,
        }
    }

    /// With another sprite on top, at `offset` from the animation's position.
    pub fn piece(mut self, sprite: Sprite, offset: Vec2) -> Self {
        self.pieces.push((sprite, offset));
        self
    }
}

/// Poses and how they repeat. Collect it from [`Pose`]s. Clones share them.
#[derive(Clone, PartialEq)]
pub struct Animation {
    pub(super) poses: Arc<Vec<Pose>>,
    pub(super) repeat: Repeat,
}

tickreel_logic::brief_debug!(Animation, |it| poses: it.poses.len(), repeat: it.repeat);

impl Animation {
    /// What happens at its end, if not looping.
    pub fn repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Raises `cue` whenever the pose numbered `index` begins.
    pub fn cue(self, index: usize, cue: Cue) -> Self {
        self.change(index, |pose| pose.cue = Some(cue))
    }

    /// Gives the pose numbered `index` a hit box of its own, relative to the position.
    pub fn hit_box(self, index: usize, hit_box: Rect) -> Self {
        self.change(index, |pose| pose.hit_box = Some(hit_box))
    }

    fn change(mut self, index: usize, change: impl FnOnce(&mut Pose)) -> Self {
        match Arc::make_mut(&mut self.poses).get_mut(index) {
            Some(pose) => change(pose),
            None => log::warn!("an animation has no pose {index} to change"),
        }
        self
    }
}

impl FromIterator<Pose> for Animation {
    fn from_iter<I: IntoIterator<Item = Pose>>(poses: I) -> Self {
        Self {
            poses: Arc::new(poses.into_iter().collect()),
            repeat: Repeat::Loop,
        }
    }
}

impl From<Sprite> for Animation {
    /// A picture that never changes.
    fn from(sprite: Sprite) -> Self {
        [Pose::new(sprite, 1.0)].into_iter().collect()
    }
}
