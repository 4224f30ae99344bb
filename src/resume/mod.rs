//! Running a game up to some tick of a reel, so that play can go on from there.

mod held;
mod past;
mod wish;

pub(crate) use past::{Handover, Past};
pub use wish::Wish;
