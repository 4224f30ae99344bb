//! Reels from other processors resimulate on this one.

use std::path::Path;

use crate::process::Scratch;

#[test]
fn reels_from_arm_and_from_a_browser_resimulate() {
    let dir = Scratch::new();
    for machine in ["aarch64", "armv7", "wasm32"] {
        let reel =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("fixtures/machines/{machine}.reel"));
        dir.write("there.reel", std::fs::read(reel).unwrap());
        dir.run("portable --resim there.reel")
            .with(0, "the 90 that the reel holds are identical");
    }
}
