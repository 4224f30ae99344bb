//! Sets up a view's camera and light, and has it painted.

use glam::{Mat4, Vec3, vec3};
use tickreel_protocol::Camera;
use tickreel_protocol::frame::Fog;

use super::device::Device;
use super::pipeline::{Drawn, Lamp, Lighting, Shadowing, ViewUniforms};
use super::pixel_map::PixelMap;
use super::plan::{Eye, Plan, View};
use super::view_painter::{Role, Scratch, ViewPainter};
use crate::gl::{Call, Winding};

/// Draws a scene's shadow map, and leaves the framebuffer that was bound.
pub(super) fn cast_shadows(
    device: &mut Device,
    scratch: &mut Scratch,
    plan: &Plan<'_>,
    view: &View,
    pixel_map: &PixelMap,
    fraction: f32,
) -> Result<Option<Shadowing>, super::RenderError> {
    let outer = device.gl.framebuffer();
    let Some(sun) = scratch.shadow_map.open(&mut device.gl, view, fraction)? else {
        return Ok(None);
    };
    let uniforms = ViewUniforms {
        view: sun.view,
        projection: sun.projection,
        ..ViewUniforms::default()
    };
    device.pipeline.set_view(&mut device.gl, &uniforms);
    let mut painter = ViewPainter {
        device,
        scratch,
        pixel_map,
        view,
        draws: &plan.draws[view.draws.clone()],
        fraction,
        role: Role::Casting,
        front: Some(Winding::CounterClockwise),
        waiting: None,
    };
    painter.paint_casters(sun.view.row(2))?;
    device.gl.bind_framebuffer(outer);
    Ok(Some(sun))
}

pub(super) fn paint(
    device: &mut Device,
    scratch: &mut Scratch,
    plan: &Plan<'_>,
    view: &View,
    pixel_map: &PixelMap,
    fraction: f32,
    shadowing: Option<Shadowing>,
) -> Drawn {
    let Some(area) = pixel_map
        .area(view.viewport)
        .filter(|_| !view.draws.is_empty())
    else {
        return Ok(());
    };
    device.gl.set(Call::Viewport(area));
    let to_clip = pixel_map.projection(view.viewport);
    let draws = &plan.draws[view.draws.clone()];
    let mut painter = ViewPainter {
        device,
        scratch,
        pixel_map,
        view,
        draws,
        fraction,
        role: shadowing.map_or(Role::Plain, |_| Role::Shadowed),
        front: None,
        waiting: None,
    };
    match view.eye {
        Eye::Canvas(camera) => {
            let projection = to_clip
                * Mat4::from_scale(vec3(camera.zoom, camera.zoom, 0.0))
                * Mat4::from_rotation_z(-camera.angle);
            let view = Mat4::from_translation(-camera.center.extend(0.0));
            painter.device.pipeline.set_view(
                &mut painter.device.gl,
                &ViewUniforms {
                    view,
                    projection,
                    ..ViewUniforms::default()
                },
            );
            painter.paint_canvas(plan)
        }
        Eye::Scene(camera) => {
            let half = view.viewport.size() * 0.5;
            let lens = camera.projection_matrix(PixelMap::aspect(view.viewport));
            let projection = to_clip * Mat4::from_scale(vec3(half.x, -half.y, 1.0)) * lens;
            let uniforms = ViewUniforms {
                view: camera.view_matrix(),
                projection,
                lighting: lighting(view, camera, fraction),
                shadowing,
            };
            painter
                .device
                .pipeline
                .set_view(&mut painter.device.gl, &uniforms);
            painter.front = Some(if pixel_map.top_first {
                Winding::Clockwise
            } else {
                Winding::CounterClockwise
            });
            painter.paint_scene(area, uniforms.view.row(2))
        }
    }
}

fn lighting(view: &View, camera: Camera, fraction: f32) -> Lighting {
    let to_eye = camera.view_matrix();
    let lamp = |point: tickreel_protocol::frame::PointLight| Lamp {
        position: (to_eye * point.position.at(fraction).extend(1.0)).truncate(),
        color: point.color,
        falloff: 25.0 / (point.range * point.range).max(1e-12),
    };
    Lighting {
        ambient: view.light.ambient,
        toward: (to_eye * -view.light.direction.extend(0.0))
            .truncate()
            .normalize_or(Vec3::Z),
        color: if view.light.direction == Vec3::ZERO {
            Vec3::ZERO
        } else {
            view.light.color
        },
        points: view.points.map(|point| point.map(lamp)),
        fog: view.fog.map_or([0.0, 1.0], |Fog { start, end, .. }| {
            [start, end.max(start + start.abs() * 1e-5 + 1e-5)]
        }),
    }
}
