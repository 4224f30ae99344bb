//! One tick's picture.

use glam::Vec2;
use tickreel_protocol::frame::{Command, FrameBuffer, View};
use tickreel_protocol::resource::Checker;
use tickreel_protocol::wire::Blob;
use tickreel_protocol::{Motion, Rect, Stage, Texture, Tick};

use super::pen::Pen;
use super::{Color, DrawError, Effect};
use crate::Smooth;
use crate::resource::Resources;

/// What [`Game::draw`](crate::Game::draw) draws into. It starts black.
///
/// A draw that cannot be made, for a stale handle, a NaN or lack of room, is left out whole and
/// reported to [`Game::draw_refused`](crate::Game::draw_refused).
///
/// ```
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let cube = cx.mesh(Shape::cube(1.0))?;
/// # tickreel_logic::kit::test_frame(cx, |frame| {
/// // In `draw`: the world, and then the score over it.
/// frame.clear(Color::hex(0x102030));
/// frame.scene(Camera::look_at(vec3(2.0, 2.0, 4.0), Vec3::ZERO)).mesh(cube, Transform::IDENTITY);
/// frame.canvas().debug_text(1200, DebugText::new(16.0), vec2(8.0, 8.0));
/// # })?;
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Debug)]
pub struct Frame {
    pub(super) pen: Pen,
    pub(super) resources: Resources,
    pub(super) tick: Tick,
    pub(super) area: Rect,
    pixel_scale: f32,
    target: Option<Texture>,
    /// Set inside a target that was refused.
    detached: bool,
}

impl Frame {
    pub(crate) fn new() -> Self {
        Self {
            pen: Pen::default(),
            resources: Resources::new(),
            tick: Tick(0),
            area: Rect::default(),
            pixel_scale: 1.0,
            target: None,
            detached: false,
        }
    }

    /// The tick being drawn.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The size of what is being drawn to: the stage, a viewport or a target.
    pub fn size(&self) -> Vec2 {
        self.area.size()
    }

    /// Physical pixels for each unit of the stage, for drawing text and lines crisply.
    pub fn pixel_scale(&self) -> f32 {
        self.pixel_scale
    }

    /// Fills with one colour, alpha included.
    pub fn clear(&mut self, color: Color) {
        self.open(&Command::Clear {
            color,
            area: Some(self.area),
        });
    }

    /// Confines what `draw` does to a part of this frame, as for split screen or a minimap.
    pub fn viewport(&mut self, area: Rect, draw: impl FnOnce(&mut Frame)) {
        let inner = area.moved(self.area.min);
        let outer = std::mem::replace(&mut self.area, inner);
        draw(self);
        self.area = outer;
    }

    /// Directs what `draw` does to a render target, which starts each frame transparent.
    pub fn target(&mut self, target: Texture, draw: impl FnOnce(&mut Frame)) {
        let outer = (self.target, self.area, self.pixel_scale, self.detached);
        let size = self.resources.texture_size(target).unwrap_or_default();
        self.open(&Command::Target {
            texture: Some(target),
        });
        self.target = Some(target);
        self.area = Rect::at(Vec2::ZERO, size.as_vec2());
        self.pixel_scale = 1.0;
        self.detached = self.pen.skipping;
        draw(self);
        (self.target, self.area, self.pixel_scale, self.detached) = outer;
        self.open(&Command::Target {
            texture: self.target,
        });
        self.detached |= self.pen.skipping;
    }

    /// Passes all that the screen or target holds so far through a shader.
    pub fn post(&mut self, effect: Effect) {
        self.open(&Command::Post { effect });
    }

    /// Names the draws that `draw` makes, for tools to show.
    pub fn label(&mut self, name: &str, draw: impl FnOnce(&mut Frame)) {
        let opened = self.write(&Command::PushLabel { name });
        draw(self);
        self.close_label(opened);
    }

    /// The game's resources, for caches that make theirs while drawing.
    pub fn resources(&mut self) -> &mut Resources {
        // A change to a resource may change what the next like draw means.
        self.pen.run = 0;
        self.pen.close_batch();
        self.pen.looks.forget();
        &mut self.resources
    }

    /// Lends the one `T` that is kept from frame to frame. `tick` cannot see it, so what it holds
    /// never affects the game.
    pub fn with_cache<T: Default + 'static, R>(
        &mut self,
        work: impl FnOnce(&mut T, &mut Frame) -> R,
    ) -> R {
        let mut cache = self.resources.caches.take();
        let result = work(&mut cache, self);
        self.resources.caches.keep(cache);
        result
    }

    /// Reports a draw that could not be made, as the built-in ones do.
    pub fn refuse(&mut self, error: impl Into<DrawError>) {
        self.pen.refuse(error);
    }

    #[inline]
    pub(super) fn motion<T: Copy>(&self, value: impl Into<Smooth<T>>) -> Motion<T> {
        value.into().motion(self.tick)
    }

    #[inline]
    pub(super) fn write(&mut self, command: &Command<'_>) -> bool {
        self.pen.write(command, &self.resources.ledger)
    }

    pub(super) fn close_label(&mut self, opened: bool) {
        let skipping = std::mem::replace(&mut self.pen.skipping, !opened);
        self.write(&Command::PopLabel);
        self.pen.skipping = skipping;
    }

    /// Writes a command that ends the current view. If it is refused, so are the draws after it.
    pub(super) fn open(&mut self, command: &Command<'_>) {
        self.pen.skipping = self.detached;
        self.pen.skipping = !self.write(command);
    }

    /// Runs a game's `draw`, lending this frame its buffer and resources meanwhile.
    pub(crate) fn record(
        &mut self,
        buffer: &mut FrameBuffer,
        resources: &mut Resources,
        (tick, stage, pixel_scale): (Tick, Stage, f32),
        draw: impl FnOnce(&mut Frame),
    ) -> Option<DrawError> {
        self.pen = Pen {
            buffer: std::mem::take(buffer),
            ..Pen::default()
        };
        self.tick = tick;
        self.area = Rect::at(Vec2::ZERO, stage.size);
        self.pixel_scale = pixel_scale;
        self.target = None;
        self.detached = false;
        resources.begin_draw();
        self.borrowing(resources, |frame| {
            frame.write(&Command::Stage { stage });
            draw(frame);
        });
        *buffer = std::mem::take(&mut self.pen.buffer);
        self.pen.refused.take()
    }

    /// Runs `draw` for a list or baked texture.
    pub(crate) fn retain(
        resources: &mut Resources,
        size: Vec2,
        view: Option<View>,
        draw: impl FnOnce(&mut Frame),
    ) -> Result<Blob, DrawError> {
        let pen = Pen {
            checker: view.map(Checker::within).unwrap_or_default(),
            grows: true,
            ..Pen::default()
        };
        // No tick has this number, so everything retained stands still.
        let tick = Tick(u64::MAX);
        let mut frame = Self {
            pen,
            tick,
            area: Rect::at(Vec2::ZERO, size),
            pixel_scale: 1.0,
            ..Self::new()
        };
        frame.borrowing(resources, draw);
        frame
            .pen
            .refused
            .map_or_else(|| Ok(frame.pen.buffer[..].into()), Err)
    }

    fn borrowing(&mut self, resources: &mut Resources, draw: impl FnOnce(&mut Frame)) {
        std::mem::swap(&mut self.resources, resources);
        draw(self);
        std::mem::swap(&mut self.resources, resources);
    }
}
