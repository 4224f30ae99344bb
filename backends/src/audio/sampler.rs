//! Reads one voice at its pitch and adds it to the mix.

use tickreel_protocol::audio::{Source, Voice};

use super::StereoSample;
use super::kernel::{Kernel, MAX_TAPS, Plane, SPAN};
use super::music::MusicStreams;

/// Gains are exact at every multiple of this many samples, and linear in between.
pub(super) const BLOCK: usize = 240;

/// Working space for reading voices.
pub(super) struct Sampler {
    planes: Box<[Plane; 2]>,
    pub(super) music: MusicStreams,
}

impl Sampler {
    pub(super) fn new() -> Self {
        Kernel::prepare();
        Self {
            planes: Box::new([[0.0; SPAN + MAX_TAPS]; 2]),
            music: MusicStreams::new(),
        }
    }

    /// Adds up to [`BLOCK`] samples of `voice` to `out`, beginning `offset` samples from where
    /// the voice stands, with a gain that moves from `gains[0]` to `gains[1]`.
    pub(super) fn add(
        &mut self,
        voice: &Voice,
        offset: u32,
        gains: [StereoSample; 2],
        out: &mut [StereoSample],
    ) {
        if matches!(voice.source(), Source::Clip { data, .. } if data.channels == 1) {
            self.add_channels::<1>(voice, offset, gains, out);
        } else {
            self.add_channels::<2>(voice, offset, gains, out);
        }
    }

    fn add_channels<const CHANNELS: usize>(
        &mut self,
        voice: &Voice,
        offset: u32,
        [from, to]: [StereoSample; 2],
        out: &mut [StereoSample],
    ) {
        let mut readings = [[0.0; CHANNELS]; BLOCK];
        let readings = &mut readings[..out.len()];
        self.read(voice, offset, readings);
        let slope = [0, 1].map(|side| (to[side] - from[side]) / out.len() as f32);
        for ((sample, reading), index) in out.iter_mut().zip(readings).zip(0i32..) {
            sample[0] += reading[0] * (from[0] + slope[0] * index as f32);
            sample[1] += reading[CHANNELS - 1] * (from[1] + slope[1] * index as f32);
        }
    }

    fn read<const CHANNELS: usize>(
        &mut self,
        voice: &Voice,
        offset: u32,
        out: &mut [[f32; CHANNELS]],
    ) {
        let step = voice.step();
        let mut position = voice
            .position()
            .wrapping_add(step.wrapping_mul(offset.into()));
        if step == 1 << 32 && position as u32 == 0 {
            self.unpack::<CHANNELS>(voice, (position >> 32) as i64, out.len());
            for (index, reading) in out.iter_mut().enumerate() {
                *reading = std::array::from_fn(|channel| self.planes[channel][index]);
            }
            return;
        }
        let kernel = Kernel::for_step(step);
        let at_a_time = (((SPAN as u64 - 1) << 32) / step).clamp(1, BLOCK as u64);
        for part in out.chunks_mut(at_a_time as usize) {
            let fraction = u64::from(position as u32);
            let last = (fraction + step * (part.len() as u64 - 1)) >> 32;
            let first = (position >> 32) as i64 - kernel.lead_in() as i64;
            self.unpack::<CHANNELS>(voice, first, last as usize + kernel.taps());
            let planes = std::array::from_fn(|channel| &self.planes[channel]);
            kernel.read::<CHANNELS>(planes, fraction, step, part);
            position = position.wrapping_add(step * part.len() as u64);
        }
    }

    /// Copies `count` frames from `first` on into the planes. Outside the sound lies silence, or
    /// for a loop the sound again, so that the join is filtered like any other place.
    fn unpack<const CHANNELS: usize>(&mut self, voice: &Voice, first: i64, count: usize) {
        let data = match voice.source() {
            Source::Clip { data, .. } => data,
            Source::Stream { data } => {
                return self
                    .music
                    .unpack(voice, data, first, count, &mut self.planes);
            }
            _ => return,
        };
        let frames = i64::from(voice.frames());
        let (samples, _) = data.samples.blob().as_chunks::<4>();
        let stride = data.channels as usize;
        let mut done = 0;
        while done < count {
            let mut at = first + done as i64;
            if voice.is_looping() && frames > 0 {
                at = at.rem_euclid(frames);
            }
            let inside = (0..frames).contains(&at);
            let available = if at < 0 {
                -at
            } else if inside {
                frames - at
            } else {
                i64::MAX
            };
            let run = available.min((count - done) as i64) as usize;
            for (channel, plane) in self.planes[..CHANNELS].iter_mut().enumerate() {
                let plane = &mut plane[done..done + run];
                if !inside {
                    plane.fill(0.0);
                } else if stride == CHANNELS {
                    let (source, _) = samples[at as usize * stride..].as_chunks::<CHANNELS>();
                    for (value, frame) in plane.iter_mut().zip(source) {
                        *value = f32::from_le_bytes(frame[channel]);
                    }
                } else {
                    let source = samples[at as usize * stride..].chunks_exact(stride);
                    for (value, frame) in plane.iter_mut().zip(source) {
                        *value = f32::from_le_bytes(frame[channel]);
                    }
                }
            }
            done += run;
        }
    }
}
