//! The files that nothing leads to.

use std::collections::BTreeSet;

use tickreel::asset::AssetPath;

use super::finding::Fault;
use super::survey::Survey;
use crate::commands::assets::inventory::Inventory;
use crate::commands::assets::links::name;
use crate::kinds::Format;

/// Notices travel with the assets that they are about.
const NOTICES: [&str; 7] = [
    "licence", "license", "copying", "ofl", "credits", "notice", "readme",
];

/// `named` is what the game's source names. Without it, whatever a game might load counts as used.
pub(super) fn check(survey: &mut Survey, named: Option<BTreeSet<AssetPath>>) {
    let inventory = &*survey.inventory;
    let has_source = named.is_some();
    let mut used = named.unwrap_or_else(|| {
        let files = survey.files.iter();
        files
            .filter(|(_, (it, _))| !matches!(it, Format::Image | Format::Sound | Format::Part))
            .map(|(file, _)| file.clone())
            .collect()
    });
    let mut open = Vec::from_iter(used.iter().cloned());
    while let Some(file) = open.pop() {
        let (format, links) = &survey.files[&file];
        let needed = links
            .needs
            .iter()
            .filter_map(|it| inventory.find(it.as_str()));
        let shown = links.shows.iter().flat_map(|it| inventory.stand_ins(it));
        let mut reached = Vec::from_iter(needed.chain(shown.map(|(_, file)| file)));
        match format {
            Format::Sound | Format::Movie => {}
            Format::Image => {
                reached.extend(inventory.stand_ins(file.as_str()).iter().map(|it| it.1));
            }
            _ => reached.extend(mentioned(inventory, &file)),
        }
        reached.retain(|&file| used.insert(file.clone()));
        open.extend(reached.into_iter().cloned());
    }

    for (file, (format, _)) in &survey.files {
        let name = name(file).to_ascii_lowercase();
        let is_notice = *format == Format::Plain && NOTICES.iter().any(|it| name.contains(it));
        if used.contains(file) || is_notice {
            continue;
        }
        let place = survey.place(file.as_str(), None);
        survey.findings.insert(match format {
            _ if has_source => place.has(
                Fault::Unused,
                "neither the source nor an asset that is in use names it",
            ),
            Format::Part => place.has(Fault::Unused, "no map or model names it"),
            _ => place
                .has(
                    Fault::Unused,
                    "no other asset names it, though the game may",
                )
                .as_note(),
        });
    }
}

/// The files whose names stand anywhere in a text file, as in a map's properties or the game's own
/// formats.
fn mentioned<'a>(inventory: &'a Inventory, file: &AssetPath) -> Vec<&'a AssetPath> {
    let text: String = inventory.load(file).unwrap_or_default();
    let phrases = text.split(|it| "\"'<>=,;:()[]{}\n".contains(it));
    phrases
        .flat_map(|phrase| phrase.split_whitespace().chain([phrase.trim()]))
        .filter(|word| {
            let extension = word.rsplit_once('.').map(|(_, it)| it);
            extension.is_some_and(|it| it.starts_with(char::is_alphabetic))
        })
        .flat_map(|word| [file.sibling(word), AssetPath::new(word)])
        .filter_map(|path| inventory.find(path.ok()?.as_str()))
        .collect()
}
