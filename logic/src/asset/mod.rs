//! Reading a game's files. Every read is journalled, so a reel resimulates without them.

mod element;
mod error;
mod files;
mod loader;
mod path;
mod source;
mod text;

pub(crate) use element::{Document, Element, Flaw};
pub use error::AssetError;
pub use files::Files;
pub use loader::Load;
pub(crate) use loader::Loader;
pub use path::AssetPath;
pub use source::{Embedded, Folder, MAX_FILE_BYTES, Source};
pub use text::decode_text;
pub use tickreel_protocol::wire::Blob;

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
