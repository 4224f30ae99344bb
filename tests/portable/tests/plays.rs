//! Cargo builds a package's programs for the workspace's tests only if it has a test like this.

use std::process::Command;

#[test]
fn it_plays_its_script() {
    let flags = ["--gl", "recording", "--ticks", "90", "--input", "input.txt"];
    let status = Command::new(env!("CARGO_BIN_EXE_portable"))
        .args(flags)
        .status();
    assert!(status.unwrap().success());
}
