//! Many pictures in one texture.

use tickreel_logic::draw::Sprite;
use tickreel_logic::kit::debug_list;
use tickreel_logic::math::{Rect, UVec2, Vec2, uvec2, vec2};
use tickreel_logic::resource::{Image, ResourceError, Resources, Sampling, Texture};

use super::{Animation, Pose, Repeat};

pub(super) const DEFAULT_SECONDS: f32 = 0.1;

/// A sheet before it has a texture: cut by a grid, or loaded from Aseprite's or TexturePacker's JSON,
/// a libGDX or Spine `.atlas`, a GIF or an Aseprite file.
#[derive(Clone)]
pub struct SheetData {
    pub(super) image: Image,
    pub(super) frames: Vec<SheetFrame>,
    pub(super) clips: Vec<Clip>,
    /// Each with its name, and the frame from which it holds.
    pub(super) slices: Vec<(String, usize, Slice)>,
}

/// A named part of a frame: one of Aseprite's slices, or an atlas's nine-patch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// Where it is, in pixels from the frame's top left.
    pub area: Rect,
    /// The part that stretches, from its own top left.
    pub center: Option<Rect>,
    /// Its pivot, from its own top left.
    pub pivot: Option<Vec2>,
}

tickreel_logic::brief_debug!(SheetData, |it|
    image: it.image,
    frames: it.frames.len(),
    clips: debug_list(|| it.clips.iter().map(|clip| &clip.name)),
);

#[derive(Clone, Debug)]
pub(super) struct SheetFrame {
    pub(super) name: String,
    /// Its top left in the image, and its size when upright.
    pub(super) area: Rect,
    /// How many quarter turns clockwise it is stored.
    pub(super) turns: u8,
    /// The point that sits on the sprite's position, in texels from the upright top left.
    pub(super) anchor: Vec2,
    /// Its size before trimming.
    pub(super) full_size: Vec2,
    pub(super) seconds: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Clip {
    pub(super) name: String,
    pub(super) frames: Vec<usize>,
    pub(super) repeat: Repeat,
}

/// Something that a sheet does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SheetError {
    /// A frame's number is too high.
    #[error("the sheet has {1} frames, so there is no frame {0}")]
    Index(usize, usize),
    /// No frame has this name.
    #[error("the sheet has no frame named `{0}`")]
    Frame(String),
    /// No animation has this name.
    #[error("the sheet has no animation named `{0}`; it has: {1}")]
    Animation(String, String),
}

impl SheetData {
    /// Cuts `image` into frames of `size`, numbered along each row.
    pub fn grid(image: Image, size: UVec2) -> Self {
        Self::spaced_grid(image, size, 0, 0)
    }

    /// As [`grid`](Self::grid), with a `margin` round the image and `spacing` between frames.
    pub fn spaced_grid(image: Image, size: UVec2, margin: u32, spacing: u32) -> Self {
        let frames = grid_cells(image.size(), size, margin, spacing)
            .enumerate()
            .map(|(index, corner)| SheetFrame {
                name: index.to_string(),
                area: Rect::at(corner.as_vec2(), size.as_vec2()),
                turns: 0,
                anchor: size.as_vec2() * 0.5,
                full_size: size.as_vec2(),
                seconds: DEFAULT_SECONDS,
            });
        Self {
            frames: frames.collect(),
            image,
            clips: Vec::new(),
            slices: Vec::new(),
        }
    }

    /// The picture that holds every frame.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Each frame's name, in the file's order.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &str> {
        self.frames.iter().map(|frame| frame.name.as_str())
    }

    /// Each animation's name.
    pub fn animations(&self) -> impl ExactSizeIterator<Item = &str> {
        self.clips.iter().map(|clip| clip.name.as_str())
    }

    /// A slice as it is in a frame.
    pub fn slice(&self, name: &str, frame: usize) -> Option<Slice> {
        let keys = self
            .slices
            .iter()
            .filter(|it| it.0 == name && it.1 <= frame);
        keys.max_by_key(|it| it.1).map(|it| it.2)
    }

    /// The size that would hold any one frame, untrimmed.
    pub fn largest_frame(&self) -> Vec2 {
        self.frames
            .iter()
            .map(|frame| frame.full_size)
            .fold(Vec2::ZERO, Vec2::max)
    }
}

/// The top left corner of each whole cell of a grid over an image.
pub(crate) fn grid_cells(
    image: UVec2,
    cell: UVec2,
    margin: u32,
    spacing: u32,
) -> impl Iterator<Item = UVec2> {
    let step = cell.max(UVec2::ONE).saturating_add(UVec2::splat(spacing));
    let count = image
        .saturating_sub(UVec2::splat(margin))
        .saturating_add(UVec2::splat(spacing))
        / step;
    (0..count.y)
        .flat_map(move |row| (0..count.x).map(move |column| uvec2(column, row) * step + margin))
}

/// A sheet with its texture. Its sprites pivot on the middle of the untrimmed frame, or on the
/// anchor that the file gives.
///
/// ```
/// # use tickreel_kit2d::sprite::*;
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// # let image = Image::filled(uvec2(64, 16), Color::WHITE);
/// let sheet = Sheet::new(cx, SheetData::grid(image, uvec2(16, 16)), Sampling::NEAREST)?;
/// let mut hero = Animator::new(sheet.sequence(0..4, 0.1)?);
/// hero.advance(0.25, drop);
/// assert_eq!(hero.index(), 2);
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Clone)]
pub struct Sheet {
    texture: Texture,
    frames: Vec<SheetFrame>,
    clips: Vec<Clip>,
}

tickreel_logic::brief_debug!(Sheet, |it|
    texture: it.texture,
    frames: it.frames.len(),
    clips: debug_list(|| it.clips.iter().map(|clip| &clip.name)),
);

impl Sheet {
    /// Makes the texture.
    pub fn new(
        resources: &mut Resources,
        data: SheetData,
        sampling: Sampling,
    ) -> Result<Self, ResourceError> {
        Ok(Self {
            texture: resources.texture(&data.image, sampling)?,
            frames: data.frames,
            clips: data.clips,
        })
    }

    /// The texture, for naming or destroying.
    pub fn texture(&self) -> Texture {
        self.texture
    }

    /// The frame numbered `index`.
    pub fn sprite(&self, index: usize) -> Result<Sprite, SheetError> {
        let &SheetFrame {
            area,
            turns,
            anchor,
            ..
        } = self
            .frames
            .get(index)
            .ok_or(SheetError::Index(index, self.frames.len()))?;
        let size = area.size();
        // A quarter turn is a mirror and a transposition.
        let region = match turns {
            1 => Rect::at(area.min + vec2(size.y, 0.0), vec2(-size.y, size.x)),
            2 => Rect::at(area.max, -size),
            3 => Rect::at(area.min + vec2(0.0, size.x), vec2(size.y, -size.x)),
            _ => area,
        };
        Ok(Sprite::new(self.texture)
            .region(region)
            .transposed(turns % 2 == 1)
            .pivot(anchor / size.max(Vec2::ONE)))
    }

    /// The frame called `name`.
    pub fn named(&self, name: &str) -> Result<Sprite, SheetError> {
        self.sprite(
            self.frames
                .iter()
                .position(|frame| frame.name == name)
                .ok_or_else(|| SheetError::Frame(name.into()))?,
        )
    }

    /// A looping animation of the numbered frames, each shown for `seconds`.
    pub fn sequence(
        &self,
        frames: impl IntoIterator<Item = usize>,
        seconds: f32,
    ) -> Result<Animation, SheetError> {
        frames
            .into_iter()
            .map(|index| Ok(Pose::new(self.sprite(index)?, seconds)))
            .collect()
    }

    /// A loop of every frame, each for its own time, as a GIF plays.
    pub fn all_frames(&self) -> Animation {
        let frames = self.frames.iter().enumerate();
        frames
            .filter_map(|(index, it)| Some(Pose::new(self.sprite(index).ok()?, it.seconds)))
            .collect()
    }

    /// An atlas's numbered regions, an Aseprite tag or a TexturePacker animation. Frames with no time of their own take 0.1 s.
    pub fn animation(&self, name: &str) -> Result<Animation, SheetError> {
        let known = || {
            self.clips
                .iter()
                .map(|clip| clip.name.as_str())
                .collect::<Vec<_>>()
                .join(", ")
        };
        let clip = self
            .clips
            .iter()
            .find(|clip| clip.name == name)
            .ok_or_else(|| SheetError::Animation(name.into(), known()))?;
        let poses = clip
            .frames
            .iter()
            .map(|&index| Ok(Pose::new(self.sprite(index)?, self.frames[index].seconds)));
        Ok(poses.collect::<Result<Animation, _>>()?.repeat(clip.repeat))
    }
}
