//! The 3D tools and demos, run as programs.

use crate::process::Scratch;

fn assert_reproduces(game: &str, script: &str) {
    let dir = Scratch::new();
    dir.write("input", script);
    let run = format!("tickreel-demos {game}");
    dir.ok(&format!(
        "{run} --gl recording --ticks 260 --input input --record play.reel --lose-context-at 60"
    ));
    for backend in ["es1", "es2"] {
        dir.ok(&format!(
            "{run} --resim play.reel --gl recording --backend {backend} --lose-context-at 50,200"
        ));
        let replay = format!("tickreel replay play.reel --headless --backend {backend} --from 255");
        dir.ok(&format!("{replay} --screenshot kept.png"));
        dir.ok(&format!(
            "{replay} --lose-context-at 258 --screenshot lost.png"
        ));
        assert_eq!(dir.image("kept.png"), dir.image("lost.png"));
    }
}

#[test]
fn the_village_resimulates_and_replays_through_context_loss() {
    assert_reproduces("village", include_str!("../../demos/input/village.txt"));
}

#[test]
fn the_stacks_resimulate_and_replay_through_context_loss() {
    assert_reproduces("physics", include_str!("../../demos/input/physics.txt"));
}

#[test]
fn what_the_tools_write_can_be_described_and_viewed() {
    let dir = Scratch::new();
    dir.write("yard.txt", "box -5 -1 -5 5 0 5 floor\nbox 0 0 0 1 3 1\n");
    dir.write("keys.txt", "0 0 1 5 0 0 0\n2 5 1 0 0 0 0\n");
    dir.write("yard.lvl", "object big.mdl\n");
    dir.write("story.tl", "0 A\n1 B\nend 2\n");
    dir.ok("tickreel bake yard.txt -o . --sun -1 1 0");
    dir.ok("tickreel model yard.mdl -o big.mdl --scale 2");
    dir.ok("tickreel track keys.txt -o flight.cam");
    for (file, fact) in [
        ("big.mdl", "22 triangles from [-10, -2, -10] to [10, 6, 10]"),
        ("yard.lvl", "1 objects"),
        ("flight.cam", "121 ticks"),
        ("story.tl", "120 ticks"),
    ] {
        let info = dir.ok(&format!("tickreel info {file}")).out;
        assert!(info.contains(fact), "{info}");
        dir.ok(&format!(
            "tickreel view {file} --headless --size 200x150 --screenshot view.png"
        ));
        let picture = dir.image("view.png");
        assert!(
            picture
                .pixels()
                .iter()
                .filter(|&pixel| *pixel != picture.pixels()[0])
                .count()
                > 100,
            "{file}"
        );
    }
}
