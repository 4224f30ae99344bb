//! What a mesh is made from.

use super::ResourceError;
use crate::frame::{Topology, Vertex};
use crate::wire::{Array, Wire};

crate::wire! {
    /// All that defines a mesh. It may have any number of vertices.
    #[derive(Clone, Debug, PartialEq)]
    pub struct MeshData {
        /// How the indices are grouped.
        pub topology: Topology,
        /// The corners.
        pub vertices: Array<Vertex>,
        /// Positions in `vertices`.
        pub indices: Array<u32>,
    }
}

impl MeshData {
    pub(super) fn check(&self) -> Result<(), ResourceError> {
        if !self.vertices.items().is_finite() {
            return Err(ResourceError::NotFinite);
        }
        check_indices(
            self.topology,
            self.vertices.items().len(),
            self.indices.items().iter(),
        )
    }
}

pub(crate) fn check_indices(
    topology: Topology,
    vertices: usize,
    indices: impl ExactSizeIterator<Item = u32>,
) -> Result<(), ResourceError> {
    if !indices.len().is_multiple_of(topology.corners()) {
        return Err(ResourceError::IndexCount {
            count: indices.len(),
            group: topology.corners(),
        });
    }
    match indices.max() {
        Some(index) if index as usize >= vertices => {
            Err(ResourceError::IndexOutside { index, vertices })
        }
        _ => Ok(()),
    }
}
