//! Shapes, queries, forces and joints.

use tickreel_kit3d::collision::Ray;
use tickreel_kit3d::level::Level;
use tickreel_kit3d::model::Models;
use tickreel_kit3d::physics::{Body, BodyError, BodyId, Character, Collider, Joint, World};
use tickreel_kit3d::scene::{Graph, Look};
use tickreel_logic::asset::Embedded;
use tickreel_logic::kit::test_context;
use tickreel_logic::math::{Transform, Vec3, vec3};
use tickreel_logic::{Config, Mask, Tick};

fn run(world: &mut World, ticks: u64) {
    for tick in 0..ticks {
        world.advance(Tick(tick), 1.0 / 60.0);
    }
}

fn position(world: &World, body: BodyId) -> Vec3 {
    world.transform(body).unwrap().get().translation
}

fn ball() -> Collider {
    Collider::sphere(0.5)
}

#[test]
fn each_shape_rests_at_its_own_height_and_drives_its_node() {
    let below = |x, y| Transform::at(vec3(x, y, 0.0));
    let corners =
        (0..8).map(|it| vec3((it & 1) as f32, (it >> 1 & 1) as f32, (it >> 2) as f32) - 0.25);
    let feet = [-1.0, 1.0].map(|x| Collider::cuboid(Vec3::ONE).offset(below(x, -1.0)));
    for (collider, height) in [
        (Collider::cylinder(0.5, 1.4), 0.7),
        (Collider::hull(corners), 0.25),
        (Collider::compound([Collider::compound(feet), ball()]), 1.5),
        (Collider::cuboid(Vec3::ONE).offset(below(0.0, 0.5)), 0.0),
    ] {
        let mut world = World::new();
        let mut graph = Graph::new();
        let floor = world
            .add(Body::fixed(Collider::cuboid(vec3(9.0, 1.0, 9.0))).at(below(0.0, -0.5)))
            .unwrap();
        let body = world
            .add(Body::dynamic(collider, 5.0).at(below(0.0, 2.0)))
            .unwrap();
        let node = graph.add(Look::Nothing, Transform::IDENTITY.scaled(Vec3::splat(3.0)));
        world.link_node(body, node);
        run(&mut world, 120);
        world.place_nodes(&mut graph);
        let place = graph.transform(node).unwrap();
        assert!(
            (place.translation.y - height).abs() < 0.02 && place.scale.x == 3.0,
            "{place:?}"
        );
        assert!(world.touches(body).count() > 0);
        assert!(
            world
                .touches(body)
                .all(|it| it.body == floor && it.normal.y > 0.99 && it.point.y.abs() < 0.02)
        );
        assert!(
            world
                .touches(floor)
                .all(|it| it.normal.y < -0.99 && it.point.y.abs() < 0.02)
        );
    }
}

#[test]
fn impossible_shapes_are_errors() {
    let refused = |collider| World::new().add(Body::fixed(collider)).unwrap_err();
    assert_eq!(
        refused(Collider::hull([
            Vec3::ZERO,
            Vec3::X,
            Vec3::Z,
            Vec3::X + Vec3::Z
        ])),
        BodyError::Hull
    );
    assert_eq!(refused(Collider::hull([Vec3::ONE; 5])), BodyError::Hull);
    assert_eq!(refused(Collider::compound([])), BodyError::Compound);
    let mesh = Collider::mesh(&tickreel_logic::resource::Shape::cube(1.0));
    assert_eq!(refused(Collider::compound([mesh])), BodyError::Compound);
}

#[test]
fn an_overlap_has_a_normal_and_a_depth_with_no_world() {
    let found = |x| {
        ball().overlap(
            Transform::at(Vec3::X * x),
            &Collider::cuboid(Vec3::ONE),
            Transform::IDENTITY,
        )
    };
    let overlap = found(0.8).unwrap();
    assert!(overlap.normal.abs_diff_eq(Vec3::X, 1e-4) && (overlap.depth - 0.2).abs() < 1e-4);
    assert!(overlap.point.abs_diff_eq(Vec3::X * 0.5, 1e-4) && found(1.1).is_none());
}

#[test]
fn queries_keep_to_their_layers() {
    let mut world = World::new();
    let [near, far] = [1, 2].map(|layer| {
        let body = Body::fixed(ball()).at(Transform::at(Vec3::X * 3.0 * layer as f32));
        world.add(body.layers(Mask::bit(layer), Mask::ALL)).unwrap()
    });
    run(&mut world, 1);
    let ray = Ray::new(Vec3::ZERO, Vec3::X);
    assert_eq!(
        world
            .query()
            .layers(Mask::bit(2))
            .cast_ray(ray, 9.0)
            .unwrap()
            .body,
        far
    );
    let hit = world
        .query()
        .cast_shape(&ball(), Transform::IDENTITY, Vec3::X * 9.0)
        .unwrap();
    assert!(
        hit.body == near && (hit.distance - 2.0).abs() < 1e-3,
        "{hit:?}"
    );
    assert!(
        hit.point.abs_diff_eq(Vec3::X * 2.5, 1e-3) && hit.normal.abs_diff_eq(Vec3::NEG_X, 1e-3),
        "{hit:?}"
    );
}

#[test]
fn a_force_lasts_one_step_and_locks_hold() {
    let mut world = World::new();
    let body = Body::dynamic(ball(), 2.0)
        .lock_position([false, true, false])
        .lock_rotation([true, false, true]);
    let body = world.add(body.damping(0.0, 0.0).spin(Vec3::Y)).unwrap();
    world.apply_force(body, Vec3::X * 120.0);
    world.apply_torque(body, Vec3::X * 50.0);
    run(&mut world, 60);
    assert!(world.velocity(body).unwrap().abs_diff_eq(Vec3::X, 1e-3));
    assert!(world.spin(body).unwrap().abs_diff_eq(Vec3::Y, 1e-3));
}

#[test]
fn a_trigger_that_is_moved_finds_a_body_at_rest() {
    let mut world = World::new();
    world.set_gravity(Vec3::ZERO);
    let sword = world.add(Body::trigger(ball())).unwrap();
    let foe = world
        .add(Body::dynamic(ball(), 1.0).at(Transform::at(Vec3::X * 3.0)))
        .unwrap();
    run(&mut world, 300);
    world.move_to(sword, Transform::at(Vec3::X * 3.0));
    run(&mut world, 1);
    assert_eq!(position(&world, sword), Vec3::X * 3.0);
    assert!(
        world
            .contacts()
            .iter()
            .any(|it| it.began && it.other(sword) == Some(foe))
    );
}

#[test]
fn each_joint_frees_only_its_own_motion() {
    let settled = |joint: Joint, motor: Option<f32>| {
        let mut world = World::new();
        let post = world.add(Body::fixed(ball())).unwrap();
        let arm = world
            .add(
                Body::dynamic(ball(), 1.0)
                    .damping(2.0, 2.0)
                    .at(Transform::at(Vec3::X * 2.0)),
            )
            .unwrap();
        let joint = world.join(post, arm, joint).unwrap();
        if let Some(speed) = motor {
            world.set_motor(joint, speed, 500.0);
        }
        run(&mut world, 600);
        position(&world, arm)
    };
    let quarter = std::f32::consts::FRAC_PI_2;
    for (joint, motor, end) in [
        (Joint::fixed(Vec3::X), None, Vec3::X * 2.0),
        (Joint::ball(Vec3::ZERO), None, Vec3::NEG_Y * 2.0),
        (Joint::hinge(Vec3::ZERO, Vec3::Y), None, Vec3::X * 2.0),
        (
            Joint::hinge(Vec3::ZERO, Vec3::Y).limits(0.0..=quarter),
            Some(1.0),
            Vec3::NEG_Z * 2.0,
        ),
        (
            Joint::slider(Vec3::X * 2.0, Vec3::Y).limits(-1.0..=0.0),
            None,
            vec3(2.0, -1.0, 0.0),
        ),
    ] {
        let found = settled(joint.clone(), motor);
        assert!(found.distance(end) < 0.05, "{joint:?}: {found}");
    }
}

#[test]
fn a_body_that_is_unjoined_falls_and_keeps_the_spin_that_it_is_given() {
    let mut world = World::new();
    let hook = world.add(Body::fixed(ball())).unwrap();
    let lamp = Body::dynamic(ball(), 1.0).damping(0.0, 0.0);
    let lamp = world.add(lamp.at(Transform::at(Vec3::Y * -2.0))).unwrap();
    let joint = world.join(hook, lamp, Joint::fixed(Vec3::ZERO)).unwrap();
    run(&mut world, 60);
    assert!((position(&world, lamp).y + 2.0).abs() < 0.01);
    world.unjoin(joint);
    world.set_spin(lamp, Vec3::Y * 2.0);
    run(&mut world, 60);
    assert!(position(&world, lamp).y < -6.0);
    assert!(world.spin(lamp).unwrap().abs_diff_eq(Vec3::Y * 2.0, 1e-3));
}

#[test]
fn a_level_and_a_models_hull_are_solid_but_not_to_a_character_on_other_layers() {
    let files = Embedded::new()
        .file(
            "wedge.obj",
            b"v -2 0 -2\nv 2 0 -2\nv 0 0 2\nv 0 -1 0\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"
                .to_vec(),
        )
        .file(
            "a.lvl",
            b"object wedge.obj 0 3 0\nbox 10 0 0 1 1 1\n".to_vec(),
        );
    let cx = &mut test_context(&Config::new().assets(files), Tick(0));
    let mut models = Models::new();
    let level = Level::read(cx, &mut models, "a.lvl").unwrap();
    let wedge = Collider::model_hull(&models.get("wedge.obj").unwrap(), 2.0);
    let mut world = World::new();
    assert_eq!(world.add_level(&level).unwrap().len(), 2);
    world
        .add(Body::fixed(wedge).at(Transform::at(vec3(23.0, 2.0, 3.0))))
        .unwrap();

    for (x, ground) in [(0.0, 3.0), (10.0, 1.0), (20.5, 2.0)] {
        let mut hero = Character::new(&mut world, vec3(x, 4.0, 0.0), 0.3, 1.8).unwrap();
        let fall = |hero: &mut Character, world: &mut World| {
            for _ in 0..60 {
                hero.walk(world, Vec3::ZERO, 1.0 / 60.0);
                run(world, 1);
            }
            hero.feet(world).get().y
        };
        assert!((fall(&mut hero, &mut world) - ground).abs() < 0.05, "{x}");
        hero.set_layers(&mut world, Mask::bit(1), Mask::bit(1));
        assert!(fall(&mut hero, &mut world) < ground - 3.0 && hero.vertical_speed() < -5.0);
    }
}
