//! Turns a mix down smoothly when it would otherwise clip.

use tickreel_protocol::audio::MIX_RATE;

use super::StereoSample;

/// How long the gain stays down after a peak: longer than half a cycle of the lowest notes, so
/// that a steady tone is scaled rather than bent.
const HOLD: u32 = MIX_RATE / 25;
/// What the held peak is multiplied by at each sample afterwards: 6 dB in about 150 ms.
const RELEASE: f32 = 0.9999;

/// A peak limiter with no delay. A mix within full scale passes unchanged, bit for bit.
pub(super) struct Limiter {
    peak: f32,
    hold: u32,
}

impl Limiter {
    pub(super) fn new() -> Self {
        Self { peak: 1.0, hold: 0 }
    }

    pub(super) fn process(&mut self, samples: &mut [StereoSample]) {
        for sample in samples {
            // A reel may hold any bits as samples or gains.
            let clean = sample.map(|value| if value.abs() < 1e6 { value } else { 0.0 });
            let level = clean[0].abs().max(clean[1].abs());
            if level > 1.0 && level > self.peak * 0.98 {
                self.hold = HOLD;
            } else if self.hold > 0 {
                self.hold -= 1;
            } else {
                self.peak *= RELEASE;
            }
            self.peak = self.peak.max(level).max(1.0);
            *sample = clean.map(|value| value / self.peak);
        }
    }
}
