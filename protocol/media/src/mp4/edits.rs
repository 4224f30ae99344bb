//! Edit lists: which parts of a track are played, and when. An editor that trims a movie leaves the
//! rest in the file, and an encoder hides its lead-in this way.

use super::boxes::{after_dates, descend, number, time_scale, tracks};

/// A part of a track that is played. All are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edit {
    /// When it starts in the movie.
    pub(crate) at: f64,
    /// Where it starts and ends in the track.
    pub(crate) from: f64,
    pub(crate) to: f64,
}

impl Edit {
    pub(crate) const WHOLE: Self = Self {
        at: 0.0,
        from: 0.0,
        to: f64::INFINITY,
    };
}

/// A track's edits, in order. A track is decoded once through, so a part that an edit repeats is a pause.
pub(crate) fn edits(index: &[u8], track: &[u8]) -> Vec<Edit> {
    listed(index, track)
        .filter(|edits| !edits.is_empty())
        .unwrap_or(vec![Edit::WHOLE])
}

/// The edits of the track with this number, if the file is an MP4.
pub(crate) fn edits_of(file: &[u8], id: u32) -> Option<Vec<Edit>> {
    let index = descend(file, &[b"moov"])?;
    let has_id =
        |track: &&[u8]| descend(track, &[b"tkhd"]).and_then(after_dates) == Some(id.into());
    Some(edits(index, tracks(index).find(has_id)?))
}

fn listed(index: &[u8], track: &[u8]) -> Option<Vec<Edit>> {
    let list = descend(track, &[b"edts", b"elst"])?;
    let movie_scale = time_scale(descend(index, &[b"mvhd"])?)?;
    let track_scale = time_scale(descend(track, &[b"mdia", b"mdhd"])?)?;
    let width = if list.first()? == &1 { 8 } else { 4 };
    let mut edits: Vec<Edit> = Vec::new();
    let mut clock = 0.0;
    for row in list.get(8..)?.chunks_exact(width * 2 + 4) {
        let length = number(row, 0, width)? as f64 / movie_scale;
        let is_pause = row[width] >= 0x80;
        if !is_pause {
            let start = number(row, width, width)? as f64 / track_scale;
            let from = edits.last().map_or(start, |last| start.max(last.to));
            let to = if length > 0.0 {
                start + length
            } else {
                f64::INFINITY
            };
            if from < to {
                edits.push(Edit {
                    at: clock + from - start,
                    from,
                    to,
                });
            }
        }
        clock += length;
    }
    Some(edits)
}
