//! What a movie's pictures and its sound both need from an MP4 file's index.

pub(crate) mod boxes;
pub(crate) mod edits;
