//! The thread that decodes music a little ahead of the mixer.

use std::sync::{Arc, OnceLock};

use rtrb::{Consumer, Producer};
use tickreel_media::sound::{DecodeSoundError, ReadStream, open_stream};
use tickreel_protocol::audio::StreamData;

use super::StereoSample;

pub(super) const CHUNK: usize = 512;

/// Why the first piece that could not be opened was silent.
pub(super) type Failure = Arc<OnceLock<DecodeSoundError>>;

/// Frames in order. Those of an earlier cue are thrown away.
pub(super) struct Chunk {
    pub(super) cue: u32,
    pub(super) frames: [StereoSample; CHUNK],
}

/// Tells a stream what to play from now on.
pub(super) struct Cue {
    pub(super) stream: usize,
    pub(super) number: u32,
    /// The music, its first frame and whether it loops. `None` stops the stream.
    pub(super) piece: Option<(StreamData, u32, bool)>,
}

/// One piece being decoded. It never ends: after the music comes silence, or the music again.
struct Decoding {
    cue: u32,
    reader: Option<Box<dyn ReadStream>>,
    length: usize,
    looping: bool,
    /// Frames left in this pass through the music, and frames yet to be skipped.
    left: usize,
    skip: usize,
    ready: Vec<StereoSample>,
}

/// What decodes the streams.
struct Decoder {
    cues: Consumer<Cue>,
    streams: Vec<(Option<Decoding>, Producer<Chunk>)>,
    failure: Failure,
}

impl Decoder {
    /// Does a little for each stream that has room, and returns whether any had.
    fn step(&mut self) -> bool {
        while let Ok(Cue {
            stream,
            number,
            piece,
        }) = self.cues.pop()
        {
            self.streams[stream].0 = piece.map(|(data, first, looping)| {
                Decoding::new(number, &data, first, looping, &self.failure)
            });
        }
        let mut busy = false;
        for (decoding, stream) in &mut self.streams {
            if let Some(decoding) = decoding
                && !stream.is_full()
            {
                busy = true;
                if let Some(chunk) = decoding.step() {
                    _ = stream.push(chunk);
                }
            }
        }
        busy
    }
}

/// The mixer's hold on the decoder.
pub(super) struct Streamer {
    #[cfg(not(target_family = "wasm"))]
    thread: Option<std::thread::Thread>,
    #[cfg(target_family = "wasm")]
    decoder: Decoder,
}

impl Streamer {
    pub(super) fn new(
        cues: Consumer<Cue>,
        streams: Vec<Producer<Chunk>>,
        failure: Failure,
    ) -> Self {
        let streams = streams.into_iter().map(|stream| (None, stream)).collect();
        Self::start(Decoder {
            cues,
            streams,
            failure,
        })
    }
}

#[cfg(not(target_family = "wasm"))]
impl Streamer {
    /// The thread ends once the cues are abandoned and it is woken.
    fn start(mut decoder: Decoder) -> Self {
        let work = move || {
            while !decoder.cues.is_abandoned() {
                if !decoder.step() {
                    std::thread::park();
                }
            }
        };
        let thread = tickreel_protocol::panics::spawn_vital("tickreel-music", work)
            .inspect_err(|error| log::warn!("music cannot play: {error}"));
        Self {
            thread: thread.ok().map(|it| it.thread().clone()),
        }
    }

    pub(super) fn wake(&mut self) {
        if let Some(thread) = &self.thread {
            thread.unpark();
        }
    }
}

/// A browser has no thread to spare, so there the mixer's own decodes, a little at a time.
#[cfg(target_family = "wasm")]
impl Streamer {
    fn start(decoder: Decoder) -> Self {
        Self { decoder }
    }

    pub(super) fn wake(&mut self) {
        (0..8).all(|_| self.decoder.step());
    }
}

impl Decoding {
    /// Decoding always starts at the top, so that a seek gives the very samples of playing through.
    fn new(cue: u32, data: &StreamData, first: u32, looping: bool, failure: &Failure) -> Self {
        let reader = open_stream(data)
            .inspect_err(|error| log::warn!("music cannot play: {error}"))
            .map_err(|error| failure.set(error))
            .ok();
        let length = data.frames as usize;
        Self {
            cue,
            reader,
            length,
            looping,
            left: length,
            skip: first as usize,
            ready: Vec::with_capacity(16 * CHUNK),
        }
    }

    /// Does a little decoding, and returns a chunk if there is one.
    fn step(&mut self) -> Option<Chunk> {
        if self.ready.len() < CHUNK {
            self.decode();
            let skipped = self.skip.min(self.ready.len());
            self.ready.drain(..skipped);
            self.skip -= skipped;
        }
        let frames = *self.ready.first_chunk()?;
        self.ready.drain(..CHUNK);
        Some(Chunk {
            cue: self.cue,
            frames,
        })
    }

    fn decode(&mut self) {
        if self.left == 0 {
            self.reader = self
                .reader
                .take()
                .filter(|_| self.looping)
                .and_then(|mut reader| reader.rewind().is_ok().then_some(reader));
            self.left = if self.reader.is_some() {
                self.length.max(1)
            } else {
                usize::MAX
            };
        }
        let before = self.ready.len();
        let more = self
            .reader
            .as_mut()
            .is_some_and(|reader| reader.read(self.left, &mut self.ready).unwrap_or(false));
        if !more {
            self.ready.resize(before + CHUNK, [0.0; 2]);
        }
        self.ready.truncate(before.saturating_add(self.left));
        self.left -= self.ready.len() - before;
    }
}
