//! The `assets` folder inside an APK.

use std::ffi::CString;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use ndk::asset::{Asset, AssetManager};

use crate::asset::{AssetPath, MAX_FILE_BYTES, Pack, Source};

/// The APK's `assets.pack` if it has one, and otherwise its loose files.
pub(super) fn source(manager: AssetManager) -> Arc<dyn Source> {
    match manager.open(c"assets.pack") {
        Some(pack) => Arc::new(Pack::from_reader(Opened(pack))),
        None => Arc::new(Apk(manager)),
    }
}

#[derive(Debug)]
struct Apk(AssetManager);

impl Source for Apk {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        let asset = self.0.open(&CString::new(path.as_str())?);
        let mut asset = asset.ok_or(io::ErrorKind::NotFound)?;
        if asset.length() as u64 > MAX_FILE_BYTES {
            return Err(io::Error::other(format!(
                "it is over the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            )));
        }
        let mut bytes = Vec::with_capacity(asset.length());
        asset.read_to_end(&mut bytes).map(|_| bytes)
    }
}

struct Opened(Asset);

// SAFETY: an asset is tied to no thread; it only must not be used by two at once.
unsafe impl Send for Opened {}

impl Read for Opened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Opened {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
