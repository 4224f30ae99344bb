//! The mixer's end of streamed music: a window of decoded frames for each piece that plays.

use std::collections::VecDeque;
use std::time::Duration;

use rtrb::{Consumer, Producer, RingBuffer};
use tickreel_protocol::audio::{AudioState, StreamData, Voice, VoiceId};

use super::StereoSample;
use super::kernel::{MAX_TAPS, Plane, SPAN};
use super::streamer::{CHUNK, Chunk, Cue, Failure, Streamer};

/// How many pieces play at once. Any more are silent until a stream is free.
const STREAMS: usize = 8;
/// How far ahead each is decoded, in chunks: two thirds of a second.
const AHEAD: usize = 64;
/// How far back a window reaches, since a voice's filter lengthens when its pitch rises.
const BEHIND: i64 = MAX_TAPS as i64;

struct MusicStream {
    voice: Option<VoiceId>,
    cue: u32,
    chunks: Consumer<Chunk>,
    /// The frame of the music at which `window` starts. In a loop it is counted round.
    start: i64,
    window: VecDeque<StereoSample>,
}

pub(super) struct MusicStreams {
    streams: Vec<MusicStream>,
    cues: Option<Producer<Cue>>,
    streamer: Streamer,
    pub(super) failure: Failure,
    /// Whether to wait for frames that are late, as a file can and a device cannot.
    pub(super) waits: bool,
}

impl MusicStreams {
    pub(super) fn new() -> Self {
        let (cues, taken) = RingBuffer::new(16 * STREAMS);
        let (feeds, streams) = (0..STREAMS)
            .map(|_| RingBuffer::new(AHEAD))
            .map(|(feed, chunks)| {
                (
                    feed,
                    MusicStream {
                        voice: None,
                        cue: 0,
                        chunks,
                        start: 0,
                        window: VecDeque::with_capacity(4 * (SPAN + CHUNK)),
                    },
                )
            })
            .unzip();
        let failure = Failure::default();
        let streamer = Streamer::new(taken, feeds, failure.clone());
        Self {
            streams,
            cues: Some(cues),
            streamer,
            failure,
            waits: true,
        }
    }

    /// Frees the streams whose voices have ended.
    pub(super) fn release(&mut self, state: &AudioState) {
        if cfg!(target_family = "wasm") {
            self.streamer.wake();
        }
        for index in 0..STREAMS {
            if self.streams[index]
                .voice
                .is_some_and(|voice| state.voice(voice).is_none())
            {
                self.cue(index, None, None);
            }
        }
    }

    /// Copies `count` of a voice's frames from `first` on into the planes.
    pub(super) fn unpack(
        &mut self,
        voice: &Voice,
        data: &StreamData,
        first: i64,
        count: usize,
        planes: &mut [Plane; 2],
    ) {
        for plane in planes.iter_mut() {
            plane[..count].fill(0.0);
        }
        let Some((index, mut ahead)) = self.find(voice, data, first) else {
            return;
        };
        let stream = &mut self.streams[index];
        loop {
            let passed = (ahead - BEHIND).clamp(0, stream.window.len() as i64);
            stream.window.drain(..passed as usize);
            stream.start += passed;
            ahead -= passed;
            if stream.window.len() as i64 >= ahead + count as i64 {
                break;
            }
            let popped = stream.chunks.pop();
            if popped.is_err() || stream.chunks.slots() == AHEAD / 2 {
                self.streamer.wake();
            }
            match popped {
                Ok(chunk) if chunk.cue == stream.cue => stream.window.extend(chunk.frames),
                Ok(_) => {}
                Err(_) if self.waits && !stream.chunks.is_abandoned() => {
                    std::thread::sleep(Duration::from_micros(100))
                }
                Err(_) => break,
            }
        }
        let frames = stream.window.iter().skip(ahead.max(0) as usize);
        for (at, frame) in ((-ahead).max(0) as usize..count).zip(frames) {
            planes[0][at] = frame[0];
            planes[1][at] = frame[1];
        }
    }

    /// The voice's stream, cued if need be, and how far into its window `first` lies.
    fn find(&mut self, voice: &Voice, data: &StreamData, first: i64) -> Option<(usize, i64)> {
        let holding = |id| self.streams.iter().position(|stream| stream.voice == id);
        let index = holding(Some(voice.id())).or_else(|| holding(None))?;
        let mut ahead = first - self.streams[index].start;
        if voice.is_looping() && ahead < -BEHIND {
            let length = i64::from(voice.frames()).max(1);
            self.streams[index].start -= (-ahead - BEHIND + length - 1) / length * length;
            ahead = first - self.streams[index].start;
        }
        // Catching up on more than a minute is no quicker than starting again.
        if self.streams[index].voice.is_none()
            || !(-BEHIND..60 * i64::from(data.sample_rate)).contains(&ahead)
        {
            let start = (first - BEHIND).max(0);
            self.cue(
                index,
                Some(voice.id()),
                Some((data, start as u32, voice.is_looping())),
            )?;
            self.streams[index].start = start;
            ahead = first - start;
        }
        Some((index, ahead))
    }

    /// Cloning shares the music, and the streamer drops it, so nothing is allocated or freed here.
    fn cue(
        &mut self,
        index: usize,
        voice: Option<VoiceId>,
        piece: Option<(&StreamData, u32, bool)>,
    ) -> Option<()> {
        let stream = &mut self.streams[index];
        let cues = self.cues.as_mut().filter(|cues| !cues.is_full())?;
        stream.voice = voice;
        stream.cue = stream.cue.wrapping_add(1);
        stream.window.clear();
        _ = cues.push(Cue {
            stream: index,
            number: stream.cue,
            piece: piece.map(|(data, first, looping)| (data.clone(), first, looping)),
        });
        while stream
            .chunks
            .peek()
            .is_ok_and(|chunk| chunk.cue != stream.cue)
        {
            _ = stream.chunks.pop();
        }
        self.streamer.wake();
        Some(())
    }
}

impl Drop for MusicStreams {
    fn drop(&mut self) {
        self.cues = None;
        self.streamer.wake();
    }
}
