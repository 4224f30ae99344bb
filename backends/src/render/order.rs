//! The order in which a scene's meshes are drawn.

use std::ops::Range;

use glam::{Vec3, Vec4};
use tickreel_protocol::frame::{Blend, Command, Depth, Material, MeshPlace};
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Mesh, Shader, Texture};

use super::pipeline::Instance;
use super::plan::{Draw, Shape, Style};
use super::solids::is_mirrored;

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
    /// `None` for a tick's own geometry.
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
            (Depth::Tested, Blend::Opaque) => Phase::Opaque,
            (Depth::Tested, _) => Phase::Blended,
            (Depth::Overlay, _) => Phase::Overlay,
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
        self.places.iter().map(move |mut place| {
            place.tint = self.style.tinted(place.tint);
            (Instance::at(&place, fraction), is_mirrored(&place))
        })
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
    depths: Vec<f32>,
    sorted: Vec<Instance>,
}

impl FrontToBack {
    const BANDS: usize = 64;

    pub(super) fn sort<'a>(&'a mut self, instances: &'a [Instance], z: Vec4) -> &'a [Instance] {
        if instances.len() < 2 {
            return instances;
        }
        self.depths.clear();
        let depth = |Instance { rows, .. }: &Instance| {
            -(z.x * rows[0][3] + z.y * rows[1][3] + z.z * rows[2][3])
        };
        self.depths.extend(instances.iter().map(depth));
        let Range {
            start: near,
            end: far,
        } = self
            .depths
            .iter()
            .fold(f32::MAX..f32::MIN, |range, &depth| {
                (if depth < range.start {
                    depth
                } else {
                    range.start
                })..(if depth > range.end { depth } else { range.end })
            });
        let scale = (Self::BANDS - 1) as f32 / (far - near);
        let band = |depth: f32| usize::from(((depth - near) * scale) as u8) % Self::BANDS;
        let mut next = [0; Self::BANDS];
        self.depths.iter().for_each(|&depth| next[band(depth)] += 1);
        next.iter_mut()
            .fold(0, |start, count| start + std::mem::replace(count, start));
        if self.sorted.len() < instances.len() {
            self.sorted.resize(instances.len(), Instance::IDENTITY);
        }
        for (instance, &depth) in instances.iter().zip(&self.depths) {
            let place = &mut next[band(depth)];
            self.sorted[*place] = *instance;
            *place += 1;
        }
        &self.sorted[..instances.len()]
    }
}
