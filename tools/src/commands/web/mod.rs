//! `tickreel web`.

mod build;
mod server;
mod site;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use self::site::{Content, Site};
use super::assets::pack_of;
use crate::files::{keep_apart, open_reel, without_frames};
use crate::game::cargo::Choice;

/// Make a game or a reel into a web page
#[derive(clap::Args)]
pub(crate) struct Web {
    /// A project's folder, or a reel
    #[arg(default_value = ".", value_name = "PROJECT or REEL")]
    input: PathBuf,
    /// A folder to host, or one `.html` file
    #[arg(short, long, value_name = "OUT", required_unless_present = "serve")]
    output: Option<PathBuf>,
    /// Then serve it, to this machine only
    #[arg(long)]
    serve: bool,
    /// The port for that; 0 is any that is free
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
    #[command(flatten)]
    choice: Choice,
    /// Turn off the project's default features
    #[arg(long)]
    no_default_features: bool,
    /// Build with one of the project's Cargo profiles [default: release, made as small as can be]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

impl Web {
    pub(crate) fn run(self) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let output = self.output.clone().unwrap_or(scratch.path().into());
        keep_apart(&self.input, &output)?;
        let site = if self.input.is_dir() {
            self.game()
        } else {
            self.reel()
        }?;
        let page = site.write(&output)?;
        if self.serve {
            server::serve(&page, self.port)?;
        }
        Ok(())
    }

    fn game(&self) -> Result<Site> {
        let shown = self.input.display();
        ensure!(
            self.input.join("Cargo.toml").exists(),
            "{shown}: there is no Cargo.toml in this folder"
        );
        let mut arguments = self.choice.arguments();
        arguments.extend(
            self.no_default_features
                .then(|| "--no-default-features".into()),
        );
        let built = build::game(&self.input, &arguments, self.profile.as_deref())?;
        let [folder, pack] = ["assets", "assets.pack"].map(|name| built.package.join(name));
        let assets = if folder
            .read_dir()
            .is_ok_and(|mut files| files.next().is_some())
        {
            pack_of(&folder)?
        } else if pack.exists() {
            std::fs::read(&pack).with_context(|| pack.display().to_string())?
        } else {
            Vec::new()
        };
        Ok(Site {
            wasm: built.wasm,
            content: Content::Game { assets },
        })
    }

    fn reel(&self) -> Result<Site> {
        let shown = self.input.display();
        ensure!(
            !open_reel(&self.input)?.ticks().is_empty(),
            without_frames(&self.input)
        );
        let content = Content::Reel {
            name: self
                .input
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            bytes: std::fs::read(&self.input).with_context(|| shown.to_string())?,
        };
        Ok(Site {
            wasm: build::player()?,
            content,
        })
    }
}
