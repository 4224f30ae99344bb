//! A game that does all that could differ between machines, and on a key, all that a browser has
//! to do in its own way. `tests/fixtures/machines` holds its reels, so what it does unasked must not change.

mod errands;

use tickreel::physics::{Body, BodyId, Collider, World};
use tickreel::prelude::*;
use tickreel::text::TextStyle;

use errands::Errands;

struct Portable {
    lean: f32,
    photo: Texture,
    cube: Mesh,
    sounds: Vec<Sound>,
    world: World,
    blocks: Vec<BodyId>,
    errands: Errands,
}

impl Game for Portable {
    fn config() -> Config {
        Config::new().title("Portable </script><b>").size(320, 240)
    }

    fn new(cx: &mut Context) -> Result<Self> {
        let mut world = World::new();
        world.add(Body::fixed(Collider::cuboid(vec3(9.0, 0.2, 9.0))))?;
        let mut blocks = Vec::new();
        for level in 1..5 {
            let place = Transform {
                translation: vec3(cx.random().float(-0.4..0.4), level as f32 * 1.2 - 0.4, 0.0),
                ..Transform::rotation_y(cx.random().float(0.0..3.0))
            };
            blocks.push(world.add(Body::dynamic(Collider::cuboid(Vec3::ONE), 1.0).at(place))?);
        }
        Ok(Self {
            lean: -1.0,
            photo: cx.read_texture("photo.jpg", Sampling::LINEAR)?,
            cube: cx.mesh(Shape::cube(1.0))?,
            sounds: vec![cx.read_sound("blip.mp3")?, cx.read_sound("blip.ogg")?],
            world,
            blocks,
            errands: Errands::default(),
        })
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let push = cx.input().drag().x * -0.5;
        self.lean = (self.lean + 0.25).min(push).max(-1.0);
        cx.watch("lean", self.lean);
        cx.watch("not a number", push * 0.0 * f32::INFINITY);
        self.world.advance(cx.tick(), cx.dt());
        if cx.tick().0 % 30 == 10 {
            let sound = *cx
                .random()
                .pick(&self.sounds)
                .ok_or("there are no sounds")?;
            cx.audio().play(Play::new(sound).pan(self.lean))?;
            cx.mark("blip </script><b>");
        }
        self.errands.tick(cx)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x203040));
        let mut scene = frame.scene(Camera::look_at(vec3(self.lean, 3.0, 8.0), Vec3::Y));
        for place in self
            .blocks
            .iter()
            .filter_map(|&it| self.world.transform(it))
        {
            scene.mesh(self.cube, place);
        }
        let mut canvas = frame.canvas();
        canvas.sprite(self.photo, vec2(self.lean, 40.0));
        canvas.circle(vec2(self.lean, 10.0), 5.0, Color::WHITE);
        canvas.text("Zoë, Ελένη", &TextStyle::new(17.0), vec2(20.0, 4.0));
    }
}

#[derive(clap::Parser)]
struct Arguments {
    /// What G fetches
    #[arg(long, default_value = "")]
    url: String,
    #[command(flatten)]
    flags: tickreel::Flags,
}

fn main() -> ExitCode {
    let Arguments { url, flags } = clap::Parser::parse_from(tickreel::arguments());
    tickreel::Launcher::new(Portable::config())
        .flags(flags)
        .run(|cx| {
            let mut game = Portable::new(cx)?;
            game.errands.url = url;
            Ok(game)
        })
}
