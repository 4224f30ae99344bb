//! The order in which a scene's meshes are drawn.

use glam::{Vec3, Vec4};
use tickreel_protocol::frame::{Blend, Command, Depth, Material, MeshPlace};
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Mesh, Shader, Texture};

use super::batcher3d::is_mirrored;
use super::pipeline::Instance;
use super::plan::{Draw, Shape};
use super::style::Style;

/// The parts of a scene, in the order that they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Behind,
    Opaque,
    Blended,
    Overlay,
}

/// A draw of meshes or geometry, whichever command it came from.
#[derive(Clone, Copy)]
pub(super) struct Solid<'a> {
    pub(super) material: &'a Material,
    pub(super) style: &'a Style,
    /// `None` for a tick's own geometry, or a skin.
    pub(super) mesh: Option<Mesh>,
    pub(super) places: Items<'a, MeshPlace>,
    pub(super) command: &'a Command<'a>,
}

/// Orders opaque draws so that the costliest changes of state happen least often.
pub(super) type StateKey = (
    Option<Shader>,
    [bool; 4],
    Option<Texture>,
    Option<Texture>,
    Option<Mesh>,
);

impl<'a> Solid<'a> {
    pub(super) fn of(draw: &'a Draw<'a>) -> Option<Self> {
        let Shape::Command(command) = &draw.shape else {
            return None;
        };
        let (material, mesh, places) = match command {
            Command::Meshes {
                mesh,
                material,
                places,
            } => (material, Some(*mesh), *places),
            Command::Geometry {
                material, place, ..
            }
            | Command::Skinned {
                material, place, ..
            } => (material, None, Items::new(std::slice::from_ref(place))),
            _ => return None,
        };
        Some(Self {
            material,
            style: &draw.style,
            mesh,
            places,
            command,
        })
    }

    pub(super) fn phase(&self) -> Phase {
        match (self.material.depth, self.material.blend) {
            (Depth::Behind, _) => Phase::Behind,
            (Depth::Overlay, _) => Phase::Overlay,
            (_, Blend::Opaque | Blend::Solid) => Phase::Opaque,
            _ => Phase::Blended,
        }
    }

    pub(super) fn state_key(&self) -> StateKey {
        let Material {
            cutout,
            lit,
            fogged,
            double_sided,
            texture,
            lightmap,
            ..
        } = *self.material;
        let shader = self.style.effect.map(|effect| effect.shader);
        (
            shader,
            [cutout > 0.0, lit, fogged, double_sided],
            texture,
            lightmap,
            self.mesh,
        )
    }

    pub(super) fn looks_like(&self, other: &Self) -> bool {
        self.material == other.material && self.style == other.style
    }

    /// Each placing at `fraction`, and whether it is mirrored.
    #[inline]
    pub(super) fn instances(&self, fraction: f32) -> impl Iterator<Item = (Instance, bool)> {
        self.places
            .iter()
            .map(move |place| (self.instance(place, fraction), is_mirrored(&place)))
    }

    #[inline(always)]
    fn instance(&self, place: MeshPlace, fraction: f32) -> Instance {
        Instance::at(
            &MeshPlace {
                tint: self.style.tinted(place.tint),
                ..place
            },
            fraction,
        )
    }
}

/// How far a point of an instance is in front of the camera, whose view matrix has the row `z`.
#[inline]
pub(super) fn depth(instance: &Instance, point: Vec3, z: Vec4) -> f32 {
    let world = instance
        .rows
        .map(|row| Vec4::from_array(row).dot(point.extend(1.0)));
    -z.dot(Vec3::from_array(world).extend(1.0))
}

/// Sorts opaque instances roughly from front to back, in linear time.
#[derive(Default)]
pub(super) struct FrontToBack {
    /// For each placing, its depth and whether it is mirrored.
    keys: Vec<(f32, bool)>,
    bands: Vec<u8>,
    sorted: Vec<Instance>,
}

impl FrontToBack {
    const BANDS: usize = 32;

    /// The instances of `solids`: those as they are, and those that are mirrored.
    pub(super) fn sort<'a>(
        &mut self,
        solids: impl Iterator<Item = Solid<'a>> + Clone,
        z: Vec4,
        fraction: f32,
    ) -> [&[Instance]; 2] {
        self.keys.clear();
        for solid in solids.clone() {
            self.keys.extend(solid.places.iter().map(|place| {
                (
                    -z.truncate().dot(place.now.translation),
                    is_mirrored(&place),
                )
            }));
        }
        // A sample is enough to find the range, since depths outside it join the first or last band.
        let sample = self
            .keys
            .iter()
            .step_by(self.keys.len().div_ceil(97).max(1));
        let (near, far) = sample.fold((f32::MAX, f32::MIN), |(near, far), &(depth, _)| {
            (near.min(depth), far.max(depth))
        });
        let last = Self::BANDS as u8 - 1;
        let scale = Self::BANDS as f32 / (far - near);
        let band = |&(depth, mirrored): &(f32, bool)| {
            (((depth - near) * scale) as u8).min(last) + u8::from(mirrored) * Self::BANDS as u8
        };
        self.bands.clear();
        self.bands.extend(self.keys.iter().map(band));

        let mut next = [0; 2 * Self::BANDS];
        for &band in &self.bands {
            next[usize::from(band)] += 1;
        }
        next.iter_mut()
            .fold(0, |start, count| start + std::mem::replace(count, start));
        let unmirrored = next[Self::BANDS];
        self.sorted
            .resize(self.sorted.len().max(self.bands.len()), Instance::IDENTITY);
        let mut bands = self.bands.iter();
        for solid in solids {
            for (place, &band) in solid.places.iter().zip(&mut bands) {
                let slot = &mut next[usize::from(band)];
                self.sorted[*slot] = solid.instance(place, fraction);
                *slot += 1;
            }
        }
        self.sorted[..self.bands.len()].split_at(unmirrored).into()
    }
}

/// One placing of a draw that is painted in a set order.
pub(super) struct Placing {
    pub(super) phase: Phase,
    pub(super) depth: f32,
    pub(super) draw: usize,
    pub(super) instance: usize,
    pub(super) mirrored: bool,
}
