//! Paints one view: a canvas by layer, or a scene by phase, state and depth.

use glam::{Mat4, Vec3, Vec4, vec3};
use tickreel_protocol::frame::{Blend, Command, Fog};
use tickreel_protocol::{Camera, Color, Rect};

use super::flats::Flats;
use super::meshes::{self, Meshes};
use super::order::{FrontToBack, Phase, Solid, StateKey, depth};
use super::pipeline::{Drawn, Instance, Lamp, Lens, Lighting, Paint, Pipeline, Run, Shading};
use super::plan::{Draw, Eye, Plan, Quad, Shape, Style, View, outline};
use super::sheet::Sheet;
use super::solids::{Finish, Solids};
use super::state::State;
use super::textures::{Key, Textures};
use crate::gl::{Area, Call, Compare, Switch, Winding};

/// A context and the resources in it.
pub(super) struct Device {
    pub(super) gl: State,
    pub(super) pipeline: Box<dyn Pipeline>,
    pub(super) textures: Textures,
    pub(super) meshes: Meshes,
}

/// One placing of a draw that is painted in a set order.
struct Placing {
    phase: Phase,
    depth: f32,
    draw: usize,
    instance: usize,
    mirrored: bool,
}

/// Memory that views reuse from frame to frame.
#[derive(Default)]
pub(super) struct Scratch {
    flats: Flats,
    solids: Solids,
    layers: Vec<(i32, usize)>,
    opaque: Vec<(StateKey, usize)>,
    placings: Vec<Placing>,
    placed: Vec<Instance>,
    /// The instances of one mesh: as they are, and mirrored.
    instances: [Vec<Instance>; 2],
    front_to_back: FrontToBack,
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
            brush.paint_canvas(&plan.quads)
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

fn lighting(view: &View, camera: Camera, fraction: f32) -> Lighting {
    let to_eye = camera.view_matrix();
    let lamp = |point: tickreel_protocol::frame::PointLight| Lamp {
        position: (to_eye * point.position.at(fraction).extend(1.0)).truncate(),
        color: point.color,
        falloff: 25.0 / (point.range * point.range).max(1e-12),
    };
    Lighting {
        ambient: view.light.ambient,
        toward: (to_eye * -view.light.direction.extend(0.0))
            .truncate()
            .normalize_or(Vec3::Z),
        color: if view.light.direction == Vec3::ZERO {
            Vec3::ZERO
        } else {
            view.light.color
        },
        points: view.points.map(|point| point.map(lamp)),
        fog: view.fog.map_or([0.0, 1.0], |Fog { start, end, .. }| {
            [start, end.max(start + start.abs() * 1e-5 + 1e-5)]
        }),
    }
}

struct Brush<'a> {
    device: &'a mut Device,
    scratch: &'a mut Scratch,
    sheet: &'a Sheet,
    view: &'a View,
    draws: &'a [Draw<'a>],
    fraction: f32,
    /// Which way round front faces go; `None` on a canvas.
    front: Option<Winding>,
    /// The draw whose meshes are being gathered, whether they are mirrored, and their finish.
    waiting: Option<(Solid<'a>, bool, Finish)>,
}

impl<'a> Brush<'a> {
    fn paint_canvas(&mut self, quads: &[Quad]) -> Drawn {
        self.device.gl.switch(Switch::DepthTest, false);
        self.device.gl.switch(Switch::CullFace, false);
        let mut layers = std::mem::take(&mut self.scratch.layers);
        layers.clear();
        layers.extend(self.draws.iter().map(|draw| draw.layer).zip(0..));
        layers.sort_unstable();
        let mut scissor = None;
        self.clip(scissor);
        for &(_, index) in &layers {
            let draw = &self.draws[index];
            let solid = Solid::of(draw);
            if scissor != draw.style.scissor || solid.is_some() {
                self.scratch.flats.flush(self.device)?;
            }
            if scissor != draw.style.scissor || solid.is_none() {
                self.flush_solids()?;
            }
            if std::mem::replace(&mut scissor, draw.style.scissor) != scissor {
                self.clip(scissor);
            }
            match solid {
                Some(solid) => solid
                    .instances(self.fraction)
                    .try_for_each(|(instance, _)| self.add_solid(solid, instance, false))?,
                None => self.add_flat(draw, quads)?,
            }
        }
        self.scratch.layers = layers;
        self.scratch.flats.flush(self.device)?;
        self.flush_solids()
    }

    fn add_flat(&mut self, draw: &Draw<'_>, quads: &[Quad]) -> Drawn {
        let (device, flats, style, fraction) = (
            &mut *self.device,
            &mut self.scratch.flats,
            &draw.style,
            self.fraction,
        );
        match draw.shape {
            Shape::Quads(blend, ref range) => {
                flats.begin(device, blend, style.effect)?;
                quads[range.clone()]
                    .iter()
                    .try_for_each(|quad| flats.add_quad(device, quad))
            }
            Shape::Command(Command::Triangles {
                texture,
                blend,
                offset,
                vertices,
                indices,
            }) => {
                flats.begin(device, blend, style.effect)?;
                flats.add_triangles(
                    device,
                    Key::of(texture),
                    style,
                    offset.at(fraction),
                    (vertices, indices),
                )
            }
            Shape::Command(Command::Sprites { look, places }) => {
                let (outline, texture) = (
                    outline(&look, &device.textures, fraction),
                    Key::of(look.texture),
                );
                if device.gl.caps.instancing && style.tint == Color::WHITE {
                    flats.flush(device)?;
                    let images = &[device.textures.image(texture)];
                    let paint = Paint {
                        images,
                        mix: look.blend.into(),
                        effect: style.effect,
                        upside_down: false,
                    };
                    return device.pipeline.draw_run(
                        &mut device.gl,
                        &paint,
                        &Run {
                            outline,
                            places,
                            fraction,
                        },
                    );
                }
                flats.begin(device, look.blend, style.effect)?;
                places.iter().try_for_each(|place| {
                    flats.add_quad(device, &Quad::at(&outline, texture, place, style, fraction))
                })
            }
            Shape::Command(_) => Ok(()),
        }
    }

    fn paint_scene(&mut self, area: Area, z: Vec4) -> Drawn {
        self.sort(z);
        let (placings, opaque) = (
            std::mem::take(&mut self.scratch.placings),
            std::mem::take(&mut self.scratch.opaque),
        );
        let gl = &mut self.device.gl;
        gl.scissor(self.sheet.scissor(area));
        gl.set(Call::DepthMask(true));
        gl.set(Call::DepthFunc(Compare::LessOrEqual));
        gl.call(Call::Clear {
            color: false,
            depth: true,
        });
        for phase in [Phase::Behind, Phase::Opaque, Phase::Blended, Phase::Overlay] {
            let placings = &placings[placings.partition_point(|placing| placing.phase < phase)..];
            let placings = &placings[..placings.partition_point(|placing| placing.phase == phase)];
            if if phase == Phase::Opaque {
                opaque.is_empty()
            } else {
                placings.is_empty()
            } {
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
        (self.scratch.placings, self.scratch.opaque) = (placings, opaque);
        Ok(())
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
            if phase == Phase::Opaque {
                opaque.push((solid.state_key(), draw));
                continue;
            }
            let center = match *solid.command {
                Command::Geometry { vertices, .. } => meshes::center(vertices.iter()),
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
        let mut solids = order
            .iter()
            .filter_map(|&(_, index)| Solid::of(&draws[index]))
            .peekable();
        while let Some(first) = solids.next() {
            let Some(mesh) = first.mesh else {
                first
                    .instances(self.fraction)
                    .try_for_each(|(instance, mirrored)| {
                        self.add_solid(first, instance, mirrored)
                    })?;
                continue;
            };
            self.send_instances()?;
            let mut sides = std::mem::take(&mut self.scratch.instances);
            let alike = std::iter::from_fn(|| {
                solids.next_if(|next| next.mesh == first.mesh && next.looks_like(&first))
            });
            for solid in std::iter::once(first).chain(alike) {
                solid
                    .instances(self.fraction)
                    .for_each(|(instance, mirrored)| sides[usize::from(mirrored)].push(instance));
            }
            for (instances, mirrored) in sides
                .iter_mut()
                .zip([false, true])
                .filter(|(side, _)| !side.is_empty())
            {
                let finish = self.begin_solid(first, mirrored)?;
                let Scratch {
                    solids,
                    front_to_back,
                    ..
                } = self.scratch;
                solids.add_mesh(self.device, &finish, mesh, front_to_back.sort(instances, z))?;
                instances.clear();
            }
            self.scratch.instances = sides;
        }
        Ok(())
    }

    /// Draws what cannot share a batch with `solid`, and gives the finish of the batch that it joins.
    fn begin_solid(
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

    fn add_solid(&mut self, solid: Solid<'a>, instance: Instance, mirrored: bool) -> Drawn {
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
        self.scratch.instances[0].push(instance);
        Ok(())
    }

    /// Hands on the instances gathered by `add_solid`.
    fn send_instances(&mut self) -> Drawn {
        let Scratch {
            solids,
            instances: [instances, _],
            ..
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

    fn flush_solids(&mut self) -> Drawn {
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
                Blend::Opaque | Blend::Alpha => Some(fog.color.to_vec4().truncate()),
                // These only ever brighten, so far away they should add nothing.
                Blend::Add | Blend::Screen => Some(Vec3::ZERO),
                Blend::Multiply => None,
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

    fn clip(&mut self, scissor: Option<Rect>) {
        self.device
            .gl
            .scissor(scissor.map(|rect| self.sheet.area(rect).unwrap_or_default()));
    }
}
