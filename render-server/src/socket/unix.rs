//! A local socket that only its owner can open.

use std::fs;
use std::io::{self, ErrorKind, IoSlice, Read, Write};
use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Waits for callers.
pub struct Listener(UnixListener);

/// The socket's name, which is removed when this is dropped.
pub struct Claim {
    path: PathBuf,
    inode: u64,
}

/// One connection.
#[derive(Debug)]
pub struct Stream {
    socket: UnixStream,
    read_limit: Option<Duration>,
}

/// Starts listening at `path`, unless another server does.
pub fn listen(path: &Path) -> io::Result<(Listener, Claim)> {
    match fs::symlink_metadata(path) {
        Ok(about) if !about.file_type().is_socket() => {
            return Err(io::Error::other(
                "something that is not a socket is there already",
            ));
        }
        Ok(_) => match UnixStream::connect(path) {
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => fs::remove_file(path)?,
            _ => return Err(io::Error::other("another server is listening there")),
        },
        Err(_) => {}
    }
    // It is made out of everyone's reach and linked into place once its mode is right. A link,
    // unlike a rename, fails if another server has got there first.
    let nest = path.with_file_name(format!(".{}", std::process::id()));
    fs::DirBuilder::new().mode(0o700).create(&nest)?;
    let hidden = nest.join("s");
    let made = UnixListener::bind(&hidden).and_then(|listener| {
        fs::set_permissions(&hidden, fs::Permissions::from_mode(0o600))?;
        fs::hard_link(&hidden, path).map(|()| listener)
    });
    _ = (fs::remove_file(&hidden), fs::remove_dir(&nest));
    Ok((
        Listener(made?),
        Claim {
            path: path.to_owned(),
            inode: fs::symlink_metadata(path)?.ino(),
        },
    ))
}

impl Drop for Claim {
    fn drop(&mut self) {
        if fs::symlink_metadata(&self.path).is_ok_and(|about| about.ino() == self.inode) {
            _ = fs::remove_file(&self.path);
        }
    }
}

impl Listener {
    /// Waits for the next caller.
    pub fn accept(&self) -> io::Result<Stream> {
        Ok(Stream {
            socket: self.0.accept()?.0,
            read_limit: None,
        })
    }
}

impl Stream {
    /// Calls the server at `path`.
    pub fn connect(path: &Path) -> io::Result<Self> {
        Ok(Self {
            socket: UnixStream::connect(path)?,
            read_limit: None,
        })
    }

    /// Makes a write fail if the other side takes nothing for `limit`.
    pub fn limit_writes(&mut self, limit: Duration) -> io::Result<()> {
        self.socket.set_write_timeout(Some(limit))
    }

    /// Reads what comes within `limit`, which may be zero. `None` is nothing yet, and 0 the end.
    pub fn read_within(&mut self, buffer: &mut [u8], limit: Duration) -> io::Result<Option<usize>> {
        let read = if limit.is_zero() {
            self.socket.set_nonblocking(true)?;
            let read = self.socket.read(buffer);
            self.socket.set_nonblocking(false).and(read)
        } else {
            if self.read_limit.replace(limit) != Some(limit) {
                self.socket.set_read_timeout(Some(limit))?;
            }
            self.socket.read(buffer)
        };
        match read {
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                ) =>
            {
                Ok(None)
            }
            read => read.map(Some),
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write(bytes)
    }

    fn write_vectored(&mut self, parts: &[IoSlice<'_>]) -> io::Result<usize> {
        self.socket.write_vectored(parts)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
