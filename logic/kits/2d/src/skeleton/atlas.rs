//! Where each part lies in a skeleton's image.

use std::collections::BTreeMap;

use tickreel_logic::asset::{AssetError, AssetPath, Files};
use tickreel_logic::kit::{Document, Flaw};
use tickreel_logic::math::{Rect, Vec2, vec2};
use tickreel_logic::resource::Image;

pub(super) struct Part {
    /// In texture coordinates.
    region: Rect,
    rotated: bool,
    /// What is left of it after trimming, within its full size.
    pub(super) trimmed: Rect,
    pub(super) size: Vec2,
}

impl Part {
    /// The texture coordinates of a point of it, from (0, 0) to (1, 1).
    pub(super) fn uv(&self, point: Vec2) -> Vec2 {
        self.region.min
            + self.region.size()
                * if self.rotated {
                    vec2(1.0 - point.y, point.x)
                } else {
                    point
                }
    }
}

pub(super) type Parts = BTreeMap<String, Part>;

/// Reads the atlas that goes with the skeleton at `path`.
pub(super) fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<(Image, Parts), AssetError> {
    let stem = path
        .as_str()
        .rsplit_once('.')
        .map_or(path.as_str(), |(stem, _)| stem);
    let stem = stem.strip_suffix("_ske").unwrap_or(stem);
    let path = AssetPath::new(&format!("{stem}_tex.json"))?;
    let document = Document::parse(&path, files.load(&path)?)?;
    let image: Image = files.load(&match document.root.attribute("imagePath") {
        Some(name) => path.exported_sibling(name)?,
        None => AssetPath::new(&format!("{stem}_tex.png"))?,
    })?;
    let read = || -> Result<Parts, Flaw> {
        let texels = image.size().as_vec2();
        let scale = document.root.number("scale", 1.0)?.max(1e-3);
        let parts = document.root.children("SubTexture").map(|part| {
            let pair = |x, y, default: Vec2| {
                Ok::<_, Flaw>(vec2(part.number(x, default.x)?, part.number(y, default.y)?))
            };
            let corner = pair("x", "y", Vec2::ZERO)?;
            let stored = pair("width", "height", Vec2::ZERO)?;
            let rotated = part.flag("rotated", false);
            let upright = if rotated {
                vec2(stored.y, stored.x)
            } else {
                stored
            };
            let (inset, size) = match pair("frameWidth", "frameHeight", Vec2::ZERO)? {
                full if full.min_element() > 0.0 => (-pair("frameX", "frameY", Vec2::ZERO)?, full),
                _ => (Vec2::ZERO, upright),
            };
            let region = Rect::at(corner / texels, stored / texels);
            let trimmed = Rect::at(inset / scale, upright / scale);
            Ok((
                part.need("name")?,
                Part {
                    region,
                    rotated,
                    trimmed,
                    size: size / scale,
                },
            ))
        });
        parts.collect()
    };
    let parts = read().map_err(|flaw| document.locate(flaw))?;
    Ok((image, parts))
}
