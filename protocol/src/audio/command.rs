//! What a game can tell the mixer.

use crate::resource::SoundData;
use crate::wire::Blob;
use crate::{Sound, wire};

wire! {
    /// One playing of a sound. Numbers are never used twice, so a stale one matches nothing.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct VoiceId {
        /// How many voices the game started before this one.
        #[doc(hidden)]
        pub serial: u64,
    }
}

wire! {
    /// A file of music, and what is known of it without decoding it again.
    #[derive(Clone, Debug, PartialEq)]
    pub struct StreamData {
        /// A sound file, or a MIDI file if there is a SoundFont.
        pub file: Blob,
        /// The instruments for a MIDI file.
        pub sound_font: Option<Blob>,
        /// Frames a second.
        pub sample_rate: u32,
        /// Its exact length.
        pub frames: u32,
    }
}

wire! {
    /// A group of voices that are turned up, muted or paused together.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Bus {
        /// Which bus, below [`Bus::COUNT`].
        pub index: u8,
    }
}

impl Bus {
    /// How many buses there are. Those from 4 up are free for a game's own purposes.
    pub const COUNT: usize = 16;
    /// Every other bus feeds this one.
    pub const MASTER: Self = Self { index: 0 };
    /// Where sounds play unless told otherwise.
    pub const EFFECTS: Self = Self { index: 1 };
    /// For music.
    pub const MUSIC: Self = Self { index: 2 };
    /// For menus, which usually stay audible while the others are paused.
    pub const INTERFACE: Self = Self { index: 3 };
}

wire! {
    /// How loud, where and how fast a voice plays.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Levels {
        /// Amplitude, from 0 to [`Levels::MAX_VOLUME`]; 1 is as recorded.
        pub volume: f32,
        /// From -1 (left only) through 0 (as recorded) to 1 (right only).
        pub pan: f32,
        /// Speed, from 1/16 to 16; 2 is an octave up.
        pub pitch: f32,
    }
}

impl Default for Levels {
    fn default() -> Self {
        Self {
            volume: 1.0,
            pan: 0.0,
            pitch: 1.0,
        }
    }
}

impl Levels {
    /// The highest volume of a voice or bus.
    pub const MAX_VOLUME: f32 = 16.0;

    /// These levels, each held to its range.
    #[doc(hidden)]
    pub fn in_range(self) -> Self {
        Self {
            volume: confine(self.volume, 0.0, Self::MAX_VOLUME, 0.0),
            pan: confine(self.pan, -1.0, 1.0, 0.0),
            pitch: confine(self.pitch, 1.0 / 16.0, 16.0, 1.0),
        }
    }
}

pub(super) fn confine(value: f32, min: f32, max: f32, if_nan: f32) -> f32 {
    if value.is_nan() {
        if_nan
    } else {
        value.clamp(min, max)
    }
}

wire! {
    /// Where a voice gets its samples.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub enum Source {
        /// A sound decoded in full. The voice shares the samples, so it plays on to its end even
        /// if the game frees the sound.
        Clip {
            /// The resource that was played, for tests and tools.
            sound: Sound,
            /// Its samples.
            data: SoundData,
        },
        /// Music, which the mixer decodes as it plays.
        Stream {
            /// Its file.
            data: StreamData,
        },
    }
}

impl AudioCommand {
    /// Whether it starts a sound that is made from this very blob.
    #[doc(hidden)]
    pub fn plays(&self, blob: &Blob) -> bool {
        match self {
            Self::Play {
                source: Source::Clip { data, .. },
                ..
            } => data.samples.blob().ptr_eq(blob),
            Self::Play {
                source: Source::Stream { data },
                ..
            } => {
                let mut files = data.sound_font.iter().chain([&data.file]);
                files.any(|file| file.ptr_eq(blob))
            }
            _ => false,
        }
    }
}

impl Source {
    /// Frames a second.
    pub fn sample_rate(&self) -> u32 {
        match self {
            Self::Clip { data, .. } => data.sample_rate,
            Self::Stream { data } => data.sample_rate,
        }
    }

    /// Whether both are the same sound, or clones of the same music.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Clip { sound, .. }, Self::Clip { sound: other, .. }) => sound == other,
            (Self::Stream { data }, Self::Stream { data: other }) => {
                data.file.ptr_eq(&other.file) && data.frames == other.frames
            }
            _ => false,
        }
    }
}

wire! {
    /// An instruction to the mixer, which takes effect at the first sample of its tick.
    ///
    /// Fades count samples at [`MIX_RATE`](super::MIX_RATE).
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub enum AudioCommand {
        /// Starts a voice.
        Play {
            /// What later commands call it.
            voice: VoiceId,
            /// What it plays.
            source: Source,
            /// The bus that it feeds.
            bus: Bus,
            /// Its volume, pan and pitch.
            levels: Levels,
            /// Whether it starts again on reaching the end.
            looping: bool,
            /// When every voice is busy, the oldest of the lowest priority gives way.
            priority: u8,
            /// The frame of the source at which it starts.
            start: u32,
            /// The length of its fade-in.
            fade: u32,
        },
        /// Moves a voice to new levels. Pitch changes at once.
        Change {
            /// The voice.
            voice: VoiceId,
            /// Where it ends up.
            levels: Levels,
            /// How long volume and pan take.
            fade: u32,
        },
        /// Fades a voice out and ends it.
        Stop {
            /// The voice.
            voice: VoiceId,
            /// How long that takes.
            fade: u32,
        },
        /// Fades out and ends every voice that feeds a bus.
        StopBus {
            /// The bus.
            bus: Bus,
            /// How long that takes.
            fade: u32,
        },
        /// Sets the volume of a bus.
        BusVolume {
            /// The bus.
            bus: Bus,
            /// Where it ends up.
            volume: f32,
            /// How long that takes.
            fade: u32,
        },
        /// Silences a bus, whose voices move on unheard, or lets it be heard again.
        BusMute {
            /// The bus.
            bus: Bus,
            /// Whether it is silent.
            muted: bool,
        },
        /// Holds the voices of a bus where they are, or lets them go on.
        BusPause {
            /// The bus.
            bus: Bus,
            /// Whether it is held.
            paused: bool,
        },
        /// Holds everything while the runtime has paused the game, or lets it go on.
        Suspend {
            /// Whether the game is paused.
            suspended: bool,
        },
    }
}
