//! A reel as text that can be read, edited and packed again with nothing lost.
//!
//! How values are written follows from their [`Schema`](tickreel_protocol::wire::Schema), so a new command
//! needs no work here. `docs/reel-format.md` gives the grammar.

mod dump;
mod lexer;
mod pack;
mod parse;
mod print;

pub use dump::{DumpError, dump};
pub use lexer::TextError;
pub use pack::{PackError, pack};
pub(super) use print::Printer;
pub use print::describe;

/// The first word of the text form, which the version follows.
const SIGNATURE: &str = "tickreel-text";
const VERSION: u32 = 2;

/// Blobs up to this size are written in place, in hexadecimal.
const MAX_HEX: usize = 64;

/// Whether a field is a blob that holds frame commands, which are then written out as such.
fn holds_commands(field: &tickreel_protocol::wire::Field) -> bool {
    field.name == "commands" && *field.schema == tickreel_protocol::wire::Schema::Blob
}
