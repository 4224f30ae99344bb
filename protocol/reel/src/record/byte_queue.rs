//! A first-in, first-out store of bytes that touches no more memory than it has ever held.

use std::collections::VecDeque;

const PAGE: usize = 64 << 10;

/// A plain ring would wander through all of its capacity, and a small game would pay for a large
/// one's budget. This one is made of pages, and reuses the one freed last.
#[derive(Clone)]
pub(super) struct ByteQueue {
    memory: Vec<u8>,
    /// The offsets in `memory` of the pages in use, oldest first, and of those that are free.
    pages: VecDeque<usize>,
    free: Vec<usize>,
    /// Where the contents start within the oldest page, and their length.
    start: usize,
    length: usize,
}

impl ByteQueue {
    /// A queue that holds `capacity` bytes without allocating again.
    pub(super) fn new(capacity: usize) -> Self {
        let pages = capacity / PAGE + 2;
        let memory = Vec::with_capacity(pages * PAGE);
        let free = Vec::with_capacity(pages);
        Self {
            memory,
            pages: VecDeque::with_capacity(pages),
            free,
            start: 0,
            length: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.length
    }

    pub(super) fn push(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let end = self.start + self.length;
            if end == self.pages.len() * PAGE {
                self.pages.push_back(self.free.pop().unwrap_or_else(|| {
                    self.memory.resize(self.memory.len() + PAGE, 0);
                    self.memory.len() - PAGE
                }));
            }
            let (part, rest) = bytes.split_at(bytes.len().min(PAGE - end % PAGE));
            self.memory[self.pages[end / PAGE] + end % PAGE..][..part.len()].copy_from_slice(part);
            self.length += part.len();
            bytes = rest;
        }
    }

    /// Removes the oldest `count` bytes, showing them to `visit` in pieces.
    pub(super) fn pop(&mut self, mut count: usize, mut visit: impl FnMut(&[u8])) {
        self.length -= count;
        while count > 0 {
            let part = count.min(PAGE - self.start);
            visit(&self.memory[self.pages[0] + self.start..][..part]);
            self.start = (self.start + part) % PAGE;
            count -= part;
            if self.start == 0 {
                self.free.extend(self.pages.pop_front());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_come_out_as_they_went_in_and_pages_are_reused() {
        let mut queue = ByteQueue::new(100 * PAGE);
        let item = |n: usize| -> Vec<u8> {
            (0..n * 977 % (2 * PAGE))
                .map(|i| (i * 31 + n) as u8)
                .collect()
        };
        queue.push(&item(0));
        for n in 1..300 {
            queue.push(&item(n));
            let mut out = Vec::new();
            queue.pop(item(n - 1).len(), |part| out.extend_from_slice(part));
            assert!(out == item(n - 1), "item {n}");
        }
        assert!(queue.memory.len() <= 5 * PAGE);
    }
}
