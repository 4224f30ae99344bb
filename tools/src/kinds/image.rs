//! Images.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::prelude::*;
use tickreel::sprite::{Animator, Sheet, SheetData, Stance};

use super::viewer2d::{self, Viewable2d};
use super::{Description, FileKind, Subject, View};

pub(super) const KIND: FileKind = FileKind {
    name: "image",
    recognises,
    describe,
    view,
};

fn recognises(start: &[u8]) -> bool {
    let signatures = [&b"\x89PNG"[..], &[0xff, 0xd8, 0xff], b"GIF8"];
    signatures.iter().any(|it| start.starts_with(it))
        || start.get(8..12) == Some(b"WEBP")
        || start.starts_with(b"BM") && start.get(6..10) == Some(&[0; 4])
}

/// A GIF that has more than one frame.
fn animation(subject: &Subject) -> Result<Option<SheetData>> {
    if !super::read_ends(&subject.file)?.starts_with(b"GIF8") {
        return Ok(None);
    }
    let sheet: SheetData = subject.load()?;
    Ok(Some(sheet).filter(|it| it.frames().len() > 1))
}

fn view(view: View) -> Result<ExitCode> {
    let image: Image = view.subject.load()?;
    match animation(&view.subject)? {
        Some(data) => viewer2d::show(
            view,
            Rect::centered(Vec2::ZERO, image.size().as_vec2()),
            None,
            move |cx| {
                Ok(Animator::new(
                    Sheet::new(cx, data, Sampling::NEAREST)?.all_frames(),
                ))
            },
        ),
        None => viewer2d::show_image(view, image),
    }
}

impl Viewable2d for Animator {
    fn tick(&mut self, cx: &mut Context) {
        self.advance(cx.dt(), drop);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        Animator::draw(self, canvas, Vec2::ZERO, &Stance::default());
    }
}

fn describe(subject: &Subject) -> Result<Description> {
    let image: Image = subject.load()?;
    let [width, height] = image.size().to_array();
    let opaque = image.pixels().iter().all(|pixel| pixel.a == u8::MAX);
    let mut json = json!({ "width": width, "height": height, "opaque": opaque });
    if let Some(sheet) = animation(subject)? {
        json["frames"] = sheet.frames().len().into();
    }
    Ok(Description {
        json,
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
