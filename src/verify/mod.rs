//! Finding where runs of the same input differ, for `tickreel verify` and the harness alike.

mod mismatch;
mod trial;

pub use mismatch::{Variation, agree_but_for_drawing};
pub use trial::{Baseline, Comparison, Trial};
