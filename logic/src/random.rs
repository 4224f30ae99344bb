//! Seeded random numbers. The sequences are part of Tickreel's contract, because reels rest on
//! them, which is why they do not come from a crate that may change its algorithms.

use std::ops::Range;

use glam::Vec2;

/// A PCG32 generator. It is not fit for cryptography.
///
/// ```
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let roll = cx.random().int(1..7);
/// assert!((1..=6).contains(&roll));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random {
    state: u64,
}

impl Random {
    const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
    const INCREMENT: u64 = (54 << 1) | 1;

    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        let mut random = Self {
            state: seed.wrapping_add(Self::INCREMENT),
        };
        random.next_u32();
        random
    }

    /// An independent generator, so that one part of a game does not disturb another's numbers.
    pub fn fork(&mut self) -> Self {
        Self::new(u64::from(self.next_u32()) << 32 | u64::from(self.next_u32()))
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let old = self.state;
        self.state = old
            .wrapping_mul(Self::MULTIPLIER)
            .wrapping_add(Self::INCREMENT);
        ((((old >> 18) ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    /// From 0 up to but not including 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number between the ends of `range`.
    #[inline]
    pub fn float(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.unit()
    }

    /// An integer in `range`, or its start if it is empty.
    pub fn int(&mut self, range: Range<i32>) -> i32 {
        let span = if range.is_empty() {
            0
        } else {
            range.end.abs_diff(range.start)
        };
        range.start.wrapping_add_unsigned(self.below(span))
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A unit vector in any direction.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * std::f32::consts::TAU)
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    fn below(&mut self, bound: u32) -> u32 {
        // Products whose low half is under this would favour some results.
        let unfair = bound.wrapping_neg().checked_rem(bound).unwrap_or(0);
        loop {
            let product = u64::from(self.next_u32()) * u64::from(bound);
            if product as u32 >= unfair {
                return (product >> 32) as u32;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_42_gives_the_published_pcg32_sequence() {
        let mut random = Random::new(42);
        assert_eq!(
            [(); 3].map(|()| random.next_u32()),
            [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330]
        );
    }

    #[test]
    fn integers_cover_their_range_and_no_more() {
        let mut random = Random::new(1);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| random.int(-2..3)).collect();
        assert!(seen.into_iter().eq(-2..3));
        assert_eq!(random.int(5..5), 5);
        assert_eq!(random.pick::<u8>(&[]), None);
    }
}
