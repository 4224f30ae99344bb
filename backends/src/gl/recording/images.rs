//! The rules for textures and framebuffers.

use super::Misuse;
use super::misuse::require;
use super::model::{Effect, Model, Outcome, assign};
use super::objects::{Framebuffer, Texture, is_power_of_two};
use crate::gl::{Area, Call, DepthFormat, Sampling, TextureParameter};

impl Model {
    pub(super) fn bound_texture(&mut self) -> Result<&mut Texture, Misuse> {
        let name = self.units[self.active_unit as usize]
            .texture
            .ok_or(Misuse::NoTexture)?;
        self.objects.textures.get_mut(name)
    }

    fn bound_framebuffer(&mut self) -> Result<&mut Framebuffer, Misuse> {
        self.objects
            .framebuffers
            .get_mut(self.framebuffer.ok_or(Misuse::NothingBound)?)
    }

    fn check_size(&self, level: u32, size: [i32; 2]) -> Result<(), Misuse> {
        let longest = self.caps.max_texture_size.checked_shr(level).unwrap_or(0);
        let fits = |side: &i32| u32::try_from(*side).is_ok_and(|side| side <= longest);
        require(longest > 0 && size.iter().all(fits), Misuse::OutOfRange)
    }

    pub(super) fn tex_parameter(
        &mut self,
        parameter: TextureParameter,
        value: Sampling,
    ) -> Outcome {
        let wraps = matches!(value, Sampling::Repeat | Sampling::ClampToEdge);
        let (index, fits) = match parameter {
            TextureParameter::MagFilter => {
                (0, matches!(value, Sampling::Nearest | Sampling::Linear))
            }
            TextureParameter::MinFilter => (1, !wraps),
            TextureParameter::WrapS => (2, wraps),
            TextureParameter::WrapT => (3, wraps),
        };
        require(fits, Misuse::BadConstant)?;
        assign(&mut self.bound_texture()?.sampling[index], value)
    }

    pub(super) fn tex_image(
        &mut self,
        level: u32,
        size: [i32; 2],
        pixels: Option<&[u8]>,
    ) -> Outcome {
        self.check_size(level, size)?;
        let any_size = self.caps.any_texture_size || (self.caps.any_clamped_size && level == 0);
        require(any_size || is_power_of_two(size), Misuse::NotPowerOfTwo)?;
        let bytes = Area {
            x: 0,
            y: 0,
            width: size[0],
            height: size[1],
        }
        .rgba_bytes();
        require(
            pixels.is_none_or(|pixels| Some(pixels.len()) == bytes),
            Misuse::WrongLength,
        )?;
        let texture = self.bound_texture()?;
        *texture
            .levels
            .get_mut(level as usize)
            .ok_or(Misuse::OutOfRange)? = Some(size);
        if level == 0 && texture.auto_mipmap {
            texture.generate_mipmaps();
        }
        Ok(Effect::Changed)
    }

    pub(super) fn check_region(&mut self, level: u32, area: Area) -> Result<(), Misuse> {
        self.check_size(level, [area.width, area.height])?;
        let size = self
            .bound_texture()?
            .levels
            .get(level as usize)
            .copied()
            .flatten();
        let [width, height] = size.ok_or(Misuse::NoStorage)?;
        let inside = (0..=width - area.width).contains(&area.x)
            && (0..=height - area.height).contains(&area.y);
        require(inside, Misuse::OutOfRange)
    }

    pub(super) fn apply_framebuffer(&mut self, call: Call<'_>) -> Outcome {
        require(self.caps.framebuffers, Misuse::MissingExtension)?;
        match call {
            Call::BindFramebuffer(name) => assign(
                &mut self.framebuffer,
                self.objects.framebuffers.bindable(name)?,
            ),
            Call::BindRenderbuffer(name) => assign(
                &mut self.renderbuffer,
                self.objects.renderbuffers.bindable(name)?,
            ),
            Call::RenderbufferStorage {
                format,
                width,
                height,
            } => {
                require(
                    format == DepthFormat::Bits16 || self.caps.deep_depth,
                    Misuse::MissingExtension,
                )?;
                let name = self.renderbuffer.ok_or(Misuse::NothingBound)?;
                self.check_size(0, [width, height])?;
                assign(
                    self.objects.renderbuffers.get_mut(name)?,
                    Some([width, height]),
                )
            }
            Call::FramebufferTexture(name) => {
                self.objects.textures.get(name)?;
                assign(&mut self.bound_framebuffer()?.color, Some(name))
            }
            Call::FramebufferRenderbuffer(name) => {
                self.objects.renderbuffers.get(name)?;
                assign(&mut self.bound_framebuffer()?.depth, Some(name))
            }
            Call::GenerateMipmap => {
                let any_size = self.caps.any_texture_size;
                let texture = self.bound_texture()?;
                let size = texture.levels[0].ok_or(Misuse::IncompleteTexture)?;
                require(any_size || is_power_of_two(size), Misuse::NotPowerOfTwo)?;
                texture.generate_mipmaps();
                Ok(Effect::Changed)
            }
            _ => Err(Misuse::WrongApi),
        }
    }

    /// Whether the bound framebuffer can be drawn to and read.
    pub(super) fn check_framebuffer(&self) -> Result<(), Misuse> {
        let Some(name) = self.framebuffer else {
            return Ok(());
        };
        let Framebuffer { color, depth } = *self.objects.framebuffers.get(name)?;
        let size = self
            .objects
            .textures
            .get(color.ok_or(Misuse::IncompleteFramebuffer)?)?
            .levels[0];
        let depth_size = match depth {
            Some(depth) => *self.objects.renderbuffers.get(depth)?,
            None => size,
        };
        require(
            matches!(size, Some([(1..), (1..)])) && depth_size == size,
            Misuse::IncompleteFramebuffer,
        )
    }
}
