//! `tickreel edit`, worked by scripts of input.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use tickreel::prelude::*;

use crate::process::Scratch;

/// Input, one event in each tick.
#[derive(Clone, Default)]
struct Script {
    text: String,
    ticks: u32,
}

impl Script {
    fn then(&mut self, event: &str) -> &mut Self {
        self.ticks += 1;
        writeln!(self.text, "{} {event}", self.ticks + 2).unwrap();
        self
    }

    fn control(&mut self, key: &str) -> &mut Self {
        self.then("key-down ControlLeft")
            .then(&format!("press {key}"))
            .then("key-up ControlLeft")
    }

    fn drag(&mut self, from: IVec2, to: IVec2) -> &mut Self {
        for (event, at) in [("move", from), ("down", from), ("move", to), ("up", to)] {
            self.then(&format!("{event} 0 {} {}", at.x, at.y));
        }
        self
    }

    /// Plays it, saves, and gives the file.
    fn play(&self, dir: &Scratch, file: &str) -> Vec<u8> {
        let mut whole = self.clone();
        dir.write("input.txt", &whole.control("KeyS").text);
        dir.ok(&format!(
            "tickreel edit {file} --gl recording --input input.txt --ticks {}",
            whole.ticks + 6
        ));
        dir.read(file)
    }
}

fn copy_of(demo: &str) -> Scratch {
    let dir = Scratch::new();
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../demos/assets");
    for entry in fs::read_dir(assets.join(demo)).unwrap().flatten() {
        if entry.path().is_file() {
            fs::copy(entry.path(), dir.path("").join(entry.file_name())).unwrap();
        }
    }
    dir
}

#[test]
fn undoing_random_edits_restores_every_byte() {
    const EDITS: usize = 24;
    let files = [
        ("platformer", "level1.tmx"),
        ("village", "village.lvl"),
        ("menus", "title.xml"),
    ];
    for (seed, (demo, file)) in (0..6).zip(files.into_iter().cycle()) {
        let dir = copy_of(demo);
        let mut original = String::from_utf8(dir.read(file)).unwrap();
        if seed >= 3 {
            original = format!("\u{feff}{}", original.replace('\n', "\r\n"));
        }
        let random = &mut Random::new(seed);
        let point = |random: &mut Random| ivec2(random.int(300..980), random.int(250..550));
        let mut script = Script::default();
        // In a map, this takes a tile from the palette.
        script.drag(ivec2(20, 300), ivec2(20, 300));
        for _ in 0..EDITS {
            match random.int(0..8) {
                0 => script.control("KeyZ"),
                1 => script.control("KeyD"),
                2 => script.then("press Delete"),
                3 => script.control("KeyA").then("press ArrowRight"),
                _ => script.drag(point(random), point(random)),
            };
        }
        dir.write(file, &original);
        let edited = script.play(&dir, file);
        assert!(edited != original.as_bytes(), "{file}, seed {seed}");
        dir.ok(&format!("tickreel view {file} --gl recording"));

        for _ in 0..EDITS {
            script.control("KeyZ");
        }
        dir.write(file, &original);
        let undone = script.play(&dir, file);
        assert!(undone == original.as_bytes(), "{file}, seed {seed}");
    }
}

#[test]
fn a_save_changes_only_what_was_edited() {
    let dir = Scratch::new();
    let level =
        |x| format!("# The yard\r\nambient .50 .5 5e-1\r\nbox  {x} 0.00 0  1 1 1  # A crate\r\n");
    dir.write("a.lvl", level("2"));
    let saved = Script::default()
        .control("KeyA")
        .then("press ArrowRight")
        .play(&dir, "a.lvl");
    assert_eq!(String::from_utf8(saved).unwrap(), level("2.25"));
}

#[test]
fn a_rectangle_is_painted_where_its_drag_ends() {
    let dir = copy_of("platformer");
    let tap = |script: &mut Script, x, y| _ = script.drag(ivec2(x, y), ivec2(x, y)).then("focus");
    let mut script = Script::default();
    // Add `tiles.tsx`, and take its first tile and the rectangle.
    for (x, y) in [(60, 225), (50, 299), (20, 253), (100, 143)] {
        tap(&mut script, x, y);
    }
    let saved = script
        .drag(ivec2(290, 230), ivec2(325, 250))
        .play(&dir, "new.tmx");
    let saved = String::from_utf8(saved).unwrap();
    assert!(
        saved.contains("\n1,1,1,0,") && saved.matches("1,").count() == 6,
        "{saved}"
    );
}

#[test]
fn a_new_file_of_each_kind_loads() {
    let dir = Scratch::new();
    for file in ["a.tmx", "a.tmj", "a.lvl", "a.xml", "a.png"] {
        Script::default().play(&dir, file);
        dir.ok(&format!("tickreel view {file} --gl recording"));
    }
}

#[test]
fn a_file_that_does_not_load_is_left_alone() {
    let dir = Scratch::new();
    dir.write("a.lvl", "box 1 2\n");
    dir.run("tickreel edit a.lvl --gl recording")
        .with(2, "a.lvl");
    assert_eq!(dir.read("a.lvl"), b"box 1 2\n");
}

#[test]
fn unsaved_work_comes_back() {
    let dir = Scratch::new();
    dir.write("a.lvl", "spawn 0 0 0\n");
    let mut script = Script::default();
    dir.write(
        "input.txt",
        &script.control("KeyA").then("press Delete").text,
    );
    dir.ok("tickreel edit a.lvl --gl recording --input input.txt --ticks 40");
    assert_eq!(dir.read("a.lvl"), b"spawn 0 0 0\n");
    assert_eq!(Script::default().play(&dir, "a.lvl"), b"");
}
