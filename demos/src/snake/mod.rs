//! Snake: eat every apple, in a garden whose edges join.

mod body;
mod levels;

use std::collections::VecDeque;

use tickreel::arcade::{Arcade, Outcome, Progress};
use tickreel::input::{Actions, PadAxis};
use tickreel::prelude::*;
use tickreel::sprite::{Burst, Particles};
use tickreel::tiles::TileMap;

use self::body::Body;
use self::levels::{CELL, HEDGE};
use crate::props::{self, STAGE};
use crate::synth::{Wave, tune};

const RED: Color = Color::hex(0xef3e4a);

/// The game.
#[derive(Debug)]
pub struct Snake {
    map: TileMap,
    body: Body,
    /// Turns that are waiting for the next cells, so that two quick ones both count.
    turns: VecDeque<IVec2>,
    apples: Vec<Vec2>,
    particles: Particles,
    disc: Texture,
    lawn: Texture,
    munch: Sound,
    crash: Sound,
    fanfare: Sound,
}

impl Snake {
    fn steer(&mut self, actions: &Actions<IVec2>) {
        for way in [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y] {
            let last = self.turns.back().copied().unwrap_or(self.body.heading());
            if actions.get(way).pressed() && way.dot(last) == 0 && self.turns.len() < 3 {
                self.turns.push_back(way);
            }
        }
    }

    fn center(&self, cell: IVec2) -> Vec2 {
        self.map
            .wrapping()
            .wrap(self.map.grid().rect(cell).center())
    }

    fn splash(&mut self, at: Vec2, color: Color) {
        let burst = Burst::new(Sprite::new(self.disc).size(Vec2::splat(7.0)))
            .speed(30.0..130.0)
            .drag(3.0)
            .life(0.3..0.7);
        self.particles
            .emit(&burst.scale(1.0, 0.2).color(color, color), at, 24);
    }
}

impl Arcade for Snake {
    type Action = IVec2;

    const ACCENT: Color = Color::hex(0xc7f464);
    const HINT: &str = "Eat every apple. Gaps lead round the back.";

    fn config() -> Config {
        Config::new().title("Snake").stage(STAGE, Scaling::Fit)
    }

    fn controls() -> Actions<IVec2> {
        Actions::new()
            .dead_zone(0.2)
            .with(IVec2::NEG_X, "Left", props::way(PadAxis::LeftX, false))
            .with(IVec2::X, "Right", props::way(PadAxis::LeftX, true))
            .with(IVec2::NEG_Y, "Up", props::way(PadAxis::LeftY, false))
            .with(IVec2::Y, "Down", props::way(PadAxis::LeftY, true))
    }

    fn new(cx: &mut Context) -> Result<Self> {
        let lawn = Image::from_fn(UVec2::splat(2), |at| {
            Color::hex(if at.x == at.y { 0xaad751 } else { 0x9fce48 })
        });
        Ok(Self {
            map: TileMap::new(cx, levels::load(1)?, Sampling::NEAREST)?,
            body: Body::new(IVec2::ZERO),
            turns: VecDeque::with_capacity(4),
            apples: Vec::new(),
            particles: Particles::new(256, cx.random().fork()),
            disc: props::disc(cx)?,
            lawn: cx.texture(&lawn, Sampling::NEAREST.repeating())?,
            munch: tune(cx, "munch", Wave::Square, &[3.0, 10.0], 0.05, 2.0)?,
            crash: tune(cx, "crash", Wave::Noise, &[10.0], 0.5, -24.0)?,
            fanfare: props::fanfare(cx)?,
        })
    }

    fn start(&mut self, cx: &mut Context, progress: &Progress, retry: bool) -> Result<()> {
        if !retry {
            let map = TileMap::new(cx, levels::load(progress.level)?, Sampling::NEAREST)?;
            std::mem::replace(&mut self.map, map).destroy(cx)?;
            self.apples = self
                .map
                .objects()
                .filter(|object| object.class == "apple")
                .map(|apple| apple.position)
                .collect();
        }
        let head = self
            .map
            .objects()
            .find(|object| object.class == "head")
            .ok_or("the level has no `S`")?;
        self.body = Body::new(self.map.grid().cell_at(head.position));
        self.turns.clear();
        Ok(())
    }

    fn tick(
        &mut self,
        cx: &mut Context,
        actions: &Actions<IVec2>,
        progress: &mut Progress,
    ) -> Result<Outcome> {
        self.idle(cx);
        self.steer(actions);
        if !self
            .body
            .glide(cx.tick(), (5.0 + progress.level as f32) * cx.dt())
        {
            return Ok(Outcome::Playing);
        }

        let here = self.center(self.body.head());
        cx.watch("head", here);
        cx.watch("apples", self.apples.len());
        cx.check(
            !self.map.types_at(self.body.head()).intersects(HEDGE),
            "the head is in no hedge",
        );
        if let Some(eaten) = self.apples.iter().position(|&apple| apple == here) {
            self.apples.remove(eaten);
            self.body.grow(3);
            self.splash(here, RED);
            progress.score += 10 * progress.level;
            cx.audio().play(if self.apples.is_empty() {
                self.fanfare
            } else {
                self.munch
            })?;
            if self.apples.is_empty() {
                return Ok(if progress.level == levels::COUNT {
                    Outcome::GameWon
                } else {
                    Outcome::LevelWon
                });
            }
        }

        let next = self.body.head() + self.turns.pop_front().unwrap_or(self.body.heading());
        if self.map.types_at(next).intersects(HEDGE)
            || self
                .body
                .taken()
                .any(|cell| self.center(cell) == self.center(next))
        {
            self.splash(here, Color::WHITE);
            cx.audio().play(self.crash)?;
            return Ok(Outcome::LifeLost);
        }
        self.body.step(next);
        Ok(Outcome::Playing)
    }

    fn idle(&mut self, cx: &mut Context) {
        self.particles.tick(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x143d2b));
        let garden = self.map.bounds();
        frame.viewport(garden.moved(vec2(0.0, CELL)), |frame| {
            let mut canvas = frame.canvas();
            let squares = Rect::at(Vec2::ZERO, garden.size() / CELL);
            canvas.sprite(
                Sprite::new(self.lawn).region(squares).size(garden.size()),
                garden.center(),
            );
            self.map.draw(&mut canvas);

            let disc = Sprite::new(self.disc);
            let swell = math::sin((canvas.tick().0 % 60) as f32 * math::TAU / 60.0);
            for &apple in &self.apples {
                canvas.sprite(
                    disc.size(vec2(15.0, 6.0)).tint(Color::BLACK.faded(0.2)),
                    apple + vec2(0.0, 7.0),
                );
                canvas.sprite(disc.size(vec2(16.0 + swell, 15.0 - swell)).tint(RED), apple);
                canvas.sprite(
                    disc.size(vec2(3.0, 5.0))
                        .angle(0.6)
                        .tint(Color::WHITE.faded(0.7)),
                    apple - vec2(3.5, 2.5),
                );
                canvas.sprite(
                    disc.size(vec2(8.0, 4.0))
                        .angle(-0.6)
                        .tint(Color::hex(0x2f8049)),
                    apple + vec2(3.0, swell - 8.0),
                );
            }
            self.body.draw(&mut canvas, self.disc, self.map.wrapping());
            self.particles.draw(&mut canvas);
        });
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}
