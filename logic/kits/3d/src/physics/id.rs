//! Naming a body.

use rapier3d::prelude::RigidBodyHandle;

/// A body in a [`World`](super::World). Once it is removed, calls that name it do nothing, as do those given NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(pub(super) RigidBodyHandle);

impl BodyId {
    pub(super) fn index(self) -> usize {
        self.0.into_raw_parts().0 as usize
    }
}
