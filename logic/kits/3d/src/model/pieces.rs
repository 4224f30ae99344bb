//! The meshes and skins that a model's parts are drawn as.

use rustc_hash::FxHashMap;
use tickreel_logic::draw::Vertex;
use tickreel_logic::kit::{Array, Influence, Skin, SkinData, create_skin, draws_as_first_release};
use tickreel_logic::math::{Mat4, Transform, Vec3};
use tickreel_logic::resource::{Mesh, ResourceError, Resources, Shape};

use super::ModelData;
use super::data::Part;
use super::rig::decompose;

/// As many vertices as 16-bit indices can reach.
const MAX_VERTICES: usize = u16::MAX as usize;

#[derive(Debug)]
pub(super) enum Piece {
    /// A mesh that never moves within the model.
    Fixed(Mesh, Transform),
    /// A mesh that follows its node.
    Jointed(Mesh),
    /// A skin, and the node and bind matrix of each joint that pulls it.
    Skinned(Skin, Vec<(usize, Mat4)>),
    /// Vertices that are worked out in each frame, as release 0.1.0 did in place of a skin.
    Bent(Batch),
}

#[derive(Debug, Default)]
pub(super) struct Batch {
    /// Which of the primitive's vertices it has.
    pub(super) sources: Vec<u32>,
    pub(super) indices: Vec<u16>,
}

/// All that has been made for a model.
#[derive(Debug, Default)]
pub(super) struct Owned {
    meshes: Vec<Mesh>,
    skins: Vec<Skin>,
}

impl Owned {
    /// Whether all is gone. What a retained list still draws stays until a later call.
    pub(super) fn free(&mut self, resources: &mut Resources) -> bool {
        self.meshes.retain(|&mesh| resources.destroy(mesh).is_err());
        self.skins.retain(|&skin| resources.destroy(skin).is_err());
        self.meshes.is_empty() && self.skins.is_empty()
    }

    /// Makes the pieces, each with the first part that it stands for.
    pub(super) fn make(
        &mut self,
        resources: &mut Resources,
        name: &str,
        data: &ModelData,
        rest: &[Mat4],
    ) -> Result<Vec<(Part, Piece)>, ResourceError> {
        let mut pieces = Vec::new();
        let mut shared = vec![None; data.primitives.len()];
        let look = |part: &Part| (part.skin, data.primitives[part.primitive].surface);
        let joins = |a: &Part, b: &Part| {
            data.is_plain_skin(a) && data.is_plain_skin(b) && look(a) == look(b)
        };
        for parts in data.parts.chunk_by(joins) {
            let part = parts[0];
            if data.bends(&part) {
                self.make_skins(resources, name, data, parts, &mut pieces)?;
                continue;
            }
            let mut upload = |shape: &Shape| {
                let mesh = resources.mesh(shape)?;
                self.meshes.push(mesh);
                resources.name(mesh, name).map(|()| mesh)
            };
            let primitive = &data.primitives[part.primitive];
            let matrix = rest[part.node];
            let local = decompose(matrix);
            let still = data.clips.is_empty();
            let slack = local.scale.abs().max_element() * 1e-4;
            if still && !local.to_matrix().abs_diff_eq(matrix, slack) {
                let mesh = upload(&primitive.placed(matrix))?;
                pieces.push((part, Piece::Fixed(mesh, Transform::IDENTITY)));
                continue;
            }
            let mesh = shared[part.primitive].map_or_else(|| upload(&primitive.shape), Ok)?;
            shared[part.primitive] = Some(mesh);
            pieces.push((
                part,
                if still {
                    Piece::Fixed(mesh, local)
                } else {
                    Piece::Jointed(mesh)
                },
            ));
        }
        Ok(pieces)
    }

    /// Makes each plain skin a piece of its own, so that any can be hidden.
    pub(super) fn make_apart(
        &mut self,
        resources: &mut Resources,
        name: &str,
        data: &ModelData,
    ) -> Result<Vec<(Part, Piece)>, ResourceError> {
        let mut pieces = Vec::new();
        for &part in data.parts.iter().filter(|it| data.is_plain_skin(it)) {
            self.make_skins(resources, name, data, &[part], &mut pieces)?;
        }
        Ok(pieces)
    }

    /// Parts that look alike share a skin, so that their pose is sent once.
    fn make_skins(
        &mut self,
        resources: &mut Resources,
        name: &str,
        data: &ModelData,
        parts: &[Part],
        pieces: &mut Vec<(Part, Piece)>,
    ) -> Result<(), ResourceError> {
        let batches = parts.iter().flat_map(|&part| {
            let indices = &data.primitives[part.primitive].shape.indices;
            indices
                .chunks(MAX_VERTICES)
                .map(move |it| (part, Batch::new(it)))
        });
        if draws_as_first_release(resources) {
            pieces.extend(batches.map(|(part, batch)| (part, Piece::Bent(batch))));
            return Ok(());
        }
        let mut batches = batches.peekable();
        while batches.peek().is_some() {
            let mut draft = Draft::default();
            while let Some((part, batch)) = batches.next_if(|(_, batch)| draft.has_room_for(batch))
            {
                draft.add(data, &part, &batch);
            }
            let skin = create_skin(resources, draft.data())?;
            self.skins.push(skin);
            resources.name(skin, name)?;
            pieces.push((parts[0], Piece::Skinned(skin, draft.joints)));
        }
        Ok(())
    }
}

impl Batch {
    fn new(indices: &[u32]) -> Self {
        let mut batch = Self::default();
        let mut known = FxHashMap::default();
        for &index in indices {
            batch.indices.push(*known.entry(index).or_insert_with(|| {
                batch.sources.push(index);
                (batch.sources.len() - 1) as u16
            }));
        }
        batch
    }
}

/// A skin in the making. It has only the joints that pull something.
#[derive(Default)]
struct Draft {
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
    influences: Vec<Influence>,
    morphs: Vec<[Vec3; 2]>,
    joints: Vec<(usize, Mat4)>,
    places: FxHashMap<u16, u16>,
}

impl Draft {
    fn has_room_for(&self, batch: &Batch) -> bool {
        self.morphs.is_empty() && self.vertices.len() + batch.sources.len() <= MAX_VERTICES
    }

    fn add(&mut self, data: &ModelData, part: &Part, batch: &Batch) {
        let primitive = &data.primitives[part.primitive];
        let tint = data.surfaces[primitive.surface].color;
        let first = self.vertices.len() as u16;
        self.indices
            .extend(batch.indices.iter().map(|index| first + index));
        let sources = || batch.sources.iter().map(|&index| index as usize);
        for morph in &primitive.morphs {
            self.morphs.extend(sources().map(|index| morph[index]));
        }
        for index in sources() {
            let vertex = primitive.shape.vertices[index];
            let color = vertex.color * tint;
            self.vertices.push(Vertex { color, ..vertex });
            // A mesh that only morphs has its own node for a joint.
            let pulls = match part.skin {
                Some(_) => primitive.influences[index],
                None => [(0, 1.0), (0, 0.0), (0, 0.0), (0, 0.0)],
            };
            let joints = pulls.map(|(joint, weight)| match weight > 0.0 {
                true => self.place_of(data, part, joint),
                false => 0,
            });
            let weights = pulls.map(|(_, weight)| weight.max(0.0));
            self.influences.push(Influence { joints, weights });
        }
        if self.joints.is_empty() {
            self.place_of(data, part, 0);
        }
    }

    fn place_of(&mut self, data: &ModelData, part: &Part, joint: u16) -> u16 {
        *self.places.entry(joint).or_insert_with(|| {
            self.joints.push(match part.skin {
                Some(skin) => data.rig.skins[skin][usize::from(joint)],
                None => (part.node, Mat4::IDENTITY),
            });
            (self.joints.len() - 1) as u16
        })
    }

    fn data(&self) -> SkinData {
        SkinData {
            vertices: Array::new(&self.vertices),
            indices: Array::new(&self.indices),
            joints: self.joints.len() as u32,
            influences: Array::new(&self.influences),
            morphs: Array::new(&self.morphs),
        }
    }
}
