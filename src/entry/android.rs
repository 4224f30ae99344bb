//! Running a game as an Android activity.

use tickreel_logic::host::Configured;
pub use tickreel_server::AndroidApp;

use crate::{Flags, Game, host};

/// What [`android_main!`](crate::android_main) calls.
pub fn run_activity<G: Game>(activity: AndroidApp) -> ! {
    android_logger::init_once(
        android_logger::Config::default()
            .with_tag("tickreel")
            .with_max_level(log::LevelFilter::Info),
    );
    let mut config = G::config();
    Configured::default_assets(&mut config, || super::apk::source(activity.asset_manager()));
    let flags = Flags {
        data_dir: activity.internal_data_path(),
        ..Flags::default()
    };
    let constructor: host::SendConstructor = Box::new(|cx| Ok(Box::new(G::new(cx)?)));
    let outcome = host::run(config, flags, Vec::new(), constructor, |window| {
        window.activity(activity)
    });
    if let Err(error) = &outcome {
        log::error!("{error}");
    }
    // Android would start the next activity in this process, where winit refuses a second event loop.
    std::process::exit(outcome.is_err().into())
}
