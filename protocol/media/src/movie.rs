//! The index of an MP4 file's H.264 track, by which logic keeps time and a renderer decodes.

use tickreel_protocol::glam::{BVec2, UVec2, uvec2, vec2};

use crate::mp4::boxes::{boxes, descend, number, time_scale, tracks, word};
use crate::mp4::edits::{Edit, edits};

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
    /// Its place in the track, in seconds.
    pub time: f64,
    /// Whether decoding can start here.
    pub is_key: bool,
}

/// A picture that is shown.
#[derive(Clone, Copy, Debug)]
pub struct ShownFrame {
    /// Which of the samples it is.
    pub sample: usize,
    /// When it shows, in seconds.
    pub time: f64,
}

/// How a coded picture is turned or mirrored to be shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    /// Whether its rows become columns.
    pub transposed: bool,
    /// Which axes then run backwards.
    pub flipped: BVec2,
}

/// A video track.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VideoTrack<'a> {
    /// The size of a picture as it is coded.
    pub size: UVec2,
    /// Its size upright, with square pixels.
    pub shown_size: UVec2,
    /// How it is put upright.
    pub orientation: Orientation,
    /// The `avcC` record.
    pub setup: &'a [u8],
    /// In the order of decoding.
    pub samples: Vec<Sample<'a>>,
    /// In the order shown.
    pub frames: Vec<ShownFrame>,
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
        let described = |track: &'a [u8]| {
            let entries = descend(track, &[b"mdia", b"minf", b"stbl", b"stsd"])?.get(8..)?;
            boxes(entries)
                .find(|(name, _)| matches!(*name, b"avc1" | b"avc3"))
                .map(|(_, entry)| (track, entry))
        };
        let (track, entry) = tracks(index)
            .find_map(described)
            .ok_or(MovieError::NoVideo)?;
        let size = number(entry, 24, 2)
            .zip(number(entry, 26, 2))
            .map_or(UVec2::ZERO, |(x, y)| uvec2(x as u32, y as u32));
        if size.min_element() == 0 || size.max_element() > MAX_MOVIE_SIDE {
            return Err(MovieError::Size);
        }
        let extras = entry.get(78..).unwrap_or_default();
        let setup = descend(extras, &[b"avcC"]).ok_or(MovieError::Damaged)?;
        let orientation = orientation(track).unwrap_or_default();
        let stretched = stretched(size, track, extras);
        let shown_size = if orientation.transposed {
            uvec2(stretched.y, stretched.x)
        } else {
            stretched
        };
        let (samples, step) = samples(file, track).ok_or(MovieError::Damaged)?;
        let (frames, seconds) =
            frames(&samples, &edits(index, track), step).ok_or(MovieError::NoFrames)?;
        let has_sound = tracks(index).any(|track| {
            descend(track, &[b"mdia", b"hdlr"]).and_then(|it| it.get(8..12)) == Some(b"soun")
        });
        Ok(Self {
            size,
            shown_size,
            orientation,
            setup,
            samples,
            frames,
            seconds,
            has_sound,
        })
    }
}

/// The size to show a picture at, before it is turned, so that its pixels are square.
fn stretched(size: UVec2, track: &[u8], entry: &[u8]) -> UVec2 {
    let pair = |bytes: &[u8]| {
        Some(vec2(
            number(bytes, 0, 4)? as f32,
            number(bytes, 4, 4)? as f32,
        ))
    };
    let pixel = descend(entry, &[b"pasp"]).and_then(pair).or_else(|| {
        let shown = pair(descend(track, &[b"tkhd"])?.last_chunk::<8>()?)?;
        Some(shown / size.as_vec2())
    });
    let ratio = pixel
        .map(|pixel| pixel.x / pixel.y)
        .filter(|ratio| (0.1..=10.0).contains(ratio));
    let wide = size.as_vec2() * vec2(ratio.unwrap_or(1.0), 1.0);
    let fitted = wide * (MAX_MOVIE_SIDE as f32 / wide.x).min(1.0);
    fitted.round().as_uvec2().max(UVec2::ONE)
}

/// From the signs in the matrix that ends a track's header, before its size.
fn orientation(track: &[u8]) -> Option<Orientation> {
    let matrix = descend(track, &[b"tkhd"])?.last_chunk::<44>()?;
    let [a, b, c, d] = [0, 1, 3, 4].map(|index| word(matrix, index).cast_signed());
    let transposed = a.unsigned_abs() < b.unsigned_abs();
    let (x, y) = if transposed { (c, b) } else { (a, d) };
    Some(Orientation {
        transposed,
        flipped: BVec2::new(x < 0, y < 0),
    })
}

/// The frames that the edits keep, and when the last ends if a sample lasts `step` seconds.
fn frames(samples: &[Sample<'_>], edits: &[Edit], step: f64) -> Option<(Vec<ShownFrame>, f64)> {
    // A time and an edit's end that are meant to be equal may differ in their last bits.
    const EARLY: f64 = 1e-9;
    let shown = |(sample, Sample { time, .. }): (usize, &Sample<'_>)| {
        let edit = edits.get(edits.partition_point(|edit| edit.to - EARLY <= *time))?;
        (*time >= edit.from).then_some(ShownFrame {
            sample,
            time: time - edit.from + edit.at,
        })
    };
    let mut frames: Vec<_> = samples.iter().enumerate().filter_map(shown).collect();
    frames.sort_by(|a, b| a.time.total_cmp(&b.time));
    let seconds = frames.last()?.time + step;
    Some((frames, seconds))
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
    let mut steps = runs(b"stts");
    let mut delays = runs(b"ctts");
    let mut layouts = rows(b"stsc", 12).peekable();
    let mut samples = Vec::new();
    let mut clock = 0.0;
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
        let shown = |edits| {
            Vec::from_iter(
                VideoTrack::read(&movie(edits))
                    .unwrap()
                    .frames
                    .iter()
                    .map(|it| it.sample),
            )
        };
        assert_eq!(shown(&[[300, 2, 1 << 16]]), [2, 3, 4]);
        assert_eq!(shown(&[[0, 7, 1 << 16]]), [7, 8, 9]);
        assert_eq!(shown(&[]).len(), 10);
    }

    #[test]
    fn edits_pause_and_leave_out_the_middle() {
        let file = movie(&[
            [500, u32::MAX, 1 << 16],
            [200, 1, 1 << 16],
            [100, 8, 1 << 16],
        ]);
        let frames = VideoTrack::read(&file).unwrap().frames;
        let shown = frames
            .iter()
            .map(|it| (it.sample, (it.time * 10.0).round()));
        assert_eq!(Vec::from_iter(shown), [(1, 5.0), (2, 6.0), (8, 7.0)]);
    }
}
