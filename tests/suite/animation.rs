//! One copy of a model: its animation and its looks.

use base64::prelude::*;
use serde_json::{Value, json};
use tickreel::asset::Embedded;
use tickreel::collision::Ray;
use tickreel::model::{Animator, Model, Models};
use tickreel::prelude::*;
use tickreel::scene::{Graph, Look};

use crate::api::{idle, sketch};

/// Hips with an arm, and two skinned triangles. `walk` takes 1 s to move the hips 1 along x, `run`
/// takes 2 s to move them 6, and `wave` lifts hips and arm by 1.
fn figure() -> Value {
    let numbers = [
        [
            0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0,
        ]
        .as_slice(),
        &[0.0, 1.0, 0.0, 2.0],
        &[0.0, 0.0, 0.0, 6.0, 0.0, 0.0],
        &[0.0, 1.0, 0.0, 0.0, 1.0, 0.0],
        &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0],
        &[-1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0],
    ];
    let bytes = Vec::from_iter(numbers.concat().iter().flat_map(|it| it.to_le_bytes()));
    let view = |first: usize, kind, count| json!({ "bufferView": 0, "byteOffset": first * 4, "componentType": 5126, "type": kind, "count": count });
    let clip = |name, nodes: &[u32], input, output| {
        let channels = nodes
            .iter()
            .map(|node| json!({ "sampler": 0, "target": { "node": node, "path": "translation" } }));
        json!({ "name": name, "samplers": [{ "input": input, "output": output }], "channels": Vec::from_iter(channels) })
    };
    let skinned = |positions| json!({ "primitives": [{ "attributes": { "POSITION": positions, "JOINTS_0": 7, "WEIGHTS_0": 6 }, "material": 0 }] });
    json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "byteLength": bytes.len(), "uri": format!("data:;base64,{}", BASE64_STANDARD.encode(&bytes)) }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "accessors": [
            view(0, "VEC3", 3), view(12, "SCALAR", 2), view(14, "SCALAR", 2), view(0, "VEC3", 2), view(16, "VEC3", 2),
            view(22, "VEC3", 2), view(28, "VEC4", 3), { "componentType": 5121, "type": "VEC4", "count": 3 }, view(40, "VEC3", 3),
        ],
        "materials": [{ "name": "cloth", "extensions": { "KHR_materials_unlit": {} } }],
        "meshes": [skinned(0), skinned(8), {
            "extras": { "targetNames": ["smile"] },
            "primitives": [{ "attributes": { "POSITION": 0 }, "targets": [{ "POSITION": 0 }] }],
        }],
        "skins": [{ "joints": [0] }],
        "nodes": [
            { "name": "hips", "children": [1], "extras": { "health": 3, "loot": { "gold": true } } }, { "name": "arm" },
            { "name": "sword", "mesh": 0, "skin": 0 }, { "name": "shield", "mesh": 1, "skin": 0 },
            { "name": "face", "mesh": 2, "translation": [0, 10, 0] },
        ],
        "animations": [clip("walk", &[0], 1, 3), clip("run", &[0], 2, 4), clip("wave", &[0, 1], 1, 5)],
    })
}

fn assets(files: [Value; 2]) -> Config {
    let [a, b] = files.map(|it| it.to_string().into_bytes());
    Config::new().assets(Embedded::new().file("a.gltf", a).file("b.gltf", b))
}

fn models(files: [Value; 2]) -> [Model; 2] {
    let new = |cx: &mut Context| {
        Ok([
            Models::new().read(cx, "a.gltf")?,
            Models::new().read(cx, "b.gltf")?,
        ])
    };
    sketch(new, idle, |_, _| ())
        .config(assets(files))
        .start()
        .state()
        .state
        .clone()
}

fn animator() -> Animator {
    Animator::new(models([figure(), figure()])[0].clone())
}

#[track_caller]
fn assert_at(animator: &Animator, node: &str, x: f32, y: f32) {
    let at = animator.node(node).unwrap().translation;
    assert!(at.distance(vec3(x, y, 0.0)) < 1e-4, "{at}");
}

#[test]
fn a_blend_keeps_its_animations_in_step_as_weights_change() -> Result<()> {
    let mut hero = animator();
    hero.blend(&[("walk", 2.0), ("run", 2.0)], 0.0)?;
    hero.advance(0.75);
    assert_at(&hero, "hips", 1.75, 0.0);
    hero.blend(&[("walk", 0.0), ("run", 1.0)], 9.0)?;
    hero.advance(0.0);
    assert_at(&hero, "hips", 3.0, 0.0);
    assert_eq!((hero.playing(), hero.time()), (Some("run"), 1.0));
    hero.set_time(2.5);
    assert_at(&hero, "hips", 1.5, 0.0);
    Ok(())
}

#[test]
fn a_layers_weight_is_how_far_it_covers_what_is_under_it() -> Result<()> {
    let mut hero = animator();
    let mut arm = hero.layer("arm")?;
    arm.play("wave", 0.0)?;
    arm.set_weight(0.25);
    hero.advance(0.5);
    assert_at(&hero, "arm", 0.0, 0.25);
    Ok(())
}

#[test]
fn a_layer_moves_only_its_own_bones_and_fades_out_when_done() -> Result<()> {
    let mut hero = animator();
    hero.play("walk", 0.0)?;
    hero.layer("arm")?.play_once("wave", 0.5)?;
    for (x, y) in [
        (0.25, 0.5),
        (0.5, 1.0),
        (0.75, 1.0),
        (0.0, 1.0),
        (0.25, 0.5),
        (0.5, 0.0),
    ] {
        hero.advance(0.25);
        assert_at(&hero, "hips", x, 0.0);
        assert_at(&hero, "arm", x, y);
    }
    assert_eq!(hero.layer("arm")?.playing(), None);
    let error = hero.layer("leg").unwrap_err().to_string();
    assert!(
        error.starts_with("the model has no node `leg`: it has [\"hips\""),
        "{error}"
    );
    Ok(())
}

#[test]
fn events_and_root_motion_add_up_over_laps_at_any_step() -> Result<()> {
    for step in [0.1, 0.37, 0.9] {
        let mut hero = animator();
        hero.add_event("walk", 0.0, "left")?;
        hero.add_event("walk", 0.5, "right")?;
        hero.add_event("run", 0.5, "never")?;
        hero.set_root_bone(Some("hips"))?;
        hero.play("walk", 0.0)?;
        let mut told = Vec::new();
        let mut went = Vec3::ZERO;
        while went.x < 2.55 {
            hero.advance(step);
            told.extend(hero.events().map(String::from));
            went += hero.root_motion();
            assert!(hero.root_motion().distance(Vec3::X * step) < 1e-4);
            assert_at(&hero, "hips", 0.0, 0.0);
        }
        told.sort();
        assert_eq!(told, ["left", "left", "left", "right", "right", "right"]);
    }
    Ok(())
}

#[test]
fn another_files_animations_move_the_bones_of_the_same_name() -> Result<()> {
    let mut still = figure();
    still["animations"] = json!([]);
    still["nodes"][0]["name"] = json!("pelvis");
    still["nodes"][1]["name"] = json!("other");
    let [strange, source] = models([still.clone(), figure()]);
    assert!(Animator::new(strange).add_animations(&source, "").is_err());
    still["nodes"][4] = json!({ "name": "hips", "mesh": 0, "matrix": tickreel::math::Mat4::IDENTITY.to_cols_array() });
    let mut hero = Animator::new(models([still, figure()])[0].clone());
    hero.add_animations(&source, "b/")?;
    hero.play("b/run", 0.0)?;
    hero.advance(1.0);
    assert_at(&hero, "hips", 3.0, 0.0);
    assert_at(&hero, "pelvis", 0.0, 0.0);
    Ok(())
}

#[test]
fn bones_and_morphs_can_be_held_and_things_hung_from_them() -> Result<()> {
    let mut hero = animator();
    let at_face = Ray::new(vec3(0.8, 10.8, 1.0), Vec3::NEG_Z);
    assert_eq!(hero.hit(at_face, Transform::IDENTITY), None);
    hero.set_morph("smile", Some(1.0))?;
    assert_eq!(hero.hit(at_face, Transform::IDENTITY), Some(1.0));
    hero.set_bone("arm", Some(Transform::at(Vec3::Y * 2.0)))?;
    assert_eq!(hero.bone("arm")?, Transform::IDENTITY);
    hero.play("walk", 0.0)?;
    let extras = hero.model().data().nodes().next().unwrap().extras;
    assert!(extras.int("health") == Some(3) && extras.flag("loot.gold"));

    let mut graph = Graph::new();
    let node = graph.add(hero, Transform::at(Vec3::Z));
    let held = graph
        .attach(node, "arm", Look::Nothing, Transform::IDENTITY)?
        .unwrap();
    for tick in 1..3 {
        graph.advance(0.25);
        graph.tick(tickreel::Tick(tick));
        let at = graph.world_transform(held).unwrap().get().translation;
        assert_eq!(at, vec3(tick as f32 * 0.25, 2.0, 1.0));
    }
    Ok(())
}

#[test]
fn each_copy_hides_tints_and_retextures_on_its_own() {
    const FRONT: Camera = Camera::look_at(vec3(0.0, 0.0, 4.0), Vec3::ZERO).orthographic(4.0);
    let new = |cx: &mut Context| {
        let plain = Animator::new(Models::new().read(cx, "a.gltf")?);
        let mut changed = plain.clone();
        changed.set_visible("sword", false)?;
        changed.set_tint(Color::WHITE.faded(0.5));
        let red = Image::filled(UVec2::ONE, Color::hex(0xff0000));
        changed.material_mut("cloth")?.texture = Some(cx.texture(&red, Sampling::NEAREST)?);
        Ok([plain, changed])
    };
    let game = sketch(new, idle, |[plain, changed], frame| {
        let mut scene = frame.scene(FRONT);
        plain.draw(&mut scene, Transform::IDENTITY);
        changed.draw(&mut scene, Transform::at(Vec3::NEG_Y * 1.5));
    });
    let picture = game.config(assets([figure(), figure()])).start().picture();
    let seen = [(0.2, 0.2), (-0.2, 0.2), (0.2, -1.3), (-0.2, -1.3)].map(|(x, y)| {
        let at = FRONT
            .project(vec3(x, y, 0.0), picture.size().as_vec2())
            .unwrap();
        picture.get(at.as_uvec2()).unwrap()
    });
    assert_eq!(seen, [0xffffff, 0xffffff, 0, 0x800000].map(Color::hex));
}
