//! The look that widgets share.

use tickreel_logic::draw::Color;
use tickreel_logic::text::Font;

/// Colours and measures, in units of the reference resolution. Change those of the default.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Theme {
    /// The font of all text.
    pub font: Font,
    /// The size of text that sets none. Rows, padding and knobs follow from it.
    pub text_size: f32,
    /// The radius of corners.
    pub radius: f32,
    /// Text.
    pub text: Color,
    /// Hints and tracks' thumbs.
    pub muted: Color,
    /// What has the focus, is on or is filled.
    pub accent: Color,
    /// Text on the accent.
    pub on_accent: Color,
    /// Panels.
    pub panel: Color,
    /// Buttons and tracks.
    pub control: Color,
    /// The ground of fields and lists.
    pub well: Color,
    /// What a dialog lays over the page.
    pub shade: Color,
}

impl Theme {
    /// The height of a control.
    pub(super) fn row(&self) -> f32 {
        self.text_size * 2.2
    }

    /// The space between a control's edge and its text.
    pub(super) fn inset(&self) -> f32 {
        self.text_size * 0.7
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            font: Font::default(),
            text_size: 20.0,
            radius: 10.0,
            text: Color::hex(0xf2f4fb),
            muted: Color::hex(0x9aa3c2),
            accent: Color::hex(0xffc857),
            on_accent: Color::hex(0x1c1a2e),
            panel: Color::hex(0x1d2240).faded(0.95),
            control: Color::hex(0x39426e),
            well: Color::hex(0x11142a),
            shade: Color::hex(0x05060f).faded(0.65),
        }
    }
}
