//! A game's watches and checks, on their way into its requests.

use tickreel_protocol::{Request, Watch, Watches};

#[derive(Default)]
pub(crate) struct Notebook {
    pub(crate) watches: Watches,
    /// The values as the last tick ended, in the same order.
    sent: Vec<Watch>,
    overflowed: bool,
    failed: Vec<String>,
}

impl Notebook {
    pub(crate) fn watch(&mut self, watch: Watch) {
        if !self.watches.set(watch) && !std::mem::replace(&mut self.overflowed, true) {
            log::warn!(
                "the watch {:?} is left out: a game can have {} of them",
                watch.name,
                Watches::MAX
            );
        }
    }

    /// Whether this is the first time that the check has failed.
    pub(crate) fn fail(&mut self, name: &str) -> bool {
        let first = !self.failed.iter().any(|failed| failed == name);
        if first {
            self.failed.push(name.into());
        }
        first
    }

    /// Adds a request for each watch that the tick changed.
    pub(crate) fn end_tick(&mut self, requests: &mut Vec<Request>) {
        for (index, &watch) in self.watches.all().iter().enumerate() {
            match self.sent.get_mut(index) {
                Some(sent) if sent.value == watch.value => continue,
                Some(sent) => *sent = watch,
                None => self.sent.push(watch),
            }
            let Watch { name, value } = watch;
            requests.push(Request::Value { name, value });
        }
    }
}
