//! Images that lack a scale which the others have, or whose scales disagree.

use std::collections::{BTreeMap, BTreeSet};

use tickreel::asset::internal::Scale;

use super::finding::Fault;
use super::survey::Survey;
use crate::kinds::Format;

pub(super) fn check(survey: &mut Survey) {
    let inventory = &survey.inventory;
    let mut found = Vec::new();
    let links = || survey.files.values().map(|(_, links)| links);
    // Maps, sheets and models name their images exactly, and take no other scale.
    let parts: BTreeSet<_> = links()
        .flat_map(|links| &links.needs)
        .filter_map(|need| inventory.find(need.as_str()))
        .collect();
    let shown: BTreeSet<_> = links()
        .flat_map(|links| &links.shows)
        .flat_map(|image| inventory.stand_ins(image))
        .map(|(_, file)| file)
        .collect();

    let mut images = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (file, (format, links)) in &survey.files {
        if *format == Format::Image && (!parts.contains(file) || shown.contains(file)) {
            let (path, scale) = Scale::of(file.as_str());
            let scales = images.entry(path).or_default();
            scales.insert(scale, (file, links.images.first().copied()));
        }
    }
    let folder = |path: &str| path.rsplit_once('/').map(|(it, _)| it.to_owned());
    let scaled = || {
        images
            .iter()
            .filter(|(_, it)| !it.keys().eq([&Scale::PLAIN]))
    };
    let scaled_folders: BTreeSet<_> = scaled().map(|(path, _)| folder(path)).collect();
    let mut examples = BTreeMap::new();
    for (&scale, (file, _)) in scaled().flat_map(|(_, scales)| scales) {
        examples.entry(scale).or_insert(*file);
    }

    for (path, scales) in &images {
        let Some((best, &(file, size))) = scales.last_key_value() else {
            continue;
        };
        let place = |file: &tickreel::asset::AssetPath| survey.place(file.as_str(), None);
        if scaled_folders.contains(&folder(path)) || shown.contains(file) {
            for (scale, example) in examples.iter().filter(|it| !scales.contains_key(it.0)) {
                found.push(place(file).has(
                    Fault::Scale,
                    format_args!(
                        "there is no `{}`, as there is `{example}`",
                        scale.file(path)
                    ),
                ));
            }
        }
        for (scale, &(other, other_size)) in scales {
            let Some((size, other_size)) = size.zip(other_size) else {
                continue;
            };
            let due = size.as_vec2() * scale.factor() as f32 / best.factor() as f32;
            if !due.abs_diff_eq(other_size.as_vec2(), 0.99) {
                found.push(place(other).has(
                    Fault::Scale,
                    format_args!(
                        "it is {}x{}, and to match `{file}` it would be {:.0}x{:.0}",
                        other_size.x, other_size.y, due.x, due.y
                    ),
                ));
            }
        }
    }
    survey.findings.extend(found);
}
