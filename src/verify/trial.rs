//! A first run, kept on disk, and the later ones that are compared with it tick by tick.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::mismatch::{Mismatch, Variation};
use crate::channel::{Seen, read_frame, write_frame};

/// After a difference, this many more runs look for an earlier one, and tell the causes apart.
const CLOSER_RUNS: usize = 12;

/// The first run, while it goes on.
pub struct Baseline {
    out: zstd::Encoder<'static, NamedTempFile>,
    ticks: u64,
}

impl Baseline {
    /// Makes its temporary file.
    pub fn new() -> io::Result<Self> {
        let out = zstd::Encoder::new(NamedTempFile::new()?, 1)?;
        Ok(Self { out, ticks: 0 })
    }

    /// Adds the next tick.
    pub fn push(&mut self, seen: &Seen) -> io::Result<()> {
        let mut bytes = Vec::new();
        write_frame(seen, &mut bytes);
        self.ticks += 1;
        self.out.write_all(&bytes)
    }

    /// Ends it.
    pub fn finish(self) -> io::Result<Trial> {
        Ok(Trial {
            baseline: self.out.finish()?,
            ticks: self.ticks,
            mismatches: Arc::default(),
        })
    }
}

/// What the runs have shown so far. Several may go on at once.
pub struct Trial {
    baseline: NamedTempFile,
    ticks: u64,
    mismatches: Arc<Mutex<Vec<Mismatch>>>,
}

impl Trial {
    /// How many runs there are by default, the first included.
    pub const RUNS: usize = 8;

    /// The ticks that the first run completed.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Has `make` make the rest of `runs` runs, and more if they differ. Gives the report if so.
    pub fn judge<E>(
        &self,
        runs: usize,
        mut make: impl FnMut(&[(usize, Variation)]) -> Result<(), E>,
    ) -> Result<Option<String>, E> {
        let variations = [Variation::Slow, Variation::Undrawn].into_iter();
        let variations = variations.chain(std::iter::repeat(Variation::Plain));
        let all: Vec<_> = (1..runs + CLOSER_RUNS).zip(variations).collect();
        let (usual, closer) = all.split_at(runs - 1);
        make(usual)?;
        if !lock(&self.mismatches).is_empty() {
            make(closer)?;
        }
        Ok(Mismatch::explain(&lock(&self.mismatches), all.len()))
    }

    /// Starts comparing one run.
    pub fn compare(&self, variation: Variation) -> io::Result<Comparison> {
        Ok(Comparison {
            mismatches: self.mismatches.clone(),
            baseline: BufReader::new(zstd::Decoder::new(self.baseline.reopen()?)?),
            variation,
            tick: 0,
        })
    }
}

/// One later run, beside the first.
pub struct Comparison {
    mismatches: Arc<Mutex<Vec<Mismatch>>>,
    baseline: BufReader<zstd::Decoder<'static, BufReader<File>>>,
    variation: Variation,
    tick: u64,
}

impl Comparison {
    /// Takes the run's next tick, or `None` at its end, and says whether it need go on.
    pub fn next(&mut self, seen: Option<&Seen>) -> io::Result<bool> {
        let first: Option<Seen> = read_frame(&mut self.baseline)?;
        let found = Mismatch::find(self.variation, self.tick, [first.as_ref(), seen]);
        let mut known = lock(&self.mismatches);
        known.extend(found);
        self.tick += 1;
        Ok(seen.is_some() && known.iter().all(|known| known.tick >= self.tick))
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
