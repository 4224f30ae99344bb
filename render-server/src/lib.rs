//! Tickreel's render server: surface, context, pacing and recovery.

pub mod painter;
