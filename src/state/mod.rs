//! A game's state, read back from what `Debug` prints: its parts, paths into it, and its changes.

mod changes;
mod node;
mod path;
mod step;
mod text;

pub use changes::{Change, changes, changes_but};
pub use node::{Node, Part, Shape};
pub use path::{NoSuchPath, Path, PathError};
pub use step::Step;
pub use text::{State, TooLarge};
