//! The nested boxes that an MP4 file is made of.

/// A big-endian number of `width` bytes.
pub(crate) fn number(bytes: &[u8], at: usize, width: usize) -> Option<u64> {
    Some(
        bytes
            .get(at..at + width)?
            .iter()
            .fold(0, |number, &byte| number << 8 | u64::from(byte)),
    )
}

pub(crate) fn word(row: &[u8], index: usize) -> u32 {
    number(row, index * 4, 4).unwrap_or(0) as u32
}

/// Each box's name and contents, up to the first that is not whole.
pub(crate) fn boxes(mut rest: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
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

pub(crate) fn descend<'a>(within: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(within, |within, wanted| {
        boxes(within)
            .find(|(name, _)| name == wanted)
            .map(|(_, contents)| contents)
    })
}

pub(crate) fn tracks(index: &[u8]) -> impl Iterator<Item = &[u8]> {
    boxes(index)
        .filter(|(name, _)| *name == b"trak")
        .map(|(_, track)| track)
}

/// What follows the version and dates in the header of a movie, a track or its media.
pub(crate) fn after_dates(header: &[u8]) -> Option<u64> {
    number(header, if header.first()? == &1 { 20 } else { 12 }, 4)
}

/// Units of time in a second, from the header of a movie or of a track's media.
pub(crate) fn time_scale(header: &[u8]) -> Option<f64> {
    after_dates(header)
        .filter(|&scale| scale > 0)
        .map(|scale| scale as f64)
}
