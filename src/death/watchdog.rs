//! The thread that saves a reel when the game's own cannot: it is stuck, or the process is dying.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tickreel_protocol::{PendingFile, Tick, panics};
use tickreel_reel::Rescue;
use tickreel_reel::journal_file::Recovered;
use tickreel_server::WindowWatch;

use super::Dying;
use super::folder::{Cause, ReelFolder};
use super::journal::JournalFile;
use super::signals::{Listener, exit_now, stop_signal};
use crate::asset::Source;

/// Time is counted in these, and not by the clock, so a process that a debugger holds gains none.
const POLL: Duration = Duration::from_millis(100);
/// How many polls a tick may take before it counts as stuck. Tick 0 may have much to load.
const STUCK: u32 = 40;
const STUCK_AT_START: u32 = 100;
/// How many more a stuck game gets once it has been told to end.
const GRACE: u32 = 5;

const BETWEEN_TICKS: u64 = u64::MAX;
const OVER: u64 = u64::MAX - 1;

/// All that there is to save of a game, in forms that need nothing of its thread.
pub(super) struct Remains {
    pub(super) assets: Arc<dyn Source>,
    /// The journal in the game's `reels` folder.
    pub(super) own: Option<(JournalFile, ReelFolder)>,
    /// The journal beside the file of `--record`, and the way to complete that file.
    pub(super) recording: Option<(JournalFile, Rescue)>,
}

/// It never ends a game by itself, but only one that the player or the system is ending.
pub(super) struct Watchdog {
    /// The tick that is running.
    pulse: Arc<AtomicU64>,
    thread: Option<JoinHandle<()>>,
}

impl Watchdog {
    pub(super) fn start(
        signals: Listener,
        remains: Remains,
        window: Option<WindowWatch>,
    ) -> io::Result<Self> {
        let pulse = Arc::new(AtomicU64::new(BETWEEN_TICKS));
        let watch = Watch {
            signals,
            pulse: pulse.clone(),
            remains,
            window,
        };
        let builder = thread::Builder::new().name("tickreel-watchdog".into());
        let thread = Some(builder.spawn(|| watch.run())?);
        Ok(Self { pulse, thread })
    }

    /// Watches over `work`, which runs `tick`.
    pub(super) fn during<T>(&self, tick: Tick, work: impl FnOnce() -> T) -> T {
        self.pulse.store(tick.0, Ordering::Release);
        let outcome = work();
        self.pulse.store(BETWEEN_TICKS, Ordering::Release);
        outcome
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.pulse.store(OVER, Ordering::Release);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}

struct Watch {
    signals: Listener,
    pulse: Arc<AtomicU64>,
    remains: Remains,
    window: Option<WindowWatch>,
}

/// How the game ended, as a reel tells it.
struct Death {
    what: String,
    location: Option<String>,
}

impl Watch {
    fn run(self) {
        let mut last = BETWEEN_TICKS;
        let mut polls = 0;
        while let Some(now) = self.poll() {
            polls = if now == last && now != BETWEEN_TICKS {
                polls + 1
            } else {
                0
            };
            last = now;
            let patient = now == 0 && self.status_to_end_with().is_none();
            if polls >= if patient { STUCK_AT_START } else { STUCK } {
                self.attend_stuck(Tick(now));
            }
        }
        if let Some(how) = self.signals.dying() {
            self.attend_dying(how);
        }
    }

    /// Sleeps, and gives the pulse unless the run or the process is ending.
    fn poll(&self) -> Option<u64> {
        let goes_on = |pulse: &u64| *pulse != OVER && self.signals.dying().is_none();
        let read = || Some(self.pulse.load(Ordering::Acquire)).filter(goes_on);
        read()?;
        thread::park_timeout(POLL);
        read()
    }

    fn status_to_end_with(&self) -> Option<u8> {
        let closed = self.window.as_ref().is_some_and(WindowWatch::is_closing);
        stop_signal()
            .map(|signal| 128 + signal)
            .or(closed.then_some(101))
    }

    /// Stays with a tick until it returns after all, or the game is ended.
    fn attend_stuck(&self, tick: Tick) {
        log::error!("tick {tick}: the game is not responding");
        self.set_stuck(true);
        let death = Death::new("the tick did not return");
        let reel = self.save_reel(&death, Cause::Hang);
        let mut waited = 0;
        while self.poll() == Some(tick.0) {
            let Some(status) = self.status_to_end_with() else {
                continue;
            };
            waited += 1;
            if waited > GRACE {
                self.leave(&death, reel.is_some());
                exit_now(status);
            }
        }
        if let Some(reel) = reel {
            log::info!("tick {tick} was only slow, so that reel is removed");
            _ = std::fs::remove_file(reel);
        }
        self.set_stuck(false);
    }

    fn set_stuck(&self, stuck: bool) {
        if let Some(window) = &self.window {
            window.set_stuck(stuck);
        }
    }

    fn attend_dying(&self, how: Dying) {
        let death = match (how, panics::uncaught()) {
            (Dying::Abort, Some(panic)) => Death {
                what: format!("the game panicked: {panic}"),
                location: panic.location,
            },
            (Dying::Abort, None) => {
                Death::new("the game aborted, as it does when its stack or its memory runs out")
            }
            (Dying::Exit | Dying::Quit, _) => Death::new("the game called `exit`"),
        };
        let saved = how == Dying::Quit || self.save_reel(&death, Cause::Crash).is_some();
        self.leave(&death, saved);
    }

    fn save_reel(&self, death: &Death, cause: Cause) -> Option<PathBuf> {
        let (journal, folder) = self.remains.own.as_ref()?;
        self.read(journal, death)
            .and_then(|journal| folder.save(journal, cause))
            .inspect(|path| log::info!("saved a reel: {}", path.display()))
            .inspect_err(|error| log::error!("no reel was saved: {error}"))
            .ok()
    }

    /// Completes the recording, and removes whatever is of no more use.
    fn leave(&self, death: &Death, saved: bool) {
        if let Some((journal, rescue)) = &self.remains.recording
            && let Ok(recovered) = self.read(journal, death)
            && rescue.finish(recovered.tick, recovered.unfinished)
        {
            journal.remove();
        }
        if let (Some((journal, folder)), true) = (&self.remains.own, saved) {
            journal.remove();
            folder.remove_if_empty();
        }
        PendingFile::abandon_all();
    }

    fn read(&self, journal: &JournalFile, death: &Death) -> io::Result<Recovered> {
        let mut recovered = journal.read(&*self.remains.assets)?;
        recovered.end_with(&death.what, death.location.clone());
        Ok(recovered)
    }
}

impl Death {
    fn new(what: &str) -> Self {
        Self {
            what: what.into(),
            location: None,
        }
    }
}
