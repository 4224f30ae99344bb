//! The calls behind `cx.audio()`.

use std::fmt;

use glam::Vec3;
use tickreel_protocol::audio::{
    AudioCommand, Bus, BusState, Levels, MIX_RATE, Source, Voice, VoiceId,
};
use tickreel_protocol::resource::{Ledger, ResourceError};
use tickreel_protocol::wire::Wire;

use super::playback::{Placed, Playback};
use super::{Listener, Play, Playable};

/// Why a sound could not be played or changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AudioError {
    /// The sound was destroyed or never made.
    #[error(transparent)]
    Resource(#[from] ResourceError),
    /// A NaN or an infinity.
    #[error("a sound's volume, pan, pitch, time or position is NaN or infinite")]
    NotFinite,
    /// A bus past the last.
    #[error("there is no bus {0}: they run from 0 to {last}", last = Bus::COUNT - 1)]
    NoSuchBus(u8),
    /// A listener who could hear nothing.
    #[error("a listener needs a finite position and a range with 0 < near < far")]
    BadListener,
}

/// A game's controls for sound.
///
/// A [`VoiceId`] stays safe to use after its sound has ended: calls on it then do nothing. Levels
/// outside their range are held to it. Every answer is worked out from ticks, so it is the same
/// with any sound device or none.
pub struct Audio<'a> {
    playback: &'a mut Playback,
    ledger: &'a Ledger,
}

impl fmt::Debug for Audio<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audio").finish_non_exhaustive()
    }
}

impl<'a> Audio<'a> {
    pub(crate) fn new(playback: &'a mut Playback, ledger: &'a Ledger) -> Self {
        Self { playback, ledger }
    }

    /// Starts a sound, given as its handle or as a [`Play`].
    pub fn play(&mut self, play: impl Into<Play>) -> Result<VoiceId, AudioError> {
        let Play {
            sound,
            levels,
            bus,
            looping,
            priority,
            start,
            fade,
            position,
        } = play.into();
        let source = self.source(&sound)?;
        finite(levels.is_finite() && start.is_finite() && position.is_none_or(Vec3::is_finite))?;
        let bus = known(bus)?;
        let fade = samples(fade)?;
        let levels = levels.in_range();
        let start = (f64::from(start) * f64::from(source.sample_rate())).round() as u32;
        let voice = VoiceId {
            serial: self.playback.started,
        };
        self.playback.started += 1;
        self.playback.placed.extend(position.map(|position| Placed {
            voice,
            position,
            levels,
        }));
        let levels = position.map_or(levels, |position| {
            self.playback.listener.hear(position, levels)
        });
        self.playback.send(AudioCommand::Play {
            voice,
            source,
            bus,
            levels,
            looping,
            priority,
            start,
            fade,
        });
        Ok(voice)
    }

    /// Plays a sound in place of whatever the named channel is playing. Asking for the loop that
    /// already plays there does nothing, so a game may ask on every tick.
    pub fn play_on(&mut self, channel: &str, play: impl Into<Play>) -> Result<VoiceId, AudioError> {
        let play = play.into();
        let current = self.channel(channel);
        if let Some(voice) = current.and_then(|id| self.playing(id))
            && play.looping
            && voice.is_looping()
            && voice.source().is(&self.source(&play.sound)?)
        {
            return Ok(voice.id());
        }
        let fade = play.fade;
        let voice = self.play(play)?;
        if let Some(current) = current {
            self.fade_out(current, fade)?;
        }
        // A channel that has fallen silent gives up its place, so the list stays short.
        let state = &self.playback.state;
        let channels = &mut self.playback.channels;
        let named = channels.iter().position(|(name, _)| name == channel);
        match named.or_else(|| {
            channels
                .iter()
                .position(|(_, id)| state.voice(*id).is_none())
        }) {
            Some(index) => {
                channel.clone_into(&mut channels[index].0);
                channels[index].1 = voice;
            }
            None => channels.push((channel.into(), voice)),
        }
        Ok(voice)
    }

    /// The voice that is playing on the named channel.
    pub fn channel(&self, channel: &str) -> Option<VoiceId> {
        let (_, voice) = self
            .playback
            .channels
            .iter()
            .find(|(name, _)| name == channel)?;
        self.is_playing(*voice).then_some(*voice)
    }

    /// Whether a voice has neither ended, been stopped nor given way to another.
    pub fn is_playing(&self, voice: VoiceId) -> bool {
        self.playing(voice).is_some()
    }

    /// How many seconds into its sound a playing voice is.
    pub fn elapsed(&self, voice: VoiceId) -> Option<f32> {
        let voice = self.playing(voice)?;
        Some(
            (voice.position() as f64
                / (1u64 << 32) as f64
                / f64::from(voice.source().sample_rate())) as f32,
        )
    }

    /// The levels that a playing voice was last given.
    pub fn levels(&self, voice: VoiceId) -> Option<Levels> {
        let heard = self.playing(voice)?.levels();
        Some(
            self.playback
                .placed
                .iter()
                .find(|placed| placed.voice == voice)
                .map_or(heard, |placed| placed.levels),
        )
    }

    /// Stops a voice as quickly as can be done without a click.
    pub fn stop(&mut self, voice: VoiceId) {
        self.playback.send(AudioCommand::Stop { voice, fade: 0 });
    }

    /// Fades a voice to silence over `seconds`, and stops it.
    pub fn fade_out(&mut self, voice: VoiceId, seconds: f32) -> Result<(), AudioError> {
        self.playback.send(AudioCommand::Stop {
            voice,
            fade: samples(seconds)?,
        });
        Ok(())
    }

    /// Moves a voice's volume and pan to `levels` over `seconds`, and its pitch at once.
    pub fn set_levels(
        &mut self,
        voice: VoiceId,
        levels: Levels,
        seconds: f32,
    ) -> Result<(), AudioError> {
        finite(levels.is_finite())?;
        let mut levels = levels.in_range();
        let fade = samples(seconds)?;
        if let Some(placed) = self
            .playback
            .placed
            .iter_mut()
            .find(|placed| placed.voice == voice)
        {
            placed.levels = levels;
            levels = self.playback.listener.hear(placed.position, levels);
        }
        self.playback.send(AudioCommand::Change {
            voice,
            levels,
            fade,
        });
        Ok(())
    }

    /// Gives a voice a place in the world, or moves it.
    pub fn set_position(&mut self, voice: VoiceId, position: Vec3) -> Result<(), AudioError> {
        finite(position.is_finite())?;
        if let Some(levels) = self.levels(voice) {
            self.playback.placed.retain(|placed| placed.voice != voice);
            self.playback.placed.push(Placed {
                voice,
                position,
                levels,
            });
        }
        Ok(())
    }

    /// Sets where placed sounds are heard from.
    pub fn set_listener(&mut self, listener: Listener) -> Result<(), AudioError> {
        self.playback.listener = Some(listener)
            .filter(Listener::is_valid)
            .ok_or(AudioError::BadListener)?;
        Ok(())
    }

    /// The volume of a bus, and whether it is muted or paused.
    pub fn bus(&self, bus: Bus) -> BusState {
        self.playback.state.bus(bus)
    }

    /// Moves the volume of a bus to `volume` over `seconds`.
    pub fn set_bus_volume(
        &mut self,
        bus: Bus,
        volume: f32,
        seconds: f32,
    ) -> Result<(), AudioError> {
        finite(volume.is_finite())?;
        self.playback.send(AudioCommand::BusVolume {
            bus: known(bus)?,
            volume,
            fade: samples(seconds)?,
        });
        Ok(())
    }

    /// Silences a bus, whose sounds run on unheard, or lets it be heard again.
    pub fn set_bus_muted(&mut self, bus: Bus, muted: bool) -> Result<(), AudioError> {
        self.playback.send(AudioCommand::BusMute {
            bus: known(bus)?,
            muted,
        });
        Ok(())
    }

    /// Holds the sounds of a bus where they are, as under a pause menu, or lets them go on.
    pub fn set_bus_paused(&mut self, bus: Bus, paused: bool) -> Result<(), AudioError> {
        self.playback.send(AudioCommand::BusPause {
            bus: known(bus)?,
            paused,
        });
        Ok(())
    }

    /// Fades out and stops every sound of a bus; with [`Bus::MASTER`], every sound there is.
    pub fn stop_bus(&mut self, bus: Bus, seconds: f32) -> Result<(), AudioError> {
        self.playback.send(AudioCommand::StopBus {
            bus: known(bus)?,
            fade: samples(seconds)?,
        });
        Ok(())
    }

    fn source(&self, sound: &Playable) -> Result<Source, ResourceError> {
        Ok(match sound {
            Playable::Sound(sound) => Source::Clip {
                sound: *sound,
                data: self.ledger.sound(*sound)?.clone(),
            },
            Playable::Music(music) => Source::Stream {
                data: music.0.clone(),
            },
        })
    }

    fn playing(&self, voice: VoiceId) -> Option<&Voice> {
        self.playback
            .state
            .voice(voice)
            .filter(|voice| !voice.is_stopping())
    }
}

fn finite(is_finite: bool) -> Result<(), AudioError> {
    if is_finite {
        Ok(())
    } else {
        Err(AudioError::NotFinite)
    }
}

fn samples(seconds: f32) -> Result<u32, AudioError> {
    finite(seconds.is_finite()).map(|()| (seconds * MIX_RATE as f32).round() as u32)
}

fn known(bus: Bus) -> Result<Bus, AudioError> {
    if usize::from(bus.index) < Bus::COUNT {
        Ok(bus)
    } else {
        Err(AudioError::NoSuchBus(bus.index))
    }
}
