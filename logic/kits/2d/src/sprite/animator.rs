//! An animation being played.

use std::sync::Arc;

use tickreel_logic::Smooth;
use tickreel_logic::draw::{Canvas, Color};
use tickreel_logic::math::{Rect, Vec2, vec2};

use super::{Animation, Cue, Pose, Repeat};

/// The most poses passed in one step, however long it is.
const MAX_POSES_A_STEP: usize = 1024;

/// How a whole animation is drawn, whatever its pose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stance {
    /// Its size; a negative factor mirrors it.
    pub scale: Vec2,
    /// Its clockwise turn in radians, in place of each sprite's own unless it is 0.
    pub angle: Smooth<f32>,
    /// Multiplies its colours.
    pub tint: Color,
    /// Covers its shape, as far as the alpha says. See [`Canvas::flash`].
    pub flash: Color,
    /// Its [depth](tickreel_logic::draw::Sprite::depth), in place of each sprite's own unless it is 0.
    pub depth: f32,
}

impl Stance {
    /// Mirrors it if `direction` is negative and rights it if positive. Zero changes nothing.
    pub fn face(&mut self, direction: f32) {
        if direction != 0.0 {
            self.scale.x = self.scale.x.copysign(direction);
        }
    }
}

impl Default for Stance {
    fn default() -> Self {
        Self {
            scale: Vec2::ONE,
            angle: Smooth::new(0.0),
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            depth: 0.0,
        }
    }
}

/// A position in an [`Animation`].
#[derive(Clone, Debug, PartialEq)]
pub struct Animator {
    animation: Animation,
    /// Counts on through the backward half of a ping-pong.
    step: usize,
    elapsed: f32,
    begun: bool,
}

impl Animator {
    /// At the start of `animation`.
    pub fn new(animation: impl Into<Animation>) -> Self {
        Self {
            animation: animation.into(),
            step: 0,
            elapsed: 0.0,
            begun: false,
        }
    }

    /// Starts `animation`, unless it is the one playing; so a game may ask on every tick.
    pub fn play(&mut self, animation: &Animation) {
        if !Arc::ptr_eq(&self.animation.poses, &animation.poses)
            || self.animation.repeat != animation.repeat
        {
            *self = Self::new(animation.clone());
        }
    }

    /// Goes back to the first pose.
    pub fn restart(&mut self) {
        self.step = 0;
        self.elapsed = 0.0;
        self.begun = false;
    }

    /// Moves on by `seconds`, and calls `on_cue` for each pose begun that has a cue.
    pub fn advance(&mut self, seconds: f32, mut on_cue: impl FnMut(Cue)) {
        let mut raise = |pose: Option<&Pose>| {
            if let Some(cue) = pose.and_then(|pose| pose.cue) {
                on_cue(cue);
            }
        };
        if !std::mem::replace(&mut self.begun, true) {
            raise(self.pose());
        }
        self.elapsed += seconds.max(0.0);
        let count = self.animation.poses.len();
        let cycle = if self.animation.repeat == Repeat::PingPong {
            (count * 2).saturating_sub(2).max(1)
        } else {
            count
        };
        for _ in 0..MAX_POSES_A_STEP {
            let Some(length) = self
                .pose()
                .map(|pose| pose.seconds)
                .filter(|_| self.pose_is_over() && !self.is_finished())
            else {
                return;
            };
            self.step = (self.step + 1) % cycle;
            self.elapsed -= length;
            raise(self.pose());
        }
        self.elapsed = 0.0;
    }

    /// The number of the pose showing.
    pub fn index(&self) -> usize {
        let count = self.animation.poses.len();
        if self.step < count {
            self.step
        } else {
            (count * 2).saturating_sub(2 + self.step)
        }
    }

    /// Whether an animation that plays once has shown its last pose for its full time.
    pub fn is_finished(&self) -> bool {
        self.animation.repeat == Repeat::Once
            && self.step + 1 >= self.animation.poses.len()
            && self.pose_is_over()
    }

    /// The current pose's own hit box, scaled and mirrored by `stance`.
    pub fn hit_box(&self, stance: &Stance) -> Option<Rect> {
        let Rect { min, max } = self.pose()?.hit_box?;
        let a = min * stance.scale;
        let b = max * stance.scale;
        Some(Rect {
            min: a.min(b),
            max: a.max(b),
        })
    }

    /// Draws the current pose.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        position: impl Into<Smooth<Vec2>>,
        stance: &Stance,
    ) {
        let position = position.into();
        let turned = stance.angle.motion(canvas.tick()) != 0.0.into();
        for &(sprite, offset) in self.pose().map_or(&[][..], |pose| &pose.pieces) {
            let sprite = sprite.scale(stance.scale).tint(stance.tint);
            let offset = offset * stance.scale;
            let sprite = if stance.depth == 0.0 {
                sprite
            } else {
                sprite.depth(stance.depth)
            };
            let (sprite, position) = if turned {
                let turn = |angle| {
                    if offset == Vec2::ZERO {
                        vec2(0.0, 0.0)
                    } else {
                        Vec2::from_angle(angle).rotate(offset)
                    }
                };
                (
                    sprite.angle(stance.angle),
                    position
                        .zip(stance.angle)
                        .map(|(at, angle)| at + turn(angle)),
                )
            } else {
                (sprite, position.map(|at| at + offset))
            };
            canvas.sprite(sprite, position);
            if stance.flash.a > 0 {
                canvas.flash(sprite, stance.flash, position);
            }
        }
    }

    fn pose(&self) -> Option<&Pose> {
        self.animation.poses.get(self.index())
    }

    /// The margin keeps rounding from holding a pose for a tick too many.
    fn pose_is_over(&self) -> bool {
        self.pose()
            .is_none_or(|pose| self.elapsed + 1e-5 >= pose.seconds)
    }
}

#[cfg(test)]
mod tests {
    use tickreel_logic::draw::Sprite;

    use super::*;

    fn three(repeat: Repeat) -> Animation {
        (0..3)
            .map(|_| Pose::new(Sprite::solid(Color::WHITE), 0.1))
            .collect::<Animation>()
            .repeat(repeat)
    }

    #[test]
    fn each_way_of_repeating_visits_its_poses_on_time() {
        for (repeat, expected) in [
            (Repeat::Loop, [1, 2, 0, 1, 2]),
            (Repeat::Once, [1, 2, 2, 2, 2]),
            (Repeat::PingPong, [1, 2, 1, 0, 1]),
        ] {
            let mut animator = Animator::new(three(repeat));
            let seen = [(); 5].map(|()| {
                for _ in 0..6 {
                    animator.advance(1.0 / 60.0, drop);
                }
                animator.index()
            });
            assert_eq!(
                (seen, animator.is_finished()),
                (expected, repeat == Repeat::Once)
            );
        }
    }

    #[test]
    fn a_long_step_raises_every_cue_that_it_passes() {
        let mut animator = Animator::new(three(Repeat::Loop).cue(0, Cue(7)).cue(2, Cue(9)));
        let mut cues = Vec::new();
        animator.advance(0.35, |cue| cues.push(cue.0));
        assert_eq!(cues, [7, 9, 7]);
    }

    #[test]
    fn a_hit_box_follows_its_pose_and_the_way_that_it_faces() {
        let mut animator =
            Animator::new(three(Repeat::Loop).hit_box(1, Rect::new(2.0, 0.0, 8.0, 1.0)));
        let mut stance = Stance::default();
        stance.face(-1.0);
        assert_eq!(animator.hit_box(&stance), None);
        animator.advance(0.1, drop);
        assert_eq!(
            animator.hit_box(&stance),
            Some(Rect::new(-10.0, 0.0, 8.0, 1.0))
        );
    }
}
