//! `log`'s messages on stderr.

use std::io::Write;

/// Wayland's title bars log an error wherever no desktop portal tells them which colours to use.
const DEFAULT_FILTER: &str = "error,tickreel=info,sctk_adwaita=off";

/// Prints `log`'s messages on stderr, unless the program has set a logger of its own.
pub fn start_logging() {
    let filter = env_logger::Env::new().filter_or("TICKREEL_LOG", DEFAULT_FILTER);
    _ = env_logger::Builder::from_env(filter)
        .format(|out, record| match record.level() {
            log::Level::Error => writeln!(out, "error: {}", record.args()),
            log::Level::Warn => writeln!(out, "warning: {}", record.args()),
            _ => writeln!(out, "{}", record.args()),
        })
        .try_init();
}
