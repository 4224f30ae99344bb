//! How a sound is to be played.

use glam::Vec3;
use tickreel_protocol::Sound;
use tickreel_protocol::audio::{Bus, Levels};

use super::Music;

/// Something that can be played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Playable {
    /// A sound that is decoded already.
    Sound(Sound),
    /// Music, which is decoded as it plays.
    Music(Music),
}

impl From<Sound> for Playable {
    fn from(sound: Sound) -> Self {
        Self::Sound(sound)
    }
}

impl From<&Music> for Playable {
    fn from(music: &Music) -> Self {
        Self::Music(music.clone())
    }
}

/// A sound and the way to play it. A bare [`Sound`] converts into one that plays once, as recorded.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "nothing is heard until this is given to `Audio::play`"]
pub struct Play {
    pub(super) sound: Playable,
    pub(super) levels: Levels,
    pub(super) bus: Bus,
    pub(super) looping: bool,
    pub(super) priority: u8,
    pub(super) start: f32,
    pub(super) fade: f32,
    pub(super) position: Option<Vec3>,
}

impl Play {
    /// Plays `sound` once, as recorded, on [`Bus::EFFECTS`]; or music, on [`Bus::MUSIC`] and with
    /// the highest priority.
    pub fn new(sound: impl Into<Playable>) -> Self {
        let sound = sound.into();
        let (bus, priority) = if matches!(sound, Playable::Music(_)) {
            (Bus::MUSIC, u8::MAX)
        } else {
            (Bus::EFFECTS, 128)
        };
        Self {
            sound,
            levels: Levels::default(),
            bus,
            looping: false,
            priority,
            start: 0.0,
            fade: 0.0,
            position: None,
        }
    }

    /// Multiplies the amplitude.
    pub fn volume(mut self, volume: f32) -> Self {
        self.levels.volume = volume;
        self
    }

    /// Moves it towards the left (-1) or the right (1).
    pub fn pan(mut self, pan: f32) -> Self {
        self.levels.pan = pan;
        self
    }

    /// Multiplies the speed; 2 is an octave up.
    pub fn pitch(mut self, pitch: f32) -> Self {
        self.levels.pitch = pitch;
        self
    }

    /// Plays it on another bus.
    pub fn bus(self, bus: Bus) -> Self {
        Self { bus, ..self }
    }

    /// Repeats it, with no gap, until it is stopped.
    pub fn looping(self) -> Self {
        Self {
            looping: true,
            ..self
        }
    }

    /// When every voice is busy, the oldest of the lowest priority gives way. The default is 128.
    pub fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    /// Skips the first `seconds` of the sound.
    pub fn skip(self, seconds: f32) -> Self {
        Self {
            start: seconds,
            ..self
        }
    }

    /// Rises from silence over `seconds`. On a channel, what was playing falls away meanwhile.
    pub fn fade_in(self, seconds: f32) -> Self {
        Self {
            fade: seconds,
            ..self
        }
    }

    /// Places it in the world, so that its volume and pan follow the [`Listener`](super::Listener).
    pub fn at(self, position: Vec3) -> Self {
        Self {
            position: Some(position),
            ..self
        }
    }
}

impl<T: Into<Playable>> From<T> for Play {
    fn from(sound: T) -> Self {
        Self::new(sound)
    }
}
