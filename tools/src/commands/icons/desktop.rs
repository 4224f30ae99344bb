//! The icon files of Windows and macOS, each of which holds every size.

use anyhow::Result;
use icns::{IconFamily, IconType, PixelFormat};
use ico::{IconDir, IconDirEntry, IconImage, ResourceType};

use super::{Art, Set};

pub(super) fn windows(art: &Art) -> Result<Set> {
    let mut icon = IconDir::new(ResourceType::Icon);
    let mut file = Vec::new();
    for side in [16, 20, 24, 32, 40, 48, 64, 256] {
        let image = IconImage::from_rgba_data(side, side, art.at(side).as_rgba().into());
        // Not every part of Windows takes a PNG at the smaller sizes.
        icon.add_entry(match side {
            256 => IconDirEntry::encode_as_png(&image)?,
            _ => IconDirEntry::encode_as_bmp(&image)?,
        });
    }
    icon.write(&mut file)?;
    Ok(vec![("icon.ico".into(), file)])
}

/// The ten pictures of an iconset: five sizes in points, each at two scales.
pub(super) fn macos(art: &Art) -> Result<Set> {
    let mut icon = IconFamily::new();
    let mut file = Vec::new();
    for kind in [
        IconType::RGB24_16x16,
        IconType::RGBA32_16x16_2x,
        IconType::RGB24_32x32,
        IconType::RGBA32_32x32_2x,
        IconType::RGBA32_128x128,
        IconType::RGBA32_128x128_2x,
        IconType::RGBA32_256x256,
        IconType::RGBA32_256x256_2x,
        IconType::RGBA32_512x512,
        IconType::RGBA32_512x512_2x,
    ] {
        let side = kind.pixel_width();
        let image =
            icns::Image::from_data(PixelFormat::RGBA, side, side, art.at(side).as_rgba().into())?;
        icon.add_icon_with_type(&image, kind)?;
    }
    icon.write(&mut file)?;
    Ok(vec![("icon.icns".into(), file)])
}
