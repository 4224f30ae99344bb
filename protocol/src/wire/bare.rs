//! Enums whose variants have no fields, gone through and looked up by name.

use super::{Decoder, Schema, Wire};

/// What any wire enum's schema tells of its bare variants.
pub trait Bare: for<'a> Wire<'a> {
    /// The variants' names, in order.
    fn names() -> impl Iterator<Item = &'static str> {
        let variants = if let Schema::Enum(_, variants) = Self::SCHEMA {
            variants
        } else {
            &[]
        };
        variants.iter().map(|variant| variant.name)
    }

    /// Each variant that has no fields.
    fn all() -> impl Iterator<Item = Self> {
        Self::names()
            .zip(0..=u8::MAX)
            .filter_map(|(_, tag)| Self::get(&mut Decoder::new(&[tag])).ok())
    }

    /// The variant called `name`, in any letter case.
    fn named(name: &str) -> Option<Self> {
        let tag = Self::names().position(|known| known.eq_ignore_ascii_case(name))?;
        Self::get(&mut Decoder::new(&[tag as u8])).ok()
    }
}

impl<T: for<'a> Wire<'a>> Bare for T {}
