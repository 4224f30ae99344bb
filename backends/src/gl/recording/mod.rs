//! A strict [`Gl`] that needs no driver: it keeps GL's objects and state, checks each call against
//! the specifications, and logs it. It draws nothing.

mod draws;
mod glsl;
mod images;
mod misuse;
mod model;
mod monitor;
mod objects;
mod programs;

use std::fmt::Display;
use std::num::NonZeroU32;

pub use misuse::Misuse;
pub use monitor::{Fault, Findings, Monitor};

use super::call::Digest;
use super::{Area, Call, Caps, ContextId, ErrorCode, Gl, Location, Name, ObjectKind};
use misuse::require;
use model::{Effect, Model};

/// One recording context.
pub struct RecordingGl {
    model: Model,
    monitor: Monitor,
    context: ContextId,
    next_number: NonZeroU32,
    error: Option<ErrorCode>,
    lost: bool,
}

impl RecordingGl {
    /// A context with these limits, which reports to `monitor`.
    pub fn new(caps: Caps, monitor: Monitor) -> Self {
        Self::shadowing(ContextId::fresh(), caps, monitor)
    }

    pub(super) fn shadowing(context: ContextId, caps: Caps, monitor: Monitor) -> Self {
        monitor.count_objects(0);
        Self {
            model: Model::new(context, caps),
            monitor,
            context,
            next_number: NonZeroU32::MIN,
            error: None,
            lost: false,
        }
    }

    /// Logs a call and runs its rule. As in GL, a lost context ignores every call.
    fn run<T>(
        &mut self,
        call: &dyn Display,
        upload: bool,
        rule: impl FnOnce(&mut Model) -> Result<T, Misuse>,
    ) -> Result<T, Option<Misuse>> {
        if !self.lost {
            self.lost = self.monitor.enter(call, upload);
        }
        if self.lost {
            return Err(None);
        }
        let outcome = rule(&mut self.model);
        self.monitor.count_objects(self.model.objects.count);
        outcome.map_err(|misuse| {
            self.monitor.reject(call, misuse);
            self.error
                .get_or_insert(misuse.code().unwrap_or(ErrorCode::InvalidOperation));
            Some(misuse)
        })
    }

    /// Makes a call, and says whether it is safe to make on a driver too.
    pub(super) fn admit(&mut self, call: Call<'_>) -> bool {
        let upload = matches!(
            call,
            Call::TexImage { .. }
                | Call::TexSubImage { .. }
                | Call::BufferData(..)
                | Call::BufferSubData(..)
        );
        match self.run(&call, upload, |model| model.apply(call)) {
            Ok(Effect::Changed) => true,
            Ok(Effect::Redundant) => {
                self.monitor.redundant(&call);
                true
            }
            Err(misuse) => misuse.and_then(Misuse::code).is_some(),
        }
    }

    /// Creates an object under the name that `name` supplies.
    pub(super) fn create_with(
        &mut self,
        kind: ObjectKind,
        name: impl FnOnce() -> Option<Name>,
    ) -> Option<Name> {
        let allowed = self.model.can_create(kind);
        let name = (allowed.is_ok() && !self.lost).then(name).flatten();
        let call = format_args!("{}() = {}", kind.functions().0, super::call::number(name));
        let create = |model: &mut Model| {
            allowed.and(name.map_or(Ok(()), |name| model.objects.set_alive(name, true)))
        };
        self.run(&call, false, create).ok().and(name)
    }

    /// Compiles a shader. `verdict` is given the source to compile and our own opinion, and has the
    /// last word.
    pub(super) fn compile_with(
        &mut self,
        shader: Name,
        source: &str,
        verdict: impl FnOnce(&str, Result<(), String>) -> Result<(), String>,
    ) -> Result<(), String> {
        let source = &self.monitor.shader_source(source);
        let injected = self.monitor.fails_shader(source);
        let call = format_args!(
            "glShaderSource({}, {})",
            shader.number,
            Digest(source.as_bytes())
        );
        self.run(&call, false, |model| {
            model.objects.shaders.get(shader).map(drop)
        })
        .map_err(explain)?;
        self.run(
            &format_args!("glCompileShader({})", shader.number),
            false,
            |model| {
                let interface = glsl::interface(source);
                let result = match injected {
                    true => Err("0:1: error: injected fault".into()),
                    false => verdict(source, interface.as_ref().map(drop).map_err(String::clone)),
                };
                *model.objects.shaders.get_mut(shader)? =
                    result.is_ok().then(|| interface.unwrap_or_default());
                Ok(result)
            },
        )
        .map_err(explain)?
    }

    /// Links a program. `verdict` is given our own opinion, and has the last word.
    pub(super) fn link_with(
        &mut self,
        program: Name,
        verdict: impl FnOnce(Result<(), String>) -> Result<(), String>,
    ) -> Result<(), String> {
        self.run(
            &format_args!("glLinkProgram({})", program.number),
            false,
            |model| {
                let result = verdict(model.link(program)?);
                model.objects.programs.get_mut(program)?.linked = result.is_ok();
                Ok(result)
            },
        )
        .map_err(explain)?
    }

    /// Finds a uniform. `locate` is given its place among those declared, and picks its location.
    pub(super) fn locate_with(
        &mut self,
        program: Name,
        name: &str,
        locate: impl FnOnce(u32) -> Option<Location>,
    ) -> Option<Location> {
        self.run(
            &format_args!("glGetUniformLocation({}, {name:?})", program.number),
            false,
            |model| {
                let linked = model.objects.programs.get_mut(program)?;
                require(linked.linked, Misuse::NotLinked)?;
                let found = (0..)
                    .zip(&mut linked.uniforms)
                    .find(|(_, uniform)| uniform.declaration.name == name);
                Ok(found.and_then(|(place, uniform)| {
                    locate(place).inspect(|at| uniform.index = Some(at.index))
                }))
            },
        )
        .ok()?
    }
}

fn explain(misuse: Option<Misuse>) -> String {
    misuse.map_or("the context is lost".into(), |misuse| misuse.to_string())
}

impl Gl for RecordingGl {
    fn caps(&self) -> &Caps {
        &self.model.caps
    }

    fn call(&mut self, call: Call<'_>) {
        self.admit(call);
    }

    fn create(&mut self, kind: ObjectKind) -> Option<Name> {
        let name = Name {
            number: self.next_number,
            context: self.context,
            kind,
        };
        self.next_number = self.next_number.checked_add(1)?;
        self.create_with(kind, || Some(name))
    }

    fn compile(&mut self, shader: Name, source: &str) -> Result<(), String> {
        self.compile_with(shader, source, |_, own| own)
    }

    fn link(&mut self, program: Name) -> Result<(), String> {
        self.link_with(program, |own| own)
    }

    fn uniform_location(&mut self, program: Name, name: &str) -> Option<Location> {
        self.locate_with(program, name, |index| Some(Location { program, index }))
    }

    fn framebuffer_is_complete(&mut self) -> bool {
        let check = |model: &mut Model| {
            model
                .can_create(ObjectKind::Framebuffer)
                .map(|()| model.check_framebuffer().is_ok())
        };
        self.run(&"glCheckFramebufferStatus()", false, check)
            .unwrap_or(false)
    }

    fn read_pixels(&mut self, area: Area, pixels: &mut [u8]) {
        let read = |model: &mut Model| {
            require(area.rgba_bytes() == Some(pixels.len()), Misuse::WrongLength)?;
            model.check_framebuffer()
        };
        if self
            .run(&format_args!("glReadPixels({area})"), false, read)
            .is_ok()
        {
            pixels.fill(0);
        }
    }

    fn take_error(&mut self) -> Option<ErrorCode> {
        self.error.take()
    }

    fn is_lost(&mut self) -> bool {
        self.lost
    }
}
