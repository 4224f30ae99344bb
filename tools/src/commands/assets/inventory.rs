//! The files of an asset folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use tickreel::asset::internal::Scale;
use tickreel::asset::{Asset, AssetError, AssetPath, Files, Folder, Source};

use super::Wildcard;

/// Every file that is neither hidden nor ignored. As a source, it reads only those.
#[derive(Clone, Debug)]
pub(super) struct Inventory {
    /// The folder, as the user would write it.
    pub(super) root: PathBuf,
    pub(super) files: BTreeSet<AssetPath>,
    /// What is there that no game could read.
    pub(super) strays: Vec<AssetError>,
    /// The files that have each path, in lower case.
    spellings: BTreeMap<String, Vec<AssetPath>>,
    /// The folders that hold a `messages.ftl`.
    languages: BTreeSet<String>,
    ignored: Vec<String>,
}

impl Inventory {
    pub(super) fn take(root: PathBuf, ignored: &[String]) -> Result<Self> {
        let real = root
            .canonicalize()
            .with_context(|| root.display().to_string())?;
        let mut inventory = Self {
            root,
            files: BTreeSet::new(),
            strays: Vec::new(),
            spellings: BTreeMap::new(),
            languages: BTreeSet::new(),
            ignored: ignored.iter().map(|it| it.replace('\\', "/")).collect(),
        };
        inventory.walk("", &mut vec![real])?;
        inventory.strays.sort_by_key(AssetError::to_string);
        for file in &inventory.files {
            let spellings = &mut inventory.spellings;
            let path = file.as_str();
            let alike = spellings.entry(path.to_ascii_lowercase()).or_default();
            alike.push(file.clone());
            inventory.languages.extend(
                path.rsplit_once('/')
                    .filter(|(_, name)| name.eq_ignore_ascii_case("messages.ftl"))
                    .map(|(folder, _)| folder.to_owned()),
            );
        }
        Ok(inventory)
    }

    /// `trail` is the real path of each folder from the root to `folder`.
    fn walk(&mut self, folder: &str, trail: &mut Vec<PathBuf>) -> Result<()> {
        let place = self.root.join(folder);
        let cannot = || format!("cannot read {}", place.display());
        for entry in fs::read_dir(&place).with_context(cannot)? {
            let entry = entry.with_context(cannot)?;
            let name = entry.file_name();
            let path = format!("{folder}{}", name.to_string_lossy());
            if is_hidden(&name.to_string_lossy()) || self.is_ignored(&path) {
                continue;
            }
            let named = AssetPath::new(&path)
                .ok()
                .filter(|tidy| tidy.as_str() == path && name.to_str().is_some());
            let cause = match (named, entry.path().canonicalize()) {
                (None, _) => "an asset's name must be UTF-8, with no `:` or `\\`",
                (_, Err(_)) => "it is a link to nothing",
                (_, Ok(real)) if !real.starts_with(&trail[0]) => {
                    "it is a link that leads out of the asset folder"
                }
                (_, Ok(real)) if trail.contains(&real) => "it is a link to a folder that holds it",
                (_, Ok(real)) if real.is_dir() => {
                    trail.push(real);
                    self.walk(&format!("{path}/"), trail)?;
                    trail.pop();
                    continue;
                }
                (Some(file), Ok(real)) if real.is_file() => {
                    self.files.insert(file);
                    continue;
                }
                _ => "it is not an ordinary file",
            };
            self.strays.push(AssetError::new(path, cause));
        }
        Ok(())
    }

    pub(super) fn is_ignored(&self, path: &str) -> bool {
        let mut patterns = self.ignored.iter();
        patterns.any(|pattern| Wildcard::new(pattern.trim_end_matches('/')).matches(path))
    }

    /// The files that have this path in any letter case.
    pub(super) fn spellings(&self, path: &str) -> &[AssetPath] {
        self.spellings
            .get(&path.to_ascii_lowercase())
            .map_or(&[], Vec::as_slice)
    }

    /// The file that a game gets when it asks for `path`.
    pub(super) fn find(&self, path: &str) -> Option<&AssetPath> {
        let spellings = self.spellings(path);
        let exact = spellings.iter().find(|file| file.as_str() == path);
        exact.or(spellings.first())
    }

    /// Each file that can stand for the image `path`, at any scale and in any language, with the
    /// path by which it would be asked for.
    pub(super) fn stand_ins(&self, path: &str) -> Vec<(String, &AssetPath)> {
        let localised = self.languages().map(|folder| format!("{folder}/{path}"));
        std::iter::once(path.to_owned())
            .chain(localised)
            .flat_map(|path| Scale::ALL.map(|scale| scale.file(&path)))
            .filter_map(|path| self.find(&path).map(|file| (path, file)))
            .collect()
    }

    /// The folders that hold a language's messages.
    pub(super) fn languages(&self) -> impl Iterator<Item = &str> {
        self.languages.iter().map(String::as_str)
    }

    /// The language's folder that a file lies in, and the path that it stands for.
    pub(super) fn localised<'a>(&self, path: &'a str) -> Option<(&'a str, &'a str)> {
        path.match_indices('/')
            .map(|(slash, _)| (&path[..slash], &path[slash + 1..]))
            .find(|(folder, _)| self.languages.contains(*folder))
    }

    /// The files whose paths start with `prefix`.
    pub(super) fn under<'a>(
        &'a self,
        prefix: &str,
    ) -> impl Iterator<Item = &'a AssetPath> + use<'a> {
        let prefix = prefix.to_ascii_lowercase();
        self.spellings
            .range(prefix.clone()..)
            .take_while(move |(path, _)| path.starts_with(&prefix))
            .flat_map(|(_, files)| files)
    }

    pub(super) fn load<T: Asset>(&self, path: &AssetPath) -> Result<T, AssetError> {
        Files::new(self).load(path)
    }

    /// An asset's path as the user would write it.
    pub(super) fn show(&self, path: &str) -> String {
        let root = self.root.strip_prefix(".").unwrap_or(&self.root);
        root.join(Path::new(path)).display().to_string()
    }

    /// An error, with its file as the user would write it.
    pub(super) fn explain(&self, error: &AssetError) -> anyhow::Error {
        anyhow::anyhow!("{}", self.show(&error.to_string()))
    }
}

impl Source for Inventory {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        let file = self.find(path.as_str()).ok_or(io::ErrorKind::NotFound)?;
        Folder::new(&self.root).read(file)
    }
}

/// What editors, version control and desktops leave behind.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with('~')
        || ["thumbs.db", "desktop.ini"].contains(&name.to_ascii_lowercase().as_str())
}
