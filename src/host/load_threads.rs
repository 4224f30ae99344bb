//! The threads that run a game's background loads.

use tickreel_logic::host::{Executor, Job};
use tickreel_protocol::panics::spawn_vital;

const THREADS: usize = 2;

/// Starts its threads at the first job. They end when it is dropped.
pub(super) fn executor() -> Executor {
    let (jobs, queue) = crossbeam_channel::unbounded::<Job>();
    let mut unstarted = THREADS;
    Box::new(move |job| {
        for _ in 0..std::mem::take(&mut unstarted) {
            let queue = queue.clone();
            spawn_vital("tickreel-assets", move || {
                queue.iter().for_each(|job| job())
            })
            .expect("a worker thread starts");
        }
        _ = jobs.send(job);
    })
}
