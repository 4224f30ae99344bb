//! `tickreel explore`

use crate::process::Scratch;

fn reels(dir: &Scratch) -> Vec<String> {
    let mut names = dir.names("found");
    names.retain(|name| name.ends_with(".reel"));
    names
}

#[test]
fn a_watch_leads_it_down_a_corridor_over_several_runs() {
    let dir = Scratch::new();
    // Each run is too short, or at least goes on from the last.
    let line = "tickreel explore -o found --seconds 3 -- probe corridor none";
    let found = (0..100)
        .map(|_| dir.run(line))
        .find(|run| run.code != Some(0));
    found.unwrap().with(1, "").prints("the corridor has no end");
    let [reel] = &reels(&dir)[..] else {
        panic!("{:?}", reels(&dir))
    };
    dir.run(&format!("probe corridor none --resim found/{reel}"))
        .with(101, "the failure that the reel recorded");
}

#[test]
fn each_kind_of_failure_gets_one_reel_and_no_save_is_touched() {
    for (game, kind) in [
        ("mortal abort", "abort"),
        ("mortal check", "check"),
        ("mortal hang", "hang"),
        ("faulty nan", "draw"),
    ] {
        let dir = Scratch::new();
        let line = format!("tickreel explore -o found --seconds 2 -- probe {game}");
        let found = (0..20)
            .map(|_| dir.run(&line))
            .find(|run| run.code != Some(0));
        found.unwrap().with(1, "").prints("failures:");
        let reels = reels(&dir);
        assert!(reels.len() == 1 && reels[0].starts_with(kind), "{reels:?}");
        assert!(!dir.path("share").exists());
    }
}

#[test]
fn it_starts_from_a_reel_and_reports_what_it_reached() {
    let dir = Scratch::new();
    dir.write("input", "4 press Space");
    dir.ok("probe mortal none --gl recording --input input --ticks 9 --record play.reel");
    dir.ok(
        "tickreel explore -o found --seconds 1 --from play.reel --shard 2/3 -- probe mortal none",
    )
    .prints("marker \"pressed\"")
    .prints("watch \"presses\"")
    .prints("no failures");
}
