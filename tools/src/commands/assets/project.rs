//! Finding the asset folder, and the source beside it, from the folder that the user names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::inventory::Inventory;

#[derive(clap::Args)]
pub(super) struct Project {
    /// The asset folder, or a project that holds `assets`
    dir: PathBuf,
    /// Take no notice of this file or folder in the asset folder; `*` stands for any text
    #[arg(long, value_name = "PATH")]
    ignore: Vec<String>,
}

/// A package's Rust source.
pub(super) struct SourceFolder {
    pub(super) path: PathBuf,
    /// Whether the asset folder is only a part of the package's own, so that the source also names
    /// files that are not in it.
    pub(super) names_others: bool,
}

impl Project {
    pub(super) fn at(dir: &Path) -> Self {
        Self {
            dir: dir.into(),
            ignore: Vec::new(),
        }
    }

    pub(super) fn inventory(&self) -> Result<Inventory> {
        Inventory::take(self.asset_folder()?, &self.ignore)
    }

    fn asset_folder(&self) -> Result<PathBuf> {
        let dir = &self.dir;
        let shown = self.dir.display();
        let real = dir.canonicalize().with_context(|| shown.to_string())?;
        ensure!(real.is_dir(), "{shown}: it is not a folder");
        let is_package = dir.join("Cargo.toml").exists();
        let inner = dir.strip_prefix(".").unwrap_or(dir).join("assets");
        if inner.is_dir() && (is_package || !real.ends_with("assets")) {
            Ok(inner)
        } else if is_package {
            bail!("{shown}: this package has no folder named `assets`")
        } else {
            Ok(dir.clone())
        }
    }
}

/// The `src` beside the asset folder, or beside an `assets` that it lies in.
pub(super) fn source_of(assets: &Path) -> Option<SourceFolder> {
    let mut folder = assets.to_owned();
    for (depth, real) in assets.canonicalize().ok()?.ancestors().enumerate() {
        let path = beside(&folder, "src");
        let is_top = real.ends_with("assets") || beside(&folder, "Cargo.toml").exists();
        if is_top && path.is_dir() {
            return (depth == 0 || real.ends_with("assets")).then_some(SourceFolder {
                path,
                names_others: depth > 0,
            });
        }
        folder = beside(&folder, "");
    }
    None
}

/// The path of `name` in the folder that holds `folder`, as near to what was typed as it can be.
pub(super) fn beside(folder: &Path, name: &str) -> PathBuf {
    match folder.file_name() {
        Some(_) => folder.with_file_name(name),
        None => folder.join("..").join(name),
    }
}
