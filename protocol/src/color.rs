//! Colours.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;

/// A colour with straight (not premultiplied) alpha, a byte a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    /// Opaque white, the tint that changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The colour with its opacity multiplied by `opacity`, from 0 to 1.
    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        Self {
            a: (f32::from(self.a) * opacity + 0.5) as u8,
            ..self
        }
    }

    /// The channels, each from 0 to 1.
    #[inline]
    pub fn to_vec4(self) -> Vec4 {
        Vec4::from_array([self.r, self.g, self.b, self.a].map(f32::from)) / 255.0
    }

    /// The nearest colour to channels from 0 to 1.
    #[inline]
    pub fn from_vec4(channels: Vec4) -> Self {
        let [r, g, b, a] = channels
            .to_array()
            .map(|channel| (channel * 255.0 + 0.5) as u8);
        Self { r, g, b, a }
    }

    /// The RGBA bytes with colour multiplied by alpha, as textures hold them.
    #[inline]
    pub fn premultiplied(self) -> [u8; 4] {
        let [r, g, b] = [self.r, self.g, self.b].map(|channel| scale(channel, self.a));
        [r, g, b, self.a]
    }
}

#[inline]
fn scale(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

impl std::ops::Mul for Color {
    type Output = Self;

    /// Tints one colour by another.
    #[inline]
    fn mul(self, tint: Self) -> Self {
        Self::rgba(
            scale(self.r, tint.r),
            scale(self.g, tint.g),
            scale(self.b, tint.b),
            scale(self.a, tint.a),
        )
    }
}
