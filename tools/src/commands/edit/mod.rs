//! `tickreel edit`: maps, levels, menus and sprites, edited by eye in the files that games read.
//!
//! The text of a file is the only model. Each edit replaces a few of its bytes, and what is shown
//! is what the game's own loader makes of the result.

mod app;
mod documents;
mod fields;
mod gesture;
mod level;
mod map;
mod menu;
mod pixels;
mod recovery;
mod toolset;
mod trail;
mod tree;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use tickreel::internal::check_distinct;
use tickreel::prelude::*;
use tickreel::{Flags, Launcher};

use self::app::Editor;
use self::documents::Documents;
use self::toolset::Toolset;
use self::trail::Trail;
use crate::egui_game::EguiGame;
use crate::files::write_file;
use crate::kinds::Subject;

type NewBench = fn() -> Box<dyn Toolset>;

/// Edit a map (.tmx, .tmj), level (.lvl), menu (.xml) or sprite (.png), or start a new one
#[derive(clap::Args)]
pub(crate) struct Edit {
    #[command(flatten)]
    subject: Subject,
    /// A reel, whose watched positions and failed checks are drawn over the level
    #[arg(long, value_name = "FILE")]
    reel: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

impl Edit {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let file = &self.subject.file;
        check_distinct(
            self.reel.iter().chain([file]).map(PathBuf::as_path),
            self.flags.outputs(),
        )?;
        let extension = file
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_ascii_lowercase();
        let (fresh, toolset): (Vec<u8>, NewBench) = match extension.as_str() {
            "tmx" | "tmj" => (map::fresh(extension == "tmj").into(), || {
                Box::<map::MapTools>::default()
            }),
            "lvl" => (level::FRESH.into(), || Box::<level::LevelTools>::default()),
            "xml" => (menu::FRESH.into(), || Box::<menu::MenuTools>::default()),
            "png" => (
                Image::filled(UVec2::splat(16), Color::TRANSPARENT).to_png()?,
                || Box::<pixels::Pixels>::default(),
            ),
            _ => bail!(
                "{}: only .tmx, .tmj, .lvl, .xml and .png files can be edited",
                file.display()
            ),
        };
        let trail = self.reel.as_deref().map(Trail::read).transpose()?;
        if !file.try_exists()? {
            write_file(file, |out| Ok(std::io::Write::write_all(out, &fresh)?))?;
        }
        let (root, path) = self.subject.locate(true)?;
        let documents = Documents::open(root, path)?;
        let config = Config::new()
            .title("Tickreel editor")
            .size(1280, 800)
            .assets(documents.source())
            .hot_reload(false)
            .frame_capacity(64 << 20)
            .flight_recorder(0)
            .overlay(false)
            .asking_before_closing();
        let launcher = Launcher::new(config).flags(self.flags.headless_ticks(8));
        Ok(
            launcher
                .run(move |cx| Ok(EguiGame::new(Editor::new(cx, documents, toolset(), trail)?))),
        )
    }
}
