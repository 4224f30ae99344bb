//! Benchmark scenes that draw as games do. `benches/peers/` has the same for other engines.

mod chase;
mod crowd;
mod level;
mod tiles;
mod varied;

pub use chase::Chase;
pub use crowd::Crowd;
pub use level::Level;
pub use tiles::Tiles;
pub use varied::Varied;

use tickreel::prelude::*;

const BACKGROUND: Color = Color::hex(0x14182b);

/// The configuration for a scene of `count` things.
pub fn config_for(count: u32) -> Config {
    Config::new()
        .title("Scene")
        .frame_capacity((count as usize * 80).max(4 << 20))
}

/// Four rows of four cells, each 16 texels wide and holding a star of its own.
fn sheet(cx: &mut Context, color: Color) -> Result<Texture> {
    let image = Image::from_fn(UVec2::splat(64), |at| {
        let points = (at.y / 16 * 4 + at.x / 16) / 2 + 3;
        let from_middle = (at % 16).as_vec2() - 7.5;
        let radius = 6.0 + math::sin(from_middle.to_angle() * points as f32) * 1.5;
        color.faded((radius - from_middle.length()).clamp(0.0, 1.0))
    });
    Ok(cx.texture(&image, Sampling::LINEAR)?)
}

fn cell(number: usize) -> Rect {
    let corner = vec2((number % 4) as f32, (number / 4 % 4) as f32);
    Rect::at(corner * 16.0, Vec2::splat(16.0))
}

/// The `index`th place of `count` on a square grid about the origin, `spacing` apart.
fn on_grid(index: u32, count: u32, spacing: f32) -> Vec3 {
    let side = (count as f32).sqrt().ceil().max(1.0) as u32;
    let at = (uvec2(index % side, index / side).as_vec2() - (side - 1) as f32 / 2.0) * spacing;
    vec3(at.x, 0.0, at.y)
}
