//! Asset packs.

use std::fmt::Write;

use anyhow::{Result, bail};
use indicatif::HumanBytes;
use serde_json::json;
use tickreel::asset::internal::Atlases;
use tickreel::asset::{Blob, Files, Pack};

use super::{Description, FileKind, Subject};

pub(super) const KIND: FileKind = FileKind {
    name: "pack",
    recognises: |ends| ends.starts_with(b"TICKPACK"),
    describe,
    view: |view| {
        let file = view.subject.file.display();
        bail!("{file}: a pack has nothing to show; `tickreel info` lists its files")
    },
};

/// Reads every file, so that damage anywhere is found.
fn describe(subject: &Subject) -> Result<Description> {
    let pack = Pack::open(&subject.file)?;
    let mut atlases = Atlases::default();
    let mut entries = Vec::new();
    let mut list = String::new();
    let mut bytes = 0;
    for entry in pack.entries() {
        let path = &entry.path;
        let size = entry.size;
        let stored = entry.stored_size;
        if path.as_str() == Atlases::PATH {
            atlases = Files::new(&pack).load(path)?;
            continue;
        }
        Files::new(&pack).load::<Blob>(path)?;
        entries.push(json!({ "path": path.as_str(), "bytes": size, "stored_bytes": stored }));
        writeln!(list, "  {size:>10} {stored:>10}  {path}")?;
        bytes += u64::from(size);
    }
    let pages = atlases.0.iter().map(|page| {
        let images: Vec<_> = page.images.iter().map(|(path, _)| path.as_str()).collect();
        json!({ "width": page.size.x, "height": page.size.y, "images": images })
    });
    let files = entries.len();
    let pages = Vec::from_iter(pages);
    Ok(Description {
        text: format!(
            "an asset pack that unpacks to {}; files: {files}, atlas pages: {}\n  {:>10} {:>10}\n{list}",
            HumanBytes(bytes),
            pages.len(),
            "bytes",
            "stored",
        ),
        json: json!({ "files": files, "bytes": bytes, "entries": entries, "atlases": pages }),
    })
}
