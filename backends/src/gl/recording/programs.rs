//! The rules for shaders, programs and uniforms.

use super::Misuse;
use super::glsl::Declaration;
use super::misuse::require;
use super::model::{Effect, Model, Outcome, assign};
use super::objects::Uniform;
use crate::gl::{Api, Call, Location, Name, ObjectKind};

impl Model {
    pub(super) fn apply_program(&mut self, call: Call<'_>) -> Outcome {
        self.needs(Api::Es2)?;
        match call {
            Call::AttachShader { program, shader } => {
                self.objects.shaders.get(shader)?;
                let stage = usize::from(shader.kind == ObjectKind::FragmentShader);
                let place = &mut self.objects.programs.get_mut(program)?.stages[stage];
                require(place.is_none(), Misuse::StageTaken)?;
                assign(place, Some(shader))
            }
            Call::BindAttribLocation {
                program,
                index,
                name,
            } => {
                require((index as usize) < self.attributes.len(), Misuse::OutOfRange)?;
                self.objects
                    .programs
                    .get_mut(program)?
                    .bindings
                    .push((name.into(), index));
                Ok(Effect::Changed)
            }
            Call::UseProgram(name) => {
                if let Some(name) = name {
                    require(self.objects.programs.get(name)?.linked, Misuse::NotLinked)?;
                }
                assign(&mut self.program, name)
            }
            Call::Uniform1i(at, value) => {
                let units = self.caps.texture_units;
                let uniform = self.uniform(at, &["sampler2D", "int", "bool"], 1)?;
                require(
                    uniform.declaration.ty != "sampler2D" || (value as u32) < units,
                    Misuse::OutOfRange,
                )?;
                store(uniform, &[value as u32])
            }
            Call::Uniform4(at, values) => store(
                self.uniform(at, &["vec4"], values.len())?,
                bytemuck::cast_slice(values),
            ),
            Call::UniformMatrix4(at, matrix) => store(
                self.uniform(at, &["mat4"], 1)?,
                bytemuck::cast_slice(matrix),
            ),
            _ => Err(Misuse::WrongApi),
        }
    }

    fn uniform(
        &mut self,
        at: Location,
        types: &[&str],
        count: usize,
    ) -> Result<&mut Uniform, Misuse> {
        let program = self.objects.programs.get_mut(at.program)?;
        require(self.program == Some(at.program), Misuse::ForeignUniform)?;
        let found = program
            .uniforms
            .iter_mut()
            .find(|uniform| uniform.index == Some(at.index));
        let uniform = found.ok_or(Misuse::ForeignUniform)?;
        let Declaration { ty, length, .. } = &uniform.declaration;
        require(
            types.contains(&ty.as_str()) && (count <= 1 || length.is_some()),
            Misuse::UniformMismatch,
        )?;
        Ok(uniform)
    }

    /// Works out a program's attributes and uniforms, or says why it cannot link.
    pub(super) fn link(&mut self, name: Name) -> Result<Result<(), String>, Misuse> {
        let program = self.objects.programs.get_mut(name)?;
        let stages = program
            .stages
            .map(|stage| self.objects.shaders.get(stage?).ok()?.as_ref());
        let [Some(vertex), Some(fragment)] = stages else {
            return Ok(Err(
                "a program needs a compiled shader for each stage".into()
            ));
        };
        for (what, stage, qualifier, limit) in [
            ("vertex uniforms", vertex, "uniform", 128),
            ("fragment uniforms", fragment, "uniform", 16),
            ("varyings", fragment, "varying", 8),
        ] {
            let needed = vectors(stage.iter().filter(|it| it.qualifier == qualifier));
            if needed > limit {
                return Ok(Err(format!(
                    "the {what} take {needed} vectors, and ES 2.0 promises {limit}"
                )));
            }
        }
        program.attributes = 0;
        program.uniforms.clear();
        for declared in vertex.iter().chain(fragment) {
            let known = program
                .uniforms
                .iter()
                .any(|uniform| uniform.declaration.name == declared.name);
            match declared.qualifier.as_str() {
                "attribute" => match program
                    .bindings
                    .iter()
                    .rfind(|(name, _)| *name == declared.name)
                {
                    Some((_, index)) => program.attributes |= 1 << index,
                    None => return Ok(Err(format!("attribute {} has no location", declared.name))),
                },
                "varying" if !vertex.contains(declared) => {
                    return Ok(Err(format!(
                        "the vertex shader lacks varying {}",
                        declared.name
                    )));
                }
                "uniform" if !known => {
                    program.uniforms.push(Uniform {
                        declaration: declared.clone(),
                        index: None,
                        value: Vec::new(),
                    });
                }
                _ => {}
            }
        }
        Ok(Ok(()))
    }
}

/// How many rows of four numbers some variables are packed into.
fn vectors<'a>(declared: impl Iterator<Item = &'a Declaration>) -> usize {
    let mut counts = [0_usize; 5];
    for Declaration { ty, length, .. } in declared {
        let width = match ty.chars().last() {
            Some('D' | 'e') => 0,
            Some(digit @ '2'..='4') => digit as usize - '0' as usize,
            _ => 1,
        };
        let rows = if ty.starts_with("mat") { width } else { 1 };
        // The length of an array is not known here if a macro gives it.
        counts[width] +=
            rows * length.map_or(1, |it| if it == usize::MAX { 1 } else { it.min(4096) });
    }
    let [_, ones, twos, threes, fours] = counts;
    fours + threes + (twos * 2 + ones.saturating_sub(threes)).div_ceil(4)
}

fn store(uniform: &mut Uniform, bits: &[u32]) -> Outcome {
    let effect = if uniform.value == bits {
        Effect::Redundant
    } else {
        Effect::Changed
    };
    bits.clone_into(&mut uniform.value);
    Ok(effect)
}
