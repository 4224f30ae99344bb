//! Turns an [`AudioState`] into samples.

use tickreel_media::sound::DecodeSoundError;
use tickreel_protocol::Tick;
use tickreel_protocol::audio::{AudioCommand, AudioState, Source, Voice, tick_length};

use super::StereoSample;
use super::limiter::Limiter;
use super::sampler::{BLOCK, Sampler};

/// Mixes voices into stereo at [`MIX_RATE`](tickreel_protocol::audio::MIX_RATE).
///
/// The same commands give the same bits on every machine. It allocates only when it is made.
pub struct Mixer {
    pub(super) state: AudioState,
    sampler: Sampler,
    limiter: Limiter,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            state: AudioState::default(),
            sampler: Sampler::new(),
            limiter: Limiter::new(),
        }
    }
}

impl Mixer {
    /// A mixer that plays silence in place of music that is not decoded in time.
    pub(super) fn live() -> Self {
        let mut mixer = Self::default();
        mixer.sampler.music.waits = false;
        mixer
    }

    /// Why some music was left out of the mix, if any was.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub(super) fn failure(&self) -> Option<&DecodeSoundError> {
        self.sampler.music.failure.get()
    }

    /// Carries on from `state`, as after a seek.
    pub fn restore(&mut self, state: &AudioState) {
        self.state.assign(state);
    }

    /// What is playing.
    pub fn state(&self) -> &AudioState {
        &self.state
    }

    /// Applies one tick's commands, and replaces the contents of `out` with that tick's samples.
    pub fn mix_tick(
        &mut self,
        tick: Tick,
        tick_rate: u32,
        commands: &[AudioCommand],
        out: &mut Vec<StereoSample>,
    ) {
        for command in commands {
            self.state.apply(command.clone(), drop);
        }
        out.resize(tick_length(tick, tick_rate) as usize, [0.0; 2]);
        self.mix(out, drop);
    }

    /// Fills `out` and moves on by as much. Voices that end go to `retire`.
    pub(super) fn mix(&mut self, out: &mut [StereoSample], retire: impl FnMut(Voice)) {
        out.fill([0.0; 2]);
        self.sampler.music.release(&self.state);
        let samples = out.len() as u32;
        for voice in self.state.voices() {
            let running = u64::from(self.state.running_time(voice.bus(), samples));
            let sounding = voice.until_end().map_or(running, |left| left.min(running));
            let gain_after = |offset| {
                let bus = self.state.bus_gain_after(voice.bus(), offset);
                voice.gain_after(offset).map(|gain| gain * bus)
            };
            let mut offset = 0;
            let mut from = gain_after(0);
            for block in out[..sounding as usize].chunks_mut(BLOCK) {
                let end = offset + block.len() as u32;
                let to = gain_after(end);
                // Silent music is read all the same, so that its decoder keeps up.
                if [from, to] != [[0.0; 2]; 2] || matches!(voice.source(), Source::Stream { .. }) {
                    self.sampler.add(voice, offset, [from, to], block);
                }
                offset = end;
                from = to;
            }
        }
        self.limiter.process(out);
        self.state.advance(samples, retire);
    }
}
