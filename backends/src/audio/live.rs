//! Mixing against a device's clock: the feeder on the game's side, and its counterpart in the
//! audio callback, which never allocates, frees, locks or waits.

use rtrb::{Consumer, Producer, RingBuffer};
use tickreel_protocol::audio::{AudioCommand, AudioState, MIN_FADE, MIX_RATE, Voice};

use super::{Mixer, StereoSample};

const QUEUE: usize = 4096;
/// The longest that a command waits for its turn, beyond the callback's own buffer: 40 ms.
pub(super) const MAX_WAIT: i64 = MIX_RATE as i64 / 25;
/// The wait that is left for the next command to be late by, on anchoring: 5 ms.
const MARGIN: i64 = MIX_RATE as i64 / 200;

enum Message {
    /// A command, and the sample of the game's timeline at which it belongs.
    Command(u64, AudioCommand),
    /// Forget what is playing and carry on from this state.
    Restore(Box<AudioState>),
}

/// The game's end of the rings.
pub(super) struct Feeder {
    messages: Producer<Message>,
    retired: Consumer<Voice>,
    returned: Consumer<Box<AudioState>>,
    spare: Option<Box<AudioState>>,
    in_step: bool,
}

/// The callback's end of the rings, with the mixer.
pub(super) struct LiveMixer {
    messages: Consumer<Message>,
    retired: Producer<Voice>,
    returned: Producer<Box<AudioState>>,
    mixer: Mixer,
    /// Samples mixed so far.
    clock: i64,
    /// What to add to a sample of the game's timeline to get one of `clock`.
    anchor: Option<i64>,
    /// The last sample before a restore, and for how much longer it is blended in.
    carry: (StereoSample, u32),
    last: StereoSample,
}

pub(super) fn connect() -> (Feeder, LiveMixer) {
    let (send, receive) = RingBuffer::new(QUEUE);
    // The feeder empties this ring before it sends, so it has room for every voice there can be.
    let (retire, retired) = RingBuffer::new(2 * (QUEUE + AudioState::CAPACITY));
    let (give_back, returned) = RingBuffer::new(1);
    let feeder = Feeder {
        messages: send,
        retired,
        returned,
        spare: Some(Box::default()),
        in_step: false,
    };
    let mixer = LiveMixer {
        messages: receive,
        retired: retire,
        returned: give_back,
        mixer: Mixer::live(),
        clock: 0,
        anchor: None,
        carry: ([0.0; 2], 0),
        last: [0.0; 2],
    };
    (feeder, mixer)
}

impl Feeder {
    /// Has the next `feed` send the whole state.
    pub(super) fn invalidate(&mut self) {
        self.in_step = false;
    }

    /// Sends the commands of the tick that starts at sample `at`, in state `before`. If the
    /// callback has stalled and they do not fit, a later call sends the state that they led to.
    pub(super) fn feed(&mut self, at: u64, before: &AudioState, commands: &[AudioCommand]) {
        while self.retired.pop().is_ok() {}
        if let Ok(state) = self.returned.pop() {
            self.spare = Some(state);
        }
        if self.messages.slots() <= commands.len() {
            self.in_step = false;
            return;
        }
        if !self.in_step {
            let Some(mut state) = self.spare.take() else {
                return;
            };
            state.assign(before);
            self.in_step = self.messages.push(Message::Restore(state)).is_ok();
        }
        for command in commands {
            self.in_step &= self
                .messages
                .push(Message::Command(at, command.clone()))
                .is_ok();
        }
    }
}

impl LiveMixer {
    /// Fills one of the device's buffers.
    pub(super) fn fill(&mut self, out: &mut [StereoSample]) {
        let horizon = self.clock + out.len() as i64 + MAX_WAIT;
        let mut rest = out;
        while !rest.is_empty() {
            let until_next = self.take_due_messages(horizon);
            let (now, later) = rest.split_at_mut(until_next.min(rest.len()));
            self.mixer.mix(now, |voice| drop(self.retired.push(voice)));
            self.blend_carry(now);
            self.clock += now.len() as i64;
            rest = later;
        }
    }

    /// Carries out the messages whose time has come, and says how many samples off the next is.
    ///
    /// Commands keep the spacing of their ticks while the two clocks agree. The anchor moves when
    /// one comes late, or when the newest would have to wait beyond `horizon`.
    fn take_due_messages(&mut self, horizon: i64) -> usize {
        if let (Some(anchor), Some(newest)) = (self.anchor, self.newest_stamp())
            && newest.wrapping_add(anchor) > horizon
        {
            self.anchor = Some((horizon - MAX_WAIT).wrapping_sub(newest));
            // What that puts in the past is a backlog, not a sign that commands come late.
            while self.wait_for_next().is_some_and(|wait| wait <= 0) {
                self.take_one();
            }
        }
        while let Some(wait) = self.wait_for_next() {
            match wait {
                0 => self.take_one(),
                1.. => return wait as usize,
                _ => {
                    self.anchor = self
                        .anchor
                        .map(|anchor| anchor.wrapping_sub(wait).wrapping_add(MARGIN))
                }
            }
        }
        usize::MAX
    }

    fn wait_for_next(&mut self) -> Option<i64> {
        Some(match self.messages.peek().ok()? {
            Message::Restore(_) => 0,
            Message::Command(at, _) => {
                let anchor = self
                    .anchor
                    .get_or_insert(self.clock.wrapping_sub(*at as i64));
                (*at as i64).wrapping_add(*anchor).wrapping_sub(self.clock)
            }
        })
    }

    fn newest_stamp(&mut self) -> Option<i64> {
        let waiting = self.messages.read_chunk(self.messages.slots()).ok()?;
        let (older, newer) = waiting.as_slices();
        match newer.last().or(older.last())? {
            Message::Command(at, _) => Some(*at as i64),
            // Whatever comes before a restore is out of date, so none of it should wait.
            Message::Restore(_) => Some((i64::MAX / 2).wrapping_sub(self.anchor?)),
        }
    }

    fn take_one(&mut self) {
        match self.messages.pop() {
            Ok(Message::Command(_, command)) => {
                self.mixer
                    .state
                    .apply(command, |voice| drop(self.retired.push(voice)));
            }
            Ok(Message::Restore(mut state)) => {
                std::mem::swap(&mut self.mixer.state, &mut state);
                drop(self.returned.push(state));
                self.anchor = None;
                self.carry = (self.last, MIN_FADE);
            }
            Err(_) => {}
        }
    }

    /// Fades across the jump in the waveform that a restore makes.
    fn blend_carry(&mut self, samples: &mut [StereoSample]) {
        let (from, left) = &mut self.carry;
        for sample in samples.iter_mut().take(*left as usize) {
            let old = *left as f32 / MIN_FADE as f32;
            *sample = [0, 1].map(|side| from[side] * old + sample[side] * (1.0 - old));
            *left -= 1;
        }
        self.last = samples.last().copied().unwrap_or(self.last);
    }
}
