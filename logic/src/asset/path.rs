//! Paths that cannot leave the asset folder.

use std::fmt;

use super::AssetError;

/// A path inside the asset folder, with forward slashes and no `.` or `..`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AssetPath(String);

impl AssetPath {
    /// Tidies `path`, which may use either kind of slash.
    pub fn new(path: &str) -> Result<Self, AssetError> {
        Self::resolve("", path).map_err(|cause| AssetError::new(path, cause))
    }

    /// The path that `reference` means when it is written in this file.
    pub fn sibling(&self, reference: &str) -> Result<Self, AssetError> {
        let folder = self.0.rsplit_once('/').map_or("", |(folder, _)| folder);
        Self::resolve(folder, reference)
            .map_err(|cause| self.error(format_args!("`{reference}`: {cause}")))
    }

    /// As [`sibling`](Self::sibling), for an editor's file. An absolute path from the author's
    /// machine most likely means a file beside this one.
    #[doc(hidden)]
    pub fn exported_sibling(&self, reference: &str) -> Result<Self, AssetError> {
        let is_absolute = reference.starts_with(['/', '\\']) || reference.contains(':');
        match reference.rsplit_once(['/', '\\', ':']) {
            Some((_, name)) if is_absolute => self.sibling(name),
            _ => self.sibling(reference),
        }
    }

    /// The path as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it ends in a dot and `extension`, in any letter case.
    pub fn has_extension(&self, extension: &str) -> bool {
        self.0
            .rsplit_once('.')
            .is_some_and(|(_, ours)| ours.eq_ignore_ascii_case(extension))
    }

    /// An error about this file.
    pub fn error(&self, cause: impl fmt::Display) -> AssetError {
        AssetError::new(self, cause)
    }

    fn resolve(folder: &str, path: &str) -> Result<Self, &'static str> {
        if path.starts_with(['/', '\\']) || path.contains([':', '\0']) {
            return Err("an asset's path must be relative to the asset folder");
        }
        let mut parts = Vec::new();
        for part in folder.split('/').chain(path.split(['/', '\\'])) {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop().ok_or("the path leaves the asset folder")?,
                name => parts.push(name),
            }
        }
        if parts.is_empty() {
            Err("the path names no file")
        } else {
            Ok(Self(parts.join("/")))
        }
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_resolve_beside_their_file_with_either_slash() {
        let map = AssetPath::new("./maps//one.tmx").unwrap();
        assert_eq!(
            map.sibling(r"..\art\tiles.png").unwrap().as_str(),
            "art/tiles.png"
        );
    }

    #[test]
    fn no_path_leaves_the_folder() {
        for path in [
            "../a",
            "a/../../b",
            "/a",
            r"\\host\a",
            r"C:\a",
            "a:stream",
            "",
            "a/..",
        ] {
            assert!(AssetPath::new(path).is_err(), "{path}");
        }
    }
}
