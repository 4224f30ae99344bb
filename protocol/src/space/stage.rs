//! The coordinate system that a frame is drawn in, whatever the surface's size.

use glam::{UVec2, Vec2};

use super::Rect;

crate::wire! {
    /// How a stage is laid on a surface of another size.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Scaling {
        /// As large as shows all of it, with black bars on two sides.
        #[default]
        Fit,
        /// As small as covers the surface, cropped on two sides.
        Fill,
        /// The largest whole multiple that fits; as `Fit` if none does.
        Integer,
        /// Stretched over the surface.
        Stretch,
    }

    /// A virtual resolution. Viewports, scissors and pointers are measured in its units.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Stage {
        /// The width and height.
        pub size: Vec2,
        /// How it meets the surface.
        pub scaling: Scaling,
    }
}

impl Stage {
    /// The whole pixels that the stage covers on a surface, from its top left.
    #[doc(hidden)]
    pub fn place(self, surface: UVec2) -> Rect {
        let surface = surface.as_vec2();
        let ratio = surface / self.size.max(Vec2::splat(1e-3));
        let fit = ratio.min_element();
        let scale = match self.scaling {
            Scaling::Integer if fit >= 1.0 => Vec2::splat(fit.floor()),
            Scaling::Fit | Scaling::Integer => Vec2::splat(fit),
            Scaling::Fill => Vec2::splat(ratio.max_element()),
            Scaling::Stretch => ratio,
        };
        let size = (self.size * scale).round().max(Vec2::ONE);
        Rect::at(((surface - size) * 0.5).floor(), size)
    }

    /// The point of the stage under a pixel of the surface.
    #[doc(hidden)]
    pub fn locate(self, surface: UVec2, pixel: Vec2) -> Vec2 {
        let place = self.place(surface);
        (pixel - place.min) * (self.size / place.size())
    }
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::*;

    #[test]
    fn each_scaling_places_the_stage_as_named() {
        let place = |scaling| {
            Stage {
                size: vec2(320.0, 180.0),
                scaling,
            }
            .place(uvec2(800, 600))
        };
        assert_eq!(place(Scaling::Fit), Rect::new(0.0, 75.0, 800.0, 450.0));
        assert_eq!(
            place(Scaling::Integer),
            Rect::new(80.0, 120.0, 640.0, 360.0)
        );
        assert_eq!(place(Scaling::Fill), Rect::new(-134.0, 0.0, 1067.0, 600.0));
        assert_eq!(place(Scaling::Stretch), Rect::new(0.0, 0.0, 800.0, 600.0));
    }

    #[test]
    fn a_pixel_is_located_past_the_bars() {
        let stage = Stage {
            size: vec2(320.0, 180.0),
            scaling: Scaling::Integer,
        };
        assert_eq!(
            stage.locate(uvec2(800, 600), vec2(100.0, 130.0)),
            vec2(10.0, 5.0)
        );
    }
}
