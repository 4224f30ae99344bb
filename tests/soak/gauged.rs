//! A game whose memory is read once in each simulated minute.

use std::sync::{Arc, Mutex};

use tickreel::draw::DrawError;
use tickreel::prelude::*;
use tickreel::testing::CountingAllocator;

use crate::monkey::MINUTE;

/// How far the heap's peak in the last quarter of a run may pass its peak in the first half.
const ALLOWANCE: usize = 256 << 10;
/// In a run of fewer minutes, bounded caches such as the glyph atlas are still filling.
const SETTLED: usize = 60;

#[derive(Clone, Copy)]
struct Reading {
    heap: usize,
    resident: usize,
}

#[derive(Clone)]
pub(crate) struct Readings {
    minutes: usize,
    taken: Arc<Mutex<Vec<Reading>>>,
}

impl Readings {
    pub(crate) fn for_minutes(minutes: u64) -> Self {
        let minutes = minutes as usize;
        Self {
            minutes,
            taken: Arc::new(Mutex::new(Vec::with_capacity(minutes + 1))),
        }
    }

    /// Prints the peak of each quarter, and says whether memory stayed flat.
    pub(crate) fn report(&self) -> Result<ExitCode> {
        let taken = self.taken.lock().expect("the game has ended well");
        if taken.len() < self.minutes {
            return Err(format!("the game ended in minute {}", taken.len()).into());
        }
        let peaks = |read: fn(&Reading) -> usize| {
            [0, 1, 2, 3].map(|quarter| {
                let span = quarter * self.minutes / 4..(quarter + 1) * self.minutes / 4;
                taken[span].iter().map(read).max().unwrap_or(0)
            })
        };
        let heap = peaks(|at| at.heap);
        let resident = peaks(|at| at.resident);
        let mebibytes = |peaks: [usize; 4]| peaks.map(|bytes| bytes as f64 / f64::from(1 << 20));
        println!(
            "peak MiB in each quarter: heap {:.2?}, resident {:.1?}",
            mebibytes(heap),
            mebibytes(resident)
        );
        if self.minutes >= SETTLED && heap[3] > heap[0].max(heap[1]) + ALLOWANCE {
            return Err("memory is still growing".into());
        }
        Ok(ExitCode::SUCCESS)
    }
}

pub(crate) struct Gauged<G> {
    game: G,
    readings: Readings,
    next_reading: u64,
}

impl<G: Game> Gauged<G> {
    pub(crate) fn with(cx: &mut Context, readings: Readings) -> Result<Self> {
        Ok(Self {
            game: G::new(cx)?,
            readings,
            next_reading: MINUTE / 2,
        })
    }
}

impl<G: Game> Game for Gauged<G> {
    fn config() -> Config {
        G::config()
    }

    fn new(cx: &mut Context) -> Result<Self> {
        Self::with(cx, Readings::for_minutes(0))
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.tick().0 >= self.next_reading {
            self.next_reading += MINUTE;
            let reading = Reading {
                heap: CountingAllocator::live_bytes(),
                resident: memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem),
            };
            self.readings
                .taken
                .lock()
                .expect("only this thread takes it")
                .push(reading);
        }
        self.game.tick(cx)
    }

    fn draw(&self, frame: &mut Frame) {
        self.game.draw(frame);
    }

    fn pause(&mut self, cx: &mut Context) -> Result<()> {
        self.game.pause(cx)
    }

    fn resume(&mut self, cx: &mut Context) -> Result<()> {
        self.game.resume(cx)
    }

    fn draw_refused(&mut self, error: &DrawError) -> Result<()> {
        Err(error.clone().into())
    }
}
