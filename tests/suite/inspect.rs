//! The inspector, in a real window.

use tickreel::prelude::*;

use crate::desktop::Desktop;
use crate::process::{Scratch, eventually};

/// Where two of the timeline's buttons are, across the window.
const FROM_HERE: u32 = 375;
const SAVE_RANGE: u32 = 625;

#[test]
fn it_scrubs_steps_and_saves_a_range() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    dir.ok("tickreel-demos cubes --gl recording --size 160x120 --ticks 200 --record play.reel");
    let (inspector, window) = desktop.open(
        &dir,
        &mut dir.command("tickreel inspect play.reel --size 1000x700"),
        "Tickreel.inspector",
    );
    let click = |x, y| {
        desktop.xdotool(&format!(
            "mousemove --window {window} {x} {y} sleep 0.3 click 1 sleep 0.3"
        ))
    };
    // The middle of the timeline, a step on, and the two buttons. A busy machine may see two clicks
    // in one tick, so they are made again until they have had their effect.
    eventually("the range to be saved", || {
        click(502, 650);
        desktop.xdotool("key Right");
        click(FROM_HERE, 593);
        click(SAVE_RANGE, 593);
        inspector
            .errors()
            .contains("Saved play-101-199.reel")
            .then_some(())
    });
    dir.ok("tickreel diff play.reel play-101-199.reel --common");
}

#[test]
fn two_reels_open_side_by_side_at_their_first_difference() {
    let dir = Scratch::new();
    dir.ok("probe witness --gl recording --ticks 60 --record a.reel");
    dir.ok("probe witness --gl recording --ticks 60 --record b.reel --stray-at 41");
    let shot = |arguments: &str| -> Image {
        dir.ok(&format!(
            "tickreel inspect {arguments} --headless --screenshot shot.png"
        ));
        dir.image("shot.png")
    };
    // The timeline fills in as it is read, so only what is above it is compared.
    let above = |picture: Image| picture.pixels()[..1280 * 660].to_vec();
    let found = above(shot("a.reel b.reel"));
    assert!(
        found == above(shot("a.reel b.reel --at 41"))
            && found != above(shot("a.reel b.reel --at 40"))
    );
}
