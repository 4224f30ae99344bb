//! What a texture is made from and how it is sampled.

use glam::UVec2;

use super::{MAX_TEXTURE_SIDE, ResourceError};
use crate::wire::Blob;

crate::wire! {
    /// How texels are mixed when a texture is drawn at another size.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Filter {
        /// Bilinear.
        #[default]
        Linear,
        /// Not at all, for pixel art.
        Nearest,
    }

    /// What lies past a texture's edge.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Wrap {
        /// The edge, continued.
        #[default]
        Clamp,
        /// The texture again.
        Repeat,
    }

    /// How a texture is read. Every choice works at every size.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Sampling {
        /// How texels are mixed.
        pub filter: Filter,
        /// What lies past the edge.
        pub wrap: Wrap,
        /// Whether smaller copies are kept, against shimmer at a distance.
        pub mipmaps: bool,
    }

    /// Where a texture's texels come from.
    #[derive(Clone, Debug, PartialEq)]
    pub enum TextureSource {
        /// From the game.
        Image {
            /// Premultiplied RGBA, top row first.
            pixels: Blob,
        },
        /// From each frame's own drawing; see [`Command::Target`](crate::frame::Command).
        Target,
        /// From drawing that is done once, and again whenever one of its inputs changes.
        Baked {
            /// A frame without `Stage` or `Target`, drawn as on a target at fraction 1.
            commands: Blob,
        },
        /// From a movie, which the renderer decodes.
        Movie {
            /// An MP4 file with an H.264 track of the texture's size.
            file: Blob,
            /// The frame that shows, counted from 0.
            frame: u32,
        },
    }

    /// All that defines a texture.
    #[derive(Clone, Debug, PartialEq)]
    pub struct TextureData {
        /// The width and height in texels.
        pub size: UVec2,
        /// How it is read.
        pub sampling: Sampling,
        /// Where its texels come from.
        pub source: TextureSource,
    }
}

impl Sampling {
    /// Bilinear and clamped.
    pub const LINEAR: Self = Self {
        filter: Filter::Linear,
        wrap: Wrap::Clamp,
        mipmaps: false,
    };
    /// Sharp texels, clamped.
    pub const NEAREST: Self = Self {
        filter: Filter::Nearest,
        ..Self::LINEAR
    };

    /// Tiling past the edge.
    pub const fn repeating(self) -> Self {
        Self {
            wrap: Wrap::Repeat,
            ..self
        }
    }

    /// With mipmaps.
    pub const fn mipmapped(self) -> Self {
        Self {
            mipmaps: true,
            ..self
        }
    }
}

impl Default for Sampling {
    fn default() -> Self {
        Self::LINEAR
    }
}

impl TextureData {
    /// The bytes that a texture of `size` takes, or an error if no texture can have that size.
    pub fn byte_size(size: UVec2) -> Result<usize, ResourceError> {
        if size.min_element() == 0 || size.max_element() > MAX_TEXTURE_SIDE {
            return Err(ResourceError::TextureSize(size));
        }
        Ok(size.x as usize * size.y as usize * 4)
    }

    pub(super) fn check(&self) -> Result<(), ResourceError> {
        match &self.source {
            TextureSource::Image { pixels } => check_pixels(self.size, pixels),
            _ => Self::byte_size(self.size).map(drop),
        }
    }

    pub(super) fn show_frame(&mut self, wanted: u32) -> Result<(), ResourceError> {
        let TextureSource::Movie { frame, .. } = &mut self.source else {
            return Err(ResourceError::Unchangeable);
        };
        *frame = wanted;
        Ok(())
    }

    pub(super) fn write(
        &mut self,
        origin: UVec2,
        size: UVec2,
        patch: &[u8],
    ) -> Result<(), ResourceError> {
        let TextureSource::Image { pixels } = &mut self.source else {
            return Err(ResourceError::Unchangeable);
        };
        check_pixels(size, patch)?;
        if origin.saturating_add(size).cmpgt(self.size).any() {
            return Err(ResourceError::RegionOutside {
                origin,
                size,
                texture: self.size,
            });
        }
        let rows = pixels
            .make_mut()
            .chunks_exact_mut(self.size.x as usize * 4)
            .skip(origin.y as usize);
        for (row, new) in rows.zip(patch.chunks_exact(size.x as usize * 4)) {
            row[origin.x as usize * 4..][..new.len()].copy_from_slice(new);
        }
        Ok(())
    }
}

fn check_pixels(size: UVec2, pixels: &[u8]) -> Result<(), ResourceError> {
    if TextureData::byte_size(size)? != pixels.len() {
        return Err(ResourceError::PixelCount {
            size,
            bytes: pixels.len(),
        });
    }
    Ok(())
}
