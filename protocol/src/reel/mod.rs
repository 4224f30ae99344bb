//! The reel format.
