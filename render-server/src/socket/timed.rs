//! Reading from a peer that may stall.

use std::io::{self, IoSlice, Read, Write};
use std::time::{Duration, Instant};

use super::system::Stream;

/// How long one message may take, from the end of the one before.
pub(crate) const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
#[error("no whole message came within {} seconds", PATIENCE.as_secs())]
pub(crate) struct Stalled;

/// A stream for one message. While nothing comes, `meanwhile` is called every `interval`.
pub(crate) struct Timed<'a, F> {
    pub(crate) stream: &'a mut Stream,
    interval: Duration,
    meanwhile: F,
    deadline: Instant,
}

impl<'a, F: FnMut(&mut Stream) -> io::Result<()>> Timed<'a, F> {
    pub(crate) fn new(stream: &'a mut Stream, interval: Duration, meanwhile: F) -> Self {
        Self {
            stream,
            interval,
            meanwhile,
            deadline: Instant::now() + PATIENCE,
        }
    }
}

/// A stream for one message, with nothing else to do.
pub fn patiently(stream: &mut Stream) -> impl Read + Write {
    Timed::new(stream, PATIENCE / 10, |_| Ok(()))
}

impl<F: FnMut(&mut Stream) -> io::Result<()>> Read for Timed<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while Instant::now() < self.deadline {
            if let Some(count) = self.stream.read_within(buffer, self.interval)? {
                // A large message earns more time, at a second a mebibyte.
                self.deadline += Duration::from_micros(count as u64);
                return Ok(count);
            }
            (self.meanwhile)(self.stream)?;
        }
        Err(io::Error::other(Stalled))
    }
}

impl<F> Write for Timed<'_, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn write_vectored(&mut self, parts: &[IoSlice<'_>]) -> io::Result<usize> {
        self.stream.write_vectored(parts)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
