//! Where a glTF file's JSON and bytes are: GLB chunks, data URIs and other files.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde_json::Value;
use tickreel_logic::asset::{AssetPath, Blob, Files, decode_text};

use super::{Item, Result};
use tickreel_logic::kit::json_error;

/// The JSON, and a GLB's binary chunk.
pub(super) fn open<'a>(path: &AssetPath, bytes: &'a [u8]) -> Result<(Value, Option<&'a [u8]>)> {
    let mut json = bytes;
    let mut binary = None;
    if bytes.starts_with(b"glTF") {
        let short = || path.error("the file is cut short");
        let word = |bytes: &[u8], at: usize| {
            bytes
                .get(at..)
                .and_then(<[u8]>::first_chunk)
                .map(|&word| u32::from_le_bytes(word) as usize)
                .ok_or_else(short)
        };
        let version = word(bytes, 4)?;
        if version != 2 {
            return Err(path.error(format_args!(
                "it is GLB version {version}, and only 2 is read"
            )));
        }
        let mut rest = bytes.get(12..word(bytes, 8)?).ok_or_else(short)?;
        json = &[];
        while rest.len() >= 8 {
            let (chunk, after) = rest[8..]
                .split_at_checked(word(rest, 0)?)
                .ok_or_else(short)?;
            match &rest[4..8] {
                b"JSON" => json = chunk,
                b"BIN\0" => binary = Some(chunk),
                _ => {}
            }
            rest = after;
        }
    }
    let json = serde_json::from_str(decode_text(path, json)?.trim_end_matches('\0'))
        .map_err(|error| json_error(path, &error))?;
    Ok((json, binary))
}

pub(super) fn buffer(
    buffer: &Item<'_>,
    binary: Option<&[u8]>,
    files: &mut Files<'_>,
) -> Result<Blob> {
    if super::support::MESHOPT
        .iter()
        .any(|name| buffer.extension(name).flag("fallback"))
        && (cfg!(feature = "compressed") || !buffer.has("uri"))
    {
        return Ok(Vec::new().into());
    }
    let bytes = match (buffer.text("uri"), inline(buffer)?) {
        (_, Some(bytes)) => bytes.into(),
        (Some(uri), None) => files.bytes(&buffer.path.sibling(&unescape(uri))?)?,
        (None, None) => binary.ok_or_else(|| buffer.missing("uri"))?.into(),
    };
    match buffer.required("byteLength")? {
        length if length > bytes.len() => Err(buffer.error(format_args!(
            "its data is cut short: {} of {length} bytes",
            bytes.len()
        ))),
        _ => Ok(bytes),
    }
}

/// The bytes of an item whose `uri` holds them.
pub(super) fn inline(item: &Item<'_>) -> Result<Option<Vec<u8>>> {
    let decode = |uri: &str| {
        let bytes = uri
            .split_once(";base64,")
            .and_then(|(_, data)| STANDARD_NO_PAD.decode(data.trim_end_matches('=')).ok());
        bytes.ok_or_else(|| item.error("its data URI is not base64"))
    };
    item.text("uri")
        .filter(|uri| uri.starts_with("data:"))
        .map(decode)
        .transpose()
}

/// Undoes escapes such as `%20`.
pub(super) fn unescape(uri: &str) -> std::borrow::Cow<'_, str> {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy()
}
