//! Checks a frame and lays it out as passes, steps and draws, reading each command once.

use std::ops::Range;

use glam::{Vec2, vec2};
use rustc_hash::FxHashSet;
use tickreel_protocol::frame::{
    Blend, Checker, Command, Effect, Fog, FrameError, FrameFault, Light, MAX_POINT_LIGHTS,
    PointLight, SpriteLook, SpritePlace, commands,
};
use tickreel_protocol::resource::{Fallback, Ledger};
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Camera, Camera2d, Color, Handle, Id, Lerp, Rect, Stage, Texture};

use super::RenderError;
use super::pipeline::{Outline, premultiply};
use super::textures::{Key, Textures};

/// The most bytes of commands that a frame's lists may stand for, so that a short frame cannot ask
/// for any amount of memory.
pub(super) const MAX_LISTED_BYTES: usize = 256 << 20;

/// From this many sprites, a run stays in the frame's bytes and can be drawn from there.
const LONG_RUN: usize = 128;

/// Consecutive steps on one surface.
pub(super) struct Pass {
    pub(super) target: Option<Texture>,
    pub(super) steps: Range<usize>,
}

pub(super) struct Step {
    /// `None` is the surface's own: one unit a pixel or texel.
    pub(super) stage: Option<Stage>,
    pub(super) action: Action,
}

#[expect(
    clippy::large_enum_variant,
    reason = "a box would allocate in every frame"
)]
pub(super) enum Action {
    Clear { color: Color, area: Option<Rect> },
    View(View),
    Post(Style),
}

pub(super) struct View {
    pub(super) viewport: Rect,
    pub(super) eye: Eye,
    pub(super) light: Light,
    pub(super) points: [Option<PointLight>; MAX_POINT_LIGHTS],
    pub(super) fog: Option<Fog>,
    pub(super) draws: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Eye {
    Canvas(Camera2d),
    Scene(Camera),
}

/// What earlier commands of a view add to a draw.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub(super) scissor: Option<Rect>,
    /// An effect that can run.
    pub(super) effect: Option<Effect>,
    /// What stands in for one that cannot.
    pub(super) tint: Color,
}

impl Style {
    pub(super) const PLAIN: Self = Self {
        scissor: None,
        effect: None,
        tint: Color::WHITE,
    };

    #[inline]
    pub(super) fn tinted(&self, color: Color) -> Color {
        if self.tint == Color::WHITE {
            color
        } else {
            color * self.tint
        }
    }
}

pub(super) struct Draw<'a> {
    pub(super) layer: i32,
    pub(super) style: Style,
    pub(super) shape: Shape<'a>,
}

pub(super) enum Shape<'a> {
    /// Sprites from short runs, as a range of [`Plan::quads`].
    Quads(Blend, Range<usize>),
    /// Any other command that draws.
    Command(Command<'a>),
}

/// One sprite, in the world.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    pub(super) outline: Outline,
    pub(super) texture: Key,
    /// Premultiplied.
    pub(super) color: [u8; 4],
}

impl Quad {
    #[inline]
    pub(super) fn at(
        outline: &Outline,
        texture: Key,
        place: SpritePlace,
        style: &Style,
        fraction: f32,
    ) -> Self {
        let at = Lerp::lerp(place.before, place.now, fraction);
        let outline = Outline {
            corners: outline.corners.map(|corner| corner + at),
            uvs: outline.uvs,
        };
        Self {
            outline,
            texture,
            color: premultiply(style.tinted(place.tint)),
        }
    }
}

#[inline]
pub(super) fn outline(look: &SpriteLook, textures: &Textures, fraction: f32) -> Outline {
    let mut uv = look.uv;
    if uv != Rect::UNIT {
        let margin = textures
            .margin(Key::of(look.texture))
            .min(uv.size().abs() * 0.5)
            .copysign(uv.size());
        uv = Rect {
            min: uv.min + margin,
            max: uv.max - margin,
        };
    }
    let mut outline = Outline {
        corners: look.quad.corners(),
        uvs: uv.corners(),
    };
    if look.transposed {
        outline.uvs.swap(1, 3);
    }
    let angle = look.angle.at(fraction);
    if angle != 0.0 {
        let (sin, cos) = angle.sin_cos();
        outline.corners = outline
            .corners
            .map(|corner| Vec2::rotate(vec2(cos, sin), corner));
    }
    outline
}

/// What planning needs to know.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a, 'b> {
    pub(super) ledger: &'a Ledger,
    pub(super) textures: &'b Textures,
    /// The custom shaders that can run.
    pub(super) shaders: &'b FxHashSet<Id>,
    pub(super) fraction: f32,
}

#[derive(Default)]
pub(super) struct Plan<'a> {
    pub(super) passes: Vec<Pass>,
    pub(super) steps: Vec<Step>,
    pub(super) draws: Vec<Draw<'a>>,
    pub(super) quads: Vec<Quad>,
}

impl<'a> Plan<'a> {
    /// An empty plan that keeps this one's memory and borrows nothing.
    pub(super) fn recycle<'b>(mut self) -> Plan<'b> {
        self.passes.clear();
        self.steps.clear();
        self.quads.clear();
        self.draws.clear();
        // Collecting into a type of the same layout reuses the allocation.
        let draws = self.draws.into_iter().map_while(|_| None).collect();
        Plan {
            passes: self.passes,
            steps: self.steps,
            draws,
            quads: self.quads,
        }
    }

    /// Adds a frame, which starts on `target`.
    pub(super) fn read(
        &mut self,
        frame: &'a [u8],
        target: Option<Texture>,
        inputs: Inputs<'a, '_>,
    ) -> Result<(), RenderError> {
        self.passes.push(Pass {
            target,
            steps: 0..0,
        });
        let mut planner = Planner {
            plan: self,
            inputs,
            stage: None,
            layer: 0,
            style: Style::PLAIN,
            skipping: false,
            open_quads: None,
            listed: 0,
        };
        let mut checker = Checker::default();
        for (index, command) in commands(frame).enumerate() {
            let refused = |fault| RenderError::Frame(FrameError { index, fault });
            let command = command.map_err(|error| refused(FrameFault::from(error)))?;
            checker.command(&command, inputs.ledger).map_err(refused)?;
            match &command {
                Command::Sprites { look, places } if places.len() < LONG_RUN => {
                    planner.add_quads(look, *places)
                }
                _ => planner.add(&command)?,
            }
        }
        planner.close_quads();
        Ok(())
    }
}

struct Planner<'a, 'b> {
    plan: &'b mut Plan<'a>,
    inputs: Inputs<'a, 'b>,
    stage: Option<Stage>,
    layer: i32,
    style: Style,
    /// Whether the current effect's fallback leaves draws out.
    skipping: bool,
    /// The blend mode and the first of the quads that no draw holds yet.
    open_quads: Option<(Blend, usize)>,
    listed: usize,
}

impl<'a> Planner<'a, '_> {
    #[inline]
    fn add_quads(&mut self, look: &SpriteLook, places: Items<'_, SpritePlace>) {
        if self.open_quads.is_none_or(|(blend, _)| blend != look.blend) {
            self.close_quads();
            self.open_quads = Some((look.blend, self.plan.quads.len()));
        }
        let Inputs {
            textures, fraction, ..
        } = self.inputs;
        let (outline, texture) = (outline(look, textures, fraction), Key::of(look.texture));
        for place in places.iter() {
            self.plan
                .quads
                .push(Quad::at(&outline, texture, place, &self.style, fraction));
        }
    }

    fn close_quads(&mut self) {
        if let Some((blend, first)) = self.open_quads.take() {
            self.add_draw(Shape::Quads(blend, first..self.plan.quads.len()));
        }
    }

    fn add(&mut self, command: &Command<'a>) -> Result<(), RenderError> {
        match command {
            Command::Sprites { look, places } if places.len() < LONG_RUN => {
                self.add_quads(look, *places);
                return Ok(());
            }
            Command::PushLabel { .. } | Command::PopLabel => return Ok(()),
            _ => self.close_quads(),
        }
        let fraction = self.inputs.fraction;
        match *command {
            Command::Stage { stage } => self.stage = Some(stage),
            Command::Target { texture } => {
                let next = self.plan.steps.len();
                if self
                    .plan
                    .passes
                    .last()
                    .is_none_or(|pass| pass.target != texture)
                {
                    self.plan.passes.push(Pass {
                        target: texture,
                        steps: next..next,
                    });
                }
            }
            Command::Clear { color, area } => self.add_step(Action::Clear { color, area }),
            Command::Canvas { viewport, camera } => {
                self.open_view(viewport, Eye::Canvas(camera.at(fraction)))
            }
            Command::Scene { viewport, camera } => {
                self.open_view(viewport, Eye::Scene(camera.at(fraction)))
            }
            Command::Scissor { area } => self.style.scissor = area,
            Command::Layer { order } => self.layer = order,
            Command::Effect { effect } => self.set_effect(effect),
            Command::Post { effect } => {
                self.set_effect(Some(effect));
                self.add_step(Action::Post(self.style));
            }
            Command::Light { light } => self.edit_view(|view| view.light = light),
            Command::Fog { fog } => self.edit_view(|view| view.fog = Some(fog)),
            Command::PointLight { light } => self.edit_view(|view| {
                if let Some(free) = view.points.iter_mut().find(|point| point.is_none()) {
                    *free = Some(light);
                }
            }),
            Command::List { list } => {
                let Ok(list) = self.inputs.ledger.list(list) else {
                    return Ok(());
                };
                self.listed += list.commands.len();
                if self.listed > MAX_LISTED_BYTES {
                    return Err(RenderError::TooManyLists);
                }
                let outer = (self.style, self.skipping);
                // The ledger has checked these, and lists do not nest.
                commands(&list.commands)
                    .flatten()
                    .try_for_each(|command| self.add(&command))?;
                if outer != (self.style, self.skipping) {
                    self.close_quads();
                    (self.style, self.skipping) = outer;
                }
            }
            _ => self.add_draw(Shape::Command(*command)),
        }
        Ok(())
    }

    fn set_effect(&mut self, effect: Option<Effect>) {
        let stand_in = effect.filter(|effect| !self.inputs.shaders.contains(&effect.shader.id()));
        let fallback = stand_in
            .and_then(|effect| self.inputs.ledger.shader(effect.shader).ok())
            .map(|data| data.fallback);
        self.style.effect = effect.filter(|_| stand_in.is_none());
        self.style.tint = if let Some(Fallback::Tint { color }) = fallback {
            color
        } else {
            Color::WHITE
        };
        self.skipping = fallback == Some(Fallback::Skip);
    }

    fn add_step(&mut self, action: Action) {
        if let Some(pass) = self.plan.passes.last_mut() {
            self.plan.steps.push(Step {
                stage: self.stage.filter(|_| pass.target.is_none()),
                action,
            });
            pass.steps.end = self.plan.steps.len();
        }
    }

    fn open_view(&mut self, viewport: Rect, eye: Eye) {
        (self.layer, self.style, self.skipping) = (0, Style::PLAIN, false);
        let draws = self.plan.draws.len()..self.plan.draws.len();
        let points = [None; MAX_POINT_LIGHTS];
        self.add_step(Action::View(View {
            viewport,
            eye,
            light: Light::default(),
            points,
            fog: None,
            draws,
        }));
    }

    fn edit_view(&mut self, edit: impl FnOnce(&mut View)) {
        if let Some(Step {
            action: Action::View(view),
            ..
        }) = self.plan.steps.last_mut()
        {
            edit(view);
        }
    }

    fn add_draw(&mut self, shape: Shape<'a>) {
        if !self.skipping {
            self.plan.draws.push(Draw {
                layer: self.layer,
                style: self.style,
                shape,
            });
            self.edit_view(|view| view.draws.end += 1);
        }
    }
}
