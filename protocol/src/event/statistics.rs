//! How the host is doing, as a game may be told.

crate::wire! {
    /// Measurements since the previous tick. Headless runs get fixed ones.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Statistics {
        /// How many frames were shown straight after another.
        pub frames: u32,
        /// The seconds that those took together, from swap to swap.
        pub frame_time: f32,
        /// The seconds that the longest took.
        pub longest_frame: f32,
        /// The seconds that logic took over the previous tick.
        pub tick_time: f32,
        /// GL draw calls in the last frame.
        pub draw_calls: u32,
        /// How full the ring of frames is, from 0 to 1.
        pub ring_use: f32,
        /// The process's resident memory in bytes, or 0 if that is not known.
        pub memory: u64,
    }
}
