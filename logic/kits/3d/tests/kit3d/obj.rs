use tickreel_kit3d::model::{ModelData, Surface};
use tickreel_logic::asset::{AssetPath, Embedded, Files};
use tickreel_logic::draw::Color;
use tickreel_logic::math::{UVec2, Vec2, Vec3, vec2, vec3};
use tickreel_logic::resource::{Image, Wrap};

use crate::load;

#[test]
fn faces_of_a_smoothing_group_share_their_normals() {
    let normals = |first: &str, second: &str| {
        let text =
            format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ns {first}\nf 1 2 3\ns {second}\nf 1 4 2");
        let shape = load::<ModelData>("a.obj", text).unwrap().merged();
        let origin = shape.vertices.iter().filter(|it| it.position == Vec3::ZERO);
        Vec::from_iter(origin.map(|it| (it.normal * 100.0).round()))
    };
    assert_eq!(normals("1", "1"), [vec3(0.0, 71.0, 71.0)]);
    for (first, second) in [("1", "2"), ("off", "off"), ("1", "0")] {
        assert_eq!(normals(first, second), [Vec3::Z * 100.0, Vec3::Y * 100.0]);
    }
}

/// The surface that `statements` describe, and what becomes of the texture coordinates (1, 1).
fn material(statements: &str) -> (Surface, Vec2) {
    let model = "mtllib a.mtl b.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\nf 1/1 2/1 3/1";
    let source = Embedded::new()
        .file("a.obj", model.as_bytes())
        .file("a.mtl", format!("newmtl m\n{statements}").into_bytes())
        .file("b.mtl", &b"newmtl m\nKd 0 0 0"[..])
        .file(
            "2 walls.png",
            Image::filled(UVec2::ONE, Color::WHITE).to_png().unwrap(),
        );
    let model: ModelData = Files::new(&source)
        .load(&AssetPath::new("a.obj").unwrap())
        .unwrap();
    assert_eq!(model.warnings(), []);
    let (shape, surface) = model.pieces().next().unwrap();
    (surface.clone(), shape.vertices[0].uv)
}

#[test]
fn a_maps_options_take_their_own_words_and_apply() {
    let (surface, uv) = material("map_Kd -imfchan r -s 2 4 1 -o 0.5 0.25 -clamp on 2 walls.png");
    let picture = surface.texture.unwrap();
    assert_eq!(
        (&*picture.name, picture.sampling.wrap),
        ("2 walls.png", Wrap::Clamp)
    );
    assert_eq!(uv, vec2(2.5, 1.0 - 4.25));
}

#[test]
fn transparency_gives_way_to_dissolve_and_a_later_library_to_the_first() {
    for (statements, alpha) in [
        ("Tr 0.8", 51),
        ("Tr 1", 255),
        ("d 1\nTr 0.8", 255),
        ("Tr 0.8\nd 1", 255),
    ] {
        assert_eq!(
            material(statements).0.color,
            Color::rgba(255, 255, 255, alpha)
        );
    }
}
