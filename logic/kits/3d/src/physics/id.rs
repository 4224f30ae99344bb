//! Naming a body.

use rapier3d::prelude::RigidBodyHandle;

/// A body in a [`World`](super::World). Once it is removed, calls that name it do nothing, as do those given NaN.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BodyId(pub(super) RigidBodyHandle);

impl std::fmt::Debug for BodyId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (index, generation) = self.0.into_raw_parts();
        write!(f, "BodyId(#{index}.{generation})")
    }
}

impl BodyId {
    pub(super) fn index(self) -> usize {
        self.0.into_raw_parts().0 as usize
    }
}
