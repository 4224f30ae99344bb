//! The `.atlas` text that libGDX and Spine write, in its older and newer forms.

use std::collections::BTreeMap;

use tickreel_logic::asset::{AssetError, AssetPath, Files};
use tickreel_logic::draw::Color;
use tickreel_logic::math::{Rect, UVec2, Vec2, uvec2, vec2};
use tickreel_logic::resource::{Image, MAX_TEXTURE_SIDE};

use super::sheet::{Clip, DEFAULT_SECONDS, SheetFrame};
use super::{Repeat, SheetData, Slice};

/// A page or a region: its name, and the `key: values` lines under it with their numbers.
struct Entry<'a> {
    path: &'a AssetPath,
    name: &'a str,
    line: usize,
    is_page: bool,
    fields: Vec<(&'a str, &'a str, usize)>,
}

pub(super) fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<SheetData, AssetError> {
    let text: String = files.load(path)?;
    let entries = entries(path, &text);
    let mut pages = Pages::default();
    let mut sheet = SheetData::grid(Image::filled(UVec2::ZERO, Color::TRANSPARENT), UVec2::ONE);
    let mut numbered = BTreeMap::<_, Vec<_>>::new();
    for entry in &entries {
        if entry.is_page {
            let image = files
                .load(&path.exported_sibling(entry.name)?)
                .map_err(|error| entry.error(error))?;
            pages
                .add(image, entry.text("pma") == Some("true"))
                .ok_or_else(|| {
                    entry.error(format_args!(
                        "the pages do not fit in a texture of {MAX_TEXTURE_SIDE} a side"
                    ))
                })?;
            continue;
        }
        let mut frame = entry.frame(pages.last())?;
        if let Some([index]) = entry.numbers("index")?.filter(|[it]| *it >= 0.0) {
            numbered
                .entry(entry.name)
                .or_default()
                .push((index as u32, sheet.frames.len()));
            frame.name = format!("{}_{index}", entry.name);
        }
        if let Some([left, right, top, bottom]) = entry.numbers("split")? {
            let area = Rect::at(Vec2::ZERO, frame.full_size);
            let center = Some(Rect {
                min: vec2(left, top),
                max: area.max - vec2(right, bottom),
            });
            sheet.slices.push((
                frame.name.clone(),
                0,
                Slice {
                    area,
                    center,
                    pivot: None,
                },
            ));
        }
        sheet.frames.push(frame);
    }
    if sheet.frames.is_empty() {
        return Err(path.error("this is not an atlas: it has no regions"));
    }
    for (name, mut frames) in numbered {
        frames.sort_unstable();
        let frames = frames.into_iter().map(|it| it.1).collect();
        sheet.clips.push(Clip {
            name: name.into(),
            frames,
            repeat: Repeat::Loop,
        });
    }
    Ok(SheetData {
        image: pages.join(),
        ..sheet
    })
}

fn entries<'a>(path: &'a AssetPath, text: &'a str) -> Vec<Entry<'a>> {
    let mut entries = Vec::<Entry<'_>>::new();
    for (text, line) in text
        .lines()
        .map(str::trim)
        .zip(1..)
        .filter(|it| !it.0.is_empty())
    {
        match (text.split_once(':'), entries.last_mut()) {
            (Some((key, values)), Some(entry)) => {
                entry.fields.push((key.trim(), values.trim(), line))
            }
            (Some(_), None) => {}
            (None, _) => entries.push(Entry {
                path,
                name: text,
                line,
                is_page: false,
                fields: Vec::new(),
            }),
        }
    }
    // A blank line is meant to come before each page, but only a region has a place.
    for (index, entry) in entries.iter_mut().enumerate() {
        entry.is_page = index == 0 || entry.text("xy").or(entry.text("bounds")).is_none();
    }
    entries
}

impl Entry<'_> {
    fn error(&self, cause: impl std::fmt::Display) -> AssetError {
        self.path
            .error(format_args!("`{:.60}`: {cause}", self.name))
            .at_line(self.line)
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.fields
            .iter()
            .find(|it| it.0.eq_ignore_ascii_case(key))
            .map(|it| it.1)
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f32; N]>, AssetError> {
        let Some(&(_, text, line)) = self.fields.iter().find(|it| it.0.eq_ignore_ascii_case(key))
        else {
            return Ok(None);
        };
        let numbers: Option<Vec<_>> = text
            .split(',')
            .map(|it| it.trim().parse::<i32>().ok().map(|it| it as f32))
            .collect();
        let numbers = numbers.and_then(|it| it.try_into().ok()).map(Some);
        numbers.ok_or_else(|| {
            self.path
                .error(format_args!("`{key}` must be {N} whole numbers"))
                .at_line(line)
        })
    }

    /// The newer form gives a point and a size on one line, and the older on two.
    fn rect(&self, [both, point, size]: [&str; 3]) -> Result<Option<Rect>, AssetError> {
        Ok(
            match (
                self.numbers(both)?,
                self.numbers(point)?,
                self.numbers(size)?,
            ) {
                (Some([x, y, width, height]), ..) => Some(Rect::new(x, y, width, height)),
                (None, point, Some(size)) => {
                    Some(Rect::at(point.unwrap_or_default().into(), size.into()))
                }
                _ => None,
            },
        )
    }

    fn frame(&self, page: Rect) -> Result<SheetFrame, AssetError> {
        let area = self
            .rect(["bounds", "xy", "size"])?
            .ok_or_else(|| self.error("it has no `size`"))?;
        let size = area.size();
        let turns = match self
            .text("rotate")
            .unwrap_or("0")
            .to_ascii_lowercase()
            .as_str()
        {
            "false" | "0" => 0,
            "270" => 1,
            "180" => 2,
            "true" | "90" => 3,
            other => {
                return Err(self.error(format_args!(
                    "`{other:.20}` is not true, false or a quarter turn"
                )));
            }
        };
        let stored = if turns % 2 == 1 {
            vec2(size.y, size.x)
        } else {
            size
        };
        if area.min.min(size).min_element() < 0.0 || (area.min + stored).cmpgt(page.size()).any() {
            return Err(self.error(format_args!(
                "it is not inside its {}x{} page",
                page.size().x,
                page.size().y
            )));
        }
        let whole = self
            .rect(["offsets", "offset", "orig"])?
            .unwrap_or(Rect::at(Vec2::ZERO, size));
        // What was trimmed is measured from the bottom left.
        let trimmed = vec2(whole.min.x, whole.size().y - size.y - whole.min.y);
        Ok(SheetFrame {
            name: self.name.into(),
            area: area.moved(page.min),
            turns,
            anchor: whole.size() / 2.0 - trimmed,
            full_size: whole.size(),
            seconds: DEFAULT_SECONDS,
        })
    }
}

/// A sheet has one texture, so an atlas's pages are laid side by side, in rows.
#[derive(Default)]
struct Pages {
    placed: Vec<(UVec2, Image)>,
    size: UVec2,
}

impl Pages {
    /// The widest row that more than one page shares.
    const ROW: u32 = 4096;

    fn add(&mut self, mut image: Image, is_premultiplied: bool) -> Option<()> {
        for pixel in image
            .pixels_mut()
            .iter_mut()
            .filter(|it| is_premultiplied && it.a > 0)
        {
            let straight =
                |value: u8| (f32::from(value) * 255.0 / f32::from(pixel.a)).round() as u8;
            *pixel = Color::rgba(
                straight(pixel.r),
                straight(pixel.g),
                straight(pixel.b),
                pixel.a,
            );
        }
        let beside = self
            .placed
            .last()
            .map_or(UVec2::ZERO, |(at, last)| at + uvec2(last.size().x, 0));
        let corner = if beside.x + image.size().x <= Self::ROW {
            beside
        } else {
            uvec2(0, self.size.y)
        };
        self.size = self.size.max(corner + image.size());
        self.placed.push((corner, image));
        (self.size.max_element() <= MAX_TEXTURE_SIDE).then_some(())
    }

    fn last(&self) -> Rect {
        self.placed.last().map_or(Rect::default(), |(at, it)| {
            Rect::at(at.as_vec2(), it.size().as_vec2())
        })
    }

    fn join(self) -> Image {
        let mut whole = Image::filled(self.size, Color::TRANSPARENT);
        for (corner, page) in &self.placed {
            super::frames::paste(&mut whole, page, *corner);
        }
        whole
    }
}
