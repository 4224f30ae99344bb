//! `tickreel assets`.

mod check;
mod format;
mod inventory;
mod links;
mod pack;
mod project;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(super) use self::pack::pack_of;
use super::Verdict;

/// A name in which `*` stands for any text. No path holds the other wildcard.
type Wildcard = wildmatch::WildMatchPattern<'*', '\0'>;

/// Check a game's asset folder, or pack it into one file
#[derive(clap::Subcommand)]
pub(crate) enum Assets {
    Check(check::Check),
    Pack(pack::Pack),
}

impl Assets {
    pub(crate) fn run(self) -> Result<Verdict> {
        match self {
            Self::Check(check) => check.run(),
            Self::Pack(pack) => pack.run().map(|()| Verdict::Pass),
        }
    }
}

fn progress_bar(files: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files")
        .expect("the template is valid");
    ProgressBar::new(files as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// A number of things, as in `1 file` and `2 files`.
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
