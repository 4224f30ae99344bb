//! The one little-endian encoding that rings, sockets and files share.
//!
//! Fields follow each other with no padding. An enum is a one-byte tag, its variant's position in
//! the declaration, then that variant's fields; so variants are only ever added at the end.

mod array;
mod bare;
mod blob;
mod declare;
mod decoder;
mod items;
mod primitives;
mod schema;
mod sink;
mod withheld;

pub use array::Array;
pub use bare::Bare;
pub use blob::Blob;
pub use decoder::{Decoder, WireError, WireFault};
pub use items::Items;
pub use schema::{Field, Schema, Variant};
pub use sink::{Encoder, Sink};
pub use withheld::Withheld;

use crate::{Id, Kind};

/// A value with a wire encoding. `'a` is the life of the bytes that a decoded value may borrow.
pub trait Wire<'a>: Sized {
    /// The layout of the encoding, from which tools print, parse and compare it.
    const SCHEMA: Schema;

    /// Appends the encoding to `out`.
    fn put(&self, out: &mut impl Sink);

    /// Reads one value, trusting nothing about the bytes.
    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError>;

    /// Whether no number in the value is NaN or infinite. Blobs are not looked into.
    fn is_finite(&self) -> bool {
        true
    }

    /// Calls `visit` with each handle in the value.
    fn handles(&self, _visit: &mut impl FnMut(Kind, Id)) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::wire! {
        #[derive(Debug, PartialEq)]
        enum Sample<'a> {
            Nothing,
            Everything { name: &'a str, scale: Option<f32>, steps: Vec<u16>, data: Blob },
        }
    }

    fn everything() -> Sample<'static> {
        Sample::Everything {
            name: "é",
            scale: Some(1.0),
            steps: vec![258],
            data: vec![7].into(),
        }
    }

    #[test]
    fn encoding_is_little_endian_without_padding() {
        let mut out = Encoder::default();
        everything().put(&mut out);
        let expected = [
            1, 2, 0, 0, 0, 0xc3, 0xa9, 1, 0, 0, 0x80, 0x3f, 1, 0, 0, 0, 2, 1, 0, 0, 0, 0,
        ];
        assert_eq!(out.bytes, expected);
        let mut input = Decoder::with_blobs(&out.bytes, &out.blobs);
        assert_eq!(Sample::get(&mut input), Ok(everything()));
    }

    #[test]
    fn every_truncation_is_an_error() {
        let mut out = Encoder::default();
        everything().put(&mut out);
        for end in 0..out.bytes.len() {
            assert!(Sample::get(&mut Decoder::with_blobs(&out.bytes[..end], &out.blobs)).is_err());
        }
    }

    #[test]
    fn a_claimed_length_is_checked_before_allocating() {
        let error = Vec::<u64>::get(&mut Decoder::new(&[255; 8])).unwrap_err();
        assert_eq!(error.fault, WireFault::Truncated);
    }
}
