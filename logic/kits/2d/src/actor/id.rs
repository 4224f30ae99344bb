//! Naming an actor.

/// An actor's name. It never comes to mean another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId {
    pub(super) slot: u32,
    pub(super) generation: u64,
}

impl ActorId {
    pub(super) const NONE: Self = Self {
        slot: u32::MAX,
        generation: 0,
    };
}
