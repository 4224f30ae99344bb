//! Layout, against fonts whose measures are plain to see.

use glam::{UVec2, uvec2, vec2};
use proptest::prelude::*;

use super::layout::MISSING;
use super::*;
use crate::asset::{AssetError, AssetPath, Embedded, Files};
use crate::draw::Color;
use crate::resource::Image;

/// Every character is ten units square.
fn squares(characters: &str) -> Font {
    Font::grid(
        Image::filled(uvec2(640, 10), Color::WHITE),
        UVec2::splat(10),
        characters.chars(),
    )
}

fn style() -> TextStyle {
    TextStyle::new(10.0).font(&squares("abcdef 12אבג日本語。"))
}

/// Each line's characters from left to right.
fn shown(text: &Text) -> Vec<String> {
    let line = |range: &std::ops::Range<usize>| {
        let visible = text.layout.glyphs[range.clone()]
            .iter()
            .filter(|glyph| glyph.advance > 0.0);
        visible
            .map(|glyph| &text.as_str()[glyph.bytes.clone()])
            .collect()
    };
    text.layout
        .lines
        .iter()
        .map(|(range, ..)| line(range))
        .collect()
}

#[test]
fn lines_break_between_words_inside_long_ones_and_never_before_a_full_stop() {
    let wrapped = |text| shown(&Text::new(text, &style().wrap(50.0)));
    assert_eq!(wrapped("ab cd ef\r\n\na"), ["ab cd", "ef", "", "a"]);
    assert_eq!(wrapped("a abcdefab"), ["a", "abcde", "fab"]);
    assert_eq!(wrapped("日本語日本。語"), ["日本語日", "本。語"]);
}

/// The face and the character of each glyph that shows, line by line.
fn glyphs(text: &Text) -> Vec<Vec<(usize, char)>> {
    let line = |range: &std::ops::Range<usize>| {
        let glyphs = text.layout.glyphs[range.clone()].iter();
        glyphs
            .filter_map(|glyph| Some((glyph.face, char::from_u32(glyph.id)?)))
            .collect()
    };
    text.layout
        .lines
        .iter()
        .map(|(range, ..)| line(range))
        .collect()
}

#[test]
fn a_soft_hyphen_shows_where_a_line_breaks_and_needs_room_there() {
    let style = TextStyle::new(10.0).font(&squares("abcdef -"));
    let laid = |text, width| glyphs(&Text::new(text, &style.clone().wrap(width)));
    assert_eq!(laid("ab\u{ad}cd\u{ad}ef", 50.0), laid("abcd-\nef", 50.0));
    assert_eq!(laid("ab\u{ad}cd\u{ad}ef", 40.0), laid("ab-\ncdef", 40.0));
    assert_eq!(laid("ab\u{ad}cd\u{ad}ef", 60.0), laid("abcdef", 60.0));
}

#[test]
fn a_letter_and_its_accent_come_from_the_first_face_that_has_both() {
    let drawn = |first, second| {
        let font = squares(first).with_fallback(&squares(second));
        glyphs(&Text::new("u\u{308}", &TextStyle::new(10.0).font(&font))).remove(0)
    };
    assert_eq!(drawn("u", "uü"), [(1, 'ü')]);
    assert_eq!(drawn("ü", "u\u{308}"), [(0, 'ü')]);
    assert_eq!(drawn("u", "u\u{308}"), [(1, 'u'), (1, '\u{308}')]);
    assert_eq!(drawn("u", "\u{308}"), [(0, 'u'), (1, '\u{308}')]);
}

#[test]
fn right_to_left_words_are_reordered_line_by_line() {
    assert_eq!(
        shown(&Text::new("ab אבג 12 cd", &style())),
        ["ab 12 גבא cd"]
    );
    let text = Text::new("אבג ab א", &style().wrap(60.0));
    assert_eq!(shown(&text), ["ab גבא", "א"]);
    assert_eq!(text.layout.glyphs.last().unwrap().pen.x, 50.0);
    assert_eq!((text.caret(0), text.byte_at(49.0)), (60.0, 2));
}

#[test]
fn alignment_moves_short_lines() {
    for (align, x) in [
        (Align::Start, 0.0),
        (Align::Center, 15.0),
        (Align::End, 30.0),
    ] {
        let text = Text::new("abcd\na", &style().align(align));
        assert_eq!(
            (text.layout.glyphs[5].pen.x, text.size()),
            (x, vec2(40.0, 20.0))
        );
    }
}

#[test]
fn a_fallback_fills_gaps_and_a_box_the_rest() {
    let font = squares("a").with_fallback(&squares("ab"));
    let text = Text::new("abc", &TextStyle::new(10.0).font(&font));
    assert!(text.layout.glyphs.iter().map(|it| (it.face, it.id)).eq([
        (0, 97),
        (1, 98),
        (0, MISSING)
    ]));
}

#[cfg(feature = "text")]
#[test]
fn the_default_font_kerns() {
    let width = |text| Text::new(text, &TextStyle::new(100.0)).size().x;
    assert!(width("AV") < width("A") + width("V") - 2.0);
}

fn bmfont(text: &str) -> Result<Font, AssetError> {
    let page = Image::filled(UVec2::splat(8), Color::hex(0xff0000))
        .to_png()
        .unwrap();
    let source = Embedded::new()
        .file("f.fnt", text.as_bytes().to_vec())
        .file("a b.png", page);
    Files::new(&source).load(&AssetPath::new("f.fnt").unwrap())
}

#[test]
fn both_forms_of_bmfont_read_alike_and_errors_name_their_line() {
    let plain = "\u{feff}info face=\"My font\" size=-8 charset= x=1\r\ncommon\tlineHeight=10 base=8\r\n\r\npage id=0 file=\"a b.png\"\r\nchars count=9\r\n\
                 char id=65 x=0 y=0 width=4 height=8 xadvance=5\r\nkerning first=65 second=65 amount=-1";
    let xml = r#"<font><info face="My font" size="8"/><common lineHeight="10" base="8"/><pages><page id="0" file="a b.png"/></pages>
        <chars><char id="65" x="0" y="0" width="4" height="8" xadvance="5"/></chars><kernings><kerning first="65" second="65" amount="-1"/></kernings></font>"#;
    for font in [plain, xml].map(|text| bmfont(text).unwrap()) {
        assert_eq!((font.name(), font.characters()), ("My font", vec!['A']));
        assert_eq!(
            Text::new("AA", &TextStyle::new(16.0).font(&font)).size(),
            vec2(18.0, 20.0)
        );
    }
    let error = bmfont(&plain.replace("width=4", "width=wide")).unwrap_err();
    assert_eq!(
        (error.line(), error.cause()),
        (Some(6), "char: `wide` is not a valid width")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_lays_out_whole(contents in "(\\PC|[ \n\tאa\u{301}\u{202e}]){0,40}", wrap in 0.0_f32..200.0) {
        let text = Text::new(&contents, &TextStyle::new(12.0).wrap(wrap));
        prop_assert_eq!(text.layout.lines.iter().map(|line| line.0.len()).sum::<usize>(), text.layout.glyphs.len());
        prop_assert!(text.size().is_finite() && contents.is_char_boundary(text.byte_at(wrap)));
    }
}
