//! `tickreel state`

use std::io::{Write, stdout};
use std::path::{Path as FilePath, PathBuf};

use anyhow::{Result, ensure};
use tickreel::internal::state::{Change, Path, State, changes};

use crate::game::{GameWords, States, unknown_path};

/// The most changes that are listed.
const MAX_CHANGES: usize = 1000;

/// Print a game's state after a tick, or what changed between two
#[derive(clap::Args)]
pub(crate) struct ShowState {
    /// The reel
    reel: PathBuf,
    /// Only this part, such as `foes[3].hp`
    path: Option<Path>,
    /// The tick after which to look
    #[arg(long, value_name = "T")]
    at: u64,
    /// List what is no longer as it was after this tick
    #[arg(long, value_name = "T")]
    since: Option<u64>,
    #[command(flatten)]
    game: GameWords,
}

impl ShowState {
    pub(crate) fn run(self) -> Result<()> {
        let earliest = self.at.min(self.since.unwrap_or(self.at));
        let paths = self.path.as_ref().map(|path| vec![path]);
        let states = open_states(&self.reel, &self.game, paths, earliest)?;
        let state = states.at(self.at)?;
        let mut out = stdout().lock();
        if self.path.is_none() && state.inspected().is_none() {
            let advice = States::how_to_see_more(states.has_game());
            let watched = !state.watched().parts().is_empty();
            ensure!(watched, "there is nothing to show.\n{advice}");
            log::info!("{advice}");
        }
        let Some(since) = self.since else {
            return self.print(&state, states.has_game(), &mut out);
        };
        let before = states.at(since)?;
        let found = match &self.path {
            None => before.changes(&state, MAX_CHANGES + 1),
            Some(path) => {
                if let (Err(_), Err(lost)) = (before.find(path), state.find(path)) {
                    return Err(unknown_path(path, &lost, &state, states.has_game()));
                }
                changes_at(path, &before, &state, MAX_CHANGES + 1)
            }
        };
        for change in found.iter().take(MAX_CHANGES) {
            writeln!(out, "{change}")?;
        }
        match found.len() {
            0 => log::info!("nothing changed"),
            1..=MAX_CHANGES => {}
            _ => log::warn!("only the first {MAX_CHANGES} changes are listed; name a part"),
        }
        Ok(())
    }

    fn print(&self, state: &State, has_game: bool, out: &mut impl Write) -> Result<()> {
        let Some(path) = &self.path else {
            if let Some(top) = state.inspected() {
                writeln!(out, "{top}")?;
            }
            if !state.watched().parts().is_empty() {
                writeln!(out, "{}", state.watched())?;
            }
            return Ok(());
        };
        let found = state.find(path);
        for (found, node) in found.map_err(|lost| unknown_path(path, &lost, state, has_game))? {
            if path.has_wildcard() {
                write!(out, "{found}: ")?;
            }
            writeln!(out, "{node}")?;
        }
        Ok(())
    }
}

/// The reel's own watches if no game is named and they have all of `paths` from tick `from`, which
/// spares building the project.
pub(super) fn open_states(
    reel: &FilePath,
    game: &GameWords,
    paths: Option<Vec<&Path>>,
    from: u64,
) -> Result<States> {
    if !game.is_given() {
        let watches = States::new(reel, None)?;
        let ticks = watches.ticks();
        let last = ticks.clone().last().filter(|_| ticks.contains(&from));
        let last = last.map(|tick| watches.at(tick)).transpose()?;
        let enough = last
            .zip(paths)
            .is_some_and(|(last, paths)| paths.iter().all(|path| last.find(path).is_ok()));
        if enough || !game.is_at_hand() {
            return Ok(watches);
        }
    }
    States::new(reel, Some(game.program()?))
}

/// The first `limit` changes at or under `path`.
pub(super) fn changes_at<'a>(
    path: &Path,
    before: &'a State,
    after: &'a State,
    limit: usize,
) -> Vec<Change<'a>> {
    let mut parts = std::collections::BTreeMap::<Path, [_; 2]>::new();
    for (side, state) in [before, after].into_iter().enumerate() {
        for (path, node) in state.find(path).unwrap_or_default() {
            parts.entry(path).or_default()[side] = Some(node);
        }
    }
    let mut found = Vec::new();
    for (path, [before, after]) in parts {
        let Some((old, new)) = before.zip(after) else {
            found.push(Change {
                path,
                before,
                after,
            });
            continue;
        };
        for mut change in changes(old, new, limit) {
            change.path.0.splice(..0, path.0.iter().cloned());
            found.push(change);
        }
    }
    found.truncate(limit);
    found
}
