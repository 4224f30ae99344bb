//! Gathers meshes into batches: as instances where the driver has them, and otherwise merged.

use tickreel_protocol::frame::{Blend, Material, MeshPlace, Rows, Topology, Vertex};
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Color, Mesh, Skin};

use super::device::Device;
use super::merging::{self, SMALL_MESH};
use super::meshes::primitive;
use super::pipeline::{Buffers, Drawn, Instance, MAX_JOINTS, Pipeline, Shading, premultiply};
use super::state::{State, Stream};
use crate::gl::{Api, Call, Primitive, Switch, Winding};

/// Merged vertices in one upload, unless one mesh has more: few enough to stay in the cache.
const MAX_MERGED: usize = 8192;

/// Instances in one upload: few enough to stay in the processor's cache.
const MAX_INSTANCES: usize = 4096;

/// What all the meshes of a batch have in common.
#[derive(Clone, Copy)]
pub(super) struct MeshState {
    pub(super) shading: Shading,
    /// Which way round front faces are drawn, if back faces differ from them.
    pub(super) front: Option<Winding>,
}

/// Whether a placing turns its mesh inside out.
#[inline]
pub(super) fn is_mirrored(place: &MeshPlace) -> bool {
    place.now.scale.element_product() < 0.0
}

impl MeshState {
    pub(super) fn culling(
        material: &Material,
        front: Option<Winding>,
        mirrored: bool,
    ) -> Option<Winding> {
        front
            .filter(|_| !material.double_sided || material.turns_backs)
            .map(|front| match (front, mirrored) {
                (Winding::Clockwise, false) | (Winding::CounterClockwise, true) => {
                    Winding::Clockwise
                }
                _ => Winding::CounterClockwise,
            })
    }

    fn apply(&self, gl: &mut State) {
        gl.switch(
            Switch::CullFace,
            self.front.is_some() && !self.shading.turns_backs,
        );
        if let Some(front) = self.front {
            gl.set(Call::FrontFace(front));
        }
    }

    /// ES1 fogs a translucent draw in two passes, which must not mix with another draw's.
    fn must_draw_singly(&self, gl: &State) -> bool {
        gl.caps.api == Api::Es1 && self.shading.blend == Blend::Alpha && self.shading.fog.is_some()
    }
}

/// Vertices already moved into the world, waiting to be drawn as one mesh.
#[derive(Default)]
pub(super) struct Batcher3d {
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
    primitive: Option<Primitive>,
    /// The joints of the skin being drawn, and its vertices if they are bent here.
    joints: Vec<Rows>,
    bent: Vec<Vertex>,
}

impl Batcher3d {
    /// Draws a mesh at each instance. Some may wait for [`flush`](Self::flush).
    pub(super) fn add_mesh(
        &mut self,
        device: &mut Device,
        finish: &MeshState,
        mesh: Mesh,
        instances: &[Instance],
    ) -> Drawn {
        let Device {
            gl,
            pipeline,
            meshes,
            ..
        } = device;
        let parts = meshes.get(mesh).map_or(&[][..], |mesh| &mesh.parts);
        // Every part of one instance must be drawn before the next instance, to keep their order.
        let together = if parts.len() == 1 { MAX_INSTANCES } else { 1 };
        for instances in instances.chunks(together) {
            for part in parts {
                let small = !gl.caps.instancing && part.vertices.items().len() <= SMALL_MESH;
                let tinted = || {
                    instances
                        .iter()
                        .any(|instance| instance.tint != Instance::IDENTITY.tint)
                };
                if small || (gl.caps.api == Api::Es1 && part.buffers.colored && tinted()) {
                    for instance in instances {
                        let shape = (
                            part.buffers.primitive,
                            part.vertices.items(),
                            part.indices.iter().copied(),
                        );
                        self.merge(gl, &mut **pipeline, finish, shape, instance)?;
                    }
                } else {
                    self.draw_merged(gl, &mut **pipeline, finish)?;
                    finish.apply(gl);
                    pipeline.draw_mesh(gl, &finish.shading, &part.buffers, instances)?;
                }
            }
        }
        Ok(())
    }

    /// Adds a tick's own geometry.
    pub(super) fn add_geometry(
        &mut self,
        device: &mut Device,
        finish: &MeshState,
        (topology, vertices, indices): (Topology, Items<'_, Vertex>, Items<'_, u16>),
        instance: &Instance,
    ) -> Drawn {
        // No index can reach further than this.
        let shape = (
            primitive(topology),
            vertices.split_at(1 << u16::BITS).0,
            indices.iter(),
        );
        self.merge(
            &mut device.gl,
            &mut *device.pipeline,
            finish,
            shape,
            instance,
        )
    }

    /// Adds a skin, given its joints and its morph weights. ES2 moves it in the shader unless it morphs.
    pub(super) fn add_skin(
        &mut self,
        device: &mut Device,
        finish: &MeshState,
        skin: Skin,
        (joints, weights): (
            impl Iterator<Item = Rows>,
            impl Iterator<Item = f32> + Clone,
        ),
        instance: &Instance,
    ) -> Drawn {
        let Device {
            gl,
            pipeline,
            skins,
            ..
        } = device;
        let Some(skin) = skins.get(skin) else {
            return Ok(());
        };
        self.joints.clear();
        self.joints.extend(joints);
        if skin.parts.is_empty() || weights.clone().any(|weight| weight != 0.0) {
            let mut bent = std::mem::take(&mut self.bent);
            skin.data.bend(&self.joints, weights, &mut bent);
            let shape = (
                Primitive::Triangles,
                Items::new(&bent),
                skin.data.indices.items().iter(),
            );
            let merged = self.merge(gl, &mut **pipeline, finish, shape, instance);
            self.bent = bent;
            return merged;
        }
        self.draw_merged(gl, &mut **pipeline, finish)?;
        finish.apply(gl);
        let mut palette = [Rows::default(); MAX_JOINTS];
        for part in &skin.parts {
            for (rows, &joint) in palette.iter_mut().zip(&part.joints) {
                *rows = self.joints[usize::from(joint)];
            }
            pipeline.draw_skin(
                gl,
                &finish.shading,
                &part.buffers,
                &palette[..part.joints.len()],
                instance,
            )?;
        }
        Ok(())
    }

    /// Draws what is waiting. `finish` must be the one that it was added with.
    pub(super) fn flush(&mut self, device: &mut Device, finish: &MeshState) -> Drawn {
        self.draw_merged(&mut device.gl, &mut *device.pipeline, finish)
    }

    fn merge(
        &mut self,
        gl: &mut State,
        pipeline: &mut dyn Pipeline,
        finish: &MeshState,
        (primitive, vertices, indices): (Primitive, Items<'_, Vertex>, impl Iterator<Item = u16>),
        instance: &Instance,
    ) -> Drawn {
        let full = self.vertices.len() + vertices.len() > MAX_MERGED;
        if full || self.primitive != Some(primitive) || finish.must_draw_singly(gl) {
            self.draw_merged(gl, pipeline, finish)?;
            self.primitive = Some(primitive);
        }
        let first = self.vertices.len() as u16;
        self.indices.extend(indices.map(|index| first + index));
        let tint: Color = bytemuck::cast(instance.tint);
        merging::place(
            &mut self.vertices,
            vertices,
            instance,
            |color| match color {
                Color::WHITE => tint,
                color if tint == Color::WHITE => bytemuck::cast(premultiply(color)),
                color => tint * bytemuck::cast::<_, Color>(premultiply(color)),
            },
        );
        Ok(())
    }

    fn draw_merged(
        &mut self,
        gl: &mut State,
        pipeline: &mut dyn Pipeline,
        finish: &MeshState,
    ) -> Drawn {
        let mut drawn = Ok(());
        if let Some(primitive) = self.primitive.filter(|_| !self.indices.is_empty()) {
            let buffers = Buffers {
                vertices: gl.stream(Stream::Vertices, bytemuck::cast_slice(&self.vertices)),
                indices: gl.stream(Stream::Indices, bytemuck::cast_slice(&self.indices)),
                count: self.indices.len(),
                primitive,
                colored: true,
            };
            finish.apply(gl);
            drawn = pipeline.draw_mesh(gl, &finish.shading, &buffers, &[Instance::IDENTITY]);
        }
        self.vertices.clear();
        self.indices.clear();
        drawn
    }
}
