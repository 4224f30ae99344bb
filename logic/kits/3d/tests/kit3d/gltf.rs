use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tickreel_kit3d::model::ModelData;
use tickreel_logic::draw::Color;
use tickreel_logic::math::{UVec2, vec3};
use tickreel_logic::resource::Image;

use crate::{load, refused};

/// A GLB of one triangle under a moved parent, after `change` has edited its JSON.
fn glb(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut document = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }],
        "nodes": [{ "translation": [10, 0, 0], "children": [1] }, { "scale": [2, 3, 1], "mesh": 0 }, { "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3 }, { "bufferView": 0, "byteOffset": 36, "componentType": 5121, "type": "SCALAR", "count": 3 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 40 }], "buffers": [{ "byteLength": 40 }],
    });
    change(&mut document);
    let text = document.to_string();
    let data: Vec<u8> = [0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]
        .into_iter()
        .flat_map(f32::to_le_bytes)
        .chain([0, 1, 2, 9])
        .collect();
    let word = |value: usize| (value as u32).to_le_bytes();
    [
        &b"glTF"[..],
        &word(2),
        &word(68 + text.len()),
        &word(text.len()),
        b"JSON",
        text.as_bytes(),
        &word(40),
        b"BIN\0",
        &data,
    ]
    .concat()
}

#[test]
fn the_scenes_nodes_are_placed() {
    let model: ModelData = load("a.glb", glb(|_| {})).unwrap();
    assert_eq!(
        (model.triangles(), model.bounds().min, model.bounds().max),
        (1, vec3(10.0, 0.0, 0.0), vec3(12.0, 3.0, 0.0))
    );
}

#[test]
fn every_prefix_is_refused_and_no_damage_panics() {
    let bytes = glb(|_| {});
    for at in 0..bytes.len() {
        assert!(load::<ModelData>("a.glb", &bytes[..at]).is_err(), "{at}");
        for byte in [b'0', b'1', b'9', 0xff] {
            let mut damaged = bytes.clone();
            damaged[at] = byte;
            _ = load::<ModelData>("a.glb", damaged).map(|model| model.merged());
        }
    }
}

#[test]
fn faults_are_named() {
    let check =
        |change: fn(&mut Value), expected| refused::<ModelData>("a.glb", glb(change), expected);
    check(|file| file["nodes"][1]["children"] = json!([0]), "cycle");
    check(
        |file| file["nodes"][1]["mesh"] = json!(4),
        "nodes[1]: `mesh` 4 is out of range",
    );
    check(
        |file| file["accessors"][1]["byteOffset"] = json!(37),
        "index 9 is out of range",
    );
    check(
        |file| file["accessors"][0]["count"] = json!(4_000_000_000u32),
        "past the end",
    );
    check(
        |file| {
            file["accessors"][0] =
                json!({ "componentType": 5126, "type": "VEC3", "count": 4_000_000_000u32 })
        },
        "unpacks to over",
    );
    check(
        |file| file["extensionsRequired"] = json!(["EXT_unheard_of"]),
        "EXT_unheard_of",
    );
    check(
        |file| file["buffers"][0]["uri"] = json!("%2e%2e/data.bin"),
        "leaves the asset folder",
    );
}

#[test]
fn a_later_version_is_read_unless_it_needs_a_later_reader() {
    let with = |asset: Value| glb(|file| file["asset"] = asset);
    let later = with(json!({ "version": "2.1", "minVersion": "2.0" }));
    assert_eq!(load::<ModelData>("a.glb", later).unwrap().triangles(), 1);
    let needy = with(json!({ "version": "2.1", "minVersion": "2.1" }));
    refused::<ModelData>("a.glb", needy, "it is glTF 2.1");
    refused::<ModelData>(
        "a.glb",
        with(json!({ "version": "20.0" })),
        "it is glTF 20.0",
    );
}

#[test]
fn an_opaque_material_ignores_alpha_and_a_plain_filter_takes_no_mipmaps() {
    let png = Image::filled(UVec2::ONE, Color::rgba(200, 0, 0, 50))
        .to_png()
        .unwrap();
    let uri = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
    for (mode, filter, expected) in [
        ("OPAQUE", 9729, (255, 255, false)),
        ("BLEND", 9987, (0, 50, true)),
    ] {
        let bytes = glb(|file| {
            let colors = json!({ "componentType": 5126, "type": "VEC4", "count": 3 });
            file["accessors"].as_array_mut().unwrap().push(colors);
            let primitive = &mut file["meshes"][0]["primitives"][0];
            primitive["attributes"]["COLOR_0"] = json!(2);
            primitive["material"] = json!(0);
            file["materials"] = json!([{ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
            file["textures"] = json!([{ "source": 0, "sampler": 0 }]);
            file["samplers"] = json!([{ "minFilter": filter }]);
            file["images"] = json!([{ "uri": uri }]);
        });
        let model: ModelData = load("a.glb", bytes).unwrap();
        let (shape, surface) = model.pieces().next().unwrap();
        let picture = surface.texture.as_ref().unwrap();
        let texel = picture.image.as_ref().unwrap().pixels()[0];
        assert_eq!(
            (shape.vertices[0].color.a, texel.a, picture.sampling.mipmaps),
            expected
        );
    }
}

#[test]
fn lights_instances_glow_and_glass_are_read() {
    let model: ModelData = load(
        "a.glb",
        glb(|file| {
            file["extensionsRequired"] = json!(["KHR_lights_punctual", "EXT_mesh_gpu_instancing"]);
            file["extensions"]["KHR_lights_punctual"]["lights"] =
                json!([{ "type": "spot", "intensity": 683 }]);
            file["nodes"][0]["extensions"]["KHR_lights_punctual"]["light"] = json!(0);
            file["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
                json!(0);
            file["meshes"][0]["primitives"][0]["material"] = json!(0);
            file["materials"] = json!([{
                "emissiveFactor": [1, 0, 0], "normalTexture": { "index": 0 },
                "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1 } },
            }]);
        }),
    )
    .unwrap();
    assert_eq!(
        (model.triangles(), model.bounds().max),
        (3, vec3(14.0, 6.0, 0.0))
    );
    assert_eq!(
        model.nodes().next().unwrap().light.unwrap().range,
        Some(5.0)
    );
    let (_, surface) = model.pieces().next().unwrap();
    assert!(surface.material.emissive == Color::hex(0xff0000) && surface.color.a < 128);
    assert_eq!(
        model.left_out(),
        ["normal maps", "the cones of spot lights"]
    );
}

#[test]
fn what_is_not_read_says_how_to_convert_it() {
    refused::<ModelData>(
        "a.fbx",
        "Kaydara FBX Binary",
        "`assimp export IN.fbx OUT.glb`",
    );
    let basis = glb(|file| file["extensionsRequired"] = json!(["KHR_texture_basisu"]));
    refused::<ModelData>("a.glb", basis, "`gltf-transform ktxdecompress");
}

#[cfg(feature = "compressed")]
#[test]
fn meshopts_views_are_unpacked_and_damage_is_named() {
    let corners = [0f32, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0, 5.0, 0.0].map(f32::to_le_bytes);
    let mut packed = vec![0; 512];
    let length =
        optimesh::vertexcodec::encode_vertex_buffer(&mut packed, corners.as_flattened(), 3, 12);
    let file = |length| {
        glb(|file| {
            let uri = format!("data:;base64,{}", BASE64_STANDARD.encode(&packed));
            file["buffers"] = json!([{ "byteLength": 40 }, { "byteLength": 512, "uri": uri }]);
            let view = json!({ "buffer": 1, "byteLength": length, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES" });
            file["bufferViews"] = json!([file["bufferViews"][0], { "extensions": { "EXT_meshopt_compression": view } }]);
            file["accessors"][0]["bufferView"] = json!(1);
        })
    };
    assert_eq!(
        load::<ModelData>("a.glb", file(length))
            .unwrap()
            .bounds()
            .max,
        vec3(18.0, 15.0, 0.0)
    );
    refused::<ModelData>("a.glb", file(length / 2), "its data is damaged");
    let draco = glb(|file| {
        file["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"]["bufferView"] =
            json!(0)
    });
    refused::<ModelData>(
        "a.glb",
        draco,
        "KHR_draco_mesh_compression: its data is damaged",
    );
}
