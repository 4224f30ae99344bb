//! MP4 movies.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::movie::{Movie, MovieData, MovieState};
use tickreel::prelude::*;

use super::View;
use super::viewer2d::{self, Viewable2d};
use super::{Description, FileKind, Subject};

pub(super) const KIND: FileKind = FileKind {
    name: "movie",
    recognises: |ends| {
        let has_track = |kind: &[u8; 4]| ends.windows(4).any(|word| word == kind);
        ends.get(4..8) == Some(b"ftyp") && (has_track(b"vide") || !has_track(b"soun"))
    },
    describe,
    view,
};

fn describe(subject: &Subject) -> Result<Description> {
    let movie: MovieData = subject.load()?;
    let [width, height] = movie.size().to_array();
    let frames = movie.frames();
    let seconds = movie.seconds();
    let sound = if movie.has_sound() { "with" } else { "without" };
    let damage = movie
        .damage()
        .map_or(String::new(), |error| format!("; {}", error.cause()));
    Ok(Description {
        text: format!(
            "a movie of {frames} frames at {width}x{height}, {seconds:.2} s long, {sound} sound{damage}"
        ),
        json: json!({ "width": width, "height": height, "frames": frames, "seconds": seconds, "sound": movie.has_sound(), "complete": damage.is_empty() }),
    })
}

fn view(view: View) -> Result<ExitCode> {
    let data: MovieData = view.subject.load()?;
    viewer2d::show(
        view,
        Rect::at(Vec2::ZERO, data.size().as_vec2()),
        Some(Color::BLACK),
        |cx| {
            let mut movie = Movie::new(cx, data)?;
            movie.play(cx)?;
            Ok(movie)
        },
    )
}

/// Space pauses, and the arrows skip five seconds.
impl Viewable2d for Movie {
    fn tick(&mut self, cx: &mut Context) {
        let [space, left, right] =
            [Key::Space, Key::ArrowLeft, Key::ArrowRight].map(|key| cx.input().key(key).pressed());
        let outcome = match self.state() {
            MovieState::Playing if space => return self.pause(cx),
            _ if space => self.play(cx),
            _ if left != right => self.seek(cx, self.elapsed() + if left { -5.0 } else { 5.0 }),
            _ => self.tick(cx),
        };
        if let Err(error) = outcome {
            eprintln!("{error}");
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.texture().draw(canvas);
    }
}
