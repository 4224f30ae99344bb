//! Panics as values: caught where they are expected, and noticed on those of our threads where they
//! are not. What happens on a thread of the game's own is for the game to catch.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, Once, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// What a panic said, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Panic {
    /// Its message.
    pub message: String,
    /// As `src/main.rs:12`. It is unknown if the program has replaced the panic hook.
    pub location: Option<String>,
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static VITAL: Cell<bool> = const { Cell::new(false) };
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

static STRAY: OnceLock<(String, Panic)> = OnceLock::new();

/// The first panic that is on its way up to a [`catch`].
static UNCAUGHT: Mutex<Option<Panic>> = Mutex::new(None);

/// The latest panic on any other thread, and its time.
static ELSEWHERE: Mutex<Option<(Instant, Panic)>> = Mutex::new(None);
/// An abort that comes later than this after a panic has some other cause.
const ABORT_FOLLOWS: Duration = Duration::from_secs(2);

/// Runs `work`, and gives its panic as an error.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    add_hook();
    let outer = CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    let location = LOCATION.take();
    if location.is_some()
        && let Ok(mut uncaught) = UNCAUGHT.lock()
    {
        *uncaught = None;
    }
    outcome.map_err(|payload| Panic {
        message: message(&*payload),
        location,
    })
}

/// The panic that has made the process abort, if one has.
pub fn uncaught() -> Option<Panic> {
    let elsewhere = || {
        let (time, panic) = ELSEWHERE.try_lock().ok()?.clone()?;
        (time.elapsed() < ABORT_FOLLOWS).then_some(panic)
    };
    UNCAUGHT.try_lock().ok()?.clone().or_else(elsewhere)
}

/// Starts noticing panics that happen outside [`catch`].
pub fn watch() {
    add_hook();
}

/// Marks this thread as one that the game cannot go on without.
pub fn make_vital() {
    VITAL.set(true);
}

/// Starts such a thread.
pub fn spawn_vital<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> std::io::Result<JoinHandle<T>> {
    thread::Builder::new().name(name.into()).spawn(|| {
        make_vital();
        work()
    })
}

/// The first panic on a vital thread, with that thread's name.
pub fn stray() -> Option<&'static (String, Panic)> {
    STRAY.get()
}

fn add_hook() {
    static ADDED: Once = Once::new();
    // The hook cannot be changed during a panic.
    if thread::panicking() {
        return;
    }
    ADDED.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            earlier(panic);
            note(panic);
        }));
    });
}

fn note(panic: &PanicHookInfo<'_>) {
    let location = panic
        .location()
        .map(|place| format!("{}:{}", place.file(), place.line()));
    let message = message(panic.payload());
    if CATCHING.get() {
        LOCATION.set(location.clone());
        if let Ok(mut uncaught) = UNCAUGHT.lock() {
            uncaught.get_or_insert(Panic { message, location });
        }
        return;
    }
    let panic = Panic { message, location };
    if VITAL.get() {
        let name = thread::current().name().unwrap_or("unnamed").to_owned();
        _ = STRAY.set((name, panic.clone()));
    }
    if let Ok(mut elsewhere) = ELSEWHERE.lock() {
        *elsewhere = Some((Instant::now(), panic));
    }
}

fn message(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or(payload.downcast_ref::<&str>().copied());
    text.unwrap_or("with no message").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_vital_thread_ends_the_game() {
        watch();
        thread::spawn(|| panic!("the game's own"))
            .join()
            .unwrap_err();
        assert_eq!(stray(), None);
        spawn_vital("mixer", || panic!("ours"))
            .unwrap()
            .join()
            .unwrap_err();
        assert_eq!(
            stray().map(|(thread, panic)| [thread, &panic.message].map(String::as_str)),
            Some(["mixer", "ours"])
        );
    }

    #[test]
    fn a_caught_panic_has_its_message_and_line() {
        let line = line!() + 1;
        let panic = catch(|| panic!("{} too many", 1 + 1)).unwrap_err();
        assert_eq!(panic.message, "2 too many");
        assert_eq!(panic.location, Some(format!("{}:{line}", file!())));
    }
}
