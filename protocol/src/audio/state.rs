//! Every voice and bus at one instant, folded from commands with no device.

use super::command::confine;
use super::{AudioCommand, Bus, Levels, Ramp, Voice, VoiceId, tick_length};
use crate::{Tick, wire};

/// How many voices sound at once.
pub const MAX_VOICES: usize = 128;

wire! {
    /// The settings of one bus.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct BusState {
        volume: Ramp,
        audible: Ramp,
        running: Ramp,
    }
}

impl BusState {
    const OPEN: Self = Self {
        volume: Ramp::steady(1.0),
        audible: Ramp::steady(1.0),
        running: Ramp::steady(1.0),
    };

    /// The volume that it has or is heading for.
    pub fn volume(&self) -> f32 {
        self.volume.target()
    }

    /// Whether it is muted.
    pub fn is_muted(&self) -> bool {
        self.audible.until_closed().is_some()
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.running.until_closed().is_some()
    }

    fn gain_after(&self, samples: u32) -> f32 {
        self.volume.after(samples) * self.audible.after(samples) * self.running.after(samples)
    }
}

wire! {
    /// What is playing and how: all that a mixer needs to start at this instant.
    ///
    /// It depends only on the commands applied and the samples advanced, not on how those
    /// samples were divided into steps. One made by `default` never allocates afterwards.
    #[derive(Clone, Debug, PartialEq)]
    pub struct AudioState {
        voices: Vec<Voice>,
        buses: Vec<BusState>,
        running: Ramp,
    }
}

impl Default for AudioState {
    fn default() -> Self {
        Self {
            voices: Vec::with_capacity(Self::CAPACITY),
            buses: vec![BusState::OPEN; Bus::COUNT],
            running: Ramp::steady(1.0),
        }
    }
}

impl AudioState {
    /// Room for [`MAX_VOICES`] and as many again that are giving way to them.
    pub const CAPACITY: usize = 2 * MAX_VOICES;

    /// Applies one tick's commands and moves on to the start of the next tick.
    pub fn fold(&mut self, tick: Tick, tick_rate: u32, commands: &[AudioCommand]) {
        for command in commands {
            self.apply(command.clone(), drop);
        }
        self.advance(tick_length(tick, tick_rate), drop);
    }

    /// Carries out a command. Voices that end go to `retire`, so that a real-time thread can
    /// leave freeing their samples to another.
    pub fn apply(&mut self, command: AudioCommand, retire: impl FnMut(Voice)) {
        match command {
            AudioCommand::Play {
                voice,
                source,
                bus,
                levels,
                looping,
                priority,
                start,
                fade,
            } => {
                let mut voice = Voice::new(voice, source, bus, levels, looping, priority);
                voice.begin(start, fade);
                self.admit(voice, retire);
            }
            AudioCommand::Change {
                voice,
                levels,
                fade,
            } => {
                self.each_voice(|v| v.id() == voice, |v| v.change(levels, fade));
            }
            AudioCommand::Stop { voice, fade } => {
                self.each_voice(|v| v.id() == voice, |v| v.stop(fade));
            }
            AudioCommand::StopBus { bus, fade } => {
                self.each_voice(|v| bus == Bus::MASTER || v.bus() == bus, |v| v.stop(fade));
            }
            AudioCommand::BusVolume { bus, volume, fade } => {
                let volume = confine(volume, 0.0, Levels::MAX_VOLUME, 0.0);
                self.with_bus(bus, |bus| bus.volume.glide(volume, fade));
            }
            AudioCommand::BusMute { bus, muted } => {
                self.with_bus(bus, |b| b.audible.switch(!muted))
            }
            AudioCommand::BusPause { bus, paused } => {
                self.with_bus(bus, |b| b.running.switch(!paused));
            }
            AudioCommand::Suspend { suspended } => self.running.switch(!suspended),
        }
    }

    /// Whether the whole mix is held, as it is while the game is paused.
    pub fn is_suspended(&self) -> bool {
        self.running.until_closed().is_some()
    }

    /// Moves on by `samples` of the mix. Voices that end go to `retire`.
    pub fn advance(&mut self, samples: u32, retire: impl FnMut(Voice)) {
        for index in 0..self.voices.len() {
            let running = self.running_time(self.voices[index].bus(), samples);
            self.voices[index].advance(running);
        }
        self.running.advance(samples);
        for bus in &mut self.buses {
            bus.volume.advance(samples);
            bus.audible.advance(samples);
            bus.running.advance(samples);
        }
        // A voice stopped on a paused bus is already silent, and would never finish its fade.
        let buses = &self.buses;
        let running = &self.running;
        let ended = |voice: &mut Voice| {
            voice.until_end() == Some(0)
                || voice.is_stopping() && until_held(buses, running, voice.bus()) == Some(0)
        };
        self.voices.extract_if(.., ended).for_each(retire);
    }

    /// Becomes a copy of `other` within the room that it already has.
    pub fn assign(&mut self, other: &Self) {
        self.voices.clear();
        self.voices
            .extend(other.voices.iter().take(Self::CAPACITY).cloned());
        for (index, bus) in self.buses.iter_mut().enumerate() {
            *bus = other.buses.get(index).copied().unwrap_or(BusState::OPEN);
        }
        self.running = other.running;
    }

    /// The voices, oldest first.
    pub fn voices(&self) -> &[Voice] {
        &self.voices
    }

    /// The voice called `id`, unless it has ended.
    pub fn voice(&self, id: VoiceId) -> Option<&Voice> {
        self.voices.iter().find(|voice| voice.id() == id)
    }

    /// The settings of `bus`.
    pub fn bus(&self, bus: Bus) -> BusState {
        self.buses
            .get(usize::from(bus.index))
            .copied()
            .unwrap_or(BusState::OPEN)
    }

    /// What a voice on `bus` is multiplied by, `samples` from now.
    pub fn bus_gain_after(&self, bus: Bus, samples: u32) -> f32 {
        let own = if bus == Bus::MASTER {
            1.0
        } else {
            self.bus(bus).gain_after(samples)
        };
        own * self.bus(Bus::MASTER).gain_after(samples) * self.running.after(samples)
    }

    /// For how many of the next `samples` a voice on `bus` moves, rather than being paused.
    pub fn running_time(&self, bus: Bus, samples: u32) -> u32 {
        until_held(&self.buses, &self.running, bus).map_or(samples, |left| left.min(samples))
    }

    fn admit(&mut self, voice: Voice, mut retire: impl FnMut(Voice)) {
        if self.voices.iter().filter(|v| !v.is_leaving()).count() >= MAX_VOICES {
            let staying = self.voices.iter_mut().filter(|v| !v.is_leaving());
            match staying.min_by_key(|v| (!v.is_stopping(), v.priority())) {
                Some(weakest)
                    if weakest.is_stopping() || weakest.priority() <= voice.priority() =>
                {
                    weakest.stop(0);
                }
                _ => return retire(voice),
            }
        }
        if self.voices.len() >= Self::CAPACITY {
            // The newest of those leaving has most likely not been heard yet.
            let index = self.voices.iter().rposition(Voice::is_leaving).unwrap_or(0);
            retire(self.voices.remove(index));
        }
        self.voices.push(voice);
    }

    fn each_voice(&mut self, chosen: impl Fn(&Voice) -> bool, change: impl FnMut(&mut Voice)) {
        self.voices
            .iter_mut()
            .filter(|voice| chosen(voice))
            .for_each(change);
    }

    fn with_bus(&mut self, bus: Bus, change: impl FnOnce(&mut BusState)) {
        if let Some(bus) = self.buses.get_mut(usize::from(bus.index)) {
            change(bus);
        }
    }
}

/// Samples until a pause holds the voices of `bus`, if one is going to.
fn until_held(buses: &[BusState], running: &Ramp, bus: Bus) -> Option<u32> {
    [bus, Bus::MASTER]
        .iter()
        .filter_map(|bus| buses.get(usize::from(bus.index))?.running.until_closed())
        .chain(running.until_closed())
        .min()
}
