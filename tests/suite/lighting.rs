//! Shadows, emissive surfaces, skies and multisampling.

use tickreel::draw::{Effect, Shadows};
use tickreel::prelude::*;
use tickreel::resource::Fallback;
use tickreel::scene::{BlobShadow, Graph, Look, Sky};
use tickreel::testing::Backend;

use crate::api::{idle, sketch};
use crate::desktop::Desktop;
use crate::process::{Scratch, eventually};

const ABOVE: Camera = Camera::look_at(vec3(0.0, 6.0, 0.01), Vec3::ZERO).orthographic(8.0);
const SUN: Light = Light {
    ambient: Vec3::splat(0.2),
    direction: vec3(1.0, -1.0, 0.0),
    color: Vec3::ONE,
};

fn pixel(picture: &Image, camera: Camera, point: Vec3) -> Color {
    let at = camera.project(point, picture.size().as_vec2()).unwrap();
    picture.get(at.as_uvec2()).unwrap()
}

/// A floor, and a cube high above it and out of sight, whose shadow falls at x = 2.
fn yard(backend: Backend, cube: Material, is_baked: bool) -> [Image; 2] {
    let new = move |cx: &mut Context| {
        let mut floor = Material::new();
        if is_baked {
            floor = floor
                .lightmap(cx.texture(&Image::filled(UVec2::ONE, Color::WHITE), Sampling::LINEAR)?);
        }
        let mut graph = Graph::new();
        let bounds = tickreel::collision::Aabb::centered(Vec3::ZERO, Vec3::ONE);
        let solid = Solid::new(cx.mesh(Shape::cube(1.0))?, cube);
        graph.add(
            Look::Solid(solid, bounds),
            Transform::at(vec3(-28.0, 30.0, 0.0)),
        );
        graph.tick(cx.tick());
        let floor = Solid::new(cx.mesh(Shape::plane(Vec2::splat(40.0), 1.0))?, floor);
        Ok((graph, floor, BlobShadow::new(cx)?))
    };
    let game = sketch(new, idle, |(graph, floor, blob), frame| {
        let mut scene = frame.scene(ABOVE);
        scene.light(SUN);
        scene.shadows(Shadows::around(Vec3::ZERO, 6.0).texels(256));
        scene.mesh(*floor, Transform::IDENTITY);
        graph.draw(&mut scene);
        blob.draw_flat(&mut scene, Vec3::NEG_X * 2.0, 1.0, Vec3::ZERO, Vec3::Y);
    });
    let mut game = game.backend(backend).start();
    [game.picture(), game.lose_context().step(1).picture()]
}

#[test]
fn the_sun_casts_shadows_on_es2_and_a_blob_stands_in_on_es1() {
    let darkness = |picture: &Image| [-2.0, 0.0, 2.0].map(|x| pixel(picture, ABOVE, Vec3::X * x).r);
    for is_baked in [false, true] {
        let [first, again] = yard(Backend::Es2, Material::new(), is_baked);
        let [blob, open, shadow] = darkness(&first);
        assert!(
            blob == open && open > 220 && shadow.abs_diff(51) <= 1,
            "{:?}",
            darkness(&first)
        );
        assert_eq!(first, again);
    }
    let [blob, open, shadow] = darkness(&yard(Backend::Es1, Material::new(), false)[0]);
    assert!(blob < open - 50 && shadow == open);
    for cube in [
        Material::new().shadowless(),
        Material::new().blend(Blend::Alpha),
    ] {
        let [_, open, shadow] = darkness(&yard(Backend::Es2, cube, false)[0]);
        assert_eq!(open, shadow);
    }
}

#[test]
fn a_lit_floor_does_not_shade_itself() {
    let [picture, _] = yard(Backend::Es2, Material::new().shadowless(), false);
    assert!(picture.pixels().iter().all(|&it| it == picture.pixels()[0]));
}

#[test]
fn emissive_light_is_added_in_the_dark_on_both_renderers() {
    for backend in [Backend::Es1, Backend::Es2] {
        let new = |cx: &mut Context| {
            let halves = Image::from_fn(uvec2(2, 1), |at| {
                [Color::BLACK, Color::WHITE][at.x as usize]
            });
            let mut material = Material::new().emissive(Color::hex(0x804000));
            material.emissive_texture = Some(cx.texture(&halves, Sampling::NEAREST)?);
            Ok(Solid::new(
                cx.mesh(Shape::plane(Vec2::splat(8.0), 1.0))?,
                material,
            ))
        };
        let game = sketch(new, idle, |floor, frame| {
            let mut scene = frame.scene(ABOVE);
            scene.light(Light {
                color: Vec3::ZERO,
                ..SUN
            });
            scene.mesh(*floor, Transform::IDENTITY);
        });
        let picture = game.backend(backend).start().picture();
        let seen = [-2.0, 2.0].map(|x| pixel(&picture, ABOVE, Vec3::X * x));
        assert_eq!(seen, [0x333333, 0xb37333].map(Color::hex), "{backend:?}");
    }
}

#[test]
fn a_custom_shader_knows_where_a_pixel_is_with_every_feature_on() {
    let new = |cx: &mut Context| {
        let source = "vec4 effect(vec4 color, vec2 uv) { return vec4(tr_world.x / 4.0, tr_facing.y, params.x + extra.x, 1.0); }";
        let white = cx.texture(
            &Image::filled(uvec2(3, 3), Color::WHITE),
            Sampling::LINEAR.mipmapped(),
        )?;
        let mut material = Material::new()
            .texture(white)
            .lightmap(white)
            .emissive(Color::WHITE)
            .cutout(0.5);
        material.emissive_texture = Some(white);
        material.lit = true;
        let floor = Solid::new(cx.mesh(Shape::plane(Vec2::splat(8.0), 1.0))?, material);
        Ok((floor, cx.shader(source, Fallback::Skip)?))
    };
    let game = sketch(new, idle, |&(floor, shader), frame| {
        let mut scene = frame.scene(ABOVE);
        scene.shadows(Shadows::around(Vec3::ZERO, 6.0));
        scene.point_light(Vec3::Y, Vec3::ONE, 4.0);
        scene.fog(Fog {
            color: Color::BLACK,
            start: 50.0,
            end: 60.0,
        });
        scene.effect(Some(Effect::new(shader)));
        scene.mesh(floor, Transform::IDENTITY);
    });
    let Color { r, g, b, .. } = pixel(&game.start().picture(), ABOVE, Vec3::X * 2.0);
    assert!(r.abs_diff(128) < 8 && (g, b) == (255, 0), "{r} {g} {b}");
}

#[test]
fn a_sky_shows_its_pictures_the_right_way_round() {
    // Red rises to the right and green downwards, and blue tells the pictures apart.
    let face = |blue: u8| {
        Image::from_fn(uvec2(16, 16), move |at| {
            Color::rgba(at.x as u8 * 16, at.y as u8 * 16, blue, 255)
        })
    };
    let [x, y, z] = Vec3::AXES;
    let faces = [(x, y), (-x, y), (y, z), (-y, -z), (-z, y), (z, y)];
    for ((ahead, up), blue) in faces.into_iter().zip(0..).chain([((-z, y), 9)]) {
        let new = move |cx: &mut Context| {
            let camera = Camera {
                up,
                ..Camera::look_at(Vec3::ZERO, ahead)
            };
            let sky = match blue {
                9 => Sky::panorama(cx, &face(9))?,
                _ => Sky::cube(cx, [0, 1, 2, 3, 4, 5].map(face).each_ref())?,
            };
            Ok((sky, camera))
        };
        let game = sketch(new, idle, |(sky, camera), frame| {
            sky.draw(&mut frame.scene(*camera))
        });
        let picture = game.start().picture();
        let [first, middle, last] = [4, 32, 60].map(|at| picture.get(UVec2::splat(at)).unwrap());
        assert!(
            first.r < middle.r && middle.r < last.r && first.g < last.g,
            "{blue}"
        );
        assert!(
            middle.b == blue && middle.r.abs_diff(120) < 9,
            "{blue}: {middle:?}"
        );
    }
}

#[test]
fn multisampling_smooths_an_edge_in_a_window() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    dir.write("a.obj", "v 0 0 0\nv 9 1 0\nv 2 8 0\nf 1 2 3\n");
    let _viewer = desktop.open(
        &dir,
        &mut dir.command("tickreel view a.obj --size 200x200"),
        "a.obj",
    );
    // The desktop, the background and the triangle make three colours.
    eventually("shades between the triangle and its background", || {
        let colors =
            std::collections::BTreeSet::from_iter(desktop.screen().pixels().iter().map(|it| it.r));
        (colors.len() >= 6).then_some(())
    });
}

#[test]
fn a_point_projects_to_where_its_ray_came_from() {
    let size = vec2(640.0, 360.0);
    let looking = Camera::look_at(vec3(1.0, 2.0, 3.0), Vec3::X);
    for camera in [looking, looking.orthographic(5.0)] {
        let ray = tickreel::collision::Ray::through(camera, vec2(100.0, 300.0), size);
        assert!(
            camera
                .project(ray.at(7.0), size)
                .unwrap()
                .distance(vec2(100.0, 300.0))
                < 0.01
        );
        assert_eq!(camera.project(ray.at(-7.0), size), None);
    }
}

#[test]
fn a_flash_and_a_walled_light_need_no_shader() {
    use tickreel::tiles::{Legend, MapData, Obstacles};
    let new = |cx: &mut Context| {
        let image = Image::from_fn(uvec2(2, 1), |at| {
            [Color::BLACK, Color::TRANSPARENT][at.x as usize]
        });
        let legend = Legend::new(
            Image::filled(UVec2::splat(8), Color::WHITE),
            UVec2::splat(8),
        );
        let map = MapData::from_rows(&legend.tile('#', 0, Mask::bit(0)), [".....#"; 8])?;
        Ok((
            cx.texture(&image, Sampling::NEAREST)?,
            tickreel::light::Darkness::new(cx)?,
            map,
        ))
    };
    let game = sketch(new, idle, |(texture, darkness, map), frame| {
        frame.clear(Color::WHITE);
        darkness.draw(
            frame,
            Camera2d::at(Vec2::splat(32.0)),
            Color::hex(0x202020),
            |lights| {
                lights.add_walled(
                    Vec2::splat(32.0),
                    40.0,
                    Color::WHITE,
                    map,
                    Obstacles::solid(Mask::bit(0)),
                );
            },
        );
        frame
            .canvas()
            .flash(*texture, Color::hex(0xff0000), vec2(1.0, 0.5));
    });
    let picture = game.backend(Backend::Es1).start().picture();
    let [flash, beside, near, behind] =
        [(0, 0), (1, 0), (14, 32), (50, 32)].map(|it| picture.get(it.into()).unwrap());
    assert_eq!(
        [flash, beside, behind],
        [0xff0000, 0x202020, 0x202020].map(Color::hex)
    );
    assert!(near.r > 120, "{near:?}");
}
