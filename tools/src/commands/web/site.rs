//! Writing a page and the files that it loads: side by side, or all inside it.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use indicatif::HumanBytes;

use crate::files::write_file;

pub(super) struct Site {
    pub(super) wasm: Vec<u8>,
    pub(super) content: Content,
}

pub(super) enum Content {
    /// A pack, or nothing.
    Game {
        assets: Vec<u8>,
    },
    Reel {
        name: String,
        bytes: Vec<u8>,
    },
}

impl Site {
    /// Returns the path of the page.
    pub(super) fn write(&self, output: &Path) -> Result<PathBuf> {
        let (start, name, file, data) = match &self.content {
            Content::Game { assets } => ("startGame", "assets.pack", "assets.pack", assets),
            Content::Reel { name, bytes } => ("startViewer", &**name, "play.reel", bytes),
        };
        let mut zipper = GzEncoder::new(Vec::new(), Compression::best());
        zipper.write_all(&self.wasm)?;
        let zipped = zipper.finish()?;

        let is_one_file = output
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("html"));
        let page = if is_one_file {
            output.into()
        } else {
            output.join("index.html")
        };
        let source = |file: &str, bytes: &[u8]| -> Result<serde_json::Value> {
            let url = if is_one_file || bytes.is_empty() {
                format!("data:;base64,{}", BASE64_STANDARD.encode(bytes))
            } else {
                std::fs::create_dir_all(output)
                    .with_context(|| format!("cannot write {}", output.display()))?;
                write_file(&output.join(file), |out| Ok(out.write_all(bytes)?))?;
                // A browser must not pair a new page with a file that it has kept.
                format!("{file}?{:08x}", crc32fast::hash(bytes))
            };
            Ok(serde_json::json!({ "url": url, "size": bytes.len() }))
        };
        let plan = serde_json::json!({
            "start": start,
            "name": name,
            "zipped": is_one_file,
            "wasm": source("program.wasm", if is_one_file { &zipped } else { &self.wasm })?,
            "data": source(file, data)?,
        });
        // With no `<` in it, nothing in the plan can end its element.
        let html = include_str!("page.html")
            .replace("LOADER", include_str!("loader.js"))
            .replace("PLAN", &plan.to_string().replace('<', "\\u003c"));
        write_file(&page, |out| Ok(out.write_all(html.as_bytes())?))?;
        let [program, zipped, data] =
            [&self.wasm, &zipped, data].map(|it| HumanBytes(it.len() as u64));
        println!(
            "Wrote {}: a program of {program} ({zipped} gzipped), and {data} of data",
            output.display()
        );
        Ok(page)
    }
}
