//! Game time.

use std::fmt;

use crate::wire::{Decoder, Schema, Sink, Wire, WireError};

/// The number of a fixed step of game logic, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tick(pub u64);

impl Tick {
    /// The tick after this one.
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'a> Wire<'a> for Tick {
    const SCHEMA: Schema = Schema::U64;

    fn put(&self, out: &mut impl Sink) {
        self.0.put(out);
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        u64::get(input).map(Self)
    }
}
