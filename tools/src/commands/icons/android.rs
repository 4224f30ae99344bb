//! Android's launcher icons: plain and round ones, and the adaptive one of Android 8 and later.

use anyhow::Result;
use tickreel::prelude::*;

use super::{Art, Set};
use crate::pixels::png;

/// Each density, in pixels to a dp.
const DENSITIES: [(&str, f32); 5] = [
    ("mdpi", 1.0),
    ("hdpi", 1.5),
    ("xhdpi", 2.0),
    ("xxhdpi", 3.0),
    ("xxxhdpi", 4.0),
];
const PLAIN_DP: f32 = 48.0;
/// An adaptive icon's layers, the part of them that may show, and the circle that always does.
const LAYER_DP: f32 = 108.0;
const VIEWPORT_DP: f32 = 72.0;
const SAFE_DP: f32 = 66.0;
const STORE_SIDE: u32 = 512;
const XML: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n";

pub(super) fn set(art: &Art) -> Result<Set> {
    // A scene fills whatever shape the launcher cuts, and an emblem is never cut.
    let is_scene = art.is_opaque();
    let shown = if is_scene {
        VIEWPORT_DP
    } else {
        SAFE_DP / art.reach()
    };
    let store = art.over_background(art.at(STORE_SIDE));
    let mut set = vec![("play-store.png".into(), png(&store)?)];
    for (density, scale) in DENSITIES {
        let pixels = |dp: f32| (dp * scale / 2.0) as u32 * 2;
        let round = art.inset(pixels(shown * PLAIN_DP / VIEWPORT_DP), pixels(PLAIN_DP));
        for (name, image) in [
            ("", art.at(pixels(PLAIN_DP))),
            ("_round", disc(&art.over_background(round))),
            ("_foreground", art.inset(pixels(shown), pixels(LAYER_DP))),
        ] {
            let path = format!("res/mipmap-{density}/ic_launcher{name}.png");
            set.push((path, png(&image)?));
        }
    }

    // A themed icon takes only a layer's alpha, which for a scene would be a blank.
    let monochrome = if is_scene {
        ""
    } else {
        "    <monochrome android:drawable=\"@mipmap/ic_launcher_foreground\" />\n"
    };
    let adaptive = format!(
        r#"{XML}<adaptive-icon xmlns:android="http://schemas.android.com/apk/res/android">
    <background android:drawable="@color/ic_launcher_background" />
    <foreground android:drawable="@mipmap/ic_launcher_foreground" />
{monochrome}</adaptive-icon>
"#
    );
    let Color { r, g, b, .. } = art.background;
    let colors = format!(
        r##"{XML}<resources>
    <color name="ic_launcher_background">#{r:02X}{g:02X}{b:02X}</color>
</resources>
"##
    );
    for (path, text) in [
        ("mipmap-anydpi-v26/ic_launcher", &adaptive),
        ("mipmap-anydpi-v26/ic_launcher_round", &adaptive),
        ("values/ic_launcher_background", &colors),
    ] {
        set.push((format!("res/{path}.xml"), text.as_bytes().into()));
    }
    Ok(set)
}

fn disc(square: &Image) -> Image {
    let radius = square.size().x as f32 / 2.0;
    Image::from_fn(square.size(), |at| {
        let inside = radius - (at.as_vec2() + 0.5 - radius).length();
        let color = square.get(at).unwrap_or(Color::TRANSPARENT);
        color.faded((inside + 0.5).clamp(0.0, 1.0))
    })
}
