//! The fixed set of frames that circulates between threads.

use std::sync::Arc;

use super::FrameBuffer;

/// A finished frame. The server and the recorder read the same bytes, with no copy.
pub type SharedFrame = Arc<FrameBuffer>;

/// Preallocated frames. One is free again as soon as every reader has dropped it, and since the
/// pool keeps its own reference, no reader ever frees memory.
#[derive(Debug)]
pub struct FramePool {
    frames: Vec<SharedFrame>,
    capacity: usize,
}

impl FramePool {
    /// `count` frames of `capacity` bytes each. `count` should exceed the number that readers can
    /// hold at once.
    pub fn new(count: usize, capacity: usize) -> Self {
        let frames = (0..count)
            .map(|_| Arc::new(FrameBuffer::with_capacity(capacity)))
            .collect();
        Self { frames, capacity }
    }

    /// Lets `write` fill an empty frame, and shares the result. The first free frame is used, so
    /// that the others stay untouched while readers keep up. If none is free, the pool grows.
    pub fn fill(&mut self, write: impl FnOnce(&mut FrameBuffer)) -> SharedFrame {
        for frame in &mut self.frames {
            if let Some(buffer) = Arc::get_mut(frame) {
                buffer.clear();
                write(buffer);
                return frame.clone();
            }
        }
        self.frames
            .push(Arc::new(FrameBuffer::with_capacity(self.capacity)));
        self.fill(write)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_reused_only_once_dropped() {
        let mut pool = FramePool::new(2, 8);
        let first = pool.fill(|frame| frame.set(&[1]));
        let address = Arc::as_ptr(&first);
        let second = pool.fill(|frame| frame.set(&[2]));
        assert_eq!((first[0], second[0]), (1, 2));
        drop(first);
        let third = pool.fill(|_| ());
        assert_eq!((Arc::as_ptr(&third), third.len()), (address, 0));
    }
}
