//! Text in any script: shaped, wrapped, and drawn at the display's own resolution.
//!
//! [`Canvas::text`](crate::draw::Canvas::text) draws anything that can be displayed. A [`Text`]
//! keeps its layout, and can be measured and coloured in parts.
//!
//! ```
//! # use tickreel_logic::text::*;
//! let tip = Text::new("Mind the lava", &TextStyle::new(16.0).wrap(80.0));
//! assert!(tip.size().x <= 80.0);
//! ```

mod atlas;
mod bitmap;
mod bmfont;
mod bmfont_binary;
mod draw;
mod font;
mod glyphs;
pub(crate) mod ink;
mod layout;
mod lines;
#[cfg(feature = "text")]
mod outline;
mod raster;
mod retained;
mod sizes;
mod spans;
mod style;
#[cfg(test)]
mod tests;

pub use font::Font;
pub use retained::Text;
pub use style::{Align, Direction, TextStyle};

/// The most bytes of one text that are laid out. The rest is left off.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
