//! `tickreel icons`.

mod android;
mod art;
mod desktop;
mod ios;

use std::fs;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use tickreel::prelude::Color;

use self::art::Art;
use crate::files::{keep_apart, write_file};
use crate::kinds::Subject;

/// The side of the largest icon.
const FULL_SIDE: u32 = 1024;

/// Files by their paths in a platform's folder.
type Set = Vec<(String, Vec<u8>)>;

/// Make the icons for Android, iOS, Windows and macOS from one image
#[derive(clap::Args)]
pub(crate) struct Icons {
    /// A PNG or JPEG, at best a square of 1024 pixels
    image: PathBuf,
    /// The folder to write `android`, `ios`, `windows` and `macos` in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// What shows through where an icon may not be transparent [default: the colour of the image's
    /// edge if that is opaque, and otherwise white]
    #[arg(long, value_name = "RRGGBB", value_parser = parse_color)]
    background: Option<Color>,
}

impl Icons {
    pub(crate) fn run(self) -> Result<()> {
        let image: tickreel::prelude::Image = Subject::alone(&self.image).load()?;
        let name = self.image.display();
        let [width, height] = image.size().to_array();
        if width != height {
            log::warn!("{name}: {width}x{height} is not square, so it is centred in a square");
        }
        if width.max(height) < FULL_SIDE {
            log::warn!(
                "{name}: icons over its {width}x{height} are enlarged; {FULL_SIDE}x{FULL_SIDE} is best"
            );
        }
        let art = Art::new(&image, self.background);
        let sets = [
            ("android", android::set(&art)?),
            ("ios", ios::set(&art)?),
            ("windows", desktop::windows(&art)?),
            ("macos", desktop::macos(&art)?),
        ];
        let files = sets.iter().flat_map(|(platform, set)| {
            let folder = self.output.join(platform);
            set.iter()
                .map(move |(path, bytes)| (folder.join(path), bytes))
        });
        for (path, _) in files.clone() {
            keep_apart(&self.image, &path)?;
        }
        for (path, bytes) in files.clone() {
            let folder = path.parent().unwrap_or(&self.output);
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot write {}", folder.display()))?;
            write_file(&path, |out| Ok(out.write_all(bytes)?))?;
        }
        writeln!(
            stdout(),
            "Wrote {} files in {}: android/res, ios/AppIcon.appiconset, windows/icon.ico and macos/icon.icns",
            files.count(),
            self.output.display()
        )?;
        Ok(())
    }
}

fn parse_color(text: &str) -> Result<Color, &'static str> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_whole = digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
    let rgb = u32::from_str_radix(digits, 16).ok().filter(|_| is_whole);
    rgb.map(Color::hex)
        .ok_or("it is not a colour such as 1c1a2e")
}
