//! Unsaved work, kept outside the project until it is saved or thrown away.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use tickreel::asset::AssetPath;
use tickreel::internal::protocol::PendingFile;

use super::documents::Documents;

/// For each file by its whole path: the bytes that the edits began from, and the bytes now.
type Kept = BTreeMap<PathBuf, [String; 2]>;

const VERSION: u64 = 1;

fn place(documents: &Documents) -> Result<PathBuf> {
    let main = documents.root.join(documents.main.as_str());
    let name = main.file_name().unwrap_or_default().to_string_lossy();
    let sum = crc32fast::hash(main.as_os_str().as_encoded_bytes());
    let folder = dirs::data_local_dir().context("there is no folder for unsaved work")?;
    Ok(folder.join(format!("tickreel/unsaved/{name}-{sum:08x}.json")))
}

pub(super) fn keep(documents: &Documents) -> Result<()> {
    let entry = |(file, bytes): (AssetPath, Vec<u8>)| {
        (
            documents.root.join(file.as_str()),
            [&documents.known[&file], &bytes].map(|it| BASE64_STANDARD.encode(it)),
        )
    };
    let kept: Kept = documents.unsaved().into_iter().map(entry).collect();
    if kept.is_empty() {
        return forget(documents);
    }
    let path = place(documents)?;
    std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
    PendingFile::write(&path, &encode(&kept)?)
        .context("unsaved work cannot be kept against a crash")
}

pub(super) fn forget(documents: &Documents) -> Result<()> {
    place(documents).map(|path| _ = std::fs::remove_file(path))
}

/// Makes the kept edits again, and says whether there were any. A file that has changed since then is in conflict.
pub(super) fn restore(documents: &mut Documents) -> Result<bool> {
    let path = place(documents)?;
    let Ok(bytes) = std::fs::read(&path) else {
        return Ok(false);
    };
    let kept = decode(&bytes).with_context(|| path.display().to_string())?;
    for (whole, [base, edited]) in kept {
        let file = AssetPath::new(&whole.strip_prefix(&documents.root)?.to_string_lossy())?;
        documents.set_bytes(&file, &BASE64_STANDARD.decode(edited)?)?;
        documents.known.insert(file, BASE64_STANDARD.decode(base)?);
    }
    documents.keep_if_loaded(true);
    documents.end_step();
    Ok(true)
}

fn encode(kept: &Kept) -> Result<Vec<u8>> {
    let files = serde_json::to_value(kept)?;
    Ok(serde_json::to_vec(
        &serde_json::json!({ "files": files, "version": VERSION }),
    )?)
}

fn decode(bytes: &[u8]) -> Result<Kept> {
    let mut whole: BTreeMap<String, serde_json::Value> = serde_json::from_slice(bytes)?;
    let version = whole.remove("version").unwrap_or_default();
    ensure!(
        version == VERSION,
        "this unsaved work is of version {version}, and this editor reads {VERSION}"
    );
    Ok(serde_json::from_value(
        whole.remove("files").unwrap_or_default(),
    )?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &str = include_str!("../../../tests/fixtures/unsaved-1.json");

    #[test]
    fn version_1_is_read_and_written_and_a_later_one_is_refused() {
        let texts = ["spawn 0 0 0\n", "spawn 1 0 0\n"].map(|it| BASE64_STANDARD.encode(it));
        let kept = Kept::from([("/game/assets/yard.lvl".into(), texts)]);
        assert_eq!(decode(FIXTURE.as_bytes()).unwrap(), kept);
        assert_eq!(encode(&kept).unwrap(), FIXTURE.as_bytes());
        let later = FIXTURE.replace("\"version\":1", "\"version\":2");
        let error = decode(later.as_bytes()).unwrap_err();
        assert!(error.to_string().contains("version 2"), "{error}");
    }
}
