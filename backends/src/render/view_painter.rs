//! One view being painted, and the gathering of its meshes into batches.

use glam::Vec3;
use tickreel_protocol::frame::{Blend, Command, SpriteRecord};
use tickreel_protocol::{Lerp, Rect};

use super::batcher2d::Batcher2d;
use super::batcher3d::{Batcher3d, MeshState};
use super::device::Device;
use super::order::{FrontToBack, Placing, Solid, StateKey};
use super::pipeline::{Drawn, Instance, Shading};
use super::pixel_map::PixelMap;
use super::plan::{Draw, View};
use super::shadows::ShadowMap;
use super::strokes::Strokes;
use super::style::Style;
use super::textures::TextureKey;
use crate::gl::Winding;

/// Memory that views reuse from frame to frame.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) batcher2d: Batcher2d,
    pub(super) batcher3d: Batcher3d,
    pub(super) strokes: Strokes,
    pub(super) gathered: Vec<SpriteRecord>,
    pub(super) opaque: Vec<(StateKey, usize)>,
    pub(super) placings: Vec<Placing>,
    pub(super) placed: Vec<Instance>,
    /// Placings of one mesh that follow each other.
    instances: Vec<Instance>,
    pub(super) front_to_back: FrontToBack,
    pub(super) shadow_map: ShadowMap,
}

/// What a view's draws are being painted for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Plain,
    /// The shadow map.
    Casting,
    /// The picture, once there is a shadow map.
    Shadowed,
}

/// One view being painted.
pub(super) struct ViewPainter<'a> {
    pub(super) device: &'a mut Device,
    pub(super) scratch: &'a mut Scratch,
    pub(super) pixel_map: &'a PixelMap,
    pub(super) view: &'a View,
    pub(super) draws: &'a [Draw<'a>],
    pub(super) fraction: f32,
    pub(super) role: Role,
    /// Which way round front faces go; `None` on a canvas.
    pub(super) front: Option<Winding>,
    /// The draw whose meshes are being gathered, whether they are mirrored, and their finish.
    pub(super) waiting: Option<(Solid<'a>, bool, MeshState)>,
}

impl<'a> ViewPainter<'a> {
    /// Draws what cannot share a batch with `solid`, and gives the finish of the batch that it joins.
    pub(super) fn begin_solid(
        &mut self,
        solid: Solid<'a>,
        mirrored: bool,
    ) -> Result<MeshState, super::RenderError> {
        let finish = match self.waiting {
            Some((last, was_mirrored, finish))
                if last.looks_like(&solid) && was_mirrored == mirrored =>
            {
                if last.mesh != solid.mesh {
                    self.send_instances()?;
                }
                finish
            }
            _ => {
                self.flush_solids()?;
                self.clip(solid.style.scissor);
                MeshState {
                    shading: self.shading(&solid),
                    front: MeshState::culling(solid.material, self.front, mirrored),
                }
            }
        };
        self.waiting = Some((solid, mirrored, finish));
        Ok(finish)
    }

    pub(super) fn add_solid(
        &mut self,
        solid: Solid<'a>,
        instance: Instance,
        mirrored: bool,
    ) -> Drawn {
        let finish = self.begin_solid(solid, mirrored)?;
        if let Command::Geometry {
            topology,
            vertices,
            indices,
            ..
        } = *solid.command
        {
            return self.scratch.batcher3d.add_geometry(
                self.device,
                &finish,
                (topology, vertices, indices),
                &instance,
            );
        }
        if let Command::Skinned {
            skin,
            steps,
            joints,
            weights,
            ..
        } = *solid.command
        {
            let joints = joints.iter().map(|joint| joint.rows(steps, self.fraction));
            let weights = weights
                .iter()
                .map(|it| Lerp::lerp(it.x, it.y, self.fraction));
            return self.scratch.batcher3d.add_skin(
                self.device,
                &finish,
                skin,
                (joints, weights),
                &instance,
            );
        }
        self.scratch.instances.push(instance);
        Ok(())
    }

    /// Hands on the instances gathered by `add_solid`.
    fn send_instances(&mut self) -> Drawn {
        let Scratch {
            batcher3d,
            instances,
            ..
        } = self.scratch;
        let sent = match self.waiting {
            Some((
                Solid {
                    mesh: Some(mesh), ..
                },
                _,
                finish,
            )) => batcher3d.add_mesh(self.device, &finish, mesh, instances),
            _ => Ok(()),
        };
        instances.clear();
        sent
    }

    pub(super) fn flush_solids(&mut self) -> Drawn {
        self.send_instances()?;
        self.waiting.take().map_or(Ok(()), |(_, _, finish)| {
            self.scratch.batcher3d.flush(self.device, &finish)
        })
    }

    fn shading(
        &self,
        Solid {
            material,
            style: Style { effect, .. },
            ..
        }: &Solid<'_>,
    ) -> Shading {
        let image = |texture| self.device.textures.image(TextureKey::of(texture));
        if self.role == Role::Casting {
            return Shading {
                texture: material
                    .texture
                    .filter(|_| material.cutout > 0.0)
                    .map(|it| image(Some(it))),
                blend: Blend::Opaque,
                cutout: material.cutout,
                turns_backs: material.turns_backs,
                casting: true,
                ..Shading::default()
            };
        }
        let fog = self
            .view
            .fog
            .filter(|_| material.fogged)
            .and_then(|fog| match material.blend {
                // These only ever brighten, so far away they should add nothing.
                Blend::Add | Blend::Screen => Some(Vec3::ZERO),
                Blend::Multiply => None,
                _ => Some(fog.color.to_vec4().truncate()),
            });
        Shading {
            texture: (material.texture.is_some() || effect.is_some())
                .then(|| image(material.texture)),
            lightmap: material.lightmap.map(|lightmap| image(Some(lightmap))),
            blend: material.blend,
            lit: material.lit && self.front.is_some(),
            turns_backs: material.turns_backs,
            fog,
            cutout: material.cutout,
            effect: *effect,
            glow: material.emissive.to_vec4().truncate(),
            glow_texture: material.emissive_texture.map(|it| image(Some(it))),
            casting: false,
        }
    }

    pub(super) fn clip(&mut self, scissor: Option<Rect>) {
        let scissor = scissor.filter(|_| self.role != Role::Casting);
        self.device
            .gl
            .scissor(scissor.map(|rect| self.pixel_map.area(rect).unwrap_or_default()));
    }
}
