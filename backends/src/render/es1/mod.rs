//! The fixed-function pipeline of OpenGL ES 1.1.

use std::mem::offset_of;

use glam::{Mat4, Vec3};
use tickreel_protocol::Color;
use tickreel_protocol::frame::{Blend, MAX_POINT_LIGHTS, Vertex};

use crate::gl::{
    BufferTarget, Call, Combine, Compare, Factor, FogParameter, Layout, LightParameter, Matrix,
    Primitive, Sampling, Switch,
};
use crate::render::RenderError;
use crate::render::pipeline::{
    Buffers, Drawn, Flat, FlatVertex, Image, Instance, Lighting, Paint, Pipeline, Shading,
    ViewUniforms,
};
use crate::render::state::{Feed, Mix, State, Stream, changes};
use crate::render::textures::texel;

/// The place of the colour among [`State::feed`]'s arrays.
const COLOR: usize = 2;

/// The directional light, then the point lights.
const LIGHTS: usize = 1 + MAX_POINT_LIGHTS;

/// Texture units in use at most: one that clamps, the texture and the lightmap.
const UNITS: usize = 3;

#[derive(Default)]
pub(crate) struct Es1 {
    /// One texel of opaque black.
    black: Option<Image>,
    uniforms: ViewUniforms,
    /// Whether GL has the view's lights yet.
    lights_placed: bool,

    // What is known of the state that only ES1 has.
    matrices: [Option<Mat4>; 2 + UNITS],
    texturing: [bool; UNITS],
    adding: bool,
    two_sided: bool,
    lights_on: [bool; LIGHTS],
    lights: [[Option<[f32; 4]>; 3]; LIGHTS],
    fog: [Option<[f32; 4]>; 3],
}

impl Es1 {
    pub(crate) fn new(gl: &mut State) -> Result<Self, RenderError> {
        gl.switch(Switch::ColorMaterial, true);
        gl.switch(Switch::Normalize, true);
        gl.call(Call::Fog(
            FogParameter::Mode,
            [Sampling::Linear as u32 as f32, 0.0, 0.0, 0.0],
        ));
        Ok(Self {
            black: Some(texel(gl, Color::BLACK)?),
            matrices: [Some(Mat4::IDENTITY); 2 + UNITS],
            ..Self::default()
        })
    }

    fn load(&mut self, gl: &mut State, mode: Matrix, unit: usize, matrix: Mat4) {
        let index = match mode {
            Matrix::ModelView => 0,
            Matrix::Projection => 1,
            Matrix::Texture => 2 + unit,
        };
        if changes(&mut self.matrices[index], matrix) {
            if mode == Matrix::Texture {
                gl.activate_unit(unit);
            }
            gl.set(Call::MatrixMode(mode));
            gl.call(Call::LoadMatrix(&matrix.to_cols_array()));
        }
    }

    fn sample(&mut self, gl: &mut State, unit: usize, image: Option<Image>) {
        if std::mem::replace(&mut self.texturing[unit], image.is_some()) != image.is_some() {
            gl.activate_unit(unit);
            gl.call(Call::Enable(Switch::Texture2d, image.is_some()));
        }
        if let Some(Image { name, extent, .. }) = image {
            gl.bind_texture(unit, name);
            self.load(
                gl,
                Matrix::Texture,
                unit,
                Mat4::from_scale(extent.extend(1.0)),
            );
        }
    }

    /// Sets how the first unit mixes its texel in.
    fn combine(&mut self, gl: &mut State, mode: Combine) {
        if std::mem::replace(&mut self.adding, mode == Combine::Add) != self.adding {
            gl.activate_unit(0);
            gl.call(Call::TexEnvMode(mode));
        }
    }

    fn place_lights(&mut self, gl: &mut State) {
        let lighting = self.uniforms.lighting;
        // GL moves a light by the model-view matrix, and these are in eye space already.
        self.load(gl, Matrix::ModelView, 0, Mat4::IDENTITY);
        let sun = (lighting.toward.extend(0.0), lighting.color, 0.0);
        let lamps = lighting
            .points
            .iter()
            .flatten()
            .map(|lamp| (lamp.position.extend(1.0), lamp.color, lamp.falloff));
        for (light, (position, color, falloff)) in std::iter::once(sun).chain(lamps).enumerate() {
            let values = [
                (LightParameter::Position, position.to_array()),
                (LightParameter::Diffuse, color.extend(1.0).to_array()),
                (
                    LightParameter::QuadraticAttenuation,
                    [falloff, 0.0, 0.0, 0.0],
                ),
            ];
            for (known, (parameter, value)) in self.lights[light].iter_mut().zip(values) {
                if changes(known, value) {
                    gl.call(Call::Light(light as u32, parameter, value));
                }
            }
        }
        self.lights_placed = true;
    }

    /// Lights what follows with an ambient colour and the first `count` lights.
    fn light(&mut self, gl: &mut State, ambient: Vec3, count: usize) {
        gl.switch(Switch::Lighting, true);
        gl.set(Call::LightModelAmbient(ambient.extend(1.0).to_array()));
        for (light, on) in self.lights_on.iter_mut().enumerate() {
            if std::mem::replace(on, light < count) != *on {
                gl.call(Call::EnableLight(light as u32, *on));
            }
        }
    }

    fn fog(&mut self, gl: &mut State, color: Option<Vec3>) {
        gl.switch(Switch::Fog, color.is_some());
        let (Some(color), [start, end]) = (color, self.uniforms.lighting.fog) else {
            return;
        };
        let values = [
            (FogParameter::Color, color.extend(1.0).to_array()),
            (FogParameter::Start, [start, 0.0, 0.0, 0.0]),
            (FogParameter::End, [end, 0.0, 0.0, 0.0]),
        ];
        for (known, (parameter, value)) in self.fog.iter_mut().zip(values) {
            if changes(known, value) {
                gl.call(Call::Fog(parameter, value));
            }
        }
    }

    /// Draws what a mesh gives off as a second pass, since two texture units are all that ES1 promises.
    fn add_glow(
        &mut self,
        gl: &mut State,
        shading: &Shading,
        mesh: &Buffers,
        instances: &[Instance],
    ) -> Drawn {
        if shading.glow == Vec3::ZERO {
            return Ok(());
        }
        let glowing = Shading {
            texture: shading.glow_texture,
            blend: Blend::Add,
            fog: shading.fog.map(|_| Vec3::ZERO),
            ..Shading::default()
        };
        // Only the depth that the first pass left says where a cutout's holes are.
        let has_holes =
            shading.cutout > 0.0 && matches!(shading.blend, Blend::Opaque | Blend::Solid);
        if has_holes {
            gl.set(Call::DepthFunc(Compare::Equal));
        }
        for instance in instances {
            let color = shading.glow * f32::from(instance.tint[3]);
            let tint = color.extend(0.0).to_array().map(|it| it.round() as u8);
            let plain = Buffers {
                colored: false,
                ..*mesh
            };
            self.draw_mesh(gl, &glowing, &plain, &[Instance { tint, ..*instance }])?;
        }
        if has_holes {
            gl.set(Call::DepthFunc(Compare::LessOrEqual));
        }
        Ok(())
    }

    fn shade(&mut self, gl: &mut State, shading: &Shading, fog: Option<Vec3>) {
        gl.blend(shading.blend.into());
        self.fog(gl, fog);
        if std::mem::replace(&mut self.two_sided, shading.turns_backs) != self.two_sided {
            gl.call(Call::LightModelTwoSide(self.two_sided));
        }
        match self.uniforms.lighting {
            lighting if shading.lit => self.light(
                gl,
                lighting.ambient,
                1 + lighting.points.iter().flatten().count(),
            ),
            _ => gl.switch(Switch::Lighting, false),
        }
    }
}

impl Pipeline for Es1 {
    fn set_view(&mut self, gl: &mut State, uniforms: &ViewUniforms) {
        self.uniforms = *uniforms;
        self.lights_placed = false;
        self.load(gl, Matrix::Projection, 0, uniforms.projection);
    }

    fn draw_flat(&mut self, gl: &mut State, paint: &Paint<'_>, flat: &Flat<'_>) -> Drawn {
        gl.blend(paint.mix);
        for switch in [Switch::Lighting, Switch::Fog, Switch::AlphaTest] {
            gl.switch(switch, false);
        }
        for unit in 1..UNITS {
            self.sample(gl, unit, None);
        }
        self.combine(gl, Combine::Modulate);
        self.load(gl, Matrix::ModelView, 0, self.uniforms.view);
        let buffer = gl.stream(Stream::Vertices, bytemuck::cast_slice(flat.vertices));
        let stride = size_of::<FlatVertex>();
        let position = Feed::vertex(
            buffer,
            Layout::floats(2, stride, offset_of!(FlatVertex, position)),
        );
        let color = Feed::vertex(buffer, Layout::color(stride, offset_of!(FlatVertex, color)));
        let uv = Feed::vertex(
            buffer,
            Layout::floats(2, stride, offset_of!(FlatVertex, uv)),
        );
        gl.feed(&[position, None, color, uv, None, None, None, None]);
        gl.stream(Stream::Indices, bytemuck::cast_slice(flat.indices));
        for (slot, run) in flat.runs {
            self.sample(gl, 0, paint.images.get(*slot).copied());
            gl.draw_elements(Primitive::Triangles, run.clone());
        }

        Ok(())
    }

    fn draw_mesh(
        &mut self,
        gl: &mut State,
        shading: &Shading,
        mesh: &Buffers,
        instances: &[Instance],
    ) -> Drawn {
        if shading.lit && !self.lights_placed {
            self.place_lights(gl);
        }
        // Mesa's ES1 does not clamp lit colours as it should. Adding black in the first unit does.
        let Lighting {
            ambient,
            color,
            points,
            ..
        } = self.uniforms.lighting;
        let brightest =
            ambient + color + points.iter().flatten().map(|lamp| lamp.color).sum::<Vec3>();
        let maps = [
            (shading.texture, offset_of!(Vertex, uv)),
            (shading.lightmap, offset_of!(Vertex, lightmap_uv)),
        ];
        let maps = maps
            .into_iter()
            .filter_map(|(image, offset)| Some((image?, Some(offset))));
        let clamps = shading.lit
            && brightest.max_element() > 1.0
            && maps.clone().count() < gl.caps.texture_units as usize;
        let mut stages = self
            .black
            .filter(|_| clamps)
            .map(|black| (black, None))
            .into_iter()
            .chain(maps);
        let stages: [_; UNITS] = std::array::from_fn(|_| stages.next());
        for (unit, stage) in stages.iter().enumerate() {
            self.sample(gl, unit, stage.map(|(image, _)| image));
        }
        self.combine(
            gl,
            if clamps {
                Combine::Add
            } else {
                Combine::Modulate
            },
        );
        gl.switch(Switch::AlphaTest, shading.cutout > 0.0);
        if shading.cutout > 0.0 {
            gl.set(Call::AlphaFunc(Compare::GreaterOrEqual, shading.cutout));
        }
        let stride = size_of::<Vertex>();
        let floats = |size, offset, wanted: bool| {
            Feed::vertex(mesh.vertices, Layout::floats(size, stride, offset)).filter(|_| wanted)
        };
        let uvs = stages.map(|stage| floats(2, stage?.1?, true));
        gl.feed(&[
            floats(3, offset_of!(Vertex, position), true),
            floats(3, offset_of!(Vertex, normal), shading.lit),
            Feed::vertex(
                mesh.vertices,
                Layout::color(stride, offset_of!(Vertex, color)),
            )
            .filter(|_| mesh.colored),
            uvs[0],
            uvs[1],
            uvs[2],
            None,
            None,
        ]);
        gl.bind_buffer(BufferTarget::Indices, mesh.indices);
        // Fixed-function fog ignores alpha, and would fill clear texels with its colour. So a
        // translucent draw fades to black, and a second pass adds the fog in proportion to alpha.
        let second_pass = shading.fog.filter(|_| shading.blend == Blend::Alpha);
        // No stage can set alpha after testing it. So a solid draw is repeated in black, and adds up to 1.
        let top_ups = match shading.blend {
            Blend::Solid => (shading.cutout.recip().ceil() as usize).clamp(1, 4) - 1,
            _ => 0,
        };
        for (index, instance) in instances.iter().enumerate() {
            self.load(
                gl,
                Matrix::ModelView,
                0,
                self.uniforms.view * instance.matrix(),
            );
            if !mesh.colored {
                gl.constant(COLOR, instance.tint());
            }
            if index == 0 || second_pass.is_some() || top_ups > 0 {
                self.shade(
                    gl,
                    shading,
                    second_pass.map_or(shading.fog, |_| Some(Vec3::ZERO)),
                );
            }
            gl.draw_elements(mesh.primitive, 0..mesh.count);
            for _ in 0..top_ups {
                self.fog(gl, None);
                self.light(gl, Vec3::ZERO, 0);
                gl.blend(Mix(Factor::One, Factor::One));
                gl.draw_elements(mesh.primitive, 0..mesh.count);
            }
            if second_pass.is_some() {
                self.fog(gl, second_pass);
                self.light(gl, Vec3::ZERO, 0);
                gl.blend(Mix(Factor::SrcAlpha, Factor::One));
                gl.set(Call::AlphaMask(false));
                gl.draw_elements(mesh.primitive, 0..mesh.count);
                gl.set(Call::AlphaMask(true));
            }
        }
        self.add_glow(gl, shading, mesh, instances)
    }
}
