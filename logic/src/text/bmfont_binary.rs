//! BMFont's binary form, put into the words of its text form.

use crate::asset::Element;

/// A field's name, its width in bytes, and whether it has a sign.
type Field = (&'static str, usize, bool);

const INFO: &[Field] = &[("size", 2, true)];
const COMMON: &[Field] = &[("lineHeight", 2, false), ("base", 2, false)];
const CHARACTER: &[Field] = &[
    ("id", 4, true),
    ("x", 2, false),
    ("y", 2, false),
    ("width", 2, false),
    ("height", 2, false),
    ("xoffset", 2, true),
    ("yoffset", 2, true),
    ("xadvance", 2, true),
    ("page", 1, false),
    ("chnl", 1, false),
];
const KERNING: &[Field] = &[("first", 4, true), ("second", 4, true), ("amount", 2, true)];

pub(super) fn entries(file: &[u8]) -> Result<Vec<Element>, String> {
    let mut rest = file
        .strip_prefix(b"BMF\x03")
        .ok_or("only version 3 of BMFont's binary form is read")?;
    let mut entries = Vec::new();
    while let Some((&kind, after)) = rest.split_first() {
        let short = || {
            format!(
                "at byte {}: the file is cut short",
                file.len() - after.len() - 1
            )
        };
        let (length, after) = after.split_first_chunk().ok_or_else(short)?;
        let block;
        (block, rest) = after
            .split_at_checked(u32::from_le_bytes(*length) as usize)
            .ok_or_else(short)?;
        let texts = |from: usize| {
            let names = block
                .get(from..)
                .unwrap_or_default()
                .split(|&byte| byte == 0);
            names
                .filter(|it| !it.is_empty())
                .map(|it| String::from_utf8_lossy(it).into_owned())
        };
        match kind {
            1 => entries.push(entry(
                "info",
                INFO,
                block,
                texts(14).next().map(|it| ("face", it)),
            )),
            2 => {
                // The format's notes number a byte's bits from the top, and some writers from the bottom.
                let packed = block.get(10).is_some_and(|bits| bits & 0x81 != 0);
                entries.push(entry(
                    "common",
                    COMMON,
                    block,
                    [("packed", packed.to_string())],
                ));
            }
            3 => entries.extend(texts(0).zip(0..).map(|(file, id)| {
                entry("page", &[], &[], [("id", format!("{id}")), ("file", file)])
            })),
            4 => entries.extend(
                block
                    .chunks(20)
                    .map(|it| entry("char", CHARACTER, it, None)),
            ),
            5 => entries.extend(
                block
                    .chunks(10)
                    .map(|it| entry("kerning", KERNING, it, None)),
            ),
            _ => {}
        }
    }
    Ok(entries)
}

/// Fields that the bytes stop short of are left out.
fn entry(
    name: &str,
    fields: &[Field],
    mut bytes: &[u8],
    more: impl IntoIterator<Item = (&'static str, String)>,
) -> Element {
    let numbers = fields.iter().map_while(|&(key, width, is_signed)| {
        let number = bytes.split_off(..width)?;
        let sign = -i64::from(is_signed && number[width - 1] >= 0x80);
        Some((
            key,
            number
                .iter()
                .rfold(sign, |value, &byte| value << 8 | i64::from(byte))
                .to_string(),
        ))
    });
    let mut element = Element::default();
    element.name = name.into();
    element.attributes = numbers
        .chain(more)
        .map(|(key, value)| (key.into(), value))
        .collect();
    element
}
