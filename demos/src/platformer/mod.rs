//! A platformer on Tiled maps: run, jump and climb to the flag. F1 shows boxes and tiles.

mod cast;
mod hero;
mod scenery;

use tickreel::actor::{ActorId, Actors};
use tickreel::arcade::{Arcade, Outcome, Progress};
use tickreel::asset::Embedded;
use tickreel::camera::Rig;
use tickreel::input::{Actions, Binding, PadAxis, PadButton};
use tickreel::prelude::*;
use tickreel::sprite::{Burst, Particles};
use tickreel::tiles::{MapData, TileHit, TileMap};

use self::cast::{Cast, FOE, Role};
use self::hero::Hero;
use self::scenery::Scenery;
use crate::props::{self, STAGE};
use crate::synth::{Wave, tune};

const SOLID: Mask = Mask::bit(0);
const LEDGE: Mask = Mask::bit(1);
const LADDER: Mask = Mask::bit(2);
const COIN: Mask = Mask::bit(3);
const HARM: Mask = Mask::bit(4);
const GOAL: Mask = Mask::bit(5);
const LEVELS: u32 = 2;

/// What the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Move {
    Left,
    Right,
    Up,
    Down,
    Jump,
}

/// The game.
#[derive(Debug)]
pub struct Platformer {
    map: TileMap,
    cast: Cast,
    actors: Actors<Role>,
    hero: Hero,
    hero_id: Option<ActorId>,
    touched: Vec<TileHit>,
    rig: Rig,
    /// Where the hero was last seen.
    focus: Vec2,
    scenery: Scenery,
    particles: Particles,
    show_boxes: bool,
    coin: Sound,
    stomp: Sound,
    hurt: Sound,
    fanfare: Sound,
}

impl Platformer {
    fn load_map(cx: &mut Context, level: u32) -> Result<TileMap> {
        let mut map: MapData = cx.read(&format!("level{level}.tmx"))?;
        map.assign_types(|kind| match kind.class.as_str() {
            "solid" => SOLID,
            "ledge" => LEDGE,
            "ladder" => LADDER,
            "ladder top" => LADDER | LEDGE,
            "coin" => COIN,
            "harm" => HARM,
            "goal" => GOAL,
            _ => Mask::NONE,
        });
        Ok(TileMap::new(cx, map, Sampling::NEAREST)?)
    }

    /// Picks up the coins that the hero has touched, and returns the types of all such tiles.
    fn collect(&mut self, cx: &mut Context, body: Rect, progress: &mut Progress) -> Result<Mask> {
        let mut types = Mask::NONE;
        for hit in self.touched.drain(..) {
            let cell = self.map.grid().rect(hit.cell);
            // Spikes and water fill only the bottom of their cells.
            if !hit.types.intersects(HARM) || body.overlaps(cell.grown(-3.0).moved(vec2(0.0, 6.0)))
            {
                types |= hit.types;
            }
            if hit.types.intersects(COIN) {
                self.map.set(hit.layer, hit.cell, None)?;
                self.particles.emit(&sparks(0xffd93b), cell.center(), 8);
                cx.audio().play(self.coin)?;
                progress.score += 10;
            }
        }
        Ok(types)
    }
}

fn sparks(color: u32) -> Burst {
    let square = Sprite::solid(Color::hex(color)).size(Vec2::splat(2.0));
    Burst::new(square)
        .speed(30.0..90.0)
        .gravity(vec2(0.0, 200.0))
        .life(0.3..0.7)
        .color(Color::WHITE, Color::WHITE)
}

impl Arcade for Platformer {
    type Action = Move;

    const HINT: &str = "Arrows to run and climb, Space to jump";

    fn config() -> Config {
        macro_rules! embed {
            ($($name:literal),*) => { Embedded::new()$(.file($name, &include_bytes!(concat!("../../assets/platformer/", $name))[..]))* };
        }
        let assets = embed!(
            "level1.tmx",
            "level2.tmx",
            "tiles.tsx",
            "tiles.png",
            "cast.json",
            "cast.png"
        );
        Config::new()
            .title("Fox Trot")
            .stage(STAGE, Scaling::Fit)
            .assets(assets)
    }

    fn controls() -> Actions<Move> {
        let corner = |x, width| [Binding::Touch(Rect::new(x, 150.0, width, 150.0))];
        Actions::new()
            .dead_zone(0.2)
            .with(
                Move::Left,
                "Left",
                props::way(PadAxis::LeftX, false)
                    .into_iter()
                    .chain(corner(0.0, 70.0)),
            )
            .with(
                Move::Right,
                "Right",
                props::way(PadAxis::LeftX, true)
                    .into_iter()
                    .chain(corner(70.0, 90.0)),
            )
            .with(Move::Up, "Up", props::way(PadAxis::LeftY, false))
            .with(Move::Down, "Down", props::way(PadAxis::LeftY, true))
            .with(
                Move::Jump,
                "Jump",
                [Key::Space.into(), PadButton::South.into()]
                    .into_iter()
                    .chain(corner(260.0, 140.0)),
            )
    }

    fn new(cx: &mut Context) -> Result<Self> {
        Ok(Self {
            map: Self::load_map(cx, 1)?,
            cast: Cast::load(cx)?,
            actors: Actors::default(),
            hero: Hero::default(),
            hero_id: None,
            touched: Vec::with_capacity(32),
            rig: Rig::new(),
            focus: Vec2::ZERO,
            scenery: Scenery::new(cx)?,
            particles: Particles::new(256, cx.random().fork()),
            show_boxes: false,
            coin: tune(cx, "coin", Wave::Square, &[14.0, 19.0], 0.07, 0.0)?,
            stomp: tune(cx, "stomp", Wave::Square, &[-5.0], 0.15, -12.0)?,
            hurt: tune(cx, "hurt", Wave::Square, &[2.0, -2.0, -7.0], 0.16, -3.0)?,
            fanfare: props::fanfare(cx)?,
        })
    }

    fn start(&mut self, cx: &mut Context, progress: &Progress, retry: bool) -> Result<()> {
        if !retry {
            std::mem::replace(&mut self.map, Self::load_map(cx, progress.level)?).destroy(cx)?;
        }
        self.rig = Rig::new()
            .lag(0.15)
            .dead_zone(vec2(12.0, 40.0))
            .offset(vec2(24.0, -16.0))
            .bounds(self.map.bounds());
        self.rig.set_zoom(1.5);
        self.hero = Hero::default();
        self.actors.remove_all(Mask::ALL);
        for object in self.map.objects() {
            let id = self.actors.spawn(self.cast.instance(object)?);
            if object.class == "hero" {
                self.hero_id = Some(id);
                self.rig.follow(cx, object.position);
            }
        }
        self.actors.end_tick();
        Ok(())
    }

    fn tick(
        &mut self,
        cx: &mut Context,
        actions: &Actions<Move>,
        progress: &mut Progress,
    ) -> Result<Outcome> {
        self.show_boxes ^= cx.input().key(Key::F1).pressed();
        self.actors
            .update(|actor, _| cast::act(actor, cx, &self.map));
        let hero = self
            .hero_id
            .and_then(|id| self.actors.get_mut(id))
            .ok_or("the level has no hero")?;
        self.hero.control(
            hero,
            cx,
            actions,
            (&self.map, &self.cast),
            &mut self.touched,
        )?;
        let body = hero.bounds();
        let falling = hero.velocity.y > 0.0;
        let touched = self.collect(cx, body, progress)?;
        cx.watch("hero", body.center());
        cx.watch("score", progress.score);
        let in_a_wall = self.map.tiles_in(body.grown(-1.0), SOLID).next().is_some();
        cx.check(!in_a_wall, "the hero is in no wall");

        let mut caught = false;
        let mut stomped = false;
        self.actors.collide(cx.tick(), |hero, foe, _| {
            if falling && hero.bounds().max.y < foe.bounds().center().y + 3.0 {
                self.particles
                    .emit(&sparks(0xc77dff), foe.bounds().center(), 16);
                hero.velocity.y = -210.0;
                stomped = true;
                foe.remove();
            } else {
                caught = true;
            }
        });
        if stomped {
            progress.score += 50;
            self.rig.shake(1.5, 0.15);
            cx.audio().play(self.stomp)?;
        }
        self.idle(cx);
        self.actors
            .set_active_zone(Some(self.rig.visible(cx).grown(32.0)));
        self.actors.end_tick();

        if caught || touched.intersects(HARM) || body.min.y > self.map.bounds().max.y {
            self.particles.emit(&sparks(0xff8c42), body.center(), 40);
            self.actors.remove_all(cast::HERO);
            self.rig.shake(4.0, 0.4);
            cx.audio().play(self.hurt)?;
            return Ok(Outcome::LifeLost);
        }
        if touched.intersects(GOAL) {
            progress.score += 200;
            cx.audio().play(self.fanfare)?;
            return Ok(if progress.level == LEVELS {
                Outcome::GameWon
            } else {
                Outcome::LevelWon
            });
        }
        Ok(Outcome::Playing)
    }

    fn idle(&mut self, cx: &mut Context) {
        self.particles.tick(cx);
        if let Some(hero) = self.hero_id.and_then(|id| self.actors.get(id)) {
            self.focus = hero.position.get();
        }
        self.rig.follow(cx, self.focus);
    }

    fn draw(&self, frame: &mut Frame) {
        self.scenery.draw_sky(frame);
        let canvas = &mut frame.canvas_with(self.rig.camera());
        self.scenery.draw(canvas);
        self.map.draw(canvas);
        self.actors.draw(canvas, FOE | cast::HERO);
        self.particles.draw(canvas);
        if self.show_boxes {
            self.actors.draw_debug(canvas, Some(&self.map));
        }
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}
