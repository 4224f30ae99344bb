//! From glyphs in reading order to lines on the page.

use glam::vec2;
use unicode_linebreak::{BreakOpportunity, linebreaks};
use unicode_script::Script;

use super::Align;
use super::layout::{Glyph, Layout};
use super::style::Setting;

fn is_space(text: &str, glyph: &Glyph) -> bool {
    text.get(glyph.bytes.start..)
        .is_some_and(|rest| rest.starts_with(char::is_whitespace))
}

/// What a glyph becomes at the end of a line, if it is a soft hyphen.
fn hyphen(text: &str, glyph: &Glyph, setting: &Setting) -> Option<Glyph> {
    if text.get(glyph.bytes.clone()) != Some("\u{ad}") {
        return None;
    }
    let face = setting.font.face_for('-')?;
    let mut hyphen = None;
    setting.font.faces()[face].shape("-", Script::Common, false, &mut |shaped| {
        hyphen = Some(Glyph {
            face,
            id: shaped.id,
            advance: shaped.advance * setting.size,
            ..glyph.clone()
        });
    });
    hyphen
}

impl Layout {
    /// Breaks where Unicode allows, or inside a word that is wider than a line.
    pub(super) fn break_lines(&mut self, text: &str, setting: &Setting) {
        self.lines.clear();
        let mut breaks = linebreaks(text).peekable();
        // `chance` is the last glyph before which the line may break, the width up to there, and
        // the hyphen that it would then end in.
        let mut start = 0;
        let mut width = 0.0;
        let mut chance = None;
        let fits = |width: f32| width <= setting.wrap + 1e-3 || setting.wrap.is_nan();
        for index in 0..self.glyphs.len() {
            let glyph = self.glyphs[index].clone();
            while let Some((_, kind)) = breaks.next_if(|&(at, _)| at <= glyph.bytes.start) {
                let hyphen = self.glyphs[..index]
                    .last()
                    .and_then(|last| hyphen(text, last, setting));
                if hyphen
                    .as_ref()
                    .is_none_or(|hyphen| fits(width + hyphen.advance))
                {
                    chance = Some((index, width, hyphen));
                }
                if kind == BreakOpportunity::Mandatory {
                    self.lines.push((start..index, 0.0, false));
                    start = index;
                    width = 0.0;
                    chance = None;
                }
            }
            while !fits(width + glyph.advance) && index > start && !is_space(text, &glyph) {
                let between = self.glyphs[index - 1].bytes != glyph.bytes;
                let Some((end, taken, hyphen)) =
                    chance.take().or(between.then_some((index, width, None)))
                else {
                    break;
                };
                if let Some(hyphen) = hyphen {
                    self.glyphs[end - 1] = hyphen;
                }
                self.lines.push((start..end, 0.0, false));
                start = end;
                width -= taken;
            }
            width += glyph.advance;
        }
        self.lines.push((start..self.glyphs.len(), 0.0, false));
    }

    pub(super) fn place_lines(&mut self, text: &str, setting: &Setting) {
        let (above, below) = setting.font.faces()[0].extent();
        let height = (above + below) * setting.size;
        let count = self.lines.len();
        let mut widest = 0.0_f32;
        for index in 0..count {
            let range = self.lines[index].0.clone();
            let base = self
                .glyphs
                .get(range.start)
                .map_or(0, |glyph| self.levels(glyph.bytes.start).1);
            let line = &mut self.glyphs[range.clone()];
            // Spaces at a break take no room; those at the very end do, for a caret to follow them.
            for glyph in line
                .iter_mut()
                .rev()
                .take_while(|glyph| is_space(text, glyph))
            {
                glyph.level = base;
                glyph.advance *= f32::from(index + 1 == count);
            }
            for level in (1..=line.iter().map(|glyph| glyph.level).max().unwrap_or(0)).rev() {
                line.split_mut(|glyph| glyph.level < level)
                    .for_each(<[Glyph]>::reverse);
            }
            let width = line.iter().map(|glyph| glyph.advance).sum();
            self.lines[index] = (range, width, base == 1);
            widest = widest.max(width);
        }
        for (index, (range, width, rtl)) in self.lines.iter().enumerate() {
            let side = match setting.align {
                Align::Center => 0.5,
                align => f32::from((align == Align::End) != *rtl),
            };
            let mut pen = vec2(
                (widest - width) * side,
                above * setting.size + height * setting.spacing * index as f32,
            );
            for glyph in &mut self.glyphs[range.clone()] {
                glyph.pen = pen;
                pen.x += glyph.advance;
            }
        }
        self.size = vec2(
            widest,
            height + height * setting.spacing * (count - 1) as f32,
        );
    }
}
