//! Runs one of the demos.

use clap::{Parser, Subcommand, ValueEnum, value_parser};
use tickreel::arcade::Shell;
use tickreel::prelude::*;
use tickreel::{Flags, Launcher};
use tickreel_demos::scenes::{self, Chase, Crowd, Level, Tiles, Varied};
use tickreel_demos::{
    cubes::Cubes, field::Field, lantern::Lantern, platformer::Platformer, shooter::Shooter,
    snake::Snake, sprites::Sprites,
};

/// Games and scenes made with Tickreel. With no name, runs `cubes`.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    demo: Option<Demo>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Demo {
    /// A lit cube to turn and tap, in fog
    Cubes(Flags),
    /// Eat every apple in a world that wraps round
    Snake(Flags),
    /// Run, jump and climb to the flag
    Platformer(Flags),
    /// Waves of ships, and thousands of bullets
    Shooter(Flags),
    /// Light every brazier in a dark garden
    Lantern(Flags),
    /// Saves, HTTP, SQLite, music and diagnostics
    #[cfg(feature = "services")]
    Services(Flags),
    /// A title, settings, name entry and a long list, in four languages
    #[cfg(feature = "menus")]
    Menus(Flags),
    /// Walk about a valley in baked light, after a fly-through
    #[cfg(feature = "village")]
    Village(Flags),
    /// Stacks of blocks to knock over
    #[cfg(feature = "physics")]
    Physics(Flags),
    /// The 2D benchmark: bouncing sprites
    Sprites {
        /// How many sprites
        #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(..=3_000_000))]
        count: u32,
        /// How many textures they take turns to use
        #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
        textures: u32,
        #[command(flatten)]
        flags: Flags,
    },
    /// The 3D benchmark: a field of bobbing cubes
    Field {
        /// How many cubes
        #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(..=3_000_000))]
        count: u32,
        #[command(flatten)]
        flags: Flags,
    },
    /// The benchmarks that draw as games do
    Scene {
        scene: Scene,
        /// How many sprites, cells, villagers or blocks
        #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(..=3_000_000))]
        count: u32,
        #[command(flatten)]
        flags: Flags,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Scene {
    /// Sprites that each have their own cell, angle, size and tint
    Varied,
    /// The same from four sheets, sorted by y
    Sorted,
    /// A scrolling tile map, with text
    Tiles,
    /// Skinned villagers
    Crowd,
    /// Blocks that never move
    Level,
    /// Actors that chase a target over 256x256 cells
    Chase,
}

fn main() -> ExitCode {
    let Arguments { demo, flags } = Arguments::parse_from(tickreel::arguments());
    match demo.unwrap_or(Demo::Cubes(flags)) {
        Demo::Cubes(flags) => play::<Cubes>(flags),
        Demo::Snake(flags) => play::<Shell<Snake>>(flags),
        Demo::Platformer(flags) => play::<Shell<Platformer>>(flags),
        Demo::Lantern(flags) => play::<Shell<Lantern>>(flags),
        Demo::Shooter(flags) => play::<Shell<Shooter>>(flags),
        #[cfg(feature = "services")]
        Demo::Services(flags) => play::<tickreel_demos::services::Services>(flags),
        #[cfg(feature = "menus")]
        Demo::Menus(flags) => play::<tickreel_demos::menus::Menus>(flags),
        #[cfg(feature = "village")]
        Demo::Village(flags) => play::<tickreel_demos::village::Village>(flags),
        #[cfg(feature = "physics")]
        Demo::Physics(flags) => play::<tickreel_demos::physics::Physics>(flags),
        Demo::Sprites {
            count,
            textures,
            flags,
        } => Launcher::new(Sprites::config_for(count))
            .flags(flags)
            .note_arguments([format!("--count={count}"), format!("--textures={textures}")])
            .run(move |cx| Sprites::with(cx, count, textures)),
        Demo::Field { count, flags } => Launcher::new(Field::config_for(count))
            .flags(flags)
            .note_arguments([format!("--count={count}")])
            .run(move |cx| Field::with(cx, count)),
        Demo::Scene {
            scene,
            count,
            flags,
        } => {
            let config = match scene {
                Scene::Crowd => Crowd::config(),
                _ => scenes::config_for(count),
            };
            let launcher = Launcher::new(config)
                .flags(flags)
                .note_arguments([format!("--count={count}")]);
            match scene {
                Scene::Varied | Scene::Sorted => {
                    launcher.run(move |cx| Varied::with(cx, count, scene == Scene::Sorted))
                }
                Scene::Tiles => launcher.run(move |cx| Tiles::with(cx, count)),
                Scene::Crowd => launcher.run(move |cx| Crowd::with(cx, count)),
                Scene::Chase => launcher.run(move |cx| Chase::with(cx, count)),
                Scene::Level => launcher.run(move |cx| Level::with(cx, count)),
            }
        }
    }
}

fn play<G: Game>(flags: Flags) -> ExitCode {
    Launcher::new(G::config()).flags(flags).run(G::new)
}
