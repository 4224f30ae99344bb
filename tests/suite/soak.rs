//! A few minutes of what `scripts/bench soak` does for a day.

use crate::process::Scratch;

#[test]
fn random_input_resizes_and_context_losses_break_no_demo() {
    let demos = "cubes menus physics platformer shooter snake village";
    for (seed, demo) in demos.split(' ').enumerate() {
        let said = Scratch::new().ok(&format!("soak {demo} --minutes 4 --seed {seed}"));
        assert!(said.out.contains("peak MiB"), "{demo}: {}", said.out);
    }
}
