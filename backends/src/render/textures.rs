//! The GL textures that stand for a ledger's images, targets and baked textures.

use std::collections::hash_map::Entry;

use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use tickreel_protocol::resource::{Filter, Sampling, TextureData, TextureSource, Wrap};
use tickreel_protocol::wire::Blob;
use tickreel_protocol::{Color, Handle, Texture};

use super::RenderError;
use super::pipeline::Image;
use super::resample::Fit;
use super::state::State;
use crate::gl::{self, Api, Area, Call, DepthFormat, Name, ObjectKind, TextureParameter};
#[cfg(feature = "movie")]
use crate::video::MovieDecoder;

/// A texture's slot in the ledger, once its handle has been checked. It can also mean plain white.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TextureKey(u64);

impl TextureKey {
    pub(super) const WHITE: Self = Self(u64::MAX);

    #[inline]
    pub(super) fn digest(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn of(texture: Option<Texture>) -> Self {
        texture.map_or(Self::WHITE, |texture| Self(texture.id().index.into()))
    }
}

#[derive(Clone)]
pub(super) struct Resident {
    name: Name,
    size: UVec2,
    sampling: Sampling,
    pub(super) fit: Fit,
    framebuffer: Option<Name>,
    depth: Option<Name>,
    /// Its key among `Textures::shared`.
    shared: Option<usize>,
}

impl Resident {
    /// A texture whose texels are not yet set.
    pub(super) fn new(
        gl: &mut State,
        size: UVec2,
        sampling: Sampling,
    ) -> Result<Self, RenderError> {
        let name = gl.create(ObjectKind::Texture)?;
        gl.edit_texture(name);
        let minify = match (sampling.filter, sampling.mipmaps) {
            (Filter::Nearest, false) => Some(gl::Sampling::Nearest),
            (Filter::Nearest, true) => None,
            (_, false) => Some(gl::Sampling::Linear),
            (_, true) => Some(gl::Sampling::LinearMipmapLinear),
        };
        // `None` stands for the value that GL starts with.
        let magnify = (sampling.filter == Filter::Nearest).then_some(gl::Sampling::Nearest);
        let wrap = (sampling.wrap == Wrap::Clamp).then_some(gl::Sampling::ClampToEdge);
        use TextureParameter::{MagFilter, MinFilter, WrapS, WrapT};
        for (parameter, value) in [
            (MinFilter, minify),
            (MagFilter, magnify),
            (WrapS, wrap),
            (WrapT, wrap),
        ] {
            if let Some(value) = value {
                gl.call(Call::TexParameter(parameter, value));
            }
        }
        if sampling.mipmaps && !gl.caps.framebuffers {
            gl.call(Call::AutoMipmap);
        }
        Ok(Self {
            name,
            size,
            sampling,
            fit: Fit::of(size, sampling, &gl.caps),
            framebuffer: None,
            depth: None,
            shared: None,
        })
    }

    /// Sets all its texels from an image of its size, or with `None` only makes room for them.
    pub(super) fn fill(&self, gl: &mut State, pixels: Option<&[u8]>) {
        let fitted = pixels
            .filter(|_| !self.is_verbatim())
            .map(|pixels| self.fit.apply(pixels, self.size, self.sampling));
        let [width, height] = self.fit.storage.as_ivec2().to_array();
        gl.edit_texture(self.name);
        gl.call(Call::TexImage {
            level: 0,
            width,
            height,
            pixels: fitted.as_deref().or(pixels),
        });
        if pixels.is_some() {
            self.refresh_mipmaps(gl);
        }
    }

    fn is_verbatim(&self) -> bool {
        self.fit.picture == self.size && self.fit.storage == self.size
    }

    /// Overwrites a region, unless scaling or padding means that all of it must be filled again.
    fn write(&self, gl: &mut State, origin: UVec2, size: UVec2, pixels: &[u8]) -> bool {
        let short_of_padding =
            self.fit.picture == self.size && (origin + size).cmplt(self.size).all();
        let possible = self.is_verbatim() || short_of_padding;
        if possible {
            let area = Area {
                x: origin.x as i32,
                y: origin.y as i32,
                ..Area::sized(size.x, size.y)
            };
            gl.edit_texture(self.name);
            gl.call(Call::TexSubImage {
                level: 0,
                area,
                pixels,
            });
            self.refresh_mipmaps(gl);
        }
        possible
    }

    /// Copies part of the bound framebuffer to `to`.
    pub(super) fn copy(&self, gl: &mut State, from: Area, to: [i32; 2]) {
        gl.edit_texture(self.name);
        gl.call(Call::CopyTexSubImage { to, from });
    }

    pub(super) fn refresh_mipmaps(&self, gl: &mut State) {
        if self.sampling.mipmaps && gl.caps.framebuffers {
            gl.edit_texture(self.name);
            gl.call(Call::GenerateMipmap);
        }
    }

    /// Whether it can be drawn to through a framebuffer of its own. ES1 reads the padding of a
    /// padded texture, which only copying can fill.
    pub(super) fn is_attachable(&self, gl: &State) -> bool {
        gl.caps.api == Api::Es2 || (gl.caps.framebuffers && self.fit.picture == self.fit.storage)
    }

    /// Binds its framebuffer, which gets a depth buffer the first time that one is needed.
    pub(super) fn attach(&mut self, gl: &mut State, with_depth: bool) -> Result<(), RenderError> {
        let mut changed = self.framebuffer.is_none();
        if changed {
            self.framebuffer = Some(gl.create(ObjectKind::Framebuffer)?);
        }
        gl.bind_framebuffer(self.framebuffer);
        if changed {
            gl.call(Call::FramebufferTexture(self.name));
        }
        if with_depth && self.depth.is_none() {
            let depth = *self.depth.insert(gl.create(ObjectKind::Renderbuffer)?);
            let format = if gl.caps.deep_depth {
                DepthFormat::Bits24
            } else {
                DepthFormat::Bits16
            };
            let [width, height] = self.fit.storage.as_ivec2().to_array();
            gl.call(Call::BindRenderbuffer(Some(depth)));
            gl.call(Call::RenderbufferStorage {
                format,
                width,
                height,
            });
            gl.call(Call::FramebufferRenderbuffer(depth));
            changed = true;
        }
        if changed && !gl.gl.framebuffer_is_complete() {
            Err(RenderError::Target)
        } else {
            Ok(())
        }
    }

    pub(super) fn size(&self) -> UVec2 {
        self.size
    }

    pub(super) fn image(&self) -> Image {
        let picture = self.fit.picture.as_vec2();
        let storage = self.fit.storage.as_vec2();
        Image {
            name: self.name,
            extent: picture / storage,
            last: (picture - 0.5) / storage,
            mipmapped: self.sampling.mipmaps,
        }
    }

    pub(super) fn delete(self, gl: &mut State) {
        for name in [self.framebuffer, self.depth, Some(self.name)]
            .into_iter()
            .flatten()
        {
            gl.delete(name);
        }
    }
}

/// A texture of one colour, which lasts as long as the context.
pub(crate) fn texel(gl: &mut State, color: Color) -> Result<Image, RenderError> {
    let resident = Resident::new(gl, UVec2::ONE, Sampling::NEAREST)?;
    resident.fill(gl, Some(&color.premultiplied()));
    Ok(resident.image())
}

pub(super) struct Textures {
    residents: FxHashMap<u64, Resident>,
    /// By the address of its pixels, each image that has not changed since it was made: those pixels,
    /// their upload, and how many textures have it. Models often each hold a copy of one image.
    shared: FxHashMap<usize, (Blob, Resident, usize)>,
    #[cfg(feature = "movie")]
    movies: FxHashMap<u64, MovieDecoder>,
    white: Image,
}

impl Textures {
    pub(super) fn new(gl: &mut State) -> Result<Self, RenderError> {
        Ok(Self {
            residents: FxHashMap::default(),
            shared: FxHashMap::default(),
            #[cfg(feature = "movie")]
            movies: FxHashMap::default(),
            white: texel(gl, Color::WHITE)?,
        })
    }

    /// Creates or refills a texture.
    pub(super) fn load(
        &mut self,
        gl: &mut State,
        texture: Texture,
        data: &TextureData,
    ) -> Result<(), RenderError> {
        let key = TextureKey::of(Some(texture)).0;
        if !self.own(key) {
            self.unload(gl, texture);
        }
        if let (TextureSource::Image { pixels }, false) =
            (&data.source, self.residents.contains_key(&key))
            && self.share(gl, key, data, pixels)?
        {
            return Ok(());
        }
        let pixels = match &data.source {
            TextureSource::Image { pixels } => Some(&pixels[..]),
            #[cfg(not(feature = "movie"))]
            TextureSource::Movie { .. } => return Err(RenderError::NoMovies),
            #[cfg(feature = "movie")]
            TextureSource::Movie { file, frame } => Some(
                self.movies
                    .entry(key)
                    .or_insert_with(|| MovieDecoder::new(file.clone(), data.size))
                    .frame(*frame),
            ),
            _ => None,
        };
        match self.residents.get(&key) {
            Some(old)
                if pixels.is_some() && (old.size, old.sampling) == (data.size, data.sampling) =>
            {
                old.fill(gl, pixels)
            }
            _ => {
                if let Some(old) = self.residents.remove(&key) {
                    old.delete(gl);
                }
                let resident = Resident::new(gl, data.size, data.sampling)?;
                resident.fill(gl, pixels);
                self.residents.insert(key, resident);
            }
        }
        Ok(())
    }

    /// Gives a new texture the upload of its pixels, unless that is of another size or sampling.
    fn share(
        &mut self,
        gl: &mut State,
        key: u64,
        data: &TextureData,
        pixels: &Blob,
    ) -> Result<bool, RenderError> {
        let address = pixels.as_ptr().addr();
        let (_, resident, users) = match self.shared.entry(address) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let mut resident = Resident::new(gl, data.size, data.sampling)?;
                resident.fill(gl, Some(pixels));
                resident.shared = Some(address);
                place.insert((pixels.clone(), resident, 0))
            }
        };
        let suits = (resident.size, resident.sampling) == (data.size, data.sampling);
        if suits {
            *users += 1;
            self.residents.insert(key, resident.clone());
        }
        Ok(suits)
    }

    /// Makes a texture's upload its own to change, unless others have it too.
    fn own(&mut self, key: u64) -> bool {
        let Some(Resident {
            shared: shared @ Some(_),
            ..
        }) = self.residents.get_mut(&key)
        else {
            return true;
        };
        let is_alone = |address: &mut usize| self.shared.get(address).is_none_or(|it| it.2 == 1);
        shared
            .take_if(is_alone)
            .is_some_and(|address| self.shared.remove(&address).is_some())
    }

    /// Overwrites a region, unless all of the texture must be filled again.
    pub(super) fn write(
        &mut self,
        gl: &mut State,
        texture: Texture,
        (origin, size): (UVec2, UVec2),
        pixels: &[u8],
    ) -> bool {
        self.own(TextureKey::of(Some(texture)).0)
            && self
                .get(texture)
                .is_some_and(|it| it.write(gl, origin, size, pixels))
    }

    /// Stops decoding a texture's movie, if it has one.
    #[cfg_attr(not(feature = "movie"), expect(unused_variables))]
    pub(super) fn stop_movie(&mut self, texture: Texture) {
        #[cfg(feature = "movie")]
        self.movies.remove(&TextureKey::of(Some(texture)).0);
    }

    pub(super) fn unload(&mut self, gl: &mut State, texture: Texture) {
        let key = TextureKey::of(Some(texture)).0;
        self.own(key);
        let Some(resident) = self.residents.remove(&key) else {
            return;
        };
        match resident.shared.and_then(|it| self.shared.get_mut(&it)) {
            Some((.., users)) => *users -= 1,
            None => resident.delete(gl),
        }
    }

    pub(super) fn get(&self, texture: Texture) -> Option<&Resident> {
        self.residents.get(&TextureKey::of(Some(texture)).0)
    }

    pub(super) fn get_mut(&mut self, texture: Texture) -> Option<&mut Resident> {
        self.residents.get_mut(&TextureKey::of(Some(texture)).0)
    }

    pub(super) fn image(&self, key: TextureKey) -> Image {
        self.residents
            .get(&key.0)
            .map_or(self.white, Resident::image)
    }

    /// How far to keep inside a sprite's part of a pixel map. A pixel whose centre lies on the sprite's
    /// very edge could otherwise round to the neighbouring cell, and show as a seam.
    pub(super) fn margin(&self, key: TextureKey) -> Vec2 {
        match self.residents.get(&key.0) {
            Some(pixel_map) if pixel_map.sampling.filter == Filter::Nearest => {
                (pixel_map.size.as_vec2() * 64.0).recip()
            }
            _ => Vec2::ZERO,
        }
    }
}
