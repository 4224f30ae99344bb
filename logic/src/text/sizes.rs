//! Which sizes glyphs are painted at. Each size takes its own room in the atlas, so text that keeps
//! changing size is stretched from a few, until it holds still.

use rustc_hash::FxHashSet;
use tickreel_protocol::Tick;

/// Sizes are changing if new ones have come in this many of the last 64 ticks.
const CHANGING: u32 = 6;
/// The ticks for which a size must then stay in use, to be painted exactly.
const STILL: u64 = 12;
/// The stand-ins are the powers of two between these, in quarters of a pixel.
const LEAST: u16 = 4 * 8;
const MOST: u16 = 4 * 128;

#[derive(Default)]
pub(super) struct Sizes {
    exact: FxHashSet<u16>,
    /// The latest sizes that got a stand-in, with the first and last tick of their unbroken use.
    waiting: [(u16, u64, u64); 32],
    next: usize,
    /// A bit for each tick in which a new size came, with that of `tick` lowest.
    news: u64,
    tick: u64,
}

impl Sizes {
    /// The size to paint at, for text of `size`.
    pub(super) fn painted(&mut self, size: u16, Tick(tick): Tick) -> u16 {
        if self.exact.contains(&size) {
            return size;
        }
        let passed = tick.saturating_sub(std::mem::replace(&mut self.tick, tick));
        self.news = self.news.unbounded_shl(passed.min(64) as u32);
        let is_in_use = |it: &&mut (u16, u64, u64)| it.0 == size && it.2 + 1 >= tick;
        let settled = if let Some((_, since, last)) = self.waiting.iter_mut().find(is_in_use) {
            *last = tick;
            tick - *since >= STILL
        } else {
            self.news |= 1;
            self.waiting[self.next] = (size, tick, tick);
            self.next = (self.next + 1) % self.waiting.len();
            self.news.count_ones() < CHANGING
        };
        if settled {
            self.exact.insert(size);
            return size;
        }
        size.clamp(LEAST, MOST).next_power_of_two()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_grows_takes_a_few_sizes_and_is_exact_once_it_stops() {
        let mut sizes = Sizes::default();
        let mut paint = |size: u64, tick| sizes.painted(size as u16, Tick(tick));
        assert!((40..80).all(|size| paint(size, 0) == size as u16));
        let painted: FxHashSet<_> = (1..600).map(|tick| paint(100 + tick, tick)).collect();
        assert!(painted.len() < 10, "{painted:?}");
        let still: Vec<_> = (600..620).map(|tick| paint(333, tick)).collect();
        assert_eq!((still[0], still[19]), (512, 333));
    }
}
