//! The private channel over which a tool drives a game.
//!
//! The tool makes a folder, writes an [`Order`] there, names the folder in [`VARIABLE`], and starts
//! the game with `--resim`. The game sends [`Reply`]s on its standard output or to a file. It ends
//! when the tool lets go of the lock on the folder's lease, so a game that hangs never outlives it.

mod frames;
mod game_end;
mod hosted;
mod messages;

pub use frames::{read_frame, read_frame_after, write_frame};
pub(crate) use game_end::GameEnd;
pub use hosted::{Cue, News, notes_among};
pub use messages::{LEASE, ORDER, Order, Output, REPLIES, Reply, Seen, VARIABLE, VERSION};
