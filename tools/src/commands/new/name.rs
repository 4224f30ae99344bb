//! What a new game is called.

use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Rust's keywords, the crates and folders that a package cannot be named after, and Windows' devices.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield alloc core proc_macro std test tickreel build deps examples incremental \
    aux con nul prn";

/// Words of ASCII letters and digits, the first starting with a letter.
pub(super) struct Name {
    package: String,
}

impl Name {
    /// The name that `folder` gives. Spaces become hyphens.
    pub(super) fn of(folder: &Path) -> Result<Self> {
        let folder = std::path::absolute(folder)?;
        let name = folder.file_name().context("it names no folder")?;
        let name = name.to_string_lossy();
        ensure!(
            name.starts_with(|first: char| first.is_ascii_alphabetic())
                && name.len() <= 64
                && name
                    .chars()
                    .all(|next| next.is_ascii_alphanumeric() || " -_".contains(next)),
            "a name is up to 64 ASCII letters, digits, spaces, `-` and `_`, and starts with a letter"
        );
        let package = name.split_whitespace().collect::<Vec<_>>().join("-");
        let name = Self { package };
        let library = name.library();
        ensure!(
            !RESERVED.split_whitespace().any(|word| word == library),
            "Rust or Cargo keeps that name for itself; try `{library}-game`"
        );
        Ok(name)
    }

    pub(super) fn package(&self) -> &str {
        &self.package
    }

    /// The name of the game's library, which Rust wants in snake case.
    pub(super) fn library(&self) -> String {
        self.words()
            .collect::<Vec<_>>()
            .join("_")
            .to_ascii_lowercase()
    }

    pub(super) fn title(&self) -> String {
        let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
        self.words().map(capitalised).collect::<Vec<_>>().join(" ")
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.package
            .split(['-', '_'])
            .filter(|word| !word.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_names_the_package_the_library_and_the_window() {
        let name = Name::of(Path::new("games/Moon  lander_2/")).unwrap();
        assert_eq!(
            [name.package(), &name.library(), &name.title()],
            ["Moon-lander_2", "moon_lander_2", "Moon Lander 2"]
        );
    }

    #[test]
    fn names_that_would_not_build_are_refused() {
        for name in [
            "2048",
            "a\"b",
            "é",
            "a/..",
            "match",
            "Tickreel",
            "proc_macro",
            "loop_",
            "/",
        ] {
            assert!(Name::of(Path::new(name)).is_err(), "{name}");
        }
    }
}
