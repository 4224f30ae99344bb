//! The quick ways of drawing give what the plain ones do, at a cost that stays in proportion.

use base64::prelude::*;
use tickreel::asset::Embedded;
use tickreel::model::Models;
use tickreel::prelude::*;
use tickreel::resource::List;
use tickreel::testing::{Backend, Command, Harness, SpriteLook, SpritePlace, picture_difference};
use tickreel::tiles::{Grid, MapData, Orientation, Tile, TileMap};
use tickreel_demos::scenes::{Crowd, Level, Tiles, Varied};

use crate::api::{BLUE, GREEN, RED, Sketch, idle, sketch};
use crate::process::Scratch;

const BACKENDS: [Backend; 2] = [Backend::Es2, Backend::Es1];

/// Sprites of every sort, each with a layer, a depth and a position.
struct Jumble {
    sprites: Vec<(Sprite, i32, f32, Vec2)>,
    list: Option<List>,
}

fn jumble(cx: &mut Context, sheets: u32, odd: f32) -> Result<Jumble> {
    let mut textures = Vec::new();
    for sheet in 0..sheets {
        let color = |at: UVec2| Color::rgb(at.x as u8 * 30, at.y as u8 * 30, sheet as u8 * 20);
        let sampling = [Sampling::NEAREST, Sampling::LINEAR][sheet as usize % 2];
        textures.push(cx.texture(&Image::from_fn(uvec2(8, 6), color), sampling)?);
    }
    let random = cx.random();
    let mut one = |_| {
        let corner = vec2(random.int(0..5) as f32, random.int(0..3) as f32);
        let mut sprite = match random.int(0..sheets as i32 + 1) {
            0 => Sprite::solid(GREEN),
            1 => Sprite::new(textures[0]),
            sheet => {
                Sprite::new(textures[sheet as usize - 1]).region(Rect::at(corner, vec2(3.0, 2.0)))
            }
        };
        if random.chance(odd) {
            sprite = sprite
                .region(Rect::new(-0.5, 0.0, 2.0, 2.0))
                .blend(Blend::Add);
        }
        let sprite = sprite
            .size(vec2(random.int(3..9) as f32, 6.0))
            .flip_x(random.chance(0.3))
            .transposed(random.chance(0.3))
            .pivot(Vec2::splat(random.int(0..2) as f32))
            .angle(random.int(0..3) as f32 * 20.0)
            .tint(Color::WHITE.faded(random.float(0.5..1.0)));
        let position = vec2(random.int(0..64) as f32, random.int(0..64) as f32);
        (
            sprite,
            random.int(-2..2),
            random.int(-9..9) as f32 / 4.0,
            position,
        )
    };
    let sprites = (0..900).map(&mut one).collect();
    Ok(Jumble {
        sprites,
        list: None,
    })
}

fn draw_ordered(jumble: &Jumble, frame: &mut Frame) {
    let mut canvas = frame.canvas();
    for &(sprite, layer, depth, position) in &jumble.sprites {
        canvas.layer(layer);
        canvas.sprite(sprite.depth(depth), position);
    }
    canvas.layer(0);
    canvas.rect(Rect::new(0.0, 0.0, 64.0, 9.0), RED);
}

fn draw_in_turn(jumble: &Jumble, frame: &mut Frame) {
    let mut canvas = frame.canvas();
    for &(sprite, .., position) in &jumble.sprites {
        canvas.sprite(sprite, position);
    }
}

/// A label between two sprites keeps them out of one batch.
fn draw_apart(jumble: &Jumble, frame: &mut Frame) {
    let mut canvas = frame.canvas();
    for &(sprite, .., position) in &jumble.sprites {
        canvas.label("", |canvas| canvas.sprite(sprite, position));
    }
}

fn sprites(game: &Harness<Sketch<Jumble>>) -> Vec<(SpriteLook, SpritePlace)> {
    let mut sprites = Vec::new();
    for command in game.commands() {
        if let Command::Sprites { look, places } = command {
            sprites.extend(places.iter().map(|place| (look, place)));
        }
    }
    sprites
}

#[track_caller]
fn assert_alike(a: &Image, b: &Image) {
    let share = picture_difference(a, b, 3);
    assert!(share < 0.004, "{share} of the pixels differ");
}

#[test]
fn a_batch_draws_and_reads_as_its_sprites_would_one_by_one() {
    for (sheets, odd) in [(1, 0.0), (7, 0.0), (12, 0.0), (3, 0.01)] {
        for backend in BACKENDS {
            let start = |draw| {
                sketch(move |cx| jumble(cx, sheets, odd), idle, draw)
                    .backend(backend)
                    .start()
            };
            let [mut batched, mut apart] = [draw_in_turn, draw_apart].map(start);
            assert!(sprites(&batched).len() == 900 && sprites(&batched) == sprites(&apart));
            assert_alike(&batched.picture(), &apart.picture());
        }
    }
}

#[test]
fn sprites_are_painted_by_layer_then_depth_then_as_drawn() {
    for (sheets, odd) in [(1, 0.0), (7, 0.0), (12, 0.0), (3, 0.01)] {
        let sorted = move |cx: &mut Context| {
            let mut jumble = jumble(cx, sheets, odd)?;
            let bar = Sprite::solid(RED).size(vec2(64.0, 9.0)).pivot(Vec2::ZERO);
            jumble.sprites.push((bar, 0, 0.0, Vec2::ZERO));
            jumble
                .sprites
                .sort_by_key(|&(_, layer, depth, _)| (layer, (depth * 4.0) as i32));
            Ok(jumble)
        };
        for backend in BACKENDS {
            let ordered = sketch(move |cx| jumble(cx, sheets, odd), idle, draw_ordered);
            let by_hand = sketch(sorted, idle, draw_apart);
            let [a, b] = [ordered, by_hand].map(|it| it.backend(backend).start().picture());
            assert_alike(&a, &b);
        }
    }
}

#[test]
fn varied_sprites_reach_the_driver_as_the_frame_holds_them() {
    for sorted in [false, true] {
        let setup = Harness::setup().constructor(move |cx| Varied::with(cx, 4000, sorted));
        let calls = setup.log_gl().start().step(1).gl_calls();
        let instanced = calls
            .iter()
            .filter(|call| call.starts_with("glDrawArraysInstanced"));
        let count = |call: &String| {
            call.trim_end_matches(')')
                .rsplit(' ')
                .next()
                .unwrap()
                .parse::<u32>()
                .unwrap()
        };
        assert!(instanced.map(count).sum::<u32>() > 3400, "{calls:?}");
    }
}

fn spread(index: usize, position: Vec2) -> Vec2 {
    uvec2(index as u32 % 52, index as u32 / 52).as_vec2() * 12.0 + position / 16.0
}

#[test]
fn a_list_is_batched_once_and_looks_as_its_draws_do() {
    let listed = |cx: &mut Context| {
        let mut jumble = jumble(cx, 1, 0.0)?;
        jumble.sprites = jumble.sprites.repeat(3);
        let draw = |canvas: &mut Canvas| {
            for (index, &(sprite, .., position)) in jumble.sprites.iter().enumerate() {
                canvas.sprite(sprite, spread(index, position));
            }
        };
        jumble.list = Some(cx.canvas_list(draw)?);
        Ok(jumble)
    };
    let direct = |jumble: &Jumble, frame: &mut Frame| {
        let mut canvas = frame.canvas();
        for (index, &(sprite, .., position)) in jumble.sprites.iter().enumerate() {
            canvas.sprite(sprite, spread(index, position));
        }
    };
    let by_list = |jumble: &Jumble, frame: &mut Frame| frame.canvas().list(jumble.list.unwrap());
    let uploaded = |calls: Vec<String>| -> usize {
        let uploads = calls.iter().filter(|call| call.starts_with("glBufferData"));
        let bytes = |call: &String| {
            call.split(['<', ' '])
                .find_map(|it| it.parse::<usize>().ok())
        };
        uploads.filter_map(bytes).sum()
    };
    for backend in BACKENDS {
        let start = |draw| sketch(listed, idle, draw).backend(backend).log_gl().start();
        let [mut direct, mut by_list] = [direct, by_list].map(start);
        assert_alike(&direct.picture(), &by_list.picture());
        // ES1 still merges the list's last few, tiny meshes in each frame.
        let [direct, by_list] = [direct, by_list].map(|mut it| uploaded(it.step(1).gl_calls()));
        assert!(by_list * 5 < direct, "{by_list} and {direct}");
        assert!(backend == Backend::Es1 || by_list == 0, "{by_list}");
        let mut level = Harness::<Level>::setup().backend(backend).log_gl().start();
        assert!(uploaded(level.step(1).gl_calls()) == 0 && level.draw_calls() <= 2);
    }
}

#[test]
fn a_batched_list_follows_a_mesh_that_is_replaced() {
    let wall = |cx: &mut Context| {
        let mesh = cx.mesh(Shape::cube(1.0).tinted(RED))?;
        let list = cx.scene_list(|scene| {
            for index in 0..100 {
                let place = Transform::at(vec3(index as f32 - 50.0, 0.0, 0.0));
                let mirrored = place.scaled(vec3(-1.0, 1.0, 1.0));
                scene.mesh(Solid::new(mesh, Material::new().unlit()), mirrored);
            }
        })?;
        Ok((mesh, list))
    };
    let mut game = sketch(
        wall,
        |(mesh, _), cx| match cx.tick().0 {
            2 => Ok(cx.replace_mesh(*mesh, Shape::cube(1.0).tinted(BLUE))?),
            _ => Ok(()),
        },
        |(_, list), frame| {
            frame
                .scene(Camera::look_at(Vec3::Z * 3.0, Vec3::ZERO))
                .list(*list)
        },
    )
    .start();
    assert_eq!(game.picture().get(uvec2(32, 32)), Some(RED));
    assert_eq!(game.step(2).picture().get(uvec2(32, 32)), Some(BLUE));
}

#[test]
fn each_scene_looks_the_same_on_every_renderer_and_resimulates() {
    let dir = Scratch::new();
    for scene in [
        "varied --count 600",
        "sorted --count 600",
        "tiles",
        "crowd --count 4",
        "level --count 100",
    ] {
        let game = format!("tickreel-demos scene {scene}");
        dir.ok(&format!(
            "{game} --headless --size 320x240 --ticks 9 --record a.reel --screenshot a.png"
        ));
        for flags in ["--no-extensions", "--backend es1"] {
            dir.ok(&format!(
                "tickreel replay a.reel --headless --from 8 {flags} --screenshot b.png"
            ));
            let share = picture_difference(&dir.image("a.png"), &dir.image("b.png"), 12);
            assert!(share < 0.005, "{scene} {flags}: {share}");
        }
        dir.ok(&format!("{game} --resim a.reel"));
        dir.write("a.txt", dir.ok("tickreel dump a.reel").out);
        dir.ok("tickreel pack a.txt -o b.reel");
        dir.ok("tickreel diff a.reel b.reel");
    }
}

#[test]
fn no_scene_allocates_in_steady_play() {
    for backend in BACKENDS {
        let sorted = Harness::setup().constructor(|cx| Varied::with(cx, 1000, true));
        let crowd = Harness::setup().constructor(|cx| Crowd::with(cx, 9));
        let tiles = Harness::setup().constructor(|cx| Tiles::with(cx, 0));
        let counts = [
            sorted.backend(backend).start().step(400).allocations(100),
            crowd.backend(backend).start().step(10).allocations(100),
            tiles.backend(backend).start().step(400).allocations(100),
        ];
        assert_eq!(counts, [0; 3], "{backend:?}");
    }
}

#[test]
fn f12_keeps_30_seconds_of_every_demo() {
    let dir = Scratch::new();
    for demo in "cubes snake shooter platformer village physics menus services".split(' ') {
        let script = format!("{}/../demos/input/{demo}.txt", env!("CARGO_MANIFEST_DIR"));
        let script = std::fs::read_to_string(script).unwrap_or_default();
        dir.write("input", format!("{script}\n1849 press F12"));
        let game = format!("tickreel-demos {demo}");
        dir.ok(&format!(
            "{game} --gl recording --input input --ticks 1850 --data-dir {demo}"
        ));
        dir.run(&format!("{game} --resim {}", dir.flight_reel(demo)))
            .with(0, "the 1800 that the reel holds are identical");
    }
}

#[test]
fn a_whole_large_map_in_view_is_a_few_textures_that_follow_its_changes() {
    let large = |cx: &mut Context| {
        let mut map = MapData::new(Grid::new(
            Orientation::Orthogonal,
            UVec2::splat(16),
            UVec2::splat(512),
        ));
        let colors = Image::from_fn(uvec2(32, 16), |at| if at.x < 16 { RED } else { BLUE });
        map.add_tileset(&colors, UVec2::splat(16))?;
        let layer = map.add_layer("ground");
        for at in 0..512 * 512 {
            map.set(
                layer,
                ivec2(at % 512, at / 512),
                Some(Tile::new((at % 512 >= 128).into())),
            )?;
        }
        Ok(TileMap::new(cx, map, Sampling::NEAREST)?)
    };
    let mut game = sketch(large, idle, |map, frame| {
        let mut camera = Camera2d::at(Vec2::splat(4096.0));
        camera.zoom = 1.0 / 128.0;
        map.draw(&mut frame.canvas_with(camera));
    })
    .start();
    assert!(game.live_resources() < 20, "{}", game.live_resources());
    let colors = |picture: Image| [14, 17].map(|x| picture.get(uvec2(x, 4)).unwrap());
    assert_eq!(colors(game.picture()), [RED, BLUE]);
    let map = &mut game.state_mut().state;
    let layer = map.find_layer("ground").unwrap();
    for at in 0..256 * 64 {
        map.set(layer, ivec2(at % 256, at / 256), Some(Tile::new(0)))
            .unwrap();
    }
    assert_eq!(colors(game.step(1).picture()), [RED, RED]);
}

#[test]
fn an_image_that_several_models_hold_is_uploaded_once() {
    let png = Image::filled(uvec2(4, 2), RED).to_png().unwrap();
    let encoded = BASE64_STANDARD.encode(png);
    let gltf = format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
        "accessors": [{{"componentType": 5126, "count": 3, "type": "VEC3"}}],
        "materials": [{{"pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}}}}}}],
        "textures": [{{"source": 0}}], "images": [{{"uri": "data:image/png;base64,{encoded}"}}]}}"#
    );
    let names = ["a.gltf", "b.gltf", "c.gltf"];
    let add = |files: Embedded, name: &str| files.file(name, gltf.clone().into_bytes());
    let read = move |cx: &mut Context| {
        let mut models = Models::new();
        names
            .map(|name| models.read(cx, name))
            .into_iter()
            .try_for_each(|it| it.map(drop))?;
        Ok(models)
    };
    let free = |models: &mut Models, cx: &mut Context| {
        if cx.tick().0 == 1 {
            models.free_unused(cx);
        }
        Ok(())
    };
    let config = Config::new().assets(names.into_iter().fold(Embedded::new(), add));
    let mut game = sketch(read, free, |_, _| {})
        .config(config)
        .log_gl()
        .start();
    let count =
        |calls: Vec<String>, start| calls.iter().filter(|call| call.starts_with(start)).count();
    assert_eq!(count(game.gl_calls(), "glTexImage2D(0, 4, 2"), 1);
    assert_eq!(count(game.step(1).gl_calls(), "glDeleteTextures"), 1);
}
