//! A crowd that chases a moving target over a large map.

use tickreel::actor::{Actor, Actors};
use tickreel::prelude::*;
use tickreel::tiles::{FlowField, Legend, MapData, Obstacles, Paths, TileMap};

const WALL: Mask = Mask::bit(0);
const SIDE: i32 = 256;

/// The scene.
#[derive(Debug)]
pub struct Chase {
    map: TileMap,
    paths: Paths,
    flow: FlowField,
    actors: Actors<()>,
    target: Smooth<Vec2>,
}

impl Chase {
    /// With `count` actors, anywhere on the map.
    pub fn with(cx: &mut Context, count: u32) -> Result<Self> {
        let mut random = Random::new(1);
        let mut cell = |x: i32, y: i32| {
            if x % 8 == 0 && y % 16 > 3 || random.chance(0.05) {
                '#'
            } else {
                '.'
            }
        };
        let rows =
            Vec::from_iter((0..SIDE).map(|y| String::from_iter((0..SIDE).map(|x| cell(x, y)))));
        let legend = Legend::new(
            Image::filled(UVec2::splat(16), Color::hex(0x446688)),
            UVec2::splat(16),
        );
        let map = MapData::from_rows(&legend.tile('#', 0, WALL), rows.iter().map(String::as_str))?;
        let chaser = Actor::new((), Vec2::splat(8.0))
            .look(Sprite::solid(Color::hex(0xffaa44)).size(Vec2::splat(8.0)));
        let mut actors = Actors::with_capacity(count as usize);
        let cells = std::iter::repeat_with(|| ivec2(random.int(0..SIDE), random.int(0..SIDE)));
        for cell in cells
            .filter(|&cell| map.types_at(cell) != WALL)
            .take(count as usize)
        {
            actors.spawn(chaser.at(map.grid().rect(cell).center()));
        }
        actors.end_tick();
        Ok(Self {
            paths: Paths::new(&map, |types| (types != WALL).then_some(1))?,
            map: TileMap::new(cx, map, Sampling::NEAREST)?,
            flow: FlowField::new(),
            actors,
            target: Smooth::new(Vec2::ZERO),
        })
    }

    /// How far the actors are from the target, on average.
    pub fn distance(&self) -> f32 {
        let each = self
            .actors
            .iter(Mask::ALL)
            .map(|it| it.position.get().distance(self.target.get()));
        each.sum::<f32>() / self.actors.count(Mask::ALL) as f32
    }
}

impl Game for Chase {
    fn new(cx: &mut Context) -> Result<Self> {
        Self::with(cx, 1000)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let round = Vec2::from_angle(cx.tick().0 as f32 * 0.01) * 150.0;
        self.target
            .set(cx.tick(), self.map.bounds().center() + round);
        self.flow.follow(&self.paths, self.target.get(), 4096);
        self.actors.update_among(|actor, neighbours, _| {
            let way = self
                .flow
                .direction(&self.paths, actor.position.get())
                .unwrap_or_default();
            actor.velocity = (way + neighbours.separation(12.0, Mask::ALL)) * 90.0;
            actor.slide(cx, &self.map, Obstacles::solid(WALL), drop);
        });
        self.actors.end_tick();
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let canvas = &mut frame.canvas_with(Camera2d::at(self.map.bounds().center()));
        self.map.draw(canvas);
        self.actors.draw(canvas, Mask::ALL);
        canvas.sprite(
            Sprite::solid(Color::WHITE).size(Vec2::splat(12.0)),
            self.target,
        );
    }
}
