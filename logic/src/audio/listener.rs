//! The ears of a game, from which placed sounds get their volume and pan.

use glam::Vec3;
use tickreel_protocol::audio::Levels;

/// Where placed sounds are heard from. A 2D game leaves z at 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    position: Vec3,
    right: Vec3,
    near: f32,
    far: f32,
}

impl Default for Listener {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

impl Listener {
    /// A listener whose right ear is towards +x, and who hears from 1 to 100 units away.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            right: Vec3::X,
            near: 1.0,
            far: 100.0,
        }
    }

    /// Turns the listener to look along `forward`, with +y up.
    pub fn facing(self, forward: Vec3) -> Self {
        Self {
            right: forward.cross(Vec3::Y).normalize_or(Vec3::X),
            ..self
        }
    }

    /// Sounds are at full volume within `near`. Beyond it they halve as the distance doubles, less
    /// a little so as to reach silence at `far`.
    pub fn range(self, near: f32, far: f32) -> Self {
        Self { near, far, ..self }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.position.is_finite() && 0.0 < self.near && self.near < self.far && self.far.is_finite()
    }

    /// How a sound of `levels` at `position` is heard.
    pub(super) fn hear(&self, position: Vec3, levels: Levels) -> Levels {
        let offset = position - self.position;
        // Holding the distance up also keeps a sound from flipping sides as it passes through.
        let distance = offset.length().max(self.near);
        let floor = self.near / self.far;
        let gain = ((self.near / distance - floor) / (1.0 - floor)).max(0.0);
        let side = if gain > 0.0 {
            offset.dot(self.right) / distance
        } else {
            0.0
        };
        Levels {
            volume: levels.volume * gain,
            pan: (levels.pan + side).clamp(-1.0, 1.0),
            ..levels
        }
    }
}
