//! SQL statements and their results, as data.

use crate::wire::{Blob, Decoder, Schema, Sink, Wire, WireError};

/// Encoded as its bits.
impl<'a> Wire<'a> for i64 {
    const SCHEMA: Schema = Schema::U64;

    fn put(&self, out: &mut impl Sink) {
        self.cast_unsigned().put(out);
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        u64::get(input).map(u64::cast_signed)
    }
}

crate::wire! {
    /// One of SQLite's values.
    #[derive(Clone, Debug, PartialEq)]
    #[allow(missing_docs, reason = "they are SQLite's five types")]
    pub enum SqlValue {
        Null,
        Integer { value: i64 },
        Real { value: f64 },
        Text { value: String },
        Bytes { value: Blob },
    }

    /// One SQL statement, and the values bound to its `?`s. They never become part of its text.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Statement {
        /// The text.
        pub sql: String,
        /// The values, in order.
        pub parameters: Vec<SqlValue>,
    }

    /// What a statement gave.
    #[derive(Clone, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Rows {
        /// The columns' names.
        pub columns: Vec<String>,
        /// Each row's values.
        pub rows: Vec<Vec<SqlValue>>,
        /// How many rows it inserted, changed or deleted.
        pub changed: u64,
        /// The id of the last row inserted.
        pub last_id: i64,
    }
}

impl Statement {
    /// A statement with nothing bound yet. Its text is a constant, so that no player's can get in.
    pub fn new(sql: &'static str) -> Self {
        Self {
            sql: sql.into(),
            parameters: Vec::new(),
        }
    }

    /// Binds the next parameter.
    pub fn bind(mut self, value: impl Into<SqlValue>) -> Self {
        self.parameters.push(value.into());
        self
    }
}

impl SqlValue {
    /// The number, if this is an integer.
    pub fn integer(&self) -> Option<i64> {
        if let Self::Integer { value } = *self {
            Some(value)
        } else {
            None
        }
    }

    /// The number, if this is one. SQLite stores some whole reals as integers.
    pub fn real(&self) -> Option<f64> {
        match *self {
            Self::Real { value } => Some(value),
            Self::Integer { value } => Some(value as f64),
            _ => None,
        }
    }

    /// The bytes, if this is a blob.
    pub fn bytes(&self) -> Option<&[u8]> {
        if let Self::Bytes { value } = self {
            Some(value)
        } else {
            None
        }
    }

    /// The text, if this is text.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text { value } = self {
            Some(value)
        } else {
            None
        }
    }
}

macro_rules! conversions {
    ($($variant:ident: $($type:ty),*;)*) => {$($(
        impl From<$type> for SqlValue {
            fn from(value: $type) -> Self {
                Self::$variant { value: value.into() }
            }
        }
    )*)*};
}

conversions! {
    Integer: bool, i32, u32, i64;
    Real: f32, f64;
    Text: &str, String;
    Bytes: &[u8], Vec<u8>;
}

impl<T: Into<SqlValue>> From<Option<T>> for SqlValue {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}
