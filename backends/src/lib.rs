//! Tickreel's commands turned into GL calls and sound.

pub mod audio;
