//! A resource of any kind.

use super::{ListData, MeshData, ShaderData, SkinData, SoundData, TextureData, TextureSource};
use crate::Kind;
use crate::frame::commands;
use crate::wire::Wire;

crate::wire! {
    /// All that defines a resource.
    #[derive(Clone, Debug, PartialEq)]
    #[allow(missing_docs, reason = "each variant is its one field")]
    pub enum Resource {
        Texture { data: TextureData },
        Mesh { data: MeshData },
        List { data: ListData },
        Shader { data: ShaderData },
        Sound { data: SoundData },
        Skin { data: SkinData },
    }
}

impl Resource {
    /// The kind of handle that names it.
    #[inline]
    pub fn kind(&self) -> Kind {
        match self {
            Self::Texture { .. } => Kind::Texture,
            Self::Mesh { .. } => Kind::Mesh,
            Self::List { .. } => Kind::List,
            Self::Shader { .. } => Kind::Shader,
            Self::Sound { .. } => Kind::Sound,
            Self::Skin { .. } => Kind::Skin,
        }
    }

    /// The memory that its contents take. Drawn textures count their texels.
    pub fn byte_size(&self) -> usize {
        let contents = match self {
            Self::Texture {
                data:
                    TextureData {
                        source: TextureSource::Movie { file, .. },
                        ..
                    },
            } => file.len(),
            Self::Texture { data } => TextureData::byte_size(data.size).unwrap_or(0),
            Self::Mesh { data } => data.vertices.blob().len() + data.indices.blob().len(),
            Self::Skin { data } => data.byte_size(),
            Self::List { .. } => 0,
            Self::Shader { data } => data.source.len(),
            Self::Sound { data } => data.samples.blob().len(),
        };
        contents + self.commands().map_or(0, <[u8]>::len)
    }

    /// The commands of a list or baked texture.
    pub fn commands(&self) -> Option<&[u8]> {
        match self {
            Self::List {
                data: ListData { commands, .. },
            }
            | Self::Texture {
                data:
                    TextureData {
                        source: TextureSource::Baked { commands },
                        ..
                    },
            } => Some(commands),
            _ => None,
        }
    }

    /// Calls `visit` for each mention of another resource.
    pub fn inputs(&self, mut visit: impl FnMut(Kind, crate::Id)) {
        for command in commands(self.commands().unwrap_or_default()).flatten() {
            command.handles(&mut visit);
        }
    }

    pub(super) fn is_target(&self) -> bool {
        matches!(self, Self::Texture { data } if data.source == TextureSource::Target)
    }
}
