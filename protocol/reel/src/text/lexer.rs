//! Text as a stream of words, strings and brackets, however it was saved or laid out.

use std::fmt;
use std::io::BufRead;

/// A mistake in a reel's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct TextError {
    /// The line, counted from 1.
    pub line: usize,
    /// The character within it, counted from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// What stands between two quotes, with its escapes still in.
    Quoted(&'a str),
    Mark(char),
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(
                f,
                "`{}`",
                word.chars()
                    .take(40)
                    .flat_map(char::escape_debug)
                    .collect::<String>()
            ),
            Self::Quoted(_) => f.write_str("a string"),
            Self::Mark(mark) => write!(f, "`{mark}`"),
            Self::End => f.write_str("the end of the text"),
        }
    }
}

const MARKS: [char; 7] = ['(', ')', '[', ']', '{', '}', '='];

/// Commas mean nothing, so those who put them between values may. Nor does the mark with which
/// DOS ends a file, or a byte-order mark.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\u{1a}' | '\u{feff}')
}

pub(super) struct Lexer<'a> {
    input: Box<dyn BufRead + 'a>,
    line: String,
    number: usize,
    /// Where the current token starts and ends in `line`.
    start: usize,
    end: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(input: impl std::io::Read + 'a) -> Result<Self, TextError> {
        let input = Box::new(std::io::BufReader::with_capacity(1 << 16, input));
        let mut lexer = Self {
            input,
            line: String::new(),
            number: 0,
            start: 0,
            end: 0,
        };
        lexer.advance().map(|()| lexer)
    }

    pub(super) fn token(&self) -> Token<'_> {
        let text = &self.line[self.start..self.end];
        match text.chars().next() {
            None => Token::End,
            Some('"') => Token::Quoted(&text[1..text.len() - 1]),
            Some(mark) if MARKS.contains(&mark) => Token::Mark(mark),
            Some(_) => Token::Word(text),
        }
    }

    pub(super) fn advance(&mut self) -> Result<(), TextError> {
        loop {
            let rest = self.line[self.end..].trim_start_matches(is_blank);
            self.start = self.line.len() - rest.len();
            self.end = self.start;
            let length = match rest.chars().next() {
                None => 0,
                Some(_) if is_comment(rest) => 0,
                Some('"') => quoted_length(rest)
                    .ok_or_else(|| self.error("a string has no closing quote"))?,
                Some(mark) if MARKS.contains(&mark) => 1,
                Some(_) if rest.starts_with("->") => 2,
                Some(_) => {
                    let word = rest
                        .split(|c| is_blank(c) || c == '"' || MARKS.contains(&c))
                        .next()
                        .unwrap_or(rest);
                    word.find("->").unwrap_or(word.len())
                }
            };
            self.end += length;
            if length > 0 || !self.next_line()? {
                return Ok(());
            }
        }
    }

    /// Reads up to LF, CRLF or a lone CR, and says whether there was anything to read.
    fn next_line(&mut self) -> Result<bool, TextError> {
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        self.start = 0;
        self.end = 0;
        loop {
            let buffer = match self.input.fill_buf() {
                Ok(buffer) => buffer,
                Err(error) => return Err(self.error(error)),
            };
            let wanted = match bytes.last() {
                Some(b'\r') => usize::from(buffer.first() == Some(&b'\n')),
                Some(b'\n') => 0,
                _ => buffer
                    .iter()
                    .position(|byte| matches!(byte, b'\n' | b'\r'))
                    .map_or(buffer.len(), |at| at + 1),
            };
            if wanted == 0 {
                break;
            }
            let has_nul = buffer[..wanted].contains(&0);
            bytes.extend_from_slice(&buffer[..wanted]);
            self.input.consume(wanted);
            if has_nul {
                self.number += 1;
                return Err(self.error("this is not text"));
            }
        }
        self.number += usize::from(!bytes.is_empty());
        self.line =
            String::from_utf8(bytes).map_err(|_| self.error("the line is not UTF-8 text"))?;
        Ok(!self.line.is_empty())
    }

    /// An error at the current token.
    pub(super) fn error(&self, cause: impl ToString) -> TextError {
        TextError {
            line: self.number.max(1),
            column: self.line[..self.start].chars().count() + 1,
            cause: cause.to_string(),
        }
    }

    pub(super) fn line_number(&self) -> usize {
        self.number
    }

    pub(super) fn expected(&self, what: impl fmt::Display) -> TextError {
        self.error(format!("expected {what}, but found {}", self.token()))
    }

    pub(super) fn at_word(&self, word: &str) -> bool {
        matches!(self.token(), Token::Word(found) if found.eq_ignore_ascii_case(word))
    }

    /// Moves past `word`, in any letter case, if it comes next.
    pub(super) fn eat(&mut self, word: &str) -> Result<bool, TextError> {
        if self.at_word(word) {
            self.advance().map(|()| true)
        } else {
            Ok(false)
        }
    }

    pub(super) fn eat_mark(&mut self, mark: char) -> Result<bool, TextError> {
        if self.token() == Token::Mark(mark) {
            self.advance().map(|()| true)
        } else {
            Ok(false)
        }
    }

    pub(super) fn mark(&mut self, mark: char) -> Result<(), TextError> {
        if self.eat_mark(mark)? {
            Ok(())
        } else {
            Err(self.expected(Token::Mark(mark)))
        }
    }

    /// Moves past a word that `read` makes sense of.
    pub(super) fn word<T>(
        &mut self,
        what: impl fmt::Display,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, TextError> {
        let value = if let Token::Word(word) = self.token() {
            read(word)
        } else {
            None
        };
        let value = value.ok_or_else(|| self.expected(what))?;
        self.advance().map(|()| value)
    }

    pub(super) fn string(&mut self) -> Result<String, TextError> {
        let Token::Quoted(text) = self.token() else {
            return Err(self.expected("a string in double quotes"));
        };
        let text = unescape(text).ok_or_else(|| {
            self.error(r#"a backslash must begin \\, \", \n, \r, \t, \0 or \u{…}"#)
        })?;
        self.advance().map(|()| text)
    }
}

/// `#` begins a comment unless it begins what looks like a colour or a handle.
fn is_comment(rest: &str) -> bool {
    let is_value = |after: &str| {
        let word = after
            .split(|c: char| !c.is_ascii_alphanumeric())
            .next()
            .unwrap_or("");
        word.starts_with(|c: char| c.is_ascii_digit())
            || word.len() >= 6 && word.bytes().all(|b| b.is_ascii_hexdigit())
    };
    rest.starts_with("//") || rest.strip_prefix('#').is_some_and(|after| !is_value(after))
}

fn quoted_length(text: &str) -> Option<usize> {
    let mut escaped = false;
    let closes = |&byte: &u8| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    text.as_bytes()[1..]
        .iter()
        .position(closes)
        .map(|at| at + 2)
}

fn unescape(mut text: &str) -> Option<String> {
    let mut plain = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once('\\') {
        plain.push_str(before);
        text = after.get(1..)?;
        plain.push(match after.chars().next()? {
            same @ ('\\' | '"' | '\'') => same,
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            '0' => '\0',
            'u' => {
                let digits;
                (digits, text) = text.strip_prefix('{')?.split_once('}')?;
                char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
            }
            _ => return None,
        });
    }
    Some(plain + text)
}
