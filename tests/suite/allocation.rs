//! Steady play allocates nothing, on any thread.

use crate::desktop::Desktop;
use crate::process::Scratch;

/// A tap, a drag and a key in every 100 ticks.
fn with_input(ticks: u64) -> Scratch {
    let dir = Scratch::new();
    let lines = (0..ticks).step_by(100).map(|t| {
        let [a, b, c] = [t + 10, t + 20, t + 30];
        format!("{t} down 0 9 9\n{t} up 0 9 9\n{a} down 1 9 9\n{b} move 1 90 50\n{c} up 1 90 50\n{c} key-down KeyA\n{c} text a\n{c} key-up KeyA\n")
    });
    dir.write("input", lines.collect::<String>());
    dir
}

#[test]
fn nothing_is_allocated_in_100_000_ticks_with_recording_and_mixing() {
    let dir = with_input(105_000);
    let flags =
        "--gl recording --input input --record out.reel --data-dir data --audio-out /dev/null";
    assert_eq!(
        dir.ok(&format!("probe counted 5000 105000 {flags}")).out,
        "allocations 0 taps 1050"
    );
}

#[test]
fn nothing_is_allocated_by_either_renderer_on_a_real_driver() {
    let dir = with_input(600);
    for backend in ["es1", "es2"] {
        let line = format!(
            "probe counted 200 600 --headless --size 32x32 --input input --backend {backend}"
        );
        assert_eq!(dir.ok(&line).out, "allocations 0 taps 6");
    }
}

#[test]
fn nothing_is_allocated_in_a_live_window() {
    let dir = with_input(15_000);
    let desktop = Desktop::bare();
    let (game, _) = desktop.open(
        &dir,
        &mut dir.command("probe counted 10000 15000 --input input"),
        "Probe",
    );
    assert_eq!(game.end().with(0, "").out, "allocations 0 taps 150");
}
