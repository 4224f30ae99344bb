//! Sheets, animations, stretchable panels and particles, all drawn as sprites.

mod animation;
mod animator;
#[cfg(feature = "aseprite")]
mod aseprite;
mod atlas_file;
mod frames;
mod nine_slice;
mod particles;
mod sheet;
mod sheet_file;

pub use animation::{Animation, Cue, Pose, Repeat};
pub use animator::{Animator, Stance};
#[cfg(feature = "aseprite")]
pub use aseprite::Aseprite;
pub(crate) use frames::first_frame;
pub use nine_slice::NineSlice;
pub use particles::{Burst, Particles};
pub(crate) use sheet::grid_cells;
pub use sheet::{Sheet, SheetData, SheetError, Slice};
