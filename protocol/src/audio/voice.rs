//! One sound in the course of playing.

use super::{Bus, Levels, MIN_FADE, MIX_RATE, Ramp, Source, VoiceId};
use crate::wire;

wire! {
    /// A sound that is playing, with everything needed to carry on from here.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Voice {
        id: VoiceId,
        source: Source,
        bus: Bus,
        looping: bool,
        priority: u8,
        position: u64,
        pitch: f32,
        volume: Ramp,
        pan: Ramp,
        envelope: Ramp,
    }
}

impl Voice {
    pub(super) fn new(
        id: VoiceId,
        source: Source,
        bus: Bus,
        levels: Levels,
        looping: bool,
        priority: u8,
    ) -> Self {
        let levels = levels.in_range();
        Self {
            id,
            source,
            bus,
            looping,
            priority,
            position: 0,
            pitch: levels.pitch,
            volume: Ramp::steady(levels.volume),
            pan: Ramp::steady(levels.pan),
            envelope: Ramp::steady(1.0),
        }
    }

    /// Sets where and how gently the voice begins. From the top with no fade, a sound keeps its
    /// attack; from anywhere else it would click, so it gets the shortest fade.
    pub(super) fn begin(&mut self, frame: u32, fade: u32) {
        self.position = u64::from(frame) << 32;
        self.advance(0);
        if frame > 0 || fade > 0 {
            self.envelope = Ramp::steady(0.0);
            self.envelope.glide(1.0, fade);
        }
    }

    /// What commands call this voice.
    pub fn id(&self) -> VoiceId {
        self.id
    }

    /// What it plays.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The bus that it feeds.
    pub fn bus(&self) -> Bus {
        self.bus
    }

    /// Whether it starts again on reaching the end.
    pub fn is_looping(&self) -> bool {
        self.looping
    }

    /// Whether it has been told to stop, and is fading out.
    pub fn is_stopping(&self) -> bool {
        self.envelope.until_closed().is_some()
    }

    /// The levels that it has or is heading for.
    pub fn levels(&self) -> Levels {
        Levels {
            volume: self.volume.target(),
            pan: self.pan.target(),
            pitch: self.pitch,
        }
    }

    /// How far into its source it is, in frames, as 32.32 fixed point.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// How far each sample of the mix moves it, in the units of [`Voice::position`].
    pub fn step(&self) -> u64 {
        let pitch = self.levels().in_range().pitch;
        let frames = f64::from(self.source.sample_rate()) * f64::from(pitch) / f64::from(MIX_RATE);
        // Rounded up, so that a sound of a whole number of ticks does not run into one more.
        ((frames * (1u64 << 32) as f64).ceil() as u64).clamp(1, 1 << 40)
    }

    /// The number of whole frames in its source.
    pub fn frames(&self) -> u32 {
        let frames = match &self.source {
            Source::Clip { data, .. } => {
                data.samples.items().len().checked_div(data.channels.into())
            }
            Source::Stream { data } => Some(data.frames as usize),
        };
        frames.unwrap_or(0).min(i32::MAX as usize) as u32
    }

    /// Its left and right gain `samples` from now, before the buses.
    pub fn gain_after(&self, samples: u32) -> [f32; 2] {
        let volume = self.volume.after(samples) * self.envelope.after(samples);
        let pan = self.pan.after(samples);
        [volume * (1.0 - pan).min(1.0), volume * (1.0 + pan).min(1.0)]
    }

    /// Samples of the mix until it ends, if it is going to.
    pub fn until_end(&self) -> Option<u64> {
        let length = u64::from(self.frames()) << 32;
        let runs_out = (!self.looping || length == 0)
            .then(|| length.saturating_sub(self.position).div_ceil(self.step()));
        let fades_out = self.envelope.until_closed().map(u64::from);
        runs_out.into_iter().chain(fades_out).min()
    }

    pub(super) fn priority(&self) -> u8 {
        self.priority
    }

    pub(super) fn change(&mut self, levels: Levels, fade: u32) {
        let levels = levels.in_range();
        self.pitch = levels.pitch;
        for (ramp, to) in [
            (&mut self.volume, levels.volume),
            (&mut self.pan, levels.pan),
        ] {
            if ramp.target() != to {
                ramp.glide(to, fade);
            }
        }
    }

    /// Fades out, unless an earlier stop will end it sooner.
    pub(super) fn stop(&mut self, fade: u32) {
        if self
            .envelope
            .until_closed()
            .is_none_or(|left| left > fade.max(MIN_FADE))
        {
            self.envelope.glide(0.0, fade);
        }
    }

    /// Whether it is so near the end of a fade-out that its place counts as free.
    pub(super) fn is_leaving(&self) -> bool {
        self.envelope
            .until_closed()
            .is_some_and(|left| left <= MIN_FADE)
    }

    pub(super) fn advance(&mut self, samples: u32) {
        let length = u128::from(self.frames()) << 32;
        let moved = u128::from(self.position) + u128::from(self.step()) * u128::from(samples);
        let wraps = self.looping && length > 0;
        self.position = if wraps {
            moved % length
        } else {
            moved.min(length)
        } as u64;
        self.volume.advance(samples);
        self.pan.advance(samples);
        self.envelope.advance(samples);
    }
}
