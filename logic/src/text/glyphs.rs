//! What outline and bitmap fonts have in common.

use glam::Vec2;
use unicode_normalization::char::compose;
use unicode_script::Script;

use super::raster::Stamp;

/// A glyph as shaping placed it, in ems.
pub(super) struct Shaped {
    pub(super) id: u32,
    /// The byte of the run at which its characters start.
    pub(super) cluster: u32,
    pub(super) advance: f32,
    pub(super) offset: Vec2,
}

/// What each sort of face can do.
pub(super) trait Glyphs: Send + Sync {
    fn glyph(&self, character: char) -> Option<u32>;
    fn characters(&self) -> Vec<char>;
    /// How far a line reaches above and below its baseline, in ems.
    fn extent(&self) -> (f32, f32);
    fn native_size(&self) -> Option<f32>;
    /// Emits a run's glyphs in reading order.
    fn shape(&self, run: &str, script: Script, rtl: bool, emit: &mut dyn FnMut(Shaped));
    /// Paints a glyph at `size` pixels to the em, `shift` of a pixel to the right.
    fn paint(&self, glyph: u32, size: f32, shift: f32) -> Option<Stamp>;
}

/// The first letter of `text`, joined with as many of its accents as `face` has one glyph for, and
/// what follows those.
pub(super) fn composed<'a>(face: &dyn Glyphs, text: &'a str) -> Option<(char, &'a str)> {
    let mut rest = text.chars();
    let mut letter = rest.next()?;
    let mut best = (letter, rest.as_str());
    while let Some(joined) = rest
        .next()
        .filter(|it| !it.is_ascii())
        .and_then(|accent| compose(letter, accent))
    {
        letter = joined;
        if face.glyph(letter).is_some() {
            best = (letter, rest.as_str());
        }
    }
    Some(best)
}
