//! Running today's code on a reel's journal, for `--resim`, the harness and tools alike.

mod answers;
mod early_exit;
mod files;
mod follower;
mod judge;
mod loads;
mod options;

pub(crate) use answers::{Answers, answers, no_network};
pub(crate) use follower::Follower;
pub(crate) use judge::Judge;
pub(crate) use options::Options;
