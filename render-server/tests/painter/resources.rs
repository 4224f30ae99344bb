//! Textures, meshes, lists and shaders: odd sizes, large sizes and changes.

use tickreel_protocol::frame::{Command, Effect, Material, SpriteLook};
use tickreel_protocol::glam::{UVec2, Vec4, uvec2, vec4};
use tickreel_protocol::resource::{Fallback, ResourceOp, Sampling};
use tickreel_protocol::{Color, Handle, Mesh, Rect, Texture, Transform};
use tickreel_server::painter::{Notice, Output};

use crate::studio::*;

const SWAP: &str = "precision mediump float; vec4 effect(vec4 color, vec2 uv) {\n    lowp vec4 swapped = color.gbra; return swapped * params + extra;\n}";

#[test]
fn odd_sizes_work_clamped_and_repeating() {
    let mut studio = Studio::default();
    let stripes = |x: u32, _| [RED, GREEN, BLUE][x as usize];
    let samplings = [
        Sampling::NEAREST,
        Sampling::NEAREST.repeating(),
        Sampling::LINEAR,
        Sampling::LINEAR.repeating().mipmapped(),
    ];
    let mut film = Film::new();
    film.canvas(WHOLE);
    for (row, sampling) in (0..).zip(samplings) {
        let texture: Texture = studio.create(image(uvec2(3, 5), sampling, stripes));
        let quad = Rect::new(0.0, row as f32 * 16.0, 54.0, 16.0);
        film.sprite(
            SpriteLook {
                uv: Rect::new(0.0, 0.0, 2.0, 1.0),
                ..look(texture, quad)
            },
            Color::WHITE,
        );
    }
    studio.check(&film, |shot| {
        for (row, texel) in (0..4).flat_map(|row| (0..6).map(move |texel| (row, texel))) {
            let color = stripes(
                if row % 2 == 1 {
                    texel % 3
                } else {
                    texel.min(2)
                },
                0,
            );
            // Enlarging to a power of two blunts a smooth texture's peaks.
            shot.expect_within(
                texel * 9 + 4,
                row * 16 + 8,
                color,
                if row == 3 && shot.rig.core { 50 } else { 2 },
            );
        }
    });
}

#[test]
fn mipmaps_average_a_distant_pattern() {
    for side in [256, 300] {
        let mut studio = Studio::default();
        let lines = |x: u32, _| {
            if x.is_multiple_of(4) {
                Color::WHITE
            } else {
                Color::BLACK
            }
        };
        let texture = studio.create(image(
            UVec2::splat(side),
            Sampling::LINEAR.mipmapped(),
            lines,
        ));
        let mut film = Film::new();
        film.canvas(WHOLE)
            .image(texture, Rect::new(0.0, 0.0, 8.0, 8.0));
        studio.check(&film, |shot| {
            for x in 1..7 {
                shot.expect_within(x, 4, Color::rgb(64, 64, 64), 8);
            }
        });
    }
}

#[test]
fn a_texture_past_the_drivers_limit_is_scaled_down() {
    let mut studio = Studio::default();
    let wide = studio.create(image(uvec2(9000, 3), Sampling::LINEAR, |_, _| RED));
    let mut film = Film::new();
    film.canvas(WHOLE).image(wide, WHOLE);
    for rig in Rig::all() {
        assert_eq!(
            Shot::take(
                &mut studio.painter(Output::Recording, rig.options()),
                rig,
                &film,
                SIZE,
                1.0
            )
            .draw_calls,
            1
        );
    }
}

#[test]
fn regions_written_later_show_and_come_back_after_a_loss() {
    let shapes = [
        (8, Sampling::NEAREST),
        (6, Sampling::NEAREST),
        (6, Sampling::NEAREST.repeating()),
        (8, Sampling::NEAREST.mipmapped()),
    ];
    let mut studio = Studio::default();
    let mut film = Film::new();
    let mut writes = Vec::new();
    film.canvas(WHOLE);
    for (row, (side, sampling)) in (0..).zip(shapes) {
        let texture = studio.create(image(UVec2::splat(side), sampling, |_, _| BLUE));
        film.image(
            texture,
            Rect::new(0.0, row as f32 * 16.0, side as f32 * 2.0, side as f32 * 2.0),
        );
        film.image(texture, Rect::new(40.0, row as f32 * 16.0, 1.0, 1.0));
        let pixels = RED.premultiplied().repeat(12).into();
        writes.push(ResourceOp::WriteTexture {
            texture,
            origin: uvec2(1, 2),
            size: uvec2(4, 3),
            pixels,
        });
    }
    studio.check_after(&film, &writes, |shot| {
        for row in 0..4 {
            for (x, y, color) in [(3, 5, RED), (9, 9, RED), (0, 5, BLUE), (3, 2, BLUE)] {
                shot.expect(x, row * 16 + y, color);
            }
        }
        shot.expect_within(40, 48, Color::rgb(48, 0, 207), 3);
    });
}

#[test]
fn replaced_textures_meshes_and_shaders_show_at_once() {
    let mut studio = Studio::default();
    let texture = studio.plain(BLUE);
    let square = studio.square();
    let swap = studio.shader("broken (", Fallback::Plain);
    let mut film = Film::new();
    film.square_on().mesh(
        square,
        Material::new().unlit(),
        Transform::IDENTITY,
        Color::WHITE,
    );
    film.canvas(WHOLE)
        .image(texture, Rect::new(0.0, 0.0, 8.0, 8.0));
    film.push(Command::Effect {
        effect: Some(Effect::new(swap).params(Vec4::ONE)),
    })
    .rect(Rect::new(8.0, 0.0, 8.0, 8.0), RED);
    let changes = [
        ResourceOp::Replace {
            id: texture.id(),
            resource: image(uvec2(5, 9), Sampling::LINEAR, |_, _| RED),
        },
        ResourceOp::Replace {
            id: square.id(),
            resource: grid(30, GREEN),
        },
        ResourceOp::Replace {
            id: swap.id(),
            resource: shader(
                SWAP,
                Fallback::Tint {
                    color: Color::BLACK,
                },
            ),
        },
    ];
    studio.check_after(&film, &changes, |shot| {
        shot.expect(4, 4, RED);
        shot.expect(32, 32, GREEN);
        shot.expect(
            12,
            4,
            if shot.rig.has_shaders() {
                BLUE
            } else {
                Color::BLACK
            },
        );
    });
}

#[test]
fn a_mesh_past_sixteen_bit_indices_is_drawn_whole() {
    let mut studio = Studio::default();
    let large: Mesh = studio.create(grid(260, Color::rgb(0, 255, 255)));
    let mut film = Film::new();
    film.square_on().mesh(
        large,
        Material::new().unlit(),
        Transform::IDENTITY,
        Color::rgb(255, 255, 0),
    );
    studio.check(&film, |shot| {
        assert!(
            shot.picture
                .pixels
                .chunks(4)
                .all(|pixel| pixel == [0, 255, 0, 255])
        );
        assert_eq!(shot.draw_calls, 2);
    });
}

#[test]
fn a_list_looks_like_its_commands_and_keeps_its_effect_to_itself() {
    let mut studio = Studio::default();
    let texture = studio.plain(GREEN);
    let square = studio.square();
    let effect =
        Some(Effect::new(studio.shader(SWAP, Fallback::Tint { color: BLUE })).params(Vec4::ONE));
    let solid =
        |film: &mut Film| _ = film.mesh(square, Material::new(), Transform::rotation_y(0.5), RED);
    let flat = |film: &mut Film| {
        film.image(texture, Rect::new(0.0, 0.0, 9.0, 9.0))
            .push(Command::Effect { effect })
            .rect(Rect::new(5.0, 5.0, 9.0, 9.0), RED);
    };
    let [mut solids, mut flats, mut listed, mut direct] = [(); 4].map(|()| Film::new());
    solid(&mut solids);
    flat(&mut flats);
    listed.square_on().push(Command::List {
        list: studio.list(true, &solids),
    });
    listed.canvas(WHOLE).push(Command::List {
        list: studio.list(false, &flats),
    });
    solid(direct.square_on());
    flat(direct.canvas(WHOLE));
    direct.push(Command::Effect { effect: None });
    for film in [&mut listed, &mut direct] {
        film.rect(Rect::new(10.0, 10.0, 9.0, 9.0), RED);
    }
    studio.assert_alike([&listed, &direct], 0);
}

#[test]
fn custom_shaders_run_on_es2_and_fall_back_as_declared_on_es1() {
    let mut studio = Studio::default();
    let square = studio.square();
    let fallbacks = [
        (Fallback::Plain, RED),
        (
            Fallback::Tint {
                color: Color::rgb(128, 9, 9),
            },
            Color::rgb(128, 0, 0),
        ),
        (Fallback::Skip, Color::BLACK),
    ];
    let mut film = Film::new();
    for (column, (fallback, _)) in (0..).zip(fallbacks) {
        let effect = Some(
            Effect::new(studio.shader(SWAP, fallback))
                .params(vec4(1.0, 1.0, 0.5, 1.0))
                .extra(Vec4::Y),
        );
        let x = column as f32 * 16.0;
        film.canvas(WHOLE)
            .push(Command::Effect { effect })
            .rect(Rect::new(x, 0.0, 16.0, 8.0), RED);
        film.sprites(
            look(None, Rect::new(x, 8.0, 16.0, 8.0)),
            &[still(Default::default(), RED); 200],
        );
        film.square_on()
            .push(Command::Scissor {
                area: Some(Rect::new(x, 16.0, 16.0, 8.0)),
            })
            .push(Command::Effect { effect });
        film.mesh(square, Material::new().unlit(), Transform::IDENTITY, RED);
    }
    studio.check(&film, |shot| {
        for ((column, (_, fallen)), y) in (0..)
            .zip(fallbacks)
            .flat_map(|case| [4, 12, 20].map(|y| (case, y)))
        {
            shot.expect(
                column * 16 + 8,
                y,
                if shot.rig.has_shaders() {
                    Color::rgb(0, 255, 128)
                } else {
                    fallen
                },
            );
        }
    });
}

#[test]
fn a_shader_error_names_its_line_once_and_the_fallback_is_drawn() {
    let source = "// first\nvec4 effect(vec4 color, vec2 uv) {\n\treturn colour;\n}\n";
    for source in [
        source.to_owned(),
        format!("\u{feff}{}", source.replace('\n', "\r\n")),
    ] {
        let mut studio = Studio::default();
        let broken = studio.shader(&source, Fallback::Tint { color: GREEN });
        studio.ops.push(ResourceOp::Name {
            id: broken.id(),
            name: "glow.glsl".into(),
        });
        let mut film = Film::new();
        film.canvas(WHOLE)
            .push(Command::Effect {
                effect: Some(Effect::new(broken)),
            })
            .rect(WHOLE, Color::WHITE);
        let mut painter = studio.painter(Output::Headless, Rig::ES2.options());
        for _ in 0..2 {
            Shot::take(&mut painter, Rig::ES2, &film, SIZE, 1.0).expect(9, 9, GREEN);
            painter.lose_context();
        }
        let [Notice::Shader(error)] = &painter.take_notices()[..] else {
            panic!("there should be one notice")
        };
        assert!(
            error
                .to_string()
                .starts_with("shader glow.glsl, line 3: `colour' undeclared"),
            "{error}"
        );
    }
}

#[test]
fn destroying_resources_frees_their_objects() {
    let (studio, film) = crate::showcase::showcase(0);
    for rig in Rig::all() {
        let mut empty = Studio::default().painter(Output::Recording, rig.options());
        let mut painter = Studio::default().painter(Output::Recording, rig.options());
        let mut counts = Vec::new();
        for _ in 0..3 {
            for op in &studio.ops {
                painter.apply(op).unwrap();
            }
            Shot::take(&mut painter, rig, &film, SIZE, 1.0);
            for op in studio.ops.iter().rev() {
                painter.apply(&ResourceOp::Destroy { id: op.id() }).unwrap();
            }
            for _ in 0..2 {
                _ = Shot::take(&mut painter, rig, &Film::new(), SIZE, 1.0);
            }
            counts.push(painter.findings().live_objects);
        }
        assert_eq!(counts, [counts[0]; 3]);
        if !rig.has_shaders() {
            Shot::take(&mut empty, rig, &Film::new(), SIZE, 1.0);
            assert_eq!(counts[0], empty.findings().live_objects);
        }
    }
}
