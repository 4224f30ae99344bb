//! Text files as editors save them.

use std::borrow::Cow;
use std::fmt;

use super::AssetError;

/// UTF-8, or UTF-16 with a byte order mark, and whether it was damaged. The mark is dropped, and
/// damage becomes U+FFFD.
pub fn lossy_text(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    (text, damaged)
}

/// `text` with every line ending as `\n`.
pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Reads UTF-8, or UTF-16 with a byte order mark. Marks are dropped and line endings become `\n`.
pub fn decode_text(path: impl fmt::Display, bytes: &[u8]) -> Result<String, AssetError> {
    let (text, damaged) = lossy_text(bytes);
    let text = with_plain_line_ends(&text);
    if !damaged {
        return Ok(text);
    }
    let before = text
        .split(char::REPLACEMENT_CHARACTER)
        .next()
        .unwrap_or_default();
    let cause = "the text is not UTF-8: save the file in that encoding";
    Err(AssetError::new(path, cause).at_line(before.split('\n').count()))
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
