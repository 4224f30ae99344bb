//! A cache of GL's state, through which no call is made that would change nothing.

use tickreel_protocol::frame::Blend;

use super::RenderError;
use crate::gl::{
    Api, Area, Array, BufferTarget, Call, Caps, Factor, Gl, Layout, Name, ObjectKind, Primitive,
    Switch, Usage,
};

/// The most texture units and vertex arrays that either renderer uses.
pub(crate) const SLOTS: usize = 8;

/// Stores `value`, and says whether it differs from what was there.
pub(crate) fn changes<T: PartialEq>(known: &mut Option<T>, value: T) -> bool {
    let differs = known.as_ref() != Some(&value);
    *known = Some(value);
    differs
}

/// The factors by which a new colour and the one behind it are multiplied, before being added.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mix(pub(crate) Factor, pub(crate) Factor);

impl From<Blend> for Mix {
    fn from(blend: Blend) -> Self {
        match blend {
            Blend::Opaque | Blend::Solid => Self(Factor::One, Factor::Zero),
            Blend::Add => Self(Factor::One, Factor::One),
            Blend::Multiply => Self(Factor::DstColor, Factor::OneMinusSrcAlpha),
            Blend::Screen => Self(Factor::One, Factor::OneMinusSrcColor),
            _ => Self(Factor::One, Factor::OneMinusSrcAlpha),
        }
    }
}

/// Where a vertex array gets its values.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Feed {
    pub(crate) buffer: Name,
    pub(crate) layout: Layout,
    pub(crate) per_instance: bool,
}

impl Feed {
    pub(crate) fn vertex(buffer: Name, layout: Layout) -> Option<Self> {
        Some(Self {
            buffer,
            layout,
            per_instance: false,
        })
    }

    pub(crate) fn instance(buffer: Name, layout: Layout) -> Option<Self> {
        Some(Self {
            buffer,
            layout,
            per_instance: true,
        })
    }
}

/// A feed for each ES2 attribute. On ES1 they are position, normal, colour and each unit's
/// texture coordinates.
pub(crate) type Feeds = [Option<Feed>; SLOTS];

#[derive(Clone, Copy, Default)]
struct ArrayState {
    enabled: bool,
    source: Option<(Name, Layout)>,
    per_instance: bool,
    constant: Option<[f32; 4]>,
}

/// A context, and what is known of its state.
pub(crate) struct State {
    pub(crate) gl: Box<dyn Gl>,
    pub(crate) caps: Caps,
    pub(crate) draw_calls: u32,
    switched_on: Vec<Switch>,
    /// The last call of each kind that went through `set`.
    settings: Vec<Call<'static>>,
    active_unit: u32,
    client_unit: u32,
    textures: [Option<Name>; SLOTS],
    buffers: [Option<Name>; 2],
    framebuffer: Option<Name>,
    arrays: [ArrayState; SLOTS],
    /// Buffers whose contents last for one batch: vertices, indices and instances.
    streams: [Name; 3],
}

/// Which of the streaming buffers to fill.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stream {
    Vertices,
    Indices,
    Instances,
}

impl State {
    pub(crate) fn new(mut gl: Box<dyn Gl>) -> Result<Self, RenderError> {
        let mut buffer = || {
            gl.create(ObjectKind::Buffer).ok_or_else(|| {
                if gl.is_lost() {
                    RenderError::Lost
                } else {
                    RenderError::Exhausted
                }
            })
        };
        Ok(Self {
            streams: [buffer()?, buffer()?, buffer()?],
            caps: gl.caps().clone(),
            gl,
            draw_calls: 0,
            switched_on: Vec::with_capacity(16),
            settings: Vec::with_capacity(16),
            active_unit: 0,
            client_unit: 0,
            textures: [None; SLOTS],
            buffers: [None; 2],
            framebuffer: None,
            arrays: [ArrayState::default(); SLOTS],
        })
    }

    pub(crate) fn call(&mut self, call: Call<'_>) {
        self.gl.call(call);
    }

    /// Makes a call that replaces the effect of the last one of its kind, unless they are equal.
    pub(crate) fn set(&mut self, call: Call<'static>) {
        let kind = std::mem::discriminant(&call);
        match self
            .settings
            .iter_mut()
            .find(|last| std::mem::discriminant(*last) == kind)
        {
            Some(last) if *last == call => return,
            Some(last) => *last = call,
            None => self.settings.push(call),
        }
        self.call(call);
    }

    pub(crate) fn switch(&mut self, switch: Switch, on: bool) {
        match (
            self.switched_on.iter().position(|&other| other == switch),
            on,
        ) {
            (None, true) => self.switched_on.push(switch),
            (Some(place), false) => _ = self.switched_on.swap_remove(place),
            _ => return,
        }
        self.call(Call::Enable(switch, on));
    }

    pub(crate) fn blend(&mut self, mix: Mix) {
        let replaces = mix == Blend::Opaque.into();
        self.switch(Switch::Blend, !replaces);
        if !replaces {
            self.set(Call::BlendFunc(mix.0, mix.1));
        }
    }

    pub(crate) fn scissor(&mut self, area: Option<Area>) {
        self.switch(Switch::ScissorTest, area.is_some());
        if let Some(area) = area {
            self.set(Call::Scissor(area));
        }
    }

    pub(crate) fn create(&mut self, kind: ObjectKind) -> Result<Name, RenderError> {
        self.gl.create(kind).ok_or(RenderError::Exhausted)
    }

    pub(crate) fn delete(&mut self, name: Name) {
        self.call(Call::Delete(name));
        for bound in self
            .textures
            .iter_mut()
            .chain(&mut self.buffers)
            .chain([&mut self.framebuffer])
        {
            bound.take_if(|bound| *bound == name);
        }
        for array in &mut self.arrays {
            array.source.take_if(|(buffer, _)| *buffer == name);
        }
    }

    pub(crate) fn activate_unit(&mut self, unit: usize) {
        if std::mem::replace(&mut self.active_unit, unit as u32) != unit as u32 {
            self.call(Call::ActiveTexture(unit as u32));
        }
    }

    /// Binds a texture for sampling.
    pub(crate) fn bind_texture(&mut self, unit: usize, texture: Name) {
        if changes(&mut self.textures[unit], texture) {
            self.activate_unit(unit);
            self.call(Call::BindTexture(Some(texture)));
        }
    }

    /// Binds a texture for changing.
    pub(crate) fn edit_texture(&mut self, texture: Name) {
        self.bind_texture(self.active_unit as usize, texture);
    }

    pub(crate) fn framebuffer(&self) -> Option<Name> {
        self.framebuffer
    }

    pub(crate) fn bind_framebuffer(&mut self, framebuffer: Option<Name>) {
        if std::mem::replace(&mut self.framebuffer, framebuffer) != framebuffer {
            self.call(Call::BindFramebuffer(framebuffer));
        }
    }

    pub(crate) fn bind_buffer(&mut self, target: BufferTarget, buffer: Name) {
        if changes(
            &mut self.buffers[usize::from(target == BufferTarget::Indices)],
            buffer,
        ) {
            self.call(Call::BindBuffer(target, Some(buffer)));
        }
    }

    pub(crate) fn fill(&mut self, target: BufferTarget, buffer: Name, bytes: &[u8], usage: Usage) {
        self.bind_buffer(target, buffer);
        self.call(Call::BufferData(target, bytes, usage));
    }

    /// Gives a streaming buffer new storage. The driver keeps the old storage for the draws that
    /// still need it, so this never waits for them.
    pub(crate) fn stream(&mut self, stream: Stream, bytes: &[u8]) -> Name {
        let target = if stream == Stream::Indices {
            BufferTarget::Indices
        } else {
            BufferTarget::Vertices
        };
        let usage = if self.caps.api == Api::Es1 {
            Usage::Dynamic
        } else {
            Usage::Stream
        };
        let buffer = self.streams[stream as usize];
        self.fill(target, buffer, bytes, usage);
        buffer
    }

    /// Enables exactly the arrays that have a feed.
    pub(crate) fn feed(&mut self, feeds: &Feeds) {
        for (index, feed) in feeds.iter().enumerate() {
            let mut known = self.arrays[index];
            if std::mem::replace(&mut known.enabled, feed.is_some()) != feed.is_some() {
                let call = match self.client_array(index) {
                    Some(array) => Call::EnableClientState(array, known.enabled),
                    None => Call::EnableVertexAttribArray(index as u32, known.enabled),
                };
                self.call(call);
            }
            if let &Some(Feed {
                buffer,
                layout,
                per_instance,
            }) = feed
            {
                // Drawing from an array leaves its constant undefined.
                known.constant = None;
                if changes(&mut known.source, (buffer, layout)) {
                    self.bind_buffer(BufferTarget::Vertices, buffer);
                    let call = match self.client_array(index) {
                        Some(array) => Call::Pointer(array, layout),
                        None => Call::VertexAttribPointer(index as u32, layout),
                    };
                    self.call(call);
                }
                if std::mem::replace(&mut known.per_instance, per_instance) != per_instance {
                    self.call(Call::VertexAttribDivisor(index as u32, per_instance.into()));
                }
            }
            self.arrays[index] = known;
        }
    }

    /// Sets the value of an attribute that has no feed. On ES1 that can only be the colour.
    pub(crate) fn constant(&mut self, index: usize, value: [f32; 4]) {
        if changes(&mut self.arrays[index].constant, value) {
            self.call(match self.caps.api {
                Api::Es1 => Call::Color4(value),
                Api::Es2 => Call::VertexAttrib4(index as u32, value),
            });
        }
    }

    /// On ES1, the array at `index`, with its texture unit made the client's.
    fn client_array(&mut self, index: usize) -> Option<Array> {
        if self.caps.api == Api::Es2 {
            return None;
        }
        if let Some(unit) = (index as u32).checked_sub(3)
            && std::mem::replace(&mut self.client_unit, unit) != unit
        {
            self.call(Call::ClientActiveTexture(unit));
        }
        Some(
            *[Array::Position, Array::Normal, Array::Color]
                .get(index)
                .unwrap_or(&Array::TexCoord),
        )
    }

    pub(crate) fn draw(&mut self, call: Call<'_>) {
        self.draw_calls += 1;
        self.call(call);
    }

    pub(crate) fn draw_elements(&mut self, primitive: Primitive, indices: std::ops::Range<usize>) {
        self.draw(Call::DrawElements {
            primitive,
            first: indices.start as u32,
            count: indices.len() as u32,
        });
    }
}
