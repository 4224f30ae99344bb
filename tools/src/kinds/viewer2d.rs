//! Viewing something flat: it is fitted to the window, and can be dragged and zoomed.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use tickreel::prelude::*;
use tickreel::resource::MAX_TEXTURE_SIDE;

use super::View;

/// What a flat viewer shows.
pub(super) trait Viewable2d: 'static {
    /// Moves on by a tick.
    fn tick(&mut self, _cx: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas<'_>);
}

struct Viewer2d {
    content: Box<dyn Viewable2d>,
    background: Color,
    camera: Smooth<Camera2d>,
}

/// Shows what `make` returns, which covers `bounds`, against `background` if it has one.
pub(super) fn show<E: Viewable2d>(
    view: View,
    bounds: Rect,
    background: Option<Color>,
    make: impl FnOnce(&mut Context) -> tickreel::Result<E> + Send + 'static,
) -> Result<ExitCode> {
    let native = view.native;
    let size = bounds.size().ceil().max(Vec2::ONE);
    let mut config = Config::new().frame_capacity(64 << 20);
    if native {
        ensure!(
            size.max_element() <= MAX_TEXTURE_SIDE as f32,
            "{}: at {}x{} it is too large for --native, which takes up to {MAX_TEXTURE_SIDE} a side",
            view.subject.file.display(),
            size.x,
            size.y
        );
        config = config.size(size.x as u32, size.y as u32);
    }
    Ok(view.launch(config, 1, move |cx| {
        let fit = (cx.size() * 0.94 / size).min_element();
        let zoom = if native {
            1.0
        } else if fit > 1.0 {
            fit.floor()
        } else {
            fit
        };
        Ok(Viewer2d {
            content: Box::new(make(cx)?),
            background: if native {
                Color::TRANSPARENT
            } else {
                background.unwrap_or(Color::hex(0x23262f))
            },
            camera: Smooth::new(Camera2d::at(bounds.min + size / 2.0).zoomed(zoom)),
        })
    }))
}

impl Game for Viewer2d {
    fn new(_: &mut Context) -> tickreel::Result<Self> {
        Err("a viewer needs something to show".into())
    }

    fn tick(&mut self, cx: &mut Context) -> tickreel::Result<()> {
        let input = cx.input();
        let old = self.camera.get();
        let zoom = (old.zoom
            * input.pinch().map_or(1.0, |pinch| pinch.scale)
            * math::pow(1.15, input.wheel().y))
        .clamp(1e-4, 256.0);
        // What is under the mouse stays there.
        let focus = input
            .mouse()
            .map_or(Vec2::ZERO, |mouse| mouse - cx.size() / 2.0);
        let center = old.center + focus * (1.0 / old.zoom - 1.0 / zoom) - input.drag() / zoom;
        self.camera
            .set(cx.tick(), Camera2d::at(center).zoomed(zoom));
        if input.key(Key::Escape).pressed() {
            cx.quit();
        }
        self.content.tick(cx);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(self.background);
        self.content.draw(&mut frame.canvas_with(self.camera));
    }
}

impl Viewable2d for Texture {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.sprite(Sprite::new(*self).pivot(Vec2::ZERO), Vec2::ZERO);
    }
}

pub(super) fn show_image(view: View, image: Image) -> Result<ExitCode> {
    let sampling = if view.native {
        Sampling::NEAREST
    } else {
        Sampling::NEAREST.mipmapped()
    };
    show(
        view,
        Rect::at(Vec2::ZERO, image.size().as_vec2()),
        None,
        move |cx| Ok(cx.texture(&image, sampling)?),
    )
}
