//! Fitting an image to the sizes that a driver accepts.

use glam::UVec2;
use tickreel_protocol::resource::{Filter, Sampling, Wrap};

use crate::gl::Caps;

/// The sizes at which a texture is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fit {
    /// The size that the picture is scaled to.
    pub(super) picture: UVec2,
    /// The size of the GL texture. What the picture leaves free repeats its edge.
    pub(super) storage: UVec2,
}

impl Fit {
    pub(super) fn of(size: UVec2, sampling: Sampling, caps: &Caps) -> Self {
        let longest = UVec2::splat(1 << caps.max_texture_size.ilog2());
        let size = size.min(longest);
        let rounded = size.map(u32::next_power_of_two);
        let simple = sampling.wrap == Wrap::Clamp && !sampling.mipmaps;
        let (picture, storage) =
            if caps.any_texture_size || size == rounded || (simple && caps.any_clamped_size) {
                (size, size)
            } else if simple {
                (size, rounded)
            } else {
                // Small images are enlarged further, which keeps the edges of their texels in place.
                let finer = if rounded.max_element() <= 256 {
                    (rounded * 4).min(longest)
                } else {
                    rounded
                };
                (finer, finer)
            };
        Self { picture, storage }
    }

    /// The texels of the whole storage, from an RGBA image of `size`.
    pub(super) fn apply(self, pixels: &[u8], size: UVec2, sampling: Sampling) -> Vec<u8> {
        let taps = |from, to, storage| -> Vec<_> {
            (0..storage)
                .map(|texel: u32| Taps::new(texel.min(to - 1), from, to, sampling))
                .collect()
        };
        let columns = taps(size.x, self.picture.x, self.storage.x);
        let rows = taps(size.y, self.picture.y, self.storage.y);
        let source = pixels.as_chunks::<4>().0;
        let mut result = Vec::with_capacity(columns.len() * rows.len() * 4);
        for row in &rows {
            for column in &columns {
                let mut sum = [0.5; 4];
                for &(y, row_weight) in &row.0 {
                    for &(x, weight) in &column.0 {
                        for (total, channel) in sum.iter_mut().zip(source[y * size.x as usize + x])
                        {
                            *total += f32::from(channel) * weight * row_weight;
                        }
                    }
                }
                result.extend(sum.map(|total| total as u8));
            }
        }
        result
    }
}

/// The source texels that make one new texel along one axis, with their weights.
struct Taps(Vec<(usize, f32)>);

impl Taps {
    fn new(texel: u32, from: u32, to: u32, sampling: Sampling) -> Self {
        let step = f64::from(from) / f64::from(to);
        let center = (f64::from(texel) + 0.5) * step;
        if from == to || sampling.filter == Filter::Nearest {
            return Self(vec![(center as usize, 1.0)]);
        }
        // A tent, which is bilinear filtering when enlarging and takes in every texel when shrinking.
        let radius = step.max(1.0);
        let tap = |at: i64| {
            let inside = match sampling.wrap {
                Wrap::Repeat => at.rem_euclid(from.into()),
                _ => at.clamp(0, i64::from(from) - 1),
            };
            (
                inside as usize,
                (1.0 - (at as f64 + 0.5 - center).abs() / radius) as f32,
            )
        };
        let reach = (center - radius).floor() as i64..=(center + radius) as i64;
        let mut taps: Vec<_> = reach.map(tap).filter(|&(_, weight)| weight > 0.0).collect();
        let total: f32 = taps.iter().map(|(_, weight)| weight).sum();
        for (_, weight) in taps.iter_mut() {
            *weight /= total;
        }
        Self(taps)
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;
    use crate::gl::{Api, Extensions};

    #[test]
    fn padding_repeats_the_edge() {
        let fit = Fit::of(
            uvec2(3, 1),
            Sampling::LINEAR,
            &Caps::modest(Api::Es1, Extensions::Ignore),
        );
        let pixels = [[1; 4], [2; 4], [3; 4]].concat();
        assert_eq!(
            fit.apply(&pixels, uvec2(3, 1), Sampling::LINEAR),
            [[1; 4], [2; 4], [3; 4], [3; 4]].concat()
        );
    }

    #[test]
    fn an_image_past_the_limit_is_averaged_down() {
        let size = uvec2(8192, 1);
        let sampling = Sampling::LINEAR.repeating();
        let fit = Fit::of(size, sampling, &Caps::modest(Api::Es2, Extensions::Use));
        let stripes = [[0; 4], [200; 4]].concat().repeat(4096);
        assert_eq!(fit.apply(&stripes, size, sampling), vec![100; 4096 * 4]);
    }
}
