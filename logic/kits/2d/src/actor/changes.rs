//! Finding actors by their ids, and holding new ones until the end of the tick.

use super::{Actor, ActorId};

/// Takes additions while the actors themselves are being gone through.
#[derive(Clone, Debug)]
pub struct Changes<T> {
    pub(super) born: Vec<Actor<T>>,
    /// Each slot's generation, and its actor's position among the living, then among `born`.
    slots: Vec<(u64, usize)>,
    free: Vec<u32>,
    pub(super) living: usize,
}

impl<T> Changes<T> {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self {
            born: Vec::with_capacity(capacity),
            slots: Vec::with_capacity(capacity),
            free: Vec::with_capacity(capacity),
            living: 0,
        }
    }

    /// Adds an actor at the end of the tick.
    pub fn spawn(&mut self, mut actor: Actor<T>) -> ActorId {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, 0));
            self.slots.len() as u32 - 1
        });
        let (generation, position) = &mut self.slots[slot as usize];
        *position = self.living + self.born.len();
        let id = ActorId {
            slot,
            generation: *generation,
        };
        actor.id = id;
        self.born.push(actor);
        id
    }

    pub(super) fn position(&self, id: ActorId) -> Option<usize> {
        self.slots
            .get(id.slot as usize)
            .filter(|slot| slot.0 == id.generation)
            .map(|slot| slot.1)
    }

    pub(super) fn moved(&mut self, id: ActorId, position: usize) {
        self.slots[id.slot as usize].1 = position;
    }

    pub(super) fn release(&mut self, id: ActorId) {
        self.slots[id.slot as usize].0 += 1;
        self.free.push(id.slot);
    }
}
