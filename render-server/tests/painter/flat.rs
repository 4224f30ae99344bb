//! 2D pictures, against values worked out here.

use tickreel_protocol::frame::{Blend, Command, Material, SpriteLook, SpritePlace, Vertex2d};
use tickreel_protocol::glam::{Vec2, Vec4, uvec2, vec2, vec3};
use tickreel_protocol::resource::Sampling;
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Camera2d, Color, Motion, Rect, Texture, Transform};
use tickreel_server::painter::Output;

use crate::studio::*;

fn quadrants(studio: &mut Studio) -> Texture {
    studio.create(image(uvec2(2, 2), Sampling::NEAREST, |x, y| {
        [RED, GREEN, BLUE, Color::WHITE][(y * 2 + x) as usize]
    }))
}

#[test]
fn an_empty_frame_is_opaque_black() {
    Studio::default().check(&Film::new(), |shot| shot.expect(9, 9, Color::BLACK));
}

#[test]
fn each_blend_mode_follows_its_formula() {
    let behind = Color::rgb(40, 120, 200);
    let over = Color::rgba(250, 100, 50, 128);
    let d = behind.to_vec4();
    let alpha = over.to_vec4().w;
    let s = (over.to_vec4() * alpha).with_w(alpha);
    let modes = [
        (Blend::Opaque, over.to_vec4()),
        (Blend::Alpha, s + d * (1.0 - alpha)),
        (Blend::Add, s + d),
        (Blend::Multiply, s * d + d * (1.0 - alpha)),
        (Blend::Screen, s + d * (Vec4::ONE - s)),
    ];
    let mut film = Film::new();
    film.clear(behind).canvas(WHOLE);
    for (column, (blend, _)) in (0..).zip(modes) {
        film.sprite(
            SpriteLook {
                blend,
                ..look(None, Rect::new(column as f32 * 8.0, 0.0, 8.0, 8.0))
            },
            over,
        );
    }
    Studio::default().check(&film, |shot| {
        for (column, (_, color)) in (0..).zip(modes) {
            shot.expect(column * 8 + 4, 4, Color::from_vec4(color))
        }
    });
}

#[test]
fn sprites_turn_mirror_and_transpose_in_short_runs_and_long() {
    let mut studio = Studio::default();
    let upright = look(
        quadrants(&mut studio),
        Rect::centered(Vec2::ZERO, vec2(16.0, 16.0)),
    );
    let looks = [
        (upright, [RED, GREEN, BLUE]),
        (
            SpriteLook {
                angle: std::f32::consts::FRAC_PI_2.into(),
                ..upright
            },
            [BLUE, RED, Color::WHITE],
        ),
        (
            SpriteLook {
                quad: Rect {
                    min: vec2(8.0, -8.0),
                    max: vec2(-8.0, 8.0),
                },
                ..upright
            },
            [GREEN, RED, Color::WHITE],
        ),
        (
            SpriteLook {
                transposed: true,
                ..upright
            },
            [RED, BLUE, GREEN],
        ),
    ];
    let mut film = Film::new();
    film.canvas(WHOLE);
    for (column, (look, _)) in (0..).zip(looks) {
        let x = column as f32 * 16.0 + 8.0;
        film.sprites(look, &[still(vec2(x, 8.0), Color::WHITE)])
            .sprites(look, &[still(vec2(x, 40.0), Color::WHITE); 300]);
    }
    studio.check(&film, |shot| {
        for ((column, (_, colors)), top) in
            (0..).zip(looks).flat_map(|case| [(case, 0), (case, 32)])
        {
            for ([x, y], color) in [[4, 4], [12, 4], [4, 12]].into_iter().zip(colors) {
                shot.expect(column * 16 + x, top + y, color);
            }
        }
    });
}

#[test]
fn sprites_and_cameras_are_drawn_between_their_two_poses() {
    let camera = Motion {
        before: Camera2d::at(vec2(32.0, 64.0)),
        now: Camera2d::at(vec2(32.0, 32.0)),
    };
    for (rig, count) in Rig::all()
        .into_iter()
        .flat_map(|rig| [(rig, 1), (rig, 200)])
    {
        let places = vec![
            SpritePlace {
                before: vec2(0.0, 40.0),
                now: vec2(40.0, 40.0),
                tint: RED
            };
            count
        ];
        let mut film = Film::new();
        film.push(Command::Canvas {
            viewport: WHOLE,
            camera,
        })
        .sprites(look(None, Rect::new(0.0, 0.0, 1.0, 1.0)), &places);
        let mut painter = Studio::default().painter(Output::Headless, rig.options());
        Shot::take(&mut painter, rig, &film, SIZE, 0.25).expect(10, 16, RED);
        Shot::take(&mut painter, rig, &film, SIZE, 1.0).expect(40, 40, RED);
    }
}

#[test]
fn layers_are_painted_in_order_and_scissors_clip() {
    let mut studio = Studio::default();
    let square = studio.square();
    let corners =
        [vec2(0.0, 0.0), vec2(128.0, 0.0), vec2(0.0, 128.0)].map(|at| Vertex2d::colored(at, BLUE));
    let mut film = Film::new();
    film.canvas(WHOLE)
        .push(Command::Layer { order: 2 })
        .rect(Rect::new(0.0, 0.0, 8.0, 8.0), RED);
    film.push(Command::Layer { order: 1 })
        .rect(Rect::new(0.0, 0.0, 32.0, 32.0), Color::WHITE);
    film.mesh(
        square,
        Material::new(),
        Transform::at(vec3(8.0, 8.0, 99.0)).scaled(vec3(8.0, 8.0, 1.0)),
        GREEN,
    );
    film.push(Command::Layer { order: -1 })
        .push(Command::Scissor {
            area: Some(Rect::new(0.0, 0.0, 48.0, 40.0)),
        });
    let vertices = Items::new(&corners);
    let indices = Items::new(&[0, 1, 2]);
    film.push(Command::Triangles {
        texture: None,
        blend: Blend::Alpha,
        offset: Vec2::ZERO.into(),
        vertices,
        indices,
    });
    studio.check(&film, |shot| {
        for (at, color) in [
            (4, RED),
            (12, GREEN),
            (24, Color::WHITE),
            (39, BLUE),
            (40, Color::BLACK),
        ] {
            shot.expect(at, at, color);
        }
    });
}

#[test]
fn batching_across_textures_leaves_the_picture_alone() {
    let mut studio = Studio::default();
    let textures: Vec<Texture> = (0..11_u8)
        .map(|n| {
            studio.create(image(uvec2(8, 8), Sampling::LINEAR, |x, y| {
                Color::rgba(n * 23, 30 * x as u8, 250 - n * 20, 100 + 20 * y as u8)
            }))
        })
        .collect();
    let mut batched = Film::new();
    let mut single = Film::new();
    batched.canvas(WHOLE);
    for n in 0..700 {
        let texture = textures[n % if n < 600 { 8 } else { 11 }];
        let quad = Rect::new(
            (n * 37 % 241) as f32 * 0.25,
            (n * 91 % 239) as f32 * 0.25,
            4.0,
            4.0,
        );
        batched.image(texture, quad);
        single.canvas(WHOLE).image(texture, quad);
    }
    studio.assert_alike([&batched, &single], 0);
    studio.check(&batched, |shot| {
        // On llvmpipe ES2 groups by texture as ES1 does, unless it is kept to the core.
        let most = if shot.rig.has_shaders() && shot.rig.core {
            14
        } else {
            300
        };
        assert!(
            shot.draw_calls <= most,
            "{} draw calls on {:?}",
            shot.draw_calls,
            shot.rig
        );
    });
}

#[test]
fn more_sprites_than_one_batch_holds_are_all_drawn() {
    let pixel = |at: u32| {
        still(
            vec2((at % 64) as f32, (at / 64 % 64) as f32),
            Color::rgb(20, 20, 20),
        )
    };
    let mut film = Film::new();
    let look = SpriteLook {
        blend: Blend::Add,
        ..look(None, Rect::UNIT)
    };
    film.canvas(WHOLE)
        .sprites(look, &(0..64 * 64 * 9).map(pixel).collect::<Vec<_>>());
    Studio::default().check(&film, |shot| {
        assert!(
            shot.picture
                .pixels
                .chunks(4)
                .all(|pixel| pixel == [180, 180, 180, 255])
        )
    });
}

#[test]
fn tiles_have_no_seams_at_any_zoom_or_offset() {
    let mut studio = Studio::default();
    let inner = |at| (16..32).contains(&at);
    let sheet: Texture = studio.create(image(uvec2(48, 48), Sampling::NEAREST, |x, y| {
        if inner(x) && inner(y) { GREEN } else { RED }
    }));
    let tile = SpriteLook {
        uv: Rect::new(1.0 / 3.0, 1.0 / 3.0, 1.0 / 3.0, 1.0 / 3.0),
        ..look(sheet, Rect::new(0.0, 0.0, 16.0, 16.0))
    };
    let places: Vec<_> = (0..256)
        .map(|at| still(uvec2(at % 16, at / 16).as_vec2() * 16.0, Color::WHITE))
        .collect();
    for rig in Rig::all() {
        let mut painter = studio.painter(Output::Headless, rig.options());
        for step in 0..60 {
            let zoom = [1.0, 0.5, 0.73, 1.37, 2.5][step % 5];
            let camera = Camera2d::at(Vec2::splat(
                120.0 + (step / 5) as f32 * 0.1 + 0.001 * (step % 2) as f32,
            ))
            .zoomed(zoom);
            let mut film = Film::new();
            film.push(Command::Canvas {
                viewport: WHOLE,
                camera: camera.into(),
            });
            for run in places.chunks(if step % 3 == 0 { 256 } else { 16 }) {
                film.sprites(tile, run);
            }
            let picture = Shot::take(&mut painter, rig, &film, SIZE, 1.0).picture;
            assert!(
                picture
                    .pixels
                    .chunks(4)
                    .all(|pixel| pixel == [0, 255, 0, 255]),
                "a seam with {camera:?} on {rig:?}"
            );
        }
    }
}

#[test]
fn filtered_edges_have_no_dark_fringe() {
    let mut studio = Studio::default();
    let edge = studio.create(image(uvec2(2, 1), Sampling::LINEAR, |x, _| {
        [Color::WHITE, Color::TRANSPARENT][x as usize]
    }));
    let mut film = Film::new();
    film.clear(Color::WHITE).canvas(WHOLE).image(edge, WHOLE);
    studio.check(&film, |shot| {
        for x in 0..64 {
            shot.expect(x, 9, Color::WHITE);
        }
    });
}

#[test]
fn a_fading_tint_does_not_brighten() {
    let mut studio = Studio::default();
    let grey = studio.plain(Color::rgb(100, 100, 100));
    let mut film = Film::new();
    film.clear(Color::rgb(100, 100, 100))
        .canvas(WHOLE)
        .sprite(look(grey, WHOLE), Color::WHITE.faded(0.3));
    film.sprites(
        look(grey, Rect::UNIT),
        &(0..192)
            .map(|at| {
                still(
                    vec2((at % 64) as f32, (at / 64) as f32),
                    Color::WHITE.faded(0.3),
                )
            })
            .collect::<Vec<_>>(),
    );
    studio.check(&film, |shot| {
        for y in [1, 9] {
            shot.expect(9, y, Color::rgb(100, 100, 100));
        }
    });
}

#[test]
fn large_coordinates_stay_exact() {
    let far = vec2(1_000_000.0, -1_000_000.0);
    let mut film = Film::new();
    film.push(Command::Canvas {
        viewport: WHOLE,
        camera: Camera2d::at(far).into(),
    });
    film.sprites(look(None, Rect::UNIT), &[still(far + 3.0, RED)]);
    Studio::default().check(&film, |shot| {
        for at in 34..=36 {
            shot.expect(at, at, if at == 35 { RED } else { Color::BLACK });
        }
    });
}

#[test]
fn screenshots_have_straight_alpha() {
    let mut film = Film::new();
    film.clear(Color::TRANSPARENT).canvas(WHOLE).rect(
        Rect::new(0.0, 0.0, 8.0, 8.0),
        Color::rgba(200, 100, 50, 128),
    );
    Studio::default().check(&film, |shot| {
        shot.expect(4, 4, Color::rgba(200, 100, 50, 128));
        shot.expect(4, 60, Color::TRANSPARENT);
    });
}
