//! A file of each format that Tickreel writes, as first written. Every later release must read
//! them all: add to `tests/fixtures`, and never change what is there. Reels and packs have their
//! fixtures beside their own tests.

use std::path::{Path, PathBuf};

use tickreel::arcade::Shell;
use tickreel::asset::{Asset, AssetPath, Files, Folder};
use tickreel::cutscene::Track;
use tickreel::model::Mdl;
use tickreel::prelude::*;
use tickreel::storage::{Saved, Settings};
use tickreel::testing::Harness;
use tickreel_demos::snake::Snake;

use crate::api::{idle, sketch};
use crate::process::Scratch;

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

fn read<T: Asset>(name: &str) -> T {
    let path = AssetPath::new(name).unwrap();
    Files::new(&Folder::new(fixtures())).load(&path).unwrap()
}

/// A data folder that holds the fixture `name` as `stored`.
fn data_with(name: &str, stored: &str) -> Scratch {
    let dir = Scratch::new();
    dir.write(stored, std::fs::read(fixtures().join(name)).unwrap());
    dir
}

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Hero {
    name: String,
    position: Vec2,
}

impl Saved for Hero {
    const VERSION: u32 = 3;
}

#[test]
fn a_save_of_version_1() {
    let dir = data_with("version-1.save", "hero.save");
    let mut game = sketch(|cx| Ok(cx.storage().load::<Hero>("hero")), idle, |_, _| {})
        .data_dir(dir.path(""))
        .start();
    let save = game
        .step(1)
        .state_mut()
        .state
        .take()
        .unwrap()
        .unwrap()
        .unwrap();
    let hero = Hero {
        name: "Zoë".into(),
        position: vec2(1.5, -0.1),
    };
    assert_eq!(
        (save.contents, save.version, save.recovered),
        (hero, 3, false)
    );
}

#[test]
fn settings_of_version_1() {
    let settings = Settings::parse("fixture", &read::<String>("settings-1.txt"));
    assert_eq!(
        (
            settings.get("fullscreen"),
            settings.get("coins"),
            settings.get("musicVolume")
        ),
        (Some(true), Some(-42), Some(0.35_f32))
    );
    assert_eq!(settings.get("player name"), Some(" #1 \"Zoë\""));
}

#[test]
fn the_arcade_shell_s_records_of_version_1() {
    let dir = data_with("arcade-1.txt", "arcade.txt");
    let mut game = Harness::<Shell<Snake>>::setup()
        .data_dir(dir.path(""))
        .start();
    let scores = game.step(2).state().high_scores().iter();
    assert!(
        scores
            .map(|best| (best.name.as_str(), best.score))
            .eq([("ANN", 10)])
    );
}

#[test]
fn models_in_each_encoding() {
    for name in ["mdl-1.mdl", "mdl-2.mdl", "mdl-2-precise.mdl"] {
        let Mdl { shape, diffuse, .. } = read(name);
        let corners = shape
            .indices
            .iter()
            .map(|&index| shape.vertices[index as usize]);
        let expected = [
            (Vec3::ZERO, vec2(0.0, 1.0), 0xff0000),
            (vec3(2.0, 0.0, 0.0), vec2(1.0, 1.0), 0x00ff00),
            (vec3(0.5, 3.0, 0.0), vec2(0.25, 0.0), 0x0000ff),
        ];
        assert_eq!(
            (corners.len(), diffuse.as_str()),
            (3, "stone.png"),
            "{name}"
        );
        for (corner, (position, uv, color)) in corners.zip(expected) {
            assert!(
                corner.position.abs_diff_eq(position, 1e-4)
                    && corner.uv.abs_diff_eq(uv, 1e-4)
                    && corner.normal.abs_diff_eq(Vec3::Z, 1e-2)
                    && corner.color == Color::hex(color),
                "{name}: {corner:?}"
            );
        }
    }
}

#[test]
fn a_camera_track_of_version_1() {
    let track: Track = read("cam-1.cam");
    let last = track.camera(6);
    assert_eq!(
        (track.ticks(), last.eye, last.target),
        (7, vec3(1.0, 2.0, 5.0), Vec3::Y)
    );
}

#[test]
#[cfg(unix)]
fn what_a_client_of_each_protocol_version_sends() {
    use std::io::{Read, Write};

    for version in [1, 2] {
        let dir = data_with(&format!("protocol-{version}.bin"), "sent");
        let server = crate::remote::serve(&dir, "--headless --screenshot shot.png");
        let mut stream = std::os::unix::net::UnixStream::connect(dir.path("s")).unwrap();
        stream.write_all(&dir.read("sent")).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
        server.end().with(0, "");
        let expected: Image = read(&format!("protocol-{version}.png"));
        let difference =
            tickreel::testing::picture_difference(&dir.image("shot.png"), &expected, 2);
        assert!(difference < 0.01, "version {version}");
    }
}
