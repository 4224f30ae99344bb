//! A joint's pose, in 16 bits a number.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2};

use crate::Motion;

/// The top three rows of a matrix.
pub type Rows = [[f32; 4]; 3];

const ZERO: f32 = 32768.0;

crate::wire! {
    /// What a joint does to the vertices that it pulls: the top three rows of a matrix. Each number
    /// counts from 32,768, in steps that the command gives.
    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    pub struct Joint {
        /// At the previous tick.
        pub before: [u16; 12],
        /// At this tick.
        pub now: [u16; 12],
    }
}

impl Joint {
    /// The steps that suit `matrices`: one for their axes, and one for their translations. Each is
    /// a power of two, so it seldom changes from one tick to the next.
    pub fn steps(matrices: &[Motion<Mat4>]) -> Vec2 {
        let mut most = [0_u32; 16];
        for matrix in matrices.iter().flat_map(|it| [&it.before, &it.now]) {
            for (most, number) in most.iter_mut().zip(matrix.as_ref()) {
                *most = number.abs().to_bits().max(*most);
            }
        }
        let step = |bits: &[u32]| {
            let most = bits.iter().copied().max().unwrap_or(0);
            f32::from_bits(most & 0x7f80_0000).max(1e-20) / (ZERO / 2.0)
        };
        Vec2::new(step(&most[..12]), step(&most[12..15]))
    }

    /// The nearest to `matrix`.
    #[inline]
    pub fn new(matrix: &Motion<Mat4>, steps: Vec2) -> Self {
        let scale = steps.recip();
        let pack = |matrix: &Mat4| {
            let numbers: &[f32; 16] = matrix.as_ref();
            std::array::from_fn(|at| {
                let scale = if at % 4 == 3 { scale.y } else { scale.x };
                (numbers[at % 4 * 4 + at / 4] * scale + (ZERO + 0.5)) as u16
            })
        };
        Self {
            before: pack(&matrix.before),
            now: pack(&matrix.now),
        }
    }

    /// Its matrix, `fraction` of the way from the previous tick to this one.
    #[inline]
    pub fn rows(&self, steps: Vec2, fraction: f32) -> Rows {
        let steps = [steps.x, steps.x, steps.x, steps.y];
        std::array::from_fn(|row| {
            std::array::from_fn(|column| {
                let before = f32::from(self.before[row * 4 + column]);
                let now = f32::from(self.now[row * 4 + column]);
                (now + (before - now) * (1.0 - fraction) - ZERO) * steps[column]
            })
        })
    }
}
