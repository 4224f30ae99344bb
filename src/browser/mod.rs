//! Hosting a game in a web page's Worker. The page's side is `tickreel_server::browser`.

mod input;
mod services;
mod window;
mod worker;

use std::ffi::OsString;
use std::sync::OnceLock;

use tickreel_logic::host::Constructor;
use tickreel_server::browser::bridge::{self, Arguments};
use tickreel_server::browser::install;

use crate::{Config, Flags};

pub(crate) fn arguments() -> Vec<OsString> {
    static LINE: OnceLock<String> = OnceLock::new();
    let line = LINE.get_or_init(|| Arguments::waiting().text());
    ["game"]
        .into_iter()
        .chain(line.split_whitespace())
        .map(OsString::from)
        .collect()
}

/// Leaves the game ready for the page to start.
pub(crate) fn start(config: Config, flags: &Flags, noted: Vec<String>, constructor: Constructor) {
    bridge::report_to_script();
    // The line comes first among what the script has for `main`.
    arguments();
    install(worker::Worker::new(
        config,
        flags,
        noted,
        constructor,
        Arguments::waiting(),
    ));
}

/// The `main` of a reel's page.
#[cfg(feature = "_tools")]
pub fn play_reels() {
    install(tickreel_server::browser::Viewer::new());
}
