//! The stretches of a text that have a colour of their own.

use std::ops::Range;

use crate::draw::Color;

/// They are in order, and do not overlap.
#[derive(Clone, Default)]
pub(super) struct Spans(Vec<(Range<usize>, Color)>);

impl Spans {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Colours `bytes`, over whatever they had.
    pub(super) fn paint(&mut self, bytes: Range<usize>, color: Color) {
        if bytes.is_empty() {
            return;
        }
        let first = self.split(bytes.start);
        let last = self.split(bytes.end);
        if first == last {
            self.0.insert(first, (bytes, color));
        } else {
            self.0[first] = (bytes, color);
            self.0.drain(first + 1..last);
        }
    }

    pub(super) fn at(&self, byte: usize) -> Option<Color> {
        let (bytes, color) = self.0.get(self.0.partition_point(|it| it.0.end <= byte))?;
        bytes.contains(&byte).then_some(*color)
    }

    /// Cuts the span that lies across `byte`, and says how many come before that.
    fn split(&mut self, byte: usize) -> usize {
        let index = self.0.partition_point(|it| it.0.end <= byte);
        match self.0.get_mut(index) {
            Some((bytes, color)) if bytes.start < byte => {
                let head = (std::mem::replace(&mut bytes.start, byte)..byte, *color);
                self.0.insert(index, head);
                index + 1
            }
            _ => index,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_has_the_colour_that_it_was_given_last() {
        let mut random = crate::Random::new(1);
        let mut spans = Spans::default();
        let mut expected = [None; 40];
        for _ in 0..300 {
            let start = random.int(0..32) as usize;
            let bytes = start..start + random.int(0..8) as usize;
            let color = Color::hex(random.next_u32() >> 8);
            expected[bytes.clone()].fill(Some(color));
            spans.paint(bytes, color);
            assert_eq!(std::array::from_fn(|byte| spans.at(byte)), expected);
        }
    }
}
