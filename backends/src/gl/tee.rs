//! A driver and the recording GL, side by side.

use super::{
    Area, Call, Caps, ErrorCode, Gl, Location, Monitor, Name, ObjectKind, RealGl, RecordingGl,
};

/// Sends each call to the recording GL and then to a driver, and counts the calls on which the two
/// report different errors.
///
/// A misuse for which GL defines no error, such as a draw past the end of a buffer, never reaches
/// the driver. Nor does anything after an injected loss of context.
pub struct Tee {
    real: RealGl,
    recording: RecordingGl,
    monitor: Monitor,
    error: Option<ErrorCode>,
}

impl Tee {
    /// Shadows `real`, which must be unused so far.
    pub fn new(real: RealGl, monitor: Monitor) -> Self {
        let recording =
            RecordingGl::shadowing(real.context(), real.caps().clone(), monitor.clone());
        Self {
            real,
            recording,
            monitor,
            error: None,
        }
    }

    fn compare(&mut self, what: &dyn std::fmt::Display) {
        let expected = self.recording.take_error();
        let actual = self.real.take_error();
        if expected != actual {
            log::warn!("{what}: the recording GL gave {expected:?}, and the driver {actual:?}");
            self.monitor.disagree();
        }
        self.error = self.error.or(actual).or(expected);
    }
}

impl Gl for Tee {
    fn caps(&self) -> &Caps {
        self.real.caps()
    }

    fn call(&mut self, call: Call<'_>) {
        if self.recording.admit(call) {
            self.real.call(call);
            self.compare(&call);
        } else {
            self.error = self.error.or(self.recording.take_error());
        }
    }

    fn create(&mut self, kind: ObjectKind) -> Option<Name> {
        let real = &mut self.real;
        self.recording.create_with(kind, || real.create(kind))
    }

    fn compile(&mut self, shader: Name, source: &str) -> Result<(), String> {
        let real = &mut self.real;
        self.recording
            .compile_with(shader, source, |source, _| real.compile(shader, source))
    }

    fn link(&mut self, program: Name) -> Result<(), String> {
        let real = &mut self.real;
        self.recording.link_with(program, |_| real.link(program))
    }

    fn uniform_location(&mut self, program: Name, name: &str) -> Option<Location> {
        let real = &mut self.real;
        self.recording
            .locate_with(program, name, |_| real.uniform_location(program, name))
    }

    fn framebuffer_is_complete(&mut self) -> bool {
        self.recording.framebuffer_is_complete() && self.real.framebuffer_is_complete()
    }

    fn read_pixels(&mut self, area: Area, pixels: &mut [u8]) {
        self.recording.read_pixels(area, pixels);
        self.real.read_pixels(area, pixels);
        self.compare(&"glReadPixels");
    }

    fn take_error(&mut self) -> Option<ErrorCode> {
        self.error.take().or_else(|| self.recording.take_error())
    }

    fn is_lost(&mut self) -> bool {
        self.recording.is_lost() || self.real.is_lost()
    }
}
