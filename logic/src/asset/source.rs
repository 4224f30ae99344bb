//! The places that assets are kept in.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fmt, fs, io};

use super::{AssetError, AssetPath};

/// The largest asset file that is read.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// Somewhere to read assets from.
pub trait Source: fmt::Debug + Send + Sync + 'static {
    /// The whole of one file.
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>>;

    /// When a file last changed, if it can.
    fn modified(&self, _path: &AssetPath) -> Option<SystemTime> {
        None
    }
}

/// A source that may have failed to open, in which case every read fails with its error.
impl<S: Source> Source for Result<S, AssetError> {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        match self {
            Ok(source) => source.read(path),
            Err(error) => Err(io::Error::other(error.clone())),
        }
    }

    fn modified(&self, path: &AssetPath) -> Option<SystemTime> {
        self.as_ref().ok()?.modified(path)
    }
}

/// A folder on disk. Links that lead out of it are refused.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// Reads from `root`, which need not exist until something is read.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self(root.into())
    }

    /// Finds a file as Windows would, since that is where many references to assets are written.
    fn find(&self, path: &AssetPath) -> PathBuf {
        path.as_str()
            .split('/')
            .fold(self.0.clone(), |folder, name| {
                let exact = folder.join(name);
                if exact.exists() {
                    exact
                } else {
                    other_case(&folder, name).unwrap_or(exact)
                }
            })
    }
}

fn other_case(folder: &Path, name: &str) -> Option<PathBuf> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    entries
        .filter(|entry| entry.file_name().eq_ignore_ascii_case(name))
        .map(|entry| entry.path())
        .min()
}

impl Source for Folder {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        if cfg!(target_family = "wasm") {
            return Err(io::Error::other(
                "a browser has no folders: leave `Config::assets` unset, and `tickreel web` packs `assets`",
            ));
        }
        let file = self.find(path).canonicalize()?;
        if !file.starts_with(self.0.canonicalize()?) {
            return Err(io::Error::other("a link leads out of the asset folder"));
        }
        match fs::metadata(&file)? {
            about if !about.is_file() => Err(io::Error::other("it is not an ordinary file")),
            about if about.len() > MAX_FILE_BYTES => Err(io::Error::other(format!(
                "it is over the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            ))),
            _ => fs::read(file),
        }
    }

    fn modified(&self, path: &AssetPath) -> Option<SystemTime> {
        fs::metadata(self.find(path))
            .and_then(|about| about.modified())
            .ok()
    }
}

/// Files held in memory, as from `include_bytes!`.
#[derive(Clone, Default)]
pub struct Embedded(Vec<(String, std::borrow::Cow<'static, [u8]>)>);

impl Embedded {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// With one more file.
    pub fn file(mut self, path: &str, bytes: impl Into<std::borrow::Cow<'static, [u8]>>) -> Self {
        self.0.push((path.to_owned(), bytes.into()));
        self
    }
}

impl fmt::Debug for Embedded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.0.iter().map(|(path, _)| path))
            .finish()
    }
}

impl Source for Embedded {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        let file = self
            .0
            .iter()
            .rfind(|(name, _)| name.eq_ignore_ascii_case(path.as_str()));
        file.map(|(_, bytes)| bytes.to_vec())
            .ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_forgives_letter_case() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("Hero.PNG"), "art").unwrap();
        assert_eq!(
            Folder::new(dir.path())
                .read(&AssetPath::new("hero.png").unwrap())
                .unwrap(),
            b"art"
        );
    }

    #[test]
    #[cfg(unix)]
    fn a_link_out_of_the_folder_is_refused() {
        let inside = tempfile::tempdir().unwrap();
        let outside = tempfile::tempdir().unwrap();
        fs::write(outside.path().join("note"), "private").unwrap();
        std::os::unix::fs::symlink(outside.path(), inside.path().join("door")).unwrap();
        let error = Folder::new(inside.path())
            .read(&AssetPath::new("door/note").unwrap())
            .unwrap_err();
        assert!(error.to_string().contains("out of the asset folder"));
    }
}
