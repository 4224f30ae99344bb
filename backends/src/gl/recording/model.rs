//! The state of a recording context, and the rules for each call that changes it.

use std::collections::HashMap;

use super::Misuse;
use super::misuse::require;
use super::objects::Objects;
use crate::gl::{
    Api, Array, BufferTarget, Call, Caps, ContextId, Layout, LightParameter, Matrix, Name,
    ObjectKind, Scalar, Switch, Usage,
};

const LIGHTS: u32 = 8;

/// Whether a valid call did anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Changed,
    Redundant,
}

pub(super) type Outcome = Result<Effect, Misuse>;

pub(super) fn assign<T: PartialEq>(place: &mut T, value: T) -> Outcome {
    let effect = if *place == value {
        Effect::Redundant
    } else {
        Effect::Changed
    };
    *place = value;
    Ok(effect)
}

/// A vertex attribute on ES2, or a client array on ES1.
#[derive(Clone, Copy, Default)]
pub(super) struct Attribute {
    pub(super) enabled: bool,
    pub(super) source: Option<(Name, Layout)>,
    pub(super) divisor: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Unit {
    pub(super) texture: Option<Name>,
    /// ES1's `GL_TEXTURE_2D`.
    pub(super) enabled: bool,
}

/// Names a piece of state that no rule reads: the call that sets it, and which one of its kind.
type Setting = (std::mem::Discriminant<Call<'static>>, u32, u32);

pub(super) struct Model {
    pub(super) caps: Caps,
    pub(super) objects: Objects,
    pub(super) units: Vec<Unit>,
    pub(super) active_unit: u32,
    client_unit: u32,
    matrix_mode: Matrix,
    pub(super) attributes: Vec<Attribute>,
    pub(super) vertex_buffer: Option<Name>,
    pub(super) index_buffer: Option<Name>,
    pub(super) framebuffer: Option<Name>,
    pub(super) renderbuffer: Option<Name>,
    pub(super) program: Option<Name>,
    /// The last call that set each.
    settings: HashMap<Setting, Call<'static>>,
    matrices: HashMap<(u32, u32), [f32; 16]>,
}

impl Model {
    pub(super) fn new(context: ContextId, caps: Caps) -> Self {
        let attributes = match caps.api {
            Api::Es1 => 3 + caps.texture_units,
            Api::Es2 => caps.vertex_attributes.min(u32::BITS),
        };
        Self {
            objects: Objects::new(context),
            units: vec![Unit::default(); caps.texture_units as usize],
            active_unit: 0,
            client_unit: 0,
            matrix_mode: Matrix::ModelView,
            attributes: vec![Attribute::default(); attributes as usize],
            vertex_buffer: None,
            index_buffer: None,
            framebuffer: None,
            renderbuffer: None,
            program: None,
            settings: HashMap::with_capacity(128),
            matrices: HashMap::with_capacity(16),
            caps,
        }
    }

    pub(super) fn needs(&self, api: Api) -> Result<(), Misuse> {
        require(self.caps.api == api, Misuse::WrongApi)
    }

    pub(super) fn can_create(&self, kind: ObjectKind) -> Result<(), Misuse> {
        match kind {
            ObjectKind::Texture | ObjectKind::Buffer => Ok(()),
            ObjectKind::Framebuffer | ObjectKind::Renderbuffer => {
                require(self.caps.framebuffers, Misuse::MissingExtension)
            }
            ObjectKind::VertexShader | ObjectKind::FragmentShader | ObjectKind::Program => {
                self.needs(Api::Es2)
            }
        }
    }

    /// Checks a call and, if it is valid, carries it out.
    pub(super) fn apply(&mut self, call: Call<'_>) -> Outcome {
        match call {
            Call::Delete(name) => self.delete(name),
            Call::Enable(switch, on) => self.enable(switch, on),
            Call::BlendFunc(source, destination) => {
                use crate::gl::Factor::{DstColor, OneMinusSrcColor};
                let es1_allows = source != OneMinusSrcColor && destination != DstColor;
                require(
                    es1_allows || self.caps.api == Api::Es2,
                    Misuse::MissingExtension,
                )?;
                self.set(Call::BlendFunc(source, destination), 0, 0)
            }
            Call::DepthFunc(test) => self.set(Call::DepthFunc(test), 0, 0),
            Call::DepthMask(on) => self.set(Call::DepthMask(on), 0, 0),
            Call::AlphaMask(on) => self.set(Call::AlphaMask(on), 0, 0),
            Call::FrontFace(winding) => self.set(Call::FrontFace(winding), 0, 0),
            Call::ClearColor(color) => self.set(Call::ClearColor(color), 0, 0),
            Call::Viewport(area) | Call::Scissor(area) if area.width < 0 || area.height < 0 => {
                Err(Misuse::OutOfRange)
            }
            Call::Viewport(area) => self.set(Call::Viewport(area), 0, 0),
            Call::Scissor(area) => self.set(Call::Scissor(area), 0, 0),
            Call::Clear { .. } => self.check_framebuffer().map(|()| Effect::Changed),
            Call::Finish => Ok(Effect::Changed),
            Call::ActiveTexture(unit) => {
                require(unit < self.caps.texture_units, Misuse::BadConstant)?;
                assign(&mut self.active_unit, unit)
            }
            Call::BindTexture(name) => assign(
                &mut self.units[self.active_unit as usize].texture,
                self.objects.textures.bindable(name)?,
            ),
            Call::TexParameter(parameter, value) => self.tex_parameter(parameter, value),
            Call::TexImage {
                level,
                width,
                height,
                pixels,
            } => self.tex_image(level, [width, height], pixels),
            Call::TexSubImage {
                level,
                area,
                pixels,
            } => {
                self.check_region(level, area)?;
                require(area.rgba_bytes() == Some(pixels.len()), Misuse::WrongLength)
                    .map(|()| Effect::Changed)
            }
            Call::CopyTexSubImage { to: [x, y], from } => {
                self.check_framebuffer()?;
                self.check_region(0, crate::gl::Area { x, y, ..from })
                    .map(|()| Effect::Changed)
            }
            Call::BindBuffer(target, name) => {
                let name = self.objects.buffers.bindable(name)?;
                assign(self.buffer_binding(target), name)
            }
            Call::BufferData(target, bytes, usage) => {
                require(
                    usage != Usage::Stream || self.caps.api == Api::Es2,
                    Misuse::BadConstant,
                )?;
                bytes.clone_into(self.bound_buffer(target)?);
                Ok(Effect::Changed)
            }
            Call::BufferSubData(target, offset, bytes) => {
                let part = self
                    .bound_buffer(target)?
                    .get_mut(offset as usize..offset as usize + bytes.len());
                part.ok_or(Misuse::OutOfRange)?.copy_from_slice(bytes);
                Ok(Effect::Changed)
            }
            Call::DrawArrays { first, count, .. } => self.draw_arrays(first, count, None),
            Call::DrawElements { first, count, .. } => self.draw_elements(first, count, None),
            Call::DrawArraysInstanced {
                count, instances, ..
            } => self.draw_arrays(0, count, Some(instances)),
            Call::DrawElementsInstanced {
                first,
                count,
                instances,
                ..
            } => self.draw_elements(first, count, Some(instances)),
            Call::BindFramebuffer(_)
            | Call::BindRenderbuffer(_)
            | Call::RenderbufferStorage { .. }
            | Call::GenerateMipmap
            | Call::FramebufferTexture(_)
            | Call::FramebufferRenderbuffer(_) => self.apply_framebuffer(call),
            Call::AttachShader { .. }
            | Call::BindAttribLocation { .. }
            | Call::UseProgram(_)
            | Call::Uniform1i(..)
            | Call::Uniform4(..)
            | Call::UniformMatrix4(..) => self.apply_program(call),
            Call::EnableVertexAttribArray(index, on) => {
                assign(&mut self.attribute(index)?.enabled, on)
            }
            Call::VertexAttribPointer(index, layout) => {
                self.attribute(index)?;
                require((1..=4).contains(&layout.size), Misuse::OutOfRange)?;
                self.point(index as usize, layout)
            }
            Call::VertexAttrib4(index, value) => {
                self.attribute(index)?;
                self.set(Call::VertexAttrib4(index, value), index, 0)
            }
            Call::VertexAttribDivisor(index, divisor) => {
                require(self.caps.instancing, Misuse::MissingExtension)?;
                assign(&mut self.attribute(index)?.divisor, divisor)
            }
            _ => self.apply_fixed_function(call),
        }
    }

    fn apply_fixed_function(&mut self, call: Call<'_>) -> Outcome {
        self.needs(Api::Es1)?;
        match call {
            Call::MatrixMode(matrix) => assign(&mut self.matrix_mode, matrix),
            Call::LoadMatrix(matrix) => {
                let unit = if self.matrix_mode == Matrix::Texture {
                    self.active_unit
                } else {
                    0
                };
                let old = self
                    .matrices
                    .insert((self.matrix_mode as u32, unit), *matrix);
                assign(&mut Some(*matrix), old)
            }
            Call::ClientActiveTexture(unit) => {
                require(unit < self.caps.texture_units, Misuse::BadConstant)?;
                assign(&mut self.client_unit, unit)
            }
            Call::EnableClientState(array, on) => {
                let index = self.array_index(array);
                assign(&mut self.attributes[index].enabled, on)
            }
            Call::Pointer(array, layout) => {
                require(
                    layout.scalar == Scalar::F32
                        || (layout.scalar, array) == (Scalar::U8, Array::Color),
                    Misuse::BadConstant,
                )?;
                let sizes = match array {
                    Array::Position | Array::TexCoord => 2..=4,
                    Array::Normal => 3..=3,
                    Array::Color => 4..=4,
                };
                require(sizes.contains(&layout.size), Misuse::OutOfRange)?;
                self.point(self.array_index(array), layout)
            }
            Call::Color4(color) => self.set(Call::Color4(color), 0, 0),
            Call::AlphaFunc(test, reference) => self.set(Call::AlphaFunc(test, reference), 0, 0),
            Call::EnableLight(light, _) | Call::Light(light, ..) if light >= LIGHTS => {
                Err(Misuse::BadConstant)
            }
            Call::EnableLight(light, on) => self.set(Call::EnableLight(light, on), light, 0),
            Call::Light(light, parameter, value) => {
                let attenuation = parameter == LightParameter::QuadraticAttenuation;
                require(!attenuation || value[0] >= 0.0, Misuse::OutOfRange)?;
                self.set(
                    Call::Light(light, parameter, value),
                    light,
                    parameter as u32,
                )
            }
            Call::LightModelAmbient(color) => self.set(Call::LightModelAmbient(color), 0, 0),
            Call::LightModelTwoSide(on) => self.set(Call::LightModelTwoSide(on), 0, 0),
            Call::Fog(parameter, value) => {
                self.set(Call::Fog(parameter, value), parameter as u32, 0)
            }
            Call::TexEnvMode(mode) => self.set(Call::TexEnvMode(mode), self.active_unit, 0),
            Call::AutoMipmap => assign(&mut self.bound_texture()?.auto_mipmap, true),
            _ => Err(Misuse::WrongApi),
        }
    }

    fn set(&mut self, call: Call<'static>, which: u32, part: u32) -> Outcome {
        let old = self
            .settings
            .insert((std::mem::discriminant(&call), which, part), call);
        assign(&mut Some(call), old)
    }

    /// Drawing from an array leaves that attribute's constant value undefined.
    pub(super) fn forget_constants(&mut self) {
        for (index, _) in (0..)
            .zip(&self.attributes)
            .filter(|(_, attribute)| attribute.enabled)
        {
            let (call, which) = match self.caps.api {
                Api::Es2 => (Call::VertexAttrib4(0, [0.0; 4]), index),
                Api::Es1 if index as usize == self.array_index(Array::Color) => {
                    (Call::Color4([0.0; 4]), 0)
                }
                Api::Es1 => continue,
            };
            if let Some(value) = self
                .settings
                .get_mut(&(std::mem::discriminant(&call), which, 0))
            {
                *value = Call::Finish;
            }
        }
    }

    fn enable(&mut self, switch: Switch, on: bool) -> Outcome {
        let shared = matches!(
            switch,
            Switch::Blend | Switch::CullFace | Switch::DepthTest | Switch::ScissorTest
        );
        require(shared || self.caps.api == Api::Es1, Misuse::BadConstant)?;
        match switch {
            Switch::Texture2d => assign(&mut self.units[self.active_unit as usize].enabled, on),
            _ => self.set(Call::Enable(switch, on), switch as u32, 0),
        }
    }

    fn delete(&mut self, name: Name) -> Outcome {
        self.objects.set_alive(name, false)?;
        let bindings = [
            &mut self.vertex_buffer,
            &mut self.index_buffer,
            &mut self.framebuffer,
            &mut self.renderbuffer,
        ];
        for binding in bindings
            .into_iter()
            .chain(self.units.iter_mut().map(|unit| &mut unit.texture))
        {
            binding.take_if(|bound| *bound == name);
        }
        for attribute in &mut self.attributes {
            attribute.source.take_if(|(buffer, _)| *buffer == name);
        }
        self.program.take_if(|bound| *bound == name);
        Ok(Effect::Changed)
    }

    fn buffer_binding(&mut self, target: BufferTarget) -> &mut Option<Name> {
        match target {
            BufferTarget::Vertices => &mut self.vertex_buffer,
            BufferTarget::Indices => &mut self.index_buffer,
        }
    }

    fn bound_buffer(&mut self, target: BufferTarget) -> Result<&mut Vec<u8>, Misuse> {
        let name = self.buffer_binding(target).ok_or(Misuse::NothingBound)?;
        self.objects.buffers.get_mut(name)
    }

    fn attribute(&mut self, index: u32) -> Result<&mut Attribute, Misuse> {
        self.needs(Api::Es2)?;
        self.attributes
            .get_mut(index as usize)
            .ok_or(Misuse::OutOfRange)
    }

    fn array_index(&self, array: Array) -> usize {
        match array {
            Array::Position => 0,
            Array::Normal => 1,
            Array::Color => 2,
            Array::TexCoord => 3 + self.client_unit as usize,
        }
    }

    fn point(&mut self, index: usize, layout: Layout) -> Outcome {
        let buffer = self.vertex_buffer.ok_or(Misuse::ArrayWithoutBuffer)?;
        let aligned = (layout.offset as usize | usize::from(layout.stride))
            .is_multiple_of(layout.scalar.bytes());
        require(aligned, Misuse::Misaligned)?;
        assign(&mut self.attributes[index].source, Some((buffer, layout)))
    }
}
