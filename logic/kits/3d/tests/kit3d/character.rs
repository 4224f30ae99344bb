//! The character, at several sizes, speeds and tick rates.

use tickreel_kit3d::physics::{Body, BodyId, Character, Collider, World};
use tickreel_logic::math::{Quat, Transform, Vec2, Vec3, tan, vec3};
use tickreel_logic::resource::Shape;
use tickreel_logic::{Mask, Tick};

#[derive(Clone, Copy, Debug)]
struct Case {
    radius: f32,
    height: f32,
    speed: f32,
    rate: f32,
    /// Whether the ground is triangles, and not boxes.
    mesh: bool,
}

fn cases() -> impl Iterator<Item = Case> {
    let sizes = [(0.4, 1.8), (0.3, 1.8), (0.12, 0.5), (1.0, 4.0)].into_iter();
    let paces = [(0.8, 240.0), (1.4, 60.0), (5.0, 60.0), (12.0, 20.0)];
    sizes.flat_map(move |(radius, height)| {
        paces.into_iter().flat_map(move |(speed, rate)| {
            [false, true].map(|mesh| Case {
                radius,
                height,
                speed: speed * height / 1.8,
                rate,
                mesh,
            })
        })
    })
}

const USUAL: Case = Case {
    radius: 0.4,
    height: 1.8,
    speed: 4.0,
    rate: 60.0,
    mesh: false,
};

struct Yard {
    case: Case,
    world: World,
    hero: Character,
    tick: u64,
    airborne: u32,
}

impl Yard {
    /// Boxes, each a size and a place, with the character settled at `feet`.
    fn new(case: Case, boxes: &[(Vec3, Transform)], feet: Vec3) -> Self {
        let mut world = World::new();
        let mut whole = Shape::default();
        for &(size, place) in boxes {
            if case.mesh {
                whole.append(&Shape::cuboid(size).transformed(place));
            } else {
                world
                    .add(Body::fixed(Collider::cuboid(size)).at(place))
                    .unwrap();
            }
        }
        if !whole.indices.is_empty() {
            world.add(Body::fixed(Collider::mesh(&whole))).unwrap();
        }
        let hero = Character::new(&mut world, feet, case.radius, case.height).unwrap();
        let mut yard = Self {
            case,
            world,
            hero,
            tick: 0,
            airborne: 0,
        };
        yard.walk(Vec3::ZERO, if boxes.is_empty() { 0.0 } else { 0.6 });
        yard.airborne = 0;
        yard
    }

    fn step(&mut self, velocity: Vec3) {
        self.hero
            .walk(&mut self.world, velocity, 1.0 / self.case.rate);
        self.world.advance(Tick(self.tick), 1.0 / self.case.rate);
        self.tick += 1;
        self.airborne += u32::from(!self.hero.is_grounded());
    }

    fn walk(&mut self, velocity: Vec3, seconds: f32) -> Vec3 {
        for _ in 0..(seconds * self.case.rate).round() as u32 {
            self.step(velocity);
        }
        self.feet()
    }

    fn feet(&self) -> Vec3 {
        self.hero.feet(&self.world).get()
    }
}

const FLOOR: (Vec3, Transform) = (vec3(200.0, 1.0, 200.0), Transform::at(vec3(0.0, -0.5, 0.0)));

fn slope(degrees: f32) -> (Vec3, Transform) {
    let turn = Quat::from_rotation_z(degrees.to_radians());
    (
        vec3(200.0, 1.0, 20.0),
        Transform::at(turn * Vec3::NEG_Y * 0.5).rotated(turn),
    )
}

fn stairs(start: f32, rise: f32, run: f32, count: u32) -> Vec<(Vec3, Transform)> {
    let step = |index: u32| {
        let middle = vec3(
            start + 20.0 + run * index as f32,
            rise * (index as f32 + 0.5),
            0.0,
        );
        (vec3(40.0, rise, 8.0), Transform::at(middle))
    };
    (0..count).map(step).chain([FLOOR]).collect()
}

#[test]
fn stairs_are_walked_up_and_down_at_full_speed() {
    for case in cases() {
        for (rise, run) in [(0.15, 0.3), (0.18, 0.28), (0.2, 0.3), (0.4, 0.5)] {
            let [start, rise, run] = [1.0, rise, run].map(|it| it * case.height / 1.8);
            let mut yard = Yard::new(case, &stairs(start, rise, run, 6), Vec3::ZERO);
            let seconds = (start * 2.0 + run * 6.0) / case.speed;
            let top = yard.walk(Vec3::X * case.speed, seconds * 1.1);
            assert!(
                (top.y - rise * 6.0).abs() < 0.01 && top.x > start * 1.7 + run * 6.0,
                "{case:?} {rise}: {top}"
            );
            let foot = yard.walk(Vec3::NEG_X * case.speed, seconds * 1.1);
            assert!(
                foot.y.abs() < 0.01 && yard.airborne == 0,
                "{case:?} {rise}: {foot}, {} in the air",
                yard.airborne
            );
        }
    }
}

#[test]
fn a_ledge_above_the_step_height_is_a_wall() {
    for case in cases() {
        let mut yard = Yard::new(
            case,
            &stairs(case.height, case.height * 0.28, 0.0, 1),
            Vec3::ZERO,
        );
        let feet = yard.walk(Vec3::X * case.speed, 3.0);
        assert!(feet.y < 0.01 && feet.x < case.height, "{case:?}: {feet}");
    }
}

#[test]
fn no_tick_on_a_flat_floor_falls_short() {
    for case in cases() {
        let mut yard = Yard::new(case, &[FLOOR], vec3(-40.0, 0.0, -40.0));
        let velocity = vec3(0.6, 0.0, 0.8) * case.speed;
        for _ in 0..(case.rate * 3.0) as u32 {
            let before = yard.feet();
            yard.step(velocity);
            let went = (yard.feet() - before) * case.rate;
            assert!(
                (went.with_y(0.0) - velocity).length() < case.speed * 0.02,
                "{case:?}: {went}"
            );
        }
        assert!(yard.airborne == 0 && yard.feet().y.abs() < 0.01, "{case:?}");
    }
}

#[test]
fn a_gentle_slope_holds_it_and_a_steep_one_does_not() {
    for case in cases() {
        let mut yard = Yard::new(case, &[slope(40.0)], Vec3::Y * case.radius);
        let start = yard.feet();
        assert!(
            yard.walk(Vec3::ZERO, 1.0).distance(start) < 0.005,
            "{case:?}"
        );
        let up = yard.walk(Vec3::X * case.speed, 1.0) - start;
        assert!(
            (up.y / case.speed - tan(40_f32.to_radians())).abs() < 0.05,
            "{case:?}: {up}"
        );
        yard.walk(Vec3::NEG_X * case.speed, 1.0);
        assert_eq!(yard.airborne, 0, "{case:?}");

        let mut yard = Yard::new(case, &[slope(55.0)], Vec3::Y * case.radius);
        let start = yard.feet();
        assert!(
            yard.walk(Vec3::X * case.speed, 1.0).y < start.y - 2.0 && !yard.hero.is_grounded(),
            "{case:?}"
        );
    }
}

#[test]
fn jumping_gains_no_height_on_a_cliff() {
    for case in cases() {
        for degrees in [50.0, 70.0] {
            let mut yard = Yard::new(case, &[FLOOR, slope(degrees)], Vec3::NEG_X * 2.0);
            for _ in 0..(case.rate * 4.0) as u32 {
                yard.hero.jump(5.0);
                yard.step(Vec3::X * case.speed);
                assert!(yard.feet().y < 1.3, "{case:?} {degrees}: {}", yard.feet());
            }
        }
    }
}

#[test]
fn it_rides_and_turns_with_a_platform_whichever_is_moved_first() {
    for (velocity, spin) in [
        (Vec3::X * 2.0, 0.0),
        (Vec3::Y * 2.0, 0.0),
        (Vec3::NEG_Y * 6.0, 0.0),
        (Vec3::ZERO, 0.5),
    ] {
        for platform_first in [true, false] {
            let mut yard = Yard::new(USUAL, &[], vec3(1.0, 0.2, 0.0));
            let platform = yard
                .world
                .add(Body::kinematic(Collider::cuboid(vec3(4.0, 0.4, 4.0))))
                .unwrap();
            yard.walk(Vec3::ZERO, 0.3);
            let mut turned = 0.0;
            let mut place = Transform::IDENTITY;
            for tick in 1..=180 {
                let seconds = tick as f32 / 60.0;
                place = Transform::at(velocity * seconds)
                    .rotated(Quat::from_rotation_y(spin * seconds));
                if platform_first {
                    yard.world.move_to(platform, place);
                }
                yard.hero.walk(&mut yard.world, Vec3::ZERO, 1.0 / 60.0);
                yard.world.move_to(platform, place);
                yard.world.advance(Tick(100 + tick), 1.0 / 60.0);
                turned += yard.hero.ground_turn(&yard.world);
                assert!(yard.hero.is_grounded());
            }
            assert!(
                yard.feet().distance(place.apply(vec3(1.0, 0.2, 0.0))) < 0.01,
                "{velocity}: {}",
                yard.feet()
            );
            assert!((turned - spin * 3.0).abs() < 0.01);
        }
    }
}

#[test]
fn a_moving_wall_pushes_it() {
    let mut yard = Yard::new(USUAL, &[FLOOR], Vec3::ZERO);
    let at = |x| Transform::at(vec3(x, 1.5, 0.0));
    let wall = yard
        .world
        .add(Body::kinematic(Collider::cuboid(vec3(1.0, 3.0, 4.0))).at(at(-2.0)))
        .unwrap();
    for tick in 0..=180 {
        yard.world.move_to(wall, at(tick as f32 / 30.0 - 2.0));
        yard.step(Vec3::ZERO);
    }
    assert!(
        yard.feet().distance(Vec3::X * 4.9) < 0.06,
        "{}",
        yard.feet()
    );
}

#[test]
fn it_tells_once_of_each_thing_that_it_walks_into() {
    fn block() -> Collider {
        Collider::cuboid(Vec3::splat(1.8))
    }
    const AT: Transform = Transform::at(vec3(3.0, 0.9, 0.0));
    let others: [fn(&mut World) -> BodyId; 4] = [
        |world| world.add(Body::fixed(block()).at(AT)).unwrap(),
        |world| world.add(Body::kinematic(block()).at(AT)).unwrap(),
        |world| world.add(Body::dynamic(block(), 2000.0).at(AT)).unwrap(),
        |world| {
            Character::new(world, Vec3::X * 3.0, 0.4, 1.8)
                .unwrap()
                .body()
        },
    ];
    for add in others {
        let mut yard = Yard::new(USUAL, &[FLOOR], Vec3::ZERO);
        let other = add(&mut yard.world);
        let mut told = Vec::new();
        for tick in 0..130 {
            yard.step(Vec3::X * if tick < 120 { 4.0 } else { -4.0 });
            let contacts = yard
                .world
                .contacts()
                .iter()
                .filter(|it| it.other(yard.hero.body()) == Some(other));
            told.extend(contacts.map(|it| it.began));
            if tick == 100 {
                assert!(
                    yard.world
                        .touches(yard.hero.body())
                        .any(|it| it.body == other && it.normal.x < -0.9)
                );
            }
        }
        assert_eq!(told, [true, false]);
    }
}

#[test]
fn it_pushes_a_light_crate_and_passes_what_is_not_on_its_layers() {
    let mut yard = Yard::new(USUAL, &[FLOOR], Vec3::ZERO);
    let at = |x| Transform::at(vec3(x, 0.5, 0.0));
    let ghost = Body::fixed(Collider::cuboid(Vec3::ONE)).layers(Mask::bit(1), Mask::bit(1));
    yard.world.add(ghost.at(at(1.5))).unwrap();
    let load = yard
        .world
        .add(Body::dynamic(Collider::cuboid(Vec3::ONE), 10.0).at(at(4.0)))
        .unwrap();
    assert!(yard.walk(Vec3::X * 3.0, 3.0).x > 7.5);
    assert!(yard.world.transform(load).unwrap().get().translation.x > yard.feet().x);
}

#[test]
fn a_teleport_ends_its_fall_and_does_not_bury_it() {
    for mesh in [false, true] {
        let mut yard = Yard::new(Case { mesh, ..USUAL }, &[FLOOR], Vec3::X * 300.0);
        yard.walk(Vec3::ZERO, 4.0);
        yard.world
            .teleport(yard.hero.body(), Transform::at(Vec3::Y * 10.0));
        yard.airborne = 0;
        yard.walk(Vec3::ZERO, 2.0);
        assert!((80..=82).contains(&yard.airborne), "{}", yard.airborne);
        yard.world
            .teleport(yard.hero.body(), Transform::at(Vec3::X * 5.0));
        assert!(
            yard.feet().distance(Vec3::X * 5.0) < 0.01,
            "{}",
            yard.feet()
        );
        yard.hero.teleport(&mut yard.world, Vec3::Z);
        assert!(yard.walk(Vec3::ZERO, 0.5).distance(Vec3::Z) < 0.01);
    }
}

#[test]
fn a_box_slides_over_a_flat_mesh_without_a_kick() {
    let mut world = World::new();
    let corner =
        |uv: Vec2| tickreel_logic::draw::Vertex::new(vec3(uv.x, 0.0, uv.y) * 200.0, Vec3::Y, uv);
    world
        .add(Body::fixed(Collider::mesh(&Shape::grid(100, 100, corner))))
        .unwrap();
    let slider = Body::dynamic(Collider::cuboid(Vec3::splat(0.6)), 1.0).friction(0.0);
    let slider = world
        .add(
            slider
                .at(Transform::at(vec3(50.0, 0.3, 120.3)))
                .velocity(vec3(10.0, 0.0, 1.0)),
        )
        .unwrap();
    for tick in 0..240 {
        world.advance(Tick(tick), 1.0 / 60.0);
        assert!(world.transform(slider).unwrap().get().translation.y < 0.32);
    }
}
