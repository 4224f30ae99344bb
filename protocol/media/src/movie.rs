//! The index of an MP4 file's H.264 track, by which logic keeps time and a renderer decodes.

use tickreel_protocol::glam::{UVec2, uvec2};

/// The longest side of a movie's picture.
pub const MAX_MOVIE_SIDE: u32 = 4096;
const MAX_FRAMES: usize = 4 << 20;

/// Why a file is not a movie that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MovieError {
    #[error("it has no MP4 index: is it another kind of file, or cut short?")]
    NoIndex,
    #[error("it has no H.264 video track")]
    NoVideo,
    #[error("its index lists no frames")]
    NoFrames,
    #[error("it is a fragmented MP4: save it with one index")]
    Fragmented,
    #[error("its index is damaged, or lists over 4 million frames")]
    Damaged,
    #[error("its picture is empty, or over {MAX_MOVIE_SIDE} pixels a side")]
    Size,
}

/// One coded picture.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sample<'a> {
    /// `None` if the file ends first.
    pub bytes: Option<&'a [u8]>,
    /// When it shows, in seconds. Below 0, it is only there to be referred to.
    pub time: f64,
    /// Whether decoding can start here.
    pub is_key: bool,
}

/// A video track.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VideoTrack<'a> {
    /// The picture's size.
    pub size: UVec2,
    /// The `avcC` record.
    pub setup: &'a [u8],
    /// In the order of decoding.
    pub samples: Vec<Sample<'a>>,
    /// The sample of each frame, in the order shown.
    pub frames: Vec<usize>,
    /// When the last frame ends.
    pub seconds: f64,
    /// Whether the file has a sound track too.
    pub has_sound: bool,
}

impl<'a> VideoTrack<'a> {
    /// Reads the index of a file's first H.264 track.
    pub fn read(file: &'a [u8]) -> Result<Self, MovieError> {
        let index = descend(file, &[b"moov"]).ok_or(MovieError::NoIndex)?;
        // The index then lists only the first fragment, if that.
        if descend(file, &[b"moof"]).is_some() {
            return Err(MovieError::Fragmented);
        }
        let tracks = || {
            boxes(index)
                .filter(|(name, _)| *name == b"trak")
                .map(|(_, track)| track)
        };
        let described = |track: &'a [u8]| {
            let entries = descend(track, &[b"mdia", b"minf", b"stbl", b"stsd"])?.get(8..)?;
            boxes(entries)
                .find(|(name, _)| matches!(*name, b"avc1" | b"avc3"))
                .map(|(_, entry)| (track, entry))
        };
        let (track, entry) = tracks().find_map(described).ok_or(MovieError::NoVideo)?;
        let size = number(entry, 24, 2)
            .zip(number(entry, 26, 2))
            .map_or(UVec2::ZERO, |(x, y)| uvec2(x as u32, y as u32));
        if size.min_element() == 0 || size.max_element() > MAX_MOVIE_SIDE {
            return Err(MovieError::Size);
        }
        let setup = entry
            .get(78..)
            .and_then(|rest| descend(rest, &[b"avcC"]))
            .ok_or(MovieError::Damaged)?;
        let (samples, last) = samples(file, track).ok_or(MovieError::Damaged)?;
        let end = trimmed_length(index, track).unwrap_or(f64::INFINITY);
        let mut frames: Vec<_> = (0..samples.len())
            .filter(|&sample| (0.0..end).contains(&samples[sample].time))
            .collect();
        frames.sort_by(|&a, &b| samples[a].time.total_cmp(&samples[b].time));
        let seconds = samples[*frames.last().ok_or(MovieError::NoFrames)?].time + last;
        let has_sound = tracks().any(|track| {
            descend(track, &[b"mdia", b"hdlr"]).and_then(|it| it.get(8..12)) == Some(b"soun")
        });
        Ok(Self {
            size,
            setup,
            samples,
            frames,
            seconds,
            has_sound,
        })
    }
}

/// Units of time in a second, from the header of a movie or of a track's media.
fn time_scale(header: &[u8]) -> Option<f64> {
    let scale = number(header, if header.first()? == &1 { 20 } else { 12 }, 4)?;
    (scale > 0).then_some(scale as f64)
}

/// Each edit that is not a pause: its length in the movie's units, and its start in the track's.
fn edits(track: &[u8]) -> impl Iterator<Item = (u64, u64)> {
    let list = descend(track, &[b"edts", b"elst"]).unwrap_or_default();
    let width = if list.first() == Some(&1) { 8 } else { 4 };
    list.get(8..)
        .unwrap_or_default()
        .chunks_exact(width * 2 + 4)
        .filter(move |edit| edit[width] < 0x80)
        .filter_map(move |edit| number(edit, 0, width).zip(number(edit, width, width)))
}

/// The seconds that a track's only edit keeps. An editor that trims a movie may leave the rest in it.
fn trimmed_length(index: &[u8], track: &[u8]) -> Option<f64> {
    let mut edits = edits(track);
    let (length, _) = edits
        .next()
        .filter(|edit| edit.0 > 0 && edits.next().is_none())?;
    Some(length as f64 / time_scale(descend(index, &[b"mvhd"])?)?)
}

/// Every sample, and how long the last one lasts.
fn samples<'a>(file: &'a [u8], track: &[u8]) -> Option<(Vec<Sample<'a>>, f64)> {
    let header = descend(track, &[b"mdia", b"mdhd"])?;
    let tables = descend(track, &[b"mdia", b"minf", b"stbl"])?;
    let rate = time_scale(header)?;
    let rows = |name, width| {
        descend(tables, &[name])
            .and_then(|table| table.get(8..))
            .unwrap_or_default()
            .chunks_exact(width)
    };
    let runs = |name| {
        rows(name, 8).flat_map(|row| std::iter::repeat_n(word(row, 1), word(row, 0) as usize))
    };
    let sizes = descend(tables, &[b"stsz"])?;
    let common = number(sizes, 4, 4)?;
    let count = number(sizes, 8, 4).filter(|&count| count <= MAX_FRAMES as u64)? as usize;
    let start = edits(track).next().map(|(_, start)| start);
    let mut steps = runs(b"stts");
    let mut delays = runs(b"ctts");
    let mut layouts = rows(b"stsc", 12).peekable();
    let mut samples = Vec::new();
    let mut clock = -(start.unwrap_or(0) as f64);
    let mut step = 0.0;
    let mut per_chunk = 0;
    let keys = descend(tables, &[b"stss"]).is_none();
    for (chunk, offset) in (1..).zip(rows(b"stco", 4).chain(rows(b"co64", 8))) {
        per_chunk = layouts
            .next_if(|row| word(row, 0) <= chunk)
            .map_or(per_chunk, |row| word(row, 1) as usize);
        let mut at = usize::try_from(number(offset, 0, offset.len())?).ok()?;
        for index in samples.len()..samples.len().saturating_add(per_chunk).min(count) {
            let end = at.checked_add(if common > 0 {
                common
            } else {
                number(sizes, 12 + index * 4, 4)?
            } as usize)?;
            let time = (clock + f64::from(delays.next().unwrap_or(0).cast_signed())) / rate;
            samples.push(Sample {
                bytes: file.get(at..end),
                time,
                is_key: keys || index == 0,
            });
            step = steps.next()?.into();
            at = end;
            clock += step;
        }
    }
    for key in rows(b"stss", 4) {
        samples
            .get_mut((word(key, 0) as usize).checked_sub(1)?)?
            .is_key = true;
    }
    Some((samples, step / rate))
}

fn number(bytes: &[u8], at: usize, width: usize) -> Option<u64> {
    Some(
        bytes
            .get(at..at + width)?
            .iter()
            .fold(0, |number, &byte| number << 8 | u64::from(byte)),
    )
}

fn word(row: &[u8], index: usize) -> u32 {
    number(row, index * 4, 4).unwrap_or(0) as u32
}

/// Each box's name and contents, up to the first that is not whole.
fn boxes(mut rest: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let (start, end) = match number(rest, 0, 4)? {
            0 => (8, rest.len()),
            1 => (16, usize::try_from(number(rest, 8, 8)?).ok()?),
            size => (8, size as usize),
        };
        let found = (rest[4..].first_chunk()?, rest.get(start..end)?);
        rest = &rest[end..];
        Some(found)
    })
}

fn descend<'a>(within: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(within, |within, wanted| {
        boxes(within)
            .find(|(name, _)| name == wanted)
            .map(|(_, contents)| contents)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boxed(name: &[u8; 4], parts: &[Vec<u8>]) -> Vec<u8> {
        let contents = parts.concat();
        [
            &(contents.len() as u32 + 8).to_be_bytes()[..],
            name,
            &contents,
        ]
        .concat()
    }

    fn table(name: &[u8; 4], words: &[u32]) -> Vec<u8> {
        boxed(
            name,
            &Vec::from_iter(words.iter().map(|it| it.to_be_bytes().into())),
        )
    }

    /// Ten samples that last a tenth of a second each.
    fn movie(edits: &[[u32; 3]]) -> Vec<u8> {
        let entry = boxed(b"avc1", &[vec![1; 78], boxed(b"avcC", &[])]);
        let tables = [
            boxed(b"stsd", &[vec![0; 8], entry]),
            table(b"stts", &[0, 1, 10, 1]),
            table(b"stsc", &[0, 1, 1, 10, 1]),
            table(b"stsz", &[0, 1, 10]),
            table(b"stco", &[0, 1, 0]),
        ];
        let media = [
            table(b"mdhd", &[0, 0, 0, 10]),
            boxed(b"minf", &[boxed(b"stbl", &tables)]),
        ];
        let list = table(
            b"elst",
            &[&[0, edits.len() as u32], edits.as_flattened()].concat(),
        );
        let track = boxed(b"trak", &[boxed(b"edts", &[list]), boxed(b"mdia", &media)]);
        boxed(b"moov", &[table(b"mvhd", &[0, 0, 0, 1000]), track])
    }

    #[test]
    fn a_movie_that_goes_on_in_fragments_is_refused() {
        let file = [movie(&[]), boxed(b"moof", &[])].concat();
        assert_eq!(VideoTrack::read(&file).err(), Some(MovieError::Fragmented));
    }

    #[test]
    fn an_edit_trims_both_ends() {
        let shown = |edits| VideoTrack::read(&movie(edits)).unwrap().frames;
        assert_eq!(shown(&[[300, 2, 1 << 16]]), [2, 3, 4]);
        assert_eq!(shown(&[[0, 7, 1 << 16]]), [7, 8, 9]);
        assert_eq!(shown(&[]).len(), 10);
    }
}
