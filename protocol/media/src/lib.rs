//! Sound and movie files, which logic measures and the backends play.
//!
//! This is a part of the `tickreel` crate. What that does not re-export may change in any release.

#![forbid(unsafe_code)]

pub mod movie;
mod mp4;
pub mod sound;
