//! The manual, a page in each module. Start with [`installing`] and the [`tutorial`].
//!
//! Its links and pictures lead to the files in the repository's `docs` folder, so follow them there.

#[doc = include_str!("../docs/installing.md")]
pub mod installing {}

#[doc = include_str!("../docs/tutorial.md")]
pub mod tutorial {}

#[doc = include_str!("../docs/games.md")]
pub mod games {}

#[doc = include_str!("../docs/dev.md")]
pub mod dev {}

#[doc = include_str!("../docs/editor.md")]
pub mod editor {}

#[doc = include_str!("../docs/assets.md")]
pub mod assets {}

#[doc = include_str!("../docs/2d.md")]
pub mod kit_2d {}

#[doc = include_str!("../docs/3d.md")]
pub mod kit_3d {}

#[doc = include_str!("../docs/text-and-menus.md")]
pub mod text_and_menus {}

#[doc = include_str!("../docs/sound.md")]
pub mod sound {}

#[doc = include_str!("../docs/services.md")]
pub mod services {}

#[doc = include_str!("../docs/web.md")]
pub mod web {}

#[doc = include_str!("../docs/platforms.md")]
pub mod platforms {}

#[doc = include_str!("../docs/command-line.md")]
pub mod command_line {}

#[doc = include_str!("../docs/reels.md")]
pub mod reels {}

#[doc = include_str!("../docs/deaths.md")]
pub mod deaths {}

#[doc = include_str!("../docs/state.md")]
pub mod state {}

#[doc = include_str!("../docs/explore.md")]
pub mod explore {}

#[doc = include_str!("../docs/inspector.md")]
pub mod inspector {}

#[doc = include_str!("../docs/rendering.md")]
pub mod rendering {}
