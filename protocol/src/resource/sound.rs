//! What a sound is made from.

use super::ResourceError;
use crate::wire::Array;

crate::wire! {
    /// A decoded sound.
    #[derive(Clone, Debug, PartialEq)]
    pub struct SoundData {
        /// Frames a second.
        pub sample_rate: u32,
        /// 1 or 2.
        pub channels: u8,
        /// Interleaved samples, with 1 as full scale.
        #[doc(hidden)]
        pub samples: Array<f32>,
    }
}

impl SoundData {
    /// A sound of one channel.
    pub fn mono(sample_rate: u32, samples: &[f32]) -> Self {
        Self {
            sample_rate,
            channels: 1,
            samples: Array::new(samples),
        }
    }

    /// A sound of two channels, left then right.
    pub fn stereo(sample_rate: u32, frames: &[[f32; 2]]) -> Self {
        Self {
            sample_rate,
            channels: 2,
            samples: Array::new(frames.as_flattened()),
        }
    }

    /// The samples, with channels interleaved and 1 as full scale.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = f32> {
        self.samples.items().iter()
    }

    /// The number of samples in each channel.
    pub fn frames(&self) -> usize {
        self.samples.items().len() / usize::from(self.channels.max(1))
    }

    pub(super) fn check(&self) -> Result<(), ResourceError> {
        let samples = self.samples.items();
        if !(1..=768_000).contains(&self.sample_rate)
            || !(1..=2).contains(&self.channels)
            || !samples.len().is_multiple_of(self.channels.into())
        {
            return Err(ResourceError::SoundFormat);
        }
        if !samples.iter().all(f32::is_finite) {
            return Err(ResourceError::NotFinite);
        }
        Ok(())
    }
}
