//! The file that a command is about, loaded as a game would load it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use tickreel::asset::{Asset, AssetPath, Files, Folder};

#[derive(clap::Args)]
pub(crate) struct Subject {
    /// The file
    pub(crate) file: PathBuf,
    /// The asset folder, outside which the file can name no other [default: the file's own; for a
    /// map or sheet, any]
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
}

impl Subject {
    /// A file with no asset folder but its own.
    pub(crate) fn alone(file: &Path) -> Self {
        Self {
            file: file.to_owned(),
            assets: None,
        }
    }

    /// Another file, with the same asset folder if one was given.
    pub(crate) fn with_file(&self, file: &Path) -> Self {
        Self {
            file: file.to_owned(),
            assets: self.assets.clone(),
        }
    }

    /// Loads the file, which can name others in its own folder and below.
    pub(crate) fn load<T: Asset>(&self) -> Result<T> {
        self.load_from(self.locate(false)?)
    }

    /// Loads a file of a kind whose images are often kept in a folder beside its own.
    pub(crate) fn load_with_neighbours<T: Asset>(&self) -> Result<T> {
        self.load_from(self.locate(true)?)
    }

    /// The asset folder, and the file's path inside it.
    pub(crate) fn locate(&self, climb: bool) -> Result<(PathBuf, AssetPath)> {
        let name = || self.file.display().to_string();
        let file = self.file.canonicalize().with_context(name)?;
        let inside = |root: &Path| {
            Some((
                root.to_owned(),
                AssetPath::new(file.strip_prefix(root).ok()?.to_str()?).ok()?,
            ))
        };
        let found = match &self.assets {
            Some(root) => inside(
                &root
                    .canonicalize()
                    .with_context(|| root.display().to_string())?,
            ),
            None => file
                .ancestors()
                .skip(1)
                .take(if climb { usize::MAX } else { 1 })
                .map_while(inside)
                .last(),
        };
        found.ok_or_else(|| {
            anyhow!(
                "{}: it is not in the asset folder, or its name is not one that an asset can have",
                name()
            )
        })
    }

    fn load_from<T: Asset>(&self, (root, path): (PathBuf, AssetPath)) -> Result<T> {
        Files::new(&Folder::new(&root))
            .load(&path)
            .map_err(|error| {
                // The user knows the file, and those beside it, by the path that they typed.
                let inner = path
                    .as_str()
                    .rsplit_once('/')
                    .map_or(String::new(), |(folder, _)| format!("{folder}/"));
                let typed = self
                    .file
                    .parent()
                    .filter(|folder| !folder.as_os_str().is_empty())
                    .map_or(String::new(), |folder| format!("{}/", folder.display()));
                match error.to_string() {
                    message if inner.is_empty() => anyhow!("{typed}{message}"),
                    message => anyhow!("{}", message.replace(&inner, &typed)),
                }
            })
    }
}
