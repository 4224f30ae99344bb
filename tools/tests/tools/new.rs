//! `tickreel new`, and the game that it makes.

use tickreel::resource::Image;
use tickreel::testing::picture_difference;

use crate::shell::Shell;

#[test]
fn a_new_game_passes_its_own_workflow_and_replays() {
    let shell = Shell::new();
    shell.says(0, "tickreel new 'Moon lander'", "Moon Lander");
    // Kept between runs, since this builds Tickreel once more; unoptimised, to build it quickly.
    let target = format!("{}/new-game", env!("CARGO_TARGET_TMPDIR"));
    let inside = |script: &str| {
        shell.ok(&format!(
            "cd 'Moon lander'; export CARGO_TARGET_DIR='{target}' CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=0; {script}"
        ))
    };
    let workflow = String::from_utf8(shell.read("Moon lander/.github/workflows/ci.yml")).unwrap();
    let steps = workflow
        .lines()
        .map(|line| line.trim().trim_start_matches("- run: "));
    // Clippy would check every dependency again, and sees the game as a module of these tests.
    let said: Vec<_> = steps
        .filter(|step| step.starts_with("cargo ") || step.starts_with("tickreel "))
        .filter(|step| !step.contains("clippy") && !step.contains("install"))
        .map(|step| inside(&step.replace("--seconds 30", "--seconds 2")))
        .collect();
    assert_eq!(said.len(), 5);
    assert!(said[1].contains("5 passed"), "{}", said[1]);

    inside("test $(tickreel when play.reel 'len(round.falling) == 2') = 55");
    inside("cargo run -- --headless --size 640x480 --ticks 200 --record a.reel --screenshot a.png");
    inside("tickreel replay a.reel --headless --screenshot b.png; cmp a.png b.png");

    // Shipped, it is the program beside a pack.
    inside("tickreel assets check . && tickreel icons icon.png -o icons && mkdir ../shipped");
    inside(
        "tickreel assets pack . -o ../shipped/assets.pack && cp \"$CARGO_TARGET_DIR/debug/Moon-lander\" ../shipped",
    );
    shell.ok("env -u CARGO_MANIFEST_DIR shipped/Moon-lander --headless --size 640x480 --ticks 200 --screenshot c.png");
    shell.says(
        2,
        "cp shipped/Moon-lander . && env -u CARGO_MANIFEST_DIR ./Moon-lander --gl recording",
        "no `assets` folder",
    );
    // Where a pixel falls exactly between two texels, an atlas may round the other way.
    let [packed, loose] =
        ["c.png", "Moon lander/a.png"].map(|name| Image::decode(&shell.read(name)).unwrap());
    assert!(picture_difference(&packed, &loose, 0) < 0.002);
}

#[test]
fn what_is_there_already_is_left_alone() {
    let shell = Shell::new();
    shell.ok("mkdir mine && echo notes > mine/README.md");
    shell.says(2, "tickreel new mine", "mine: it exists already");
    shell.says(2, "tickreel new player.txt/game", "player.txt/game");
    shell.says(2, "tickreel new other --path mine", "Cargo.toml");
    assert_eq!(
        shell.ok("ls -A mine; cat mine/README.md"),
        "README.md\nnotes\n"
    );
    shell.says(2, "tickreel check mine", "tickreel assets check");
    assert_eq!(shell.names(), ["mine", "player.txt"]);
}
