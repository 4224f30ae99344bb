//! Running today's code on a reel's journal, for `--resim`, the harness and tools alike.
#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, reason = "a browser gives a simpler verdict")
)]

#[cfg(not(target_family = "wasm"))]
mod answers;
#[cfg(not(target_family = "wasm"))]
mod early_exit;
mod files;
mod follower;
#[cfg(not(target_family = "wasm"))]
mod judge;
mod loads;
mod options;

#[cfg(not(target_family = "wasm"))]
pub(crate) use answers::{Answers, answers, no_network};
pub(crate) use follower::Follower;
#[cfg(not(target_family = "wasm"))]
pub(crate) use judge::Judge;
pub(crate) use options::Options;
