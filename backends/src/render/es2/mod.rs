//! The programmable pipeline of OpenGL ES 2.0. Shader variants are compiled on first use.

mod program;
mod variant;

use std::collections::hash_map::Entry;
use std::mem::offset_of;

use glam::{Mat4, Vec2, Vec3};
use rustc_hash::FxHashMap;
use tickreel_protocol::frame::{Blend, Effect, Rows, SpritePlace, SpriteRecord, Vertex};
use tickreel_protocol::{Handle, Id, Shader};

use crate::gl::{BufferTarget, Call, Layout, Name, ObjectKind, Primitive, Usage};
use crate::render::pipeline::{
    Buffers, Drawn, Flat, FlatVertex, Image, Instance, Paint, Pipeline, Records, Run, Shading,
    SkinVertex, ViewUniforms,
};
use crate::render::state::{Feed, Feeds, SLOTS, State, Stream};
use crate::render::{RenderError, ShaderError};
use program::{GLOW_UNIT, Program, SHADOW_UNIT, Uniform, first_error};
use variant::{EPILOGUE, Form, Variant};

/// The location of a mesh's first per-instance attribute.
const INSTANCE: usize = 4;

pub(crate) struct Es2 {
    uniforms: ViewUniforms,
    /// `None` is a custom variant that the driver refused.
    programs: FxHashMap<(Variant, Option<Id>), Option<Program>>,
    /// The source of each custom shader that compiles.
    customs: FxHashMap<Id, String>,
    /// A sprite's corners as a strip, each as a 1 in its own component.
    corners: Name,
}

impl Es2 {
    pub(crate) fn new(gl: &mut State) -> Result<Self, RenderError> {
        let corners = gl.create(ObjectKind::Buffer)?;
        let strip = [0, 1, 3, 2].map(|corner| Mat4::IDENTITY.col(corner));
        gl.fill(
            BufferTarget::Vertices,
            corners,
            bytemuck::cast_slice(&strip),
            Usage::Static,
        );
        let mut es2 = Self {
            uniforms: ViewUniforms::default(),
            programs: FxHashMap::default(),
            customs: FxHashMap::default(),
            corners,
        };
        // A driver whose compiler does not work is found out before the first frame.
        es2.program(gl, Variant::plain(Form::Flat(1)), None)?;
        Ok(es2)
    }

    /// Puts a variant in use, with the view's matrices and the effect's numbers.
    fn program(
        &mut self,
        gl: &mut State,
        variant: Variant,
        effect: Option<Effect>,
    ) -> Result<&mut Program, RenderError> {
        let mut custom = effect.map(|effect| effect.shader.id());
        if let Some(id) = custom {
            let built = self.programs.entry((variant, custom)).or_insert_with(|| {
                let source = self.customs.get(&id)?;
                Program::build(gl, variant, Some(source))
                    .inspect_err(|log| log::warn!("shader {id} is left out of a draw: {log}"))
                    .ok()
            });
            custom = custom.filter(|_| built.is_some());
        }
        let program = match self.programs.entry((variant, custom)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Some(
                Program::build(gl, variant, None).map_err(RenderError::Shader)?,
            )),
        };
        let program = program.as_mut().ok_or(RenderError::Exhausted)?;
        gl.set(Call::UseProgram(Some(program.name)));
        program.set_matrices(gl, [self.uniforms.projection, self.uniforms.view]);
        if let Some(effect) = effect {
            program.set(gl, Uniform::Params, &[effect.params.to_array()]);
            program.set(gl, Uniform::Extra, &[effect.extra.to_array()]);
        }
        Ok(program)
    }

    fn paint(
        &mut self,
        gl: &mut State,
        form: Form,
        paint: &Paint<'_>,
    ) -> Result<&mut Program, RenderError> {
        // Samplers that no vertex names must still have a texture.
        let images: [_; SLOTS] =
            std::array::from_fn(|unit| Some(paint.images[unit % paint.images.len()]));
        let variant = Variant {
            upside_down: paint.upside_down,
            ..Variant::plain(form)
        };
        gl.blend(paint.mix);
        self.sample(gl, variant, paint.effect, &images)
    }

    /// Binds as many of `images` as the variant samples, and puts it in use.
    fn sample(
        &mut self,
        gl: &mut State,
        mut variant: Variant,
        effect: Option<Effect>,
        images: &[Option<Image>],
    ) -> Result<&mut Program, RenderError> {
        // Scaled by 1, and limited by nothing.
        let mut extents = [[1.0, 1.0, f32::MAX, f32::MAX]; SLOTS];
        for (unit, image) in images[..variant.images()].iter().enumerate() {
            let Some(Image {
                name, extent, last, ..
            }) = *image
            else {
                continue;
            };
            gl.bind_texture(unit, name);
            if extent != Vec2::ONE {
                variant.padded = true;
                extents[unit] = [extent.x, extent.y, last.x, last.y];
            }
        }
        let program = self.program(gl, variant, effect)?;
        program.set(gl, Uniform::Extents, &extents[..variant.images()]);
        Ok(program)
    }

    fn shade(
        &mut self,
        gl: &mut State,
        form: Form,
        shading: &Shading,
    ) -> Result<&mut Program, RenderError> {
        let lighting = self.uniforms.lighting;
        let sun = self
            .uniforms
            .shadowing
            .filter(|_| shading.lit || shading.lightmap.is_some());
        let glow_texture = shading.glow_texture.filter(|_| shading.glow != Vec3::ZERO);
        let variant = Variant {
            textured: shading.texture.is_some(),
            lightmapped: shading.lightmap.is_some(),
            lit: shading.lit,
            lamps: shading.lit && lighting.points[0].is_some(),
            fogged: shading.fog.is_some(),
            translucent: shading.fog.is_some() && shading.blend == Blend::Alpha,
            cutout: shading.cutout > 0.0,
            solid: shading.blend == Blend::Solid,
            turns_backs: shading.lit && shading.turns_backs,
            glows: shading.glow != Vec3::ZERO,
            glow_textured: glow_texture.is_some(),
            shadowed: sun.is_some(),
            casting: shading.casting,
            ..Variant::plain(form)
        };
        gl.blend(shading.blend.into());
        let program = self.sample(
            gl,
            variant,
            shading.effect,
            &[shading.texture, shading.lightmap],
        )?;
        let light = [lighting.ambient, lighting.toward, lighting.color];
        let light = [0, 1, 2].map(|row| light[row].extend(shading.glow[row]).to_array());
        program.set(gl, Uniform::Light, &light);
        if let Some(image) = glow_texture {
            gl.bind_texture(GLOW_UNIT, image.name);
            program.set(
                gl,
                Uniform::GlowExtent,
                &[[image.extent.x, image.extent.y, 0.0, 0.0]],
            );
        }
        if let Some(sun) = sun {
            gl.bind_texture(SHADOW_UNIT, sun.image);
            let [x, y, z, _] = (sun.projection * sun.view).transpose().to_cols_array_2d();
            program.set(
                gl,
                Uniform::Sun,
                &[x, y, z, [sun.texel, sun.texels, 0.0, 0.0]],
            );
        }
        let lamps = lighting.points.map(Option::unwrap_or_default);
        let lamps = lamps.map(|lamp| {
            [
                lamp.position.extend(lamp.falloff.sqrt()).to_array(),
                lamp.color.extend(0.0).to_array(),
            ]
        });
        program.set(gl, Uniform::Lamps, lamps.as_flattened());
        let [start, end] = lighting.fog;
        program.set(
            gl,
            Uniform::FogRange,
            &[[end, (end - start).recip(), 0.0, 0.0]],
        );
        program.set(
            gl,
            Uniform::FogCutout,
            &[shading
                .fog
                .unwrap_or_default()
                .extend(shading.cutout)
                .to_array()],
        );
        Ok(program)
    }
}

/// The arrays of the [`Vertex`] that starts each `stride` bytes of a buffer.
fn vertex_feeds(buffer: Name, stride: usize) -> Feeds {
    let floats = |size, offset| Feed::vertex(buffer, Layout::floats(size, stride, offset));
    let mut feeds = [None; _];
    feeds[..INSTANCE].copy_from_slice(&[
        floats(3, offset_of!(Vertex, position)),
        floats(4, offset_of!(Vertex, uv)),
        Feed::vertex(buffer, Layout::color(stride, offset_of!(Vertex, color))),
        floats(3, offset_of!(Vertex, normal)),
    ]);
    feeds
}

impl Pipeline for Es2 {
    fn set_view(&mut self, _: &mut State, uniforms: &ViewUniforms) {
        self.uniforms = *uniforms;
    }

    fn draw_flat(&mut self, gl: &mut State, paint: &Paint<'_>, flat: &Flat<'_>) -> Drawn {
        let buffer = gl.stream(Stream::Vertices, bytemuck::cast_slice(flat.vertices));
        let stride = size_of::<FlatVertex>();
        let position = Feed::vertex(
            buffer,
            Layout::floats(2, stride, offset_of!(FlatVertex, position)),
        );
        let uv_slot = Feed::vertex(
            buffer,
            Layout::floats(3, stride, offset_of!(FlatVertex, uv)),
        );
        let color = Feed::vertex(buffer, Layout::color(stride, offset_of!(FlatVertex, color)));
        gl.feed(&[position, uv_slot, color, None, None, None, None, None]);
        gl.stream(Stream::Indices, bytemuck::cast_slice(flat.indices));
        if flat.runs.is_empty() {
            self.paint(
                gl,
                Form::Flat(paint.images.len().next_power_of_two()),
                paint,
            )?;
            gl.draw_elements(Primitive::Triangles, 0..flat.indices.len());
        }
        for (slot, indices) in flat.runs {
            self.paint(
                gl,
                Form::Flat(1),
                &Paint {
                    images: &paint.images[*slot..=*slot],
                    ..*paint
                },
            )?;
            gl.draw_elements(Primitive::Triangles, indices.clone());
        }
        Ok(())
    }

    fn draw_run(&mut self, gl: &mut State, paint: &Paint<'_>, run: &Run<'_>) -> Drawn {
        let xs = |points: [Vec2; 4]| points.map(|point| point.x);
        let ys = |points: [Vec2; 4]| points.map(|point| point.y);
        let corners = run.outline.corners;
        let uvs = run.outline.uvs;
        let look = [
            xs(corners),
            ys(corners),
            xs(uvs),
            ys(uvs),
            [1.0 - run.fraction, 0.0, 0.0, 0.0],
        ];
        self.paint(gl, Form::Run, paint)?
            .set(gl, Uniform::Run, &look);
        let buffer = gl.stream(Stream::Instances, run.places.bytes());
        let stride = size_of::<SpritePlace>();
        let corner = Feed::vertex(self.corners, Layout::floats(4, 0, 0));
        let motion = Feed::instance(
            buffer,
            Layout::floats(4, stride, offset_of!(SpritePlace, before)),
        );
        let tint = Feed::instance(buffer, Layout::color(stride, offset_of!(SpritePlace, tint)));
        gl.feed(&[corner, motion, tint, None, None, None, None, None]);
        gl.draw(Call::DrawArraysInstanced {
            primitive: Primitive::TriangleStrip,
            count: 4,
            instances: run.places.len() as u32,
        });
        Ok(())
    }

    fn draw_records(&mut self, gl: &mut State, paint: &Paint<'_>, records: &Records<'_>) -> Drawn {
        let form = Form::Records(paint.images.len().next_power_of_two());
        let program = self.paint(gl, form, paint)?;
        program.set(gl, Uniform::Sheets, records.sheets);
        let last = records.sheets.len() as f32 - 1.0;
        program.set(
            gl,
            Uniform::Batch,
            &[[1.0 - records.fraction, last, 0.0, 0.0]],
        );
        let buffer = gl.stream(Stream::Instances, records.sprites.bytes());
        let stride = size_of::<SpriteRecord>();
        let each = |layout| Feed::instance(buffer, layout);
        gl.feed(&[
            Feed::vertex(self.corners, Layout::floats(4, 0, 0)),
            each(Layout::floats(4, stride, offset_of!(SpriteRecord, before))),
            each(Layout::color(stride, offset_of!(SpriteRecord, tint))),
            each(Layout::floats(2, stride, offset_of!(SpriteRecord, angles))),
            each(Layout::floats(4, stride, offset_of!(SpriteRecord, min))),
            each(Layout::shorts(4, stride, offset_of!(SpriteRecord, region))),
            each(Layout::shorts(2, stride, offset_of!(SpriteRecord, sheet))),
            None,
        ]);
        gl.draw(Call::DrawArraysInstanced {
            primitive: Primitive::TriangleStrip,
            count: 4,
            instances: records.sprites.len() as u32,
        });
        Ok(())
    }

    fn draw_skin(
        &mut self,
        gl: &mut State,
        shading: &Shading,
        part: &Buffers,
        joints: &[Rows],
        instance: &Instance,
    ) -> Drawn {
        let program = self.shade(gl, Form::Skin, shading)?;
        let [x, y, z] = instance.rows;
        program.set(gl, Uniform::Place, &[x, y, z, instance.tint()]);
        if !joints.is_empty() {
            program.set(gl, Uniform::Joints, joints.as_flattened());
        }
        let stride = size_of::<SkinVertex>();
        let mut feeds = vertex_feeds(part.vertices, stride);
        let pulls = [
            Layout::shorts(4, stride, offset_of!(SkinVertex, joints)),
            Layout::floats(4, stride, offset_of!(SkinVertex, weights)),
        ];
        feeds[INSTANCE..][..2].copy_from_slice(&pulls.map(|it| Feed::vertex(part.vertices, it)));
        gl.feed(&feeds);
        gl.bind_buffer(BufferTarget::Indices, part.indices);
        gl.draw_elements(Primitive::Triangles, 0..part.count);
        Ok(())
    }

    fn draw_mesh(
        &mut self,
        gl: &mut State,
        shading: &Shading,
        mesh: &Buffers,
        instances: &[Instance],
    ) -> Drawn {
        self.shade(gl, Form::Mesh, shading)?;
        let mut feeds = vertex_feeds(mesh.vertices, size_of::<Vertex>());
        gl.bind_buffer(BufferTarget::Indices, mesh.indices);
        if gl.caps.instancing && instances.len() > 1 {
            let buffer = gl.stream(Stream::Instances, bytemuck::cast_slice(instances));
            let stride = size_of::<Instance>();
            let row = |row: usize| {
                Feed::instance(
                    buffer,
                    Layout::floats(4, stride, row * size_of::<[f32; 4]>()),
                )
            };
            let tint = Feed::instance(buffer, Layout::color(stride, offset_of!(Instance, tint)));
            feeds[INSTANCE..].copy_from_slice(&[row(0), row(1), row(2), tint]);
            gl.feed(&feeds);
            let count = mesh.count as u32;
            let instances = instances.len() as u32;
            gl.draw(Call::DrawElementsInstanced {
                primitive: mesh.primitive,
                first: 0,
                count,
                instances,
            });
        } else {
            gl.feed(&feeds);
            for instance in instances {
                for (index, value) in
                    (INSTANCE..).zip(instance.rows.into_iter().chain([instance.tint()]))
                {
                    gl.constant(index, value);
                }
                gl.draw_elements(mesh.primitive, 0..mesh.count);
            }
        }
        Ok(())
    }

    fn load_shader(&mut self, gl: &mut State, id: Id, source: &str) -> Result<bool, ShaderError> {
        self.unload_shader(gl, id);
        let source = source
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            + "\n";
        let variant = Variant::plain(Form::Flat(1));
        let program = Program::build(gl, variant, Some(&source)).map_err(|log| {
            let (line, message) = first_error(&log);
            let preamble = variant.sources(Some(""))[1].lines().count() - EPILOGUE.lines().count();
            let line = line
                .and_then(|line| line.checked_sub(preamble))
                .filter(|&line| line > 0);
            // A missing brace is noticed only past the end.
            let line = line.map(|line| line.min(source.trim_end().lines().count().max(1)));
            ShaderError {
                shader: Shader::from_id(id),
                name: None,
                line,
                message,
            }
        })?;
        self.programs.insert((variant, Some(id)), Some(program));
        self.customs.insert(id, source);
        Ok(true)
    }

    fn unload_shader(&mut self, gl: &mut State, id: Id) {
        if self.customs.remove(&id).is_some() {
            // A new program may get the name of a deleted one, which must not seem to be in use.
            gl.set(Call::UseProgram(None));
            for (_, program) in self
                .programs
                .extract_if(|(_, custom), _| *custom == Some(id))
            {
                if let Some(program) = program {
                    gl.delete(program.name);
                }
            }
        }
    }
}
