//! Plays a demo for many simulated hours on the recording GL, with random input, resizes, pauses
//! and context losses. It fails on any error, and if memory is still growing after an hour or more.

mod gauged;
mod monkey;

use clap::{Parser, ValueEnum};
use tickreel::arcade::Shell;
use tickreel::prelude::*;
use tickreel::testing::{Backend, CountingAllocator, Harness};
use tickreel::{Flags, Launcher};
use tickreel_demos::{
    cubes::Cubes, menus::Menus, physics::Physics, platformer::Platformer, shooter::Shooter,
    snake::Snake, village::Village,
};

use self::gauged::{Gauged, Readings};
use self::monkey::{Antics, MINUTE};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[derive(Parser)]
struct Soak {
    demo: Demo,
    /// Simulated minutes
    #[arg(long, default_value_t = 24 * 60, value_parser = clap::value_parser!(u64).range(4..))]
    minutes: u64,
    /// Chooses the input, and by being odd or even the renderer
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Demo {
    Cubes,
    Menus,
    Physics,
    Platformer,
    Shooter,
    Snake,
    Village,
}

fn main() -> Result<ExitCode> {
    let soak = Soak::parse();
    let readings = Readings::for_minutes(soak.minutes);
    match soak.demo {
        Demo::Cubes => soak.host::<Cubes>(&readings)?,
        Demo::Menus => soak.harness::<Menus>(&readings),
        Demo::Physics => soak.harness::<Physics>(&readings),
        Demo::Platformer => soak.harness::<Shell<Platformer>>(&readings),
        Demo::Shooter => soak.harness::<Shell<Shooter>>(&readings),
        Demo::Snake => soak.harness::<Shell<Snake>>(&readings),
        Demo::Village => soak.harness::<Village>(&readings),
    }
    readings.report()
}

impl Soak {
    /// Runs the whole program: threads, rings, recorder and flight recorder.
    fn host<G: Game>(&self, readings: &Readings) -> Result<()> {
        #[derive(Parser)]
        struct Standard {
            #[command(flatten)]
            flags: Flags,
        }

        let antics = Antics::new(self.seed, self.minutes).without(Key::Escape);
        let folder = tempfile::tempdir()?;
        let path = |name| folder.path().join(name).display().to_string();
        std::fs::write(path("input"), antics.script())?;
        let losses: Vec<_> = antics
            .context_losses()
            .map(|tick| tick.to_string())
            .collect();
        let Standard { flags } = Standard::try_parse_from([
            "soak".into(),
            "--gl=recording".into(),
            format!("--backend=es{}", 2 - self.seed % 2),
            format!("--ticks={}", self.minutes * MINUTE),
            format!("--lose-context-at={}", losses.join(",")),
            format!("--input={}", path("input")),
            format!("--record={}", path("soak.reel")),
            format!("--data-dir={}", path("data")),
            format!("--stats={}", path("stats.json")),
        ])?;
        let readings = readings.clone();
        let launcher = Launcher::new(G::config()).flags(flags);
        if launcher.run(|cx| Gauged::<G>::with(cx, readings)) != ExitCode::SUCCESS {
            return Err("the game failed".into());
        }
        let stats: serde_json::Value = serde_json::from_slice(&std::fs::read(path("stats.json"))?)?;
        if stats["gl_errors"] != 0 || stats["context_losses"] != losses.len() {
            return Err(format!("the renderer went wrong: {stats}").into());
        }
        Ok(())
    }

    /// A harness plays on when the random input finds a game's Quit button.
    fn harness<G: Game>(&self, readings: &Readings) {
        let antics = Antics::new(self.seed, self.minutes);
        let readings = readings.clone();
        let mut game = Harness::setup()
            .backend([Backend::Es2, Backend::Es1][self.seed as usize % 2])
            .constructor(|cx| Gauged::<G>::with(cx, readings))
            .start();
        game.script(&antics.script());
        for tick in antics.context_losses() {
            game.step(tick - game.now().0).lose_context();
        }
        game.step(self.minutes * MINUTE - game.now().0);
    }
}
