//! Crowds and cameras.

use tickreel_kit2d::actor::{Actor, Actors};
use tickreel_kit2d::camera::Rig;
use tickreel_logic::kit::test_context;
use tickreel_logic::math::{Rect, Vec2, vec2};
use tickreel_logic::{Config, Mask, Random, Tick};

#[test]
fn neighbours_are_those_that_looking_at_everyone_finds() {
    let mut random = Random::new(2);
    let places = Vec::from_iter((0..300).map(|_| random.direction() * random.float(0.0..200.0)));
    let mut actors = Actors::default();
    for (index, &place) in places.iter().enumerate() {
        actors.spawn(Actor::new(index, Vec2::splat(6.0)).at(place));
    }
    actors.end_tick();
    actors.update_among(|actor, neighbours, _| {
        let mut found = Vec::from_iter(neighbours.within(25.0, Mask::ALL).map(|it| it.data));
        found.sort_unstable();
        let is_near = |&other: &usize| {
            other != actor.data && places[other].distance(places[actor.data]) <= 25.0
        };
        assert_eq!(found, Vec::from_iter((0..300).filter(is_near)));
    });
}

#[test]
fn a_crowd_on_one_spot_spreads_out() {
    let mut actors = Actors::default();
    for _ in 0..20 {
        actors.spawn(Actor::new((), Vec2::splat(6.0)));
    }
    actors.end_tick();
    for tick in 0..200 {
        actors.update_among(|actor, neighbours, _| {
            let place = actor.position.get() + neighbours.separation(10.0, Mask::ALL);
            actor.position.set(Tick(tick), place);
        });
    }
    actors
        .update_among(|_, neighbours, _| assert_eq!(neighbours.within(8.0, Mask::ALL).count(), 0));
}

#[test]
fn a_camera_on_pixels_never_steps_back_and_holds_its_target_steady() {
    for speed in [0.13, 0.5, 0.83, 1.0, 1.37, 3.3] {
        let mut rig = Rig::new()
            .lag(0.15)
            .bounds(Rect::new(0.0, 0.0, 9000.0, 900.0))
            .on_pixels();
        let mut seen = Vec::new();
        for tick in 0..400 {
            let target = vec2(500.3 + tick as f32 * speed, 0.0);
            rig.follow(&test_context(&Config::new(), Tick(tick)), target);
            let center = rig.camera().get().center;
            assert_eq!(center, vec2(center.x.round(), 300.0));
            seen.push((center.x, target.x.round() - center.x));
        }
        assert!(seen.is_sorted_by_key(|it| it.0), "{speed}");
        assert!(seen[200..].iter().all(|it| it.1 == seen[200].1), "{speed}");
    }
}
