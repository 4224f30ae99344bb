//! Images.

use anyhow::Result;
use serde_json::json;
use tickreel::prelude::Image;

use super::{Description, FileKind, Subject, viewer2d};

pub(super) const KIND: FileKind = FileKind {
    name: "image",
    recognises,
    describe,
    view: |view| {
        view.subject
            .load()
            .and_then(|image| viewer2d::show_image(view, image))
    },
};

fn recognises(start: &[u8]) -> bool {
    start.starts_with(b"\x89PNG") || start.starts_with(&[0xff, 0xd8, 0xff])
}

fn describe(subject: &Subject) -> Result<Description> {
    let image: Image = subject.load()?;
    let [width, height] = image.size().to_array();
    let opaque = image.pixels().iter().all(|pixel| pixel.a == u8::MAX);
    Ok(Description {
        json: json!({ "width": width, "height": height, "opaque": opaque }),
        text: format!(
            "an image of {width}x{height}, {}",
            if opaque {
                "opaque"
            } else {
                "with transparency"
            }
        ),
    })
}
