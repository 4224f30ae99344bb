//! Stages, render targets, baked textures and post effects.

use tickreel_protocol::frame::{Command, Effect, Material, SpriteLook};
use tickreel_protocol::glam::{Vec3, uvec2, vec2, vec3};
use tickreel_protocol::resource::{Fallback, ResourceOp, Sampling};
use tickreel_protocol::{Camera, Color, Handle, Mesh, Rect, Scaling, Stage, Transform};
use tickreel_server::painter::Output;

use crate::studio::*;

#[test]
fn a_stage_is_fitted_filled_or_scaled_by_whole_numbers() {
    let stage = Rect::new(0.0, 0.0, 20.0, 10.0);
    // The first row of the stage, and the last pixel of a square that ends at (10, 5).
    for (scaling, top, [x, y]) in [
        (Scaling::Fit, 16, [31, 31]),
        (Scaling::Integer, 17, [31, 31]),
        (Scaling::Fill, 0, [31, 31]),
    ] {
        let mut film = Film::new();
        film.push(Command::Stage {
            stage: Stage {
                size: stage.size(),
                scaling,
            },
        })
        .clear(BLUE);
        film.canvas(stage.grown(5.0))
            .rect(Rect::new(8.0, -9.0, 2.0, 14.0), RED);
        Studio::default().check(&film, |shot| {
            let left = if scaling == Scaling::Fill { 19 } else { 26 };
            for (x, y, color) in [
                (x, y, RED),
                (x + 1, y, BLUE),
                (x, y + 1, BLUE),
                (left, top, RED),
                (left - 1, top, BLUE),
            ] {
                shot.expect(x, y, color);
            }
            if let Some(bar) = top.checked_sub(1) {
                shot.expect(x, bar, Color::BLACK);
            }
        });
    }
}

#[test]
fn drawing_through_a_target_equals_drawing_directly() {
    let mut studio = Studio::default();
    let cube: Mesh = studio.create(cube());
    // An odd size that is wider than the screen, so that core ES1 pads it and draws it in tiles.
    let area = Rect::new(0.0, 0.0, 100.0, 50.0);
    let target = studio.target(uvec2(100, 50), Sampling::NEAREST);
    let content = |film: &mut Film| {
        film.scene(
            area,
            Camera::look_at(Vec3::Z * 9.0, Vec3::ZERO).orthographic(5.0),
        );
        film.mesh(
            cube,
            Material::new(),
            Transform::at(vec3(0.0, 1.0, 1.0)).scaled(Vec3::splat(2.0)),
            RED,
        );
        film.mesh(
            cube,
            Material::new(),
            Transform::IDENTITY.scaled(vec3(6.0, 2.0, 1.0)),
            GREEN,
        );
        film.canvas(area)
            .rect(Rect::new(5.0, 5.0, 50.0, 20.0), GREEN.faded(0.5))
            .rect(Rect::new(0.0, 15.0, 90.0, 30.0), RED.faded(0.3));
    };
    let [mut direct, mut through] = [(); 2].map(|()| Film::new());
    content(direct.clear(BLUE));
    content(through.clear(BLUE).target(target));
    through.target(None).canvas(WHOLE).image(target, area);
    studio.assert_alike([&direct, &through], 2);
}

#[test]
fn a_target_can_be_resumed_in_the_middle_of_a_frame_and_starts_each_frame_clear() {
    let mut studio = Studio::default();
    let target = studio.target(uvec2(96, 6), Sampling::LINEAR);
    let area = Rect::new(0.0, 0.0, 96.0, 6.0);
    let row = |n: u8| Rect::new(0.0, f32::from(n) * 16.0, 48.0, 12.0);
    let mut film = Film::new();
    film.clear(BLUE).canvas(WHOLE).image(target, row(0));
    film.target(target)
        .canvas(area)
        .rect(Rect::new(0.0, 0.0, 32.0, 6.0), RED);
    film.target(None).canvas(WHOLE).image(target, row(1));
    film.target(target)
        .canvas(area)
        .rect(Rect::new(60.0, 0.0, 36.0, 6.0), GREEN);
    film.target(None).canvas(WHOLE).image(target, row(2));
    studio.check(&film, |shot| {
        for (y, colors) in [
            (3, [BLUE, BLUE]),
            (20, [RED, BLUE]),
            (32, [RED, GREEN]),
            (43, [RED, GREEN]),
        ] {
            for (x, color) in [4, 47].into_iter().zip(colors) {
                shot.expect(x, y, color);
            }
        }
    });
}

#[test]
fn an_odd_target_can_repeat_and_have_mipmaps() {
    let mut studio = Studio::default();
    let target = studio.target(uvec2(12, 12), Sampling::LINEAR.repeating().mipmapped());
    let mut film = Film::new();
    film.target(target).clear(RED).push(Command::Clear {
        color: BLUE,
        area: Some(Rect::new(6.0, 0.0, 6.0, 12.0)),
    });
    let twice = SpriteLook {
        uv: Rect::new(0.0, 0.0, 2.0, 2.0),
        ..look(target, WHOLE)
    };
    film.target(None)
        .canvas(WHOLE)
        .sprite(twice, Color::WHITE)
        .image(target, Rect::UNIT);
    studio.check(&film, |shot| {
        for (x, color) in [(8, RED), (24, BLUE), (40, RED), (56, BLUE)] {
            shot.expect(x, 40, color);
        }
        shot.expect_within(0, 0, Color::rgb(128, 0, 128), 3);
    });
}

#[test]
fn a_baked_texture_follows_its_inputs_through_lists_and_other_bakes() {
    let mut studio = Studio::default();
    let input = studio.plain(RED);
    let area = Rect::new(0.0, 0.0, 10.0, 10.0);
    let list = studio.list(
        false,
        Film::new().image(input, Rect::new(0.0, 0.0, 10.0, 5.0)),
    );
    let inner = studio.baked(
        uvec2(10, 10),
        Film::new().canvas(area).push(Command::List { list }),
    );
    let outer = studio.baked(
        uvec2(10, 10),
        Film::new().clear(BLUE).canvas(area).image(inner, area),
    );
    let mut film = Film::new();
    film.canvas(WHOLE).image(outer, WHOLE);
    let change = ResourceOp::Replace {
        id: input.id(),
        resource: image(uvec2(1, 1), Sampling::LINEAR, |_, _| GREEN),
    };
    studio.check_after(&film, &[change], |shot| {
        for (y, color) in [(9, GREEN), (50, BLUE)] {
            shot.expect(9, y, color);
        }
    });
    studio.check(&film, |shot| {
        assert_eq!(shot.draw_calls, 1, "nothing should be baked twice")
    });
}

#[test]
fn the_ledger_and_the_context_stay_flat_while_a_target_is_redrawn() {
    let mut studio = Studio::default();
    let target = studio.target(uvec2(30, 30), Sampling::LINEAR);
    let mut film = Film::new();
    film.target(target)
        .canvas(WHOLE)
        .rect(WHOLE, RED)
        .target(None)
        .canvas(WHOLE)
        .image(target, WHOLE);
    for rig in Rig::all() {
        let mut painter = studio.painter(Output::Recording, rig.options());
        let mut measure = || {
            painter.draw(&film.0, SIZE, 1.0).unwrap();
            (
                painter.ledger().byte_size(),
                painter.ledger().to_ops().len(),
                painter.findings().live_objects,
            )
        };
        let first = measure();
        for _ in 0..200 {
            assert_eq!(measure(), first);
        }
    }
}

#[test]
fn a_post_effect_reads_the_stage_the_right_way_up_on_the_screen_and_on_a_target() {
    let mut studio = Studio::default();
    let source = "vec4 effect(vec4 color, vec2 uv) { return vec4(texel(vec2(uv.x, 0.1)).r, color.g, step(0.5, uv.y), 1.0); }";
    let effect = Effect::new(studio.shader(
        source,
        Fallback::Tint {
            color: Color::rgb(128, 64, 0),
        },
    ));
    let target = studio.target(uvec2(32, 16), Sampling::NEAREST);
    let area = Rect::new(0.0, 0.0, 32.0, 16.0);
    for target in [None, Some(target)] {
        let mut film = Film::new();
        film.push(Command::Stage {
            stage: Stage {
                size: vec2(32.0, 16.0),
                scaling: Scaling::Fit,
            },
        })
        .target(target);
        film.clear(GREEN)
            .canvas(area)
            .rect(Rect::new(0.0, 0.0, 32.0, 4.0), RED)
            .push(Command::Post { effect });
        if let Some(target) = target {
            _ = film.target(None).canvas(area).image(target, area);
        }
        studio.check(&film, |shot| {
            let [top, bottom] = if shot.rig.has_shaders() {
                [RED, Color::WHITE]
            } else {
                [Color::rgb(128, 0, 0), Color::rgb(0, 64, 0)]
            };
            for (y, color) in [(18, top), (44, bottom), (50, Color::BLACK)] {
                shot.expect(9, y, color);
            }
        });
    }
}
