//! The game's API, through the harness.

#![allow(clippy::unit_arg, reason = "one-line ticks end in `Ok(..)`")]

use tickreel::asset::Embedded;
use tickreel::input::PadAxis;
use tickreel::prelude::*;
use tickreel::screen::{Screen, Screens, Switch};
use tickreel::testing::{Backend, Command, Event, Harness, Request};

/// A game that is some state and two functions.
pub(crate) struct Sketch<S> {
    pub(crate) state: S,
    tick: fn(&mut S, &mut Context) -> Result<()>,
    draw: fn(&S, &mut Frame),
}

impl<S: 'static> Game for Sketch<S> {
    fn new(_: &mut Context) -> Result<Self> {
        Err("a sketch is made by `sketch`".into())
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        (self.tick)(&mut self.state, cx)
    }

    fn draw(&self, frame: &mut Frame) {
        (self.draw)(&self.state, frame);
    }
}

pub(crate) fn sketch<S: 'static>(
    new: impl FnOnce(&mut Context) -> Result<S> + 'static,
    tick: fn(&mut S, &mut Context) -> Result<()>,
    draw: fn(&S, &mut Frame),
) -> tickreel::testing::Setup<Sketch<S>> {
    Harness::setup().size(64, 64).constructor(move |cx| {
        Ok(Sketch {
            state: new(cx)?,
            tick,
            draw,
        })
    })
}

pub(crate) fn idle<S>(_: &mut S, _: &mut Context) -> Result<()> {
    Ok(())
}

pub(crate) const RED: Color = Color::hex(0xff0000);
pub(crate) const GREEN: Color = Color::hex(0x00ff00);
pub(crate) const BLUE: Color = Color::hex(0x0000ff);

/// Logs its life, and obeys the keys P, O and R.
struct Named(&'static str);

impl Named {
    fn log(&self, what: &str, cx: &Context, log: &mut Vec<String>) -> Result<()> {
        log.push(format!("{} {what} {}", cx.tick(), self.0));
        Ok(())
    }
}

impl Screen<Vec<String>> for Named {
    fn tick(&mut self, cx: &mut Context, _: &mut Vec<String>) -> Result<Switch<Vec<String>>> {
        Ok(match cx.input().pressed_keys().next() {
            Some(Key::KeyP) => Switch::Push(Box::new(Named("menu"))),
            Some(Key::KeyR) => Switch::Replace(Box::new(Named("level"))),
            Some(_) => Switch::Pop,
            None => Switch::Stay,
        })
    }

    fn draw(&self, frame: &mut Frame, _: &Vec<String>) {
        frame.label(self.0, |_| ());
    }

    fn enter(&mut self, cx: &mut Context, log: &mut Vec<String>) -> Result<()> {
        self.log("enter", cx, log)
    }

    fn leave(&mut self, cx: &mut Context, log: &mut Vec<String>) -> Result<()> {
        self.log("leave", cx, log)
    }

    fn pause(&mut self, cx: &mut Context, log: &mut Vec<String>) -> Result<()> {
        self.log("pause", cx, log)
    }

    fn resume(&mut self, cx: &mut Context, log: &mut Vec<String>) -> Result<()> {
        self.log("resume", cx, log)
    }

    fn is_overlay(&self) -> bool {
        self.0 == "menu"
    }
}

#[test]
fn screens_switch_between_ticks() {
    let mut game = sketch(
        |_| Ok(Screens::new(Vec::new(), Named("title"))),
        Screens::tick,
        Screens::draw,
    )
    .start();
    game.press(Key::KeyR).step(2).press(Key::KeyP).step(2);
    let labels = game
        .commands()
        .into_iter()
        .filter(|command| matches!(command, Command::PushLabel { .. }));
    assert!(labels.eq(["level", "menu"].map(|name| Command::PushLabel { name })));
    game.press(Key::KeyO).step(2).press(Key::KeyO).step(2);
    let log = "0 enter title, 2 leave title, 2 enter level, 4 pause level, 4 enter menu, 6 leave menu, 6 resume level, 8 leave level";
    assert_eq!(game.state().state.shared().join(", "), log);
    assert_eq!(game.requests(), [Request::Quit]);
}

#[test]
fn a_paused_game_stands_still_while_tick_numbers_run_on() {
    let count = |ticks: &mut Vec<u64>, cx: &mut Context| Ok(ticks.push(cx.tick().0));
    let mut game = sketch(|_| Ok(Vec::new()), count, |_, _| ()).start();
    game.send(Event::Paused)
        .step(3)
        .send(Event::Resumed)
        .step(1);
    assert_eq!(game.state().state, [0, 4]);
}

#[test]
fn loads_arrive_a_tick_later_and_stay_in_the_asset_folder() {
    let config =
        Config::new().assets(Embedded::new().file("notes/a.txt", &b"\xef\xbb\xbfhello"[..]));
    let start = |cx: &mut Context| {
        Ok(["notes\\a.txt", "gone", "../a.txt"].map(|path| cx.load::<String>(path)))
    };
    let mut game = sketch(start, idle, |_, _| ()).config(config).start();
    assert!(!game.state().state[0].is_ready());
    let results = game.step(1).state_mut().state.each_mut().map(|load| {
        load.take()
            .unwrap()
            .unwrap_or_else(|error| error.to_string())
    });
    assert_eq!(
        results,
        [
            "hello",
            "gone: there is no such file",
            "../a.txt: the path leaves the asset folder"
        ]
    );
}

#[test]
fn a_virtual_resolution_maps_picture_and_pointers_alike() {
    let follow = |at: &mut Vec2, cx: &mut Context| Ok(cx.input().taps().for_each(|tap| *at = tap));
    let draw = |at: &Vec2, frame: &mut Frame| {
        frame.clear(BLUE);
        frame.canvas().rect(Rect::at(*at, Vec2::ONE), RED);
    };
    let config = Config::new().stage(vec2(20.0, 10.0), Scaling::Integer);
    let picture = sketch(|_| Ok(Vec2::ZERO), follow, draw)
        .config(config.clone())
        .start()
        .script("1 down 0 32 23\n1 up 0 32 23")
        .step(1)
        .picture();
    let seen =
        [(33, 24), (35, 24), (2, 17), (1, 17), (2, 16)].map(|at| picture.get(at.into()).unwrap());
    assert_eq!(seen, [RED, BLUE, BLUE, Color::BLACK, Color::BLACK]);

    let mut game = sketch(|_| Ok(Vec2::ZERO), follow, draw)
        .config(config)
        .start();
    let seen = game.tap(vec2(4.0, 7.0)).step(1).state().state;
    assert!(seen.abs_diff_eq(vec2(4.0, 7.0), 1e-4), "{seen}");
}

#[test]
fn sprites_flip_turn_and_transpose_as_described() {
    let corners = |cx: &mut Context| {
        let image = Image::from_fn(UVec2::splat(2), |at| {
            [RED, GREEN, BLUE, Color::WHITE][(at.y * 2 + at.x) as usize]
        });
        Ok(Sprite::new(cx.texture(&image, Sampling::NEAREST)?).size(Vec2::splat(8.0)))
    };
    let draw = |sprite: &Sprite, frame: &mut Frame| {
        let mut canvas = frame.canvas();
        let forms = [
            *sprite,
            sprite.flip_x(true),
            sprite.flip_y(true),
            sprite.angle(math::PI / 2.0),
            sprite.transposed(true),
            sprite.region(Rect::new(0.0, 1.0, 1.0, 1.0)),
        ];
        for (form, index) in forms.into_iter().zip(0u8..) {
            canvas.sprite(form, vec2(f32::from(index) * 8.0 + 4.0, 4.0));
        }
    };
    for backend in [Backend::Es1, Backend::Es2] {
        let picture = sketch(corners, idle, draw)
            .backend(backend)
            .start()
            .picture();
        let top_right =
            [0, 1, 2, 3, 4, 5].map(|index| picture.get(uvec2(index * 8 + 6, 2)).unwrap());
        assert_eq!(top_right, [GREEN, RED, Color::WHITE, RED, BLUE, BLUE]);
    }
}

#[test]
fn targets_bakes_lists_and_viewports_survive_context_loss() {
    let new = |cx: &mut Context| {
        let list = cx.canvas_list(|canvas| canvas.rect(Rect::new(0.0, 0.0, 8.0, 8.0), GREEN))?;
        let baked = cx.bake(UVec2::splat(8), Sampling::NEAREST, |frame| {
            frame.canvas().list(list)
        })?;
        Ok((baked, cx.target(UVec2::splat(16), Sampling::NEAREST)?))
    };
    let draw = |&(baked, target): &(Texture, Texture), frame: &mut Frame| {
        frame.target(target, |frame| {
            frame.clear(RED);
            frame.canvas().sprite(baked, Vec2::splat(4.0));
        });
        frame.viewport(Rect::new(32.0, 32.0, 32.0, 32.0), |frame| {
            frame.clear(BLUE);
            frame.canvas().sprite(target, Vec2::splat(8.0));
        });
    };
    for backend in [Backend::Es1, Backend::Es2] {
        let mut game = sketch(new, idle, draw).backend(backend).start();
        let picture = game.picture();
        assert_eq!(
            [20, 36, 44, 52].map(|at| picture.get(UVec2::splat(at)).unwrap()),
            [Color::BLACK, GREEN, RED, BLUE]
        );
        assert_eq!(game.lose_context().step(1).picture(), picture);
    }
}

#[test]
fn like_sprites_share_a_command_and_a_gl_call() {
    let draw = |(): &(), frame: &mut Frame| {
        let mut canvas = frame.canvas();
        for index in 0..100u8 {
            canvas.sprite(
                Sprite::solid(Color::rgb(index, 0, 0)),
                Vec2::splat(index.into()),
            )
        }
    };
    let mut game = sketch(|_| Ok(()), idle, draw).log_gl().start();
    assert_eq!(
        game.commands()
            .iter()
            .map(Command::draws)
            .filter(|&draws| draws > 0)
            .collect::<Vec<_>>(),
        [100]
    );
    assert_eq!(
        game.step(1)
            .gl_calls()
            .iter()
            .filter(|call| call.starts_with("glDraw"))
            .count(),
        1
    );
}

#[test]
fn the_harness_counts_a_games_allocations() {
    let boxes = |kept: &mut Box<u64>, cx: &mut Context| {
        Ok(_ = std::mem::replace(kept, Box::new(cx.tick().0)))
    };
    assert_eq!(
        sketch(|_| Ok(Box::new(0)), boxes, |_, _| ())
            .start()
            .step(3)
            .allocations(10),
        10
    );
}

#[test]
#[should_panic(
    expected = "tick 0: a draw was left out: a position, transform or other number is NaN"
)]
fn the_harness_fails_on_a_refused_draw() {
    sketch(
        |_| Ok(()),
        idle,
        |(), frame| frame.canvas().circle(Vec2::NAN, 1.0, RED),
    )
    .start();
}

#[test]
fn the_right_stick_is_apart_from_the_left() {
    let read = |sticks: &mut [Vec2; 2], cx: &mut Context| {
        for pad in cx.input().pads().iter().filter(|pad| pad.is_connected()) {
            *sticks = [pad.left_stick(), pad.right_stick()];
        }
        Ok(())
    };
    let mut game = sketch(|_| Ok([Vec2::ONE; 2]), read, |_, _| ()).start();
    game.send(Event::PadConnection {
        pad: 0,
        connected: true,
    });
    for (axis, value) in [(PadAxis::RightX, 0.5), (PadAxis::RightY, -1.0)] {
        game.send(Event::PadAxis {
            pad: 0,
            axis,
            value,
        });
    }
    assert_eq!(game.step(1).state().state, [Vec2::ZERO, vec2(0.5, -1.0)]);
}
