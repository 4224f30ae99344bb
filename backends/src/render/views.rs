//! Sets up a view, and gathers its meshes into batches.

use glam::{Mat4, Vec3, vec3};
use tickreel_protocol::Rect;
use tickreel_protocol::frame::{Blend, Command};

use super::flats::Flats;
use super::meshes::Meshes;
use super::order::{FrontToBack, Solid, StateKey};
use super::pipeline::{Drawn, Instance, Lens, Lighting, Pipeline, Shading};
use super::plan::{Draw, Eye, Plan, Style, View};
use super::scene::{Placing, lighting};
use super::sheet::Sheet;
use super::solids::{Finish, Solids};
use super::state::State;
use super::textures::{Key, Textures};
use crate::gl::{Call, Winding};

/// A context and the resources in it.
pub(super) struct Device {
    pub(super) gl: State,
    pub(super) pipeline: Box<dyn Pipeline>,
    pub(super) textures: Textures,
    pub(super) meshes: Meshes,
}

/// Memory that views reuse from frame to frame.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) flats: Flats,
    pub(super) solids: Solids,
    pub(super) layers: Vec<(i32, usize)>,
    pub(super) opaque: Vec<(StateKey, usize)>,
    pub(super) placings: Vec<Placing>,
    pub(super) placed: Vec<Instance>,
    /// Placings of one mesh that follow each other.
    instances: Vec<Instance>,
    pub(super) front_to_back: FrontToBack,
}

pub(super) fn paint(
    device: &mut Device,
    scratch: &mut Scratch,
    plan: &Plan<'_>,
    view: &View,
    sheet: &Sheet,
    fraction: f32,
) -> Drawn {
    let Some(area) = sheet.area(view.viewport).filter(|_| !view.draws.is_empty()) else {
        return Ok(());
    };
    device.gl.set(Call::Viewport(area));
    let to_clip = sheet.projection(view.viewport);
    let draws = &plan.draws[view.draws.clone()];
    let mut brush = Brush {
        device,
        scratch,
        sheet,
        view,
        draws,
        fraction,
        front: None,
        waiting: None,
    };
    match view.eye {
        Eye::Canvas(camera) => {
            let projection = to_clip
                * Mat4::from_scale(vec3(camera.zoom, camera.zoom, 0.0))
                * Mat4::from_rotation_z(-camera.angle);
            let view = Mat4::from_translation(-camera.center.extend(0.0));
            brush.device.pipeline.look_through(
                &mut brush.device.gl,
                &Lens {
                    view,
                    projection,
                    lighting: Lighting::default(),
                },
            );
            brush.paint_canvas(plan)
        }
        Eye::Scene(camera) => {
            let half = view.viewport.size() * 0.5;
            let lens = camera.projection_matrix(Sheet::aspect(view.viewport));
            let projection = to_clip * Mat4::from_scale(vec3(half.x, -half.y, 1.0)) * lens;
            let lens = Lens {
                view: camera.view_matrix(),
                projection,
                lighting: lighting(view, camera, fraction),
            };
            brush
                .device
                .pipeline
                .look_through(&mut brush.device.gl, &lens);
            brush.front = Some(if sheet.top_first {
                Winding::Clockwise
            } else {
                Winding::CounterClockwise
            });
            brush.paint_scene(area, lens.view.row(2))
        }
    }
}

/// One view being painted.
pub(super) struct Brush<'a> {
    pub(super) device: &'a mut Device,
    pub(super) scratch: &'a mut Scratch,
    pub(super) sheet: &'a Sheet,
    view: &'a View,
    pub(super) draws: &'a [Draw<'a>],
    pub(super) fraction: f32,
    /// Which way round front faces go; `None` on a canvas.
    front: Option<Winding>,
    /// The draw whose meshes are being gathered, whether they are mirrored, and their finish.
    waiting: Option<(Solid<'a>, bool, Finish)>,
}

impl<'a> Brush<'a> {
    /// Draws what cannot share a batch with `solid`, and gives the finish of the batch that it joins.
    pub(super) fn begin_solid(
        &mut self,
        solid: Solid<'a>,
        mirrored: bool,
    ) -> Result<Finish, super::RenderError> {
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
                Finish {
                    shading: self.shading(&solid),
                    front: Finish::culling(solid.material, self.front, mirrored),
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
            return self.scratch.solids.add_geometry(
                self.device,
                &finish,
                (topology, vertices, indices),
                &instance,
            );
        }
        self.scratch.instances.push(instance);
        Ok(())
    }

    /// Hands on the instances gathered by `add_solid`.
    fn send_instances(&mut self) -> Drawn {
        let Scratch {
            solids, instances, ..
        } = self.scratch;
        let sent = match self.waiting {
            Some((
                Solid {
                    mesh: Some(mesh), ..
                },
                _,
                finish,
            )) => solids.add_mesh(self.device, &finish, mesh, instances),
            _ => Ok(()),
        };
        instances.clear();
        sent
    }

    pub(super) fn flush_solids(&mut self) -> Drawn {
        self.send_instances()?;
        self.waiting.take().map_or(Ok(()), |(_, _, finish)| {
            self.scratch.solids.flush(self.device, &finish)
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
        let image = |texture| self.device.textures.image(Key::of(texture));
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
            fog,
            cutout: material.cutout,
            effect: *effect,
        }
    }

    pub(super) fn clip(&mut self, scissor: Option<Rect>) {
        self.device
            .gl
            .scissor(scissor.map(|rect| self.sheet.area(rect).unwrap_or_default()));
    }
}
