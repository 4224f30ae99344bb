//! A WAV file as its writer meant it. Many get a size wrong, and Symphonia takes them at their word.

use std::ops::Range;

const MS_ADPCM: usize = 2;
const IMA_ADPCM: usize = 0x11;

/// The makings of a file with the same samples, and nothing amiss.
pub(super) struct Wav {
    pub(super) header: Vec<u8>,
    /// Where the samples lie in the real file.
    pub(super) data: Range<usize>,
    /// How many bytes make the last block whole.
    pub(super) padding: usize,
    /// How many frames are sound, if the last block may hold others.
    pub(super) frames: Option<u64>,
}

impl Wav {
    pub(super) fn read(file: &[u8]) -> Option<Self> {
        if !is_wav(file) {
            return None;
        }
        let chunk = |name| {
            chunks(file)
                .find(|(found, _)| *found == name)
                .map(|(_, range)| range)
        };
        let format = plain_format(&file[chunk(b"fmt ")?])?;
        let data = chunk(b"data")?;
        let mut padding = 0;
        let mut frames = None;
        if let tag @ (MS_ADPCM | IMA_ADPCM) = number(&format, 0, 2)? {
            let channels = number(&format, 2, 2).filter(|&it| it > 0)?;
            let block = number(&format, 12, 2).filter(|&it| it > 0)?;
            let within = |bytes| adpcm_frames(tag, channels, bytes);
            let full_blocks = data.len().saturating_sub(1) / block;
            let last = data.len() - full_blocks * block;
            let before = full_blocks as u64 * within(block);
            let all = before + within(last);
            // Some writers state too many, or half as many in stereo.
            let stated = chunk(b"fact")
                .and_then(|fact| number(&file[fact], 0, 4))
                .map(|it| it as u64);
            frames = Some(
                stated
                    .filter(|it| (before + 1..=all).contains(it))
                    .unwrap_or(all),
            );
            padding = block - last;
        }
        let size = |bytes: usize| u32::try_from(bytes).ok().map(u32::to_le_bytes);
        let header = [
            &b"RIFF\xff\xff\xff\xffWAVEfmt "[..],
            &size(format.len())?,
            &format,
            b"data",
            &size(data.len() + padding)?,
        ];
        Some(Self {
            header: header.concat(),
            data,
            padding,
            frames,
        })
    }
}

pub(super) fn is_wav(file: &[u8]) -> bool {
    file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE")
}

/// Each chunk's name and contents, as far as the file goes.
fn chunks(file: &[u8]) -> impl Iterator<Item = (&[u8; 4], Range<usize>)> {
    let is_finished = number(file, 4, 4) == Some(file.len() - 8);
    let mut at = 12;
    std::iter::from_fn(move || {
        let name = file.get(at..)?.first_chunk()?;
        let size = match number(file, at + 4, 4)? {
            // A recorder that cannot go back leaves its sizes unwritten.
            0 if name == b"data" && !is_finished => file.len(),
            size => size,
        };
        let contents = at + 8..(at + 8).saturating_add(size).min(file.len());
        let is_unpadded = [b"fmt ", b"fact", b"data"]
            .iter()
            .any(|next| file[contents.end..].starts_with(*next));
        at = contents.end + if is_unpadded { 0 } else { size % 2 };
        Some((name, contents))
    })
}

/// A format chunk at the one length that its encoding needs.
fn plain_format(chunk: &[u8]) -> Option<Vec<u8>> {
    let mut format = chunk.get(..16)?.to_vec();
    let extension: u16 = match number(chunk, 0, 2)? {
        MS_ADPCM => 32,
        IMA_ADPCM => 2,
        0xfffe if chunk.len() >= 40 => 22,
        1 => {
            // Samples of 12 or 20 bits fill the top of whole bytes.
            format[14] = format[14].checked_next_multiple_of(8)?;
            0
        }
        _ => 0,
    };
    format.extend(extension.to_le_bytes());
    format.extend(chunk.get(18..).unwrap_or_default());
    format.resize(18 + usize::from(extension), 0);
    Some(format)
}

/// How many frames the first `bytes` of a block hold.
fn adpcm_frames(tag: usize, channels: usize, bytes: usize) -> u64 {
    let (header, in_header) = if tag == MS_ADPCM { (7, 2) } else { (4, 1) };
    let Some(rest) = bytes.checked_sub(header * channels) else {
        return 0;
    };
    // IMA's channels take turns, four bytes at a time.
    let turn = if tag == IMA_ADPCM && channels > 1 {
        4 * channels
    } else {
        1
    };
    (in_header + rest / turn * turn * 2 / channels) as u64
}

/// A little-endian number of `width` bytes.
fn number(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    let bytes = bytes.get(at..at + width)?.iter();
    Some(bytes.rfold(0, |number, &byte| number << 8 | usize::from(byte)))
}
