//! Parts of the API that no demo uses.

use tickreel::collision::{Frustum, Ray};
use tickreel::diagnostics::{Governor, Statistics};
use tickreel::physics::{Body, Collider, World};
use tickreel::prelude::*;
use tickreel::scene::{Graph, Look};
use tickreel::text::{Text, TextStyle};

use crate::api::{BLUE, GREEN, RED, idle, sketch};

fn facing() -> Camera {
    Camera::look_at(Vec3::Z * 5.0, Vec3::ZERO).orthographic(4.0)
}

fn count(picture: &Image, color: Color) -> usize {
    picture
        .pixels()
        .iter()
        .filter(|pixel| **pixel == color)
        .count()
}

#[test]
fn rays_and_frustums_find_spheres_and_planes() {
    let ray = Ray::new(Vec3::ZERO, Vec3::X);
    assert_eq!(ray.hit_sphere(Vec3::X * 5.0, 2.0), Some(3.0));
    assert_eq!(ray.hit_sphere(Vec3::X * -5.0, 2.0), None);
    assert_eq!(ray.hit_plane(Vec3::X * 4.0, Vec3::X), Some(4.0));
    assert_eq!(ray.hit_plane(Vec3::Y, Vec3::Y), None);
    let frustum = Frustum::new(facing(), Vec2::ONE);
    assert!(frustum.sees_sphere(Vec3::X * 2.9, 1.0) && !frustum.sees_sphere(Vec3::X * 3.1, 1.0));
}

#[test]
fn bodies_go_where_they_are_sent() {
    let mut world = World::new();
    world.set_gravity(Vec3::ZERO);
    let ball = world
        .add(Body::dynamic(Collider::sphere(0.5), 1.0))
        .unwrap();
    let lift = Body::kinematic(Collider::cuboid(Vec3::ONE)).at(Transform::at(Vec3::Y * 9.0));
    let lift = world.add(lift).unwrap();
    world.set_velocity(ball, Vec3::X * 6.0);
    world.move_to(lift, Transform::at(Vec3::Y * 10.0));
    world.advance(Tick(0), 1.0 / 60.0);
    let [ball, lift] = [ball, lift].map(|body| world.transform(body).unwrap().get().translation);
    assert!(ball.abs_diff_eq(Vec3::X * 0.1, 0.005), "{ball}");
    assert!(lift.abs_diff_eq(Vec3::Y * 10.0, 1e-4), "{lift}");
}

#[test]
fn a_replaced_mesh_and_a_resized_target_outlive_the_context() {
    let mut game = sketch(
        |cx| {
            Ok((
                cx.mesh(Shape::cube(1.0).tinted(RED))?,
                cx.target(uvec2(2, 2), Sampling::NEAREST)?,
            ))
        },
        |&mut (mesh, target), cx| {
            if cx.tick() == Tick(1) {
                cx.replace_mesh(mesh, Shape::cube(2.0).tinted(GREEN))?;
                cx.resize_target(target, uvec2(64, 64))?;
            }
            Ok(())
        },
        |&(mesh, target), frame| {
            frame.target(target, |frame| {
                frame.clear(BLUE);
                let solid = Solid::new(mesh, Material::new().unlit());
                frame.scene(facing()).mesh(solid, Transform::IDENTITY);
            });
            frame.canvas().sprite(target, Vec2::splat(32.0));
        },
    )
    .start();
    assert_eq!(count(&game.picture(), GREEN), 0);
    assert_eq!(count(&game.step(1).picture(), GREEN), 32 * 32);
    assert_eq!(count(&game.lose_context().picture(), GREEN), 32 * 32);
}

#[test]
fn a_point_light_lights_what_is_near_it_and_wires_are_hollow() {
    let picture = sketch(
        |cx| Ok(cx.mesh(Shape::sphere(1.0, 24))?),
        idle,
        |&ball, frame| {
            let mut scene = frame.scene(facing());
            scene.light(Light {
                ambient: Vec3::ZERO,
                color: Vec3::ZERO,
                ..Light::default()
            });
            scene.point_light(vec3(2.0, 0.0, 1.0), Vec3::ONE, 20.0);
            scene.mesh(ball, Transform::IDENTITY);
            scene.wire_box(Vec3::splat(3.6), RED, Transform::IDENTITY);
            scene.wire_sphere(1.5, GREEN, Transform::IDENTITY);
        },
    )
    .start()
    .picture();
    let [far, near] = [22, 42].map(|x| picture.get(uvec2(x, 28)).unwrap().b);
    assert!(far < 10 && near > 100, "{far} {near}");
    let [square, rings] = [RED, GREEN].map(|color| count(&picture, color));
    assert!(
        (200..260).contains(&square) && (130..280).contains(&rings),
        "{square} {rings}"
    );
}

#[test]
fn a_node_s_new_look_is_what_is_picked() {
    let game = sketch(|cx| Ok(cx.mesh(Shape::cube(2.0))?), idle, |_, _| {}).start();
    let mut graph = Graph::new();
    let ray = Ray::new(Vec3::Z * 5.0, Vec3::NEG_Z);
    let node = graph.add(Look::Nothing, Transform::IDENTITY);
    graph.tick(Tick(0));
    assert_eq!(graph.pick(ray), None);
    let bounds = tickreel::collision::Aabb::centered(Vec3::ZERO, Vec3::splat(2.0));
    graph.set_look(node, Look::Solid(game.state().state.into(), bounds));
    graph.tick(Tick(1));
    assert_eq!(
        graph.pick(ray).map(|pick| (pick.node, pick.distance)),
        Some((node, 4.0))
    );
}

#[test]
fn retained_text_takes_a_new_style_and_coloured_spans() {
    let mut text = Text::new("H\nH", &TextStyle::new(24.0));
    let close = text.size().y;
    text.set_style(&TextStyle::new(24.0).line_spacing(1.2));
    assert!(text.size().y > close);
    text.color_span(0..1, RED);
    let draw = |text: &Text, frame: &mut Frame| text.draw(&mut frame.canvas(), Vec2::ZERO);
    let picture = sketch(move |_| Ok(text), idle, draw).start().picture();
    let (top, bottom) = picture.pixels().split_at(64 * 32);
    assert!(top.contains(&RED) && !top.contains(&Color::WHITE));
    assert!(bottom.contains(&Color::WHITE) && !bottom.contains(&RED));
}

#[test]
fn a_bus_reports_what_it_was_told() {
    let game = sketch(
        |cx| {
            cx.audio().set_bus_volume(Bus::INTERFACE, 0.25, 0.0)?;
            cx.audio().set_bus_paused(Bus::INTERFACE, true)?;
            Ok(cx.audio().bus(Bus::INTERFACE))
        },
        idle,
        |_, _| {},
    )
    .start();
    let bus = game.state().state;
    assert_eq!(
        (bus.volume(), bus.is_paused(), bus.is_muted()),
        (0.25, true, false)
    );
}

#[test]
fn a_governor_follows_its_own_thresholds() {
    let mut governor = Governor::new(2, 0).lower_below(50.0, 1).raise_at(100.0, 1);
    let mut play = |fps: f32| {
        let mut statistics = Statistics::default();
        statistics.frames = 1;
        statistics.frame_time = 1.0 / fps;
        for _ in 0..(fps * 5.0) as u32 {
            _ = governor.tick(statistics);
        }
        governor.level()
    };
    assert_eq!([70.0, 128.0, 40.0].map(&mut play), [0, 1, 0]);
}

#[test]
fn shuffling_reaches_every_order() {
    let mut random = Random::new(1);
    let orders = (0..100).map(|_| {
        let mut items = [1, 2, 3];
        random.shuffle(&mut items);
        items
    });
    assert_eq!(orders.collect::<std::collections::BTreeSet<_>>().len(), 6);
}
