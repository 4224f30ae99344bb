//! Resizing images, and writing them as files.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageResult, Rgba32FImage, imageops};
use tickreel::prelude::*;

const JPEG_QUALITY: u8 = 90;

/// The image at another size. The colours of its transparent pixels leave no fringe.
pub(crate) fn resize(image: &Image, size: UVec2) -> Image {
    if image.size() == size {
        return image.clone();
    }
    let weighted = Rgba32FImage::from_fn(image.size().x, image.size().y, |x, y| {
        let color = image
            .get(uvec2(x, y))
            .unwrap_or(Color::TRANSPARENT)
            .to_vec4();
        (color.truncate() * color.w)
            .extend(color.w)
            .to_array()
            .into()
    });
    // Unlike Lanczos, this filter takes no sines, and so gives the same bytes on every machine.
    let resized = imageops::resize(&weighted, size.x, size.y, imageops::CatmullRom);
    Image::from_fn(size, |at| {
        let [r, g, b, alpha] = resized[(at.x, at.y)].0;
        Color::from_vec4((vec3(r, g, b) / alpha.max(1e-6)).extend(alpha))
    })
}

pub(crate) fn png(image: &Image) -> ImageResult<Vec<u8>> {
    encode_png(image.size(), image.as_rgba(), ExtendedColorType::Rgba8)
}

/// A PNG file with no alpha channel.
pub(crate) fn opaque_png(image: &Image) -> ImageResult<Vec<u8>> {
    encode_png(image.size(), &rgb(image), ExtendedColorType::Rgb8)
}

pub(crate) fn jpeg(image: &Image) -> ImageResult<Vec<u8>> {
    let mut file = Vec::new();
    let UVec2 { x, y } = image.size();
    let encoder = JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY);
    encoder.write_image(&rgb(image), x, y, ExtendedColorType::Rgb8)?;
    Ok(file)
}

fn encode_png(size: UVec2, bytes: &[u8], layout: ExtendedColorType) -> ImageResult<Vec<u8>> {
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive)
        .write_image(bytes, size.x, size.y, layout)?;
    Ok(file)
}

fn rgb(image: &Image) -> Vec<u8> {
    let pixels = image.pixels().iter();
    pixels.flat_map(|it| [it.r, it.g, it.b]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_colour_does_not_bleed_into_an_edge() {
        let seen = Color::rgb(200, 0, 0);
        let hidden = Color::rgba(0, 255, 0, 0);
        let image = Image::from_fn(uvec2(6, 2), |at| if at.x < 3 { seen } else { hidden });
        let edge = resize(&image, uvec2(3, 1)).get(uvec2(1, 0)).unwrap();
        assert_eq!((edge.r, edge.g, edge.b), (200, 0, 0));
        assert!(edge.a.abs_diff(128) <= 1, "{edge:?}");
    }
}
