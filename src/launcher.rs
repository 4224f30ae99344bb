//! Starting a game from `main`.

use std::process::ExitCode;

use clap::Parser;
use tickreel_logic::host::AnyGame;

use crate::{Config, Context, Flags, Game, Result};

/// Runs a game with the standard command-line flags, and returns when it has ended. In a browser
/// it takes no flags and returns at once, and the page runs the game.
pub fn run<G: Game>() -> ExitCode {
    let launcher = Launcher::new(G::config());
    if cfg!(target_family = "wasm") {
        return launcher.run(G::new);
    }
    launcher.flags(standard_flags()).run(G::new)
}

/// The program's name and arguments, for a game that has flags of its own. In a browser they are
/// the words after `?args=` in the page's address.
pub fn arguments() -> Vec<std::ffi::OsString> {
    #[cfg(target_family = "wasm")]
    return crate::browser::arguments();
    #[cfg(not(target_family = "wasm"))]
    std::env::args_os().collect()
}

fn standard_flags() -> Flags {
    #[derive(Parser)]
    #[command(about = None, long_about = None)]
    struct Arguments {
        #[command(flatten)]
        flags: Flags,
    }
    Arguments::parse().flags
}

/// Starts a game that has flags of its own, or none at all.
///
/// ```no_run
/// # use tickreel::prelude::*;
/// # struct Maze;
/// # impl Maze { fn at_level(_: &mut Context, _: u32) -> Result<Self> { Ok(Self) } }
/// # impl Game for Maze {
/// #     fn new(cx: &mut Context) -> Result<Self> { Self::at_level(cx, 1) }
/// #     fn tick(&mut self, _: &mut Context) -> Result<()> { Ok(()) }
/// #     fn draw(&self, _: &mut Frame) {}
/// # }
/// #[derive(clap::Parser)]
/// struct Arguments {
///     #[arg(long, default_value_t = 1)]
///     level: u32,
///     #[command(flatten)]
///     flags: tickreel::Flags,
/// }
///
/// fn main() -> ExitCode {
///     let Arguments { level, flags } = clap::Parser::parse_from(tickreel::arguments());
///     tickreel::Launcher::new(Maze::config()).flags(flags).run(move |cx| Maze::at_level(cx, level))
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Launcher {
    config: Config,
    flags: Flags,
    arguments: Vec<String>,
    #[cfg(target_family = "wasm")]
    resimulate: Option<crate::browser::Resimulate>,
}

impl Launcher {
    /// A launcher that ignores the command line.
    pub fn new(config: Config) -> Self {
        Self {
            config,
            flags: Flags::default(),
            arguments: Vec::new(),
            #[cfg(target_family = "wasm")]
            resimulate: None,
        }
    }

    /// Obeys the standard flags.
    pub fn flags(self, flags: Flags) -> Self {
        Self {
            flags,
            #[cfg(target_family = "wasm")]
            resimulate: Some(crate::browser::resimulate),
            ..self
        }
    }

    /// Notes the game's own flags in its reels, since resimulating needs them again.
    pub fn note_arguments(self, arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            arguments: arguments.into_iter().map(Into::into).collect(),
            ..self
        }
    }

    /// Runs the game that `new` makes, and prints any error. The exit status is 0 for success, 1
    /// if `--resim` found a difference, 2 for bad usage or input, and 101 after a panic.
    pub fn run<G: Game>(
        self,
        new: impl FnOnce(&mut Context) -> Result<G> + Send + 'static,
    ) -> ExitCode {
        self.run_erased(Box::new(|cx| Ok(Box::new(new(cx)?))))
    }

    /// Nothing from here on is generic, so a game's crate compiles only its own code.
    fn run_erased(self, constructor: SendConstructor) -> ExitCode {
        let Self {
            config,
            flags,
            arguments,
            ..
        } = self;
        #[cfg(target_family = "wasm")]
        crate::browser::start(config, &flags, arguments, constructor, self.resimulate);
        #[cfg(not(target_family = "wasm"))]
        {
            crate::host::start_logging();
            if let Err(error) = crate::host::run(config, flags, arguments, constructor, |it| it) {
                return error.report();
            }
        }
        ExitCode::SUCCESS
    }
}

type SendConstructor = Box<dyn FnOnce(&mut Context) -> Result<Box<dyn AnyGame>> + Send>;
