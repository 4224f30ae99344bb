use tickreel_kit3d::collision::Ray;
use tickreel_kit3d::physics::{Body, BodyError, BodyId, Character, Collider, World};
use tickreel_kit3d::scene::Terrain;
use tickreel_logic::Tick;
use tickreel_logic::math::{Transform, Vec2, Vec3, sin, uvec2, vec2, vec3};

const DT: f32 = 1.0 / 60.0;

fn block(world: &mut World, center: Vec3, size: Vec3) -> BodyId {
    world
        .add(Body::fixed(Collider::cuboid(size)).at(Transform::at(center)))
        .unwrap()
}

fn floor() -> World {
    let mut world = World::new();
    block(&mut world, Vec3::NEG_Y, vec3(100.0, 2.0, 100.0));
    world
}

fn position(world: &World, body: BodyId) -> Vec3 {
    world.transform(body).unwrap().get().translation
}

#[test]
fn ten_boxes_stand_for_a_minute_and_then_allocate_nothing() {
    let mut world = floor();
    let home = |level: usize| vec3(0.02 * (level % 3) as f32, level as f32 + 0.5, 0.0);
    let boxes: Vec<_> = (0..10)
        .map(|level| {
            world
                .add(Body::dynamic(Collider::cuboid(Vec3::ONE), 1.0).at(Transform::at(home(level))))
                .unwrap()
        })
        .collect();
    for tick in 0..3_600 {
        world.advance(Tick(tick), DT);
    }
    let drift = boxes
        .iter()
        .enumerate()
        .map(|(level, &body)| position(&world, body).distance(home(level)))
        .fold(0.0, f32::max);
    assert!(drift < 0.05, "{drift}");
    let allocations = allocation_counter::measure(|| {
        for tick in 3_600..3_660 {
            world.advance(Tick(tick), DT);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_sphere_at_200_metres_a_second_stops_at_a_thin_wall() {
    for start in [-20.0, -21.1, -22.3] {
        let mut world = World::new();
        world.set_gravity(Vec3::ZERO);
        let wall = block(&mut world, Vec3::ZERO, vec3(0.02, 10.0, 10.0));
        let ball = world
            .add(
                Body::dynamic(Collider::sphere(0.1), 1.0)
                    .at(Transform::at(Vec3::X * start))
                    .velocity(Vec3::X * 200.0),
            )
            .unwrap();
        let mut touched = false;
        for tick in 0..20 {
            world.advance(Tick(tick), DT);
            assert!(position(&world, ball).x < 0.0);
            assert!(tick != 2 || world.velocity(ball).unwrap().x > 199.0);
            touched |= world
                .contacts()
                .iter()
                .any(|contact| contact.began && contact.other(ball) == Some(wall));
        }
        assert!(touched && world.velocity(ball).unwrap().x < 1.0);
    }
}

#[test]
fn a_height_field_is_the_terrain_that_is_drawn() {
    let terrain = Terrain::from_fn(uvec2(9, 6), vec2(16.0, 10.0), |at| {
        sin(at.x * at.y) + at.x * 0.3
    });
    let mut world = World::new();
    world.add(Body::fixed(Collider::terrain(&terrain))).unwrap();
    world.advance(Tick(0), DT);
    for point in (0..40).map(|step| Vec2::from_angle(step as f32) * (0.3 + step as f32 * 0.11)) {
        let hit = world
            .cast_ray(
                Ray::new(vec3(point.x, 9.0, point.y), Vec3::NEG_Y),
                20.0,
                None,
            )
            .unwrap();
        assert!((hit.point.y - terrain.height(point)).abs() < 1e-4);
    }
}

#[test]
fn a_character_climbs_a_step_passes_a_trigger_and_stops_at_a_wall() {
    let mut world = floor();
    block(&mut world, vec3(6.0, 0.1, 0.0), vec3(6.0, 0.2, 6.0));
    let wall = block(&mut world, vec3(8.5, 2.0, 0.0), vec3(1.0, 4.0, 6.0));
    let gate = world
        .add(Body::trigger(Collider::sphere(0.5)).at(Transform::at(vec3(2.0, 1.0, 0.0))))
        .unwrap();
    let mut walker = Character::new(&mut world, Vec3::ZERO, 0.4, 1.8).unwrap();
    let mut crossings = Vec::new();
    world.advance(Tick(0), DT);
    for tick in 1..240 {
        walker.walk(&mut world, Vec3::X * 4.0, DT);
        world.advance(Tick(tick), DT);
        crossings.extend(
            world
                .contacts()
                .iter()
                .filter(|contact| contact.other(gate) == Some(walker.body()))
                .map(|contact| contact.began),
        );
    }
    let feet = walker.feet(&world).get();
    assert!(
        feet.abs_diff_eq(vec3(7.6, 0.2, 0.0), 0.05) && walker.is_grounded(),
        "{feet}"
    );
    assert_eq!(crossings, [true, false]);
    assert!(
        world
            .overlapping(&Collider::sphere(0.3), Transform::at(vec3(8.5, 4.1, 0.0)))
            .eq([wall])
    );
}

#[test]
fn impossible_bodies_are_refused() {
    assert_eq!(
        World::new().add(Body::fixed(Collider::sphere(f32::NAN))),
        Err(BodyError::Size)
    );
    assert_eq!(
        World::new().add(Body::dynamic(Collider::sphere(1.0), 0.0)),
        Err(BodyError::Mass)
    );
}

#[test]
fn a_character_climbs_a_slope_only_up_to_its_steepest() {
    let height_reached = |steepest: f32| {
        let mut world = World::new();
        // About 35 degrees.
        let ramp = Terrain::from_fn(uvec2(11, 11), Vec2::splat(20.0), |at| at.x.max(0.0) * 0.7);
        world.add(Body::fixed(Collider::terrain(&ramp))).unwrap();
        let walker = Character::new(&mut world, vec3(-2.0, 0.05, 0.3), 0.4, 1.8).unwrap();
        let mut walker = walker.steepest(steepest);
        for tick in 0..120 {
            world.advance(Tick(tick), DT);
            walker.walk(&mut world, Vec3::X * 4.0, DT);
        }
        walker.feet(&world).get().y
    };
    let heights = [0.3, 0.9].map(height_reached);
    assert!(heights[0] < 0.5 && heights[1] > 2.0, "{heights:?}");
}
