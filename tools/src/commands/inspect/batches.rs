//! The GL calls that one command adds to a frame, and why it could not join the draw before it.

use std::io::{Read, Seek};

use anyhow::Result;
use tickreel::internal::protocol::frame::{Command, commands};
use tickreel::internal::protocol::glam::UVec2;
use tickreel::internal::protocol::resource::Ledger;
use tickreel::internal::server::painter::{Backend, Options, Output, Painter};

pub(super) struct Explanation {
    pub(super) calls: Vec<String>,
    pub(super) verdict: String,
}

/// Compares the frame up to the command numbered `index` with the frame up to the one before.
pub(super) fn explain(
    backend: Backend,
    ledger: &Ledger,
    frame: &[u8],
    size: UVec2,
    index: usize,
) -> Result<Explanation> {
    let (before, drawn_before) = calls(backend, ledger, prefix(frame, index), size)?;
    let (mut after, drawn) = calls(backend, ledger, prefix(frame, index + 1), size)?;
    let same_start = before
        .iter()
        .zip(&after)
        .take_while(|(a, b)| a == b)
        .count();
    let same_end = before[same_start..]
        .iter()
        .rev()
        .zip(after[same_start..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    after.truncate(after.len() - same_end);

    let earlier: Vec<_> = commands(frame).flatten().take(index + 1).collect();
    let verdict = match earlier.split_last() {
        Some((command, earlier)) if command.draws() > 0 && drawn > drawn_before => format!(
            "It adds {} draw call(s): {}.",
            drawn - drawn_before,
            reason(command, earlier)
        ),
        Some((command, _)) if command.draws() > 0 => "It joins an earlier draw call.".into(),
        _ => "It draws no sprite or mesh.".into(),
    };
    Ok(Explanation {
        calls: after.split_off(same_start),
        verdict,
    })
}

/// The bytes of the first `count` commands.
pub(super) fn prefix(frame: &[u8], count: usize) -> &[u8] {
    let mut reader = commands(frame);
    let whole = reader.by_ref().take(count).all(|command| command.is_ok());
    if whole {
        &frame[..reader.offset()]
    } else {
        frame
    }
}

/// The calls of a steady frame, with no uploads or shaders among them, and how many of them draw.
fn calls(
    backend: Backend,
    ledger: &Ledger,
    frame: &[u8],
    size: UVec2,
) -> Result<(Vec<String>, u32)> {
    let mut log = tempfile::tempfile()?;
    let mut painter = Painter::new(
        Output::Recording,
        Options::default()
            .backend(backend)
            .gl_log(std::io::BufWriter::new(log.try_clone()?)),
    )?;
    painter.reset(ledger.clone());
    // An empty frame in between leaves GL in the same state for both prefixes.
    for warm_up in [frame, &[]] {
        painter.draw(warm_up, size, 1.0)?;
        painter.present()?;
    }
    let start = log.stream_position()?;
    let mut text = String::new();
    let drawn = painter.draw(frame, size, 1.0)?.draw_calls;
    painter.present()?;
    log.seek(std::io::SeekFrom::Start(start))?;
    log.read_to_string(&mut text)?;
    Ok((text.lines().map(str::to_owned).collect(), drawn))
}

fn reason(command: &Command<'_>, earlier: &[Command<'_>]) -> &'static str {
    let flat = |command: &Command<'_>| match *command {
        Command::Sprites { look, .. } => Some((look.texture, look.blend)),
        Command::Triangles { texture, blend, .. } => Some((texture, blend)),
        Command::SpriteBatch { sheets, blend, .. } => Some((sheets.get(0).texture(), blend)),
        _ => None,
    };
    for previous in earlier.iter().rev() {
        return match (previous, command) {
            (Command::Canvas { .. } | Command::Scene { .. }, _) => "it is the first in its view",
            (Command::Scissor { .. }, _) => "the scissor has changed",
            (Command::Effect { .. }, _) => "the effect has changed",
            (Command::Layer { .. }, _) => "it is on another layer",
            _ if previous.draws() == 0 => continue,
            (_, Command::Skinned { .. }) => "each pose is drawn by itself",
            (_, Command::List { .. }) => "no earlier draw shares all its materials",
            (
                Command::Meshes { material: a, .. } | Command::Geometry { material: a, .. },
                Command::Meshes { material: b, .. } | Command::Geometry { material: b, .. },
            ) if a != b => "its material differs",
            (Command::Meshes { mesh: a, .. }, Command::Meshes { mesh: b, .. }) if a != b => {
                "its mesh differs"
            }
            _ => match flat(previous).zip(flat(command)) {
                Some((a, b)) if a.1 != b.1 => "its blend mode differs",
                _ if std::mem::discriminant(previous) != std::mem::discriminant(command) => {
                    "the draw before it is of another sort"
                }
                Some((a, b)) if a.0 != b.0 => "its texture differs",
                _ => "the batch before it is full, or it is long enough to be drawn alone",
            },
        };
    }
    "it is the first in the frame"
}

#[cfg(test)]
mod tests {
    use tickreel::internal::protocol::frame::{SpriteLook, SpritePlace};
    use tickreel::internal::protocol::wire::{Encoder, Items, Wire};
    use tickreel::prelude::*;

    use super::*;

    #[test]
    fn a_change_of_blend_is_named_as_what_broke_a_batch() {
        let mut frame = Encoder::default();
        let places = [SpritePlace {
            before: Vec2::ONE,
            now: Vec2::ONE,
            tint: Color::WHITE,
        }];
        Command::Canvas {
            viewport: Rect::new(0.0, 0.0, 8.0, 8.0),
            camera: Camera2d::at(Vec2::ONE).into(),
        }
        .put(&mut frame);
        for blend in [Blend::Alpha, Blend::Alpha, Blend::Multiply] {
            let look = SpriteLook {
                texture: None,
                uv: Rect::UNIT,
                quad: Rect::UNIT,
                angle: 0.0.into(),
                transposed: false,
                blend,
            };
            Command::Sprites {
                look,
                places: Items::new(&places),
            }
            .put(&mut frame);
        }
        let about = |index| {
            explain(
                Backend::Es2,
                &Ledger::default(),
                &frame.bytes,
                UVec2::splat(8),
                index,
            )
            .unwrap()
        };
        assert_eq!(about(2).verdict, "It joins an earlier draw call.");
        assert_eq!(
            about(3).verdict,
            "It adds 1 draw call(s): its blend mode differs."
        );
        assert!(
            about(3)
                .calls
                .iter()
                .any(|call| call.starts_with("glBlendFunc"))
        );
    }
}
