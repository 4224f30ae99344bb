//! Reels and sound files, through the public API.

mod damage;
mod difference;
mod format;
mod recorder;
mod sample;
mod sound_files;
mod text;
