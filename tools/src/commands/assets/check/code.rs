//! The assets that a game's source names.

use std::collections::BTreeSet;

use tickreel::asset::AssetPath;

use super::literals::{Literal, Role};
use super::survey::{Survey, misnamed};
use crate::commands::assets::Wildcard;
use crate::commands::assets::inventory::Inventory;
use crate::kinds::Format;

/// Returns the files that are named. With `names_others`, a name that fits none is no fault.
pub(super) fn check(
    survey: &mut Survey,
    literals: &[Literal],
    names_others: bool,
) -> BTreeSet<AssetPath> {
    let inventory = &*survey.inventory;
    let mut named = BTreeSet::new();
    // A game may embed, or read from, a folder within the assets, and name its files from there.
    let inner = literals.iter().filter_map(|it| {
        let folder = within_assets(&it.text)?.trim_end_matches(['*', '/']);
        let base = format!("{folder}/");
        inventory.under(&base).next().is_some().then_some(base)
    });
    let bases: BTreeSet<_> = inner.chain([String::new()]).collect();
    let provided: BTreeSet<_> = literals
        .iter()
        .filter(|it| it.role == Role::Provide)
        .map(|it| &it.text)
        .collect();

    for Literal { text, role, place } in literals {
        let from_outside = within_assets(text).filter(|_| *role != Role::Read);
        let Ok(path) = AssetPath::new(from_outside.unwrap_or(text)) else {
            continue;
        };
        let path = path.as_str();
        let name = path.rsplit('/').next();
        let extension = name.and_then(|name| name.rsplit_once('.'));
        let is_file = extension.is_some_and(|(stem, it)| !stem.is_empty() && !it.is_empty());
        if !is_file && from_outside.is_some() {
            continue;
        }
        let found: Vec<_> = bases
            .iter()
            .flat_map(|base| resolve(inventory, format!("{base}{path}"), text, *role))
            .collect();
        named.extend(found.iter().map(|(_, file)| (*file).clone()));

        let is_asset = match role {
            Role::Read => is_file,
            Role::Include => from_outside.is_some(),
            Role::Unknown => is_file && Format::named(path).is_some(),
            Role::Provide | Role::Foreign => false,
        };
        if found.is_empty() {
            // A sentence may end in a file's name, and JSON may well be a save.
            let is_unsure = *role == Role::Unknown
                && (path.contains(char::is_whitespace)
                    || Format::named(path) == Some(Format::Json));
            let is_excused = names_others || provided.contains(text) || inventory.is_ignored(path);
            if is_asset && !is_unsure && !is_excused {
                survey
                    .findings
                    .extend(misnamed(path, None, || place.clone()));
            }
        } else if is_asset {
            for (wanted, file) in found {
                survey
                    .findings
                    .extend(misnamed(&wanted, Some(file), || place.clone()));
            }
        }
    }
    named
}

/// What follows `assets/` in a path on disk.
fn within_assets(path: &str) -> Option<&str> {
    path.strip_prefix("assets/")
        .or_else(|| Some(path.split_once("/assets/")?.1))
}

/// The files that a string may mean, each with the path by which the game would ask for it.
fn resolve<'a>(
    inventory: &'a Inventory,
    path: String,
    written: &str,
    role: Role,
) -> Vec<(String, &'a AssetPath)> {
    let itself = |file: &'a AssetPath| (file.to_string(), file);
    if let Some((start, _)) = path.split_once('*') {
        if !written.contains(char::is_alphanumeric) || !written.contains(['.', '/']) {
            return Vec::new();
        }
        let fitting = |fold: fn(&str) -> String| {
            let pattern = Wildcard::new(&fold(&path));
            let files = inventory.under(start);
            Vec::from_iter(files.filter(|file| pattern.matches(&fold(file.as_str()))))
        };
        return match fitting(str::to_owned) {
            exact if exact.is_empty() => fitting(str::to_ascii_lowercase)
                .into_iter()
                .map(|file| (path.clone(), file))
                .collect(),
            exact => exact.into_iter().map(itself).collect(),
        };
    }
    if written.ends_with('/') {
        inventory.under(&format!("{path}/")).map(itself).collect()
    } else if Format::named(&path) == Some(Format::Image) && role != Role::Read {
        inventory.stand_ins(&path)
    } else {
        Vec::from_iter(inventory.find(&path).map(|file| (path, file)))
    }
}
