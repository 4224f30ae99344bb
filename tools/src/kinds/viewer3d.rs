//! The viewer for anything three-dimensional: it frames its subject, and turns when dragged.

use std::process::ExitCode;

use tickreel::Config;
use tickreel::collision::Aabb;
use tickreel::draw::{Topology, Vertex};
use tickreel::prelude::*;
use tickreel::scene::{Orbit, Sky};

use super::View;

/// The way that the camera looks, unless its subject suggests another.
const SLANT: Vec3 = vec3(-0.5, -0.45, -1.0);

/// Something to look at.
pub(super) trait Viewable3d: 'static {
    fn bounds(&self) -> Aabb;

    fn direction(&self) -> Option<Vec3> {
        None
    }

    fn tick(&mut self, _cx: &mut Context) -> tickreel::Result<()> {
        Ok(())
    }

    fn draw(&self, scene: &mut Scene<'_>);

    fn caption(&self) -> &str {
        ""
    }
}

struct Viewer3d<E> {
    content: E,
    orbit: Orbit,
    sky: Option<Sky>,
}

/// Shows what `new` makes.
pub(super) fn launch<E: Viewable3d>(
    view: View,
    config: Config,
    new: impl FnOnce(&mut Context) -> tickreel::Result<E> + Send + 'static,
) -> anyhow::Result<ExitCode> {
    let viewpoint = view.viewpoint.clone();
    let sky = viewpoint.sky()?;
    let config = config.multisampling(!view.flags.clone().into_ticks_and_output().1.is_headless());
    Ok(view.launch(config.frame_capacity(64 << 20), 1, move |cx| {
        let content = new(cx)?;
        let whole = Orbit::framing(
            content.bounds(),
            content.direction().unwrap_or(SLANT),
            cx.size(),
        );
        Ok(Viewer3d {
            orbit: Orbit::new(viewpoint.aim(whole.camera().get())),
            sky: sky.map(|image| Sky::panorama(cx, &image)).transpose()?,
            content,
        })
    }))
}

impl<E: Viewable3d> Game for Viewer3d<E> {
    fn new(_: &mut Context) -> tickreel::Result<Self> {
        Err("a viewer needs something to show".into())
    }

    fn tick(&mut self, cx: &mut Context) -> tickreel::Result<()> {
        self.orbit.tick(cx);
        if cx.input().key(Key::Escape).pressed() {
            cx.quit();
        }
        self.content.tick(cx)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x23262f));
        let mut scene = frame.scene(self.orbit.camera());
        let [right, up, forward] = self.orbit.camera().get().axes();
        scene.light(Light {
            direction: forward - up * 0.9 + right * 0.5,
            ..Light::default()
        });
        if let Some(sky) = self.sky {
            sky.draw(&mut scene);
        }
        self.content.draw(&mut scene);
        if !self.content.caption().is_empty() {
            frame.canvas().debug_text(
                self.content.caption(),
                DebugText::new(16.0),
                vec2(12.0, 12.0),
            );
        }
    }
}

/// Draws a line from one point to another.
pub(super) fn line(scene: &mut Scene<'_>, ends: [Vec3; 2], color: Color) {
    let ends = ends.map(|end| Vertex {
        color,
        ..Vertex::new(end, Vec3::Y, Vec2::ZERO)
    });
    scene.geometry(
        Material::new().unlit(),
        Topology::Lines,
        &ends,
        &[0, 1],
        Transform::IDENTITY,
    );
}

/// Draws a box's edges.
pub(super) fn outline(scene: &mut Scene<'_>, bounds: Aabb, color: Color) {
    for axis in 0..3 {
        let [along, first, second] =
            [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * bounds.size());
        for start in [Vec3::ZERO, first, second, first + second] {
            line(
                scene,
                [bounds.min + start, bounds.min + start + along],
                color,
            );
        }
    }
}
