//! A frame laid out as passes, steps and draws.

use std::ops::Range;

use tickreel_protocol::frame::{
    Blend, Command, Fog, Light, MAX_POINT_LIGHTS, PointLight, ShadowArea,
};
use tickreel_protocol::{Camera, Camera2d, Color, Rect, Stage, Texture};

use super::quad::{Look, Quad};
use super::style::Style;

/// From this many sprites, a run stays in the frame's bytes and can be drawn from there.
pub(super) const LONG_RUN: usize = 128;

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
    pub(super) shadows: Option<ShadowArea>,
    pub(super) draws: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Eye {
    Canvas(Camera2d),
    Scene(Camera),
}

pub(super) struct Draw<'a> {
    pub(super) layer: i32,
    pub(super) depth: f32,
    pub(super) style: Style,
    pub(super) shape: Shape<'a>,
}

pub(super) enum Shape<'a> {
    /// Sprites from short runs, as a range of [`Plan::quads`].
    Quads(Blend, Range<usize>),
    /// Any other command that draws.
    Command(Command<'a>),
}

#[derive(Default)]
pub(super) struct Plan<'a> {
    pub(super) passes: Vec<Pass>,
    pub(super) steps: Vec<Step>,
    pub(super) draws: Vec<Draw<'a>>,
    pub(super) quads: Vec<Quad>,
    pub(super) looks: Vec<Look>,
}

impl<'a> Plan<'a> {
    /// An empty plan that keeps this one's memory and borrows nothing.
    pub(super) fn recycle<'b>(mut self) -> Plan<'b> {
        self.passes.clear();
        self.steps.clear();
        self.quads.clear();
        self.looks.clear();
        self.draws.clear();
        // Collecting into a type of the same layout reuses the allocation.
        let draws = self.draws.into_iter().map_while(|_| None).collect();
        Plan {
            passes: self.passes,
            steps: self.steps,
            draws,
            quads: self.quads,
            looks: self.looks,
        }
    }
}
