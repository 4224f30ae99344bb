//! 3D pictures, against values worked out here.

use tickreel_protocol::frame::{
    Blend, Command, Depth, Fog, Light, Material, MeshPlace, PointLight, Topology, Vertex,
};
use tickreel_protocol::glam::{Quat, Vec2, Vec3, uvec2, vec3};
use tickreel_protocol::resource::Sampling;
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Camera, Color, Mesh, Rect, Transform};

use crate::studio::*;

const UNLIT: Material = Material::new().unlit();

fn opaque(color: Vec3) -> Color {
    Color::from_vec4(color.extend(1.0))
}

fn at_depth(z: f32) -> Transform {
    Transform::at(Vec3::Z * z)
}

#[test]
fn directional_light_follows_the_cosine() {
    let ambient = vec3(0.1, 0.2, 0.3);
    let color = vec3(0.9, 0.6, 1.9);
    let tint = Color::rgb(255, 200, 220);
    let paint = Color::rgb(200, 255, 255);
    // A small mesh is merged and a large one is not.
    for cells in [1, 20] {
        let mut studio = Studio::default();
        let square: Mesh = studio.create(grid(cells, paint));
        let texture = studio.plain(Color::rgb(255, 255, 128));
        let turned = Transform::rotation_y(1.0).scaled(vec3(3.0, 1.0, 0.2));
        let mut film = Film::new();
        film.square_on().meshes(
            square,
            Material::new().texture(texture),
            &[MeshPlace::new(turned, tint); 2],
        );
        film.push(Command::Light {
            light: Light {
                ambient,
                direction: Vec3::NEG_Z * 7.0,
                color,
            },
        });
        let lit = (tint.to_vec4() * paint.to_vec4()).truncate() * (ambient + color * 1.0_f32.cos());
        studio.check(&film, |shot| {
            shot.expect(
                32,
                32,
                opaque(lit.min(Vec3::ONE) * vec3(1.0, 1.0, 128.0 / 255.0)),
            )
        });
    }
}

#[test]
fn four_point_lights_fall_off_with_distance() {
    let lamps = [
        (vec3(-0.5, 0.5, 0.6), Vec3::X, 4.0),
        (vec3(0.5, 0.5, 0.8), Vec3::Y, 6.0),
        (vec3(0.0, -0.5, 1.0), Vec3::Z, 9.0),
        (vec3(0.9, -0.9, 0.5), Vec3::ONE, 2.0),
    ];
    let mut studio = Studio::default();
    let floor = studio.create(grid(64, Color::WHITE));
    let mut film = Film::new();
    film.square_on().push(Command::Light {
        light: Light {
            ambient: Vec3::ZERO,
            direction: Vec3::X,
            color: Vec3::ZERO,
        },
    });
    for (position, color, range) in lamps {
        film.push(Command::PointLight {
            light: PointLight {
                position: position.into(),
                color,
                range,
            },
        });
    }
    film.mesh(floor, Material::new(), Transform::IDENTITY, Color::WHITE);
    studio.check(&film, |shot| {
        for (x, y) in [(16, 16), (48, 16), (32, 48), (58, 58)] {
            let point = vec3(
                (x as f32 + 0.5) / 32.0 - 1.0,
                1.0 - (y as f32 + 0.5) / 32.0,
                0.0,
            );
            let received = |(position, color, range): (Vec3, Vec3, f32)| {
                color * (position - point).normalize().z
                    / (1.0 + 25.0 * (position.distance(point) / range).powi(2))
            };
            shot.expect(x, y, opaque(lamps.map(received).into_iter().sum()));
        }
    });
}

#[test]
fn fog_is_linear_in_depth_and_respects_alpha() {
    let mut studio = Studio::default();
    let square = studio.square();
    let fog = Color::rgb(0, 200, 100);
    let behind = Color::rgb(0, 0, 200);
    let half_clear = studio.create(image(uvec2(1, 2), Sampling::NEAREST, |_, y| {
        [RED.faded(0.5), Color::TRANSPARENT][y as usize]
    }));
    let column = |x: f32, z: f32| Transform::at(vec3(x, 0.0, z)).scaled(vec3(0.2, 1.0, 1.0));
    let mut film = Film::new();
    film.clear(behind).square_on().push(Command::Fog {
        fog: Fog {
            color: fog,
            start: 8.0,
            end: 16.0,
        },
    });
    film.mesh(square, UNLIT, column(-0.8, 0.0), RED)
        .mesh(square, UNLIT, column(-0.4, -9.0), RED);
    film.mesh(square, UNLIT.unfogged(), column(0.0, -9.0), RED);
    film.mesh(
        square,
        UNLIT.texture(half_clear).blend(Blend::Alpha),
        column(0.4, -2.0),
        Color::WHITE,
    );
    film.mesh(square, UNLIT.blend(Blend::Add), column(0.8, -2.0), RED);
    let [red, mist, back] = [RED, fog, behind].map(|color| color.to_vec4().truncate());
    studio.check(&film, |shot| {
        shot.expect(6, 16, opaque(red * 0.75 + mist * 0.25));
        shot.expect(19, 16, fog);
        shot.expect(32, 16, RED);
        shot.expect(45, 16, opaque((red + mist) * 0.25 + back * 0.5));
        shot.expect(45, 48, behind);
        shot.expect(58, 16, opaque(red * 0.5 + back));
    });
}

#[test]
fn a_lightmap_multiplies_at_its_own_coordinates() {
    let mut studio = Studio::default();
    let lightmap = studio.create(image(uvec2(3, 1), Sampling::NEAREST, |x, _| {
        Color::rgb(50 * x as u8, 128, 255)
    }));
    let texture = studio.plain(Color::rgb(255, 128, 64));
    let corner = |x, y| Vertex {
        lightmap_uv: Vec2::splat(0.9),
        ..Vertex::new(vec3(x, y, 0.0), Vec3::Z, Vec2::ZERO)
    };
    let triangle = studio.create(mesh(
        &[corner(-1.0, -1.0), corner(3.0, -1.0), corner(-1.0, 3.0)],
        &[0, 1, 2],
    ));
    let mut film = Film::new();
    film.square_on().mesh(
        triangle,
        Material::new().texture(texture).lightmap(lightmap),
        Transform::IDENTITY,
        Color::WHITE,
    );
    studio.check(&film, |shot| shot.expect(32, 32, Color::rgb(100, 64, 64)));
}

#[test]
fn translucent_draws_go_back_to_front_over_opaque_ones() {
    let mut studio = Studio::default();
    let square = studio.square();
    let other = studio.square();
    let glass = UNLIT.blend(Blend::Alpha);
    let mut film = Film::new();
    let panes = [(3.0, RED), (-1.0, RED), (1.0, BLUE)]
        .map(|(z, color)| MeshPlace::new(at_depth(z), color.faded(0.5)));
    film.square_on().meshes(square, glass, &panes).mesh(
        other,
        glass,
        at_depth(2.0),
        GREEN.faded(0.5),
    );
    film.mesh(square, UNLIT, at_depth(0.0), Color::BLACK).mesh(
        other,
        UNLIT,
        at_depth(-5.0),
        Color::WHITE,
    );
    studio.check(&film, |shot| {
        shot.expect(32, 32, opaque(vec3(0.5, 0.25, 0.125)))
    });
}

#[test]
fn opaque_draws_are_grouped_by_state_and_hidden_by_depth() {
    let mut studio = Studio::default();
    let square = studio.square();
    let textures = [studio.plain(RED), studio.plain(GREEN)];
    let mut film = Film::new();
    film.square_on();
    for n in 0..101 {
        film.mesh(
            square,
            UNLIT.texture(textures[n % 2]),
            at_depth((n * 37 % 101) as f32 * 0.05),
            Color::WHITE,
        );
    }
    // The nearest is n = 30, since 30 x 37 leaves 100.
    studio.check(&film, |shot| {
        shot.expect(32, 32, RED);
        assert_eq!(shot.draw_calls, 2);
    });
}

#[test]
fn skies_lie_behind_and_overlays_in_front_whatever_their_depth() {
    let mut studio = Studio::default();
    let square = studio.square();
    let mut film = Film::new();
    film.square_on().mesh(
        square,
        UNLIT.depth(Depth::Overlay),
        at_depth(-9.0).scaled(Vec3::splat(0.2)),
        RED,
    );
    film.mesh(square, UNLIT, at_depth(0.0).scaled(Vec3::splat(0.6)), GREEN);
    film.mesh(square, UNLIT.depth(Depth::Behind), at_depth(8.0), BLUE);
    studio.check(&film, |shot| {
        for (x, color) in [(32, RED), (20, GREEN), (4, BLUE)] {
            shot.expect(x, 32, color);
        }
    });
}

#[test]
fn cut_out_texels_hide_nothing() {
    let mut studio = Studio::default();
    let square = studio.square();
    let leaf = studio.create(image(uvec2(2, 1), Sampling::NEAREST, |x, _| {
        GREEN.faded([1.0, 0.4][x as usize])
    }));
    let mut film = Film::new();
    film.square_on().mesh(
        square,
        UNLIT.texture(leaf).cutout(0.5),
        at_depth(1.0),
        Color::WHITE,
    );
    film.mesh(square, UNLIT.blend(Blend::Alpha), at_depth(0.0), RED);
    studio.check(&film, |shot| {
        for (x, color) in [(16, GREEN), (48, RED)] {
            shot.expect(x, 32, color);
        }
    });
}

#[test]
fn back_faces_are_culled_unless_double_sided_and_mirroring_keeps_the_front() {
    let mut studio = Studio::default();
    let square = studio.square();
    let small = |x: f32| Transform::at(Vec3::X * x).scaled(Vec3::splat(0.2));
    let about = Quat::from_rotation_y(std::f32::consts::PI);
    let mut film = Film::new();
    film.square_on()
        .mesh(square, UNLIT, small(-0.5).rotated(about), RED);
    film.mesh(
        square,
        UNLIT.double_sided(),
        small(0.0).rotated(about),
        GREEN,
    );
    film.mesh(square, UNLIT, small(0.5).scaled(vec3(-1.0, 1.0, 1.0)), BLUE);
    studio.check(&film, |shot| {
        for (x, color) in [(16, Color::BLACK), (32, GREEN), (48, BLUE)] {
            shot.expect(x, 32, color);
        }
    });
}

#[test]
fn lines_are_one_pixel_wide() {
    let ends = [-1.0, 1.0].map(|x| Vertex::new(vec3(x, 0.5 / 32.0, 0.0), Vec3::Z, Vec2::ZERO));
    let place = MeshPlace::new(Transform::IDENTITY, RED);
    let vertices = Items::new(&ends);
    let indices = Items::new(&[0, 1]);
    let mut film = Film::new();
    film.square_on().push(Command::Geometry {
        material: UNLIT,
        place,
        topology: Topology::Lines,
        vertices,
        indices,
    });
    Studio::default().check(&film, |shot| {
        for y in 30..=32 {
            shot.expect(20, y, if y == 31 { RED } else { Color::BLACK });
        }
    });
}

#[test]
fn each_view_keeps_to_its_viewport_and_has_fresh_depth() {
    let mut studio = Studio::default();
    let square = studio.square();
    let camera = |z| Camera::look_at(Vec3::Z * z, Vec3::ZERO);
    let wall = Transform::IDENTITY.scaled(Vec3::splat(50.0));
    let mut film = Film::new();
    film.scene(Rect::new(0.0, 0.0, 32.0, 64.0), camera(2.0))
        .mesh(square, UNLIT, wall, RED);
    film.scene(Rect::new(32.0, 0.0, 32.0, 64.0), camera(2.0))
        .mesh(square, UNLIT, wall, GREEN);
    film.scene(Rect::new(24.0, -8.0, 16.0, 24.0), camera(20.0))
        .mesh(square, UNLIT, wall, BLUE);
    studio.check(&film, |shot| {
        for (x, y, color) in [
            (31, 16, RED),
            (32, 16, GREEN),
            (24, 15, BLUE),
            (39, 0, BLUE),
            (40, 0, GREEN),
            (23, 0, RED),
        ] {
            shot.expect(x, y, color);
        }
    });
}
