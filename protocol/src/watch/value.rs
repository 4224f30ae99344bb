//! What a watch can hold.

use std::fmt::{self, Write};

use glam::{IVec2, IVec3, UVec2, Vec2, Vec3};

use super::ShortText;
use crate::Tick;
use crate::wire::{Decoder, Schema, Sink, Wire, WireError};

/// An `i64` that a reel's text shows with its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signed(pub i64);

impl<'a> Wire<'a> for Signed {
    const SCHEMA: Schema = Schema::I64;

    fn put(&self, out: &mut impl Sink) {
        self.0.put(out);
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        i64::get(input).map(Self)
    }
}

crate::wire! {
    /// An integer, float, bool, vector or text, made with `From`. It prints as the `Debug` form of
    /// what it was made from. NaN equals NaN here, so a value always equals itself.
    #[derive(Clone, Copy)]
    #[non_exhaustive]
    pub enum WatchValue {
        #[doc(hidden)]
        Integer { value: Signed },
        /// Only for what is too large for `Integer`.
        #[doc(hidden)]
        Unsigned { value: u64 },
        #[doc(hidden)]
        Float { value: f32 },
        #[doc(hidden)]
        Double { value: f64 },
        #[doc(hidden)]
        Bool { value: bool },
        #[doc(hidden)]
        Vec2 { value: Vec2 },
        #[doc(hidden)]
        Vec3 { value: Vec3 },
        #[doc(hidden)]
        IVec2 { value: IVec2 },
        #[doc(hidden)]
        IVec3 { value: IVec3 },
        #[doc(hidden)]
        Text { value: ShortText },
    }
}

impl WatchValue {
    /// Its one to three numbers, as for a plot. A bool is 0 or 1, and text has none.
    #[doc(hidden)]
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = f64> + use<> {
        let (numbers, count) = match *self {
            Self::Integer { value } => ([value.0 as f64; 3], 1),
            Self::Unsigned { value } => ([value as f64; 3], 1),
            Self::Float { value } => ([value.into(); 3], 1),
            Self::Double { value } => ([value; 3], 1),
            Self::Bool { value } => ([u8::from(value).into(); 3], 1),
            Self::Vec2 { value } => (value.extend(0.0).to_array().map(f64::from), 2),
            Self::Vec3 { value } => (value.to_array().map(f64::from), 3),
            Self::IVec2 { value } => (value.extend(0).to_array().map(f64::from), 2),
            Self::IVec3 { value } => (value.to_array().map(f64::from), 3),
            Self::Text { .. } => ([0.0; 3], 0),
        };
        numbers.into_iter().take(count)
    }
}

impl PartialEq for WatchValue {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Integer { value: a }, Self::Integer { value: b }) => a == b,
            (Self::Unsigned { value: a }, Self::Unsigned { value: b }) => a == b,
            (Self::Text { value: a }, Self::Text { value: b }) => a == b,
            _ => {
                // The bits of a NaN and the sign of a zero vary between processors.
                let plain = |number: f64| (!number.is_nan()).then_some(number);
                std::mem::discriminant(self) == std::mem::discriminant(other)
                    && self.numbers().map(plain).eq(other.numbers().map(plain))
            }
        }
    }
}

impl fmt::Debug for WatchValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value: &dyn fmt::Debug = match self {
            Self::Integer { value } => &value.0,
            Self::Unsigned { value } => value,
            Self::Float { value } => value,
            Self::Double { value } => value,
            Self::Bool { value } => value,
            Self::Vec2 { value } => value,
            Self::Vec3 { value } => value,
            Self::IVec2 { value } => value,
            Self::IVec3 { value } => value,
            Self::Text { value } => value,
        };
        value.fmt(f)
    }
}

impl fmt::Display for WatchValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

macro_rules! conversions {
    ($($($type:ty),+ => |$value:ident| $made:expr;)*) => {$($(
        impl From<$type> for WatchValue {
            fn from($value: $type) -> Self {
                $made
            }
        }
    )+)*};
}

conversions! {
    i8, i16, i32, u8, u16, u32 => |value| i64::from(value).into();
    i64 => |value| Self::Integer { value: Signed(value) };
    isize => |value| (value as i64).into();
    u64 => |value| i64::try_from(value).map_or(Self::Unsigned { value }, Self::from);
    usize => |value| (value as u64).into();
    Tick => |tick| tick.0.into();
    f32 => |value| Self::Float { value };
    f64 => |value| Self::Double { value };
    bool => |value| Self::Bool { value };
    Vec2 => |value| Self::Vec2 { value };
    Vec3 => |value| Self::Vec3 { value };
    IVec2 => |value| Self::IVec2 { value };
    IVec3 => |value| Self::IVec3 { value };
    UVec2 => |value| value.as_ivec2().into();
    &str => |text| Self::Text { value: text.into() };
    String, &String => |text| text.as_str().into();
    fmt::Arguments<'_> => |text| {
        let mut value = ShortText::default();
        _ = value.write_fmt(text);
        Self::Text { value }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_prints_as_what_it_was_made_from() {
        let values = [
            WatchValue::from(-3),
            u64::MAX.into(),
            0.1_f32.into(),
            Vec2::X.into(),
            format_args!("{:?}\n", Some(1)).into(),
        ];
        assert_eq!(
            format!("{values:?}"),
            r#"[-3, 18446744073709551615, 0.1, Vec2(1.0, 0.0), "Some(1)\n"]"#
        );
    }

    #[test]
    fn values_are_equal_whatever_machine_made_them() {
        let same = |a: WatchValue, b: WatchValue| a == b;
        assert!(same(f32::NAN.into(), (-f32::NAN).into()));
        assert!(same(3_u8.into(), 3_usize.into()));
        assert!(same(0.0.into(), (-0.0).into()));
        assert!(!same(i64::MAX.into(), (i64::MAX - 1).into()));
        assert!(!same(1.into(), true.into()));
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        let long = format!("a{}", "é".repeat(40));
        assert_eq!(*ShortText::from(long.as_str()), long[..59]);
    }
}
