//! A description of an encoding that tools can walk without knowing the type.

use crate::Kind;

/// The layout of one value on the wire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Schema {
    /// One byte, 0 or 1.
    Bool,
    /// One byte.
    U8,
    /// Two bytes.
    U16,
    /// Four bytes.
    U32,
    /// Eight bytes.
    U64,
    /// Four bytes, two's complement.
    I32,
    /// Eight bytes, two's complement.
    I64,
    /// IEEE 754 single precision.
    F32,
    /// IEEE 754 double precision.
    F64,
    /// A Unicode scalar value as a `u32`.
    Char,
    /// Red, green, blue and alpha, a byte each.
    Color,
    /// A `u32` index and a `u32` generation; `None` stands for a resource of any kind.
    Handle(Option<Kind>),
    /// A `u32` length in bytes, then UTF-8.
    Text,
    /// A `u32` index into the table of blobs that travels with the bytes.
    Blob,
    /// A byte, 0 or 1, then the value if it is 1.
    Option(&'static Schema),
    /// A `u32` count, then that many values.
    List(&'static Schema),
    /// A fixed number of values.
    Tuple(&'static Schema, usize),
    /// A named type's fields, in order.
    Struct(&'static str, &'static [Field]),
    /// A one-byte position in a named type's variants, then that variant's fields.
    Enum(&'static str, &'static [Variant]),
}

/// A named part of a struct or variant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// The name in the declaration.
    pub name: &'static str,
    /// The layout.
    pub schema: &'static Schema,
}

/// One form of an enum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant {
    /// The name in the declaration.
    pub name: &'static str,
    /// What follows the tag.
    pub fields: &'static [Field],
}
