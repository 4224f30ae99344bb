//! Text that needs no allocation.

use std::fmt::{self, Write};
use std::ops::Deref;

use arrayvec::ArrayString;

use crate::wire::{Decoder, Schema, Sink, Wire, WireError};

/// Text of at most 60 bytes. Longer text is cut at the last character that fits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShortText(ArrayString<60>);

impl From<&str> for ShortText {
    fn from(text: &str) -> Self {
        let mut short = Self::default();
        _ = short.write_str(text);
        short
    }
}

/// Fails once it is full, which stops formatting early.
impl Write for ShortText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(self.0.remaining_capacity());
        self.0.push_str(&text[..fits]);
        if fits < text.len() {
            return Err(fmt::Error);
        }
        Ok(())
    }
}

impl Deref for ShortText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for ShortText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

impl fmt::Display for ShortText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

#[doc(hidden)]
impl<'a> Wire<'a> for ShortText {
    const SCHEMA: Schema = Schema::Text;

    fn put(&self, out: &mut impl Sink) {
        self.0.as_str().put(out);
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        <&str>::get(input).map(Self::from)
    }
}
