//! The GL buffers that stand for a ledger's meshes, split to suit 16-bit indices.

use glam::Vec3;
use rustc_hash::FxHashMap;
use tickreel_protocol::frame::{Topology, Vertex};
use tickreel_protocol::resource::MeshData;
use tickreel_protocol::wire::Array;
use tickreel_protocol::{Color, Mesh};

use super::RenderError;
use super::pipeline::{Buffers, premultiply};
use super::state::State;
use crate::gl::{BufferTarget, ObjectKind, Primitive, Usage};

/// The most vertices in one draw call. Index 65,535 is left out, because it restarts a primitive
/// on some drivers.
pub(super) const MAX_VERTICES: usize = u16::MAX as usize;

pub(super) fn primitive(topology: Topology) -> Primitive {
    match topology {
        Topology::Lines => Primitive::Lines,
        _ => Primitive::Triangles,
    }
}

/// As much of a mesh as one call can draw.
pub(super) struct Part {
    pub(super) buffers: Buffers,
    pub(super) vertices: Array<Vertex>,
    pub(super) indices: Vec<u16>,
}

#[derive(Default)]
pub(super) struct Resident {
    pub(super) parts: Vec<Part>,
    /// The middle of its bounding box, by which it is sorted.
    pub(super) center: Vec3,
}

pub(super) fn center(vertices: impl Iterator<Item = Vertex>) -> Vec3 {
    let bounds = vertices.map(|vertex| (vertex.position, vertex.position));
    bounds
        .reduce(|(min, max), (at, _)| (min.min(at), max.max(at)))
        .map_or(Vec3::ZERO, |(min, max)| min.midpoint(max))
}

#[derive(Default)]
pub(super) struct Meshes(FxHashMap<Mesh, Resident>);

impl Meshes {
    /// Creates or refills a mesh. One that is refilled keeps its buffers.
    pub(super) fn load(
        &mut self,
        gl: &mut State,
        mesh: Mesh,
        data: &MeshData,
    ) -> Result<(), RenderError> {
        let resident = self.0.entry(mesh).or_default();
        resident.center = center(data.vertices.items().iter());
        let parts = &mut resident.parts;
        let mut used = 0;
        let mut store = |vertices: Array<Vertex>, indices: &mut dyn Iterator<Item = u16>| {
            let usage = if used < parts.len() {
                Usage::Dynamic
            } else {
                Usage::Static
            };
            if used == parts.len() {
                let vertex_buffer = gl.create(ObjectKind::Buffer)?;
                let index_buffer = gl.create(ObjectKind::Buffer)?;
                let buffers = Buffers {
                    vertices: vertex_buffer,
                    indices: index_buffer,
                    count: 0,
                    primitive: Primitive::Lines,
                    colored: false,
                };
                parts.push(Part {
                    buffers,
                    vertices: vertices.clone(),
                    indices: Vec::new(),
                });
            }
            let part = &mut parts[used];
            used += 1;
            part.vertices = vertices;
            part.indices.clear();
            part.indices.extend(indices);
            part.upload(gl, data.topology, usage);
            Ok::<(), RenderError>(())
        };
        if data.vertices.items().len() > MAX_VERTICES {
            for (vertices, indices) in split(data) {
                store(Array::new(&vertices), &mut indices.into_iter())?;
            }
        } else if !data.indices.items().is_empty() {
            store(
                data.vertices.clone(),
                &mut data.indices.items().iter().map(|index| index as u16),
            )?;
        }
        for part in parts.drain(used..) {
            part.delete(gl);
        }
        Ok(())
    }

    pub(super) fn unload(&mut self, gl: &mut State, mesh: Mesh) {
        let parts = self.0.remove(&mesh).unwrap_or_default().parts;
        for part in parts {
            part.delete(gl);
        }
    }

    pub(super) fn get(&self, mesh: Mesh) -> Option<&Resident> {
        self.0.get(&mesh)
    }
}

impl Part {
    fn upload(&mut self, gl: &mut State, topology: Topology, usage: Usage) {
        let vertices = self.vertices.items();
        self.buffers.count = self.indices.len();
        self.buffers.primitive = primitive(topology);
        self.buffers.colored = vertices.iter().any(|vertex| vertex.color != Color::WHITE);
        let premultiplied: Option<Vec<_>> = vertices
            .iter()
            .any(|vertex| vertex.color.a != u8::MAX)
            .then(|| {
                vertices
                    .iter()
                    .map(|vertex| Vertex {
                        color: bytemuck::cast(premultiply(vertex.color)),
                        ..vertex
                    })
                    .collect()
            });
        let bytes = premultiplied
            .as_deref()
            .map_or(vertices.bytes(), bytemuck::cast_slice);
        gl.fill(BufferTarget::Vertices, self.buffers.vertices, bytes, usage);
        gl.fill(
            BufferTarget::Indices,
            self.buffers.indices,
            bytemuck::cast_slice(&self.indices),
            usage,
        );
    }

    fn delete(self, gl: &mut State) {
        gl.delete(self.buffers.vertices);
        gl.delete(self.buffers.indices);
    }
}

/// Cuts a mesh into parts, keeping its triangles or lines in order.
fn split(data: &MeshData) -> Vec<(Vec<Vertex>, Vec<u16>)> {
    let all = data.vertices.items();
    let corners = data.topology.corners();
    let mut parts: Vec<(Vec<Vertex>, Vec<u16>)> = Vec::new();
    // For each vertex, how many parts there were when it was last copied, and its place in that one.
    let mut homes = vec![(0, 0); all.len()];
    for (position, index) in data.indices.items().iter().enumerate() {
        let starts_primitive = position.is_multiple_of(corners);
        if starts_primitive
            && parts
                .last()
                .is_none_or(|(vertices, _)| vertices.len() + corners > MAX_VERTICES)
        {
            parts.push(Default::default());
        }
        let part = parts.len();
        let (vertices, indices) = &mut parts[part - 1];
        let home = &mut homes[index as usize];
        if home.0 != part {
            *home = (part, vertices.len() as u16);
            vertices.extend(all.at(index as usize));
        }
        indices.push(home.1);
    }
    parts
}
