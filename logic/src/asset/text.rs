//! Text files as editors save them.

use std::fmt;

use super::AssetError;

/// Reads UTF-8, or UTF-16 with a byte order mark. Marks are dropped and line endings become `\n`.
pub fn decode_text(path: impl fmt::Display, bytes: &[u8]) -> Result<String, AssetError> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
        text.ok()
            .filter(|_| odd.is_empty())
            .ok_or_else(|| AssetError::new(&path, "the text is not valid UTF-16"))
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map(str::to_owned).map_err(|error| {
                let line = rest[..error.valid_up_to()]
                    .iter()
                    .filter(|&&byte| byte == b'\n')
                    .count()
                    + 1;
                AssetError::new(
                    &path,
                    "the text is not UTF-8: save the file in that encoding",
                )
                .at_line(line)
            })?
        }
    };
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_line_endings_make_no_difference() {
        for bytes in [
            &b"a\nb"[..],
            b"\xef\xbb\xbfa\r\nb",
            b"a\rb",
            b"\xff\xfea\0\n\0b\0",
            b"\xfe\xff\0a\0\n\0b",
        ] {
            assert_eq!(decode_text("f", bytes).unwrap(), "a\nb");
        }
        assert_eq!(decode_text("f", b"a\n\xe9").unwrap_err().line(), Some(2));
    }
}
