//! What a skeleton file holds. Bones and slots keep the file's numbering.

use std::sync::Arc;

use tickreel_logic::draw::Blend;
use tickreel_logic::math::{Affine2, Rect, Vec2, Vec4};
use tickreel_logic::resource::Image;

use super::track::Track;

/// A `NAME_ske.json` file, with the `NAME_tex.json` and image beside it.
#[derive(Clone)]
pub struct SkeletonData {
    /// The first is the one that plays; the others may be nested in it.
    pub(super) armatures: Arc<[Armature]>,
    pub(super) image: Image,
}

tickreel_logic::brief_debug!(SkeletonData, |it| armatures: it.armatures.len(), image: it.image);

impl SkeletonData {
    /// The bones' names.
    pub fn bones(&self) -> impl ExactSizeIterator<Item = &str> {
        self.armatures[0]
            .bones
            .iter()
            .map(|bone| bone.name.as_str())
    }

    /// The animations' names.
    pub fn animations(&self) -> impl ExactSizeIterator<Item = &str> {
        self.armatures[0]
            .clips
            .iter()
            .map(|clip| clip.name.as_str())
    }

    /// The skins' names.
    pub fn skins(&self) -> impl ExactSizeIterator<Item = &str> {
        self.armatures[0]
            .skins
            .iter()
            .map(|skin| skin.name.as_str())
    }

    /// What it covers at rest, about its origin.
    pub fn bounds(&self) -> Rect {
        self.armatures[0].bounds
    }
}

#[derive(Debug, Default)]
pub(super) struct Armature {
    pub(super) bones: Vec<Bone>,
    /// The bones, each after its parent.
    pub(super) descent: Vec<usize>,
    pub(super) chains: Vec<Chain>,
    pub(super) slots: Vec<Slot>,
    /// The first is what the others fall back on.
    pub(super) skins: Vec<Skin>,
    pub(super) clips: Vec<Clip>,
    pub(super) first_clip: Option<usize>,
    pub(super) bounds: Rect,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Local {
    pub(super) position: Vec2,
    /// The turn of the x axis, and the further turn of the y axis, in degrees.
    pub(super) turn: Vec2,
    pub(super) scale: Vec2,
}

impl Local {
    pub(super) fn matrix(self) -> Affine2 {
        let axis = |degrees: f32| Vec2::from_angle(degrees.to_radians());
        Affine2::from_cols(
            axis(self.turn.x) * self.scale.x,
            axis(self.turn.element_sum()).perp() * self.scale.y,
            self.position,
        )
    }
}

#[derive(Debug)]
pub(super) struct Bone {
    pub(super) name: String,
    pub(super) parent: Option<usize>,
    pub(super) rest: Local,
    pub(super) length: f32,
    pub(super) inherits_translation: bool,
    pub(super) inherits_rotation: bool,
    pub(super) inherits_scale: bool,
}

/// A bone that points at another, with the help of its parent if it has an `upper`.
#[derive(Debug)]
pub(super) struct Chain {
    pub(super) name: String,
    pub(super) bone: usize,
    pub(super) upper: Option<usize>,
    pub(super) target: usize,
    /// Whether it bends the positive way, and its weight.
    pub(super) bend: (bool, f32),
}

#[derive(Debug)]
pub(super) struct Slot {
    pub(super) bone: usize,
    pub(super) display: Option<usize>,
    pub(super) color: Vec4,
    pub(super) blend: Blend,
}

#[derive(Debug)]
pub(super) struct Skin {
    pub(super) name: String,
    /// The displays of each slot that it dresses.
    pub(super) slots: std::collections::BTreeMap<usize, Vec<Display>>,
}

#[derive(Debug)]
pub(super) struct Display {
    pub(super) name: String,
    pub(super) matrix: Affine2,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    Nothing,
    /// An image is a mesh of four corners.
    Mesh(Mesh),
    Armature(usize),
}

#[derive(Debug, Default)]
pub(super) struct Mesh {
    pub(super) points: Vec<Vec2>,
    /// Empty if the atlas lacks its image.
    pub(super) uvs: Vec<Vec2>,
    pub(super) indices: Vec<u16>,
    /// For each point, if bones bend it: each bone, the way into that bone's space, and its weight.
    pub(super) weights: Vec<Vec<(usize, Affine2, f32)>>,
}

/// Times are in frames.
#[derive(Debug, Default)]
pub(super) struct Clip {
    pub(super) name: String,
    pub(super) rate: f32,
    pub(super) length: f32,
    /// 0 is for ever.
    pub(super) plays: u32,
    /// Each bone's change of position, turn and scale.
    pub(super) bones: Vec<(usize, [Track<Vec2>; 3])>,
    /// For each chain by name, how it bends.
    pub(super) bends: Vec<(String, Track<(bool, f32)>)>,
    pub(super) colors: Vec<(usize, Track<Vec4>)>,
    /// Which display a slot shows, and the animation that a nested armature then starts.
    pub(super) displays: Vec<(usize, Track<Showing>)>,
    pub(super) deforms: Vec<Deform>,
    /// Slots and how many places each is moved in the order of drawing.
    pub(super) order: Track<Vec<(usize, isize)>>,
    pub(super) events: Vec<(f32, Arc<str>)>,
}

pub(super) type Showing = (Option<usize>, Option<String>);

#[derive(Debug)]
pub(super) struct Deform {
    pub(super) slot: usize,
    pub(super) display: String,
    /// The first coordinate that is moved, and how far it and those after it are.
    pub(super) offsets: Track<(usize, Vec<f32>)>,
}
