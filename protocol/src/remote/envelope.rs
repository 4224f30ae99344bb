//! Messages on a byte stream, each with its blobs and its frame.

use std::io::{self, ErrorKind, IoSlice, Read, Write};

use super::VERSION;
use crate::frame::FrameBuffer;
use crate::wire::{Blob, Decoder, Encoder, Wire, WireError};

const MAGIC: [u8; 4] = *b"TKWP";
const MAX_BODY: u32 = 16 << 20;
const MAX_FRAME: u32 = 256 << 20;
const MAX_BLOBS: u32 = 1 << 16;
/// The most bytes in one message's blobs, and in all the slots together.
const MAX_BLOB_BYTES: usize = 1 << 30;
const SLOTS: usize = 64;
/// As a slot, "do not keep this blob"; as a length, "it is the one in the slot".
const NONE: u32 = u32::MAX;

/// Why a conversation cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum RemoteError {
    #[error("the connection ended")]
    Ended,
    #[error("{0}")]
    Io(io::Error),
    #[error("the other side does not speak Tickreel's protocol")]
    Foreign,
    #[error("this side speaks version {VERSION} of the protocol, and the other version {0}")]
    Version(u32),
    #[error("a message's {0} is over the limit of {1}")]
    TooLarge(&'static str, usize),
    #[error("a message names blob slot {0}, which is empty or does not exist")]
    Slot(u32),
    #[error("a message is malformed {0}")]
    Malformed(#[from] WireError),
    #[error("a message has {0} bytes left over")]
    LeftOver(usize),
}

impl From<io::Error> for RemoteError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => {
                Self::Ended
            }
            _ => Self::Io(error),
        }
    }
}

/// Opens a conversation, as the client.
pub fn greet_server(stream: &mut (impl Read + Write)) -> Result<(), RemoteError> {
    stream.write_all([MAGIC, VERSION.to_le_bytes()].as_flattened())?;
    match version_in(words(stream)?)? {
        VERSION => Ok(()),
        other => Err(RemoteError::Version(other)),
    }
}

/// Opens a conversation, as the server. It answers in the client's version, if it knows that,
/// and returns it.
pub fn greet_client(stream: &mut (impl Read + Write)) -> Result<u32, RemoteError> {
    let theirs = version_in(words(stream)?).and_then(|version| match version {
        1..=VERSION => Ok(version),
        _ => Err(RemoteError::Version(version)),
    });
    let ours = *theirs.as_ref().unwrap_or(&VERSION);
    stream.write_all([MAGIC, ours.to_le_bytes()].as_flattened())?;
    theirs
}

fn version_in([magic, version]: [u32; 2]) -> Result<u32, RemoteError> {
    if magic.to_le_bytes() == MAGIC {
        Ok(version)
    } else {
        Err(RemoteError::Foreign)
    }
}

fn words<const N: usize>(input: &mut impl Read) -> io::Result<[u32; N]> {
    let mut bytes = [[0; 4]; N];
    input.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.map(u32::from_le_bytes))
}

/// Memory is taken only as bytes really arrive.
fn read_into(input: &mut impl Read, length: u32, out: &mut Vec<u8>) -> io::Result<()> {
    out.clear();
    if input.take(length.into()).read_to_end(out)? < length as usize {
        Err(ErrorKind::UnexpectedEof.into())
    } else {
        Ok(())
    }
}

fn within(what: &'static str, size: usize, limit: usize) -> Result<(), RemoteError> {
    if size > limit {
        Err(RemoteError::TooLarge(what, limit))
    } else {
        Ok(())
    }
}

/// The sending half of one connection.
#[derive(Debug, Default)]
pub struct Outbox {
    encoder: Encoder,
    slots: Vec<Blob>,
    next_slot: usize,
}

impl Outbox {
    /// Writes a message and the frame that goes with it. The blobs that `keep` chooses stay with
    /// the receiver, so that a sound is not sent again each time it plays.
    pub fn send<'a>(
        &mut self,
        out: &mut impl Write,
        message: &impl Wire<'a>,
        frame: &[u8],
        keep: impl Fn(&Blob) -> bool,
    ) -> io::Result<()> {
        self.encoder.clear();
        message.put(&mut self.encoder);
        let Encoder { bytes, blobs } = &self.encoder;
        let head =
            [bytes.len(), blobs.len(), frame.len()].map(|count| (count as u32).to_le_bytes());
        write_parts(
            out,
            &mut [head.as_flattened(), bytes, frame].map(IoSlice::new),
        )?;
        for blob in blobs {
            let (slot, length) = match self.slots.iter().position(|kept| kept.ptr_eq(blob)) {
                Some(slot) => (slot as u32, NONE),
                None if keep(blob) => {
                    let slot = self.next_slot;
                    self.next_slot = (slot + 1) % SLOTS;
                    self.slots
                        .resize(self.slots.len().max(slot + 1), blob.clone());
                    self.slots[slot] = blob.clone();
                    (slot as u32, blob.len() as u32)
                }
                None => (NONE, blob.len() as u32),
            };
            let head = [slot, length].map(u32::to_le_bytes);
            write_parts(
                out,
                &mut [head.as_flattened(), if length == NONE { &[] } else { blob }]
                    .map(IoSlice::new),
            )?;
        }
        self.encoder.blobs.clear();
        Ok(())
    }
}

fn write_parts(out: &mut impl Write, mut parts: &mut [IoSlice<'_>]) -> io::Result<()> {
    while !parts.is_empty() {
        match out.write_vectored(parts) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(count) => IoSlice::advance_slices(&mut parts, count),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// The receiving half of one connection. It trusts nothing.
#[derive(Debug, Default)]
pub struct Inbox {
    body: Vec<u8>,
    blobs: Vec<Blob>,
    slots: Vec<Option<Blob>>,
}

impl Inbox {
    /// Reads a message, and its frame into `frame`.
    pub fn receive<T: for<'a> Wire<'a>>(
        &mut self,
        input: &mut impl Read,
        frame: &mut FrameBuffer,
    ) -> Result<T, RemoteError> {
        let [body, blobs, frame_length] = words(input)?;
        within("body", body as usize, MAX_BODY as usize)?;
        within("number of blobs", blobs as usize, MAX_BLOBS as usize)?;
        within("frame", frame_length as usize, MAX_FRAME as usize)?;
        read_into(input, body, &mut self.body)?;
        input.read_exact(frame.resize(frame_length as usize))?;
        self.read_blobs(input, blobs)?;

        let mut decoder = Decoder::with_blobs(&self.body, &self.blobs);
        let message = T::get(&mut decoder);
        let left = decoder.rest().len();
        self.blobs.clear();
        message.map_err(RemoteError::from).and_then(|message| {
            if left == 0 {
                Ok(message)
            } else {
                Err(RemoteError::LeftOver(left))
            }
        })
    }

    fn read_blobs(&mut self, input: &mut impl Read, count: u32) -> Result<(), RemoteError> {
        self.slots.resize(SLOTS, None);
        let mut total = 0_usize;
        for _ in 0..count {
            let [slot, length] = words(input)?;
            if length == NONE {
                self.blobs.push(
                    self.slots
                        .get(slot as usize)
                        .cloned()
                        .flatten()
                        .ok_or(RemoteError::Slot(slot))?,
                );
                continue;
            }
            total = total.saturating_add(length as usize);
            within("size of blobs", total, MAX_BLOB_BYTES)?;
            let mut bytes = Vec::new();
            read_into(input, length, &mut bytes)?;
            let blob = Blob::from(bytes);
            if slot != NONE {
                *self
                    .slots
                    .get_mut(slot as usize)
                    .ok_or(RemoteError::Slot(slot))? = Some(blob.clone());
                within(
                    "use of slots",
                    self.slots.iter().flatten().map(|kept| kept.len()).sum(),
                    MAX_BLOB_BYTES,
                )?;
            }
            self.blobs.push(blob);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_blob_crosses_once_and_no_part_of_a_message_is_accepted() {
        let sound = Blob::from(vec![7; 1000]);
        let mut outbox = Outbox::default();
        let mut stream = Vec::new();
        for _ in 0..2 {
            outbox
                .send(&mut stream, &sound, b"frame", |_| true)
                .unwrap()
        }
        assert_eq!(stream.len(), 2 * (12 + 4 + 5 + 8) + 1000);

        let mut inbox = Inbox::default();
        let mut frame = FrameBuffer::default();
        let mut input = &stream[..];
        assert!((0..2).all(
            |_| inbox.receive::<Blob>(&mut input, &mut frame).unwrap() == sound
                && *frame == *b"frame"
        ));
        assert!((0..1029).all(|end| {
            Inbox::default()
                .receive::<Blob>(&mut &stream[..end], &mut frame)
                .is_err()
        }));
    }
}
