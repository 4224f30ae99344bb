//! Running a game several times at once.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

/// The flag that says how many cores to use.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Jobs {
    /// How many runs go on at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<u8>>,
}

impl Jobs {
    pub(crate) const ONE: Self = Self {
        jobs: Some(NonZero::<u8>::MIN),
    };

    pub(crate) fn count(self) -> usize {
        match self.jobs {
            Some(jobs) => jobs.get().into(),
            None => std::thread::available_parallelism().map_or(1, NonZero::get),
        }
    }

    /// Does `work` on each item, and gives the results in order.
    pub(crate) fn map<T: Sync, R: Send>(
        self,
        items: &[T],
        work: impl Fn(&T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let next = AtomicUsize::new(0);
        let worker = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let taken = indices.map_while(|index| Some((index, work(items.get(index)?))));
            taken.collect::<Vec<_>>()
        };
        let mut results = Vec::new();
        std::thread::scope(|scope| {
            let count = self.count().min(items.len());
            let threads: Vec<_> = (0..count).map(|_| scope.spawn(worker)).collect();
            for thread in threads {
                let done = thread.join();
                results.extend(done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
