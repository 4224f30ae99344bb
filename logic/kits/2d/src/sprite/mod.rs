//! Sheets, animations, stretchable panels and particles, all drawn as sprites.
//!
//! ```
//! # use tickreel_kit2d::sprite::*;
//! # use tickreel_logic::{resource::*};
//! # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/platformer"));
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let data = cx.read("cast.json")?;
//! let sheet = Sheet::new(cx, data, Sampling::NEAREST)?;
//! let mut fox = Animator::new(sheet.animation("idle")?);
//! fox.advance(cx.dt(), |cue| println!("{cue:?}")); // In each tick
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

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
