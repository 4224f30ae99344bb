//! Being in one state at a time.

use super::Timer;

/// A state, how long it has lasted, and a switch that may be pending.
///
/// A timer that belongs to a state is a field of its variant, and so ends with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StateMachine<S> {
    state: S,
    age: u32,
    pending: Option<(Timer, S)>,
}

impl<S> StateMachine<S> {
    /// Starts in `state`.
    pub fn new(state: S) -> Self {
        Self {
            state,
            age: 0,
            pending: None,
        }
    }

    /// The current state.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// The current state, for changing what it holds.
    pub fn state_mut(&mut self) -> &mut S {
        &mut self.state
    }

    /// How many ticks have been counted in this state; 0 when it has just been entered.
    pub fn age(&self) -> u32 {
        self.age
    }

    /// Switches at the next [`tick`](Self::tick).
    pub fn switch(&mut self, state: S) {
        self.switch_after(1, state);
    }

    /// Switches after `ticks` ticks, unless another switch is asked for first.
    pub fn switch_after(&mut self, ticks: u32, state: S) {
        self.pending = Some((Timer::after(ticks), state));
    }

    /// Counts a tick. If the state changes, returns the one that was left.
    pub fn tick(&mut self) -> Option<S> {
        self.age = self.age.saturating_add(1);
        let (_, next) = self.pending.take_if(|(timer, _)| timer.tick())?;
        self.age = 0;
        Some(std::mem::replace(&mut self.state, next))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timed_switch_ends_with_its_state() {
        let mut door = StateMachine::new("open");
        door.switch_after(3, "shut");
        assert_eq!((door.tick(), door.age()), (None, 1));
        door.switch("broken");
        assert_eq!((door.state(), door.clone().tick()), (&"open", Some("open")));
        for _ in 0..9 {
            _ = door.tick();
        }
        assert_eq!((door.state(), door.age()), (&"broken", 8));
    }
}
