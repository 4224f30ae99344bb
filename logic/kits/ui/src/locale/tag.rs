//! Languages as systems name them.

use unic_langid::LanguageIdentifier;

/// A language tag, or POSIX's `language_REGION.encoding@modifier`. Anything else is no language.
pub(super) fn parse(tag: &str) -> LanguageIdentifier {
    let name = tag.split(['.', '@']).next().unwrap_or_default();
    // Extensions start with a subtag of one letter, as in `de-DE-u-co-phonebk`.
    let subtags = Vec::from_iter(name.trim().split(['-', '_']).take_while(|it| it.len() > 1));
    let mut id: LanguageIdentifier = subtags.join("-").parse().unwrap_or_default();
    let script = match tag.split_once('@').map(|(_, modifier)| modifier) {
        Some("latin" | "iqtelif") => "Latn",
        Some("cyrillic") => "Cyrl",
        Some("devanagari") => "Deva",
        Some(variant @ "valencia") => {
            id.set_variants(&Vec::from_iter(variant.parse()));
            return id;
        }
        _ => return id,
    };
    id.script = script.parse().ok();
    id
}

/// With the script that it is most likely written in, if it names none.
pub(super) fn with_script(id: &LanguageIdentifier) -> LanguageIdentifier {
    let mut likely = id.clone();
    likely.maximize();
    likely.region = id.region;
    likely
}
