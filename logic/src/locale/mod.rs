//! Translation with [Fluent](https://projectfluent.org).

mod value;

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use unic_langid::{CharacterDirection, LanguageIdentifier};

pub use self::value::Value;
use crate::Context;
use crate::asset::{AssetError, AssetPath};

const MAX_BYTES: usize = 16 << 20;
/// The parser recurses, so depth is measured first.
const MAX_DEPTH: usize = 64;

/// A game's messages in all its languages, one of which is chosen.
pub struct Locale {
    folder: String,
    languages: Vec<Language>,
    /// Where a message is looked for, best first.
    chain: Vec<usize>,
    warned: RefCell<BTreeSet<(usize, String)>>,
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Locale")
            .field("language", &self.language())
            .finish_non_exhaustive()
    }
}

struct Language {
    tag: String,
    id: LanguageIdentifier,
    messages: FluentBundle<FluentResource>,
}

impl Locale {
    /// Reads `FOLDER/TAG/messages.ftl` for each tag. The first language is chosen, and is what
    /// every other falls back on.
    pub fn read(cx: &mut Context, folder: &str, tags: &[&str]) -> Result<Self, AssetError> {
        let folder = folder.trim_end_matches('/');
        let languages = tags.iter().map(|tag| {
            let path = AssetPath::new(&format!("{folder}/{tag}/messages.ftl"))?;
            Language::parse(&path, tag, cx.read(path.as_str())?)
        });
        Self::new(folder, languages.collect::<Result<_, _>>()?)
    }

    fn new(folder: &str, languages: Vec<Language>) -> Result<Self, AssetError> {
        if languages.is_empty() {
            return Err(AssetError::new(
                folder,
                "a locale needs at least one language",
            ));
        }
        Ok(Self {
            folder: folder.into(),
            languages,
            chain: vec![0],
            warned: RefCell::default(),
        })
    }

    /// The chosen language's tag.
    pub fn language(&self) -> &str {
        &self.languages[self.chain[0]].tag
    }

    /// Every language's tag.
    pub fn languages(&self) -> impl ExactSizeIterator<Item = &str> {
        self.languages.iter().map(|language| language.tag.as_str())
    }

    /// Chooses the nearest language to `tag`. For `de-AT` the chain is `de-AT`, `de`, any other
    /// German, and then the first language.
    pub fn set_language(&mut self, tag: &str) {
        let wanted: LanguageIdentifier = tag
            .split('.')
            .next()
            .and_then(|tag| tag.parse().ok())
            .unwrap_or_default();
        self.chain = (0..self.languages.len())
            .filter(|&index| self.languages[index].id.language == wanted.language)
            .collect();
        self.chain.sort_by_key(|&index| {
            let id = &self.languages[index].id;
            (*id != wanted, !id.matches(&wanted, true, false))
        });
        if !self.chain.contains(&0) {
            self.chain.push(0);
        }
    }

    /// Whether the chosen language reads from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.languages[self.chain[0]].id.character_direction() == CharacterDirection::RTL
    }

    /// The message `key`, or its attribute `key.name`. One that no language has gives `[key]`.
    pub fn text(&self, key: &str) -> Cow<'_, str> {
        self.format(key, [])
    }

    /// As [`text`](Self::text), with values for its variables. Numbers choose among plurals.
    pub fn format<'a>(
        &self,
        key: &str,
        values: impl IntoIterator<Item = (&'a str, Value<'a>)>,
    ) -> Cow<'_, str> {
        let values: FluentArgs<'_> = values
            .into_iter()
            .map(|(name, value)| (name, value.0))
            .collect();
        let (id, attribute) = key
            .split_once('.')
            .map_or((key, None), |(id, name)| (id, Some(name)));
        for &index in &self.chain {
            let Language { tag, messages, .. } = &self.languages[index];
            let pattern = messages
                .get_message(id)
                .and_then(|message| match attribute {
                    Some(name) => message
                        .get_attribute(name)
                        .map(|attribute| attribute.value()),
                    None => message.value(),
                });
            let Some(pattern) = pattern else { continue };
            let mut errors = Vec::new();
            let text = messages.format_pattern(pattern, Some(&values), &mut errors);
            if let Some(error) = errors.first() {
                self.warn_once(key, format_args!("`{key}` in {tag}: {error}"));
            } else if self.languages[index].id.language != self.languages[self.chain[0]].id.language
            {
                self.warn_once(
                    key,
                    format_args!("`{key}` is not translated into {}", self.language()),
                );
            }
            return text;
        }
        self.warn_once(key, format_args!("there is no message `{key}`"));
        format!("[{key}]").into()
    }

    /// Where localised files are looked for, best first.
    pub(crate) fn folders(&self) -> impl Iterator<Item = String> {
        self.chain
            .iter()
            .map(|&index| format!("{}/{}/", self.folder, self.languages[index].tag))
    }

    fn warn_once(&self, key: &str, message: std::fmt::Arguments<'_>) {
        if self.warned.borrow_mut().insert((self.chain[0], key.into())) {
            log::warn!("{message}");
        }
    }
}

impl Language {
    fn parse(path: &AssetPath, tag: &str, text: String) -> Result<Self, AssetError> {
        let id: LanguageIdentifier = tag.parse().map_err(|_| {
            path.error(format_args!(
                "`{tag}` is not a language tag such as `en` or `pt-BR`"
            ))
        })?;
        if text.len() > MAX_BYTES {
            return Err(path.error("a file of messages is at most 16 MiB"));
        }
        let text = untab(&text);
        if let Some(offset) = too_deep(&text) {
            return Err(path.error_in(
                &text,
                offset,
                format_args!("brackets nest more than {MAX_DEPTH} deep"),
            ));
        }
        let resource = FluentResource::try_new(text).map_err(|(resource, errors)| {
            let error: &fluent_syntax::parser::ParserError = &errors[0];
            path.error_in(resource.source(), error.pos.start, error)
        })?;
        let mut messages = FluentBundle::new(vec![id.clone()]);
        // The marks that keep a name from reordering its sentence are only needed among two directions.
        messages.set_use_isolating(id.character_direction() == CharacterDirection::RTL);
        messages.add_builtins().map_err(|error| path.error(error))?;
        messages
            .add_resource(resource)
            .map_err(|errors| path.error(&errors[0]))?;
        Ok(Self {
            tag: tag.into(),
            id,
            messages,
        })
    }
}

/// Fluent takes only spaces for indentation and round `=`, and editors put tabs there.
fn untab(text: &str) -> String {
    text.replace('\t', " ")
}

fn too_deep(text: &str) -> Option<usize> {
    let (mut braces, mut calls, mut last) = (0_usize, 0_usize, b'\n');
    text.bytes().position(|byte| {
        match byte {
            b'{' => braces += 1,
            b'}' => braces = braces.saturating_sub(1),
            b'(' if braces > 0 => calls += 1,
            b')' => calls = calls.saturating_sub(1),
            _ if last == b'\n' && byte == b'#' => (braces, calls) = (0, 0),
            _ => {}
        }
        (calls, last) = (calls * usize::from(braces > 0), byte);
        braces + calls > MAX_DEPTH
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn language(tag: &str, text: &str) -> Result<Language, AssetError> {
        Language::parse(&AssetPath::new("m.ftl").unwrap(), tag, text.into())
    }

    #[test]
    fn messages_fall_back_along_the_chain_and_plurals_follow_their_language() {
        let files = [
            ("en", "a = one\nb = two\nc = three"),
            ("de-AT", "a = oans"),
            ("de", "a = eins\nb\t=\tzwei"),
            (
                "ar",
                "n = { $n ->\n\t[two] pair\n\t[few] some\n\t*[other] lots\n}",
            ),
        ];
        let mut locale = Locale::new(
            "",
            files
                .into_iter()
                .map(|(tag, text)| language(tag, text).unwrap())
                .collect(),
        )
        .unwrap();
        locale.set_language("de_AT.UTF-8");
        assert_eq!(
            ["a", "b", "c", "d"].map(|key| locale.text(key)),
            ["oans", "zwei", "three", "[d]"]
        );
        locale.set_language("de-CH");
        assert_eq!(locale.language(), "de");
        locale.set_language("ar");
        assert!(locale.is_right_to_left());
        assert_eq!(
            [2, 5, 100].map(|n| locale.format("n", [("n", n.into())])),
            ["pair", "some", "lots"]
        );
    }

    #[test]
    fn a_broken_or_bottomless_file_names_its_line() {
        assert_eq!(language("en", "a = b\nc d").err().unwrap().line(), Some(2));
        for opening in ["{", "{F("] {
            let error = language("en", &format!("a = {}", opening.repeat(100_000)))
                .err()
                .unwrap();
            assert_eq!(error.cause(), "brackets nest more than 64 deep");
        }
    }
}
