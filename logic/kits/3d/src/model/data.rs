//! A model in memory.

use tickreel_logic::asset::AssetError;
use tickreel_logic::kit::debug_list;
use tickreel_logic::resource::Shape;

use super::Surface;
use super::clip::Clip;
use super::primitive::Primitive;
use super::rig::Rig;
use crate::collision::Aabb;

/// The most triangles in one model, counting each use of a mesh.
pub const MAX_TRIANGLES: usize = 8_000_000;

/// A model in memory, from an MDL, OBJ, glTF or GLB file. [`Models`](super::Models) makes it drawable.
#[derive(Clone)]
pub struct ModelData {
    pub(super) primitives: Vec<Primitive>,
    pub(super) surfaces: Vec<Surface>,
    pub(super) parts: Vec<Part>,
    pub(super) rig: Rig,
    pub(super) clips: Vec<Clip>,
    pub(super) warnings: Vec<AssetError>,
    pub(super) left_out: Vec<&'static str>,
    /// The box that it stays in, once that has been worked out.
    pub(super) reach: Option<Aabb>,
}

tickreel_logic::brief_debug!(ModelData, |it|
    parts: it.parts.len(),
    surfaces: it.surfaces.len(),
    clips: debug_list(|| it.clips.iter().map(|clip| &clip.name)),
);

/// One use of a primitive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub(super) primitive: usize,
    pub(super) node: usize,
    pub(super) skin: Option<usize>,
}

impl ModelData {
    pub(super) fn rigid(primitives: Vec<Primitive>, surfaces: Vec<Surface>) -> Self {
        let parts = (0..primitives.len())
            .map(|primitive| Part {
                primitive,
                node: 0,
                skin: None,
            })
            .collect();
        Self {
            primitives,
            surfaces,
            parts,
            rig: Rig::single(),
            clips: Vec::new(),
            warnings: Vec::new(),
            left_out: Vec::new(),
            reach: None,
        }
    }

    /// How many triangles it draws.
    pub fn triangles(&self) -> usize {
        self.parts
            .iter()
            .map(|part| self.primitives[part.primitive].shape.indices.len() / 3)
            .sum()
    }

    /// The box round the vertices that its triangles use, with node transforms and without skinning.
    pub fn bounds(&self) -> Aabb {
        let matrices = self.rig.rest_matrices();
        Aabb::around(self.parts.iter().flat_map(|part| {
            let shape = &self.primitives[part.primitive].shape;
            let matrix = matrices[part.node];
            shape
                .indices
                .iter()
                .map(move |&index| matrix.transform_point3(shape.vertices[index as usize].position))
        }))
    }

    /// The name and length in seconds of each animation. One that has no name goes by its number.
    pub fn animations(&self) -> impl ExactSizeIterator<Item = (&str, f32)> {
        self.clips
            .iter()
            .map(|clip| (clip.name.as_str(), clip.seconds))
    }

    /// How many nodes are joints of a skin.
    pub fn joints(&self) -> usize {
        let joints: std::collections::BTreeSet<_> = self
            .rig
            .skins
            .iter()
            .flatten()
            .map(|joint| joint.0)
            .collect();
        joints.len()
    }

    /// What was left out in reading it, such as a missing texture. Each has been logged.
    pub fn warnings(&self) -> &[AssetError] {
        &self.warnings
    }

    /// Each of its pieces at rest, with node transforms applied.
    pub fn pieces(&self) -> impl Iterator<Item = (Shape, &Surface)> {
        let matrices = self.rig.rest_matrices();
        self.parts.iter().map(move |part| {
            let primitive = &self.primitives[part.primitive];
            (
                primitive.placed(matrices[part.node]),
                &self.surfaces[primitive.surface],
            )
        })
    }

    /// All its pieces as one shape, with the materials' colours in its vertices.
    pub fn merged(&self) -> Shape {
        let mut whole = Shape::default();
        for (mut shape, surface) in self.pieces() {
            for vertex in &mut shape.vertices {
                vertex.color = vertex.color * surface.color;
            }
            whole.append(&shape);
        }
        whole
    }
}
