//! AngelCode's BMFont files, in their text, XML and binary forms.

use std::collections::BTreeMap;

use glam::{uvec2, vec2};

use super::Font;
use super::bitmap::{BitmapFace, Cell};
use super::font::digest;
use crate::asset::{AssetError, AssetPath, Document, Element, Files, Flaw};
use crate::draw::Color;
use crate::resource::Image;

const MAX_PAGES: usize = 256;
/// What `chnl` calls red, green, blue and alpha.
const CHANNEL_BITS: [u8; 4] = [4, 2, 1, 8];

pub(super) fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Font, AssetError> {
    let bytes = files.bytes(path)?;
    let (source, document) = if bytes.starts_with(b"BMF") {
        let mut document = Document::from_lines(path, String::new());
        document.root.children =
            super::bmfont_binary::entries(&bytes).map_err(|cause| path.error(cause))?;
        (digest(&bytes[..]), document)
    } else {
        let text: String = files.load(path)?;
        match text.trim_start().starts_with('<') {
            true => (digest(&text), Document::parse(path, text)?),
            false => (digest(&text), Document::from_lines(path, text)),
        }
    };
    let (name, face) = read(&document, files).map_err(|flaw| document.locate(flaw))?;
    let pixels: Vec<_> = face.pages.iter().map(Image::as_rgba).collect();
    Ok(Font::single(digest((source, pixels)), name, face))
}

fn read<'a>(document: &'a Document, files: &mut Files<'_>) -> Result<(&'a str, BitmapFace), Flaw> {
    let root = &document.root;
    // The XML form groups what the text form lists.
    let all = |name: &'static str| {
        root.children
            .iter()
            .flat_map(|child| std::iter::once(child).chain(&child.children))
            .filter(move |it| it.name == name)
    };
    let common = all("common")
        .next()
        .ok_or_else(|| root.flaw("there is no `common` entry, so this is not a BMFont"))?;
    let line = f32::from(common.need::<u16>("lineHeight")?).max(1.0);
    let info = all("info").next().unwrap_or(common);
    let size = info.number("size", line)?.abs();
    let mut face = BitmapFace {
        pages: Vec::new(),
        cells: BTreeMap::new(),
        kerning: BTreeMap::new(),
        size: if size >= 1.0 { size } else { line },
        line,
        base: common.number("base", line)?,
    };
    // A packed font has other glyphs in each channel, so each makes a page of its own.
    let packed = common.flag("packed", false);
    let mut files_read = BTreeMap::new();
    let mut pages = BTreeMap::new();
    for (count, page) in all("page").enumerate() {
        if count == MAX_PAGES {
            return Err(page.flaw(format_args!("a font has at most {MAX_PAGES} pages")));
        }
        let file = document
            .path
            .exported_sibling(&page.need::<String>("file")?)?;
        files_read.insert(page.need::<u32>("id")?, files.load::<Image>(&file)?);
    }
    for entry in all("char") {
        let number = entry.get("page")?.unwrap_or(0);
        let image = files_read
            .get(&number)
            .ok_or_else(|| entry.flaw(format_args!("there is no page {number}")))?;
        let bits = entry.get("chnl")?.filter(|_| packed);
        let channel = CHANNEL_BITS.iter().position(|&bit| Some(bit) == bits);
        let page = *pages.entry((number, channel)).or_insert_with(|| {
            face.pages.push(glyphs(image.clone(), channel));
            face.pages.len() - 1
        });
        let texels = |name| entry.need::<u16>(name).map(u32::from);
        let cell = Cell {
            page,
            corner: uvec2(texels("x")?, texels("y")?),
            size: uvec2(texels("width")?, texels("height")?),
            offset: vec2(entry.number("xoffset", 0.0)?, entry.number("yoffset", 0.0)?),
            advance: entry.number("xadvance", 0.0)?,
        };
        face.cells
            .extend(character(entry, "id")?.map(|it| (it, cell)));
    }
    for entry in all("kerning") {
        let pair = character(entry, "first")?.zip(character(entry, "second")?);
        let amount = entry.number("amount", 0.0)?;
        face.kerning.extend(pair.map(|pair| (pair, amount)));
    }
    if face.cells.is_empty() {
        return Err(root.flaw("the font has no characters"));
    }
    Ok((info.attribute("face").unwrap_or("unnamed"), face))
}

/// `None` for the -1 with which exporters list a glyph for what is missing.
fn character(entry: &Element, name: &str) -> Result<Option<char>, Flaw> {
    Ok(u32::try_from(entry.need::<i64>(name)?)
        .ok()
        .and_then(char::from_u32))
}

/// A page's glyphs. Those of one `channel` are white, as are those of an 8-bit page, which has no alpha.
fn glyphs(mut page: Image, channel: Option<usize>) -> Image {
    let is_grey = |it: &Color| it.a == 255 && it.r == it.g && it.g == it.b;
    if let Some(channel) = channel.or_else(|| page.pixels().iter().all(is_grey).then_some(0)) {
        for it in page.pixels_mut() {
            *it = Color::rgba(255, 255, 255, [it.r, it.g, it.b, it.a][channel]);
        }
    }
    page
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;
    use crate::asset::Embedded;

    #[test]
    fn a_packed_font_takes_each_glyph_from_its_own_channel() {
        let texel = Color::rgba(10, 20, 30, 40);
        let source =
            Embedded::new().file("p.png", Image::filled(UVec2::ONE, texel).to_png().unwrap());
        let white = |alpha| Color::rgba(255, 255, 255, alpha);
        for (packed, expected) in [
            (1, [white(30), white(20), white(10), white(40), texel]),
            (0, [texel; 5]),
        ] {
            let mut text =
                format!("common lineHeight=1 packed={packed}\npage id=0 file=\"D:\\p.png\"\n");
            for channel in [1, 2, 4, 8, 15] {
                text += &format!("char id={channel} x=0 y=0 width=1 height=1 chnl={channel}\n");
            }
            let document = Document::from_lines(&AssetPath::new("f").unwrap(), text);
            let (_, face) = read(&document, &mut Files::new(&source)).unwrap();
            let texels = face
                .cells
                .values()
                .map(|cell| face.pages[cell.page].pixels()[0]);
            assert!(texels.eq(expected));
        }
    }

    #[test]
    fn the_binary_form_gives_its_glyphs_and_kerning() {
        let block = |kind: u8, body: &[u8]| [&[kind, body.len() as u8, 0, 0, 0], body].concat();
        let file = [
            b"BMF\x03".to_vec(),
            block(2, &[9, 0, 7, 0]),
            block(3, b"p.png\0"),
            block(
                4,
                &[
                    65, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0xfe, 0xff, 3, 0, 5, 0, 0, 15,
                ],
            ),
            block(5, &[65, 0, 0, 0, 65, 0, 0, 0, 0xff, 0xff]),
        ]
        .concat();
        let source = Embedded::new().file(
            "p.png",
            Image::filled(UVec2::ONE, Color::WHITE).to_png().unwrap(),
        );
        let mut document = Document::from_lines(&AssetPath::new("f").unwrap(), String::new());
        document.root.children = super::super::bmfont_binary::entries(&file).unwrap();
        let (_, face) = read(&document, &mut Files::new(&source)).unwrap();
        assert_eq!(
            (
                face.line,
                face.cells[&'A'].offset,
                face.kerning[&('A', 'A')]
            ),
            (9.0, vec2(-2.0, 3.0), -1.0)
        );
        assert!(super::super::bmfont_binary::entries(&file[..file.len() - 1]).is_err());
    }
}
