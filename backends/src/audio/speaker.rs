//! The mixer in a web page's audio worklet, where ticks arrive on the thread that mixes.

use tickreel_protocol::Tick;
use tickreel_protocol::audio::{AudioCommand, AudioState, tick_start};

use super::StereoSample;
use super::live::{Feeder, LiveMixer, connect};

/// With this many ticks unheard, the browser is taken to be holding the sound back.
const PATIENCE: u32 = 16;

/// Sound that a browser may start late. It then starts with what is playing by then.
pub struct Speaker {
    state: AudioState,
    feeder: Feeder,
    mixer: LiveMixer,
    unheard: u32,
}

impl Default for Speaker {
    fn default() -> Self {
        let (feeder, mixer) = connect();
        Self {
            state: AudioState::default(),
            feeder,
            mixer,
            unheard: PATIENCE,
        }
    }
}

impl Speaker {
    /// Plays one tick.
    pub fn play(&mut self, tick: Tick, tick_rate: u32, commands: &[AudioCommand]) {
        if self.unheard < PATIENCE {
            self.unheard += 1;
            self.feeder
                .feed(tick_start(tick, tick_rate), &self.state, commands);
        } else {
            self.feeder.invalidate();
        }
        self.state.fold(tick, tick_rate, commands);
    }

    /// Carries on from `state`, as after a seek.
    pub fn restore(&mut self, state: &AudioState) {
        self.state.assign(state);
        self.feeder.invalidate();
        self.feeder.feed(0, state, &[]);
    }

    /// Mixes the next samples.
    pub fn fill(&mut self, out: &mut [StereoSample]) {
        self.unheard = 0;
        self.mixer.fill(out);
    }
}
