//! Reels, through the public API.

mod damage;
mod difference;
mod format;
mod journal_file;
mod recorder;
mod sample;
mod text;
