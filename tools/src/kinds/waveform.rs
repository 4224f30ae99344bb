//! Playing a sound over a picture of it.

use tickreel::audio::VoiceId;
use tickreel::prelude::*;
use tickreel::resource::SoundData;

const BARS: usize = 400;

/// Space or a tap starts it again.
pub(super) struct Waveform {
    sound: Sound,
    voice: VoiceId,
    peaks: Vec<f32>,
    seconds: f32,
    played: f32,
}

impl Waveform {
    pub(super) fn of(cx: &mut Context, data: SoundData) -> Result<Self> {
        let samples = data.samples.items();
        let mut peaks = vec![0.0_f32; BARS];
        for (index, sample) in samples.iter().enumerate() {
            let peak = &mut peaks[index * BARS / samples.len()];
            *peak = peak.max(sample.abs());
        }
        let seconds = data.frames() as f32 / data.sample_rate as f32;
        let sound = cx.sound(data)?;
        Ok(Self {
            sound,
            voice: cx.audio().play(sound)?,
            peaks,
            seconds,
            played: 0.0,
        })
    }
}

impl Game for Waveform {
    fn new(_: &mut Context) -> Result<Self> {
        Err("a viewer needs something to play".into())
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.input().key(Key::Space).pressed() || cx.input().taps().next().is_some() {
            cx.audio().stop(self.voice);
            self.voice = cx.audio().play(self.sound)?;
        }
        if cx.input().key(Key::Escape).pressed() {
            cx.quit();
        }
        self.played = cx.audio().elapsed(self.voice).unwrap_or(self.seconds);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x23262f));
        let size = frame.size();
        let mut canvas = frame.canvas();
        for (index, peak) in self.peaks.iter().enumerate() {
            let across = (index as f32 + 0.5) / BARS as f32;
            let color = Color::hex(if across * self.seconds <= self.played {
                0xffd166
            } else {
                0x5a6380
            });
            canvas.rect(
                Rect::centered(
                    size * vec2(across, 0.5),
                    size * vec2(1.0 / BARS as f32, peak.min(1.0) * 0.8) + Vec2::Y,
                ),
                color,
            );
        }
        canvas.debug_text(
            format_args!("{:.2} / {:.2} s", self.played, self.seconds),
            DebugText::new(16.0),
            Vec2::splat(12.0),
        );
    }
}
