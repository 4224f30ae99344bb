//! Reading a game's files. Every read is journalled, so a reel resimulates without them.
//!
//! ```
//! # use tickreel_logic::asset::*;
//! # use tickreel_logic::{resource::*};
//! # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../demos/assets/platformer"));
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let tiles: Image = cx.read("tiles.png")?; // Now
//! let mut cast = cx.load::<Image>("cast.png"); // On a worker
//! assert!(tiles.size().x > 0 && cast.take().is_none());
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

pub(crate) mod atlas;
pub(crate) mod element;
mod error;
mod files;
pub(crate) mod journal_sink;
pub(crate) mod loader;
mod pack;
mod path;
mod reload;
pub(crate) mod scale;
mod search;
mod source;
pub(crate) mod text;
pub(crate) mod unzstd;

pub(crate) use element::{Document, Element, Flaw};
pub use error::AssetError;
pub use files::Files;
pub use loader::Load;
pub(crate) use loader::Loader;
pub use pack::Pack;
pub use path::AssetPath;
pub(crate) use reload::{Reload, Watched};
pub(crate) use scale::Scale;
pub(crate) use search::default_source;
pub use source::{Embedded, Folder, MAX_FILE_BYTES, Source};
pub use text::decode_text;
pub use tickreel_protocol::wire::Blob;

use crate::resource::Image;

/// What `tickreel assets` is built on. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use super::atlas::{Atlases, Page};
    pub use super::pack::PackEntry;
    #[cfg(not(target_family = "wasm"))]
    pub use super::pack::PackWriter;
    pub use super::scale::Scale;
    pub use crate::resource::shelves::Shelves;

    /// Something that a scene names, and does not read until it shows.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Mention<'a> {
        /// An image, at any scale and in any language.
        Image(&'a str),
        /// A skeleton's file.
        Skeleton(&'a str),
        /// A message's key.
        Message(&'a str),
    }
}

/// Something made from one or more files.
pub trait Asset: Sized + Send + 'static {
    /// Makes it from the file at `path` and any others that this names. It may run on a worker,
    /// and must depend on nothing but what it reads through `files`.
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError>;
}

impl Asset for Blob {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        files.bytes(path)
    }
}

impl Asset for String {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        decode_text(path, &files.bytes(path)?)
    }
}

impl Asset for Image {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        Self::decode(&files.bytes(path)?).map_err(|error| path.error(error))
    }
}
