//! Aseprite's own files.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::chunks::slice::SliceKey;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use tickreel_logic::asset::{Asset, AssetError, AssetPath, Blob, Files};
use tickreel_logic::math::{Rect, UVec2, uvec2, vec2};
use tickreel_logic::resource::Image;

use super::sheet_file::{MAX_CLIP_FRAMES, Tag};
use super::{SheetData, Slice};

/// The most pixels in all the cels that are drawn, and the most layers times frames.
const MAX_CEL_PIXELS: u64 = 1 << 28;
const MAX_CELS: usize = 1 << 20;
/// The flag of a layer that is only there to trace from.
const REFERENCE: u16 = 64;

/// An `.aseprite` or `.ase` file whose layers can be picked. To have its visible ones, read it as [`SheetData`].
#[derive(Clone)]
pub struct Aseprite {
    path: AssetPath,
    bytes: Blob,
    layers: Vec<String>,
}

tickreel_logic::brief_debug!(Aseprite, |it| layers: it.layers);

impl Asset for Aseprite {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let bytes = files.bytes(path)?;
        let layers = open(path, &bytes)?
            .layers
            .into_iter()
            .map(|it| it.name)
            .collect();
        Ok(Self {
            path: path.clone(),
            bytes,
            layers,
        })
    }
}

impl Aseprite {
    /// The names of its layers and groups, from the back.
    pub fn layers(&self) -> &[String] {
        &self.layers
    }

    /// Its frames, tags and slices, with the named layers and groups, or with `None` the visible ones.
    pub fn sheet(&self, layers: Option<&[&str]>) -> Result<SheetData, AssetError> {
        let path = &self.path;
        if let Some(name) = layers
            .into_iter()
            .flatten()
            .find(|&&name| self.layers.iter().all(|it| it != name))
        {
            return Err(path.error(format_args!(
                "there is no layer `{name}`: it has {:?}",
                self.layers
            )));
        }
        let mut file = open(path, &self.bytes)?;
        let mut shown = Vec::new();
        let mut groups = Vec::<bool>::new();
        for layer in &file.file.layers {
            groups.truncate(layer.child_level.into());
            let is_visible =
                layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE == 0;
            let is_shown = match layers {
                Some(names) => {
                    names.contains(&layer.name) || is_visible && groups.last() == Some(&true)
                }
                None => is_visible && groups.last() != Some(&false),
            };
            groups.push(is_shown);
            shown.push(is_shown);
        }
        let shown = LayerSelection::Mask(shown);
        let size = uvec2(file.size().0.into(), file.size().1.into());
        let count = file.frames.len();
        let frames = (0..count).map(|frame| {
            render(&mut file, frame, size, &shown)
                .ok_or_else(|| path.error(format_args!("frame {frame} is damaged")))
        });
        let mut sheet = SheetData::of_frames(path, size, count, frames)?;
        let mut room = MAX_CLIP_FRAMES;
        for tag in &file.tags {
            use AnimationDirection::{PingPong, PingPongReverse, Reverse};
            let clip = Tag {
                name: tag.name.clone(),
                from: usize::from(*tag.range.start()),
                to: usize::from(*tag.range.end()),
                bounces: matches!(tag.direction, PingPong | PingPongReverse),
                is_reversed: matches!(tag.direction, Reverse | PingPongReverse),
                passes: tag.repeat.map_or(0, usize::from),
            };
            let clip = clip
                .unroll(count, room)
                .map_err(|cause| path.error(format_args!("tag `{}`: {cause}", tag.name)))?;
            room -= clip.frames.len();
            sheet.clips.push(clip);
        }
        for slice in file.slices() {
            let keys = slice.slice_keys.iter();
            sheet
                .slices
                .extend(keys.map(|key| (slice.name.into(), key.frame_number as usize, key.into())));
        }
        Ok(sheet)
    }
}

impl From<&SliceKey> for Slice {
    fn from(key: &SliceKey) -> Self {
        let rect = |x: i32, y: i32, width: u32, height: u32| {
            Rect::new(x as f32, y as f32, width as f32, height as f32)
        };
        Self {
            area: rect(key.x, key.y, key.width, key.height),
            center: key
                .nine_patch
                .map(|it| rect(it.x, it.y, it.width, it.height)),
            pivot: key.pivot.map(|it| vec2(it.x as f32, it.y as f32)),
        }
    }
}

/// The loader trusts a file's indices and sizes, so those are checked first.
fn open<'a>(path: &AssetPath, bytes: &'a [u8]) -> Result<AsepriteFile<'a>, AssetError> {
    let damaged = || path.error("it is cut short or damaged, or is not an Aseprite file");
    let raw = parse_raw_file(bytes).map_err(|_| damaged())?;
    let chunks = || raw.frames.iter().flat_map(|frame| &frame.chunks);
    let layers = chunks().filter(|it| matches!(it, Chunk::Layer(_))).count();
    for chunk in chunks() {
        match chunk {
            Chunk::Layer(it) if !matches!(it.layer_type, LayerType::Normal | LayerType::Group) => {
                return Err(path.error(format_args!(
                    "`{}` is a tilemap layer: in Aseprite, convert it to a plain one",
                    it.name
                )));
            }
            Chunk::Layer(it) if !can_mix(it.blend_mode) => {
                return Err(path.error(format_args!(
                    "`{}` has the blend mode {:?}: in Aseprite, merge it down",
                    it.name, it.blend_mode
                )));
            }
            Chunk::Cel(it) if usize::from(it.layer_index) >= layers => return Err(damaged()),
            _ => {}
        }
    }
    if layers.saturating_mul(raw.frames.len()) > MAX_CELS {
        return Err(path.error(format_args!(
            "its layers times its frames are over {MAX_CELS}"
        )));
    }
    let file = AsepriteFile::load(bytes).map_err(|_| damaged())?;
    let cels = file.frames.iter().flat_map(|frame| &frame.cels);
    if cels
        .map(|it| u64::from(it.size.0) * u64::from(it.size.1))
        .sum::<u64>()
        > MAX_CEL_PIXELS
    {
        return Err(path.error(format_args!("its cels have over {MAX_CEL_PIXELS} pixels")));
    }
    Ok(file)
}

/// The loader lacks the others, or mixes them otherwise than Aseprite does.
fn can_mix(mode: BlendMode) -> bool {
    use BlendMode::{Color, Hue, Luminosity, Saturation, SoftLight, Unknown};
    !matches!(
        mode,
        Color | Hue | Luminosity | Saturation | SoftLight | Unknown(_)
    )
}

fn render(
    file: &mut AsepriteFile<'_>,
    frame: usize,
    size: UVec2,
    shown: &LayerSelection,
) -> Option<(Image, f32)> {
    let chunks = &file.file.frames[frame].cels;
    let has_opacity = file.file.header.flags & 1 != 0;
    // The loader knows neither a cel's own opacity nor its place in the order.
    for (index, chunk) in chunks.iter().enumerate() {
        let layer = if has_opacity {
            file.file.layers[index].opacity
        } else {
            u8::MAX
        };
        let both = u32::from(layer) * u32::from(chunk.as_ref().map_or(0, |it| it.opacity));
        file.layers[index].opacity = ((both + 127) / 255) as u8;
    }
    file.frames[frame].cels.sort_by_key(|cel| {
        let lift = chunks[cel.layer_index]
            .as_ref()
            .map_or(0, |it| i32::from(it.z_index));
        (cel.layer_index as i32 + lift, lift)
    });
    for cel in &file.frames[frame].cels {
        let mut pixels = vec![0; usize::from(cel.size.0) * usize::from(cel.size.1) * 4];
        let image = &file.images[cel.image_index];
        let is_raw = !image.compressed && file.file.header.color_depth == ColorDepth::Rgba;
        if is_raw && image.data.len() != pixels.len()
            || file.load_image(cel.image_index, &mut pixels).is_err()
        {
            return None;
        }
    }
    let mut pixels = vec![0; size.element_product() as usize * 4];
    file.render_frame(frame, &mut pixels, shown).ok()?;
    Some((
        Image::from_rgba(size, &pixels).ok()?,
        f32::from(file.frames[frame].duration) / 1000.0,
    ))
}
