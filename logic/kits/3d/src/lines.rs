//! Text files that hold one item a line: words, numbers and `#` comments.

use std::fmt::Display;
use std::iter::Peekable;
use std::str::SplitWhitespace;

use tickreel_logic::asset::{AssetError, AssetPath};
use tickreel_logic::math::{Vec3, vec3};

/// The largest number that a file may hold, so that sums and squares stay finite.
pub(crate) const MAX_NUMBER: f32 = 1e12;

/// What is left to read of one line.
pub(crate) struct Line<'a> {
    path: &'a AssetPath,
    pub(crate) number: usize,
    text: &'a str,
    words: Peekable<SplitWhitespace<'a>>,
}

/// The lines that hold more than a comment.
pub(crate) fn lines<'a>(path: &'a AssetPath, text: &'a str) -> impl Iterator<Item = Line<'a>> {
    lines_until(path, text, |line| {
        let mut quoted = false;
        line.find(|next| {
            quoted ^= next == '"';
            next == '#' && !quoted
        })
    })
}

/// The same, where `comment` finds the start of a line's comment.
pub(crate) fn lines_until<'a>(
    path: &'a AssetPath,
    text: &'a str,
    comment: fn(&str) -> Option<usize>,
) -> impl Iterator<Item = Line<'a>> {
    text.lines().zip(1..).filter_map(move |(line, number)| {
        let text = line[..comment(line).unwrap_or(line.len())].trim();
        (!text.is_empty()).then(|| Line {
            path,
            number,
            text,
            words: text.split_whitespace().peekable(),
        })
    })
}

impl<'a> Line<'a> {
    pub(crate) fn error(&self, cause: impl Display) -> AssetError {
        self.path.error(cause).at_line(self.number)
    }

    /// The first word, in lower case.
    pub(crate) fn command(&mut self) -> String {
        self.words.next().unwrap_or_default().to_ascii_lowercase()
    }

    pub(crate) fn peek(&mut self) -> Option<&'a str> {
        self.words.peek().copied()
    }

    pub(crate) fn next_word(&mut self) -> Option<&'a str> {
        self.words.next()
    }

    pub(crate) fn word(&mut self, what: &str) -> Result<&'a str, AssetError> {
        self.words
            .next()
            .ok_or_else(|| self.error(format_args!("{what} is missing")))
    }

    /// Takes the next word if it is `word`, in any letter case.
    pub(crate) fn take(&mut self, word: &str) -> bool {
        self.words
            .next_if(|next| next.eq_ignore_ascii_case(word))
            .is_some()
    }

    /// All that is left, with its inner spaces.
    pub(crate) fn rest(&mut self) -> &'a str {
        self.peek().map_or("", |word| {
            &self.text[word.as_ptr().addr() - self.text.as_ptr().addr()..]
        })
    }

    /// A file's name: all between double quotes, or else all up to a word that `ends` one, or else a word.
    pub(crate) fn file_name(
        &mut self,
        what: &str,
        ends: impl Fn(&str) -> bool,
    ) -> Result<&'a str, AssetError> {
        let rest = self.rest();
        let (name, after) = match rest.strip_prefix('"') {
            Some(inside) => inside
                .split_once('"')
                .ok_or_else(|| self.error(format_args!("{what} lacks its closing quote")))?,
            None => {
                let first = self.word(what)?;
                let last = rest
                    .split_whitespace()
                    .find(|word| ends(word))
                    .unwrap_or(first);
                rest.split_at(last.as_ptr().addr() - rest.as_ptr().addr() + last.len())
            }
        };
        self.words = after.split_whitespace().peekable();
        Ok(name)
    }

    pub(crate) fn float(&mut self, what: &str) -> Result<f32, AssetError> {
        let word = self.word(what)?;
        match word.parse::<f32>() {
            Ok(value) if value.abs() <= MAX_NUMBER => Ok(value),
            Ok(_) => Err(self.error(format_args!(
                "{what}: `{word:.40}` is not within ±{MAX_NUMBER:e}"
            ))),
            Err(_) => Err(self.error(format_args!("{what}: `{word:.40}` is not a number"))),
        }
    }

    pub(crate) fn float_or(&mut self, what: &str, default: f32) -> Result<f32, AssetError> {
        self.peek().map_or(Ok(default), |_| self.float(what))
    }

    pub(crate) fn vec3(&mut self, what: &str) -> Result<Vec3, AssetError> {
        Ok(vec3(
            self.float(what)?,
            self.float(what)?,
            self.float(what)?,
        ))
    }

    pub(crate) fn vec3_or(&mut self, what: &str, default: Vec3) -> Result<Vec3, AssetError> {
        self.peek().map_or(Ok(default), |_| self.vec3(what))
    }

    pub(crate) fn direction(&mut self) -> Result<Vec3, AssetError> {
        let direction = self.vec3("the direction")?;
        direction
            .try_normalize()
            .ok_or_else(|| self.error("the direction has no length"))
    }

    /// Refuses anything more on the line.
    pub(crate) fn end(&mut self) -> Result<(), AssetError> {
        self.peek().map_or(Ok(()), |word| {
            Err(self.error(format_args!("`{word:.40}` is one word too many")))
        })
    }
}
