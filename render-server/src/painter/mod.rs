//! Frames in, pictures out. A [`Painter`] owns a ledger, a GL context and a renderer, and replaces
//! the last two by itself when they fail.

mod options;
mod outcome;
mod picture;
mod platform;

use glam::UVec2;
pub use options::{Backend, Options};
pub use outcome::{Notice, PaintError, Totals};
pub use picture::Picture;
pub(crate) use platform::{NativeWindow, open_window, surface_size};
pub use platform::{Output, WindowOutput};
use tickreel_backends::Renderer;
pub use tickreel_backends::gl::{Api, Fault, Findings};
use tickreel_backends::gl::{Call, Caps, ErrorCode, Extensions, Gl, Monitor, RecordingGl, Tee};
pub use tickreel_backends::{FrameStats, RenderError, ShaderError};
use tickreel_protocol::resource::{Ledger, MAX_TEXTURE_SIDE, ResourceError, ResourceOp};

use platform::{DriverError, Platform};

/// How many contexts in a row may fail before a frame is given up.
pub(crate) const ATTEMPTS: usize = 8;

/// Runs `calls` on a headless core context with the recording GL beside it, to compare the two.
///
/// # Errors
/// If there is no such context.
#[doc(hidden)]
pub fn with_tee(
    api: Api,
    monitor: &Monitor,
    calls: impl FnOnce(&mut dyn Gl),
) -> Result<(), PaintError> {
    let mut platform = Platform::new(None, &Options::default())?;
    calls(&mut Tee::new(
        platform
            .open(api, Extensions::Ignore)?
            .ok_or(PaintError::KeepsLosingContext)?,
        monitor.clone(),
    ));
    Ok(())
}

/// Draws frames on one thread.
pub struct Painter {
    // Dropped before the platform, whose context it uses.
    renderer: Option<Renderer>,
    /// `None` on the recording GL.
    platform: Option<Platform>,
    options: Options,
    monitor: Monitor,
    ledger: Ledger,
    totals: Totals,
    notices: Vec<Notice>,
    /// The failures of the shaders now in the ledger, so that a new context does not repeat them.
    reported: Vec<ShaderError>,
    /// The size of the picture on the surface, if there is one.
    drawn: Option<UVec2>,
    /// While suspended, the ledger as the renderer last saw it.
    asleep: Option<Ledger>,
}

impl Painter {
    /// Starts a context and a renderer, with an empty ledger.
    ///
    /// # Errors
    /// If no renderer that `options` allows can run.
    pub fn new(output: Output, mut options: Options) -> Result<Self, PaintError> {
        let platform = match output {
            Output::Recording => None,
            Output::Headless => Some(Platform::new(None, &options)?),
            Output::Window(window) => Some(Platform::new(Some(window), &options)?),
        };
        let monitor = Monitor::default();
        if let Some(log) = options.log.take() {
            monitor.log_to(Box::new(std::io::BufWriter::new(log)));
        }
        for fault in options.faults.drain(..) {
            monitor.inject(fault);
        }
        let totals = Totals {
            backend: options.backend.first_choice(),
            gl_version: String::new(),
            draw_calls: 0,
            context_losses: 0,
            gl_errors: 0,
        };
        let mut painter = Self {
            renderer: None,
            platform,
            options,
            monitor,
            ledger: Ledger::default(),
            totals,
            notices: Vec::new(),
            reported: Vec::new(),
            drawn: None,
            asleep: None,
        };
        painter.persist(|_, _| Ok(()))?;
        Ok(painter)
    }

    /// The live resources.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Carries out a resource operation.
    ///
    /// # Errors
    /// If the ledger refuses it, in which case nothing changes.
    pub fn apply(&mut self, op: &ResourceOp) -> Result<(), ResourceError> {
        self.ledger.apply(op)?;
        if matches!(op, ResourceOp::Replace { .. } | ResourceOp::Destroy { .. }) {
            self.reported
                .retain(|error| tickreel_protocol::Handle::id(error.shader) != op.id());
        }
        self.tell_renderer(|renderer, ledger| renderer.apply(op, ledger));
        Ok(())
    }

    /// Replaces every resource, as for a seek or a new client.
    pub fn reset(&mut self, ledger: Ledger) {
        let old = std::mem::replace(&mut self.ledger, ledger);
        self.tell_renderer(|renderer, ledger| renderer.replace_ledger(&old, ledger));
    }

    /// Gives up the surface, and makes no GL call until [`resume`](Self::resume), as a phone
    /// demands of a game in the background. Operations still reach the ledger.
    pub fn suspend(&mut self) {
        self.tell_renderer(|renderer, _| renderer.gl().call(Call::Finish));
        self.lose_surface();
        self.asleep.get_or_insert_with(|| self.ledger.clone());
    }

    /// Ends a suspension. What changed during it is uploaded, or all if the context has gone too.
    pub fn resume(&mut self) {
        if let Some(old) = self.asleep.take() {
            self.tell_renderer(|renderer, ledger| renderer.replace_ledger(&old, ledger));
        }
    }

    /// Draws in another window of the same configuration from now on.
    pub(crate) fn move_to(&mut self, window: NativeWindow) {
        self.drawn = None;
        if let Some(platform) = &mut self.platform {
            platform.move_to(window);
        }
    }

    /// Draws a frame at `size` pixels, `fraction` of the way from the previous tick to its own.
    /// The bytes may be anything. At a size of zero, or while suspended, nothing is drawn.
    ///
    /// # Errors
    /// [`PaintError::Refused`] for a bad frame. Any other error means that the driver has failed.
    pub fn draw(
        &mut self,
        frame: &[u8],
        size: UVec2,
        fraction: f32,
    ) -> Result<FrameStats, PaintError> {
        if size.min_element() == 0 || self.asleep.is_some() {
            return Ok(FrameStats::default());
        }
        if size.max_element() > MAX_TEXTURE_SIDE {
            return Err(PaintError::TooLarge(size));
        }
        self.drawn = self.drawn.filter(|&drawn| drawn == size);
        if let Some(platform) = &mut self.platform {
            platform.resize(size);
        }
        let stats =
            self.persist(|renderer, ledger| renderer.draw(frame, ledger, size, fraction))?;
        self.drawn = Some(size);
        self.totals.draw_calls = stats.draw_calls;
        Ok(stats)
    }

    /// Shows the last frame drawn. With no window, waits until it is finished. Returns false if the
    /// picture was lost with its surface or context, which the next `draw` replaces.
    ///
    /// # Errors
    /// If the GL log cannot be written.
    pub fn present(&mut self) -> Result<bool, PaintError> {
        let had_picture = self.drawn.is_some();
        if had_picture {
            let swapped = match self.monitor.swap_fault() {
                Some(Fault::LoseAtSwap(_)) => Err(DriverError::ContextLost),
                Some(_) => Err(DriverError::Other("an injected fault".into())),
                None => self.platform.as_mut().map_or(Ok(true), Platform::swap),
            };
            match swapped {
                Ok(true) => {}
                Ok(false) => {
                    if let Some(renderer) = &mut self.renderer {
                        renderer.gl().call(Call::Finish);
                    }
                }
                Err(DriverError::ContextLost) => self.lose_context(),
                Err(error) => {
                    log::warn!("replacing the surface: {error}");
                    self.lose_surface();
                }
            }
        }
        self.monitor.flush().map_err(PaintError::Log)?;
        Ok(had_picture == self.drawn.is_some())
    }

    /// The last frame drawn. In a window, call this before [`present`](Self::present), after which
    /// the back buffer is undefined.
    ///
    /// # Errors
    /// If nothing has been drawn since the surface or context was last replaced.
    pub fn screenshot(&mut self) -> Result<Picture, PaintError> {
        let size = self.drawn.ok_or(PaintError::NothingDrawn)?;
        self.enter()?;
        let renderer = self.renderer.as_mut().ok_or(PaintError::NothingDrawn)?;
        let screen = renderer.read_screen(size);
        if renderer.gl().is_lost() {
            self.lose_context();
            return Err(PaintError::NothingDrawn);
        }
        Ok(Picture::from_screen(size, &screen))
    }

    /// Destroys the context, as a driver's reset would. The next `draw` rebuilds all from the ledger.
    pub fn lose_context(&mut self) {
        self.totals.context_losses += 1;
        self.discard_context();
    }

    /// Destroys the surface and keeps the context, so that nothing needs uploading again.
    pub fn lose_surface(&mut self) {
        self.drawn = None;
        if let Some(platform) = &mut self.platform {
            platform.drop_surface();
        }
    }

    /// The figures so far.
    pub fn totals(&self) -> Totals {
        Totals {
            gl_errors: self.totals.gl_errors.max(self.monitor.findings().misuses),
            ..self.totals.clone()
        }
    }

    /// What the recording GL has seen, if it runs.
    pub fn findings(&self) -> Findings {
        self.monitor.findings()
    }

    /// The notices since this was last called.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Runs `tell` if there is a renderer and it is awake. One that cannot be reached is dropped,
    /// and the next is built from the ledger.
    fn tell_renderer(&mut self, tell: impl FnOnce(&mut Renderer, &Ledger)) {
        if self.renderer.is_none() || self.asleep.is_some() {
            return;
        }
        match (self.enter(), &mut self.renderer) {
            (Ok(()), Some(renderer)) => tell(renderer, &self.ledger),
            (Err(DriverError::ContextLost), _) => self.lose_context(),
            _ => self.discard_context(),
        }
    }

    fn enter(&mut self) -> Result<(), DriverError> {
        self.platform.as_mut().map_or(Ok(()), Platform::enter)
    }

    fn discard_context(&mut self) {
        self.renderer = None;
        self.drawn = None;
        if let Some(platform) = &mut self.platform {
            platform.close();
        }
    }

    /// `None` means that it was lost at once.
    fn open_context(&mut self) -> Result<Option<Box<dyn Gl>>, PaintError> {
        if self.monitor.loses_new_context() {
            return Ok(None);
        }
        let api = self.totals.backend;
        let extensions = self.options.extensions;
        let monitor = self.monitor.clone();
        let gl: Box<dyn Gl> = match &mut self.platform {
            None => Box::new(RecordingGl::new(Caps::modest(api, extensions), monitor)),
            Some(platform) => match platform.open(api, extensions)? {
                None => return Ok(None),
                Some(real) if self.options.checked => Box::new(Tee::new(real, monitor)),
                Some(real) => Box::new(real),
            },
        };
        self.totals.gl_version.clone_from(&gl.caps().version);
        Ok(Some(gl))
    }

    /// Runs `work` on a live renderer, replacing the context, or the renderer too, until it succeeds.
    fn persist<T>(
        &mut self,
        mut work: impl FnMut(&mut Renderer, &Ledger) -> Result<T, RenderError>,
    ) -> Result<T, PaintError> {
        for _ in 0..ATTEMPTS {
            match self.attempt(&mut work) {
                Ok(Some(result)) => return Ok(result),
                Ok(None) => self.lose_context(),
                Err(PaintError::Start {
                    api: Api::Es2,
                    cause,
                }) if self.options.backend == Backend::Auto => {
                    self.discard_context();
                    self.totals.backend = Api::Es1;
                    self.notices.push(Notice::MovedToEs1(cause));
                }
                Err(error @ PaintError::Start { .. }) => {
                    self.discard_context();
                    return Err(error);
                }
                Err(error) => return Err(error),
            }
        }
        Err(PaintError::KeepsLosingContext)
    }

    /// `None` means that the context was lost.
    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Renderer, &Ledger) -> Result<T, RenderError>,
    ) -> Result<Option<T>, PaintError> {
        let api = self.totals.backend;
        let failed = |error: RenderError| PaintError::Start {
            api,
            cause: error.to_string(),
        };
        if self.renderer.is_none() {
            let Some(gl) = self.open_context()? else {
                return Ok(None);
            };
            match Renderer::new(gl, &self.ledger) {
                Ok(renderer) => self.renderer = Some(renderer),
                Err(RenderError::Lost) => return Ok(None),
                Err(error) => return Err(failed(error)),
            }
        }
        match self.enter() {
            Err(DriverError::ContextLost) => return Ok(None),
            entered => entered?,
        }
        let Some(renderer) = &mut self.renderer else {
            return Ok(None);
        };
        let result = work(renderer, &self.ledger);
        let error = renderer.gl().take_error();
        if error == Some(ErrorCode::ContextLost) || renderer.gl().is_lost() {
            return Ok(None);
        }
        if let Some(error) = error {
            self.totals.gl_errors += 1;
            log::log!(
                if self.totals.gl_errors == 1 {
                    log::Level::Warn
                } else {
                    log::Level::Debug
                },
                "the driver reported {error}"
            );
        }
        for error in renderer.take_shader_errors() {
            if !self.reported.contains(&error) {
                self.reported.push(error.clone());
                self.notices.push(Notice::Shader(error));
            }
        }
        match result {
            Ok(result) => Ok(Some(result)),
            Err(
                error @ (RenderError::Frame(_)
                | RenderError::TooManyLists
                | RenderError::TooManyTargets),
            ) => Err(PaintError::Refused(error)),
            Err(error @ RenderError::NoMovies) => Err(PaintError::Unsupported(error)),
            Err(error) => Err(failed(error)),
        }
    }
}
