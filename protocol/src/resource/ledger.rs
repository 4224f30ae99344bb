//! The record of live resources, from which any renderer or mixer can be rebuilt.

use rustc_hash::FxHashMap;

use super::{
    ListData, MeshData, Resource, ResourceError, ResourceOp, ShaderData, SkinData, SoundData,
    TextureData,
};
use crate::{Handle, Id, Kind, List, Mesh, Shader, Skin, Sound, Texture};

/// A live resource.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) id: Id,
    pub(super) resource: Resource,
    pub(super) name: Option<String>,
    /// Creation order, in which every resource follows its inputs.
    pub(super) serial: u64,
    /// Mentions by lists and baked textures.
    pub(super) users: usize,
}

impl Entry {
    /// Its untyped handle.
    pub fn id(&self) -> Id {
        self.id
    }

    /// Its contents.
    pub fn resource(&self) -> &Resource {
        &self.resource
    }

    /// The name that the game gave it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

/// Resource operations, folded. It grows with what is alive and not with time, and holds only
/// what has passed validation. Clones share their contents.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub(super) entries: FxHashMap<u32, Entry>,
    pub(super) created: u64,
    pub(super) bytes: usize,
}

macro_rules! lookups {
    ($($name:ident($handle:ident) -> $data:ty;)*) => {$(
        #[doc = concat!("The ", stringify!($name), " that a handle names.")]
        #[inline]
        pub fn $name(&self, handle: $handle) -> Result<&$data, ResourceError> {
            match self.entry(handle.id()).map(Entry::resource) {
                Some(Resource::$handle { data }) => Ok(data),
                _ => Err(ResourceError::Stale { kind: Kind::$handle, id: handle.id() }),
            }
        }
    )*};
}

impl Ledger {
    /// The live resource that `id` names.
    #[inline]
    pub fn entry(&self, id: Id) -> Option<&Entry> {
        self.entries.get(&id.index).filter(|entry| entry.id == id)
    }

    /// The live resource of `kind` that `id` names.
    #[inline]
    pub fn get(&self, kind: Kind, id: Id) -> Result<&Resource, ResourceError> {
        match self.entry(id) {
            Some(entry) if entry.resource.kind() == kind => Ok(&entry.resource),
            _ => Err(ResourceError::Stale { kind, id }),
        }
    }

    lookups! {
        texture(Texture) -> TextureData;
        mesh(Mesh) -> MeshData;
        list(List) -> ListData;
        shader(Shader) -> ShaderData;
        sound(Sound) -> SoundData;
        skin(Skin) -> SkinData;
    }

    /// The live resources, oldest first, so that each follows its inputs.
    pub fn entries(&self) -> Vec<&Entry> {
        let mut entries: Vec<_> = self.entries.values().collect();
        entries.sort_unstable_by_key(|entry| entry.serial);
        entries
    }

    /// The operations that build this ledger from an empty one.
    pub fn to_ops(&self) -> Vec<ResourceOp> {
        let mut ops = Vec::new();
        for &Entry {
            id,
            ref resource,
            ref name,
            ..
        } in self.entries()
        {
            ops.push(ResourceOp::Create {
                id,
                resource: resource.clone(),
            });
            ops.extend(name.clone().map(|name| ResourceOp::Name { id, name }));
        }
        ops
    }

    /// The number of live resources.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether nothing is alive.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The sum of the live resources' [`Resource::byte_size`].
    pub fn byte_size(&self) -> usize {
        self.bytes
    }
}
