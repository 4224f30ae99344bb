//! Reels, through the public API.

mod damage;
mod difference;
mod format;
mod recorder;
mod sample;
mod text;
