//! Hosting a game: the server's client that joins logic to the window, mixer and recorder.

mod driven;
mod flight;
#[cfg(feature = "gamepad")]
mod gamepads;
mod hosted;
mod live;
mod load_threads;
mod logging;
mod meter;
mod plan;
mod resumed;
mod run;

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tickreel_logic::host::Configured;
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::panics;
use tickreel_reel::Header;
use tickreel_server::{ServerError, ServerLink, WindowSettings};

use self::hosted::Host;
use self::live::Live;
pub use self::logging::start_logging;
pub(crate) use self::meter::Meter;
pub(crate) use self::plan::SendConstructor;
use self::plan::{Input, Plan};
use self::resumed::Resumed;
use crate::death::ReelFolder;
use crate::error::RunError;
use crate::flags::check_distinct;
use crate::resim::Judge;
use crate::resume::{Past, Wish};
use crate::script::Script;
use crate::services::{ScratchSaves, Services};
use crate::{Config, Flags};

/// Runs a game to its end and writes its outputs. `adapt` adds what the system needs of a window.
pub(crate) fn run(
    mut config: Config,
    mut flags: Flags,
    arguments: Vec<String>,
    constructor: SendConstructor,
    adapt: impl FnOnce(WindowSettings) -> WindowSettings,
) -> Result<(), RunError> {
    let mut settings = Configured::from(&config);
    let inputs = [&flags.input, &flags.resim]
        .into_iter()
        .filter_map(Option::as_deref);
    check_distinct(inputs, flags.outputs())?;

    let mut journal = None;
    let mut past = None;
    match (&flags.resim, Wish::from_environment()) {
        (None, _) => {}
        (Some(path), Some(wish)) => {
            let opened = Past::open(path, wish, config)?;
            (past, config) = (Some(opened.0), opened.1);
        }
        (Some(path), None) => {
            let mut judge;
            (judge, config) = Judge::open(path, config)?;
            if let Some(tool) = judge.tool.take_if(|tool| !tool.order.ordinary) {
                return driven::start(judge.follower, tool, config, constructor);
            }
            journal = Some(judge);
            flags.suit_resim()?;
        }
    }
    let mut header = Header::new(&settings.title, settings.tick_rate).with_arguments(arguments);
    let followed = journal.as_ref().map(|judge| judge.follower.reel().header());
    if let Some(reel) = followed.or(past.as_ref().and_then(Past::header)) {
        header.tick_rate = reel.tick_rate;
        // It decides how some things are drawn, so a new recording must keep it.
        header.runtime.clone_from(&reel.runtime);
    }
    settings.tick_rate = header.tick_rate;

    let hosted = past.as_ref().is_some_and(|past| past.wish.hosted);
    let mut cues = None;
    let uplink: Option<Box<dyn ServerLink>> = if hosted {
        // The tool follows the assets and keeps the journal.
        (settings.hot_reload, settings.flight_recorder) = (false, 0);
        let host = Host::greet(&settings, settings.first_requests().collect());
        let host = host.map_err(ServerError::from)?;
        cues = Some(host.cues.clone());
        Some(Box::new(host))
    } else {
        let size = flags.output.size().unwrap_or(settings.size);
        let path = flags.connect.as_deref();
        path.map(|path| connect(path, &settings, size))
            .transpose()?
    };
    let windowed = uplink
        .as_ref()
        .map_or(!flags.output.is_headless(), |uplink| uplink.has_window());
    // The sound device is the server's.
    flags.output.headless |= uplink.is_some();
    let data_dir = match journal {
        Some(_) => None,
        None => flags
            .data_dir
            .clone()
            .or_else(|| windowed.then(|| platform_data_dir(&settings.title))),
    };
    let real_saves = data_dir.as_deref().filter(|_| past.is_some());
    let scratch = real_saves.map(copy_saves).transpose()?;
    let input = match journal {
        Some(journal) => Input::Journal(Box::new(journal)),
        None => {
            let script = flags.input.as_deref().map(Script::open).transpose()?;
            let services = Services::new(
                scratch
                    .as_ref()
                    .map(ScratchSaves::path)
                    .or(data_dir.clone()),
            );
            let mut live = Box::new(Live::new(
                &settings, script, services, flags.seed, windowed,
            )?);
            live.hosted = hosted;
            match past {
                None => Input::Live(live),
                Some(past) => {
                    let resumed = Resumed {
                        past,
                        cues,
                        drawn: flags.record.is_some(),
                        size: flags.output.size(),
                    };
                    Input::Resumed(Box::new(resumed), live)
                }
            }
        }
    };

    let folder = data_dir
        .filter(|_| settings.flight_recorder > 0)
        .map(|data| ReelFolder::new(&data, slug(&settings.title)));
    panics::watch();
    let plan = Plan {
        config,
        constructor,
        input,
        header,
        record: flags.record,
        folder,
        output: flags.output,
        ticks: flags.ticks,
        trace: flags.trace,
    };
    if let Some(uplink) = uplink {
        return match plan.play(uplink).error {
            Some(error) if hosted => {
                hosted::tell_failure(&error);
                Ok(())
            }
            error => error.map_or(Ok(()), Err),
        };
    }
    let (server, outputs) = plan.output.server(settings.size, |size| {
        settings.first_requests().fold(
            adapt(
                WindowSettings::new(&settings.title, size)
                    .asks_before_closing(settings.asks_before_closing),
            ),
            WindowSettings::request,
        )
    })?;
    let (ending, report) = server
        .multisampling(settings.multisampling)
        .run(|connection| {
            let ending = plan.play(Box::new(connection));
            // There the server never returns, so this is the last chance to say what went wrong.
            if let (true, Some(error)) = (cfg!(target_os = "ios"), &ending.error) {
                error.report();
            }
            ending
        })?;
    let written = outputs.finish(&report, ending.ticks, &ending.tick_time);
    ending.error.map_or(written, Err)
}

/// A bar for `length` ticks, which shows only on a terminal and vanishes when dropped.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} ticks, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(length)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

fn connect(
    path: &Path,
    settings: &Configured,
    size: UVec2,
) -> Result<Box<dyn ServerLink>, RunError> {
    let uplink = crate::connect::Uplink::connect(path, &settings.title, settings.tick_rate, size)?;
    settings
        .first_requests()
        .for_each(|request| uplink.request(request));
    Ok(Box::new(uplink))
}

fn copy_saves(real: &Path) -> Result<ScratchSaves, RunError> {
    let failed = |error| format!("cannot copy the saves in {}: {error}", real.display());
    ScratchSaves::of(real).map_err(|error| RunError::Usage(failed(error)))
}

fn platform_data_dir(title: &str) -> PathBuf {
    dirs::data_dir().unwrap_or_default().join(slug(title))
}

/// A title as a file name.
fn slug(title: &str) -> String {
    let words: Vec<_> = title
        .split(|next: char| !next.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "tickreel".into()
    } else {
        words.join("-").to_lowercase().chars().take(60).collect()
    }
}
