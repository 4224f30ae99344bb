//! The JSON that Aseprite and TexturePacker write, in its hash and array forms.

use std::collections::BTreeMap;

use tickreel_logic::asset::Files;
use tickreel_logic::kit::{Document, Element, Flaw};
use tickreel_logic::math::{Rect, Vec2, vec2};
use tickreel_logic::resource::Image;

use super::sheet::{Clip, DEFAULT_SECONDS, SheetFrame};
use super::{Repeat, SheetData};

/// The most frames in all of a sheet's animations together.
pub(super) const MAX_CLIP_FRAMES: usize = 1 << 22;

pub(super) fn read(
    Document { path, root, .. }: &Document,
    files: &mut Files<'_>,
) -> Result<SheetData, Flaw> {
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
    let image: Image = files.load(&path.exported_sibling(image)?)?;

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
    let mut clips = listed_clips(root, &frames);
    let mut total = 0;
    for tag in meta.iter().flat_map(|meta| meta.children("frameTags")) {
        let clip = tagged_clip(tag, frames.len(), MAX_CLIP_FRAMES - total)?;
        total += clip.frames.len();
        clips.push(clip);
    }
    Ok(SheetData {
        image,
        frames,
        clips,
        slices: Vec::new(),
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
        turns: rotated.into(),
        anchor,
        full_size,
        seconds,
    })
}

/// It may come to `room` frames.
fn tagged_clip(tag: &Element, count: usize, room: usize) -> Result<Clip, Flaw> {
    let direction = tag
        .attribute("direction")
        .unwrap_or_default()
        .to_ascii_lowercase();
    let read = Tag {
        from: tag.need("from")?,
        to: tag.need("to")?,
        name: tag.need("name")?,
        bounces: direction.starts_with("pingpong"),
        is_reversed: direction.ends_with("reverse"),
        passes: tag.get("repeat")?.unwrap_or(0),
    };
    read.unroll(count, room).map_err(|cause| tag.flaw(cause))
}

/// One of Aseprite's tags.
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) bounces: bool,
    pub(super) is_reversed: bool,
    /// It counts each way of a ping-pong, and 0 is for ever.
    pub(super) passes: usize,
}

impl Tag {
    /// Its frames, in a sheet of `count`. They may come to `room`.
    pub(super) fn unroll(self, count: usize, room: usize) -> Result<Clip, String> {
        let Self {
            name,
            from,
            to,
            bounces,
            is_reversed,
            passes,
        } = self;
        if from > to || to >= count {
            return Err(format!(
                "frames {from} to {to} are not among the sheet's {count}"
            ));
        } else if (to - from + 1).saturating_mul(passes.max(1)) > room {
            return Err(format!(
                "the animations have over {MAX_CLIP_FRAMES} frames between them"
            ));
        }
        let mut pass: Vec<_> = (from..=to).collect();
        if is_reversed {
            pass.reverse();
        }
        let mut frames = pass.clone();
        for _ in 1..passes {
            if bounces {
                pass.reverse();
            }
            frames.extend(&pass[usize::from(bounces)..]);
        }
        let repeat = match passes {
            0 if bounces => Repeat::PingPong,
            0 => Repeat::Loop,
            _ => Repeat::Once,
        };
        Ok(Clip {
            name,
            frames,
            repeat,
        })
    }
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

#[cfg(test)]
mod tests {
    use tickreel_logic::asset::{AssetError, AssetPath, Embedded};
    use tickreel_logic::draw::Color;
    use tickreel_logic::math::UVec2;

    use super::*;

    fn tagged(direction: &str, repeat: u64) -> Result<(Vec<usize>, Repeat), AssetError> {
        let frames = [r#"{"frame":{"x":0,"y":0,"w":1,"h":1}}"#; 3].join(",");
        let tag =
            format!(r#""name":"a","from":0,"to":2,"direction":"{direction}","repeat":"{repeat}""#);
        let text = format!(
            r#"{{"frames":[{frames}],"meta":{{"image":"/art/a.png","frameTags":[{{{tag}}}]}}}}"#
        );
        let source = Embedded::new().file("a.json", text.into_bytes()).file(
            "a.png",
            Image::filled(UVec2::ONE, Color::WHITE).to_png().unwrap(),
        );
        let mut sheet: SheetData = Files::new(&source).load(&AssetPath::new("a.json")?)?;
        let clip = sheet.clips.remove(0);
        Ok((clip.frames, clip.repeat))
    }

    #[test]
    fn a_tag_plays_as_often_as_it_says() {
        for (direction, repeat, frames, end) in [
            ("forward", 0, &[0, 1, 2][..], Repeat::Loop),
            ("pingpong", 0, &[0, 1, 2], Repeat::PingPong),
            ("reverse", 2, &[2, 1, 0, 2, 1, 0], Repeat::Once),
            ("pingpong", 1, &[0, 1, 2], Repeat::Once),
            ("pingpong_reverse", 3, &[2, 1, 0, 1, 2, 1, 0], Repeat::Once),
        ] {
            assert_eq!(tagged(direction, repeat).unwrap(), (frames.into(), end));
        }
        assert!(
            tagged("forward", 1 << 31)
                .unwrap_err()
                .cause()
                .contains("frames between them")
        );
    }
}
