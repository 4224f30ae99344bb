//! WAV to FLAC (RFC 9639), with its fixed predictors.

use tickreel::internal::protocol::audio::{DecodeSoundError, decode_sound};

const BLOCK: usize = 4096;
/// A whole block's errors are coded in 2 to this power parts.
const PARTITION_ORDER: u32 = 4;

/// A smaller FLAC file that decodes to exactly the samples of `file`, if one can be made.
pub(super) fn convert(file: &[u8]) -> Result<Option<Vec<u8>>, DecodeSoundError> {
    let sound = match decode_sound(file) {
        Err(DecodeSoundError::TooLong) => return Ok(None),
        other => other?,
    };
    let data = &sound.data;
    let whole_numbers = |bits: u32| {
        let full = (1 << (bits - 1)) as f32;
        let samples = data.samples().map(|sample| {
            let scaled = sample * full;
            (scaled.fract() == 0.0 && (-full..full).contains(&scaled)).then_some(scaled as i32)
        });
        Some((bits, samples.collect::<Option<Vec<_>>>()?))
    };
    let flac = [8, 16, 24]
        .into_iter()
        .find_map(whole_numbers)
        .filter(|_| sound.file_channels <= 2)
        .map(|(bits, samples)| encode(&samples, data.channels.into(), data.sample_rate, bits));
    Ok(flac.filter(|flac| {
        flac.len() < file.len() && decode_sound(flac).is_ok_and(|again| again.data == *data)
    }))
}

fn encode(samples: &[i32], channels: usize, rate: u32, bits: u32) -> Vec<u8> {
    let mut out = Bits::default();
    out.bytes.extend(b"fLaC\x80\0\0\x22");
    out.put(BLOCK as u64 * 0x1_0001, 32);
    // The sizes of frames and the MD5 sum may be left unknown.
    out.put(0, 48);
    out.put(rate.into(), 20);
    out.put(channels as u64 - 1, 3);
    out.put(u64::from(bits) - 1, 5);
    out.put((samples.len() / channels) as u64, 36);
    out.bytes.extend([0; 16]);
    for (block, number) in samples.chunks(BLOCK * channels).zip('\0'..) {
        let channel = |first| Vec::from_iter(block[first..].iter().step_by(channels).copied());
        let mut subframes = vec![Subframe::of(channel(0), bits)];
        let mut layout = 0;
        if channels == 2 {
            let side = block.chunks(2).map(|pair| pair[0] - pair[1]).collect();
            let right = Subframe::of(channel(1), bits);
            let side = Subframe::of(side, bits + 1);
            let second;
            (layout, second) = if side.cost < right.cost {
                (8, side)
            } else {
                (1, right)
            };
            subframes.push(second);
        }

        let start = out.bytes.len();
        out.put(0xff_f8_70, 24);
        out.put(layout, 4);
        out.put([2, 8, 12][bits as usize / 8 - 1], 4);
        out.bytes.extend(number.encode_utf8(&mut [0; 4]).bytes());
        out.put((block.len() / channels) as u64 - 1, 16);
        out.put(crc(&out.bytes[start..], 0x07, 8), 8);
        subframes.iter().for_each(|it| it.write(&mut out));
        out.put(0, (8 - out.held) % 8);
        out.put(crc(&out.bytes[start..], 0x8005, 16), 16);
    }
    out.bytes
}

/// One channel of a block.
struct Subframe {
    samples: Vec<i32>,
    bits: u32,
    /// The samples' differences of the order that makes them least, folded to be positive.
    errors: Vec<u32>,
    cost: u64,
}

impl Subframe {
    fn of(samples: Vec<i32>, bits: u32) -> Self {
        let differences = std::iter::successors(Some(samples.clone()), |last| {
            (last.len() > 1).then(|| last.windows(2).map(|pair| pair[1] - pair[0]).collect())
        });
        let folded = differences.take(5).map(|errors| {
            let errors = Vec::from_iter(errors.iter().map(|it| ((it << 1) ^ (it >> 31)) as u32));
            (errors.iter().copied().map(u64::from).sum(), errors)
        });
        let (cost, errors) = folded.min_by_key(|it| it.0).unwrap_or_default();
        Self {
            samples,
            bits,
            errors,
            cost,
        }
    }

    fn write(&self, out: &mut Bits) {
        if self.samples.iter().all(|&it| it == self.samples[0]) {
            out.put(0, 8);
            return out.put(self.samples[0] as u64, self.bits);
        }
        let order = self.samples.len() - self.errors.len();
        out.put((8 + order as u64) << 1, 8);
        for &sample in &self.samples[..order] {
            out.put(sample as u64, self.bits);
        }
        let partitions = PARTITION_ORDER * u32::from(self.samples.len() == BLOCK);
        // Rice codes, with parameters of five bits.
        out.put(1, 2);
        out.put(partitions.into(), 4);
        let length = self.samples.len() >> partitions;
        let (first, rest) = self.errors.split_at(length - order);
        for part in std::iter::once(first).chain(rest.chunks(length)) {
            let mean = part.iter().copied().map(u64::from).sum::<u64>() / part.len() as u64;
            let shift = mean.max(1).ilog2();
            out.put(shift.into(), 5);
            for &error in part {
                (0..error >> shift).for_each(|_| out.put(0, 1));
                out.put(u64::from(error) | 1 << shift, shift + 1);
            }
        }
    }
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    /// Its low `held` bits are yet to make a byte.
    latest: u64,
    held: u32,
}

impl Bits {
    /// Writes the low `count` bits of `value`, up to 56.
    fn put(&mut self, value: u64, count: u32) {
        self.latest = self.latest << count | value & ((1 << count) - 1);
        self.held += count;
        while self.held >= 8 {
            self.held -= 8;
            self.bytes.push((self.latest >> self.held) as u8);
        }
    }
}

/// The checksum is the low `width` bits of the result.
fn crc(bytes: &[u8], polynomial: u64, width: u32) -> u64 {
    bytes.iter().fold(0, |sum, &byte| {
        (0..8).fold(sum ^ u64::from(byte) << (width - 8), |sum, _| {
            (sum << 1) ^ (polynomial * (sum >> (width - 1) & 1))
        })
    })
}

#[cfg(test)]
mod tests {
    use tickreel::Random;

    use super::*;

    #[test]
    fn any_samples_decode_as_they_were() {
        let mut random = Random::new(3);
        for (bits, channels) in [(8, 1), (16, 1), (16, 2), (24, 2)] {
            let full = 1 << (bits - 1);
            for frames in [1, 2, 5, BLOCK, BLOCK + 1, 3 * BLOCK - 7] {
                let samples: Vec<_> = (0..frames * channels)
                    .map(|index| match (index / BLOCK + frames) % 4 {
                        0 => random.int(-full..full),
                        1 => [-full, full - 1, full - 1][index % 3],
                        2 => (index / channels % 100) as i32,
                        _ => -5,
                    })
                    .collect();
                let sound = decode_sound(&encode(&samples, channels, 22_050, bits)).unwrap();
                let decoded = sound.data.samples();
                assert!(
                    decoded.map(|it| (it * full as f32) as i32).eq(samples),
                    "{frames} frames of {channels} by {bits} bits"
                );
                assert_eq!(sound.data.sample_rate, 22_050);
            }
        }
    }
}
