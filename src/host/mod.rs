//! Hosting a game: the server's client that joins logic to the window, mixer and recorder.

mod driven;
mod flight;
#[cfg(feature = "gamepad")]
mod gamepads;
mod live;
mod load_threads;
mod meter;
mod plan;
mod privacy;
mod run;

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tickreel_logic::host::Configured;
use tickreel_protocol::WindowRequest;
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::panics;
use tickreel_reel::Header;
use tickreel_server::{ServerLink, WindowSettings};

use self::live::Live;
pub(crate) use self::meter::Meter;
pub(crate) use self::plan::SendConstructor;
use self::plan::{Input, Plan};
use crate::death::ReelFolder;
use crate::error::RunError;
use crate::flags::{Gl, check_distinct};
use crate::resim::Judge;
use crate::script::Script;
use crate::services::Services;
use crate::{Config, Flags};

/// Runs a game to its end and writes its outputs. `adapt` adds what the system needs of a window.
pub(crate) fn run(
    mut config: Config,
    mut flags: Flags,
    arguments: Vec<String>,
    constructor: SendConstructor,
    adapt: impl FnOnce(WindowSettings) -> WindowSettings,
) -> Result<(), RunError> {
    let settings = Configured::from(&config);
    let inputs = [&flags.input, &flags.resim]
        .into_iter()
        .filter_map(Option::as_deref);
    check_distinct(inputs, flags.outputs())?;

    let mut journal = None;
    if let Some(path) = &flags.resim {
        let mut judge;
        (judge, config) = Judge::open(path, config)?;
        if let Some(tool) = judge.tool.take_if(|tool| !tool.order.ordinary) {
            return driven::start(judge.follower, tool, config, constructor);
        }
        journal = Some(judge);
    }
    if journal.is_some() {
        flags.output.headless = true;
        // Comparing commands needs no driver, so one is used only if pixels are asked for.
        flags.output.gl = flags.output.gl.or(flags
            .output
            .screenshot
            .is_none()
            .then_some(Gl::Recording));
    }
    let tick_rate = journal.as_ref().map_or(settings.tick_rate, |journal| {
        journal.follower.reel().header().tick_rate
    });
    let size = flags.output.size().unwrap_or(settings.size);
    let uplink = flags
        .connect
        .as_deref()
        .map(|path| connect(path, &settings, tick_rate, size))
        .transpose()?;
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
    let mut header = Header::new(&settings.title, tick_rate).with_arguments(arguments);
    if let Some(judge) = &journal {
        // It decides how some things are drawn, so a new recording must keep it.
        header
            .runtime
            .clone_from(&judge.follower.reel().header().runtime);
    }
    let input = match journal {
        Some(journal) => Input::Journal(Box::new(journal)),
        None => {
            let script = flags
                .input
                .as_deref()
                .map(Script::open)
                .transpose()?
                .unwrap_or_default();
            Input::Live(Box::new(Live::new(
                &settings,
                script,
                Services::new(data_dir.clone()),
                flags.seed,
                windowed,
            )?))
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
        return plan.play(uplink).error.map_or(Ok(()), Err);
    }
    let (server, outputs) = plan.output.server(settings.size, |size| {
        first_requests(&settings).fold(
            adapt(WindowSettings::new(&settings.title, size)),
            WindowSettings::request,
        )
    })?;
    let (ending, report) = server.run(|connection| {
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

fn first_requests(settings: &Configured) -> impl Iterator<Item = WindowRequest> {
    let icon = settings.icon.iter().map(|icon| WindowRequest::Icon {
        size: icon.size(),
        pixels: icon.as_rgba().into(),
    });
    icon.chain(
        settings
            .fullscreen
            .then_some(WindowRequest::Fullscreen { on: true }),
    )
}

fn connect(
    path: &Path,
    settings: &Configured,
    tick_rate: u32,
    size: UVec2,
) -> Result<Box<dyn ServerLink>, RunError> {
    let uplink = crate::connect::Uplink::connect(path, &settings.title, tick_rate, size)?;
    first_requests(settings).for_each(|request| uplink.request(request));
    Ok(Box::new(uplink))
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
