//! Tickreel's interface kit: widgets, translation and the arcade shell.
//!
//! It is built on the public API of `tickreel-logic`. Games use it through the `tickreel` crate.

#![forbid(unsafe_code)]

pub mod arcade;
#[cfg(feature = "locale")]
pub mod locale;
pub mod ui;
