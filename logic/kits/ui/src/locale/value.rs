//! What fills a message's variable.

use fluent_bundle::FluentValue;

/// Text or a number, for a message's variable. Either converts with `into`.
#[derive(Clone, Debug, PartialEq)]
pub struct Value<'a>(pub(super) FluentValue<'a>);

macro_rules! conversions {
    ($($type:ty),*) => {$(
        impl<'a> From<$type> for Value<'a> {
            fn from(value: $type) -> Self {
                Self(value.into())
            }
        }
    )*};
}

conversions!(
    &'a str,
    &'a String,
    String,
    u8,
    u16,
    u32,
    u64,
    usize,
    i8,
    i16,
    i32,
    i64,
    isize,
    f64
);

/// By its shortest digits: 12.3, which as an `f64` would be 12.300000190734863.
impl From<f32> for Value<'_> {
    fn from(value: f32) -> Self {
        value.to_string().parse().unwrap_or(f64::from(value)).into()
    }
}
