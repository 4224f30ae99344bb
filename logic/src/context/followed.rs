//! A file that its reader loads again when it changes.

use super::Context;
use crate::asset::{Asset, AssetError, AssetPath};

/// A file whose changes on disk are kept for whoever holds this.
#[derive(Clone, Debug)]
pub struct Followed {
    path: AssetPath,
    revision: u32,
}

impl Followed {
    /// Asks the host to watch `path`.
    pub fn new(cx: &mut Context, path: AssetPath) -> Self {
        cx.watch_file(&path);
        let revision = cx.watched.follow(&path);
        Self { path, revision }
    }

    /// The file's new contents, once for each time that it has changed.
    pub fn changed<T: Asset>(&mut self, cx: &Context) -> Option<Result<T, AssetError>> {
        cx.watched.revised(&self.path, &mut self.revision)
    }
}
