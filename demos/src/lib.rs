//! Games and scenes made with Tickreel.
