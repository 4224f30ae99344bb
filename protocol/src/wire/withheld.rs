//! Values that cross between threads and never reach a file.

use std::fmt;

use super::{Decoder, Schema, Sink, Wire, WireError};

/// A value that is left out of every encoding, such as a password. It decodes as its default.
#[derive(Clone, Default, PartialEq)]
pub struct Withheld<T>(pub T);

impl<T> fmt::Debug for Withheld<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Withheld")
    }
}

impl<'a, T: Default> Wire<'a> for Withheld<T> {
    const SCHEMA: Schema = Schema::Enum(
        "Withheld",
        &[super::Variant {
            name: "Withheld",
            fields: &[],
        }],
    );

    fn put(&self, out: &mut impl Sink) {
        0_u8.put(out);
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        match u8::get(input)? {
            0 => Ok(Self::default()),
            tag => Err(input.error(super::WireFault::UnknownTag("Withheld", tag))),
        }
    }
}
