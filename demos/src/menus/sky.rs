//! The night behind the menus.

use tickreel::prelude::*;

pub(super) fn draw(frame: &mut Frame) {
    let size = frame.size();
    let seconds = frame.tick().0 as f32 / 60.0;
    let unit = size.min_element() / 480.0;
    let canvas = &mut frame.canvas();
    let shades = [0x0d1030, 0x0d1030, 0x6b3f7a, 0x6b3f7a].map(Color::hex);
    canvas.shaded_polygon(
        Rect::at(Vec2::ZERO, size).corners().into_iter().zip(shades),
        Color::WHITE,
    );
    for star in (0..70).map(|star| star as f32) {
        let at = vec2(
            (star * 0.618_034).fract(),
            (star * star * 0.137_51).fract() * 0.75,
        ) * size;
        let glow = 0.55 + 0.35 * math::sin(seconds * 1.5 + star);
        canvas.circle(
            at,
            unit * (0.8 + star % 3.0 * 0.45),
            Color::hex(0xfff3d6).faded(glow),
        );
    }
    for (radius, opacity) in [(62.0, 0.05), (46.0, 0.08), (32.0, 1.0)] {
        canvas.circle(
            size * vec2(0.88, 0.12),
            radius * unit,
            Color::hex(0xfff3d6).faded(opacity),
        );
    }
    for (depth, color) in [(1.0, 0x3b2d66), (2.0, 0x27204d), (3.0, 0x161536)] {
        let ridge = (0..=64).map(|step| {
            let x = size.x * step as f32 / 64.0;
            let along = x / unit / 110.0 + seconds * depth * 0.04 + depth * 2.0;
            vec2(
                x,
                size.y
                    - unit
                        * (150.0 - depth * 34.0
                            + 20.0 * math::sin(along)
                            + 8.0 * math::sin(along * 2.3)),
            )
        });
        canvas.polygon(ridge.chain([size, size.with_x(0.0)]), Color::hex(color));
    }
}
