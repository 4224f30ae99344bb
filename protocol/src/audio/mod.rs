//! What a game tells the mixer.

crate::wire! {
    /// One instruction to the mixer.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum AudioCommand {
        /// Stops every voice.
        StopAll,
    }
}
