//! Where actions meet the tick.

use super::Context;
use crate::input::Actions;

impl<A: Copy + PartialEq> Actions<A> {
    /// Reads this tick's input.
    pub fn tick(&mut self, cx: &Context) {
        self.read(cx.input(), cx.dt());
    }
}
