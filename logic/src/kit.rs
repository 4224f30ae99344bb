//! What a kit needs and a game does not: readers of data files, and painting on whole pixels.
//!
//! The `tickreel` crate does not re-export it, so it may change in any release.

pub use crate::asset::element::{Document, Element, Flaw, json_error};
pub use crate::asset::scale::Scale;
pub use crate::asset::text::{lossy_text, with_plain_line_ends};
pub use crate::context::Followed;
pub use crate::resource::shelves::Shelves;
pub use crate::text::ink::Brush;

use crate::{Config, Context, Tick};

/// A context for a kit's own tests, with no game, as it stands in `tick`.
pub fn test_context(config: &Config, tick: Tick) -> Context {
    let mut cx = Context::new(config, None);
    cx.begin_tick(tick, &[]);
    cx
}
