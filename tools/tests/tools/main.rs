//! The `tickreel` program, run as a user would run it, on reels of the `gems` example.
#![cfg(unix)]

mod asset_check;
mod asset_pack;
mod bad_input;
#[cfg(target_os = "linux")]
mod device;
mod editing;
mod everyday;
mod export;
// Included for its regression tests; as an example it is built only as a program.
#[path = "../../examples/gems/main.rs"]
#[allow(dead_code)]
mod gems;
mod guide;
mod icons;
mod new;
mod playing;
mod shell;
// Included for Clippy to see.
#[path = "../../template/src/lib.rs"]
#[allow(dead_code, unreachable_pub)]
mod template;
