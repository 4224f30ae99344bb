//! Calls between Rust and the page's script: a name, and then numbers, text and bytes.

use std::time::Duration;

use tickreel_protocol::frame::FrameBuffer;
use tickreel_protocol::schedule::{Clock, Moment};

// Those that take a `*const` pointer only read from it.
#[link(wasm_import_module = "bridge")]
unsafe extern "C" {
    safe fn put_number(number: f64);
    safe fn put_text(start: *const u8, length: usize);
    safe fn put_bytes(start: *const u8, length: usize);
    /// Calls the script with all that has been put.
    safe fn invoke();
    safe fn take_number() -> f64;
    safe fn next_length() -> usize;
    /// Writes as many bytes as `next_length` gives.
    fn take_bytes(to: *mut u8);
    safe fn milliseconds() -> f64;
}

/// One argument for the script.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Value<'a> {
    Number(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl Value<'_> {
    /// A number or a `bool`.
    pub fn of(number: impl Into<f64>) -> Self {
        Self::Number(number.into())
    }
}

/// Calls one of the script's handlers.
pub fn call(name: &str, values: &[Value<'_>]) {
    for value in [Value::Text(name)].iter().chain(values) {
        match *value {
            Value::Number(number) => put_number(number),
            Value::Text(text) => put_text(text.as_ptr(), text.len()),
            Value::Bytes(bytes) => put_bytes(bytes.as_ptr(), bytes.len()),
        }
    }
    invoke();
}

/// What the script has sent, to be taken in order.
pub struct Arguments(());

impl Arguments {
    /// Those that are waiting, as they are for `main`.
    pub fn waiting() -> Self {
        Self(())
    }

    /// The next, as a number.
    pub fn number(&mut self) -> f64 {
        take_number()
    }

    /// The next, as a `bool`.
    pub fn flag(&mut self) -> bool {
        take_number() != 0.0
    }

    /// The next, as bytes.
    pub fn bytes(&mut self) -> Vec<u8> {
        let mut bytes = vec![0; next_length()];
        // SAFETY: there is room for all that it writes.
        unsafe { take_bytes(bytes.as_mut_ptr()) };
        bytes
    }

    /// The next, as text.
    pub fn text(&mut self) -> String {
        String::from_utf8(self.bytes()).unwrap_or_default()
    }

    pub(super) fn frame(&mut self, frame: &mut FrameBuffer) {
        // SAFETY: there is room for all that it writes.
        unsafe { take_bytes(frame.resize(next_length()).as_mut_ptr()) };
    }
}

/// What one instance of the program does with the script's messages.
pub trait Receiver {
    /// Takes one.
    fn receive(&mut self, name: &str, arguments: Arguments);
}

/// The time, which page and Worker agree on.
#[derive(Clone, Copy, Debug)]
pub struct BrowserClock;

impl Clock for BrowserClock {
    fn now(&self) -> Moment {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }
}

/// Sends panics to the script, and `log`'s messages too unless the program has a logger of its own.
pub fn report_to_script() {
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(log::LevelFilter::Info);
    }
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or("with no message");
        let place = panic
            .location()
            .map(|it| format!("{}:{}", it.file(), it.line()));
        call(
            "panicked",
            &[
                Value::Text(message),
                Value::Text(&place.unwrap_or_default()),
            ],
        );
    }));
}

struct Console;

impl log::Log for Console {
    fn enabled(&self, about: &log::Metadata<'_>) -> bool {
        about.level() == log::Level::Error || !about.target().starts_with("symphonia")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            let text = record.args().to_string();
            call(
                "log",
                &[Value::Text(record.level().as_str()), Value::Text(&text)],
            );
        }
    }

    fn flush(&self) {}
}
