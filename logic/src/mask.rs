//! Sets of up to 32 categories, for actors and tiles.

use std::ops::{BitOr, BitOrAssign};

/// A set of categories that a game defines, such as `const ENEMY: Mask = Mask::bit(1)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mask(u32);

impl Mask {
    /// No category.
    pub const NONE: Self = Self(0);
    /// Every category.
    pub const ALL: Self = Self(u32::MAX);

    /// The category numbered `index`, from 0 to 31.
    pub const fn bit(index: u32) -> Self {
        Self(1 << index)
    }

    /// The categories of both; `|` does the same outside constants.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the two share a category.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Mask {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}
