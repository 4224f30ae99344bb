//! Running today's code on a reel's journal.

use tickreel::prelude::*;

use crate::process::Scratch;

#[test]
fn resimulating_needs_no_assets_and_names_the_first_difference() {
    let dir = Scratch::new();
    dir.write(
        "logo.png",
        Image::filled(UVec2::ONE, Color::hex(0xff0000))
            .to_png()
            .unwrap(),
    );
    dir.write("input", "3 key-down KeyL");
    let played =
        dir.ok("probe witness --gl recording --ticks 20 --seed 9 --input input --record play.reel");
    assert!(
        played.out.ends_with("3 key KeyL\n4 loaded"),
        "{}",
        played.out
    );
    std::fs::remove_file(dir.path("logo.png")).unwrap();
    assert_eq!(dir.ok("probe witness --resim play.reel").out, played.out);

    let differs = dir
        .run("probe witness --resim play.reel --stray-at 12")
        .with(1, "tick 12")
        .err;
    assert!(
        ["Sprites", "marker", "places[0].before.y"]
            .iter()
            .all(|part| differs.contains(part)),
        "{differs}"
    );
}

#[test]
fn a_crash_leaves_reels_that_reach_it_again_and_prove_its_fix() {
    for fault in ["panic", "draw-panic", "worker-panic"] {
        let dir = Scratch::new();
        dir.run(&format!(
            "probe faulty {fault} --gl recording --record play.reel --data-dir data"
        ))
        .with(101, "saved a reel");
        for reel in ["play.reel".into(), dir.flight_reel("data")] {
            dir.run(&format!("probe faulty {fault} --resim {reel}"))
                .with(101, "the failure that the reel recorded");
            dir.ok(&format!("tickreel replay {reel} --gl recording"));
        }
        if fault != "worker-panic" {
            dir.run("probe faulty none --resim play.reel")
                .with(0, "no longer fails");
        }
    }
}

#[test]
fn f12_saves_the_last_30_seconds_with_the_whole_journal() {
    let dir = Scratch::new();
    dir.write(
        "input",
        "10 down 0 5 5\n20 move 0 90 40\n30 up 0 90 40\n2499 key-down F12",
    );
    dir.ok("tickreel-demos cubes --gl recording --ticks 2500 --input input --data-dir data");
    let reel = dir.flight_reel("data");
    dir.run(&format!("tickreel-demos cubes --resim {reel}"))
        .with(
            0,
            "resimulated 2500 ticks; the 1800 that the reel holds are identical",
        );
}

#[test]
fn a_game_can_save_a_reel_itself() {
    let dir = Scratch::new();
    dir.write("input", "5 key-down KeyR");
    dir.ok("probe witness --gl recording --ticks 20 --input input --data-dir data");
    let reel = dir.flight_reel("data");
    dir.run(&format!("probe witness --resim {reel}"))
        .with(0, "resimulated 6 ticks");
}
