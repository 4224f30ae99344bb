//! Panics as values: caught where they are expected, and noticed on threads where they are not.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, Once, OnceLock};
use std::thread::{self, ThreadId};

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
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The thread that called [`watch`], whose panics end the process by themselves.
static WATCHER: OnceLock<ThreadId> = OnceLock::new();
static STRAY: OnceLock<(String, Panic)> = OnceLock::new();

/// The first panic that is on its way up to a [`catch`].
static UNCAUGHT: Mutex<Option<Panic>> = Mutex::new(None);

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
    let stray = || stray().map(|(_, panic)| panic.clone());
    UNCAUGHT.try_lock().ok()?.clone().or_else(stray)
}

/// Starts noticing panics that happen on other threads, outside [`catch`].
pub fn watch() {
    add_hook();
    WATCHER.get_or_init(|| thread::current().id());
}

/// The first such panic, with its thread's name.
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
    let thread = thread::current();
    if WATCHER.get().is_some_and(|watcher| *watcher != thread.id()) {
        let name = thread.name().unwrap_or("unnamed").to_owned();
        _ = STRAY.set((name, Panic { message, location }));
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
    fn a_caught_panic_has_its_message_and_line() {
        let line = line!() + 1;
        let panic = catch(|| panic!("{} too many", 1 + 1)).unwrap_err();
        assert_eq!(panic.message, "2 too many");
        assert_eq!(panic.location, Some(format!("{}:{line}", file!())));
    }
}
