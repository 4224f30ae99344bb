//! Pixels in memory.

use std::fmt;
use std::io::Cursor;

use glam::{UVec2, uvec2};
use image::{DynamicImage, ImageDecoder, ImageReader};
use tickreel_protocol::Color;
use tickreel_protocol::resource::{ResourceError, TextureData};
use tickreel_protocol::wire::Blob;

/// A picture with straight alpha, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    pixels: Vec<Color>,
}

/// Bytes that are not a usable image.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// They start like no format that is read.
    #[cfg_attr(
        feature = "images",
        error("not a PNG, JPEG, GIF, BMP, TGA or WebP image")
    )]
    #[cfg_attr(
        not(feature = "images"),
        error("not a PNG or JPEG image; GIF, BMP, TGA and WebP need the `images` feature")
    )]
    Unknown,
    /// The decoder gave up.
    #[error("the image is damaged: {0}")]
    Damaged(String),
    /// No texture can hold it.
    #[error(transparent)]
    Size(#[from] ResourceError),
}

impl Image {
    /// An image of one colour.
    pub fn filled(size: UVec2, color: Color) -> Self {
        Self::from_fn(size, |_| color)
    }

    /// An image whose pixels `paint` gives, row by row.
    pub fn from_fn(size: UVec2, paint: impl FnMut(UVec2) -> Color) -> Self {
        let positions = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y)));
        Self {
            size,
            pixels: positions.map(paint).collect(),
        }
    }

    /// An image from RGBA bytes.
    pub fn from_rgba(size: UVec2, bytes: &[u8]) -> Result<Self, ImageError> {
        if TextureData::byte_size(size)? != bytes.len() {
            return Err(ResourceError::PixelCount {
                size,
                bytes: bytes.len(),
            }
            .into());
        }
        Ok(Self {
            size,
            pixels: bytemuck::cast_slice(bytes).to_vec(),
        })
    }

    /// Decodes a PNG or JPEG file, turned upright if it says how. The `images` feature adds GIF, BMP,
    /// TGA and WebP.
    pub fn decode(file: &[u8]) -> Result<Self, ImageError> {
        let damaged = |error: image::ImageError| ImageError::Damaged(error.to_string());
        // TGA has no signature, only a header that must make sense.
        let is_tga = matches!(
            file,
            [
                _,
                0 | 1,
                1..=3 | 9..=11,
                _,
                _,
                _,
                _,
                0 | 15 | 16 | 24 | 32,
                _,
                _,
                _,
                _,
                _,
                _,
                _,
                _,
                8 | 15 | 16 | 24 | 32,
                ..,
            ]
        );
        let mut formats = image::guess_format(file)
            .into_iter()
            .chain(is_tga.then_some(image::ImageFormat::Tga));
        let format = formats.find(|format| format.reading_enabled());
        let mut reader =
            ImageReader::with_format(Cursor::new(file), format.ok_or(ImageError::Unknown)?);
        let mut limits = image::Limits::default();
        limits.max_alloc = Some(2 << 30);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        TextureData::byte_size(decoder.dimensions().into())?;
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut decoded = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        decoded.apply_orientation(orientation);
        let decoded = decoded.into_rgba8();
        Self::from_rgba(decoded.dimensions().into(), &decoded)
    }

    /// The image as a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, ImageError> {
        TextureData::byte_size(self.size)?;
        let mut file = Cursor::new(Vec::new());
        image::write_buffer_with_format(
            &mut file,
            self.as_rgba(),
            self.size.x,
            self.size.y,
            image::ColorType::Rgba8,
            image::ImageFormat::Png,
        )
        .map_err(|error| ImageError::Damaged(error.to_string()))?;
        Ok(file.into_inner())
    }

    /// The width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The pixel at `position`, unless that is outside.
    pub fn get(&self, position: UVec2) -> Option<Color> {
        self.index(position).map(|index| self.pixels[index])
    }

    /// Changes the pixel at `position`, unless that is outside.
    pub fn set(&mut self, position: UVec2, color: Color) {
        if let Some(index) = self.index(position) {
            self.pixels[index] = color;
        }
    }

    /// All pixels.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// All pixels, for changing.
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        &mut self.pixels
    }

    /// All pixels as RGBA bytes.
    pub fn as_rgba(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    pub(super) fn premultiplied(&self) -> Blob {
        self.pixels
            .iter()
            .map(|color| color.premultiplied())
            .collect::<Vec<_>>()
            .into_flattened()
            .into()
    }

    fn index(&self, position: UVec2) -> Option<usize> {
        position
            .cmplt(self.size)
            .all()
            .then(|| position.y as usize * self.size.x as usize + position.x as usize)
    }
}

/// A GIF's frames, each with its seconds. They may come to `limit` pixels.
#[cfg(feature = "images")]
pub fn decode_frames(file: &[u8], limit: u64) -> Result<Vec<(Image, f32)>, String> {
    use image::AnimationDecoder;
    let damaged = |error: image::ImageError| ImageError::Damaged(error.to_string()).to_string();
    let mut decoder = image::codecs::gif::GifDecoder::new(Cursor::new(file)).map_err(damaged)?;
    decoder
        .set_limits(image::Limits::default())
        .map_err(damaged)?;
    let size = UVec2::from(decoder.dimensions());
    let pixels = TextureData::byte_size(size).map_err(|error| error.to_string())? as u64 / 4;
    let frames = decoder.into_frames().zip(1..).map(|(frame, count)| {
        if pixels * count > limit {
            return Err(format!("its frames have over {limit} pixels"));
        }
        let frame = frame.map_err(damaged)?;
        let seconds = std::time::Duration::from(frame.delay()).as_secs_f32();
        let image = Image::from_rgba(size, frame.buffer()).map_err(|error| error.to_string())?;
        // As in a browser, a frame that asks for next to no time gets a tenth of a second.
        Ok((image, if seconds < 0.015 { 0.1 } else { seconds }))
    });
    frames.collect()
}

/// Says which feature GIFs need.
#[cfg(not(feature = "images"))]
pub fn decode_frames(_: &[u8], _: u64) -> Result<Vec<(Image, f32)>, String> {
    Err(ImageError::Unknown.to_string())
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_comes_back_whole_and_a_cut_one_is_an_error() {
        let image = Image::from_fn(uvec2(3, 2), |at| {
            Color::rgba(at.x as u8, at.y as u8, 9, 100)
        });
        let file = image.to_png().unwrap();
        assert_eq!(Image::decode(&file).unwrap(), image);
        // The last bytes are checksums and the end marker, which no pixel needs.
        assert!((0..file.len() - 21).all(|end| Image::decode(&file[..end]).is_err()));
    }
}
