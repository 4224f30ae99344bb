//! Loading every asset, and following what each names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indicatif::ProgressIterator;
use tickreel::asset::{AssetError, AssetPath};

use super::finding::{Fault, Finding, Place};
use crate::commands::assets::inventory::Inventory;
use crate::commands::assets::links::{Links, name};
use crate::commands::assets::progress_bar;
use crate::kinds::Format;

/// What is known of an asset folder so far.
pub(super) struct Survey {
    pub(super) inventory: Arc<Inventory>,
    pub(super) files: BTreeMap<AssetPath, (Format, Links)>,
    pub(super) findings: BTreeSet<Finding>,
}

impl Survey {
    pub(super) fn of(inventory: Inventory, max_texture: u32) -> Self {
        let inventory = Arc::new(inventory);
        let mut survey = Self {
            inventory: inventory.clone(),
            files: BTreeMap::new(),
            findings: BTreeSet::new(),
        };
        for stray in &inventory.strays {
            survey.findings.insert(survey.broken(stray));
        }
        let bar = progress_bar(inventory.files.len());
        for file in inventory.files.iter().progress_with(bar) {
            let format = Format::of(&inventory, file);
            let links = Links::of(&inventory, file, format);
            survey.judge(file, &links, max_texture);
            survey.files.insert(file.clone(), (format, links));
        }
        survey
    }

    fn judge(&mut self, file: &AssetPath, links: &Links, max_texture: u32) {
        let inventory = self.inventory.clone();
        let whole = self.place(file.as_str(), None);
        let mut found = Vec::from_iter(links.error.iter().map(|error| self.broken(error)));
        found.extend(links.warnings.iter().map(|it| self.broken(it).as_note()));
        if let [first, ..] = inventory.spellings(file.as_str())
            && first != file
        {
            found.push(whole.clone().has(
                Fault::Case,
                format_args!("only letter case tells it from `{first}`, and on Windows and macOS nothing does"),
            ));
        }
        for size in &links.images {
            if size.max_element() > max_texture {
                found.push(whole.clone().has(
                    Fault::Oversized,
                    format_args!(
                        "an image of {}x{} is over {max_texture} pixels a side, and a small GPU would scale it down",
                        size.x, size.y
                    ),
                ));
            }
        }
        for (index, wanted) in links.needs.iter().enumerate() {
            // It may be named by a file that was read on the way, as a tileset is.
            let readers = links.needs[..index].iter().rev().filter(|it| {
                matches!(
                    Format::named(it.as_str()),
                    Some(Format::Part | Format::Json)
                )
            });
            let place = || {
                let mut readers = readers.clone().chain([file]);
                let found = readers.find_map(|reader| self.mention(reader, name(wanted)));
                found.unwrap_or_else(|| whole.clone())
            };
            let file = inventory.find(wanted.as_str());
            found.extend(misnamed(wanted.as_str(), file, place));
        }
        for image in &links.shows {
            let place = || {
                let name = image.rsplit('/').next().unwrap_or(image);
                self.mention(file, name).unwrap_or_else(|| whole.clone())
            };
            let stand_ins = inventory.stand_ins(image);
            if stand_ins.is_empty() {
                found.extend(misnamed(image, None, place));
            }
            for (wanted, file) in stand_ins {
                found.extend(misnamed(&wanted, Some(file), place));
            }
        }
        self.findings.extend(found);
    }

    pub(super) fn place(&self, path: &str, line: Option<usize>) -> Place {
        Place {
            file: self.inventory.show(path),
            line,
        }
    }

    pub(super) fn broken(&self, error: &AssetError) -> Finding {
        self.place(error.path(), error.line())
            .has(Fault::Broken, error.cause())
    }

    /// The first line of a text file on which `word` stands, other than as the end of a longer one.
    pub(super) fn mention(&self, file: &AssetPath, word: &str) -> Option<Place> {
        let text: String = self.inventory.load(file).ok()?;
        let is_inner = |it: char| it.is_alphanumeric() || it == '_' || it == '-';
        let (at, _) = text
            .match_indices(word)
            .find(|(at, _)| !text[..*at].ends_with(is_inner))?;
        let line = text[..at].matches('\n').count() + 1;
        Some(self.place(self.inventory.find(file.as_str())?.as_str(), Some(line)))
    }
}

/// What is wrong with asking for `wanted`, which gets `file`.
pub(super) fn misnamed(
    wanted: &str,
    file: Option<&AssetPath>,
    place: impl FnOnce() -> Place,
) -> Option<Finding> {
    match file {
        Some(file) if file.as_str() == wanted => None,
        Some(file) => Some(place().has(
            Fault::Case,
            format_args!("`{wanted}` differs in letter case from the file `{file}`"),
        )),
        None => Some(place().has(Fault::Missing, format_args!("there is no file `{wanted}`"))),
    }
}
