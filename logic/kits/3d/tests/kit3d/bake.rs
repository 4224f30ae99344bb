use tickreel_kit3d::bake::{Baker, BoxLevel, unwrap};
use tickreel_kit3d::scene::Terrain;
use tickreel_logic::math::{UVec2, Vec2, uvec2};

use crate::load;

/// The red along the middle row of 32 level units, at 8 texels a unit, with x = 0 at texel 128.
fn row(text: &str) -> Vec<u8> {
    let level: BoxLevel = load("a.txt", text).unwrap();
    let ground = Terrain::from_fn(UVec2::splat(9), Vec2::splat(32.0), |_| 0.0).shape(1.0);
    let mut casters = level.shape(1.0);
    casters.append(&ground);
    let image = Baker::new(level.lighting, &casters).bake(&ground, 256, || ());
    (0..256)
        .map(|x| image.get(uvec2(x, 128)).unwrap().r)
        .collect()
}

#[test]
fn a_shadows_edge_lies_where_geometry_says_and_is_soft() {
    // The wall is 6 high and the sun rises 3 in 4, so the shadow ends at x = 8: texel 192.
    let row = row("box -1 0 -9 0 6 9\nsun -4 3 0 1 1 1\nambient 0 0 0");
    assert_eq!((row[180], row[204]), (0, 153));
    let edge = (130..256).find(|&x| row[x] > 153 / 2).unwrap();
    assert!(edge.abs_diff(192) <= 1, "{edge}");
    assert!(
        row[180..204]
            .iter()
            .filter(|&&level| level > 0 && level < 153)
            .count()
            >= 4
    );
}

#[test]
fn a_wall_hides_the_sky_and_a_lamp() {
    let sky = row("box -1 0 -9 0 6 9\nsun 0 1 0 0 0 0\nambient 1 1 1");
    assert!(sky[130] < 190 && sky[255] == 255, "{sky:?}");
    let lamp = row("box -1 0 -9 0 6 9\nsun 0 1 0 0 0 0\nambient 0 0 0\npoint 2 2 0 1 1 1 8");
    assert!(lamp[144].abs_diff(143) <= 1 && lamp[116] == 0, "{lamp:?}");
}

#[test]
fn gutters_keep_each_face_to_its_own_light() {
    let level: BoxLevel = load(
        "a.txt",
        "box 0 1 0 3 2.3 1.7\nsun 0 1 0 1 1 1\nambient 0 0 0",
    )
    .unwrap();
    let (shape, side) = unwrap(&level.shape(1.0), 3.0, 64).unwrap();
    let image = Baker::new(level.lighting, &shape).bake(&shape, side, || ());
    for vertex in &shape.vertices {
        let first = (vertex.lightmap_uv * side as f32 - 0.5).as_uvec2();
        for step in [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE] {
            assert_eq!(
                image.get(first + step).unwrap().r,
                if vertex.normal.y > 0.5 { 255 } else { 0 }
            );
        }
    }
    assert!(unwrap(&shape, 3.0, 8).is_err());
}
