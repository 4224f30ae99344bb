//! Hosting a game in a web page's Worker. The page's side is `tickreel_server::browser`.

mod input;
mod resim;
mod services;
mod window;
mod worker;

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use tickreel_logic::host::{Configured, Constructor};
use tickreel_server::browser::bridge::{self, Arguments, Value};
use tickreel_server::browser::install;

pub(crate) use self::resim::resimulate;
use crate::asset::{Embedded, Pack};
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

/// [`resimulate`], which only a game that takes flags is built with.
pub(crate) type Resimulate = fn(&Path, Vec<u8>, Config, Constructor) -> crate::Result<String>;

/// Leaves the game ready for the page to start, or resimulates it.
pub(crate) fn start(
    mut config: Config,
    flags: &Flags,
    noted: Vec<String>,
    constructor: Constructor,
    resimulate: Option<Resimulate>,
) {
    bridge::report_to_script();
    // The script gives `main` the line of arguments, the assets, and any reel that the line names.
    arguments();
    let pack = Arguments::waiting().bytes();
    Configured::default_assets(&mut config, || {
        if pack.is_empty() {
            Arc::new(Embedded::new())
        } else {
            Arc::new(Pack::from_bytes(pack))
        }
    });
    if let Some((name, resimulate)) = flags.resim.as_ref().zip(resimulate) {
        let verdict = resimulate(name, Arguments::waiting().bytes(), config, constructor);
        let verdict = verdict.unwrap_or_else(|error| format!("error: {error}"));
        bridge::call("verdict", &[Value::Text(&verdict)]);
    } else {
        install(worker::Worker::new(&config, flags, noted, constructor));
    }
}

/// The `main` of a reel's page.
#[cfg(feature = "_tools")]
pub fn play_reels() {
    install(tickreel_server::browser::Viewer::new());
}
