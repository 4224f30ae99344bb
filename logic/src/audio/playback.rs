//! What logic keeps about sound from one tick to the next.

use glam::Vec3;
use tickreel_protocol::Tick;
use tickreel_protocol::audio::{AudioCommand, AudioState, Levels, VoiceId, tick_length};

use super::Listener;

/// A voice that has a place in the world.
pub(super) struct Placed {
    pub(super) voice: VoiceId,
    pub(super) position: Vec3,
    /// Its levels before distance and direction count.
    pub(super) levels: Levels,
}

/// Logic's own fold of its audio commands, which is how it knows what plays without asking a mixer.
pub(crate) struct Playback {
    pub(super) state: AudioState,
    pub(super) started: u64,
    pub(super) channels: Vec<(String, VoiceId)>,
    pub(super) placed: Vec<Placed>,
    pub(super) listener: Listener,
    commands: Vec<AudioCommand>,
    suspended: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            state: AudioState::default(),
            started: 0,
            channels: Vec::new(),
            placed: Vec::with_capacity(AudioState::CAPACITY),
            listener: Listener::default(),
            commands: Vec::with_capacity(256),
            suspended: false,
        }
    }
}

impl Playback {
    pub(crate) fn voices(&self) -> usize {
        self.state.voices().len()
    }

    pub(super) fn send(&mut self, command: AudioCommand) {
        self.state.apply(command.clone(), drop);
        self.commands.push(command);
    }

    /// Ends every tick, paused ones too, by moving its commands to `out`.
    pub(crate) fn end_tick(
        &mut self,
        tick: Tick,
        tick_rate: u32,
        paused: bool,
        out: &mut Vec<AudioCommand>,
    ) {
        let samples = tick_length(tick, tick_rate);
        if std::mem::replace(&mut self.suspended, paused) != paused {
            self.send(AudioCommand::Suspend { suspended: paused });
        }
        self.placed
            .retain(|placed| self.state.voice(placed.voice).is_some());
        for index in 0..self.placed.len() {
            let Placed {
                voice,
                position,
                levels,
            } = self.placed[index];
            let levels = self.listener.hear(position, levels);
            if self
                .state
                .voice(voice)
                .is_some_and(|playing| playing.levels() != levels)
            {
                self.send(AudioCommand::Change {
                    voice,
                    levels,
                    fade: samples,
                });
            }
        }
        self.state.advance(samples, drop);
        out.append(&mut self.commands);
    }
}
