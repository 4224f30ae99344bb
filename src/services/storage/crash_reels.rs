//! The reels of a game's earlier faults, for it to send.

use std::path::Path;
use std::{fs, io};

use tickreel_protocol::storage::{MAX_SAVE_BYTES, StorageReply, StorageRequest};

use crate::death::crash_reels;

/// Answers `request` if it is about them. With no data folder there are none.
pub(super) fn serve(
    data: Option<&Path>,
    request: &StorageRequest,
) -> Option<io::Result<StorageReply>> {
    let mut reels = data.into_iter().flat_map(crash_reels);
    let (name, delete) = match request {
        StorageRequest::ListCrashReels => {
            let names = reels.map(|(name, _)| name).collect();
            return Some(Ok(StorageReply::Names { names }));
        }
        StorageRequest::ReadCrashReel { name } => (name, false),
        StorageRequest::DeleteCrashReel { name } => (name, true),
        _ => return None,
    };
    Some(match reels.find(|(found, _)| found == name) {
        Some((_, path)) if delete => fs::remove_file(path).map(|()| StorageReply::Done),
        Some((_, path)) => read(&path),
        None => Ok(StorageReply::Missing),
    })
}

fn read(path: &Path) -> io::Result<StorageReply> {
    if path.metadata()?.len() > MAX_SAVE_BYTES as u64 {
        let limit = MAX_SAVE_BYTES >> 20;
        return Err(io::Error::other(format!(
            "{} is over {limit} MiB",
            path.display()
        )));
    }
    Ok(StorageReply::Found {
        version: 0,
        bytes: fs::read(path)?.into(),
        recovered: false,
    })
}
