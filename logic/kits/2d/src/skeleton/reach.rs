//! How far a skeleton's animations take it.

use tickreel_logic::math::{Affine2, Rect, Vec2, Vec4};

use super::SkeletonData;
use super::pose::Pose;

/// How many moments of an animation are looked at.
const STEPS: u8 = 60;

impl SkeletonData {
    /// What it covers at rest and through its first `animations`, for a viewer to make room.
    #[doc(hidden)]
    pub fn reach(&self, animations: usize) -> Rect {
        let armatures = &self.armatures[..];
        let mut reach = self.bounds();
        for (index, clip) in armatures[0].clips.iter().enumerate().take(animations) {
            // A short one may only hold still while an armature within it plays.
            let step = (clip.length / clip.rate).max(1.0) / f32::from(STEPS);
            let mut pose = Pose::new(armatures, 0);
            pose.start(index, 0.0);
            for dt in std::iter::once(0.0).chain([step; STEPS as usize]) {
                pose.advance(armatures, dt, &mut Vec::new());
                pose.pieces(armatures, Affine2::IDENTITY, Vec4::ONE, &mut |piece| {
                    let shown = piece
                        .vertices
                        .filter(|it| it.color.a > 0 && it.position.is_finite());
                    reach = shown.fold(reach, |reach, it| {
                        reach.union(Rect::at(it.position, Vec2::ZERO))
                    });
                });
            }
        }
        reach
    }
}
