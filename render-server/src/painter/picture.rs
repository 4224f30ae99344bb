//! A picture read back from the screen.

use glam::UVec2;

/// RGBA pixels with straight alpha, top row first.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The width and height.
    pub size: UVec2,
    /// Four bytes a pixel.
    pub pixels: Vec<u8>,
}

impl Picture {
    /// From what GL reads: premultiplied, and bottom row first.
    pub(super) fn from_screen(size: UVec2, screen: &[u8]) -> Self {
        let mut pixels = Vec::with_capacity(screen.len());
        for row in screen.rchunks_exact(size.x as usize * 4) {
            pixels.extend_from_slice(row);
        }
        for [color @ .., alpha] in pixels
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .filter(|pixel| pixel[3] != u8::MAX)
        {
            let alpha = u32::from(*alpha);
            *color = color.map(|channel| {
                (u32::from(channel) * 255 + alpha / 2)
                    .checked_div(alpha)
                    .map_or(0, |value| value.min(255) as u8)
            });
        }
        Self { size, pixels }
    }

    /// The pixel `x` from the left and `y` from the top.
    ///
    /// # Panics
    /// If there is no such pixel.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.size.x, "column {x} is outside the picture");
        self.pixels.as_chunks().0[y as usize * self.size.x as usize + x as usize]
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}x{})", self.size.x, self.size.y)
    }
}
