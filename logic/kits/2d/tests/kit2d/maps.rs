//! Paths, rays, slopes and auto-tiling.

use tickreel_kit2d::tiles::{AutoTiles, FlowField, MapData, NoPath, Obstacles, Paths, Tile};
use tickreel_logic::math::{IVec2, Rect, Vec2, ivec2, vec2};
use tickreel_logic::{Mask, Random};

use crate::{MUD, WALL, map};

fn paths(map: &MapData) -> Paths {
    Paths::new(map, |types: Mask| {
        (types != WALL).then_some(if types == MUD { 9 } else { 1 })
    })
    .unwrap()
}

#[test]
fn a_path_goes_round_mud_cuts_no_corner_and_says_why_there_is_none() {
    let mut paths = paths(&map(".~.#.|...#.|.#.#."));
    assert_eq!(
        paths.find(ivec2(0, 0), ivec2(2, 0), 99),
        Ok(&[ivec2(1, 1), ivec2(2, 0)][..])
    );
    assert_eq!(paths.find(ivec2(0, 2), ivec2(2, 2), 99).unwrap().len(), 4);
    assert_eq!(paths.find(ivec2(0, 0), ivec2(0, 0), 99), Ok(&[][..]));
    assert_eq!(
        paths.find(ivec2(0, 0), ivec2(4, 0), 99),
        Err(NoPath::Unreachable)
    );
    assert_eq!(
        paths.find(ivec2(0, 0), IVec2::MIN, 99),
        Err(NoPath::Unreachable)
    );
    paths.set_cost(ivec2(3, 1), Some(1));
    assert_eq!(
        paths.find(ivec2(0, 0), ivec2(4, 0), 3),
        Err(NoPath::OverBudget)
    );
    assert_eq!(
        paths
            .diagonals(false)
            .find(ivec2(0, 0), ivec2(4, 0), 99)
            .unwrap()
            .len(),
        6
    );
}

#[test]
fn a_flow_field_agrees_with_a_star_on_random_maps() {
    let mut random = Random::new(4);
    for _ in 0..40 {
        let mut row = || {
            String::from_iter((0..12).map(|_| *random.pick(&['#', '~', '.', '.', '.']).unwrap()))
        };
        let map = map(&Vec::from_iter((0..12).map(|_| row())).join("|"));
        let mut paths = paths(&map);
        let goal = ivec2(6, 6);
        paths.set_cost(goal, Some(1));
        let mut flow = FlowField::new();
        for _ in 0..30 {
            flow.follow(&paths, vec2(65.0, 65.0), 7);
        }
        for from in (0..144)
            .map(|it| ivec2(it % 12, it / 12))
            .filter(|&it| map.types_at(it) != WALL)
        {
            let known = flow.cost(&paths, map.grid().rect(from).center());
            let weigh = |(at, sum): (IVec2, u32), &next: &IVec2| {
                let length = if (next - at).abs().element_sum() == 2 {
                    14
                } else {
                    10
                };
                (
                    next,
                    sum + length
                        * if map.types_at(next) == MUD && next != goal {
                            9
                        } else {
                            1
                        },
                )
            };
            let found = paths
                .find(from, goal, 999)
                .ok()
                .map(|cells| cells.iter().fold((from, 0), weigh).1 as f32 / 10.0);
            assert_eq!(known, found, "{from}");
        }
    }
}

#[test]
fn a_ray_stops_at_the_first_wall_or_shape_and_no_corner_lets_it_through() {
    let map = map(".#./|#...");
    let solid = Obstacles::solid(WALL);
    assert!(!map.sees(vec2(5.0, 5.0), vec2(15.0, 15.0), solid));
    assert!(map.sees(vec2(15.0, 15.0), vec2(25.0, 12.0), solid));
    for (obstacles, x, normal) in [
        (solid, 30.0, Vec2::NEG_X),
        (solid.shaped(), 35.0, Vec2::NEG_ONE.normalize()),
    ] {
        let hit = map
            .cast_ray(vec2(21.0, 5.0), vec2(900.0, 5.0), obstacles)
            .unwrap();
        assert!(
            hit.point.distance(vec2(x, 5.0)) < 0.01 && hit.normal.distance(normal) < 0.01,
            "{hit:?}"
        );
        assert_eq!(hit.tile.cell, ivec2(3, 0));
    }
}

#[test]
fn a_box_walks_over_a_hill_at_its_own_pace_and_stands_still_on_it() {
    let map = map("........#|..../####|.../#####|#########");
    for pace in [0.07, 0.9, 4.0, 17.0] {
        let mut body = Rect::new(1.0, 22.0, 6.0, 8.0);
        for way in [1.0, -1.0] {
            for _ in 0..(68.0 / pace) as u32 {
                let (moved, blocked) = map.sweep(
                    body,
                    vec2(pace * way, 0.1),
                    Obstacles::solid(WALL).sloped(),
                    drop,
                );
                body = body.moved(moved);
                let ground = (60.0 - body.max.x).clamp(10.0, 30.0);
                assert!(
                    (moved.x - pace * way).abs() < 1e-3 && (body.max.y - ground).abs() < 0.06,
                    "{pace}: {body:?} {moved}"
                );
                assert!(
                    blocked.down && !blocked.sideways(),
                    "{pace}: {body:?} {blocked:?}"
                );
                assert!(
                    map.sweep(body, Vec2::Y * 3.0, Obstacles::solid(WALL).sloped(), drop)
                        .0
                        .length()
                        < 0.06
                );
            }
        }
    }
}

#[test]
fn from_above_a_box_slides_along_a_slant_and_never_leaves_its_room() {
    let map = map("######|#....#|#.../#|#../##|######");
    let shaped = Obstacles::solid(WALL).shaped();
    let mut body = Rect::new(12.0, 35.0, 4.0, 4.0);
    let (moved, blocked) = map.sweep(body, Vec2::X * 30.0, shaped, drop);
    assert!(
        moved.distance(vec2(22.5, -7.5)) < 0.3 && blocked.right,
        "{moved}"
    );
    let mut random = Random::new(8);
    for _ in 0..20_000 {
        let delta = random.direction() * tickreel_logic::math::pow(10.0, random.float(-2.0..2.5));
        body = body.moved(map.sweep(body, delta, shaped, drop).0);
        assert!(
            body.min.min_element() > 9.9
                && body.max.cmplt(vec2(50.1, 40.1)).all()
                && body.max.element_sum() < 70.1,
            "{body:?}"
        );
    }
}

#[test]
fn masks_join_tiles_to_their_neighbours_and_the_maps_edge() {
    let mut map = map(".....|.##..|.#...|.....");
    let layer = map.find_layer("tiles").unwrap();
    let walls = AutoTiles::from_sides(Tile::new(0));
    let seen = |map: &MapData| {
        [(1, 1), (2, 1), (1, 2), (0, 1)].map(|it| map.get(layer, it.into()).map(Tile::index))
    };
    walls.join_all(&mut map, layer).unwrap();
    assert_eq!(seen(&map), [Some(6), Some(8), Some(1), None]);
    walls.paint(&mut map, layer, ivec2(0, 1), Some(0)).unwrap();
    walls.paint(&mut map, layer, ivec2(1, 2), None).unwrap();
    assert_eq!(seen(&map), [Some(10), Some(8), None, Some(10)]);
}
