//! The client that plays a reel without its game, as `tickreel replay` does.

mod controls;
mod player;
mod scrub_bar;

pub use controls::{HELP, title};
pub use player::Player;
