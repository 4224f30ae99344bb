//! Any number of channels as mono or stereo.

use symphonia::core::audio::{Channels, Position};

pub(super) fn append(out: &mut Vec<f32>, samples: &[f32], weights: &[[f32; 2]]) {
    let finite = |sample: f32| if sample.is_finite() { sample } else { 0.0 };
    if weights.len() <= 2 {
        return out.extend(samples.iter().copied().map(finite));
    }
    for frame in samples.chunks_exact(weights.len()) {
        for side in 0..2 {
            out.push(finite(
                frame.iter().zip(weights).map(|(s, w)| s * w[side]).sum(),
            ));
        }
    }
}

/// How much each channel gives to left and right, scaled so that their sum cannot clip.
pub(super) fn stereo_weights(channels: &Channels) -> Vec<[f32; 2]> {
    const HALF_POWER: f32 = std::f32::consts::FRAC_1_SQRT_2;
    let left = Position::REAR_LEFT | Position::SIDE_LEFT | Position::FRONT_LEFT_CENTER;
    let right = Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::FRONT_RIGHT_CENTER;
    let mut weights: Vec<[f32; 2]> = match channels {
        Channels::Positioned(positions) => positions
            .iter()
            .map(|position| match position {
                Position::FRONT_LEFT => [1.0, 0.0],
                Position::FRONT_RIGHT => [0.0, 1.0],
                Position::LFE1 => [0.0; 2],
                _ if left.contains(position) => [HALF_POWER, 0.0],
                _ if right.contains(position) => [0.0, HALF_POWER],
                _ => [HALF_POWER; 2],
            })
            .collect(),
        unplaced => vec![[1.0; 2]; unplaced.count()],
    };
    let total = |side: usize| weights.iter().map(|weight| weight[side]).sum::<f32>();
    let scale = 1.0 / total(0).max(total(1)).max(1.0);
    for weight in weights.iter_mut().flatten() {
        *weight *= scale;
    }
    weights
}
