//! glTF's alpha modes and back faces, on both renderers.

use base64::prelude::*;
use serde_json::{Value, json};
use tickreel::asset::Embedded;
use tickreel::model::Models;
use tickreel::prelude::*;
use tickreel::testing::Backend;

use crate::api::{BLUE, idle, sketch};

/// A triangle that faces along `side` of z, with a texture of one colour in a file beside it.
fn triangle(mut material: Value, side: f32, texel: Color) -> Embedded {
    let corners = [[-side, -1.0, 0.0], [side, -1.0, 0.0], [0.0, 1.0, 0.0]];
    let bytes = Vec::from_iter(
        corners
            .as_flattened()
            .iter()
            .flat_map(|it| it.to_le_bytes()),
    );
    material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    let file = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "byteLength": 36, "uri": format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes)) }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "images": [{ "uri": "texel.png" }],
        "textures": [{ "source": 0 }],
        "materials": [material],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "nodes": [{ "mesh": 0 }],
        "scenes": [{ "nodes": [0] }],
    });
    Embedded::new()
        .file("a.gltf", file.to_string().into_bytes())
        .file(
            "texel.png",
            Image::filled(UVec2::ONE, texel).to_png().unwrap(),
        )
}

/// Its middle pixel over blue, which both renderers must agree on.
#[track_caller]
fn seen(material: &Value, side: f32, texel: Color) -> Color {
    let [es1, es2] = [Backend::Es1, Backend::Es2].map(|backend| {
        let new = |cx: &mut Context| Ok(Models::new().read(cx, "a.gltf")?);
        let game = sketch(new, idle, |model, frame| {
            frame.clear(BLUE);
            model.draw(
                &mut frame.scene(Camera::look_at(Vec3::Z * 4.0, Vec3::ZERO)),
                Transform::IDENTITY,
            );
        });
        let config = Config::new().assets(triangle(material.clone(), side, texel));
        game.config(config)
            .backend(backend)
            .start()
            .picture()
            .get(UVec2::splat(32))
            .unwrap()
    });
    assert!(
        es1.to_vec4().abs_diff_eq(es2.to_vec4(), 0.01),
        "{es1:?} {es2:?}"
    );
    es2
}

#[test]
fn a_masked_pixel_is_whole_or_absent_and_an_opaque_one_ignores_alpha() {
    let whole = seen(&json!({}), 1.0, Color::WHITE);
    let mask = json!({ "alphaMode": "MASK" });
    assert_eq!(seen(&mask, 1.0, Color::WHITE.faded(0.6)), whole);
    assert_eq!(seen(&mask, 1.0, Color::WHITE.faded(0.4)), BLUE);
    let faded = json!({ "alphaMode": "MASK", "alphaCutoff": 0.3, "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 0.5] } });
    assert_eq!(seen(&faded, 1.0, Color::WHITE.faded(0.7)), whole);
    assert_eq!(seen(&faded, 1.0, Color::WHITE.faded(0.5)), BLUE);
    assert_eq!(seen(&json!({}), 1.0, Color::WHITE.faded(0.0)), whole);
}

#[test]
fn a_back_face_is_lit_as_a_front_face_in_its_place_would_be() {
    let both = json!({ "doubleSided": true });
    assert_eq!(
        seen(&both, -1.0, Color::WHITE),
        seen(&json!({}), 1.0, Color::WHITE)
    );
    assert_eq!(
        seen(&both, 1.0, Color::WHITE),
        seen(&json!({}), 1.0, Color::WHITE)
    );
    assert_eq!(seen(&json!({}), -1.0, Color::WHITE), BLUE);
}
