use tickreel_logic::math::{Rect, Vec2, vec2};
use tickreel_logic::{Mask, Properties, Property, Random, Tick};

use super::*;
use crate::camera::Wrapping;

const SHOT: Mask = Mask::bit(0);
const FOE: Mask = Mask::bit(1);

fn foe(name: u32) -> Actor<u32> {
    Actor::new(name, Vec2::splat(4.0)).masks(FOE, Mask::NONE)
}

fn names(actors: &Actors<u32>) -> Vec<u32> {
    actors.iter(Mask::ALL).map(|actor| actor.data).collect()
}

#[test]
fn additions_and_removals_wait_for_the_end_of_the_tick() {
    let mut actors = Actors::default();
    let [first, second] = [1, 2].map(|name| actors.spawn(foe(name)));
    actors.end_tick();
    let mut visited = Vec::new();
    actors.update(|actor, changes| {
        visited.push(actor.data);
        changes.spawn(foe(actor.data * 10));
        if actor.data == 1 {
            actor.remove();
        }
    });
    assert_eq!(
        (visited, names(&actors), actors.count(FOE)),
        (vec![1, 2], vec![2], 3)
    );
    actors.end_tick();
    let reused = actors.spawn(foe(3));
    assert_eq!(names(&actors), [2, 10, 20]);
    assert_eq!(
        [first, second, reused].map(|id| actors.get(id).map(|actor| actor.data)),
        [None, Some(2), Some(3)]
    );
    actors.remove_all(FOE);
    assert_eq!(actors.count(Mask::ALL), 0);
}

#[test]
fn an_instance_overrides_its_templates_properties() {
    let mut template = foe(0);
    let mut own = Properties::default();
    template.properties.set("speed", Property::Int(1));
    template.properties.set("angry", Property::Bool(true));
    own.set("speed", Property::Float(2.5));
    let instance = template.at(Vec2::ONE).properties(&own);
    assert_eq!(
        (
            instance.properties.float("speed"),
            instance.properties.flag("angry")
        ),
        (Some(2.5), true)
    );
    assert_eq!(template.properties.int("speed"), Some(1));
}

#[test]
fn outside_the_zone_actors_run_sleep_or_expire() {
    let mut actors = Actors::default();
    for (name, outside) in [(1, Outside::Run), (2, Outside::Sleep), (3, Outside::Expire)] {
        actors.spawn(foe(name).outside(outside).at(Vec2::splat(50.0)));
    }
    let mut awake = |zone: f32| {
        actors.set_active_zone(Some(Rect::new(0.0, 0.0, zone, zone)));
        actors.end_tick();
        let mut seen = Vec::new();
        actors.update(|actor, _| seen.push(actor.data));
        for actor in actors.iter(Mask::ALL) {
            assert_eq!(actor.is_asleep(), !seen.contains(&actor.data));
        }
        seen
    };
    assert_eq!([awake(10.0), awake(100.0)], [vec![1], vec![1, 2]]);
}

#[test]
fn a_fast_shot_hits_the_first_thing_on_its_path_and_nothing_beside_it() {
    let mut actors = Actors::default();
    for (name, at) in [
        (1, vec2(900.0, 900.0)),
        (2, vec2(500.0, 500.0)),
        (3, vec2(100.0, 300.0)),
    ] {
        actors.spawn(foe(name).at(at));
    }
    let shot = actors.spawn(Actor::new(0, Vec2::ONE).masks(SHOT, FOE));
    actors.end_tick();
    actors
        .get_mut(shot)
        .unwrap()
        .position
        .set(Tick(1), Vec2::splat(1e4));
    actors.collide(Tick(1), |shot, foe, _| {
        [shot, foe].into_iter().for_each(Actor::remove)
    });
    assert_eq!(names(&actors), [1, 3]);
}

#[test]
fn the_broad_phase_finds_exactly_the_pairs_that_trying_all_finds() {
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let mut actors = Actors::default();
        let wrapping = Wrapping::new(vec2(
            300.0 * (seed % 2) as f32,
            200.0 * (seed / 2 % 2) as f32,
        ));
        actors.set_wrapping(wrapping);
        for name in 0..random.int(1..200) as u32 {
            let size = vec2(random.float(0.0..12.0), random.float(0.0..12.0))
                * if random.chance(0.03) { 15.0 } else { 1.0 };
            let masks = [(); 2].map(|()| *random.pick(&[SHOT, FOE, Mask::NONE]).unwrap());
            actors.spawn(Actor::new(name, size).masks(masks[0], masks[1]).at(vec2(
                random.float(-150.0..150.0),
                random.float(-100.0..100.0),
            )));
        }
        actors.end_tick();
        let mut expected = Vec::new();
        for actor in actors.iter(Mask::ALL) {
            let others = actors
                .overlapping(actor.hits, actor.hit_box())
                .filter(|other| other.data != actor.data);
            expected.extend(others.map(|other| (actor.data, other.data)));
        }
        let mut found = Vec::new();
        actors.collide(Tick(1), |actor, other, _| {
            found.push((actor.data, other.data))
        });
        assert_eq!(found, expected, "seed {seed}");
    }
}
