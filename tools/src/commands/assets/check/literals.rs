//! The strings in a game's Rust source, and what each seems to be for.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use tickreel::asset::decode_text;

use super::finding::Place;

const MAX_DEPTH: usize = 256;
/// How many tokens before a call are looked at, to tell whose method it is.
const CHAIN: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It is given to a call that reads exactly that asset.
    Read,
    /// It is a file that the compiler includes.
    Include,
    /// It names a file that the game makes up, with `Embedded::file`.
    Provide,
    /// It is a message, or the name of a save, an address or a file outside the assets.
    Foreign,
    Unknown,
}

#[derive(Clone, Debug)]
pub(super) struct Literal {
    /// With `*` for each part that is filled in.
    pub(super) text: String,
    pub(super) role: Role,
    pub(super) place: Place,
}

/// The strings of every Rust file in or under `paths`, unless there is no such file.
pub(super) fn in_all(paths: &[PathBuf]) -> Result<Option<Vec<Literal>>> {
    let mut open = paths.to_vec();
    let mut literals = None::<Vec<_>>;
    while let Some(path) = open.pop() {
        let cannot = || format!("cannot read {}", path.display());
        if fs::metadata(&path).with_context(cannot)?.is_file() {
            let text = decode_text(path.display(), &fs::read(&path).with_context(cannot)?)?;
            literals.get_or_insert_default().extend(find(&path, &text)?);
            continue;
        }
        for entry in fs::read_dir(&path).with_context(cannot)? {
            let entry = entry.with_context(cannot)?;
            let is_rust = entry.path().extension().is_some_and(|it| it == "rs");
            let is_folder = entry.file_type().with_context(cannot)?.is_dir();
            if is_folder && entry.file_name() != "target" || is_rust && entry.path().is_file() {
                open.push(entry.path());
            }
        }
    }
    Ok(literals)
}

fn find(file: &Path, text: &str) -> Result<Vec<Literal>> {
    let tokens: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
        let file = file.display();
        let line = error.span().start().line;
        anyhow!("{file}:{line}: a bracket, string or comment is not closed, or this is not Rust")
    })?;
    let mut finder = Finder {
        file: file.display().to_string(),
        literals: Vec::new(),
    };
    finder.walk(tokens, Role::Unknown, 0);
    Ok(finder.literals)
}

struct Finder {
    file: String,
    literals: Vec<Literal>,
}

impl Finder {
    fn walk(&mut self, tokens: TokenStream, role: Role, depth: usize) {
        let tokens = Vec::from_iter(tokens);
        let mut in_test = false;
        for (index, token) in tokens.iter().enumerate() {
            let before = &tokens[index.saturating_sub(CHAIN)..index];
            match token {
                // Documentation comes as attributes too.
                TokenTree::Group(group) if is_attribute(before, group) => {
                    let attribute = group.stream().to_string().replace(' ', "");
                    in_test |= matches!(&*attribute, "test" | "cfg(test)");
                }
                TokenTree::Group(group) if in_test => {
                    in_test = group.delimiter() != Delimiter::Brace
                }
                _ if in_test => in_test = !is(token, ";"),
                TokenTree::Group(group) if depth < MAX_DEPTH => {
                    self.enter(group, before, role, depth + 1)
                }
                _ => self.add(string(token), role, token),
            }
        }
    }

    fn enter(&mut self, group: &Group, before: &[TokenTree], outer: Role, depth: usize) {
        let chain = before.rsplit(|it| [";", "=", ","].iter().any(|end| is(it, end)));
        let chain = chain.take(1).flatten();
        let through = |names: &[&str]| {
            chain
                .clone()
                .any(|it| names.iter().any(|name| is(it, name)))
        };
        let tokens = Vec::from_iter(group.stream());
        let whole = TokenTree::from(group.clone());
        let role = match &*callee(before) {
            _ if group.delimiter() == Delimiter::Brace => Role::Unknown,
            "concat" => {
                let parts = tokens.split(|it| is(it, ",")).filter(|it| !it.is_empty());
                let text = parts.map(|part| string(&part[0]).unwrap_or_else(|| "*".into()));
                return self.add(Some(text.collect()), outer, &whole);
            }
            "read" if through(&["Locale"]) => return self.locale(&tokens, &whole),
            "" | "format" | "vec" | "Some" | "in" => outer,
            _ if through(&[
                "storage", "http", "Request", "fs", "File", "Path", "PathBuf",
            ]) =>
            {
                Role::Foreign
            }
            "read" | "load" | "read_texture" | "read_sound" | "read_shader" | "read_scene" => {
                Role::Read
            }
            "include_bytes" | "include_str" => Role::Include,
            "file" => Role::Provide,
            "print" | "println" | "eprint" | "eprintln" | "panic" | "expect" | "error" | "warn"
            | "info" | "debug" | "write" | "writeln" | "save" | "join" | "ends_with"
            | "strip_suffix" | "contains" | "assert_golden" => Role::Foreign,
            _ => Role::Unknown,
        };
        self.walk(group.stream(), role, depth);
    }

    /// `Locale::read` names a folder, and the languages in it.
    fn locale(&mut self, arguments: &[TokenTree], call: &TokenTree) {
        let folder = arguments.iter().find_map(string).unwrap_or("*".into());
        let mut tags = Vec::new();
        for argument in arguments {
            if let TokenTree::Group(list) = argument {
                tags.extend(list.stream().into_iter().filter_map(|it| string(&it)));
            }
        }
        if tags.is_empty() {
            tags.push("*".into());
        }
        for tag in tags {
            let path = format!("{}/{tag}/messages.ftl", folder.trim_end_matches('/'));
            self.add(Some(path), Role::Read, call);
        }
    }

    fn add(&mut self, text: Option<String>, role: Role, token: &TokenTree) {
        self.literals.extend(text.map(|text| Literal {
            text,
            role,
            place: Place {
                file: self.file.clone(),
                line: Some(token.span().start().line),
            },
        }));
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(name) => name == text,
        TokenTree::Punct(sign) => text.chars().eq([sign.as_char()]),
        _ => false,
    }
}

fn is_attribute(before: &[TokenTree], group: &Group) -> bool {
    let sign = before.iter().rfind(|it| !is(it, "!"));
    group.delimiter() == Delimiter::Bracket && sign.is_some_and(|sign| is(sign, "#"))
}

/// The name of the function or macro whose arguments come next, if any.
fn callee(before: &[TokenTree]) -> String {
    let mut generics = 0;
    for token in before.iter().rev() {
        generics += i32::from(is(token, ">"));
        match token {
            _ if generics > 0 => generics -= i32::from(is(token, "<")),
            TokenTree::Ident(name) => return name.to_string(),
            _ if is(token, ":") || is(token, "!") => {}
            _ => break,
        }
    }
    String::new()
}

/// A string's value, with `*` for each pair of braces.
fn string(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else {
        return None;
    };
    let text = litrs::StringLit::parse(literal.to_string()).ok()?;
    let mut pieces = text.value().split('{');
    let first = pieces.next()?.to_owned();
    Some(
        pieces.fold(first, |text, piece| match piece.split_once('}') {
            Some((_, rest)) => text + "*" + rest,
            None => text + "{" + piece,
        }),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_are_told_from_comments_and_tests_and_by_the_call_that_they_are_in() {
        let source = r##"
            //! "doc.png"
            const QUOTE: char = '"'; /* "a.png" /* nested */ "b.png" */
            const HERO: &'static str = r#"art\hero.png"#;
            fn f() {
                cx.read::<Vec<u8>>(&format!("level{n:02}.tmx"));
                cx.storage().load("slot.json");
                Locale::read(cx, "words/", &["en", "de"]);
                include_bytes!(concat!("../", $name, ".p\x6eg"));
            }
            #[cfg(test)]
            mod tests { fn f() { cx.read("gone.png"); } }
            static LAST: [&str; 1] = ["z.wav"];
        "##;
        let found = find(Path::new("f.rs"), source).unwrap();
        let found: Vec<_> = found
            .iter()
            .map(|it| (it.place.line.unwrap(), &*it.text, it.role))
            .collect();
        assert_eq!(
            found,
            [
                (4, r"art\hero.png", Role::Unknown),
                (6, "level*.tmx", Role::Read),
                (7, "slot.json", Role::Foreign),
                (8, "words/en/messages.ftl", Role::Read),
                (8, "words/de/messages.ftl", Role::Read),
                (9, "../*.png", Role::Include),
                (13, "z.wav", Role::Unknown),
            ]
        );
    }
}
