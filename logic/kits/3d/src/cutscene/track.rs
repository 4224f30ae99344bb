//! A camera's pose for each tick, and the CAM1 file that holds them.

use tickreel_logic::draw::Camera;
use tickreel_logic::math::{Motion, Vec3};
use tickreel_logic::{Smooth, Tick};

use super::MAX_TICKS;

/// A camera's pose for each tick. It loads from a `.cam` file, or from a text file of keys.
#[derive(Clone, PartialEq)]
pub struct Track(pub(super) Vec<Shot>);

tickreel_logic::brief_debug!(Track, |it| shots: it.0.len());

/// The eye, the target, and the vertical field of view in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shot(pub(super) [f32; 7]);

impl Shot {
    pub(super) fn check(self) -> Result<Self, &'static str> {
        if !self.0.iter().all(|value| value.is_finite()) {
            Err("the pose holds NaN or infinity")
        } else if self.0[..3] == self.0[3..6] {
            Err("the eye is at its target")
        } else if !(1.0..=170.0).contains(&self.0[6]) {
            Err("the field of view must be from 1 to 170 degrees")
        } else {
            Ok(self)
        }
    }
}

impl Track {
    /// How many poses it has: at least one.
    pub fn ticks(&self) -> u32 {
        self.0.len() as u32
    }

    /// The camera `tick` ticks in. Past the end it stays at the last pose.
    pub fn camera(&self, tick: u32) -> Camera {
        let Shot(values) = self.0[tick.min(self.ticks() - 1) as usize];
        Camera::look_at(Vec3::from_slice(&values), Vec3::from_slice(&values[3..]))
            .perspective(values[6].to_radians())
    }

    /// The same, for drawing in the game's tick `now`: it glides from the pose before, except at a cut.
    pub fn smooth(&self, tick: u32, now: Tick) -> Smooth<Camera> {
        let before = if self.is_cut(tick) {
            tick
        } else {
            tick.saturating_sub(1)
        };
        Smooth::moving(
            now,
            Motion {
                before: self.camera(before),
                now: self.camera(tick),
            },
        )
    }

    /// Whether the camera jumps on reaching `tick`: it moves over eight times as far as in the ticks on each side.
    pub fn is_cut(&self, tick: u32) -> bool {
        let step = |tick: u32| {
            let from = self.camera(tick.saturating_sub(1));
            let to = self.camera(tick);
            from.eye.distance(to.eye) + from.target.distance(to.target)
        };
        step(tick) > 8.0 * step(tick.saturating_sub(1)).max(step(tick.saturating_add(1)))
    }

    /// The bytes of a CAM1 file.
    pub fn encode(&self) -> Vec<u8> {
        let poses = self
            .0
            .iter()
            .flat_map(|shot| shot.0)
            .flat_map(f32::to_le_bytes);
        b"CAM1"
            .iter()
            .copied()
            .chain(self.ticks().to_le_bytes())
            .chain(poses)
            .collect()
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let (words, odd) = bytes.as_chunks::<4>();
        let [magic, count, poses @ ..] = words else {
            return Err("the file is cut short".into());
        };
        let ticks = i32::from_le_bytes(*count);
        let size = poses.len() * 4 + odd.len();
        if magic != b"CAM1" {
            return Err("it does not start with CAM1".into());
        } else if !(1..=MAX_TICKS as i32).contains(&ticks) {
            return Err(format!(
                "it has {ticks} ticks, and a track has 1 to {MAX_TICKS}"
            ));
        } else if size != ticks as usize * 28 {
            let fault = if size < ticks as usize * 28 {
                "is cut short"
            } else {
                "is too long"
            };
            return Err(format!("the file {fault} for its {ticks} ticks"));
        }
        let shots = poses
            .as_chunks::<7>()
            .0
            .iter()
            .map(|pose| Shot(pose.map(f32::from_le_bytes)));
        Self::checked(shots)
    }

    pub(super) fn checked(shots: impl Iterator<Item = Shot>) -> Result<Self, String> {
        shots
            .enumerate()
            .map(|(tick, shot)| {
                shot.check()
                    .map_err(|cause| format!("at tick {tick}: {cause}"))
            })
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
