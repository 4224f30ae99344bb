//! A small synthesiser for the demos' sounds.

use tickreel::math::{TAU, exp, pow, sin};
use tickreel::prelude::*;
use tickreel::resource::SoundData;

const RATE: u32 = 24_000;

/// A timbre.
#[derive(Clone, Copy, Debug)]
pub enum Wave {
    /// Soft and ringing.
    Bell,
    /// Hollow, as an arcade machine's.
    Square,
    /// A rumble or hiss, by pitch.
    Noise,
}

/// Makes a named sound of `notes` one after another, each `seconds` long. A note is in semitones
/// from the A at 440 Hz, and slides by `slide` semitones as it dies away.
pub fn tune(
    cx: &mut Context,
    name: &str,
    wave: Wave,
    notes: &[f32],
    seconds: f32,
    slide: f32,
) -> Result<Sound> {
    let length = (seconds * RATE as f32) as usize;
    let mut random = Random::new(1);
    let mut samples = Vec::with_capacity(length * notes.len());
    for note in notes {
        let mut phase = 0.0_f32;
        let mut noise = 0.0;
        samples.extend((0..length).map(|index| {
            let through = index as f32 / length as f32;
            phase += 440.0 * pow(2.0, (note + slide * through) / 12.0) / RATE as f32;
            if phase >= 1.0 {
                phase = phase.fract();
                noise = random.float(-1.0..1.0);
            }
            let level = match wave {
                Wave::Bell => sin(phase * TAU) + 0.4 * exp(-9.0 * through) * sin(phase * 3.0 * TAU),
                Wave::Square => (sin(phase * TAU) * 4.0).clamp(-0.5, 0.5),
                Wave::Noise => noise,
            };
            let attack = (index as f32 / 60.0).min(1.0);
            0.35 * level * attack * (1.0 - through) * exp(-2.5 * through)
        }));
    }
    let sound = cx.sound(SoundData::mono(RATE, &samples))?;
    cx.name(sound, name)?;
    Ok(sound)
}
