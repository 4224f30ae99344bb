//! The objects of a recording context.

use std::collections::HashMap;

use super::Misuse;
use super::glsl::Declaration;
use super::misuse::require;
use crate::gl::{Caps, ContextId, Name, ObjectKind, Sampling};

/// Enough for a side of 2^19 texels.
const LEVELS: usize = 20;

pub(super) struct Texture {
    pub(super) levels: [Option<[i32; 2]>; LEVELS],
    /// In the order of `TextureParameter`.
    pub(super) sampling: [Sampling; 4],
    pub(super) auto_mipmap: bool,
}

impl Default for Texture {
    fn default() -> Self {
        use Sampling::{Linear, NearestMipmapLinear, Repeat};
        Self {
            levels: [None; LEVELS],
            sampling: [Linear, NearestMipmapLinear, Repeat, Repeat],
            auto_mipmap: false,
        }
    }
}

pub(super) fn is_power_of_two(size: [i32; 2]) -> bool {
    size.iter().all(|side| side.count_ones() <= 1)
}

impl Texture {
    /// Derives the other levels from the first.
    pub(super) fn generate_mipmaps(&mut self) {
        let Some(size) = self.levels[0] else { return };
        for (level, place) in self.levels.iter_mut().enumerate().skip(1) {
            *place = (size[0].max(size[1]) >> level > 0)
                .then(|| size.map(|side| (side >> level).max(1)));
        }
    }

    pub(super) fn is_mipmapped(&self) -> bool {
        !matches!(self.sampling[1], Sampling::Nearest | Sampling::Linear)
    }

    /// Whether sampling it gives its texels rather than black.
    pub(super) fn is_complete(&self, caps: &Caps) -> bool {
        let Some(size @ [(1..), (1..)]) = self.levels[0] else {
            return false;
        };
        let [.., wrap_s, wrap_t] = self.sampling;
        let mipmapped = self.is_mipmapped();
        let simple = !mipmapped && [wrap_s, wrap_t] == [Sampling::ClampToEdge; 2];
        let size_allowed =
            caps.any_texture_size || is_power_of_two(size) || (simple && caps.any_clamped_size);
        let last = if mipmapped {
            size[0].max(size[1]).ilog2()
        } else {
            0
        };
        let has_level = |level: u32| {
            self.levels.get(level as usize)
                == Some(&Some(size.map(|side: i32| (side >> level).max(1))))
        };
        size_allowed && (0..=last).all(has_level)
    }
}

#[derive(Default)]
pub(super) struct Framebuffer {
    pub(super) color: Option<Name>,
    pub(super) depth: Option<Name>,
}

pub(super) struct Uniform {
    pub(super) declaration: Declaration,
    /// Its location, once that has been asked for.
    pub(super) index: Option<u32>,
    /// The bits last stored in it.
    pub(super) value: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Program {
    /// The vertex and the fragment shader.
    pub(super) stages: [Option<Name>; 2],
    pub(super) bindings: Vec<(String, u32)>,
    pub(super) linked: bool,
    /// A bit for each attribute that it reads.
    pub(super) attributes: u32,
    pub(super) uniforms: Vec<Uniform>,
}

/// The live objects of one kind.
pub(super) struct Pool<T> {
    context: ContextId,
    kinds: &'static [ObjectKind],
    live: HashMap<Name, T>,
}

impl<T: Default> Pool<T> {
    fn new(context: ContextId, kinds: &'static [ObjectKind]) -> Self {
        Self {
            context,
            kinds,
            live: HashMap::new(),
        }
    }

    fn check(&self, name: Name) -> Result<(), Misuse> {
        require(name.context == self.context, Misuse::ForeignObject)?;
        require(self.kinds.contains(&name.kind), Misuse::WrongKind)
    }

    pub(super) fn get(&self, name: Name) -> Result<&T, Misuse> {
        self.check(name)?;
        self.live.get(&name).ok_or(Misuse::DeletedObject)
    }

    pub(super) fn get_mut(&mut self, name: Name) -> Result<&mut T, Misuse> {
        self.check(name)?;
        self.live.get_mut(&name).ok_or(Misuse::DeletedObject)
    }

    /// Passes on a name that may be bound: a live one, or none.
    pub(super) fn bindable(&self, name: Option<Name>) -> Result<Option<Name>, Misuse> {
        name.map(|name| self.get(name).map(|_| name)).transpose()
    }

    fn set_alive(&mut self, name: Name, alive: bool) -> Result<(), Misuse> {
        if alive {
            self.live.insert(name, T::default());
        } else {
            self.get(name)?;
            self.live.remove(&name);
        }
        Ok(())
    }
}

pub(super) struct Objects {
    pub(super) textures: Pool<Texture>,
    pub(super) buffers: Pool<Vec<u8>>,
    pub(super) framebuffers: Pool<Framebuffer>,
    /// The size of each, once it has storage.
    pub(super) renderbuffers: Pool<Option<[i32; 2]>>,
    /// The interface of each, once it has compiled.
    pub(super) shaders: Pool<Option<Vec<Declaration>>>,
    pub(super) programs: Pool<Program>,
    pub(super) count: usize,
}

impl Objects {
    pub(super) fn new(context: ContextId) -> Self {
        Self {
            textures: Pool::new(context, &[ObjectKind::Texture]),
            buffers: Pool::new(context, &[ObjectKind::Buffer]),
            framebuffers: Pool::new(context, &[ObjectKind::Framebuffer]),
            renderbuffers: Pool::new(context, &[ObjectKind::Renderbuffer]),
            shaders: Pool::new(
                context,
                &[ObjectKind::VertexShader, ObjectKind::FragmentShader],
            ),
            programs: Pool::new(context, &[ObjectKind::Program]),
            count: 0,
        }
    }

    /// Creates or deletes an object.
    pub(super) fn set_alive(&mut self, name: Name, alive: bool) -> Result<(), Misuse> {
        match name.kind {
            ObjectKind::Texture => self.textures.set_alive(name, alive),
            ObjectKind::Buffer => self.buffers.set_alive(name, alive),
            ObjectKind::Framebuffer => self.framebuffers.set_alive(name, alive),
            ObjectKind::Renderbuffer => self.renderbuffers.set_alive(name, alive),
            ObjectKind::VertexShader | ObjectKind::FragmentShader => {
                self.shaders.set_alive(name, alive)
            }
            ObjectKind::Program => self.programs.set_alive(name, alive),
        }?;
        self.count = if alive {
            self.count + 1
        } else {
            self.count - 1
        };
        Ok(())
    }
}
