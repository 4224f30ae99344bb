//! An asset catalogue's app icon for iPhone, iPad and the App Store, which refuses alpha.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::json;

use super::{Art, Set};
use crate::pixels::opaque_png;

/// Each idiom, with sizes in points and the scales at which it wants them.
const SLOTS: [(&str, &[f32], &[u8]); 4] = [
    ("iphone", &[20.0, 29.0, 40.0, 60.0], &[2, 3]),
    ("ipad", &[20.0, 29.0, 40.0, 76.0], &[1, 2]),
    ("ipad", &[83.5], &[2]),
    ("ios-marketing", &[1024.0], &[1]),
];

pub(super) fn set(art: &Art) -> Result<Set> {
    let mut images = Vec::new();
    let mut sides = BTreeMap::new();
    for (idiom, sizes, scales) in SLOTS {
        for (size, &scale) in sizes
            .iter()
            .flat_map(|it| std::iter::repeat(it).zip(scales))
        {
            let side = (size * f32::from(scale)) as u32;
            let name = sides.entry(side).or_insert(format!("icon-{side}.png"));
            images.push(json!({
                "filename": name, "idiom": idiom,
                "scale": format!("{scale}x"), "size": format!("{size}x{size}"),
            }));
        }
    }
    let contents = json!({ "images": images, "info": { "author": "xcode", "version": 1 } });
    let path = |name: &str| format!("AppIcon.appiconset/{name}");
    let mut set = vec![(path("Contents.json"), format!("{contents:#}\n").into())];
    for (side, name) in sides {
        set.push((path(&name), opaque_png(&art.over_background(art.at(side)))?));
    }
    Ok(set)
}
