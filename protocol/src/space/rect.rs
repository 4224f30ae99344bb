//! Axis-aligned rectangles.

use glam::{Vec2, vec2};

crate::wire! {
    /// An axis-aligned rectangle, with y growing downwards.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Rect {
        /// The top left corner.
        pub min: Vec2,
        /// The bottom right corner.
        pub max: Vec2,
    }
}

impl Rect {
    /// From (0, 0) to (1, 1): the whole of a texture.
    pub const UNIT: Self = Self::new(0.0, 0.0, 1.0, 1.0);

    /// From the top left corner and the size.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            min: vec2(x, y),
            max: vec2(x + width, y + height),
        }
    }

    /// From the top left corner and the size, as vectors.
    #[inline]
    pub fn at(min: Vec2, size: Vec2) -> Self {
        Self {
            min,
            max: min + size,
        }
    }

    /// From the centre and the size.
    #[inline]
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self {
            min: center - size * 0.5,
            max: center + size * 0.5,
        }
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether `point` is inside. The top and left edges count; the others do not.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether the two share some area. Touching edges do not count.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The area that the two share, which has no size if they are apart.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self {
            min,
            max: self.max.min(other.max).max(min),
        }
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// The rectangle moved by `offset`.
    #[inline]
    pub fn moved(self, offset: Vec2) -> Self {
        Self {
            min: self.min + offset,
            max: self.max + offset,
        }
    }

    /// The rectangle with each edge pushed out by `margin`, or in if that is negative.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [
            self.min,
            vec2(self.max.x, self.min.y),
            self.max,
            vec2(self.min.x, self.max.y),
        ]
    }
}
