//! What one language has and another lacks.

use std::collections::{BTreeMap, BTreeSet};

use tickreel::asset::AssetPath;
use tickreel::asset::internal::Scale;
use tickreel::locale::MessageKeys;

use super::finding::{Fault, Finding};
use super::survey::Survey;
use crate::kinds::Format;

/// A file of messages, at `FOLDER/TAG/NAME`.
struct Messages<'a> {
    file: &'a AssetPath,
    tag: &'a str,
    keys: MessageKeys,
}

pub(super) fn check(survey: &mut Survey) {
    let mut found = Vec::new();
    let mut all_load = true;
    let mut sets = BTreeMap::<_, Vec<Messages<'_>>>::new();
    for (file, _) in survey.files.iter().filter(|it| it.1.0 == Format::Messages) {
        let mut parts = file.as_str().rsplitn(3, '/');
        let [name, tag, folder] = [(); 3].map(|()| parts.next().unwrap_or_default());
        match survey.inventory.load::<MessageKeys>(file) {
            Ok(keys) => {
                found.extend(keys.loose_ends.iter().map(|error| survey.broken(error)));
                let set = sets.entry((folder, name.to_ascii_lowercase())).or_default();
                set.push(Messages { file, tag, keys });
            }
            Err(error) => {
                found.push(survey.broken(&error));
                all_load = false;
            }
        }
    }
    for set in sets.values() {
        compare(survey, set, &mut found);
    }
    for (scene, (_, links)) in survey.files.iter().filter(|_| all_load) {
        for key in &links.messages {
            if !sets
                .values()
                .flatten()
                .any(|it| it.keys.lines.contains_key(key))
            {
                let place = survey.mention(scene, &format!("\"{key}\""));
                found.push(
                    place
                        .unwrap_or_else(|| survey.place(scene.as_str(), None))
                        .has(
                            Fault::Translation,
                            format_args!("no language has the message `{key}`"),
                        ),
                );
            }
        }
    }
    images(survey, &mut found);
    survey.findings.extend(found);
}

/// `de-AT` falls back on any other German, so tags count as one language by their first part.
fn language(tag: &str) -> String {
    let first = tag.split(['-', '_']).next();
    first.unwrap_or(tag).to_ascii_lowercase()
}

fn compare(survey: &Survey, set: &[Messages<'_>], found: &mut Vec<Finding>) {
    let mut origins = BTreeMap::new();
    let mut languages = BTreeMap::<_, Vec<_>>::new();
    for messages in set {
        for (key, &line) in &messages.keys.lines {
            origins.entry(key).or_insert((messages.file, line));
        }
        let kin = languages.entry(language(messages.tag)).or_default();
        kin.push(messages);
    }
    for kin in languages.values() {
        let broadest = kin.iter().min_by_key(|it| it.tag.len()).unwrap_or(&kin[0]);
        for (&key, &(file, line)) in &origins {
            if !kin.iter().any(|it| it.keys.lines.contains_key(key)) {
                let origin = survey.place(file.as_str(), Some(line));
                found.push(survey.place(broadest.file.as_str(), None).has(
                    Fault::Translation,
                    format_args!("the message `{key}` is missing; it is at {origin}"),
                ));
            }
        }
    }
}

/// A language may go without an image only if there is a common one to fall back on.
fn images(survey: &Survey, found: &mut Vec<Finding>) {
    let inventory = &survey.inventory;
    let exists = |path: &str| {
        Scale::ALL
            .iter()
            .any(|it| inventory.find(&it.file(path)).is_some())
    };
    let localised: BTreeSet<_> = survey
        .files
        .iter()
        .filter(|(_, (format, _))| *format == Format::Image)
        .filter_map(|(file, _)| inventory.localised(file.as_str()))
        .map(|(folder, path)| (split(folder).0, Scale::of(path).0))
        .collect();
    for (top, image) in localised {
        // The game's own assets may start at the folder that holds its languages.
        if exists(&image) || exists(&format!("{}/{image}", split(top).0)) {
            continue;
        }
        let folders = || inventory.languages().filter(|it| split(it).0 == top);
        for folder in folders() {
            let mut kin = folders().filter(|it| language(split(it).1) == language(split(folder).1));
            if !kin.any(|kin| exists(&format!("{kin}/{image}"))) {
                found.push(survey.place(folder, None).has(
                    Fault::Translation,
                    format_args!("other languages have `{image}`, and there is no common one"),
                ));
            }
        }
    }
}

/// A path's folder and its last part.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}
