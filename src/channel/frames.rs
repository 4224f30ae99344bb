//! Wire values in a stream that may also carry whatever a game prints.

use std::io::{self, BufRead, Read, Write};

use tickreel_protocol::wire::{Blob, Decoder, Encoder, Wire};

/// No text holds its first byte.
const MAGIC: [u8; 8] = *b"\xffTICKRL\0";

/// Appends `value` to `out`.
pub fn write_frame<'a>(value: &impl Wire<'a>, out: &mut Vec<u8>) {
    let mut encoded = Encoder::default();
    value.put(&mut encoded);
    out.extend(MAGIC);
    out.extend((encoded.blobs.len() as u32).to_le_bytes());
    let blobs = encoded.blobs.iter().map(|blob| &blob[..]);
    for piece in blobs.chain([&encoded.bytes[..]]) {
        out.extend((piece.len() as u32).to_le_bytes());
        out.extend_from_slice(piece);
    }
}

/// The next value, skipping whatever lies before it. There is none once the stream stops.
pub fn read_frame<T: for<'a> Wire<'a>>(input: &mut impl BufRead) -> io::Result<Option<T>> {
    read_frame_after(input, &mut io::sink())
}

/// As [`read_frame`], passing on to `printed` what lies before the value.
pub fn read_frame_after<T: for<'a> Wire<'a>>(
    input: &mut impl BufRead,
    printed: &mut dyn Write,
) -> io::Result<Option<T>> {
    match read(input, printed) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn read<T: for<'a> Wire<'a>>(input: &mut impl BufRead, printed: &mut dyn Write) -> io::Result<T> {
    let mut matched = 0;
    while matched < MAGIC.len() {
        matched = match array(input)? {
            [byte] if byte == MAGIC[matched] => matched + 1,
            [byte] if byte == MAGIC[0] => 1,
            byte => {
                // Having nowhere to print is no reason to stop listening.
                _ = printed.write_all(&byte);
                0
            }
        };
    }
    let mut blobs = Vec::new();
    for _ in 0..u32::from_le_bytes(array(input)?) {
        blobs.push(Blob::from(piece(input)?));
    }
    let bytes = piece(input)?;
    T::get(&mut Decoder::with_blobs(&bytes, &blobs)).map_err(io::Error::other)
}

fn array<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn piece(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let length = u32::from_le_bytes(array(input)?) as usize;
    // Memory follows what arrives, and not what is claimed.
    let mut bytes = Vec::with_capacity(length.min(1 << 20));
    if input.take(length as u64).read_to_end(&mut bytes)? < length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_come_through_among_other_output_until_the_stream_is_cut() {
        let blobs = vec![Blob::from(MAGIC.to_vec())];
        let mut stream = b"hello \xff\xffTI".to_vec();
        for _ in 0..2 {
            write_frame(&blobs, &mut stream);
        }
        let mut input = &stream[..stream.len() - 1];
        assert_eq!(read_frame(&mut input).unwrap(), Some(blobs));
        assert_eq!(read_frame::<Vec<Blob>>(&mut input).unwrap(), None);
    }
}
