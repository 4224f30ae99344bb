//! Making, changing and destroying resources.

use std::borrow::Borrow;

use glam::UVec2;
use tickreel_protocol::resource::{
    Ledger, Resource, ResourceOp, ShaderData, SkinData, TextureData, TextureSource,
};
use tickreel_protocol::{Id, Skin};

use super::{
    Caches, Fallback, Handle, Image, Mesh, ResourceError, Sampling, Shader, Shape, Sound,
    SoundData, Texture,
};

/// Skins are numbered from here, so that they do not change the handles that a game gets.
const FIRST_SKIN: u32 = 1 << 30;

type Result<T, E = ResourceError> = std::result::Result<T, E>;

/// A game's live resources. A [`Context`](crate::Context) dereferences to this.
///
/// Handles work at once, and what they name survives the loss of the GL context. All of a tick's
/// changes take effect before its frame is drawn.
pub struct Resources {
    pub(crate) ledger: Ledger,
    pub(crate) ops: Vec<ResourceOp>,
    pub(crate) caches: Caches,
    free: Vec<Id>,
    pub(crate) slots: u32,
    skins: u32,
    /// Whether to draw text, maps and models as release 0.1.0 did, so that its reels can be compared.
    pub(crate) as_first_release: bool,
    /// While a frame is being drawn it may already use a resource, so destruction waits.
    drawing: bool,
    doomed: Vec<Id>,
}

crate::brief_debug!(Resources, |it| live: it.ledger.len(), bytes: it.ledger.byte_size());

impl Resources {
    /// A game has only the one in its context: a second would hand out the same handles.
    pub(crate) fn new() -> Self {
        Self {
            ledger: Ledger::default(),
            ops: Vec::new(),
            caches: Caches::default(),
            free: Vec::new(),
            slots: 0,
            skins: 0,
            as_first_release: false,
            drawing: false,
            doomed: Vec::new(),
        }
    }

    /// Makes a texture from an image.
    pub fn texture(&mut self, image: &Image, sampling: Sampling) -> Result<Texture> {
        self.create(image_texture(image, sampling))
    }

    /// Makes a render target, which [`Frame::target`](crate::draw::Frame::target) draws to anew in each frame.
    pub fn target(&mut self, size: UVec2, sampling: Sampling) -> Result<Texture> {
        self.create(Resource::Texture {
            data: TextureData {
                size,
                sampling,
                source: TextureSource::Target,
            },
        })
    }

    /// Makes a mesh.
    pub fn mesh(&mut self, shape: impl Borrow<Shape>) -> Result<Mesh> {
        self.create(Resource::Mesh {
            data: shape.borrow().to_data(),
        })
    }

    /// Makes a custom shader from GLSL ES 1.00 that defines `vec4 effect(vec4 color, vec2 uv)`.
    /// If it does not compile, the error is logged with its line and `fallback` is used.
    pub fn shader(&mut self, source: &str, fallback: Fallback) -> Result<Shader> {
        self.create(Resource::Shader {
            data: ShaderData {
                source: source.to_owned(),
                fallback,
            },
        })
    }

    /// Makes a sound.
    pub fn sound(&mut self, data: SoundData) -> Result<Sound> {
        self.create(Resource::Sound { data })
    }

    /// A texture's width and height.
    #[inline]
    pub fn texture_size(&self, texture: Texture) -> Result<UVec2> {
        Ok(self.ledger.texture(texture)?.size)
    }

    /// Overwrites the part of a texture whose top left is `origin`.
    pub fn write_texture(&mut self, texture: Texture, origin: UVec2, image: &Image) -> Result<()> {
        self.apply(ResourceOp::WriteTexture {
            texture,
            origin,
            size: image.size(),
            pixels: image.premultiplied(),
        })
    }

    /// Gives a texture another image, of any size.
    pub fn replace_texture(&mut self, texture: Texture, image: &Image) -> Result<()> {
        let resource = image_texture(image, self.ledger.texture(texture)?.sampling);
        self.apply(ResourceOp::Replace {
            id: texture.id(),
            resource,
        })
    }

    /// Gives a render target another size.
    pub fn resize_target(&mut self, target: Texture, size: UVec2) -> Result<()> {
        let data = TextureData {
            size,
            sampling: self.ledger.texture(target)?.sampling,
            source: TextureSource::Target,
        };
        self.apply(ResourceOp::Replace {
            id: target.id(),
            resource: Resource::Texture { data },
        })
    }

    /// Gives a mesh another shape. For one that changes in every tick,
    /// [`Scene::geometry`](crate::draw::Scene::geometry) is cheaper.
    pub fn replace_mesh(&mut self, mesh: Mesh, shape: impl Borrow<Shape>) -> Result<()> {
        self.apply(ResourceOp::Replace {
            id: mesh.id(),
            resource: Resource::Mesh {
                data: shape.borrow().to_data(),
            },
        })
    }

    /// Gives a shader other source.
    pub fn replace_shader(&mut self, shader: Shader, source: &str) -> Result<()> {
        let data = ShaderData {
            source: source.to_owned(),
            fallback: self.ledger.shader(shader)?.fallback,
        };
        self.apply(ResourceOp::Replace {
            id: shader.id(),
            resource: Resource::Shader { data },
        })
    }

    /// Names a resource, for tools to show.
    pub fn name(&mut self, resource: impl Handle, name: impl Into<String>) -> Result<()> {
        self.apply(ResourceOp::Name {
            id: resource.id(),
            name: name.into(),
        })
    }

    /// Whether a handle still names something.
    pub fn is_alive<H: Handle>(&self, resource: H) -> bool {
        self.ledger.get(H::KIND, resource.id()).is_ok()
    }

    /// Frees a resource. Called while drawing, it takes effect in the next tick.
    pub fn destroy<H: Handle>(&mut self, resource: H) -> Result<()> {
        self.ledger.get(H::KIND, resource.id())?;
        if self.drawing {
            self.doomed.push(resource.id());
            return Ok(());
        }
        self.destroy_now(resource.id())
    }

    pub(crate) fn begin_tick(&mut self) {
        self.drawing = false;
        for index in 0..self.doomed.len() {
            if let Err(error) = self.destroy_now(self.doomed[index]) {
                log::warn!("{error}");
            }
        }
        self.doomed.clear();
    }

    pub(crate) fn begin_draw(&mut self) {
        self.drawing = true;
    }

    pub(crate) fn create<H: Handle>(&mut self, resource: Resource) -> Result<H> {
        let id = self.free.last().copied().unwrap_or(Id {
            index: self.slots,
            generation: 0,
        });
        self.apply(ResourceOp::Create { id, resource })?;
        if self.free.pop().is_none() {
            self.slots += 1;
        }
        Ok(H::from_id(id))
    }

    pub(crate) fn create_skin(&mut self, data: SkinData) -> Result<Skin> {
        let id = Id {
            index: FIRST_SKIN + self.skins,
            generation: 0,
        };
        let resource = Resource::Skin { data };
        self.apply(ResourceOp::Create { id, resource })?;
        self.skins += 1;
        Ok(Skin::from_id(id))
    }

    /// Makes another texture of the same image, with which it shares its memory.
    pub(crate) fn twin_texture(&mut self, texture: Texture) -> Result<Texture> {
        let data = self.ledger.texture(texture)?.clone();
        self.create(Resource::Texture { data })
    }

    fn destroy_now(&mut self, id: Id) -> Result<()> {
        self.apply(ResourceOp::Destroy { id })?;
        // A slot that has run out of generations is retired.
        self.free.extend(
            id.generation
                .checked_add(1)
                .filter(|_| id.index < FIRST_SKIN)
                .map(|generation| Id { generation, ..id }),
        );
        Ok(())
    }

    pub(crate) fn apply(&mut self, op: ResourceOp) -> Result<()> {
        self.ledger.apply(&op)?;
        self.ops.push(op);
        Ok(())
    }
}

fn image_texture(image: &Image, sampling: Sampling) -> Resource {
    let source = TextureSource::Image {
        pixels: image.premultiplied(),
    };
    Resource::Texture {
        data: TextureData {
            size: image.size(),
            sampling,
            source,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reused_slot_does_not_revive_an_old_handle() {
        let mut resources = Resources::new();
        let old = resources.mesh(Shape::cube(1.0)).unwrap();
        resources.destroy(old).unwrap();
        let new = resources.mesh(Shape::cube(2.0)).unwrap();
        assert_eq!(new.id().index, old.id().index);
        assert!(matches!(
            resources.destroy(old),
            Err(ResourceError::Stale { .. })
        ));
        assert!(resources.is_alive(new));
    }
}
