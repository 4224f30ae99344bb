//! WAV to FLAC, where that loses nothing.

use std::io::Cursor;

use flac_codec::encode::{FlacSampleWriter, Options};
use tickreel::internal::media::sound::{DecodeSoundError, decode_sound};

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
        .and_then(|(bits, samples)| encode(&samples, data.channels, data.sample_rate, bits).ok());
    Ok(flac.filter(|flac| {
        flac.len() < file.len() && decode_sound(flac).is_ok_and(|again| again.data == *data)
    }))
}

fn encode(
    samples: &[i32],
    channels: u8,
    rate: u32,
    bits: u32,
) -> Result<Vec<u8>, flac_codec::Error> {
    let mut file = Cursor::new(Vec::new());
    let options = Options::default().no_padding().no_seektable();
    let mut writer = FlacSampleWriter::new(&mut file, options, rate, bits, channels, None)?;
    writer.write(samples)?;
    writer.finalize()?;
    Ok(file.into_inner())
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
            for frames in [1, 2, 5, 4096, 4097, 9000] {
                let count = frames * usize::from(channels);
                let samples: Vec<_> = (0..count).map(|_| random.int(-full..full)).collect();
                let file = encode(&samples, channels, 22_050, bits).unwrap();
                let sound = decode_sound(&file).unwrap();
                let decoded = sound.data.samples();
                assert!(
                    decoded.map(|it| (it * full as f32) as i32).eq(samples),
                    "{frames} frames of {channels} by {bits} bits"
                );
            }
        }
    }
}
