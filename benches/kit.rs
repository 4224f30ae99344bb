//! How the 2D kit's costs grow with a map's size and with the number of actors.

use std::time::Instant;

use tickreel::actor::{Actor, Actors};
use tickreel::camera::Wrapping;
use tickreel::prelude::*;
use tickreel::testing::Harness;
use tickreel::tiles::{Grid, MapData, Orientation, Tile, TileMap};

const ROUNDS: usize = 9;

/// An 800x600 view of 16-pixel tiles, scrolling diagonally round a map that wraps.
struct Scroll(TileMap);

impl Scroll {
    fn over(cx: &mut Context, side: i32) -> Result<Self> {
        let mut map = MapData::new(Grid::new(
            Orientation::Orthogonal,
            UVec2::splat(16),
            UVec2::splat(side as u32),
        ));
        map.add_tileset(
            &Image::filled(UVec2::splat(64), Color::WHITE),
            UVec2::splat(16),
        )?;
        map.set_wrapping(true, true);
        let layer = map.add_layer("ground");
        for index in 0..side * side {
            map.set(
                layer,
                ivec2(index % side, index / side),
                Some(Tile::new(cx.random().next_u32() % 16)),
            )?;
        }
        Ok(Self(TileMap::new(cx, map, Sampling::NEAREST)?))
    }
}

impl Game for Scroll {
    fn new(cx: &mut Context) -> Result<Self> {
        Self::over(cx, 64)
    }

    fn tick(&mut self, _: &mut Context) -> Result<()> {
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let center = self
            .0
            .wrapping()
            .wrap(vec2(3.0, 2.0) * frame.tick().0 as f32);
        self.0.draw(&mut frame.canvas_with(Camera2d::at(center)));
    }
}

/// Actors of 8x8, one to each 400 square units, that all move and all collide with each other.
struct Crowd(Actors<u32>);

impl Crowd {
    fn of(cx: &mut Context, count: usize) -> Self {
        let side = (count as f32 * 400.0).sqrt();
        let mut actors = Actors::with_capacity(count);
        let random = cx.random();
        actors.set_wrapping(Wrapping::new(Vec2::splat(side)));
        let template = Actor::new(0, Vec2::splat(8.0)).masks(Mask::ALL, Mask::ALL);
        for _ in 0..count {
            actors.spawn(
                template
                    .at(vec2(random.unit(), random.unit()) * side)
                    .velocity(random.direction() * 60.0),
            );
        }
        Self(actors)
    }
}

impl Game for Crowd {
    fn new(cx: &mut Context) -> Result<Self> {
        Ok(Self::of(cx, 1000))
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.0.update(|actor, _| actor.fly(cx));
        self.0.collide(cx.tick(), |actor, _, _| actor.data += 1);
        self.0.end_tick();
        Ok(())
    }

    fn draw(&self, _: &mut Frame) {}
}

/// Prints the least time for a tick of each game, taking turns, and their ratio.
fn compare<G: Game>(what: &str, mut games: [(Harness<G>, u64); 2]) {
    let mut best = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        for ((game, ticks), best) in games.iter_mut().zip(&mut best) {
            let start = Instant::now();
            game.step(*ticks);
            *best = best.min(start.elapsed().as_secs_f64() * 1e6 / *ticks as f64);
        }
    }
    println!(
        "| {what} | {:.1} | {:.1} | {:.2} |",
        best[0],
        best[1],
        best[1] / best[0]
    );
}

fn main() {
    println!("| Microseconds a tick | Small | Large | Ratio |\n|---|---|---|---|");
    let scroll = |side| {
        (
            Harness::setup()
                .constructor(move |cx| Scroll::over(cx, side))
                .start(),
            1024,
        )
    };
    compare(
        "Scrolling 64x64 and 4096x4096 tiles",
        [64, 4096].map(scroll),
    );
    let crowd = |count| {
        (
            Harness::setup()
                .constructor(move |cx| Ok(Crowd::of(cx, count)))
                .start(),
            20_000 / count as u64,
        )
    };
    compare(
        "1,000 and 10,000 colliding actors",
        [1000, 10_000].map(crowd),
    );
}
