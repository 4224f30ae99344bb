//! Steer a balloon, catch stars and dodge rocks.

use tickreel::input::{Actions, Binding, PadAxis};
use tickreel::prelude::*;
use tickreel::sprite::{Burst, Particles};
use tickreel::time::Timer;

const TITLE: &str = "My Game";
/// The game draws at this size, whatever the window's.
const STAGE: Vec2 = vec2(320.0, 240.0);
const GOLD: Color = Color::hex(0xffd95a);

tickreel::android_main!(Flight);

#[derive(Debug)]
pub struct Flight {
    pub round: Round,
    controls: Actions<Way>,
    assets: Assets,
    sparks: Particles,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Left,
    Right,
    Up,
    Down,
}

/// The arrows, WASD, and with the `gamepad` feature a stick.
fn controls() -> Actions<Way> {
    use Key::*;
    use PadAxis::{LeftX, LeftY};
    let any = |arrow: Key, letter: Key, axis, positive| {
        [arrow.into(), letter.into(), Binding::Stick(axis, positive)]
    };
    Actions::new()
        .dead_zone(0.2)
        .with(Way::Left, "Left", any(ArrowLeft, KeyA, LeftX, false))
        .with(Way::Right, "Right", any(ArrowRight, KeyD, LeftX, true))
        .with(Way::Up, "Up", any(ArrowUp, KeyW, LeftY, false))
        .with(Way::Down, "Down", any(ArrowDown, KeyS, LeftY, true))
}

/// All that starts afresh with each try.
#[derive(Debug)]
pub struct Round {
    /// A `Smooth` value glides between ticks, on a display of any rate.
    pub balloon: Smooth<Vec2>,
    pub falling: Vec<Falling>,
    pub score: u32,
    pub lives: u32,
    velocity: Vec2,
    next_drop: Timer,
}

#[derive(Debug)]
pub struct Falling {
    pub is_star: bool,
    pub position: Smooth<Vec2>,
    pub velocity: Vec2,
}

#[derive(Debug)]
struct Assets {
    sky: Sprite,
    balloon: Sprite,
    star: Sprite,
    rock: Sprite,
    catch: Sound,
    crash: Sound,
}

impl Game for Flight {
    fn config() -> Config {
        Config::new()
            .title(TITLE)
            .size(960, 720)
            .stage(STAGE, Scaling::Fit)
    }

    fn new(cx: &mut Context) -> Result<Self> {
        let assets = Assets {
            sky: cx.read_sprite("sky.png", Sampling::NEAREST)?,
            balloon: cx.read_sprite("balloon.png", Sampling::NEAREST)?,
            star: cx.read_sprite("star.png", Sampling::NEAREST)?,
            rock: cx.read_sprite("rock.png", Sampling::NEAREST)?,
            catch: cx.read_sound("catch.wav")?,
            crash: cx.read_sound("crash.wav")?,
        };
        Ok(Self {
            round: Round::new(),
            controls: controls(),
            assets,
            sparks: Particles::new(512, cx.random().fork()),
        })
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.controls.tick(cx);
        if self.round.lives > 0 {
            self.round.steer(cx, &self.controls);
            self.round.drop_things(cx);
            self.collide(cx)?;
        } else if cx.input().key(Key::Space).pressed() || cx.input().taps().next().is_some() {
            cx.mark("new round");
            self.round = Round::new();
        }
        self.sparks.tick(cx);

        // Reels keep these, F3 shows them, and `tickreel explore` steers by them.
        cx.watch("score", self.round.score);
        cx.watch("lives", self.round.lives);
        cx.check(self.round.falling.len() < 100, "things leave the sky");
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let round = &self.round;
        let assets = &self.assets;
        let mut canvas = frame.canvas();
        canvas.sprite(assets.sky, STAGE / 2.0);
        self.sparks.draw(&mut canvas);
        for thing in &round.falling {
            let look = if thing.is_star {
                assets.star
            } else {
                assets.rock
            };
            canvas.sprite(look, thing.position);
        }
        for life in 0..round.lives {
            let icon = assets.balloon.scale(Vec2::splat(0.5));
            canvas.sprite(icon, vec2(STAGE.x - 12.0 - life as f32 * 14.0, 14.0));
        }

        let text = DebugText::new(8.0).shadow();
        canvas.sprite(assets.star, vec2(12.0, 12.0));
        canvas.debug_text(round.score, text.color(GOLD), vec2(22.0, 9.0));
        if round.lives == 0 {
            canvas.debug_text("Space or a tap flies again", text.centered(), STAGE / 2.0);
        } else {
            let tilted = assets.balloon.angle(round.velocity.x / 600.0);
            canvas.sprite(tilted, round.balloon);
        }
        if round.score == 0 && round.lives > 0 {
            let hint = "Arrows steer. Catch the stars!";
            canvas.debug_text(hint, text.centered(), vec2(STAGE.x / 2.0, 90.0));
        }
    }

    /// For `tickreel state`, `when` and `verify`.
    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}

impl Flight {
    fn collide(&mut self, cx: &mut Context) -> Result<()> {
        let round = &mut self.round;
        let spark = Burst::new(Sprite::solid(Color::WHITE).size(Vec2::splat(2.0)));
        let balloon = Rect::centered(round.balloon.get(), vec2(30.0, 40.0));
        let touches = |thing: &mut Falling| balloon.contains(thing.position.get());
        for thing in round.falling.extract_if(.., touches) {
            let (sound, color) = if thing.is_star {
                round.score += 1;
                (self.assets.catch, GOLD)
            } else {
                cx.mark("hit by a rock");
                round.lives = round.lives.saturating_sub(1);
                (self.assets.crash, Color::hex(0xe2544c))
            };
            cx.audio().play(sound)?;
            let burst = spark.clone().color(color, color.faded(0.0));
            self.sparks.emit(&burst, thing.position.get(), 24);
        }
        let trail = spark.speed(0.0..12.0).color(GOLD, GOLD.faded(0.0));
        for star in round.falling.iter().filter(|thing| thing.is_star) {
            if cx.random().chance(0.3) {
                self.sparks.emit(&trail, star.position.get(), 1);
            }
        }
        Ok(())
    }
}

impl Round {
    fn new() -> Self {
        Self {
            balloon: Smooth::new(vec2(STAGE.x / 2.0, 170.0)),
            falling: Vec::new(),
            score: 0,
            lives: 3,
            velocity: Vec2::ZERO,
            next_drop: Timer::every(28),
        }
    }

    fn steer(&mut self, cx: &Context, controls: &Actions<Way>) {
        let here = self.balloon.get();
        let wish = match cx.input().pointers().next() {
            Some(finger) => (finger.position() - here) / 24.0,
            None => controls.direction([Way::Left, Way::Right, Way::Up, Way::Down]),
        };
        // A tweak is a constant that has a control under `tickreel dev`.
        let speed = cx.tweak("speed", 150.0);
        self.velocity = self.velocity.lerp(wish.clamp_length_max(1.0) * speed, 0.12);
        let next = (here + self.velocity * cx.dt()).clamp(Vec2::splat(16.0), STAGE - 16.0);
        self.balloon.set(cx.tick(), next);
    }

    fn drop_things(&mut self, cx: &mut Context) {
        if self.next_drop.tick() {
            // `cx.random()` and `cx.dt()` are what let a recording be played through the code again.
            let random = cx.random();
            let pace = self.score as f32 * 2.0;
            self.falling.push(Falling {
                is_star: random.chance(0.55),
                position: Smooth::new(vec2(random.float(16.0..STAGE.x - 16.0), -8.0)),
                velocity: vec2(random.float(-14.0..14.0), random.float(40.0..70.0) + pace),
            });
        }
        self.falling.retain_mut(|thing| {
            let next = thing.position.get() + thing.velocity * cx.dt();
            thing.position.set(cx.tick(), next);
            next.y < STAGE.y + 8.0
        });
    }
}
