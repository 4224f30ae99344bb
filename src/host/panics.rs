//! Noticing a panic on a thread that nothing joins: the mixer's, the recorder's or a game's own.

use std::sync::{Once, OnceLock};
use std::thread;

use super::RunError;

/// These threads' panics are caught where they happen, and reported with more to say.
const HANDLED: [&str; 3] = ["tickreel-logic", "tickreel-render", "tickreel-assets"];

static FIRST: OnceLock<(String, String)> = OnceLock::new();

/// Adds to the process's panic hook.
pub(super) fn watch() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let earlier = std::panic::take_hook();
        let launcher = thread::current().id();
        std::panic::set_hook(Box::new(move |panic| {
            earlier(panic);
            let thread = thread::current();
            let name = thread.name().unwrap_or("unnamed");
            if thread.id() != launcher && !HANDLED.contains(&name) {
                FIRST.get_or_init(|| {
                    (
                        name.to_owned(),
                        panic
                            .payload_as_str()
                            .unwrap_or("with no message")
                            .to_owned(),
                    )
                });
            }
        }));
    });
}

/// Fails once any such thread has panicked.
pub(super) fn check() -> Result<(), RunError> {
    FIRST.get().map_or(Ok(()), |(thread, message)| {
        Err(RunError::Panic(thread.clone(), message.clone()))
    })
}
