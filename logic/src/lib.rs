//! The game's side of Tickreel: ticks, input, drawing and assets.
