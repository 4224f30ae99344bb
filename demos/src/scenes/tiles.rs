//! A scrolling map of two layers, under a panel of text that changes.

use tickreel::prelude::*;
use tickreel::tiles::{Grid, MapData, Orientation, Tile, TileMap};

use super::BACKGROUND;

const LINES: u64 = 20;

/// The scene.
#[derive(Debug)]
pub struct Tiles {
    map: TileMap,
    center: Smooth<Vec2>,
}

impl Tiles {
    /// A square map of about `count` cells. Its upper layer has a tile in every fourth.
    pub fn with(cx: &mut Context, count: u32) -> Result<Self> {
        let side = count.isqrt().max(64);
        let grid = Grid::new(
            Orientation::Orthogonal,
            UVec2::splat(16),
            UVec2::splat(side),
        );
        let mut map = MapData::new(grid);
        let image = Image::from_fn(UVec2::splat(64), |at| {
            let shade = Color::hex(0x2d6a4f).lerp(
                Color::hex(0xd8b26e),
                (at.y / 16 * 4 + at.x / 16) as f32 / 15.0,
            );
            let is_rim = (at % 16).min_element() == 0;
            shade.lerp(Color::BLACK, if is_rim { 0.3 } else { 0.0 })
        });
        map.add_tileset(&image, UVec2::splat(16))?;
        let layers = ["ground", "things"].map(|name| map.add_layer(name));
        for index in 0..side * side {
            let cell = uvec2(index % side, index / side);
            let kind = cell.x * 7 + cell.y * 13;
            map.set(layers[0], cell.as_ivec2(), Some(Tile::new(kind % 8)))?;
            let thing = kind.is_multiple_of(4).then(|| Tile::new(8 + kind / 4 % 8));
            map.set(layers[1], cell.as_ivec2(), thing)?;
        }
        Ok(Self {
            map: TileMap::new(cx, map, Sampling::NEAREST)?,
            center: Smooth::new(cx.size() / 2.0),
        })
    }
}

impl Game for Tiles {
    fn new(cx: &mut Context) -> Result<Self> {
        Self::with(cx, 65_536)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let room = self.map.bounds().size() - cx.size();
        let way = (vec2(3.0, 2.0) * cx.tick().0 as f32) % (room * 2.0);
        let corner = room - (way - room).abs();
        self.center.set(cx.tick(), corner + cx.size() / 2.0);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(BACKGROUND);
        self.map
            .draw(&mut frame.canvas_with(self.center.map(Camera2d::at)));
        let tick = frame.tick().0;
        let mut hud = frame.canvas();
        hud.rect(Rect::new(8.0, 8.0, 256.0, 216.0), Color::BLACK.faded(0.6));
        for line in 0..LINES {
            hud.debug_text(
                format_args!(
                    "UNIT_{line:02}_HEALTH_{:05}_GOLD_{:04}",
                    tick + line,
                    tick % 9999
                ),
                DebugText::new(8.0),
                vec2(16.0, 16.0 + line as f32 * 10.0),
            );
        }
    }
}
