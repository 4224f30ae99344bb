//! `tickreel assets check`.

mod code;
mod finding;
mod literals;
mod scales;
mod survey;
mod translations;
mod unused;

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;

use self::finding::Fault;
use self::survey::Survey;
use super::count;
use super::inventory::Inventory;
use super::project::{Project, source_of};
use crate::commands::Verdict;

/// Find missing, unused and broken files, wrong letter case, missing translations and scales, and
/// oversized textures
#[derive(clap::Args)]
pub(crate) struct Check {
    #[command(flatten)]
    project: Project,
    /// A folder or file of the game's Rust source [default: `src` beside the asset folder]
    #[arg(long, value_name = "PATH")]
    src: Vec<PathBuf>,
    /// The longest side that an image may have
    #[arg(long, value_name = "PIXELS", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    max_texture: u32,
    /// Say nothing of these faults
    #[arg(long, value_name = "FAULT", value_delimiter = ',')]
    allow: Vec<Fault>,
}

/// All that is wrong with a game's assets, and whether any source was read. With no `src`, that is
/// looked for beside them.
fn examine(inventory: Inventory, src: Vec<PathBuf>, max_texture: u32) -> Result<(Survey, bool)> {
    let (sources, names_others) = match source_of(&inventory.root) {
        Some(found) if src.is_empty() => (vec![found.path], found.names_others),
        _ => (src, false),
    };
    let literals = literals::in_all(&sources)?;
    let mut survey = Survey::of(inventory, max_texture);
    let named = literals
        .as_ref()
        .map(|literals| code::check(&mut survey, literals, names_others));
    unused::check(&mut survey, named);
    translations::check(&mut survey);
    scales::check(&mut survey);
    Ok((survey, literals.is_some()))
}

/// Warns of each file that the game or its assets name, and that is not there.
pub(super) fn warn_of_missing(inventory: Inventory) {
    match examine(inventory, Vec::new(), u32::MAX) {
        Ok((survey, _)) => {
            for finding in survey
                .findings
                .iter()
                .filter(|it| it.fault == Fault::Missing)
            {
                eprintln!("warning: {finding}");
            }
        }
        Err(error) => eprintln!("warning: missing files were not looked for: {error:#}"),
    }
}

impl Check {
    pub(super) fn run(self) -> Result<Verdict> {
        let (survey, read_source) = examine(self.project.inventory()?, self.src, self.max_texture)?;
        let mut out = stdout().lock();
        let mut findings = survey.findings;
        findings.retain(|finding| !self.allow.contains(&finding.fault));
        for finding in &findings {
            writeln!(out, "{finding}")?;
        }
        let problems = findings.iter().filter(|it| !it.is_note).count();
        writeln!(
            out,
            "{}: {} in {}{}",
            survey.inventory.root.display(),
            count(problems, "problem"),
            count(survey.inventory.files.len(), "file"),
            match read_source {
                true => "",
                false => "; no Rust source was read (see --src)",
            }
        )?;
        Ok(match problems {
            0 => Verdict::Pass,
            _ => Verdict::Fail,
        })
    }
}
