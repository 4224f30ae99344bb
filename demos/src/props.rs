//! What the arcade demos share.

use tickreel::input::{Binding, PadAxis, PadButton};
use tickreel::prelude::*;

use crate::synth::{Wave, tune};

pub(crate) const STAGE: Vec2 = vec2(400.0, 300.0);

/// An arrow key, its WASD twin, the d-pad and the stick, for one direction.
pub(crate) fn way(axis: PadAxis, positive: bool) -> [Binding; 4] {
    let (arrow, letter, pad) = match (axis, positive) {
        (PadAxis::LeftX, false) => (Key::ArrowLeft, Key::KeyA, PadButton::Left),
        (PadAxis::LeftX, true) => (Key::ArrowRight, Key::KeyD, PadButton::Right),
        (_, false) => (Key::ArrowUp, Key::KeyW, PadButton::Up),
        (_, true) => (Key::ArrowDown, Key::KeyS, PadButton::Down),
    };
    [
        arrow.into(),
        letter.into(),
        pad.into(),
        Binding::Stick(axis, positive),
    ]
}

/// A white image whose opacity `shade` gives, for points from (-1, -1) to (1, 1).
pub(crate) fn stencil(side: u32, shade: impl Fn(Vec2) -> f32) -> Image {
    Image::from_fn(UVec2::splat(side), |at| {
        Color::WHITE.faded(shade((at.as_vec2() + 0.5) * 2.0 / side as f32 - 1.0).clamp(0.0, 1.0))
    })
}

/// A white circle with a smooth edge.
pub(crate) fn disc(cx: &mut Context) -> Result<Texture> {
    Ok(cx.texture(
        &stencil(64, |at| (1.0 - at.length()) * 24.0),
        Sampling::LINEAR.mipmapped(),
    )?)
}

pub(crate) fn fanfare(cx: &mut Context) -> Result<Sound> {
    tune(
        cx,
        "fanfare",
        Wave::Square,
        &[3.0, 7.0, 10.0, 15.0, 10.0, 15.0],
        0.11,
        0.0,
    )
}
