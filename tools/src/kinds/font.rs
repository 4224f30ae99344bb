//! TrueType, OpenType and BMFont fonts.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::prelude::*;
use tickreel::text::{Font, Text, TextStyle};

use super::View;
use super::viewer2d::{self, Viewable2d};
use super::{Description, FileKind, Subject, mentions};

const SHOWN: usize = 400;
const COLUMNS: usize = 25;
const PANGRAM: &str = "Vexed wizards juggle five brightly packed quince jams";

pub(super) const KIND: FileKind = FileKind {
    name: "font",
    recognises: |ends| {
        matches!(
            ends.first_chunk(),
            Some(b"\0\x01\0\0" | b"OTTO" | b"ttcf" | b"BMF\x03")
        ) || mentions(ends, &["commonlineHeight=", "xadvance="])
    },
    describe,
    view,
};

fn describe(subject: &Subject) -> Result<Description> {
    let font: Font = subject.load()?;
    let name = font.name();
    let glyphs = font.characters().len();
    Ok(Description {
        text: format!("the font {name}, with {glyphs} characters"),
        json: json!({ "name": name, "glyphs": glyphs, "size": font.native_size() }),
    })
}

/// A line of text over the font's first characters.
struct FontSample(Vec<(Text, Vec2)>);

fn view(view: View) -> Result<ExitCode> {
    let font: Font = view.subject.load()?;
    let size = font.native_size().unwrap_or(24.0);
    let style = TextStyle::new(size).font(&font);
    let characters: Vec<_> = font
        .characters()
        .into_iter()
        .filter(|it| !it.is_control())
        .take(SHOWN)
        .collect();
    let line = if PANGRAM.chars().all(|it| font.has(it)) {
        PANGRAM.into()
    } else {
        characters.iter().take(COLUMNS).collect::<String>()
    };
    let mut texts = vec![(
        Text::new(line, &style.clone().color(Color::hex(0xffc857))),
        Vec2::ZERO,
    )];
    for (index, character) in characters.into_iter().enumerate() {
        let cell = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32 + 1.5);
        texts.push((Text::new(character, &style), (cell * size * 1.4).round()));
    }
    let far = texts
        .iter()
        .map(|(text, at)| *at + text.size())
        .fold(Vec2::ONE, Vec2::max);
    viewer2d::show(view, Rect::at(Vec2::ZERO, far), None, |_| {
        Ok(FontSample(texts))
    })
}

impl Viewable2d for FontSample {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        for (text, at) in &self.0 {
            text.draw(canvas, *at);
        }
    }
}
