//! Watches and checks: what a game writes in its reel about its own state.

use tickreel_protocol::{Request, Watch, WatchValue, Watches};

use super::Context;

impl Context {
    /// Keeps a named integer, float, bool, vector or text in the reel, for tools to show, search
    /// and compare. It holds until it is set again, and only changes take space.
    ///
    /// A game can have 256 names. Names and text are cut at 60 bytes, so that nothing is allocated.
    ///
    /// ```
    /// # let config = tickreel_logic::Config::new();
    /// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
    /// # let health = 3;
    /// # let goal = Some(7);
    /// cx.watch("hero.health", health);
    /// cx.watch("goal", format_args!("{goal:?}"));
    /// ```
    pub fn watch(&mut self, name: &str, value: impl Into<WatchValue>) {
        self.notebook.watch(Watch {
            name: name.into(),
            value: value.into(),
        });
    }

    /// An assertion that a shipped game survives. The first time that `condition` is false under
    /// this name, the tick is noted in the reel and the flight recorder's reel is saved. It fails a
    /// test, `--resim`, `tickreel check` and `tickreel explore`.
    pub fn check(&mut self, condition: bool, name: &str) {
        if !condition && self.notebook.fail(name) {
            log::warn!("tick {}: the check {name:?} failed", self.tick);
            self.requests
                .push(Request::CheckFailed { name: name.into() });
        }
    }

    pub(crate) fn watches(&self) -> &Watches {
        &self.notebook.watches
    }
}
