//! `tickreel explore`: playing a game with no script, to find its failures.

mod findings;
mod map;
mod player;
mod progress;
mod search;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tickreel::Random;

use self::progress::Progress;
use self::search::Search;
use super::Verdict;
use crate::game::GameWords;
use crate::journey::Journey;
use crate::parallel::Jobs;
use crate::span::Shard;

/// How often progress is saved.
const SAVE_EVERY: Duration = Duration::from_secs(15);

/// Play a game with no script, and write a shrunk reel for each failure found
///
/// It presses what the game reads, and goes on from wherever it has reached a new marker or a new
/// value of a watch. Saves start empty and stay in memory, and every HTTP request fails.
#[derive(clap::Args)]
pub(crate) struct Explore {
    /// The folder for the reels, and for the progress from which the next run goes on
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How long to play
    #[arg(long, value_name = "N", default_value_t = 60)]
    seconds: u32,
    /// The seed of its choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also go on from the places that this reel reaches; it can be given several times
    #[arg(long, value_name = "REEL")]
    from: Vec<PathBuf>,
    /// Make other choices than the other shards do
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Start every try afresh, which tries more openings and gets less far
    #[arg(long, conflicts_with = "from")]
    blind: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    game: GameWords,
}

impl Explore {
    pub(crate) fn run(self) -> Result<Verdict> {
        let given = self.from.iter().map(|path| Journey::read(path));
        let mut starts = given.collect::<Result<Vec<_>>>()?;
        let game = self.game.program()?;
        let shard = self.shard.map_or(1, |shard| shard.number);
        let progress = Progress::open(&self.output, shard)
            .with_context(|| format!("cannot write {}", self.output.display()))?;
        if !self.blind {
            starts.extend(progress.load());
        }
        let length = Duration::from_secs(self.seconds.into());
        let search = Search::new(&game, &self.output, length, self.blind)?;
        self.jobs.map(&starts, |start| search.retrace(start))?;

        // A later run into the same folder does not repeat the choices of this one.
        let mut random = Random::new(self.seed ^ u64::from(shard) << 48 ^ progress.stamp() << 16);
        let workers: Vec<_> = (0..self.jobs.count())
            .map(|at| (at, random.fork()))
            .collect();
        self.jobs.map(&workers, |(number, random)| {
            let mut random = random.clone();
            let mut saved = Instant::now();
            while search.goes_on() {
                search.try_once(&mut random)?;
                if *number == 0 && !self.blind && saved.elapsed() > SAVE_EVERY {
                    progress.save(&search.best_journeys())?;
                    saved = Instant::now();
                }
            }
            Ok(())
        })?;
        if !self.blind {
            progress.save(&search.best_journeys())?;
        }
        let (report, played, failed) = search.conclude();
        _ = write!(stdout(), "{report}");
        ensure!(
            played || failed,
            "no try ran to its end; give it more --seconds"
        );
        Ok(if failed { Verdict::Fail } else { Verdict::Pass })
    }
}
