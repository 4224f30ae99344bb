//! Translation with [Fluent](https://projectfluent.org).
//!
//! ```
//! # use tickreel_kitui::locale::*;
//! # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/menus"));
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let words = Locale::read(cx, "locale", &["en"])?;
//! assert_eq!(words.text("quit"), "Quit");
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

mod language;
mod number;
mod tag;
mod value;

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;

use fluent_bundle::FluentArgs;
use tickreel_logic::Context;
use tickreel_logic::asset::{AssetError, AssetPath};
use unic_langid::CharacterDirection;

use self::language::Language;
pub use self::language::MessageKeys;
pub use self::value::Value;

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
    /// German, and then the first language. The script counts before the region, so `zh_TW` finds
    /// `zh-Hant`. POSIX names such as `sr_RS.UTF-8@latin` will do.
    pub fn set_language(&mut self, tag: &str) {
        let wanted = tag::parse(tag);
        let scripted = tag::with_script(&wanted);
        self.chain = (0..self.languages.len())
            .filter(|&index| self.languages[index].id.language == wanted.language)
            .collect();
        self.chain.sort_by_key(|&index| {
            let id = &self.languages[index].id;
            (
                *id != wanted,
                tag::with_script(id).script != scripted.script,
                !id.variants().eq(wanted.variants()),
                !id.matches(&scripted, true, false),
            )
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
        for &index in &self.chain {
            let Language { tag, messages, .. } = &self.languages[index];
            let Some(pattern) = language::pattern(messages, key) else {
                continue;
            };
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
    fn a_system_name_finds_its_script_and_its_language() {
        let tags = [
            "en",
            "zh-Hans",
            "zh-Hant",
            "es",
            "sr",
            "sr-Latn",
            "ca",
            "ca-valencia",
        ];
        let mut locale =
            Locale::new("", tags.map(|tag| language(tag, "a = b").unwrap()).into()).unwrap();
        for (asked, chosen) in [
            ("zh_TW.UTF-8", "zh-Hant"),
            ("zh-HK", "zh-Hant"),
            ("zh_MO", "zh-Hant"),
            ("zh_SG", "zh-Hans"),
            ("zh", "zh-Hans"),
            ("es_ES@euro", "es"),
            ("es_ES.UTF-8@euro", "es"),
            ("es-ES-u-co-trad", "es"),
            ("sr_RS@latin", "sr-Latn"),
            ("sr_RS", "sr"),
            ("ca_ES@valencia", "ca-valencia"),
            ("C.UTF-8", "en"),
        ] {
            locale.set_language(asked);
            assert_eq!(locale.language(), chosen, "{asked}");
        }
    }

    #[test]
    fn numbers_have_the_digits_asked_for() {
        for (options, value, shown) in [
            ("", 12.3_f32, "12.3"),
            (", maximumFractionDigits: 1", 12.25, "12.3"),
            (", maximumFractionDigits: 2", 1.005, "1.01"),
            (
                ", maximumFractionDigits: 0, minimumFractionDigits: 0",
                -0.4,
                "0",
            ),
            (
                ", maximumFractionDigits: 2, minimumFractionDigits: 2",
                0.999,
                "1.00",
            ),
            (", maximumSignificantDigits: 2", 1250.0, "1300"),
            (", minimumSignificantDigits: 3", 0.5, "0.500"),
            (", minimumIntegerDigits: 2", -7.5, "-07.5"),
        ] {
            let file = format!("n = {{ NUMBER($n{options}) }}");
            let locale = Locale::new("", vec![language("en", &file).unwrap()]).unwrap();
            assert_eq!(
                locale.format("n", [("n", value.into())]),
                shown,
                "{options}"
            );
        }
    }

    #[test]
    fn a_brace_in_quotes_opens_nothing_and_a_tab_in_a_message_stays() {
        let text: String = (0..100)
            .map(|n| format!("m{n}\t=\ta\t{n}{{\t\"{{\" }}\n"))
            .collect();
        let locale = Locale::new("", vec![language("en", &text).unwrap()]).unwrap();
        assert_eq!(locale.text("m99"), "a\t99{");
    }

    #[test]
    fn a_message_given_twice_names_its_second_line() {
        let error = language("en", "a = b\n-a = c\n\na = d").err().unwrap();
        assert_eq!(error.to_string(), "m.ftl:4:1: `a` is given twice");
    }

    #[test]
    fn a_broken_or_bottomless_file_names_its_line() {
        assert_eq!(language("en", "a = b\nc d").err().unwrap().line(), Some(2));
        for opening in ["{", "{F(", "{\"}\" ->\n*[a] ", "{F(\")\", \"}\", "] {
            let error = language("en", &format!("a = {}", opening.repeat(100_000)))
                .err()
                .unwrap();
            assert_eq!(error.cause(), "brackets nest more than 64 deep");
        }
    }
}
