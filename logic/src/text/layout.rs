//! From characters to glyphs: direction, script and face split a text into runs to be shaped.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::Direction;
use super::font::{Face, Font};
use super::glyphs::composed;
use super::style::Setting;

/// The `id` of the box that stands for a character which no face has.
pub(super) const MISSING: u32 = u32::MAX;
/// The `id` of a glyph that takes room but draws nothing.
pub(super) const BLANK: u32 = u32::MAX - 1;
/// Room for short texts from the start, so that a growing number allocates nothing.
pub(super) const HEADROOM: usize = 48;

#[derive(Clone, Debug)]
pub(super) struct Glyph {
    pub(super) face: usize,
    pub(super) id: u32,
    /// The bytes of its cluster.
    pub(super) bytes: Range<usize>,
    /// Odd if it reads from right to left.
    pub(super) level: u8,
    pub(super) advance: f32,
    pub(super) offset: Vec2,
    /// The left end of its advance, on the baseline.
    pub(super) pen: Vec2,
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    /// Line by line, from left to right.
    pub(super) glyphs: Vec<Glyph>,
    /// Each line's glyphs, width and whether it starts from the right.
    pub(super) lines: Vec<(Range<usize>, f32, bool)>,
    pub(super) size: Vec2,
    /// The class of each character that the levels were resolved for, and the direction asked.
    classes: (Vec<(BidiClass, u8)>, Direction),
    /// Each byte's level and its paragraph's. Empty if all reads from left to right.
    levels: Vec<(u8, u8)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Run {
    face: usize,
    script: Script,
    level: u8,
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0020}'..='\u{e01ef}')
}

/// The byte, first character and face of a cluster; or of each of its characters, if they are
/// spread over several faces.
fn pieces(
    font: &Font,
    at: usize,
    cluster: &str,
) -> impl Iterator<Item = (usize, char, Option<usize>)> {
    let has_all = |face: &Arc<Face>| {
        composed(&***face, cluster).is_some_and(|(letter, rest)| {
            !is_invisible(letter)
                && rest
                    .chars()
                    .filter(|&it| !is_invisible(it))
                    .chain([letter])
                    .all(|it| face.glyph(it).is_some())
        })
    };
    let whole = font.faces().iter().position(has_all);
    let own = |character| {
        font.face_for(character)
            .filter(|_| !is_invisible(character))
    };
    let is_spread = whole.is_none() && cluster.starts_with(|first| own(first).is_some());
    let characters = cluster
        .char_indices()
        .take(if is_spread { usize::MAX } else { 1 });
    characters
        .map(move |(offset, character)| (at + offset, character, whole.or_else(|| own(character))))
}

impl Layout {
    pub(super) fn new() -> Self {
        Self {
            glyphs: Vec::with_capacity(HEADROOM),
            lines: Vec::with_capacity(4),
            size: Vec2::ZERO,
            classes: Default::default(),
            levels: Vec::new(),
        }
    }

    pub(super) fn set(&mut self, text: &str, setting: &Setting) {
        self.resolve_levels(text, setting.direction);
        self.shape(text, setting);
        self.break_lines(text, setting);
        self.place_lines(text, setting);
    }

    /// The level of a byte, and that of its paragraph.
    pub(super) fn levels(&self, byte: usize) -> (u8, u8) {
        self.levels.get(byte).copied().unwrap_or_default()
    }

    fn resolve_levels(&mut self, text: &str, direction: Direction) {
        use BidiClass::{AL, AN, R, RLE, RLI, RLO};
        let classes = || text.chars().map(|it| (bidi_class(it), it.len_utf8() as u8));
        let mixed = || {
            !text.is_ascii()
                && classes().any(|(class, _)| matches!(class, R | AL | AN | RLE | RLI | RLO))
        };
        if direction != Direction::RightToLeft && !mixed() {
            self.classes.0.clear();
            return self.levels.clear();
        }
        // Resolving allocates, and one digit in place of another changes nothing.
        if self.classes.1 == direction && classes().eq(self.classes.0.iter().copied()) {
            return;
        }
        self.classes = (classes().collect(), direction);
        let base = match direction {
            Direction::Auto => None,
            Direction::LeftToRight => Some(Level::ltr()),
            Direction::RightToLeft => Some(Level::rtl()),
        };
        let info = BidiInfo::new(text, base);
        self.levels.clear();
        for paragraph in &info.paragraphs {
            let levels = info.levels[paragraph.range.clone()].iter();
            self.levels
                .extend(levels.map(|level| (level.number(), paragraph.level.number())));
        }
    }

    fn shape(&mut self, text: &str, setting: &Setting) {
        self.glyphs.clear();
        let font = &setting.font;
        let mut open = None::<(usize, Run)>;
        let clusters = text.grapheme_indices(true);
        for (at, first, face) in clusters.flat_map(|(at, cluster)| pieces(font, at, cluster)) {
            let script = first.script();
            let level = self.levels(at).0;
            let neutral = matches!(script, Script::Common | Script::Inherited | Script::Unknown);
            let invisible = is_invisible(first);
            if let Some((_, run)) = &mut open
                && (Some(run.face), run.level) == (face, level)
                && (neutral || [script, Script::Common].contains(&run.script))
            {
                run.script = if neutral { run.script } else { script };
                continue;
            }
            self.shape_run(&text[..at], open, setting);
            open = face.map(|face| {
                (
                    at,
                    Run {
                        face,
                        script: if neutral { Script::Common } else { script },
                        level,
                    },
                )
            });
            if face.is_none() {
                let (id, ems) = match first {
                    '\t' => (BLANK, 2.0),
                    _ if invisible => (BLANK, 0.0),
                    _ if first.is_whitespace() => (BLANK, 0.3),
                    _ => {
                        font.report_missing(first);
                        (MISSING, 0.62)
                    }
                };
                self.glyphs.push(Glyph {
                    face: 0,
                    id,
                    bytes: at..at,
                    level,
                    advance: ems * setting.size,
                    offset: Vec2::ZERO,
                    pen: Vec2::ZERO,
                });
            }
        }
        self.shape_run(text, open, setting);
        let mut next = text.len()..text.len();
        for glyph in self.glyphs.iter_mut().rev() {
            glyph.bytes.end = if glyph.bytes.start == next.start {
                next.end
            } else {
                next.start
            };
            next = glyph.bytes.clone();
        }
    }

    /// Shapes the run, if there is one, that ends where `text` does.
    fn shape_run(&mut self, text: &str, run: Option<(usize, Run)>, setting: &Setting) {
        let Some((
            start,
            Run {
                face,
                script,
                level,
            },
        )) = run
        else {
            return;
        };
        setting.font.faces()[face].shape(&text[start..], script, level % 2 == 1, &mut |shaped| {
            let at = start + shaped.cluster as usize;
            let advance = shaped.advance * setting.size;
            let offset = shaped.offset * setting.size;
            self.glyphs.push(Glyph {
                face,
                id: shaped.id,
                bytes: at..at,
                level,
                advance,
                offset,
                pen: Vec2::ZERO,
            });
        });
    }
}
