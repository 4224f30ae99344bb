//! Files as people make them, and what the tools say of what they leave out.

use serde_json::json;
use tickreel::prelude::*;

use crate::shell::Shell;

#[test]
fn info_knows_midi_and_messages() {
    let shell = Shell::new();
    // One note of two beats, at 120 beats a minute.
    shell.write(
        "tune.mid",
        b"MThd\0\0\0\x06\0\0\0\x01\0\x30MTrk\0\0\0\x0c\0\x90\x3c\x40\x60\x80\x3c\0\0\xff\x2f\0",
    );
    let tune = shell.info("tune.mid");
    assert_eq!(
        (&tune["seconds"], &tune["tracks"]),
        (&json!(1.0), &json!(1))
    );
    shell.write("menu.ftl", "play = Play\n    .hint = Start\n");
    assert_eq!(shell.info("menu.ftl")["keys"], json!(["play", "play.hint"]));
    shell.write("bad.ftl", "a = b\nc d\n");
    shell.says(2, "tickreel info bad.ftl", "bad.ftl:2");
}

#[test]
fn a_layer_of_an_unknown_type_is_named() {
    let shell = Shell::new();
    let grid = r#"orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8""#;
    shell.write(
        "a.tmx",
        format!("<map {grid}>\n<editorsettings/>\n<foglayer id=\"2\" name=\"mist\"/></map>"),
    );
    shell.says(
        0,
        "tickreel info a.tmx",
        "the layer `mist` is left out: its type, `foglayer`",
    );
    let map = json!({ "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{ "type": "fog", "name": "mist" }] });
    shell.write("a.tmj", map.to_string());
    shell.says(
        0,
        "tickreel info a.tmj",
        "the layer `mist` is left out: its type, `fog`",
    );
}

#[test]
fn packing_warns_of_a_file_that_is_named_and_missing() {
    let shell = Shell::new();
    shell.write("assets/yard.lvl", "object gone.obj\n");
    shell.says(
        0,
        "tickreel assets pack assets",
        "there is no file `gone.obj`",
    );
}

#[test]
fn a_baked_level_keeps_the_textures_of_models_with_spaces_in_their_names() {
    let shell = Shell::new();
    for (name, color) in [("red", 0xff0000), ("green", 0x00ff00)] {
        shell.write(
            &format!("{name}.png"),
            Image::filled(UVec2::ONE, Color::hex(color))
                .to_png()
                .unwrap(),
        );
        shell.write(
            &format!("{name}.mtl"),
            format!("newmtl m\nmap_Kd {name}.png\n"),
        );
        let corners = "v 0 0 0\nv 0 0 1\nv 1 0 0\nvt 0 0\nf 1/1 2/1 3/1\n";
        shell.write(
            &format!("{name} 2 tile.obj"),
            format!("mtllib {name}.mtl\nusemtl m\n{corners}"),
        );
    }
    let names = |model: &str, texture: &str| {
        shell
            .read(model)
            .windows(texture.len())
            .any(|it| it == texture.as_bytes())
    };
    shell.write("one.lvl", "object red 2 tile.obj 1 0 0 # a comment\n");
    assert_eq!(shell.ok("tickreel bake one.lvl -o ."), "");
    assert!(names("one.mdl", "red.png"));
    shell.write(
        "two.lvl",
        "object \"red 2 tile.obj\"\nobject green 2 tile.obj 2 0 0\n",
    );
    shell.says(
        0,
        "tickreel bake two.lvl -o .",
        "two_baked.lvl lists 2 models",
    );
    assert!(names("two_baked_1.mdl", "red.png") && names("two_baked_2.mdl", "green.png"));
    assert_eq!(shell.info("two_baked_2.mdl")["triangles"], 1);
    shell.ok("tickreel view two_baked.lvl --gl recording --ticks 1");
}

#[test]
fn the_speed_that_a_game_set_is_known_from_any_tick() {
    let shell = Shell::with_reel();
    shell.plant("quick.reel", 5, "  request Speed speed=4\n");
    shell.ok("tickreel cut quick.reel --from 350 -o end.reel; tickreel dump end.reel > end.txt; tickreel pack end.txt -o again.reel");
    shell.says(0, "tickreel dump again.reel", "speed 4");
}
