//! Checks a frame and turns it into a plan, reading each command once.

use rustc_hash::FxHashSet;
use tickreel_protocol::frame::{
    Blend, Command, Commands, Effect, Light, MAX_POINT_LIGHTS, PackedLook, SpriteLook, SpritePlace,
    commands,
};
use tickreel_protocol::resource::{Checker, Fallback, FrameError, FrameFault, Ledger};
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Color, Handle, Id, Rect, Stage, Texture};

use super::error::{MAX_LISTED_BYTES, RenderError};
use super::lists::Lists;
use super::plan::{Action, Draw, Eye, LONG_RUN, Pass, Plan, Shape, Step, View};
use super::quad::{Look, Quad};
use super::style::Style;
use super::textures::Textures;

/// What planning needs to know.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a, 'b> {
    pub(super) ledger: &'a Ledger,
    pub(super) lists: &'a Lists,
    pub(super) textures: &'b Textures,
    /// The custom shaders that can run.
    pub(super) shaders: &'b FxHashSet<Id>,
    pub(super) fraction: f32,
}

impl<'a> Plan<'a> {
    /// Adds a frame, which starts on `target`.
    pub(super) fn read(
        &mut self,
        frame: &'a [u8],
        target: Option<Texture>,
        inputs: Inputs<'a, '_>,
    ) -> Result<(), RenderError> {
        // With room from the start, a frame that gains a few draws allocates nothing.
        self.draws.reserve(64);
        self.looks.reserve(256);
        self.quads.reserve(256);
        self.passes.push(Pass {
            target,
            steps: 0..0,
        });
        let mut planner = Planner {
            plan: self,
            inputs,
            stage: None,
            layer: 0,
            depth: 0.0,
            style: Style::PLAIN,
            skipping: false,
            open_quads: None,
            listed: 0,
            has_looks: false,
        };
        let mut checker = Checker::default();
        let mut reader = commands(frame);
        let mut known = [None; _];
        let mut index = 0;
        loop {
            if planner.depth == 0.0 {
                index += planner.add_short_runs(&mut reader, &mut known, &checker);
            }
            let Some(command) = reader.next() else { break };
            let refused = |fault| RenderError::Frame(FrameError { index, fault });
            let command = command.map_err(|error| refused(FrameFault::from(error)))?;
            checker.command(&command, inputs.ledger).map_err(refused)?;
            // What one view accepts, the next may not.
            if !checker.accepts_sprites(None) && std::mem::take(&mut planner.has_looks) {
                known.fill(None);
            }
            planner.add(&command)?;
            if planner.depth != 0.0 && !matches!(command, Command::Depth { .. }) {
                planner.close_quads();
                planner.depth = 0.0;
            }
            index += 1;
        }
        planner.close_quads();
        Ok(())
    }
}

/// Looks that the current view has accepted, with their places in the plan, by digest.
type Known<'a> = [Option<(PackedLook<'a>, u32)>; 256];

struct Planner<'a, 'b> {
    plan: &'b mut Plan<'a>,
    inputs: Inputs<'a, 'b>,
    stage: Option<Stage>,
    layer: i32,
    /// That of the next command.
    depth: f32,
    style: Style,
    /// Whether the current effect's fallback leaves draws out.
    skipping: bool,
    /// The blend mode and the first of the quads that no draw holds yet.
    open_quads: Option<(Blend, usize)>,
    listed: usize,
    /// Whether a look has been added since those known were last forgotten.
    has_looks: bool,
}

impl<'a> Planner<'a, '_> {
    /// Takes valid short runs of sprites for as long as they come, and returns how many. Anything
    /// else is left for the checker.
    #[inline(never)]
    fn add_short_runs(
        &mut self,
        reader: &mut Commands<'a>,
        known: &mut Known<'a>,
        checker: &Checker,
    ) -> usize {
        let mut ahead = reader.clone();
        let mut taken = reader.clone();
        let mut count = 0;
        while let Some((packed, places)) = ahead
            .next_sprites()
            .filter(|(_, places)| places.len() < LONG_RUN)
        {
            let slot = &mut known[usize::from(packed.digest())];
            let look = match *slot {
                Some((other, look)) if other == packed => look,
                _ => match self.admit(packed, checker) {
                    Some(look) => slot.insert((packed, look)).1,
                    None => break,
                },
            };
            self.add_quads(look, places);
            taken = ahead.clone();
            count += 1;
        }
        *reader = taken;
        count
    }

    #[inline(never)]
    fn admit(&mut self, packed: PackedLook<'_>, checker: &Checker) -> Option<u32> {
        let look = packed.unpack()?;
        let alive = look
            .texture
            .is_none_or(|texture| self.inputs.ledger.texture(texture).is_ok());
        (alive && checker.accepts_sprites(look.texture)).then(|| self.add_look(&look))
    }

    #[inline(always)]
    fn add_look(&mut self, look: &SpriteLook) -> u32 {
        self.has_looks = true;
        self.plan
            .looks
            .push(Look::at(look, self.inputs.textures, self.inputs.fraction));
        self.plan.looks.len() as u32 - 1
    }

    #[inline(always)]
    fn add_quads(&mut self, look: u32, places: Items<'_, SpritePlace>) {
        let blend = self.plan.looks[look as usize].blend;
        if self.open_quads.is_none_or(|(open, _)| open != blend) {
            self.close_quads();
            self.open_quads = Some((blend, self.plan.quads.len()));
        }
        for place in places.iter() {
            self.plan
                .quads
                .push(Quad::at(look, place, &self.style, self.inputs.fraction));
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
                let look = self.add_look(look);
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
            Command::Depth { depth } => self.depth = depth,
            Command::Effect { effect } => self.set_effect(effect),
            Command::Post { effect } => {
                self.set_effect(Some(effect));
                self.add_step(Action::Post(self.style));
            }
            Command::Light { light } => self.edit_view(|view| view.light = light),
            Command::Fog { fog } => self.edit_view(|view| view.fog = Some(fog)),
            Command::Shadows { area } => self.edit_view(|view| view.shadows = Some(area)),
            Command::PointLight { light } => self.edit_view(|view| {
                if let Some(free) = view.points.iter_mut().find(|point| point.is_none()) {
                    *free = Some(light);
                }
            }),
            Command::List { list } => {
                let Ok(whole) = self.inputs.ledger.list(list) else {
                    return Ok(());
                };
                self.listed += whole.commands.len();
                let list = self.inputs.lists.get(list).unwrap_or(&whole.commands);
                // A short command takes more room as a draw than it did as bytes.
                if self.listed.max(size_of_val(&self.plan.draws[..])) > MAX_LISTED_BYTES {
                    return Err(RenderError::TooManyLists);
                }
                let outer = (self.style, self.skipping);
                // The ledger has checked these, and lists do not nest.
                for command in commands(list).flatten() {
                    self.add(&command)?;
                }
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
        self.layer = 0;
        self.style = Style::PLAIN;
        self.skipping = false;
        let draws = self.plan.draws.len()..self.plan.draws.len();
        let points = [None; MAX_POINT_LIGHTS];
        self.add_step(Action::View(View {
            viewport,
            eye,
            light: Light::default(),
            points,
            fog: None,
            shadows: None,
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
                depth: self.depth,
                style: self.style,
                shape,
            });
            self.edit_view(|view| view.draws.end += 1);
        }
    }
}
