//! Text back into encoded values, by their schema.

use std::collections::HashMap;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use tickreel_protocol::Id;
use tickreel_protocol::frame::Command;
use tickreel_protocol::wire::{Blob, Decoder, Encoder, Field, Schema, Sink, Wire};

use super::holds_commands;
use super::lexer::{Lexer, TextError, Token};
use crate::format::compress::Decompressor;
use crate::format::{MAX_BLOB, MAX_BLOBS_IN_USE, Malformed};

pub(super) struct Parser<'a> {
    pub(super) lexer: Lexer<'a>,
    /// Blobs stay compressed until they are used, so that memory follows the size of the text.
    blobs: HashMap<u64, Vec<u8>>,
    expanded: HashMap<u64, Blob>,
    expanded_bytes: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(lexer: Lexer<'a>) -> Self {
        Self {
            lexer,
            blobs: HashMap::new(),
            expanded: HashMap::new(),
            expanded_bytes: 0,
        }
    }

    /// Lets go of expanded blobs if they have come to take much memory.
    pub(super) fn trim(&mut self) {
        if self.expanded_bytes > 256 << 20 {
            self.expanded = HashMap::new();
            self.expanded_bytes = 0;
        }
    }

    /// Moves past `keyword` if it comes next, taking in any blobs that are defined before it.
    pub(super) fn keyword(&mut self, keyword: &str) -> Result<bool, TextError> {
        while self.lexer.eat("blob")? {
            let unused =
                |word: &str| blob_number(word).filter(|number| !self.blobs.contains_key(number));
            let number = self
                .lexer
                .word("a blob number that is not yet in use, such as `@1`", unused)?;
            let Token::Quoted(text) = self.lexer.token() else {
                return Err(self.lexer.expected("a blob's contents in double quotes"));
            };
            let packed = STANDARD
                .decode(text)
                .map_err(|error| self.lexer.error(format!("the blob is not base64: {error}")))?;
            self.blobs.insert(number, packed);
            self.lexer.advance()?;
        }
        self.lexer.eat(keyword)
    }

    /// Reads a value whose outermost fields have no braces round them.
    pub(super) fn statement<T: for<'b> Wire<'b>>(&mut self) -> Result<T, TextError> {
        let mut out = Encoder::default();
        let line = self.lexer.line_number();
        self.bare(&T::SCHEMA, &mut out)?;
        let value = T::get(&mut Decoder::with_blobs(&out.bytes, &out.blobs));
        value.map_err(|error| TextError {
            line,
            column: 1,
            cause: error.fault.to_string(),
        })
    }

    /// Appends one `draw` or `bytes` line to a frame, if one comes next.
    pub(super) fn frame_line(&mut self, frame: &mut Encoder) -> Result<bool, TextError> {
        if self.keyword("draw")? {
            self.bare(&Command::SCHEMA, frame)?;
        } else if self.keyword("bytes")? {
            frame.bytes(&self.lexer.word("bytes such as `0x00ff`", hex)?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    pub(super) fn number<T: FromStr>(&mut self, what: &str) -> Result<T, TextError> {
        self.lexer.word(what, |word| word.parse().ok())
    }

    pub(super) fn field_name(&mut self, name: &str) -> Result<(), TextError> {
        if !self.lexer.eat(name)? {
            return Err(self.lexer.expected(format_args!("the field `{name}`")));
        }
        self.lexer.mark('=')
    }

    fn bare(&mut self, schema: &Schema, out: &mut Encoder) -> Result<(), TextError> {
        match *schema {
            Schema::Struct(_, fields) => self.fields(fields, out),
            Schema::Enum(..) => self
                .variant(schema, out)
                .and_then(|fields| self.fields(fields, out)),
            _ => self.value(schema, out),
        }
    }

    fn value(&mut self, schema: &Schema, out: &mut Encoder) -> Result<(), TextError> {
        match *schema {
            Schema::Bool => self
                .lexer
                .word("`true` or `false`", |word| {
                    word.to_ascii_lowercase().parse::<bool>().ok()
                })?
                .put(out),
            Schema::U8 => self.number::<u8>("a whole number from 0 to 255")?.put(out),
            Schema::U16 => self
                .number::<u16>("a whole number from 0 to 65535")?
                .put(out),
            Schema::U32 => self
                .number::<u32>("a whole number from 0 to 4294967295")?
                .put(out),
            Schema::U64 => self
                .number::<u64>("a whole number that is not negative")?
                .put(out),
            Schema::I32 => self
                .number::<i32>("a whole number that fits 32 bits")?
                .put(out),
            Schema::I64 => self
                .number::<i64>("a whole number that fits 64 bits")?
                .put(out),
            Schema::F32 => self
                .lexer
                .word("a number", |word| {
                    float(word, |bits| Some(f32::from_bits(bits.try_into().ok()?)))
                })?
                .put(out),
            Schema::F64 => self
                .lexer
                .word("a number", |word| {
                    float(word, |bits| Some(f64::from_bits(bits)))
                })?
                .put(out),
            Schema::Char => {
                let mistake = self
                    .lexer
                    .error("expected exactly one character in double quotes");
                self.lexer
                    .string()?
                    .parse::<char>()
                    .map_err(|_| mistake)?
                    .put(out);
            }
            Schema::Text => self.lexer.string()?.put(out),
            Schema::Color => out.bytes(&self.lexer.word("a colour such as `#ff8000ff`", color)?),
            Schema::Handle(_) => self.handle()?.put(out),
            Schema::Blob => self.blob()?.put(out),
            Schema::Option(_) if self.lexer.eat("none")? => false.put(out),
            Schema::Option(inner) => {
                true.put(out);
                self.value(inner, out)?;
            }
            Schema::List(item) => self.list(item, out)?,
            Schema::Tuple(item, count) => {
                self.lexer.mark('(')?;
                (0..count).try_for_each(|_| self.value(item, out))?;
                self.lexer.mark(')')?;
            }
            Schema::Struct("Motion", [pose, _]) => {
                let start = out.bytes.len();
                self.value(pose.schema, out)?;
                if self.lexer.eat("->")? {
                    self.value(pose.schema, out)?;
                } else {
                    out.bytes.extend_from_within(start..);
                }
            }
            Schema::Struct(_, fields) => self.braced(fields, out)?,
            Schema::Enum(..) => match self.variant(schema, out)? {
                [] => {}
                fields => self.braced(fields, out)?,
            },
        }
        Ok(())
    }

    fn variant(
        &mut self,
        schema: &Schema,
        out: &mut Encoder,
    ) -> Result<&'static [Field], TextError> {
        let Schema::Enum(name, variants) = *schema else {
            return Ok(&[]);
        };
        let Some(tag) = variants
            .iter()
            .position(|variant| self.lexer.at_word(variant.name))
        else {
            let names: Vec<_> = variants
                .iter()
                .take(24)
                .map(|variant| variant.name)
                .collect();
            let more = if variants.len() > names.len() {
                ", …"
            } else {
                ""
            };
            return Err(self
                .lexer
                .expected(format_args!("a {name} ({}{more})", names.join(", "))));
        };
        (tag as u8).put(out);
        self.lexer.advance().map(|()| variants[tag].fields)
    }

    fn braced(&mut self, fields: &[Field], out: &mut Encoder) -> Result<(), TextError> {
        self.lexer.mark('{')?;
        self.fields(fields, out)?;
        self.lexer.mark('}')
    }

    fn fields(&mut self, fields: &[Field], out: &mut Encoder) -> Result<(), TextError> {
        for field in fields {
            self.field_name(field.name)?;
            if holds_commands(field) && self.lexer.eat_mark('[')? {
                let mut frame = Encoder::default();
                while self.frame_line(&mut frame)? {}
                self.lexer.mark(']')?;
                Blob::from(frame.bytes).put(out);
            } else {
                self.value(field.schema, out)?;
            }
        }
        Ok(())
    }

    fn list(&mut self, item: &Schema, out: &mut Encoder) -> Result<(), TextError> {
        self.lexer.mark('[')?;
        let count_at = out.bytes.len();
        let mut count = 0u32;
        count.put(out);
        while !self.lexer.eat_mark(']')? {
            self.value(item, out)?;
            count = count
                .checked_add(1)
                .ok_or_else(|| self.lexer.error("the list is too long"))?;
        }
        out.bytes[count_at..][..4].copy_from_slice(&count.to_le_bytes());
        Ok(())
    }

    /// The name that may follow a handle is only there to be read by people.
    fn handle(&mut self) -> Result<Id, TextError> {
        let (id, named) = self.lexer.word("a handle such as `#3.0`", |word| {
            let (index, generation) = word
                .strip_prefix('#')?
                .trim_end_matches(':')
                .split_once('.')?;
            Some((
                Id {
                    index: index.parse().ok()?,
                    generation: generation.parse().ok()?,
                },
                word.ends_with(':'),
            ))
        })?;
        if named {
            self.lexer.string()?;
        }
        Ok(id)
    }

    fn blob(&mut self) -> Result<Blob, TextError> {
        let number = if let Token::Word(word) = self.lexer.token() {
            blob_number(word)
        } else {
            None
        };
        let Some(number) = number else {
            return self
                .lexer
                .word("a blob such as `@1` or `0x00ff`", hex)
                .map(Blob::from);
        };
        let blob = self
            .expand(number)
            .map_err(|cause| self.lexer.error(format!("blob @{number}: {cause}")))?;
        self.lexer.advance().map(|()| blob)
    }

    fn expand(&mut self, number: u64) -> Result<Blob, Malformed> {
        if let Some(blob) = self.expanded.get(&number) {
            return Ok(blob.clone());
        }
        let packed = self
            .blobs
            .get(&number)
            .ok_or("no `blob` line before this one defines it")?;
        let mut bytes = Vec::new();
        Decompressor::new()?.expand(
            packed,
            MAX_BLOB.min(MAX_BLOBS_IN_USE - self.expanded_bytes),
            &mut bytes,
        )?;
        self.expanded_bytes += bytes.len();
        Ok(self.expanded.entry(number).or_insert(bytes.into()).clone())
    }
}

fn blob_number(word: &str) -> Option<u64> {
    word.strip_prefix('@')?.parse().ok()
}

fn float<T: FromStr>(word: &str, from_bits: impl FnOnce(u64) -> Option<T>) -> Option<T> {
    match word.split_once(':') {
        Some((nan, bits)) if nan.eq_ignore_ascii_case("nan") => {
            from_bits(u64::from_str_radix(bits, 16).ok()?)
        }
        _ => word.parse().ok(),
    }
}

fn hex(word: &str) -> Option<Vec<u8>> {
    hex_digits(word.strip_prefix("0x").or(word.strip_prefix("0X"))?)
}

fn hex_digits(digits: &str) -> Option<Vec<u8>> {
    let (pairs, []) = digits.as_bytes().as_chunks::<2>() else {
        return None;
    };
    let digit = |byte: u8| char::from(byte).to_digit(16);
    pairs
        .iter()
        .map(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8))
        .collect()
}

fn color(word: &str) -> Option<[u8; 4]> {
    match hex_digits(word.strip_prefix('#')?)?[..] {
        [red, green, blue] => Some([red, green, blue, 255]),
        [red, green, blue, alpha] => Some([red, green, blue, alpha]),
        _ => None,
    }
}
