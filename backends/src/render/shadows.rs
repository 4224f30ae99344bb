//! The sun's shadow map: how far its light gets, as seen from the sun.

use glam::{Mat4, UVec2, Vec3, vec3};
use tickreel_protocol::Camera;
use tickreel_protocol::resource::Sampling;

use super::RenderError;
use super::pipeline::Shadowing;
use super::plan::View;
use super::state::State;
use super::textures::Resident;
use crate::gl::{Api, Area, Call};

/// The texture that casters are drawn to. It is deleted by the first frame that does not use it.
#[derive(Default)]
pub(super) struct ShadowMap {
    resident: Option<Resident>,
    used: bool,
}

/// Whether a view has shadows that the driver can draw.
pub(super) fn are_drawn(view: &View, gl: &State) -> bool {
    view.shadows.is_some() && gl.caps.api == Api::Es2 && view.light.direction != Vec3::ZERO
}

impl ShadowMap {
    pub(super) fn begin_frame(&mut self, gl: &mut State) {
        let is_used = std::mem::take(&mut self.used);
        if let Some(resident) = self.resident.take_if(|_| !is_used) {
            resident.delete(gl);
        }
    }

    /// Binds and empties it, for a view's casters.
    pub(super) fn open(
        &mut self,
        gl: &mut State,
        view: &View,
        fraction: f32,
    ) -> Result<Option<Shadowing>, RenderError> {
        let Some(area) = view.shadows else {
            return Ok(None);
        };
        let texels = area.texels.clamp(64, 4096).next_power_of_two();
        let size = UVec2::splat(texels.min(gl.caps.max_texture_size));
        if let Some(other) = self.resident.take_if(|it| it.size() != size) {
            other.delete(gl);
        }
        let resident = match &mut self.resident {
            Some(resident) => resident,
            empty => {
                let resident = empty.insert(Resident::new(gl, size, Sampling::NEAREST)?);
                resident.fill(gl, None);
                resident
            }
        };
        self.used = true;
        resident.attach(gl, true)?;
        gl.set(Call::Viewport(Area::sized(size.x, size.y)));
        gl.scissor(None);
        gl.set(Call::ClearColor([1.0; 4]));
        gl.set(Call::DepthMask(true));
        gl.call(Call::Clear {
            color: true,
            depth: true,
        });
        let radius = area.radius.max(1e-3);
        let texel = radius * 2.0 / size.x as f32;
        let turn = Camera::look_at(Vec3::ZERO, view.light.direction).view_matrix();
        // Moving by whole texels keeps the edges of shadows from crawling.
        let center = (turn.transform_point3(area.center.at(fraction)) / texel).round() * texel;
        Ok(Some(Shadowing {
            image: resident.image().name,
            view: Mat4::from_translation(-center) * turn,
            projection: Mat4::from_scale(vec3(1.0, 1.0, -1.0) / radius),
            texel,
            texels: size.x as f32,
        }))
    }
}
