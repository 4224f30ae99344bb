//! Paints a 3D view, by phase, state and depth.

use glam::{Vec3, Vec4};
use tickreel_protocol::frame::Command;

use super::meshes;
use super::order::{Phase, Placing, Solid, StateKey, depth};
use super::pipeline::Drawn;
use super::view_painter::{Role, Scratch, ViewPainter};
use crate::gl::{Area, Call, Compare, Switch};

impl ViewPainter<'_> {
    pub(super) fn paint_scene(&mut self, area: Area, z: Vec4) -> Drawn {
        self.sort(z);
        let placings = std::mem::take(&mut self.scratch.placings);
        let opaque = std::mem::take(&mut self.scratch.opaque);
        let gl = &mut self.device.gl;
        gl.scissor(self.pixel_map.scissor(area));
        gl.set(Call::DepthMask(true));
        gl.set(Call::DepthFunc(Compare::LessOrEqual));
        gl.call(Call::Clear {
            color: false,
            depth: true,
        });
        for phase in [Phase::Behind, Phase::Opaque, Phase::Blended, Phase::Overlay] {
            let placings = &placings[placings.partition_point(|placing| placing.phase < phase)..];
            let placings = &placings[..placings.partition_point(|placing| placing.phase == phase)];
            let is_empty = match phase {
                Phase::Opaque => opaque.is_empty(),
                _ => placings.is_empty(),
            };
            if is_empty {
                continue;
            }
            // With the test off, nothing is written either.
            self.device.gl.switch(
                Switch::DepthTest,
                matches!(phase, Phase::Opaque | Phase::Blended),
            );
            self.device.gl.set(Call::DepthMask(phase != Phase::Blended));
            if phase == Phase::Opaque {
                self.paint_opaque(&opaque, z)?;
            }
            for placing in placings {
                if let Some(solid) = Solid::of(&self.draws[placing.draw]) {
                    self.add_solid(
                        solid,
                        self.scratch.placed[placing.instance],
                        placing.mirrored,
                    )?;
                }
            }
            self.flush_solids()?;
        }
        self.scratch.placings = placings;
        self.scratch.opaque = opaque;
        Ok(())
    }

    /// Draws what casts a shadow to the map, which is bound and empty.
    pub(super) fn paint_casters(&mut self, z: Vec4) -> Drawn {
        self.sort(z);
        let opaque = std::mem::take(&mut self.scratch.opaque);
        self.device.gl.switch(Switch::DepthTest, true);
        self.device.gl.set(Call::DepthFunc(Compare::LessOrEqual));
        self.paint_opaque(&opaque, z)?;
        self.scratch.opaque = opaque;
        self.flush_solids()
    }

    /// Puts opaque draws in order of state, and each placing of the others in the order of painting.
    fn sort(&mut self, z: Vec4) {
        let Scratch {
            opaque,
            placings,
            placed,
            ..
        } = self.scratch;
        opaque.clear();
        placings.clear();
        placed.clear();
        for (draw, solid) in self
            .draws
            .iter()
            .enumerate()
            .filter_map(|(index, draw)| Some((index, Solid::of(draw)?)))
        {
            let phase = solid.phase();
            let material = solid.material;
            let is_left_out = match self.role {
                Role::Plain => false,
                Role::Casting => {
                    phase != Phase::Opaque || !material.casts_shadow || material.lightmap.is_some()
                }
                Role::Shadowed => material.stands_in,
            };
            if is_left_out {
                continue;
            } else if phase == Phase::Opaque {
                opaque.push((solid.state_key(), draw));
                continue;
            }
            let center = match *solid.command {
                Command::Geometry { vertices, .. } => meshes::center(vertices.iter()),
                Command::Skinned { skin, .. } => self
                    .device
                    .skins
                    .get(skin)
                    .map_or(Vec3::ZERO, |it| it.center),
                _ => solid
                    .mesh
                    .and_then(|mesh| self.device.meshes.get(mesh))
                    .map_or(Vec3::ZERO, |mesh| mesh.center),
            };
            for (instance, mirrored) in solid.instances(self.fraction) {
                let depth = if phase == Phase::Blended {
                    depth(&instance, center, z)
                } else {
                    0.0
                };
                placings.push(Placing {
                    phase,
                    depth,
                    draw,
                    instance: placed.len(),
                    mirrored,
                });
                placed.push(instance);
            }
        }
        opaque.sort_unstable();
        placings.sort_unstable_by(|a, b| {
            a.phase
                .cmp(&b.phase)
                .then(b.depth.total_cmp(&a.depth))
                .then(a.instance.cmp(&b.instance))
        });
    }

    fn paint_opaque(&mut self, order: &[(StateKey, usize)], z: Vec4) -> Drawn {
        let draws = self.draws;
        let solid = |&(_, index): &(StateKey, usize)| Solid::of(&draws[index]);
        let alike = |a: &_, b: &_| {
            solid(a)
                .zip(solid(b))
                .is_some_and(|(a, b)| a.mesh.is_some() && a.mesh == b.mesh && a.looks_like(&b))
        };
        let mut front_to_back = std::mem::take(&mut self.scratch.front_to_back);
        for group in order.chunk_by(alike) {
            let Some(first) = solid(&group[0]) else {
                continue;
            };
            let sides = front_to_back.sort(group.iter().filter_map(solid), z, self.fraction);
            for (instances, mirrored) in sides
                .into_iter()
                .zip([false, true])
                .filter(|(side, _)| !side.is_empty())
            {
                match first.mesh {
                    Some(mesh) => {
                        let finish = self.begin_solid(first, mirrored)?;
                        self.scratch
                            .batcher3d
                            .add_mesh(self.device, &finish, mesh, instances)?;
                    }
                    None => self.add_solid(first, instances[0], mirrored)?,
                }
            }
        }
        self.scratch.front_to_back = front_to_back;
        Ok(())
    }
}
