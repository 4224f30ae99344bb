//! AngelCode's BMFont files, in their text and XML forms.

use std::collections::BTreeMap;

use glam::{uvec2, vec2};

use super::Font;
use super::bitmap::{BitmapFace, Cell};
use super::font::digest;
use crate::asset::{AssetError, AssetPath, Document, Element, Files, Flaw};
use crate::resource::Image;

const MAX_PAGES: usize = 256;

pub(super) fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Font, AssetError> {
    let text: String = files.load(path)?;
    let source = digest(&text);
    let document = if text.trim_start().starts_with('<') {
        Document::parse(path, text)?
    } else {
        Document::from_lines(path, text)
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
    let mut numbers = Vec::new();
    for page in all("page") {
        if numbers.len() == MAX_PAGES {
            return Err(page.flaw(format_args!("a font has at most {MAX_PAGES} pages")));
        }
        numbers.push(page.need::<u32>("id")?);
        face.pages.push(opaque_to_mask(
            files.load(&document.path.sibling(&page.need::<String>("file")?)?)?,
        ));
    }
    for entry in all("char") {
        let number = entry.get("page")?.unwrap_or(0);
        let page = numbers
            .iter()
            .position(|&it| it == number)
            .ok_or_else(|| entry.flaw(format_args!("there is no page {number}")))?;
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
        let (pair, amount) = (
            character(entry, "first")?.zip(character(entry, "second")?),
            entry.number("amount", 0.0)?,
        );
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

/// An 8-bit page has white letters on black, and no alpha.
fn opaque_to_mask(mut page: Image) -> Image {
    if page
        .pixels()
        .iter()
        .all(|it| it.a == 255 && it.r == it.g && it.g == it.b)
    {
        page.pixels_mut()
            .iter_mut()
            .for_each(|it| *it = crate::draw::Color::rgba(255, 255, 255, it.r));
    }
    page
}
