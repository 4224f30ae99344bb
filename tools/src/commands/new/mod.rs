//! `tickreel new`.

mod name;
mod origin;
mod template;

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};

use self::name::Name;
pub(super) use self::origin::Origin;

/// Start a project: a small game with assets, tests and a CI workflow
#[derive(clap::Args)]
pub(crate) struct New {
    /// The folder to make, which also names the package
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// Depend on the Tickreel in this folder [default: where this program came from]
    #[arg(long, value_name = "DIR", conflicts_with = "git")]
    path: Option<PathBuf>,
    /// Depend on the Tickreel in this git repository
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

impl New {
    pub(crate) fn run(self) -> Result<()> {
        let shown = self.folder.display();
        let name = Name::of(&self.folder).with_context(|| shown.to_string())?;
        let origin = match (self.path, self.git) {
            (Some(path), _) => Origin::at(&path)?,
            (_, Some(url)) => Origin::Git { url, commit: None },
            _ => Origin::of_this_program(),
        };
        if is_taken(&self.folder).with_context(|| shown.to_string())? {
            bail!("{shown}: it exists already, and is not an empty folder");
        }
        write_all(&self.folder, template::files(&name, &origin))
            .with_context(|| format!("cannot write {shown}"))?;

        println!(
            "Made {} in {shown}. To play it, go there and run `tickreel dev`, or `cargo run`.",
            name.title()
        );
        if origin.is_local() {
            println!(
                "It depends on Tickreel at a place on this machine. Change that in Cargo.toml before building it elsewhere, as its CI does."
            );
        }
        Ok(())
    }
}

/// A fresh clone of an empty repository counts as empty.
fn is_taken(folder: &Path) -> io::Result<bool> {
    match fs::read_dir(folder) {
        Ok(mut entries) => Ok(entries.any(|entry| !entry.is_ok_and(|it| it.file_name() == ".git"))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(_) if folder.is_file() => Ok(true),
        Err(error) => Err(error),
    }
}

/// Writes every file before any shows, so that a full disk leaves no half of a project.
fn write_all(folder: &Path, files: Vec<(&str, Vec<u8>)>) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let draft = tempfile::tempdir_in(folder)?;
    for (path, contents) in files {
        let path = draft.path().join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, contents)?;
    }
    for entry in fs::read_dir(draft.path())?.collect::<io::Result<Vec<_>>>()? {
        fs::rename(entry.path(), folder.join(entry.file_name()))?;
    }
    Ok(())
}
