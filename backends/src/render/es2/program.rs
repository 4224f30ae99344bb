//! One linked variant, and the values that its uniforms hold.

use glam::Mat4;

use super::variant::Variant;
use crate::gl::{Call, Location, Name, ObjectKind};
use crate::render::state::{State, changes};

/// The uniforms that are arrays of `vec4`.
#[derive(Clone, Copy)]
pub(super) enum Uniform {
    Run,
    Light,
    Lamps,
    FogRange,
    FogCutout,
    Params,
    Extra,
    Extents,
    Batch,
    Sheets,
    Place,
    Joints,
    Sun,
    GlowExtent,
}

const VECTORS: [&str; 14] = [
    "tr_run",
    "tr_light",
    "tr_lamps",
    "tr_fog_range",
    "tr_fog_cutout",
    "params",
    "extra",
    "tr_extents",
    "tr_batch",
    "tr_sheets",
    "tr_place",
    "tr_joints",
    "tr_sun",
    "tr_glow_extent",
];

/// The texture units of a mesh's emissive texture and of the shadow map.
pub(super) const GLOW_UNIT: usize = 2;
pub(super) const SHADOW_UNIT: usize = 3;

pub(super) struct Program {
    pub(super) name: Name,
    matrices: [Option<(Location, Option<Mat4>)>; 2],
    vectors: [Option<(Location, Vec<[f32; 4]>)>; VECTORS.len()],
}

impl Program {
    /// Compiles and links a variant, and leaves it in use. Fails with the driver's log.
    pub(super) fn build(
        gl: &mut State,
        variant: Variant,
        custom: Option<&str>,
    ) -> Result<Self, String> {
        let name = gl
            .create(ObjectKind::Program)
            .map_err(|error| error.to_string())?;
        let mut shaders = [None; 2];
        let linked = link(gl, name, variant, custom, &mut shaders);
        for shader in shaders.into_iter().flatten() {
            gl.delete(shader);
        }
        linked.inspect_err(|_| gl.delete(name))?;
        gl.set(Call::UseProgram(Some(name)));
        let images = (1..variant.images()).map(|unit| (format!("tr_image{unit}"), unit));
        let others = [
            ("tr_glow_image".into(), GLOW_UNIT),
            ("tr_shadow_map".into(), SHADOW_UNIT),
        ];
        for (sampler, unit) in images.chain(others) {
            if let Some(sampler) = gl.gl.uniform_location(name, &sampler) {
                gl.call(Call::Uniform1i(sampler, unit as i32));
            }
        }
        Ok(Self {
            name,
            matrices: ["tr_projection", "tr_view"]
                .map(|uniform| Some((gl.gl.uniform_location(name, uniform)?, None))),
            vectors: VECTORS.map(|uniform| {
                Some((
                    gl.gl.uniform_location(name, uniform)?,
                    Vec::with_capacity(8),
                ))
            }),
        })
    }

    /// Sets the projection and view matrices. The program must be in use, as for `set`.
    pub(super) fn set_matrices(&mut self, gl: &mut State, matrices: [Mat4; 2]) {
        for (uniform, matrix) in self.matrices.iter_mut().zip(matrices) {
            if let Some((location, known)) = uniform
                && changes(known, matrix)
            {
                gl.call(Call::UniformMatrix4(*location, &matrix.to_cols_array()));
            }
        }
    }

    pub(super) fn set(&mut self, gl: &mut State, uniform: Uniform, values: &[[f32; 4]]) {
        if let Some((location, known)) = &mut self.vectors[uniform as usize]
            && known != values
        {
            values.clone_into(known);
            gl.call(Call::Uniform4(*location, values));
        }
    }
}

fn link(
    gl: &mut State,
    program: Name,
    variant: Variant,
    custom: Option<&str>,
    shaders: &mut [Option<Name>; 2],
) -> Result<(), String> {
    let stages = [ObjectKind::VertexShader, ObjectKind::FragmentShader]
        .into_iter()
        .zip(variant.sources(custom));
    for ((kind, source), place) in stages.zip(shaders) {
        let shader = *place.insert(gl.create(kind).map_err(|error| error.to_string())?);
        gl.gl.compile(shader, &source)?;
        gl.call(Call::AttachShader { program, shader });
    }
    for (index, name) in (0..).zip(variant.form.attributes()) {
        gl.call(Call::BindAttribLocation {
            program,
            index,
            name,
        });
    }
    gl.gl.link(program)
}

/// The line and cause of the first error in a driver's log. Drivers write `0:12(3): error: cause`,
/// `ERROR: 0:12: cause` or `0(12) : error C0000: cause`.
pub(super) fn first_error(log: &str) -> (Option<usize>, String) {
    let first = log
        .lines()
        .find(|line| line.to_lowercase().contains("error"))
        .unwrap_or(log)
        .trim();
    let located = || {
        let rest = first
            .trim_start_matches("ERROR: ")
            .strip_prefix('0')?
            .strip_prefix([':', '('])?;
        let digits = rest.find(|c: char| !c.is_ascii_digit())?;
        Some((rest[..digits].parse().ok(), rest.split_once(": ")?.1))
    };
    let (line, cause) = located().unwrap_or((None, first));
    (line, cause.trim_start_matches("error: ").into())
}

#[cfg(test)]
mod tests {
    use super::first_error;

    #[test]
    fn each_drivers_way_of_naming_a_line_is_read() {
        let read = |log| first_error(log);
        assert_eq!(
            read("0:3(1): warning: w\n0:12(3): error: no `x'\n"),
            (Some(12), "no `x'".into())
        );
        assert_eq!(
            read("ERROR: 0:12: 'x' : undeclared"),
            (Some(12), "'x' : undeclared".into())
        );
        assert_eq!(
            read("0(12) : error C1008: undefined"),
            (Some(12), "error C1008: undefined".into())
        );
        assert_eq!(
            read("error: unresolved reference"),
            (None, "unresolved reference".into())
        );
    }
}
