//! A ledger's skins. For ES2 each is cut into parts whose joints fit in a vertex shader.

use glam::Vec3;
use rustc_hash::FxHashMap;
use tickreel_protocol::Skin;
use tickreel_protocol::frame::Vertex;
use tickreel_protocol::resource::SkinData;

use super::RenderError;
use super::meshes::center;
use super::pipeline::{Buffers, MAX_JOINTS, SkinVertex, premultiply};
use super::state::State;
use crate::gl::{Api, BufferTarget, ObjectKind, Primitive, Usage};

/// A skin that would need more draw calls than this is bent on the processor.
const MAX_PARTS: usize = 64;

pub(super) struct Resident {
    pub(super) data: SkinData,
    /// With none, no shader moves it.
    pub(super) parts: Vec<Part>,
    /// The middle of its bounding box at rest, by which it is sorted.
    pub(super) center: Vec3,
}

pub(super) struct Part {
    pub(super) buffers: Buffers,
    /// Which of the pose's joints each of its own is.
    pub(super) joints: Vec<u16>,
}

#[derive(Default)]
pub(super) struct Skins(FxHashMap<Skin, Resident>);

impl Skins {
    pub(super) fn load(
        &mut self,
        gl: &mut State,
        skin: Skin,
        data: &SkinData,
    ) -> Result<(), RenderError> {
        self.unload(gl, skin);
        let drafts = (gl.caps.api == Api::Es2).then(|| split(data)).flatten();
        let parts = drafts.into_iter().flatten().map(|draft| draft.upload(gl));
        let resident = Resident {
            parts: parts.collect::<Result<_, _>>()?,
            center: center(data.vertices.items().iter()),
            data: data.clone(),
        };
        self.0.insert(skin, resident);
        Ok(())
    }

    pub(super) fn unload(&mut self, gl: &mut State, skin: Skin) {
        for part in self.0.remove(&skin).into_iter().flat_map(|it| it.parts) {
            gl.delete(part.buffers.vertices);
            gl.delete(part.buffers.indices);
        }
    }

    pub(super) fn get(&self, skin: Skin) -> Option<&Resident> {
        self.0.get(&skin)
    }
}

#[derive(Default)]
struct Draft {
    vertices: Vec<SkinVertex>,
    indices: Vec<u16>,
    joints: Vec<u16>,
    /// Where each of the skin's vertices is among `vertices`.
    homes: FxHashMap<u16, u16>,
}

/// Puts each triangle in the first part that has room for its joints.
fn split(data: &SkinData) -> Option<Vec<Draft>> {
    let influences = Vec::from_iter(data.influences.items().iter());
    let indices = Vec::from_iter(data.indices.items().iter());
    let mut drafts = Vec::<Draft>::new();
    let mut needed = Vec::new();
    for triangle in indices.as_chunks::<3>().0 {
        needed.clear();
        for influence in triangle.map(|index| influences[usize::from(index)]) {
            let pulls = influence.joints.into_iter().zip(influence.weights);
            needed.extend(pulls.filter(|pull| pull.1 != 0.0).map(|pull| pull.0));
        }
        needed.sort_unstable();
        needed.dedup();
        let has_room = |draft: &Draft| {
            let new = needed.iter().filter(|joint| !draft.joints.contains(joint));
            draft.joints.len() + new.count() <= MAX_JOINTS
        };
        let place = drafts.iter().position(has_room).unwrap_or(drafts.len());
        if place == MAX_PARTS {
            return None;
        }
        drafts.resize_with(drafts.len().max(place + 1), Draft::default);
        let Draft {
            vertices,
            indices,
            joints,
            homes,
        } = &mut drafts[place];
        needed.retain(|joint| !joints.contains(joint));
        joints.extend(&needed);
        for &index in triangle {
            let vertex = data.vertices.items().at(index.into())?;
            let influence = influences[usize::from(index)];
            indices.push(*homes.entry(index).or_insert_with(|| {
                let own = |joint| joints.iter().position(|&it| it == joint).unwrap_or(0) as u16;
                let color = bytemuck::cast(premultiply(vertex.color));
                vertices.push(SkinVertex {
                    vertex: Vertex { color, ..vertex },
                    joints: influence.joints.map(own),
                    weights: influence.weights,
                });
                (vertices.len() - 1) as u16
            }));
        }
    }
    Some(drafts)
}

impl Draft {
    fn upload(self, gl: &mut State) -> Result<Part, RenderError> {
        let mut buffer = |target, bytes: &[u8]| {
            let name = gl.create(ObjectKind::Buffer)?;
            gl.fill(target, name, bytes, Usage::Static);
            Ok::<_, RenderError>(name)
        };
        let buffers = Buffers {
            vertices: buffer(BufferTarget::Vertices, bytemuck::cast_slice(&self.vertices))?,
            indices: buffer(BufferTarget::Indices, bytemuck::cast_slice(&self.indices))?,
            count: self.indices.len(),
            primitive: Primitive::Triangles,
            colored: true,
        };
        let joints = self.joints;
        Ok(Part { buffers, joints })
    }
}
