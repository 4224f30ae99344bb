//! Naming an actor.

/// An actor's name. It never comes to mean another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId {
    pub(super) slot: u32,
    pub(super) generation: u64,
}

impl std::fmt::Debug for ActorId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "ActorId(#{}.{})", self.slot, self.generation)
    }
}

impl ActorId {
    pub(super) const NONE: Self = Self {
        slot: u32::MAX,
        generation: 0,
    };
}
