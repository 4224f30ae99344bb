//! A renderer for one context: it mirrors a ledger's resources and draws frames with them.

use glam::UVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use tickreel_protocol::resource::{Ledger, Resource, ResourceOp, TextureSource};
use tickreel_protocol::{Color, Handle, Id, List, Mesh, Skin, Texture};

use super::device::Device;
use super::error::{MAX_DRAWN_BYTES, RenderError, ShaderError};
use super::es1::Es1;
use super::es2::Es2;
use super::lists::Lists;
use super::meshes::Meshes;
use super::passes::{Passes, Start};
use super::pipeline::{Drawn, Pipeline};
use super::plan::Plan;
use super::planner::Inputs;
use super::skins::Skins;
use super::state::State;
use super::textures::Textures;
use crate::gl::{Api, Area, Gl};

/// What drawing one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// GL draw calls.
    pub draw_calls: u32,
}

/// A baked texture, and every resource that its picture depends on directly or through a list.
struct Baked {
    texture: Texture,
    inputs: FxHashSet<Id>,
}

/// The ES1 or ES2 renderer, whichever suits its context.
///
/// After any error but a refused frame, it and its context are of no more use.
pub struct Renderer {
    passes: Passes,
    plan: Plan<'static>,
    lists: Lists,
    /// Resources to upload before the next frame.
    stale: FxHashSet<Id>,
    /// Resources that have changed since the last frame.
    changed: FxHashSet<Id>,
    /// Oldest first, so that each follows its inputs.
    baked: Vec<Baked>,
    /// The bytes of each target and baked texture.
    drawn: FxHashMap<Id, u64>,
    /// Targets that may not be transparent.
    dirty_targets: Vec<Texture>,
    /// The custom shaders that can run.
    shaders: FxHashSet<Id>,
    shader_errors: Vec<ShaderError>,
}

impl Renderer {
    /// A renderer on a fresh context, for the resources in `ledger`.
    ///
    /// # Errors
    /// If the driver refuses the renderer's own objects or first shader.
    pub fn new(gl: Box<dyn Gl>, ledger: &Ledger) -> Result<Self, RenderError> {
        let mut gl = State::new(gl)?;
        let start = |gl: &mut State| {
            let pipeline: Box<dyn Pipeline> = match gl.caps.api {
                Api::Es1 if !cfg!(target_family = "wasm") => Box::new(Es1::new(gl)?),
                _ => Box::new(Es2::new(gl)?),
            };
            Ok((pipeline, Textures::new(gl)?))
        };
        let (pipeline, textures) = start(&mut gl).map_err(|error| {
            if gl.gl.is_lost() {
                RenderError::Lost
            } else {
                error
            }
        })?;
        let mut renderer = Self {
            passes: Passes::new(Device {
                gl,
                pipeline,
                textures,
                meshes: Meshes::default(),
                skins: Skins::default(),
            }),
            plan: Plan::default(),
            lists: Lists::default(),
            stale: FxHashSet::default(),
            changed: FxHashSet::default(),
            baked: Vec::new(),
            drawn: FxHashMap::default(),
            dirty_targets: Vec::new(),
            shaders: FxHashSet::default(),
            shader_errors: Vec::new(),
        };
        for entry in ledger.entries() {
            renderer.admit(entry.id(), entry.resource(), ledger);
        }
        Ok(renderer)
    }

    /// The context.
    pub fn gl(&mut self) -> &mut dyn Gl {
        &mut *self.passes.device.gl.gl
    }

    /// Follows an operation that `ledger` has just accepted.
    pub fn apply(&mut self, op: &ResourceOp, ledger: &Ledger) {
        let Device {
            gl,
            pipeline,
            textures,
            meshes,
            skins,
        } = &mut self.passes.device;
        let id = op.id();
        match op {
            ResourceOp::Create { resource, .. } | ResourceOp::Replace { resource, .. } => {
                textures.stop_movie(Texture::from_id(id));
                if matches!(op, ResourceOp::Replace { .. }) {
                    self.stale.extend(self.lists.made_from(id));
                }
                self.admit(id, resource, ledger)
            }
            ResourceOp::WriteTexture {
                texture,
                origin,
                size,
                pixels,
            } => {
                if self.stale.contains(&id)
                    || !textures.write(gl, *texture, (*origin, *size), pixels)
                {
                    self.stale.insert(id);
                }
                self.changed.insert(id);
            }
            ResourceOp::ShowFrame { .. } => {
                self.stale.insert(id);
                self.changed.insert(id);
            }
            ResourceOp::Name { .. } => {}
            ResourceOp::Destroy { .. } => {
                textures.stop_movie(Texture::from_id(id));
                textures.unload(gl, Texture::from_id(id));
                meshes.unload(gl, Mesh::from_id(id));
                skins.unload(gl, Skin::from_id(id));
                pipeline.unload_shader(gl, id);
                self.lists
                    .unload(&mut self.passes.device, List::from_id(id));
                for set in [&mut self.stale, &mut self.changed, &mut self.shaders] {
                    set.remove(&id);
                }
                self.drawn.remove(&id);
                self.baked.retain(|baked| baked.texture.id() != id);
                self.dirty_targets.retain(|target| target.id() != id);
            }
        }
    }

    /// Moves from one ledger to another. What is the same in both stays uploaded.
    pub fn replace_ledger(&mut self, old: &Ledger, new: &Ledger) {
        // A list or baked texture with the same commands may still name resources that differ.
        let kept = |id| match (old.entry(id), new.entry(id)) {
            (Some(old), Some(new)) => {
                old.resource().commands().is_none() && old.resource() == new.resource()
            }
            _ => false,
        };
        for entry in old.entries().into_iter().filter(|entry| !kept(entry.id())) {
            self.apply(&ResourceOp::Destroy { id: entry.id() }, old);
        }
        for entry in new.entries().into_iter().filter(|entry| !kept(entry.id())) {
            self.admit(entry.id(), entry.resource(), new);
        }
    }

    fn admit(&mut self, id: Id, resource: &Resource, ledger: &Ledger) {
        self.stale.insert(id);
        self.changed.insert(id);
        if let Resource::Texture { data } = resource
            && !matches!(data.source, TextureSource::Image { .. })
        {
            self.drawn
                .insert(id, u64::from(data.size.element_product()) * 4);
        }
        if matches!(resource, Resource::Texture { .. }) && resource.commands().is_some() {
            let mut inputs = FxHashSet::default();
            resource.inputs(|_, input| {
                if let (true, Some(list @ Resource::List { .. })) = (
                    inputs.insert(input),
                    ledger.entry(input).map(|it| it.resource()),
                ) {
                    list.inputs(|_, input| inputs.extend([input]));
                }
            });
            self.baked.push(Baked {
                texture: Texture::from_id(id),
                inputs,
            });
        }
    }

    /// Draws a frame on a surface of `size`, `fraction` of the way from the previous tick to its own.
    ///
    /// # Errors
    /// If the frame is refused, in which case none of it is drawn, or if the driver fails.
    pub fn draw(
        &mut self,
        frame: &[u8],
        ledger: &Ledger,
        size: UVec2,
        fraction: f32,
    ) -> Result<FrameStats, RenderError> {
        self.passes.device.gl.draw_calls = 0;
        if size.min_element() > 0 {
            if !self.stale.is_empty() && self.drawn.values().sum::<u64>() > MAX_DRAWN_BYTES {
                return Err(RenderError::TooManyTargets);
            }
            let resized = self.passes.begin(size);
            self.upload(ledger)?;
            self.bake(ledger, resized)?;
            let fraction = if fraction.is_nan() {
                1.0
            } else {
                fraction.clamp(0.0, 1.0)
            };
            self.with_plan(frame, None, ledger, fraction, |renderer, plan| {
                renderer.run(plan, fraction)
            })?;
        }
        Ok(FrameStats {
            draw_calls: self.passes.device.gl.draw_calls,
        })
    }

    /// The screen's pixels as premultiplied RGBA, bottom row first.
    pub fn read_screen(&mut self, size: UVec2) -> Vec<u8> {
        let mut pixels = vec![0; size.x as usize * size.y as usize * 4];
        self.passes.device.gl.bind_framebuffer(None);
        self.gl()
            .read_pixels(Area::sized(size.x, size.y), &mut pixels);
        pixels
    }

    /// The custom shaders that have failed since this was last called.
    pub fn take_shader_errors(&mut self) -> Vec<ShaderError> {
        std::mem::take(&mut self.shader_errors)
    }

    fn upload(&mut self, ledger: &Ledger) -> Drawn {
        let Device {
            gl,
            pipeline,
            textures,
            meshes,
            skins,
        } = &mut self.passes.device;
        for entry in self.stale.iter().filter_map(|&id| ledger.entry(id)) {
            let id = entry.id();
            match entry.resource() {
                Resource::Texture { data } => {
                    let texture = Texture::from_id(id);
                    textures.load(gl, texture, data)?;
                    if data.source == TextureSource::Target
                        && !self.dirty_targets.contains(&texture)
                    {
                        self.dirty_targets.push(texture);
                    }
                }
                Resource::Mesh { data } => meshes.load(gl, Mesh::from_id(id), data)?,
                Resource::Shader { data } => {
                    self.shaders.remove(&id);
                    match pipeline.load_shader(gl, id, &data.source) {
                        Ok(runs) => self.shaders.extend(runs.then_some(id)),
                        Err(error) => self.shader_errors.push(ShaderError {
                            name: entry.name().map(Into::into),
                            ..error
                        }),
                    }
                }
                Resource::Skin { data } => skins.load(gl, Skin::from_id(id), data)?,
                Resource::List { .. } | Resource::Sound { .. } => {}
            }
        }
        // Lists come last, since they are batched from the rest.
        for list in self.stale.drain().map(List::from_id) {
            if let Ok(data) = ledger.list(list) {
                self.lists
                    .load(&mut self.passes.device, ledger, list, data)?;
            }
        }
        Ok(())
    }

    /// Redraws the baked textures that are new or whose inputs have changed.
    fn bake(&mut self, ledger: &Ledger, resized: bool) -> Drawn {
        for index in 0..if resized || !self.changed.is_empty() {
            self.baked.len()
        } else {
            0
        } {
            let Baked {
                texture,
                ref inputs,
            } = self.baked[index];
            let Device { gl, textures, .. } = &self.passes.device;
            // Drawn through the back buffer, its tiles and so its exact pixels follow that size.
            let retiled = resized
                && textures
                    .get(texture)
                    .is_some_and(|resident| !resident.is_attachable(gl));
            if retiled || self.changed.contains(&texture.id()) || !inputs.is_disjoint(&self.changed)
            {
                self.changed.insert(texture.id());
                let frame = ledger
                    .entry(texture.id())
                    .and_then(|entry| entry.resource().commands())
                    .unwrap_or_default();
                let baked = self.with_plan(frame, Some(texture), ledger, 1.0, |renderer, plan| {
                    renderer.passes.on_texture(
                        texture,
                        Start::Cleared(Color::TRANSPARENT),
                        plan,
                        &plan.steps,
                        1.0,
                    )
                });
                if baked == Err(RenderError::TooManyLists) {
                    log::error!(
                        "baked texture {} stays blank: {}",
                        texture.id(),
                        RenderError::TooManyLists
                    );
                    self.wipe(texture)?;
                } else {
                    baked?;
                }
            }
        }
        self.changed.clear();
        Ok(())
    }

    fn with_plan(
        &mut self,
        frame: &[u8],
        target: Option<Texture>,
        ledger: &Ledger,
        fraction: f32,
        run: impl FnOnce(&mut Self, &Plan<'_>) -> Drawn,
    ) -> Drawn {
        let lists = std::mem::take(&mut self.lists);
        let mut plan: Plan<'_> = std::mem::take(&mut self.plan);
        let inputs = Inputs {
            ledger,
            lists: &lists,
            textures: &self.passes.device.textures,
            shaders: &self.shaders,
            fraction,
        };
        let drawn = plan
            .read(frame, target, inputs)
            .and_then(|()| run(self, &plan));
        self.plan = plan.recycle();
        self.lists = lists;
        drawn
    }

    fn wipe(&mut self, texture: Texture) -> Drawn {
        self.passes.on_texture(
            texture,
            Start::Cleared(Color::TRANSPARENT),
            &Plan::default(),
            &[],
            1.0,
        )
    }

    fn run(&mut self, plan: &Plan<'_>, fraction: f32) -> Drawn {
        let mut passes = plan
            .passes
            .iter()
            .filter(|pass| !pass.steps.is_empty())
            .peekable();
        // A target that is drawn first is cleared by its own pass, before anything can sample it.
        let first = passes.peek().and_then(|pass| pass.target);
        while let Some(target) = self.dirty_targets.pop() {
            if Some(target) != first {
                self.wipe(target)?;
            }
        }
        for pass in passes {
            let steps = &plan.steps[pass.steps.clone()];
            match pass.target {
                None => self.passes.on_screen(plan, steps, fraction)?,
                Some(target) => {
                    let resumed = self.dirty_targets.contains(&target);
                    self.dirty_targets.extend((!resumed).then_some(target));
                    let start = if resumed {
                        Start::AsItWas
                    } else {
                        Start::Cleared(Color::TRANSPARENT)
                    };
                    self.passes
                        .on_texture(target, start, plan, steps, fraction)?;
                }
            }
        }
        self.passes.on_screen(plan, &[], fraction)
    }
}
