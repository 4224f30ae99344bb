//! Driving a game from outside, over its private channel.

pub(crate) mod cargo;
mod oracle;
mod outcome;
mod program;
mod run;
mod states;

pub(crate) use oracle::Oracle;
pub(crate) use outcome::{Cause, Failure, Outcome};
pub(crate) use program::{GameWords, Program};
pub(crate) use run::{Limits, Run};
pub(crate) use states::{States, unknown_path};
