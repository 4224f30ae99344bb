//! A value at two successive ticks, between which the server interpolates.

use glam::{Vec2, Vec3};

use crate::Color;
use crate::wire::{Decoder, Field, Schema, Sink, Wire, WireError};

/// A value that can be blended with another of its type.
pub trait Lerp: Copy {
    /// `self` at fraction 0, `to` at fraction 1.
    fn lerp(self, to: Self, fraction: f32) -> Self;
}

macro_rules! linear {
    ($($type:ty),*) => {$(
        impl Lerp for $type {
            #[inline]
            fn lerp(self, to: Self, fraction: f32) -> Self {
                // Measured back from `to`, so that fraction 1 and still values come out exact.
                to + (self - to) * (1.0 - fraction)
            }
        }
    )*};
}

linear!(f32, Vec2, Vec3);

impl Lerp for Color {
    #[inline]
    fn lerp(self, to: Self, fraction: f32) -> Self {
        Self::from_vec4(self.to_vec4().lerp(to.to_vec4(), fraction))
    }
}

/// A pose now and one tick ago. A plain value converts into one that stands still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion<T> {
    /// The pose at the previous tick.
    pub before: T,
    /// The pose at this tick.
    pub now: T,
}

impl<T> Motion<T> {
    /// Converts both poses.
    #[inline]
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Motion<U> {
        Motion {
            before: convert(self.before),
            now: convert(self.now),
        }
    }

    /// Pairs this motion with another.
    #[inline]
    pub fn zip<U>(self, other: Motion<U>) -> Motion<(T, U)> {
        Motion {
            before: (self.before, other.before),
            now: (self.now, other.now),
        }
    }
}

impl<T: Lerp> Motion<T> {
    /// The pose `fraction` of the way from the previous tick to this one.
    #[inline]
    pub fn at(self, fraction: f32) -> T {
        if fraction >= 1.0 {
            self.now
        } else {
            self.before.lerp(self.now, fraction)
        }
    }
}

impl<T: Copy> From<T> for Motion<T> {
    #[inline]
    fn from(still: T) -> Self {
        Self {
            before: still,
            now: still,
        }
    }
}

impl<'a, T: Wire<'a>> Wire<'a> for Motion<T> {
    const SCHEMA: Schema = Schema::Struct(
        "Motion",
        &[
            Field {
                name: "before",
                schema: &T::SCHEMA,
            },
            Field {
                name: "now",
                schema: &T::SCHEMA,
            },
        ],
    );

    #[inline]
    fn put(&self, out: &mut impl Sink) {
        self.before.put(out);
        self.now.put(out);
    }

    #[inline]
    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        Ok(Self {
            before: T::get(input)?,
            now: T::get(input)?,
        })
    }

    #[inline]
    fn is_finite(&self) -> bool {
        self.before.is_finite() & self.now.is_finite()
    }
}
