//! Calls the manual's Rust examples, which `build.rs` has copied out. The lint against dead code
//! finds any function of theirs that is not called.

#![allow(
    unused_variables,
    unreachable_pub,
    reason = "examples are parts of other programs"
)]
#![allow(clippy::unit_arg, reason = "one-line ticks end in `Ok(..)`")]

use std::fs;

use tickreel::asset::Embedded;
use tickreel::prelude::*;
use tickreel::testing::Harness;

use super::root;
use crate::api::{Sketch, idle, sketch};

macro_rules! example {
    ($name:ident, $test:block) => {
        mod $name {
            #[allow(unused_imports)]
            use super::{idle, once, play, start};

            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));

            #[test]
            fn runs() $test
        }
    };
}

/// The demos' files, and others under the names that the manual uses.
fn with_assets(config: Config) -> Config {
    let mut source = Embedded::new();
    for (name, file) in [
        (
            "fonts/arabic.ttf",
            "demos/assets/menus/fonts/NotoSansArabic.ttf",
        ),
        ("calm.ogg", "tests/portable/assets/blip.ogg"),
        ("coin.wav", "tools/template/assets/catch.wav"),
        ("fight.ogg", "protocol/media/tests/fixtures/tone.ogg"),
        ("hero.gltf", "demos/assets/village/villager.gltf"),
        ("hero_ske.json", "demos/assets/menus/owl_ske.json"),
        ("hero_tex.json", "demos/assets/menus/owl_tex.json"),
        ("intro.mp4", "logic/src/movie/example.mp4"),
        ("level.tmx", "demos/assets/platformer/level1.tmx"),
        (
            "locale/de/messages.ftl",
            "demos/assets/menus/locale/de/messages.ftl",
        ),
        (
            "locale/en/messages.ftl",
            "demos/assets/menus/locale/en/messages.ftl",
        ),
        ("owl_tex.png", "demos/assets/menus/owl_tex.png"),
        ("ship.png", "demos/assets/menus/letter.png"),
    ] {
        source = source.file(name, fs::read(root().join(file)).unwrap());
    }
    for demo in ["platformer", "village"] {
        for entry in fs::read_dir(root().join("demos/assets").join(demo)).unwrap() {
            let entry = entry.unwrap();
            let name = entry.file_name().into_string().unwrap();
            source = source.file(&name, fs::read(entry.path()).unwrap());
        }
    }
    config.assets(source)
}

fn start<G: Game>() -> Harness<G> {
    Harness::setup().config(with_assets(G::config())).start()
}

fn play<S: 'static>(
    new: impl FnOnce(&mut Context) -> Result<S> + 'static,
    tick: fn(&mut S, &mut Context) -> Result<()>,
    draw: fn(&S, &mut Frame),
) -> Harness<Sketch<S>> {
    let setup = sketch(new, tick, draw).config(with_assets(Config::new()));
    setup.size(640, 480).start()
}

fn once<S: 'static>(new: impl FnOnce(&mut Context) -> Result<S> + 'static) -> Harness<Sketch<S>> {
    play(new, idle, |_, _| ())
}

example!(page_readme_1, {
    let _ = main;
    assert!(start::<Spin>().step(60).state().angle.get() > 0.99);
});

example!(page_tutorial_1, {
    let _ = main;
    let mut game = start::<Snake>();
    assert_eq!(
        game.press(Key::ArrowUp).step(8).state().body[0],
        ivec2(5, 6)
    );
});

example!(page_tutorial_2, {
    let _ = main;
    assert_eq!(start::<Garden>().step(1).state().0.objects().count(), 1);
});

example!(page_tutorial_3, {
    let _ = main;
    let mut game = start::<Shell<Snake>>();
    game.step(30).press(Key::Enter);
    game.step_until(600, |shell| shell.progress().score == 10);
});

example!(page_games_1, {
    let new = |cx: &mut Context| {
        Ok((
            cx.read_texture("ship.png", Sampling::LINEAR)?,
            Smooth::new(Vec2::ZERO),
        ))
    };
    let mut game = play(
        new,
        |it, cx| Ok(tick(cx, &mut it.1, vec2(60.0, 0.0))),
        |it, frame| draw(&mut frame.canvas(), it.0, it.1),
    );
    assert!(game.step(30).state().state.1.get().x > 29.9);
});

example!(page_dev_1, {
    let mut game = play(
        |_| Ok((0.0, Color::BLACK)),
        |it, cx| Ok(tick(cx, &mut it.0, &mut it.1)),
        |_, _| (),
    );
    assert_eq!(game.step(1).state().state, (9.0, Color::hex(0x87ceeb)));
});

example!(page_assets_1, {
    assert!(once(example).step(1).live_resources() > 0);
});

example!(page_deaths_1, {
    let mut game = once(|cx| Ok(example(cx, "crash.reel", b"reel"[..].into())));
    assert_eq!(game.step(1).http_requests().len(), 1);
});

example!(page_platforms_1, {
    let mut game = start::<Marble>();
    let middle = game.state().0.get();
    game.script("1 acceleration 1 0 0").step(5);
    assert!(game.state().0.get().x > middle.x);
});

example!(page_services_1, {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Progress(u32);
    impl Saved for Progress {}

    let load = |cx: &mut Context| {
        example(cx, &Progress(7)).map(|()| cx.storage().load::<Progress>("slot 1"))
    };
    let mut game = once(load);
    let save = game.step(3).state_mut().state.take();
    assert_eq!(save.unwrap().unwrap().unwrap().contents.0, 7);
});

example!(page_services_2, {
    let mut game = once(|cx| example(cx, 120).map(|()| cx.storage().load_settings("settings")));
    let settings = game.step(3).state_mut().state.take();
    assert_eq!(settings.unwrap().unwrap().get("best"), Some(120));
});

example!(page_services_3, {
    // A fetch that is dropped is cancelled, so only its request shows.
    let game = once(|cx| example(cx, "Ann Lee"));
    assert!(format!("{:?}", game.requests()).contains("example.com/rank"));
});

example!(page_state_1, {
    assert_eq!(start::<Maze>().step(1).watch("hero"), Vec2::ZERO.into());
});

example!(page_2d_1, {
    let mut game = play(
        load,
        |fox, cx| Ok(tick(cx, fox)),
        |fox, frame| {
            draw(&mut frame.canvas(), fox, Vec2::splat(40.0).into(), true);
        },
    );
    game.step_until(120, |it| it.state.index() > 0);
    assert_eq!(game.draw_calls(), 1);
});

example!(page_2d_2, {
    let mut particles = Particles::new(500, Random::new(1));
    explode(&mut particles, Sprite::solid(Color::WHITE), Vec2::ZERO);
    assert_eq!(particles.len(), 20);
});

example!(page_2d_3, {
    const PLAYER: Vec2 = vec2(1000.0, 900.0);
    let mut game = play(
        |_| Ok(rig_for(Rect::new(0.0, 0.0, 2000.0, 2000.0))),
        |rig, cx| Ok(tick(cx, rig, PLAYER.into())),
        |rig, frame| draw(frame, rig, PLAYER.into()),
    );
    assert_eq!(game.step(2).state().state.camera().get().center, PLAYER);
});

example!(page_2d_4, {
    assert_eq!(
        once(example).state().state.types_at(ivec2(3, 15)),
        Mask::bit(0)
    );
});

example!(page_2d_5, {
    let sheet = Image::filled(uvec2(8, 8), Color::WHITE);
    let legend = tickreel::tiles::Legend::new(sheet, uvec2(8, 8)).tile('#', 0, WALL);
    let paths = paths_of(&MapData::from_rows(&legend, [" # ", " # ", "   "]).unwrap()).unwrap();
    let mut field = FlowField::new();
    let mut enemies = [vec2(4.0, 4.0)];
    let player = vec2(20.0, 4.0);
    for _ in 0..80 {
        chase(&paths, &mut field, player, &mut enemies);
    }
    assert!(enemies[0].distance(player) < 6.0, "{enemies:?}");
});

example!(page_2d_6, {
    const ENDS: [IVec2; 2] = [ivec2(0, 0), ivec2(2, 0)];
    let sheet = Image::filled(uvec2(8, 8), Color::WHITE);
    let legend = tickreel::tiles::Legend::new(sheet, uvec2(8, 8));
    let map = MapData::from_rows(&legend, ["   ", "   "]).unwrap();
    let paths = Paths::new(&map, |_| Some(1)).unwrap();
    let mut game = play(
        |_| Ok((map, paths)),
        |(map, paths), cx| Ok(build(cx, map, paths, ENDS)),
        |_, _| (),
    );
    game.tap(vec2(12.0, 4.0))
        .step(2)
        .tap(vec2(12.0, 12.0))
        .step(2);
    let way = game
        .state_mut()
        .state
        .1
        .find(ENDS[0], ENDS[1], 100)
        .unwrap();
    assert_eq!(way.len(), 4);
});

example!(page_2d_7, {
    let mut actors = Actors::with_capacity(2);
    let bullet = Actor::new((), Vec2::ONE).masks(Mask::ALL, Mask::ALL);
    actors.spawn(bullet.at(Vec2::ZERO));
    actors.spawn(bullet.at(vec2(9.0, 0.0)).velocity(vec2(-60.0, 0.0)));
    let mut game = play(
        |_| Ok(actors),
        |actors, cx| Ok(example(cx, actors)),
        |_, _| (),
    );
    assert_eq!(game.step(2).state().state.count(Mask::ALL), 2);
    assert_eq!(game.step(10).state().state.count(Mask::ALL), 0);
});

example!(page_2d_8, {
    let mut game = play(
        |_| Ok((controls(), Vec2::ZERO)),
        |(actions, velocity), cx| Ok(tick(cx, actions, velocity)),
        |_, _| (),
    );
    game.hold(Key::KeyA).press(Key::Space).step(1);
    assert_eq!(game.state().state.1, vec2(-120.0, -300.0));
});

example!(page_3d_1, {
    let mut game = start::<Stage>();
    let Stage { graph, hero, .. } = game.step(5).state_mut();
    assert_eq!(graph.animator_mut(*hero).unwrap().playing(), Some("idle"));
});

example!(page_3d_2, {
    let new = |cx: &mut Context| {
        let mut hero = Animator::new(tickreel::model::Models::new().read(cx, "hero.gltf")?);
        prepare(&mut hero)?;
        Ok((hero, cx.read_sound("coin.wav")?))
    };
    let mut game = play(
        new,
        |(hero, step), cx| animate(cx, hero, 0.9, *step),
        |_, _| (),
    );
    assert_eq!(game.step(30).sounds().len(), 1);
});

example!(page_3d_3, {
    use tickreel::physics::{Body, Collider};

    let mut world = World::new();
    world
        .add(Body::fixed(Collider::cuboid(vec3(50.0, 1.0, 50.0))))
        .unwrap();
    let hero = Character::new(&mut world, Vec3::Y * 0.5, 0.3, 1.8).unwrap();
    let camera = Follow::new(Camera::look_at(vec3(0.0, 3.0, 6.0), Vec3::Y), 0.1);
    let mut game = play(
        move |_| Ok((world, hero, camera)),
        |(world, hero, camera), cx| Ok(steer(cx, world, hero, camera, Vec2::Y)),
        |_, _| (),
    );
    let (world, hero, _) = &game.step(60).press(Key::Space).step(20).state().state;
    let feet = hero.feet(world).get();
    assert!(feet.z < -4.0 && feet.y > 1.5, "{feet}");
});

example!(page_3d_4, {
    let mut world = World::new();
    let porch = build(&mut world).unwrap();
    let caller = Body::dynamic(Collider::sphere(0.3), 5.0).at(Transform::at(vec3(0.0, 3.0, 3.0)));
    world.add(caller).unwrap();
    let entries = (0..120).filter(|&tick| {
        world.advance(Tick(tick), 1.0 / 60.0);
        was_entered(&world, porch)
    });
    assert_eq!(entries.count(), 1);
});

example!(page_3d_5, {
    let new = |cx: &mut Context| Ok(Sky::new(cx, Color::BLACK, Color::WHITE, Color::BLACK)?);
    let mut game = play(new, idle, |&sky, frame| {
        draw(
            frame,
            Camera::look_at(Vec3::ONE, Vec3::ZERO),
            sky,
            &Graph::new(),
            Vec3::ZERO,
        );
    });
    assert!(game.step(1).draw_calls() > 0);
});

example!(page_3d_6, {
    let mut game = play(
        |cx| Ok((false, begin(cx), Models::new(), Graph::new(), World::new())),
        |(ready, load, models, graph, world), cx| {
            Ok(*ready = is_ready(cx, load, models, graph, world)?)
        },
        |_, _| (),
    );
    assert!(
        !game
            .step_until(600, |it| it.state.0)
            .state()
            .state
            .3
            .is_empty()
    );
});

example!(page_sound_1, {
    let mut game = play(load, |coin, cx| collect(cx, *coin), |_, _| ());
    assert_eq!(game.step(3).sounds().len(), 3);
});

example!(page_sound_2, {
    let mut game = play(
        load,
        |pieces, cx| tick(cx, pieces, cx.tick().0 > 20),
        |_, _| (),
    );
    assert!(game.step(5).step(5).audio().is_empty());
    assert!(!game.step(20).audio().is_empty());
});

example!(page_sound_3, {
    let game = once(|cx| apply(cx, 0.5, true).map(|()| cx.audio().bus(Bus::EFFECTS)));
    assert!(game.state().state.is_paused());
});

example!(page_sound_4, {
    let new = |cx: &mut Context| {
        let hum = cx.read_sound("coin.wav")?;
        example(cx, hum, [Vec3::ZERO, Vec3::Z, Vec3::X])
    };
    assert_eq!(once(new).sounds().len(), 1);
});

example!(page_text_and_menus_1, {
    let mut game = play(load, idle, |tip, frame| draw(&mut frame.canvas(), tip, 12));
    assert!(game.step(1).draw_calls() > 0);
});

example!(page_text_and_menus_2, {
    let mut game = start::<Menu>();
    let menu = game.step(30).state();
    let quit = menu.ui.area(menu.quit).center();
    assert!(
        game.tap(quit)
            .step(2)
            .requests()
            .contains(&tickreel::testing::Request::Quit)
    );
});

example!(page_text_and_menus_3, {
    let mut ui = Ui::new();
    let yes = ask(&mut ui);
    let mut game = play(
        move |_| Ok((ui, yes)),
        |(ui, yes), cx| Ok(tick(cx, ui, *yes)),
        |_, _| (),
    );
    game.step(2).press(Key::Escape).step(2);
    assert_eq!(game.state_mut().state.0.close(), None);
    game.state_mut().state.1 = ask(&mut game.state_mut().state.0);
    game.step(2).press(Key::Enter).step(2);
    assert!(game.requests().contains(&tickreel::testing::Request::Quit));
});

example!(page_text_and_menus_4, {
    assert_eq!(once(farewell).state().state, "Beenden");
});

example!(page_text_and_menus_5, {
    assert_eq!(once(load).state().state.playing(), Some("hover"));
});

example!(page_text_and_menus_6, {
    let mut game = play(begin, |intro, cx| intro.tick(cx), |_, _| ());
    assert!(game.step(30).state().state.elapsed() > 0.4);
});
