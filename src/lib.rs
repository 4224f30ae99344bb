//! Tickreel.
