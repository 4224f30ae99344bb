//! A valley in baked evening light: a fly-through, and then a villager who gathers wisps.
//!
//! `art/village/make.py` makes its files with `tickreel model`, `bake` and `track`.

mod valley;
mod villager;

use tickreel::TouchControls;
use tickreel::asset::Embedded;
use tickreel::cutscene::{Timeline, Track};
use tickreel::draw::Shadows;
use tickreel::input::PadButton;
use tickreel::level::{Level, LevelLoad};
use tickreel::model::Models;
use tickreel::physics::World;
use tickreel::prelude::*;

use valley::{HAZE, Valley, WISPS};
use villager::Villager;

const INK: Color = Color::hex(0x1b1830);

/// The game.
#[derive(Debug)]
pub struct Village {
    models: Models,
    loading: LevelLoad,
    walk: Option<Walk>,
}

#[derive(Debug)]
struct Walk {
    world: World,
    valley: Valley,
    villager: Villager,
    touch: TouchControls,
    track: Track,
    timeline: Timeline,
    /// The ticks since the fly-through began.
    flown: u32,
}

impl Village {
    /// Where the villager stands, once the level has loaded.
    pub fn position(&self) -> Option<Vec3> {
        self.walk
            .as_ref()
            .map(|walk| walk.villager.feet(&walk.world).get())
    }

    /// How many wisps have been gathered.
    pub fn gathered(&self) -> usize {
        self.walk.as_ref().map_or(0, |walk| walk.valley.gathered())
    }
}

impl Game for Village {
    fn config() -> Config {
        macro_rules! embed {
            ($($name:literal),*) => { Embedded::new()$(.file($name, &include_bytes!(concat!("../../assets/village/", $name))[..]))* };
        }
        Config::new().title("Village").assets(embed!(
            "village.lvl",
            "land.mdl",
            "land.png",
            "land_lm.png",
            "ground.png",
            "buildings.mdl",
            "buildings_lm.png",
            "oak.mdl",
            "pine.mdl",
            "sails.mdl",
            "villager.gltf",
            "flight.cam",
            "flight.tl"
        ))
    }

    fn new(cx: &mut Context) -> Result<Self> {
        Ok(Self {
            models: Models::new(),
            loading: Level::load(cx, "village.lvl"),
            walk: None,
        })
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(level) = self.loading.poll(cx, &mut self.models) {
            self.walk = Some(Walk::new(cx, &mut self.models, &level?)?);
        }
        self.walk.as_mut().map_or(Ok(()), |walk| walk.tick(cx))
    }

    fn draw(&self, frame: &mut Frame) {
        let Some(walk) = &self.walk else {
            let corner = frame.size() / 2.0 - vec2(120.0, 6.0);
            frame.clear(INK);
            let mut canvas = frame.canvas();
            canvas.rect(Rect::at(corner, vec2(240.0, 12.0)), HAZE.faded(0.2));
            return canvas.rect(
                Rect::at(corner, vec2(240.0 * self.loading.progress(), 12.0)),
                HAZE,
            );
        };
        frame.label("world", |frame| walk.draw_world(frame));
        frame.label("hud", |frame| walk.draw_hud(frame));
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}

impl Walk {
    fn new(cx: &mut Context, models: &mut Models, level: &Level) -> Result<Self> {
        let mut world = World::new();
        let spawn = *level
            .data()
            .spawns
            .first()
            .ok_or("the level has no spawn point")?;
        world.set_gravity(Vec3::NEG_Y * 20.0);
        let valley = Valley::new(cx, models, level, &mut world)?;
        let villager = Villager::new(cx, models, &mut world, spawn)?;
        world.advance(cx.tick(), cx.dt());
        Ok(Self {
            world,
            valley,
            villager,
            touch: TouchControls::new().button(PadButton::South, "JUMP"),
            track: cx.read("flight.cam")?,
            timeline: cx.read("flight.tl")?,
            flown: 0,
        })
    }

    fn is_flying(&self) -> bool {
        self.flown < self.timeline.ticks()
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let steered = !self.is_flying();
        if steered {
            self.touch.tick(cx);
        }
        let input = cx.input();
        if input.key(Key::KeyC).pressed() {
            self.flown = 0;
        } else if input.pressed_keys().next().is_some() || input.taps().next().is_some() {
            self.flown = self.timeline.ticks();
        } else {
            self.flown += u32::from(self.is_flying());
        }
        self.villager.walk(cx, &mut self.world, steered)?;
        self.world.advance(cx.tick(), cx.dt());
        self.villager.look(cx, &self.world);
        let feet = self.villager.feet(&self.world).get();
        cx.watch("villager", feet);
        cx.check(feet.y > -30.0, "the villager is above the world's floor");
        self.valley.tick(cx, &mut self.world, self.villager.body())
    }

    fn draw_world(&self, frame: &mut Frame) {
        let camera = if self.is_flying() {
            self.track.smooth(self.flown, frame.tick())
        } else {
            self.villager.camera()
        };
        let mut scene = frame.scene(camera.map(|camera| camera.depth_range(0.2, 200.0)));
        let ahead =
            camera.map(|camera| camera.eye + camera.axes()[2].with_y(0.0) * 12.0 - Vec3::Y * 2.0);
        scene.shadows(Shadows::around(ahead, 16.0));
        self.valley.draw(&mut scene);
        self.villager.draw(
            &mut scene,
            &self.world,
            self.valley.terrain(),
            self.is_flying(),
        );
    }

    fn draw_hud(&self, frame: &mut Frame) {
        let size = frame.size();
        let mut canvas = frame.canvas();
        let text = DebugText::new(16.0).centered().shadow();
        let foot = vec2(size.x / 2.0, size.y - 28.0).round();
        if let Some(moment) = self.timeline.at(self.flown) {
            for top in [0.0, size.y - 56.0] {
                canvas.rect(Rect::new(0.0, top, size.x, 56.0), INK);
            }
            let caption = match moment.name {
                "VALLEY" => "Evening comes to the valley",
                "MILL" => "The wisps have slipped out of the mill",
                _ => "Bring them home",
            };
            return canvas.debug_text(
                caption,
                text.color(HAZE.faded((moment.tick as f32 / 20.0).min(1.0))),
                foot,
            );
        }
        canvas.rounded_rect(
            Rect::new(16.0, 16.0, WISPS.len() as f32 * 26.0 + 14.0, 36.0),
            18.0,
            INK.faded(0.6),
        );
        for index in 0..WISPS.len() {
            canvas.circle(
                vec2(36.0 + index as f32 * 26.0, 34.0),
                9.0,
                Color::hex(0x8ff0ff).faded(if index < self.valley.gathered() {
                    1.0
                } else {
                    0.2
                }),
            );
        }
        self.touch.draw(&mut canvas);
        let done = self.valley.gathered() == WISPS.len();
        canvas.debug_text(
            if done {
                "Every wisp is home. Good night!"
            } else {
                "WASD walk  Space jump  Drag look  V eyes"
            },
            text,
            foot,
        );
    }
}
