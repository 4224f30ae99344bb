//! Values as text, by their schema.

use std::collections::HashMap;
use std::fmt;
use std::fmt::Write;

use tickreel_protocol::Id;
use tickreel_protocol::frame::{Command, commands};
use tickreel_protocol::resource::Ledger;
use tickreel_protocol::wire::{Blob, Decoder, Encoder, Field, Schema, Wire, WireError, WireFault};

use super::{MAX_HEX, holds_commands};

/// One value on one line, for a message. Long lists are cut short, and handles show the names
/// that `ledger` has for them.
pub fn describe<'a, T: Wire<'a>>(value: &T, ledger: Option<&Ledger>) -> String {
    let mut encoded = Encoder::default();
    value.put(&mut encoded);
    let mut printer = Printer::brief(ledger);
    // What was just encoded decodes.
    drop(printer.statement(
        &T::SCHEMA,
        &mut Decoder::with_blobs(&encoded.bytes, &encoded.blobs),
    ));
    printer.text
}

/// Large blobs, numbered as they are met.
#[derive(Default)]
pub(super) struct BlobNumbers {
    numbers: HashMap<blake3::Hash, usize>,
    /// The last few met, so that a sound is not hashed each time it plays.
    recent: Vec<(Blob, usize)>,
    /// Those that have a number but have not been written out.
    pub(super) new: Vec<(usize, Blob)>,
}

impl BlobNumbers {
    fn number(&mut self, blob: &Blob) -> usize {
        if let Some((_, number)) = self.recent.iter().find(|(known, _)| known.ptr_eq(blob)) {
            return *number;
        }
        let next = self.numbers.len() + 1;
        let number = *self.numbers.entry(blake3::hash(blob)).or_insert(next);
        if number == next {
            self.new.push((number, blob.clone()));
        }
        self.recent.truncate(15);
        self.recent.insert(0, (blob.clone(), number));
        number
    }
}

pub(crate) struct Printer<'a> {
    pub(crate) text: String,
    ledger: Option<&'a Ledger>,
    /// `None` makes the text brief instead of lossless.
    blobs: Option<&'a mut BlobNumbers>,
    depth: usize,
}

impl<'a> Printer<'a> {
    pub(crate) fn brief(ledger: Option<&'a Ledger>) -> Self {
        Self {
            text: String::new(),
            ledger,
            blobs: None,
            depth: 0,
        }
    }

    pub(super) fn lossless(ledger: &'a Ledger, blobs: &'a mut BlobNumbers) -> Self {
        Self {
            text: String::new(),
            ledger: Some(ledger),
            blobs: Some(blobs),
            depth: 0,
        }
    }

    pub(super) fn write(&mut self, text: impl fmt::Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{text}");
    }

    pub(super) fn new_line(&mut self) {
        if self.blobs.is_none() {
            return self.text.push(' ');
        }
        self.text.push('\n');
        self.text
            .extend(std::iter::repeat_n("  ", self.depth.min(12)));
    }

    /// Runs `body` with lines indented one step further.
    pub(super) fn indented<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let outcome = body(self);
        self.depth -= 1;
        outcome
    }

    /// A frame's commands, a line each. Bytes that do not decode follow in hexadecimal.
    pub(super) fn frame(&mut self, frame: &[u8]) -> Result<(), WireError> {
        let mut reader = commands(frame);
        let mut start = 0;
        let outside = self.depth;
        while let Some(command) = reader.next() {
            if command == Ok(Command::PopLabel) {
                self.depth = outside.max(self.depth - 1);
            }
            self.new_line();
            if command.is_ok() {
                self.write("draw ");
                self.statement(&Command::SCHEMA, &mut Decoder::new(&frame[start..]))?;
            } else {
                self.write("bytes ");
                self.hex(&frame[start..]);
            }
            self.depth += usize::from(matches!(command, Ok(Command::PushLabel { .. })));
            start = reader.offset();
        }
        self.depth = outside;
        Ok(())
    }

    /// As [`Printer::value`], but with no braces round the outermost fields.
    pub(super) fn statement(
        &mut self,
        schema: &Schema,
        input: &mut Decoder<'_>,
    ) -> Result<(), WireError> {
        match schema {
            Schema::Struct(_, fields) => self.fields(fields, input),
            Schema::Enum(..) => {
                let fields = self.variant(schema, input)?;
                self.write(if fields.is_empty() { "" } else { " " });
                self.fields(fields, input)
            }
            _ => self.value(schema, input),
        }
    }

    pub(crate) fn value(
        &mut self,
        schema: &Schema,
        input: &mut Decoder<'_>,
    ) -> Result<(), WireError> {
        match *schema {
            Schema::Bool => self.write(bool::get(input)?),
            Schema::U8 => self.write(u8::get(input)?),
            Schema::U16 => self.write(u16::get(input)?),
            Schema::U32 => self.write(u32::get(input)?),
            Schema::U64 => self.write(u64::get(input)?),
            Schema::I32 => self.write(i32::get(input)?),
            Schema::I64 => self.write(i64::get(input)?),
            Schema::F32 => match f32::get(input)? {
                odd if odd.is_nan() && odd.to_bits() != f32::NAN.to_bits() => {
                    self.write(format_args!("NaN:{:08x}", odd.to_bits()))
                }
                value => self.float(value),
            },
            Schema::F64 => match f64::get(input)? {
                odd if odd.is_nan() && odd.to_bits() != f64::NAN.to_bits() => {
                    self.write(format_args!("NaN:{:016x}", odd.to_bits()))
                }
                value => self.float(value),
            },
            Schema::Char => self.write(format_args!("{:?}", char::get(input)?.to_string())),
            Schema::Text => self.write(format_args!("{:?}", <&str>::get(input)?)),
            Schema::Color => {
                self.write(format_args!("#{:08x}", u32::from_be_bytes(input.array()?)))
            }
            Schema::Handle(_) => self.handle(Id::get(input)?),
            Schema::Blob => self.blob(input.blob()?),
            Schema::Option(inner) if bool::get(input)? => self.value(inner, input)?,
            Schema::Option(_) => self.write("none"),
            Schema::List(item) => self.list(item, input)?,
            Schema::Tuple(item, count) => {
                for index in 0..count {
                    self.write(if index == 0 { "(" } else { " " });
                    self.value(item, input)?;
                }
                self.write(")");
            }
            Schema::Struct("Motion", [pose, _]) => self.motion(pose.schema, input)?,
            Schema::Struct(_, fields) => self.braced(fields, input)?,
            Schema::Enum(..) => match self.variant(schema, input)? {
                [] => {}
                fields => self.braced(fields, input)?,
            },
        }
        Ok(())
    }

    fn variant(
        &mut self,
        schema: &Schema,
        input: &mut Decoder<'_>,
    ) -> Result<&'static [Field], WireError> {
        let Schema::Enum(name, variants) = *schema else {
            return Ok(&[]);
        };
        let tag = u8::get(input)?;
        let variant = variants
            .get(usize::from(tag))
            .ok_or_else(|| input.error(WireFault::UnknownTag(name, tag)))?;
        self.write(variant.name);
        Ok(variant.fields)
    }

    fn braced(&mut self, fields: &[Field], input: &mut Decoder<'_>) -> Result<(), WireError> {
        self.write("{");
        self.fields(fields, input)?;
        self.write("}");
        Ok(())
    }

    fn fields(&mut self, fields: &[Field], input: &mut Decoder<'_>) -> Result<(), WireError> {
        for (index, field) in fields.iter().enumerate() {
            self.write(format_args!(
                "{}{}=",
                if index == 0 { "" } else { " " },
                field.name
            ));
            if holds_commands(field) && self.blobs.is_some() {
                let frame = input.blob()?;
                self.write("[");
                self.indented(|printer| printer.frame(frame))?;
                self.new_line();
                self.write("]");
            } else {
                self.value(field.schema, input)?;
            }
        }
        Ok(())
    }

    /// A pose that stands still is written once.
    fn motion(&mut self, pose: &Schema, input: &mut Decoder<'_>) -> Result<(), WireError> {
        let start = input.rest();
        self.value(pose, input)?;
        let before = &start[..start.len() - input.rest().len()];
        if input.rest().starts_with(before) {
            return input.take(before.len()).map(drop);
        }
        self.write(" -> ");
        self.value(pose, input)
    }

    fn list(&mut self, item: &Schema, input: &mut Decoder<'_>) -> Result<(), WireError> {
        const BRIEF_ITEMS: u32 = 2;
        let count = u32::get(input)?;
        let own_lines = count > 1
            && matches!(item, Schema::Struct(..) | Schema::Enum(..))
            && self.blobs.is_some();
        self.write("[");
        for index in 0..count {
            let start = self.text.len();
            if own_lines {
                self.indented(Self::new_line);
            } else if index > 0 {
                self.write(" ");
            }
            self.value(item, input)?;
            if self.blobs.is_none() && index >= BRIEF_ITEMS {
                self.text.truncate(start);
            }
        }
        if own_lines {
            self.new_line();
        } else if self.blobs.is_none() && count > BRIEF_ITEMS {
            self.write(format_args!(" and {} more", count - BRIEF_ITEMS));
        }
        self.write("]");
        Ok(())
    }

    /// The shortest text that reads back as the same bits.
    fn float(&mut self, value: impl fmt::Debug) {
        self.write(format_args!("{value:?}"));
        if self.text.ends_with(".0") {
            self.text.truncate(self.text.len() - 2);
        }
    }

    fn handle(&mut self, id: Id) {
        self.write(id);
        if let Some(name) = self.ledger.and_then(|ledger| ledger.entry(id)?.name()) {
            self.write(format_args!(":{name:?}"));
        }
    }

    fn blob(&mut self, blob: &Blob) {
        match &mut self.blobs {
            _ if blob.len() <= MAX_HEX => self.hex(blob),
            Some(blobs) => {
                let number = blobs.number(blob);
                self.write(format_args!("@{number}"));
            }
            None => self.write(format_args!(
                "<{} bytes, hash {:.8}>",
                blob.len(),
                blake3::hash(blob).to_hex().as_str()
            )),
        }
    }

    fn hex(&mut self, bytes: &[u8]) {
        self.write("0x");
        bytes
            .iter()
            .for_each(|byte| self.write(format_args!("{byte:02x}")));
    }
}
