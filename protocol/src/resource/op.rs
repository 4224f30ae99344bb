//! The changes that resources go through.

use glam::UVec2;

use super::Resource;
use crate::wire::Blob;
use crate::{Id, Texture};

crate::wire! {
    /// One change to the set of resources. Each arrives once, in order.
    #[derive(Clone, Debug, PartialEq)]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum ResourceOp {
        /// Brings a resource into being, in a free slot.
        Create { id: Id, resource: Resource },
        /// Gives an image, target, mesh, shader or sound new contents of the same sort.
        Replace { id: Id, resource: Resource },
        /// Overwrites part of an image with premultiplied RGBA.
        WriteTexture { texture: Texture, origin: UVec2, size: UVec2, pixels: Blob },
        /// Names a resource, for tools and error messages to show.
        Name { id: Id, name: String },
        /// Ends a resource that no list or baked texture uses.
        Destroy { id: Id },
        /// Turns a movie's texture to another of its frames.
        ShowFrame { texture: Texture, frame: u32 },
    }
}

impl ResourceOp {
    /// The resource that changes.
    pub fn id(&self) -> Id {
        match self {
            Self::WriteTexture { texture, .. } | Self::ShowFrame { texture, .. } => {
                crate::Handle::id(*texture)
            }
            Self::Create { id, .. }
            | Self::Replace { id, .. }
            | Self::Name { id, .. }
            | Self::Destroy { id } => *id,
        }
    }

    /// The memory that the operation keeps alive.
    pub fn byte_size(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Create { resource, .. } | Self::Replace { resource, .. } => {
                    resource.byte_size()
                }
                Self::WriteTexture { pixels, .. } => pixels.len(),
                Self::Name { name, .. } => name.len(),
                Self::Destroy { .. } | Self::ShowFrame { .. } => 0,
            }
    }
}
