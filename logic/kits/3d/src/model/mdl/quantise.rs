//! MDL2's 16-bit coordinates and two-byte normals. Each packs its own output without change.

use tickreel_logic::math::{Vec3, vec2};

/// The range that 16 bits cover.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) min: f32,
    pub(super) max: f32,
}

impl Span {
    /// `earlier` if it still holds every value exactly, and otherwise the tightest span.
    pub(super) fn fit(
        mut values: impl Iterator<Item = f32> + Clone,
        earlier: Option<Self>,
    ) -> Self {
        let tight = Self {
            min: values.clone().fold(f32::MAX, f32::min),
            max: values.clone().fold(f32::MIN, f32::max),
        };
        earlier
            .filter(|span| values.all(|value| span.unpack(span.pack(value)) == value))
            .unwrap_or(tight)
    }

    pub(super) fn pack(self, value: f32) -> u16 {
        let [min, max, value] = [self.min, self.max, value].map(f64::from);
        ((value - min) / (max - min) * 65_535.0).round() as u16
    }

    pub(super) fn unpack(self, step: u16) -> f32 {
        let share = f64::from(step) / 65_535.0;
        (f64::from(self.min) * (1.0 - share) + f64::from(self.max) * share) as f32
    }
}

pub(super) fn unpack_normal(bytes: [u8; 2]) -> Vec3 {
    let [x, y] = bytes.map(|byte| (byte as i8).max(-127) as i32);
    let z = 127 - x.abs() - y.abs();
    let unfold = |own: i32, other: i32| {
        if z >= 0 {
            own
        } else {
            (127 - other.abs()) * if own < 0 { -1 } else { 1 }
        }
    };
    Vec3::new(unfold(x, y) as f32, unfold(y, x) as f32, z as f32).normalize()
}

pub(super) fn pack_normal(normal: Vec3) -> [u8; 2] {
    let point = normal / normal.abs().element_sum();
    let flat = if point.z < 0.0 {
        (1.0 - vec2(point.y, point.x).abs()) * point.truncate().signum()
    } else {
        point.truncate()
    };
    (flat * 127.0)
        .round()
        .to_array()
        .map(|value| value as i8 as u8)
}
