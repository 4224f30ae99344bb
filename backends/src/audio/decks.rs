//! The mixer's end of streamed music: a window of decoded frames for each piece that plays.

use std::collections::VecDeque;
use std::thread::Thread;
use std::time::Duration;

use rtrb::{Consumer, Producer, RingBuffer};
use tickreel_protocol::audio::{AudioState, StreamData, Voice, VoiceId};

use super::StereoSample;
use super::kernel::{MAX_TAPS, Plane, SPAN};
use super::streamer::{self, CHUNK, Chunk, Cue};

/// How many pieces play at once. Any more are silent until a deck is free.
const DECKS: usize = 8;
/// How far ahead each is decoded, in chunks: two thirds of a second.
const AHEAD: usize = 64;
/// How far back a window reaches, since a voice's filter lengthens when its pitch rises.
const BEHIND: i64 = MAX_TAPS as i64;

struct Deck {
    voice: Option<VoiceId>,
    cue: u32,
    chunks: Consumer<Chunk>,
    /// The frame of the music at which `window` starts. In a loop it is counted round.
    start: i64,
    window: VecDeque<StereoSample>,
}

pub(super) struct Decks {
    decks: Vec<Deck>,
    cues: Option<Producer<Cue>>,
    streamer: Option<Thread>,
    /// Whether to wait for frames that are late, as a file can and a device cannot.
    pub(super) patient: bool,
}

impl Decks {
    pub(super) fn new() -> Self {
        let (cues, taken) = RingBuffer::new(16 * DECKS);
        let (feeds, decks) = (0..DECKS)
            .map(|_| RingBuffer::new(AHEAD))
            .map(|(feed, chunks)| {
                (
                    feed,
                    Deck {
                        voice: None,
                        cue: 0,
                        chunks,
                        start: 0,
                        window: VecDeque::with_capacity(4 * (SPAN + CHUNK)),
                    },
                )
            })
            .unzip();
        let streamer = streamer::spawn(taken, feeds)
            .inspect_err(|error| log::warn!("music cannot play: {error}"))
            .ok();
        Self {
            decks,
            cues: Some(cues),
            streamer,
            patient: true,
        }
    }

    /// Frees the decks whose voices have ended.
    pub(super) fn release(&mut self, state: &AudioState) {
        for index in 0..DECKS {
            if self.decks[index]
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
        planes.iter_mut().for_each(|plane| plane[..count].fill(0.0));
        let Some((index, mut ahead)) = self.find(voice, data, first) else {
            return;
        };
        let deck = &mut self.decks[index];
        loop {
            let passed = (ahead - BEHIND).clamp(0, deck.window.len() as i64);
            deck.window.drain(..passed as usize);
            deck.start = deck.start + passed;
            ahead = ahead - passed;
            if deck.window.len() as i64 >= ahead + count as i64 {
                break;
            }
            let popped = deck.chunks.pop();
            if popped.is_err() || deck.chunks.slots() == AHEAD / 2 {
                self.streamer.iter().for_each(Thread::unpark);
            }
            match popped {
                Ok(chunk) if chunk.cue == deck.cue => deck.window.extend(chunk.frames),
                Ok(_) => {}
                Err(_) if self.patient && !deck.chunks.is_abandoned() => {
                    std::thread::sleep(Duration::from_micros(100))
                }
                Err(_) => break,
            }
        }
        let frames = deck.window.iter().skip(ahead.max(0) as usize);
        for (at, frame) in ((-ahead).max(0) as usize..count).zip(frames) {
            planes[0][at] = frame[0];
            planes[1][at] = frame[1];
        }
    }

    /// The voice's deck, cued if need be, and how far into its window `first` lies.
    fn find(&mut self, voice: &Voice, data: &StreamData, first: i64) -> Option<(usize, i64)> {
        let holding = |id| self.decks.iter().position(|deck| deck.voice == id);
        let index = holding(Some(voice.id())).or_else(|| holding(None))?;
        let mut ahead = first - self.decks[index].start;
        if voice.is_looping() && ahead < -BEHIND {
            let length = i64::from(voice.frames()).max(1);
            self.decks[index].start -= (-ahead - BEHIND + length - 1) / length * length;
            ahead = first - self.decks[index].start;
        }
        // Catching up on more than a minute is no quicker than starting again.
        if self.decks[index].voice.is_none()
            || !(-BEHIND..60 * i64::from(data.sample_rate)).contains(&ahead)
        {
            let start = (first - BEHIND).max(0);
            self.cue(
                index,
                Some(voice.id()),
                Some((data, start as u32, voice.is_looping())),
            )?;
            self.decks[index].start = start;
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
        let deck = &mut self.decks[index];
        let cues = self.cues.as_mut().filter(|cues| !cues.is_full())?;
        deck.voice = voice;
        deck.cue = deck.cue.wrapping_add(1);
        deck.window.clear();
        _ = cues.push(Cue {
            deck: index,
            number: deck.cue,
            piece: piece.map(|(data, first, looping)| (data.clone(), first, looping)),
        });
        while deck.chunks.peek().is_ok_and(|chunk| chunk.cue != deck.cue) {
            _ = deck.chunks.pop();
        }
        self.streamer.iter().for_each(Thread::unpark);
        Some(())
    }
}

impl Drop for Decks {
    fn drop(&mut self) {
        self.cues = None;
        self.streamer.iter().for_each(Thread::unpark);
    }
}
