//! Where a new game gets Tickreel from: by default, where this program came from, so that the two match.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tickreel::internal::SOURCE_FOLDER;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The packages that `tickreel` is made of.
const PARTS: [&str; 9] = [
    "backends", "kit2d", "kit3d", "kitui", "logic", "media", "protocol", "reel", "server",
];

#[derive(Debug, PartialEq)]
pub(crate) enum Origin {
    Registry,
    Git { url: String, commit: Option<String> },
    Folder(PathBuf),
}

impl Origin {
    pub(crate) fn of_this_program() -> Self {
        installed_from()
            .or_else(|| Self::at(Path::new(SOURCE_FOLDER)).ok())
            .unwrap_or(Self::Registry)
    }

    /// A checkout of Tickreel, or its unpacked package.
    pub(crate) fn at(folder: &Path) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        let manifest = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        ensure!(
            manifest
                .lines()
                .any(|line| line.trim() == r#"name = "tickreel""#),
            "{}: this is not the `tickreel` package",
            path.display()
        );
        Ok(Self::Folder(std::path::absolute(folder)?))
    }

    /// Whether no other machine could follow it.
    pub(crate) fn is_local(&self) -> bool {
        match self {
            Self::Registry => false,
            Self::Git { url, .. } => url.starts_with("file:"),
            Self::Folder(_) => true,
        }
    }

    /// What follows `tickreel =` in a manifest.
    pub(crate) fn dependency(&self) -> String {
        match self {
            Self::Registry => format!("{{ version = {} }}", quoted(VERSION)),
            Self::Git { url, commit: None } => format!("{{ git = {} }}", quoted(url)),
            Self::Git {
                url,
                commit: Some(commit),
            } => {
                format!("{{ git = {}, rev = {} }}", quoted(url), quoted(commit))
            }
            Self::Folder(folder) => format!("{{ path = {} }}", quoted(&folder.to_string_lossy())),
        }
    }

    /// What has `cargo install` fetch the matching `tickreel` program on another machine.
    pub(crate) fn install_flags(&self) -> String {
        let Self::Git { url, commit } = self else {
            return format!("--version {VERSION}");
        };
        let word = |text: &str| format!("'{}'", text.replace('\'', "%27"));
        let revision = commit.as_ref().map(|it| format!(" --rev {}", word(it)));
        format!("--git {}{}", word(url), revision.unwrap_or_default())
    }

    /// An unpacked package asks the registry for its parts. This table points at those that lie beside it.
    pub(crate) fn patches(&self) -> String {
        let Self::Folder(folder) = self else {
            return String::new();
        };
        let lines: String = PARTS
            .iter()
            .map(|part| {
                (
                    part,
                    folder.with_file_name(format!("tickreel-{part}-{VERSION}")),
                )
            })
            .filter(|(_, beside)| folder.join("Cargo.toml.orig").exists() && beside.exists())
            .map(|(part, beside)| {
                format!("tickreel-{part} = {}\n", Self::Folder(beside).dependency())
            })
            .collect();
        if lines.is_empty() {
            lines
        } else {
            format!("\n[patch.crates-io]\n{lines}")
        }
    }

    /// The versions of other crates that Tickreel was tested with, if its source is at hand.
    pub(crate) fn lock_file(&self) -> Option<Vec<u8>> {
        let folder = match self {
            Self::Folder(folder) => folder,
            _ => Path::new(SOURCE_FOLDER),
        };
        fs::read(folder.join("Cargo.lock")).ok()
    }
}

/// What `cargo install` noted beside the folder that it put this program in.
fn installed_from() -> Option<Origin> {
    let program = std::env::current_exe().ok()?;
    let notes = fs::read(program.parent()?.with_file_name(".crates2.json")).ok()?;
    let notes: Value = serde_json::from_slice(&notes).ok()?;
    notes["installs"]
        .as_object()?
        .keys()
        .find_map(|package| source_of(package))
}

/// Reads a package's id, such as `tickreel-cli 0.1.0 (git+URL?branch=main#COMMIT)`.
fn source_of(package: &str) -> Option<Origin> {
    let ours = format!("{} {VERSION} (", env!("CARGO_PKG_NAME"));
    match package
        .strip_prefix(&ours)?
        .strip_suffix(')')?
        .split_once('+')?
    {
        ("git", source) => Some(Origin::Git {
            url: source.split(['?', '#']).next()?.to_owned(),
            commit: source.rsplit_once('#').map(|(_, commit)| commit.to_owned()),
        }),
        ("registry" | "sparse", _) => Some(Origin::Registry),
        _ => None,
    }
}

/// Every escape that JSON writes means the same in TOML, which also wants one for Delete.
fn quoted(text: &str) -> String {
    Value::from(text).to_string().replace('\x7f', "\\u007f")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_installed_from_git_gives_games_the_same_commit() {
        let package = format!("tickreel-cli {VERSION} (git+file:///src/a+b?branch=main#abc123)");
        assert_eq!(
            source_of(&package).unwrap().dependency(),
            r#"{ git = "file:///src/a+b", rev = "abc123" }"#
        );
        assert_eq!(source_of(&package.replace("tickreel-cli", "other")), None);
    }

    #[test]
    fn a_path_stays_text_in_the_manifest() {
        assert_eq!(
            Origin::Folder("C:\\a \"b\"\n".into()).dependency(),
            r#"{ path = "C:\\a \"b\"\n" }"#
        );
    }
}
