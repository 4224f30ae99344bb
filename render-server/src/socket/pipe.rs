//! A named pipe that only its owner can open: Windows' counterpart of the socket.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use interprocess::os::windows::named_pipe::pipe_mode::Bytes;
use interprocess::os::windows::named_pipe::{DuplexPipeStream, PipeListener, PipeListenerOptions};
use interprocess::os::windows::security_descriptor::SecurityDescriptor;
use windows_sys::Win32::System::IO::CancelIoEx;

/// The most bytes moved at a time.
const PIECE: usize = 64 << 10;

/// Waits for callers.
pub struct Listener(PipeListener<Bytes, Bytes>);

/// A pipe's name goes with its last handle, so there is nothing to tidy.
pub struct Claim;

/// Pipes have no timeouts, so a thread waits in each direction.
#[derive(Debug)]
pub struct Stream {
    incoming: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
    outgoing: Sender<Vec<u8>>,
    written: Receiver<io::Result<()>>,
    write_limit: Duration,
    /// Dropped after the channels, so that each thread ends as soon as it is interrupted.
    _threads: Threads,
}

/// The pipe stays open while a thread waits on it, so they are interrupted when this is dropped.
#[derive(Debug)]
struct Threads {
    pipe: Arc<DuplexPipeStream<Bytes>>,
    running: [JoinHandle<()>; 2],
}

impl Drop for Threads {
    fn drop(&mut self) {
        while !self.running.iter().all(JoinHandle::is_finished) {
            let handle = self.pipe.as_handle().as_raw_handle();
            // SAFETY: the handle is open, and null stands for every operation on it.
            unsafe { CancelIoEx(handle as _, std::ptr::null()) };
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn name(path: &Path) -> String {
    const FOLDER: &str = r"\\.\pipe\";
    format!(
        "{FOLDER}{}",
        path.to_string_lossy()
            .trim_start_matches(FOLDER)
            .replace('\\', "/")
    )
}

/// Starts listening at `path`, unless another server does.
pub fn listen(path: &Path) -> io::Result<(Listener, Claim)> {
    let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
    let options = PipeListenerOptions::new()
        .path(name(path))
        .security_descriptor(Some(owner_only))
        .input_buffer_size_hint(4 * PIECE as u32)
        .output_buffer_size_hint(4 * PIECE as u32);
    Ok((Listener(options.create_duplex()?), Claim))
}

impl Listener {
    /// Waits for the next caller.
    pub fn accept(&self) -> io::Result<Stream> {
        Stream::of(self.0.accept()?)
    }
}

impl Stream {
    /// Calls the server at `path`.
    pub fn connect(path: &Path) -> io::Result<Self> {
        Self::of(DuplexPipeStream::connect_by_path(name(path))?)
    }

    /// Makes a write fail if the other side takes nothing for `limit`.
    pub fn limit_writes(&mut self, limit: Duration) -> io::Result<()> {
        self.write_limit = limit;
        Ok(())
    }

    /// Reads what comes within `limit`, which may be zero. `None` is nothing yet, and 0 the end.
    pub fn read_within(&mut self, buffer: &mut [u8], limit: Duration) -> io::Result<Option<usize>> {
        if self.unread.is_empty() {
            match self.incoming.recv_timeout(limit) {
                Ok(piece) => self.unread = piece.into(),
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => return Ok(Some(0)),
            }
        }
        self.unread.read(buffer).map(Some)
    }

    fn of(pipe: DuplexPipeStream<Bytes>) -> io::Result<Self> {
        let pipe = Arc::new(pipe);
        let reader = pipe.clone();
        let writer = pipe.clone();
        let (arrive, incoming) = sync_channel(1);
        let (outgoing, to_write) = channel::<Vec<u8>>();
        let (confirm, written) = channel();
        let read = move || {
            let mut buffer = vec![0; PIECE];
            while let Ok(count @ 1..) = (&*reader).read(&mut buffer)
                && arrive.send(buffer[..count].to_vec()).is_ok()
            {}
        };
        let write = move || {
            let mut pieces = to_write.into_iter();
            _ = pieces.try_for_each(|piece| confirm.send((&*writer).write_all(&piece)));
        };
        let thread = || Builder::new().name("tickreel-pipe".into());
        let running = [thread().spawn(write)?, thread().spawn(read)?];
        Ok(Self {
            incoming,
            unread: VecDeque::new(),
            outgoing,
            written,
            write_limit: Duration::MAX,
            _threads: Threads { pipe, running },
        })
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let piece = &bytes[..bytes.len().min(PIECE)];
        self.outgoing
            .send(piece.to_vec())
            .map_err(|_| ErrorKind::BrokenPipe)?;
        self.written
            .recv_timeout(self.write_limit)
            .map_err(|_| ErrorKind::TimedOut)?
            .map(|()| piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATIENCE: Duration = Duration::from_secs(60);

    fn pair(name: &str) -> (Stream, Stream) {
        let path = format!("tickreel-test-{}-{name}", std::process::id());
        let (listener, _) = listen(path.as_ref()).unwrap();
        let client = Stream::connect(path.as_ref()).unwrap();
        (listener.accept().unwrap(), client)
    }

    #[test]
    fn a_side_that_hangs_up_is_read_to_its_end() {
        let (mut server, mut client) = pair("end");
        let mut buffer = [0; 8];
        assert_eq!(
            client.read_within(&mut buffer, Duration::ZERO).unwrap(),
            None
        );
        server.write_all(b"bye").unwrap();
        drop(server);
        assert_eq!(client.read_within(&mut buffer, PATIENCE).unwrap(), Some(3));
        assert_eq!(&buffer[..3], b"bye");
        assert_eq!(client.read_within(&mut buffer, PATIENCE).unwrap(), Some(0));
    }

    #[test]
    fn writing_to_a_side_that_takes_nothing_fails() {
        let (mut server, _client) = pair("stall");
        server.limit_writes(Duration::from_millis(50)).unwrap();
        let error = server.write_all(&vec![0; 64 * PIECE]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TimedOut);
    }
}
