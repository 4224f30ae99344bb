//! Sheets that are made of separate pictures, as a GIF or an Aseprite file has them.

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};
use tickreel_logic::draw::Color;
use tickreel_logic::kit::{Document, decode_frames};
use tickreel_logic::math::{UVec2, uvec2};
use tickreel_logic::resource::{Image, MAX_TEXTURE_SIDE};

use super::{SheetData, atlas_file, sheet_file};

/// The most pixels in all of a file's frames together.
const MAX_PIXELS: u64 = 1 << 26;

impl Asset for SheetData {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let bytes = files.bytes(path)?;
        if is_aseprite(&bytes) {
            #[cfg(feature = "aseprite")]
            return files.load::<super::Aseprite>(path)?.sheet(None);
            #[cfg(not(feature = "aseprite"))]
            return Err(path.error("Aseprite's own files need the `aseprite` feature"));
        } else if bytes.starts_with(b"GIF8") {
            let frames = decode_frames(&bytes, MAX_PIXELS).map_err(|error| path.error(error))?;
            let size = frames.first().map_or(UVec2::ONE, |it| it.0.size());
            Self::of_frames(path, size, frames.len(), frames.into_iter().map(Ok))
        } else if path.has_extension("atlas") || path.as_str().ends_with(".atlas.txt") {
            atlas_file::load(path, files)
        } else {
            let document = Document::parse(path, files.load(path)?)?;
            sheet_file::read(&document, files).map_err(|flaw| document.locate(flaw))
        }
    }
}

fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// An image, which may be the first frame of an Aseprite file.
pub(crate) fn first_frame(path: &AssetPath, files: &mut Files<'_>) -> Result<Image, AssetError> {
    if !is_aseprite(&files.bytes(path)?) {
        return files.load(path);
    }
    let sheet: SheetData = files.load(path)?;
    Ok(Image::from_fn(sheet.largest_frame().as_uvec2(), |at| {
        sheet.image.get(at).unwrap_or(Color::TRANSPARENT)
    }))
}

impl SheetData {
    /// Lays out `count` pictures of one size, each with its seconds, a pixel apart.
    pub(super) fn of_frames(
        path: &AssetPath,
        size: UVec2,
        count: usize,
        frames: impl Iterator<Item = Result<(Image, f32), AssetError>>,
    ) -> Result<Self, AssetError> {
        let step = size + 1;
        let columns = ((count as f32 * step.y as f32 / step.x as f32).sqrt().ceil() as u32)
            .clamp(1, count.max(1) as u32);
        let whole = uvec2(columns, (count as u32).div_ceil(columns))
            .saturating_mul(step)
            .saturating_sub(UVec2::ONE);
        let pixels = u64::from(size.x) * u64::from(size.y) * count as u64;
        if pixels == 0 || pixels > MAX_PIXELS || whole.max_element() > MAX_TEXTURE_SIDE {
            return Err(path.error(format_args!(
                "it has {count} frames of {}x{}, and a sheet holds from 1 to {MAX_PIXELS} pixels",
                size.x, size.y
            )));
        }
        let mut sheet = Self::spaced_grid(Image::filled(whole, Color::TRANSPARENT), size, 0, 1);
        sheet.frames.truncate(count);
        for (place, frame) in sheet.frames.iter_mut().zip(frames) {
            let image;
            (image, place.seconds) = frame?;
            paste(&mut sheet.image, &image, place.area.min.as_uvec2());
        }
        Ok(sheet)
    }
}

/// `part` must fit.
pub(super) fn paste(whole: &mut Image, part: &Image, corner: UVec2) {
    let rows = whole.size().x as usize;
    let targets = whole.pixels_mut().chunks_mut(rows).skip(corner.y as usize);
    for (target, row) in targets.zip(part.pixels().chunks(part.size().x as usize)) {
        target[corner.x as usize..][..row.len()].copy_from_slice(row);
    }
}
