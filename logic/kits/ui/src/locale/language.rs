//! One language's file of messages.

use std::collections::{BTreeMap, BTreeSet};

use fluent_bundle::resolver::errors::{ReferenceKind, ResolverError};
use fluent_bundle::{FluentBundle, FluentError, FluentResource};
use fluent_syntax::ast::Entry;
use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};
use unic_langid::{CharacterDirection, LanguageIdentifier};

const MAX_BYTES: usize = 16 << 20;
/// The parser recurses, so depth is measured first.
const MAX_DEPTH: usize = 64;

pub(super) struct Language {
    pub(super) tag: String,
    pub(super) id: LanguageIdentifier,
    pub(super) messages: FluentBundle<FluentResource>,
}

impl Language {
    pub(super) fn parse(path: &AssetPath, tag: &str, text: String) -> Result<Self, AssetError> {
        Self::new(path, tag, parse(path, &text)?)
    }

    fn new(path: &AssetPath, tag: &str, resource: FluentResource) -> Result<Self, AssetError> {
        let id: LanguageIdentifier = tag.parse().map_err(|_| {
            path.error(format_args!(
                "`{tag}` is not a language tag such as `en` or `pt-BR`"
            ))
        })?;
        let mut messages = FluentBundle::new(vec![id.clone()]);
        // The marks that keep a name from reordering its sentence are only needed among two directions.
        messages.set_use_isolating(id.character_direction() == CharacterDirection::RTL);
        messages
            .add_function("NUMBER", super::number::number)
            .map_err(|error| path.error(error))?;
        messages.set_formatter(Some(super::number::padded));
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

/// What `tickreel assets check` needs to know of a file in a folder that is named for its language.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct MessageKeys {
    /// Each key that has text, and its line.
    pub lines: BTreeMap<String, usize>,
    /// Each use of a message, term or function that the file lacks.
    pub loose_ends: Vec<AssetError>,
}

impl Asset for MessageKeys {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let resource = parse(path, &files.load::<String>(path)?)?;
        let breaks: Vec<_> = resource.source().match_indices('\n').collect();
        let line = |name| 1 + breaks.partition_point(|(at, _)| *at < offset(&resource, name));
        let mut lines = BTreeMap::new();
        for entry in resource.entries() {
            let Entry::Message(message) = entry else {
                continue;
            };
            let id = message.id.name;
            lines.extend(message.value.as_ref().map(|_| (id.to_owned(), line(id))));
            for name in message.attributes.iter().map(|it| it.id.name) {
                lines.insert(format!("{id}.{name}"), line(name));
            }
        }

        let tag = path.as_str().rsplit('/').nth(1).unwrap_or("und");
        let Language { messages, .. } = Language::new(path, tag, resource)?;
        let mut loose_ends = Vec::new();
        for (key, &line) in &lines {
            let mut errors = Vec::new();
            if let Some(pattern) = pattern(&messages, key) {
                messages.format_pattern(pattern, None, &mut errors);
            }
            // Variables are the game's to give.
            errors.retain(|error| {
                !matches!(
                    error,
                    FluentError::ResolverError(ResolverError::Reference(
                        ReferenceKind::Variable { .. }
                    ))
                )
            });
            let place = |error| path.error(format_args!("`{key}`: {error}")).at_line(line);
            loose_ends.extend(errors.iter().map(place));
        }
        Ok(Self { lines, loose_ends })
    }
}

/// The text of the message `key`, or of its attribute `key.name`.
pub(super) fn pattern<'a>(
    messages: &'a FluentBundle<FluentResource>,
    key: &str,
) -> Option<&'a fluent_syntax::ast::Pattern<&'a str>> {
    match key.split_once('.') {
        Some((id, name)) => Some(messages.get_message(id)?.get_attribute(name)?.value()),
        None => messages.get_message(key)?.value(),
    }
}

fn parse(path: &AssetPath, text: &str) -> Result<FluentResource, AssetError> {
    if text.len() > MAX_BYTES {
        return Err(path.error("a file of messages is at most 16 MiB"));
    }
    let text = untab(text);
    if let Some(offset) = too_deep(&text) {
        return Err(path.error_in(
            &text,
            offset,
            format_args!("brackets nest more than {MAX_DEPTH} deep"),
        ));
    }
    let resource = FluentResource::try_new(text).map_err(|(resource, errors)| {
        path.error_in(resource.source(), errors[0].pos.start, &errors[0])
    })?;
    let mut seen = BTreeSet::new();
    for entry in resource.entries() {
        let (sign, name) = match entry {
            Entry::Message(message) => ("", message.id.name),
            Entry::Term(term) => ("-", term.id.name),
            _ => continue,
        };
        if !seen.insert((sign, name)) {
            return Err(path.error_in(
                resource.source(),
                offset(&resource, name) - sign.len(),
                format_args!("`{sign}{name}` is given twice"),
            ));
        }
    }
    Ok(resource)
}

/// Where a name that the parser found starts.
fn offset(resource: &FluentResource, name: &str) -> usize {
    name.as_ptr().addr() - resource.source().as_ptr().addr()
}

/// Fluent takes only spaces for indentation, round `=` and inside braces, and editors put tabs
/// there. A tab between words is text.
fn untab(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let mut in_braces = 0_usize;
        let mut rest = line;
        while let Some((before, after)) = rest.split_once('\t') {
            in_braces = (in_braces + before.matches('{').count())
                .saturating_sub(before.matches('}').count());
            let next = after.trim_start_matches([' ', '\t']);
            let blanks = &rest[before.len()..rest.len() - next.len()];
            let before_blanks = before.trim_end_matches(' ');
            let is_layout = in_braces > 0
                || before_blanks.is_empty()
                || before_blanks.ends_with(['=', ']'])
                || before_blanks.trim_start_matches('#').is_empty()
                || next.starts_with(['=', '\n'])
                || next.is_empty();
            spaced.push_str(before);
            spaced.push_str(&blanks.replace('\t', if is_layout { " " } else { "\t" }));
            rest = next;
        }
        spaced.push_str(rest);
    }
    spaced
}

/// Where brackets first nest too deeply. One that may be in a string is never taken to close.
fn too_deep(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let name = |it: char| it.is_ascii_alphanumeric() || it == '-' || it == '_';
        let after_name = line.trim_start_matches(name);
        if after_name.len() < line.len() && after_name.trim_start().starts_with('=') {
            open.clear();
        }
        let quoted = line.find('"').unwrap_or(0)..line.rfind('"').unwrap_or(0);
        for (at, byte) in line.bytes().enumerate() {
            match byte {
                _ if line.starts_with('#') => break,
                b'{' => open.push(byte),
                b'(' if !open.is_empty() => open.push(byte),
                _ if quoted.contains(&at) => {}
                b'}' => open.truncate(open.iter().rposition(|&it| it == b'{').unwrap_or(0)),
                b')' => _ = open.pop_if(|it| *it == b'('),
                _ => {}
            }
            if open.len() > MAX_DEPTH {
                return Some(start + at);
            }
        }
        start += line.len();
    }
    None
}
