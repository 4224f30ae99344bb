//! The JSON that Aseprite and TexturePacker write, in its hash and array forms.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};
use tickreel_protocol::Rect;

use super::sheet::{Clip, DEFAULT_SECONDS, SheetFrame};
use super::{Repeat, SheetData};
use crate::asset::{Asset, AssetError, AssetPath, Document, Element, Files, Flaw};
use crate::resource::Image;

/// The most frames in all of a sheet's animations together.
const MAX_CLIP_FRAMES: usize = 1 << 22;

impl Asset for SheetData {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let document = Document::parse(path, files.load(path)?)?;
        read(&document, files).map_err(|flaw| document.locate(flaw))
    }
}

fn read(Document { path, root, .. }: &Document, files: &mut Files<'_>) -> Result<SheetData, Flaw> {
    // TexturePacker's Phaser form wraps the sheet in a list.
    let sheet = root.child("textures").unwrap_or(root);
    if root.children("textures").count() > 1 {
        return Err(root.flaw("it holds several textures: export one JSON file for each"));
    }
    let meta = root.child("meta");
    let image = sheet
        .attribute("image")
        .or(meta.and_then(|meta| meta.attribute("image")));
    let image =
        image.ok_or_else(|| root.flaw("this is not a sprite sheet: `meta.image` is missing"))?;
    let image: Image = files.load(
        &path
            .sibling(image)
            .or_else(|_| path.sibling(image.rsplit(['/', '\\']).next().unwrap_or(image)))?,
    )?;

    let entries = sheet.children("frames").flat_map(|frames| {
        let listed = frames
            .child("frame")
            .is_some_and(|area| area.attribute("w").is_some());
        if listed {
            std::slice::from_ref(frames)
        } else {
            &frames.children[..]
        }
    });
    let frames: Vec<_> = entries
        .map(|entry| frame(entry, image.size().as_vec2()))
        .collect::<Result<_, _>>()?;
    let (mut clips, mut total) = (listed_clips(root, &frames), 0);
    for tag in meta.iter().flat_map(|meta| meta.children("frameTags")) {
        let clip = tagged_clip(tag, frames.len())?;
        total += clip.frames.len();
        if total > MAX_CLIP_FRAMES {
            return Err(tag.flaw(format_args!(
                "the animations have over {MAX_CLIP_FRAMES} frames between them"
            )));
        }
        clips.push(clip);
    }
    Ok(SheetData {
        image,
        frames,
        clips,
    })
}

fn frame(entry: &Element, image: Vec2) -> Result<SheetFrame, Flaw> {
    let pair = |child: &str, keys: [&str; 2]| -> Result<Option<Vec2>, Flaw> {
        entry
            .child(child)
            .map(|child| {
                Ok(vec2(
                    child.number(keys[0], 0.0)?,
                    child.number(keys[1], 0.0)?,
                ))
            })
            .transpose()
    };
    let name = entry
        .attribute("filename")
        .unwrap_or(&entry.name)
        .to_owned();
    let (Some(corner), Some(size)) = (pair("frame", ["x", "y"])?, pair("frame", ["w", "h"])?)
    else {
        return Err(entry.flaw("`frame` is missing"));
    };
    let rotated = entry.flag("rotated", false);
    let stored = if rotated { vec2(size.y, size.x) } else { size };
    if corner.min(size).min_element() < 0.0 || (corner + stored).cmpgt(image).any() {
        return Err(entry.flaw(format_args!(
            "frame `{name}` is not inside the {}x{} image",
            image.x, image.y
        )));
    }
    let full_size = pair("sourceSize", ["w", "h"])?.unwrap_or(size);
    let pivot = pair("anchor", ["x", "y"])?
        .or(pair("pivot", ["x", "y"])?)
        .unwrap_or(Vec2::splat(0.5));
    let anchor = pivot * full_size - pair("spriteSourceSize", ["x", "y"])?.unwrap_or_default();
    let seconds = entry.number("duration", DEFAULT_SECONDS * 1000.0)? / 1000.0;
    Ok(SheetFrame {
        name,
        area: Rect::at(corner, size),
        rotated,
        anchor,
        full_size,
        seconds,
    })
}

fn tagged_clip(tag: &Element, count: usize) -> Result<Clip, Flaw> {
    let (from, to): (usize, usize) = (tag.need("from")?, tag.need("to")?);
    if from > to || to >= count {
        return Err(tag.flaw(format_args!(
            "frames {from} to {to} are not among the sheet's {count}"
        )));
    }
    let direction = tag
        .attribute("direction")
        .unwrap_or_default()
        .to_ascii_lowercase();
    let mut frames: Vec<_> = (from..=to).collect();
    if direction.ends_with("reverse") {
        frames.reverse();
    }
    let repeat = match tag.attribute("repeat") {
        Some("1") => Repeat::Once,
        _ if direction.starts_with("pingpong") => Repeat::PingPong,
        _ => Repeat::Loop,
    };
    Ok(Clip {
        name: tag.need("name")?,
        frames,
        repeat,
    })
}

/// An animation may name frames of another sheet of its pack, which are left out here.
fn listed_clips(root: &Element, frames: &[SheetFrame]) -> Vec<Clip> {
    let by_name: BTreeMap<_, _> = frames
        .iter()
        .zip(0..)
        .map(|(frame, index)| (frame.name.as_str(), index))
        .collect();
    let steps = root
        .child("animations")
        .map_or(&[][..], |animations| &animations.children);
    let clips = steps.chunk_by(|a, b| a.name == b.name).map(|steps| Clip {
        name: steps[0].name.clone(),
        frames: steps
            .iter()
            .filter_map(|step| by_name.get(step.text.as_str()).copied())
            .collect(),
        repeat: Repeat::Loop,
    });
    clips.collect()
}
