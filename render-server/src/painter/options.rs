//! How a painter draws.

use std::io::Write;

use tickreel_backends::gl::{Api, Extensions, Fault};

/// Which renderer to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// ES2, and ES1 from the moment that ES2 fails.
    #[default]
    Auto,
    /// The fixed-function renderer.
    Es1,
    /// The shader renderer.
    Es2,
}

impl Backend {
    pub(super) fn first_choice(self) -> Api {
        if self == Self::Es1 {
            Api::Es1
        } else {
            Api::Es2
        }
    }
}

/// A painter's settings.
pub struct Options {
    pub(super) backend: Backend,
    pub(super) extensions: Extensions,
    pub(super) vsync: bool,
    pub(crate) samples: u8,
    pub(super) desktop: bool,
    pub(super) checked: bool,
    pub(super) log: Option<Box<dyn Write + Send>>,
    pub(super) faults: Vec<Fault>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            backend: Backend::Auto,
            extensions: Extensions::Use,
            vsync: true,
            samples: 0,
            desktop: false,
            checked: false,
            log: None,
            faults: Vec::new(),
        }
    }
}

impl Options {
    /// Chooses the renderer.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Whether to keep to core ES 1.1 or 2.0, whatever the driver offers.
    pub fn ignore_extensions(self, ignore: bool) -> Self {
        Self {
            extensions: if ignore {
                Extensions::Ignore
            } else {
                Extensions::Use
            },
            ..self
        }
    }

    /// Whether a window's swaps wait for the display. They do by default.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Whether to take four samples for each pixel, where the driver can.
    pub fn multisampling(self, on: bool) -> Self {
        Self {
            samples: u8::from(on) * 4,
            ..self
        }
    }

    /// Whether to use a desktop compatibility context even where the driver has OpenGL ES.
    /// Headless, it then draws in a framebuffer object, as it always does on Windows and macOS.
    pub fn desktop_gl(self, desktop: bool) -> Self {
        Self { desktop, ..self }
    }

    /// Runs the recording GL beside the driver, to check every call. This is the tee.
    pub fn checked(self) -> Self {
        Self {
            checked: true,
            ..self
        }
    }

    /// Writes every GL call to `log`, one a line. It implies [`checked`](Self::checked).
    pub fn gl_log(self, log: impl Write + Send + 'static) -> Self {
        Self {
            log: Some(Box::new(log)),
            ..self.checked()
        }
    }

    /// Injects a fault. It implies [`checked`](Self::checked).
    pub fn fault(mut self, fault: Fault) -> Self {
        self.faults.push(fault);
        self.checked()
    }
}
