//! Typed values by key, kept as text that a player can edit.

use std::collections::BTreeMap;
use std::fmt;

use crate::Property;
use crate::asset::text::lossy_text;

const HEADER: &str = "# Tickreel settings, version 1";

/// A type that a setting can have: `bool`, `i32`, `i64`, `u32`, `f32` or `&str`.
pub trait Setting<'a>: Sized {
    #[doc(hidden)]
    fn from_value(value: &'a Property) -> Option<Self>;
    #[doc(hidden)]
    fn into_value(self) -> Property;
}

macro_rules! settings {
    ($($type:ty: $($pattern:pat => $read:expr),+; $own:ident => $write:expr;)*) => {$(
        impl<'a> Setting<'a> for $type {
            fn from_value(value: &'a Property) -> Option<Self> {
                match value { $($pattern => $read,)+ _ => None }
            }

            fn into_value(self) -> Property {
                let $own = self;
                $write
            }
        }
    )*};
}

settings! {
    bool: Property::Bool(value) => Some(*value); value => Property::Bool(value);
    i32: Property::Int(value) => (*value).try_into().ok(); value => Property::Int(value.into());
    u32: Property::Int(value) => (*value).try_into().ok(); value => Property::Int(value.into());
    i64: Property::Int(value) => Some(*value); value => Property::Int(value);
    f32: Property::Float(value) => Some(*value as f32), Property::Int(value) => Some(*value as f32); value => Property::Float(value.into());
    &'a str: Property::Text(value) => Some(value); value => Property::Text(value.into());
}

/// Settings. As text, each is a line of a type letter (`b`, `i`, `f` or `s`), a key and a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    values: BTreeMap<String, Property>,
    /// Comments and damaged lines, which are written back so that nothing a player typed is lost.
    kept: Vec<String>,
}

impl Settings {
    /// Reads settings. A damaged line is skipped, with a warning that calls the text `name`.
    pub fn parse(name: &str, text: &str) -> Self {
        let mut settings = Self::default();
        // `include_str!` keeps a byte order mark.
        let (text, _) = lossy_text(text.as_bytes());
        for (index, line) in text.lines().map(str::trim).enumerate() {
            match parse_line(line) {
                Some((key, value)) => _ = settings.values.insert(key, value),
                None if line.is_empty() || line == HEADER => {}
                None => {
                    if !line.starts_with('#') {
                        log::warn!(
                            "{name}:{}: skipped, as it is not like `f musicVolume 0.5`",
                            index + 1
                        );
                    }
                    settings.kept.push(line.to_owned());
                }
            }
        }
        settings
    }

    /// The value of `key`, if it has one of this type.
    pub fn get<'a, T: Setting<'a>>(&'a self, key: &str) -> Option<T> {
        T::from_value(self.values.get(key)?)
    }

    /// Sets `key`. Changing a number or a truth value allocates nothing.
    pub fn set<'a>(&mut self, key: &str, value: impl Setting<'a>) {
        match self.values.get_mut(key) {
            Some(old) => *old = value.into_value(),
            None => _ = self.values.insert(key.to_owned(), value.into_value()),
        }
    }

    /// Forgets `key`.
    pub fn remove(&mut self, key: &str) {
        self.values.remove(key);
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for line in &self.kept {
            writeln!(f, "{line}")?;
        }
        for (key, value) in &self.values {
            let key = quote(key, key.contains(char::is_whitespace));
            match value {
                Property::Bool(value) => writeln!(f, "b {key} {value}")?,
                Property::Int(value) => writeln!(f, "i {key} {value}")?,
                Property::Float(value) if value.is_finite() => {
                    writeln!(f, "f {key} {}", *value as f32)?
                }
                Property::Text(text) => {
                    writeln!(f, "s {key} {}", quote(text, text.trim() != text))?
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Writes text as a JSON string if it would not otherwise be read back.
fn quote(text: &str, must: bool) -> String {
    let plain = !must
        && !text.is_empty()
        && !text.contains(|next: char| next.is_control() || next == '#' || next == '"');
    if plain {
        text.to_owned()
    } else {
        serde_json::Value::from(text).to_string()
    }
}

/// Reads a JSON string from the start of `text`, and returns what follows too.
fn unquote(text: &str) -> Option<(String, &str)> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter();
    let string = strings.next()?.ok()?;
    Some((string, text[strings.byte_offset()..].trim_start()))
}

fn parse_line(line: &str) -> Option<(String, Property)> {
    let word = |text: &'_ str| text.find(char::is_whitespace).unwrap_or(text.len());
    let (letter, rest) = line.split_at(word(line));
    let rest = rest.trim_start();
    let (key, rest) = if rest.starts_with('"') {
        unquote(rest)?
    } else {
        (
            rest[..word(rest)].to_owned(),
            rest[word(rest)..].trim_start(),
        )
    };
    let plain = rest.split('#').next()?.trim_end();
    let value = match letter.to_ascii_lowercase().as_str() {
        "b" => Property::Bool(match plain.to_ascii_lowercase().as_str() {
            "true" | "1" | "yes" | "on" => true,
            "false" | "0" | "no" | "off" => false,
            _ => return None,
        }),
        "i" => Property::Int(plain.parse().ok()?),
        "f" => Property::Float(
            plain
                .parse::<f32>()
                .ok()
                .filter(|number| number.is_finite())?
                .into(),
        ),
        "s" if !key.is_empty() || rest.starts_with('"') => {
            let quoted =
                unquote(rest).filter(|(_, after)| after.is_empty() || after.starts_with('#'));
            Property::Text(quoted.map_or_else(|| plain.to_owned(), |(text, _)| text))
        }
        _ => return None,
    };
    Some((key, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_line_is_skipped_and_kept() {
        let settings = Settings::parse(
            "s",
            "\u{feff}f musicVolume 0.5\r\n\r\ni coins many\r\nB\tsound  ON # loud\r\ns name Ann Lee",
        );
        assert_eq!(
            (
                settings.get("musicVolume"),
                settings.get("sound"),
                settings.get("name")
            ),
            (Some(0.5), Some(true), Some("Ann Lee"))
        );
        assert_eq!(
            (settings.get::<i32>("coins"), settings.get::<i32>("name")),
            (None, None)
        );
        assert!(settings.to_string().contains("\ni coins many\n"));
    }

    #[test]
    fn any_text_comes_back_as_it_was() {
        let mut settings = Settings::default();
        for text in [
            "",
            " padded ",
            "a\nb sound false",
            "#1",
            "\"quoted\"",
            "é\u{2028}\\",
        ] {
            settings.set(text, text);
        }
        settings.set("third", 1.0 / 3.0);
        assert_eq!(Settings::parse("s", &settings.to_string()), settings);
    }
}
