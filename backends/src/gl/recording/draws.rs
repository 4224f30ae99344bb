//! The rules for draw calls: everything that one reads must exist.

use super::Misuse;
use super::misuse::require;
use super::model::{Effect, Model, Outcome};
use crate::gl::Api;

impl Model {
    pub(super) fn draw_arrays(
        &mut self,
        first: u32,
        count: u32,
        instances: Option<u32>,
    ) -> Outcome {
        require(i32::try_from(first | count).is_ok(), Misuse::OutOfRange)?;
        self.draw(
            count
                .checked_sub(1)
                .map(|last| first as usize + last as usize),
            instances,
        )
    }

    pub(super) fn draw_elements(
        &mut self,
        first: u32,
        count: u32,
        instances: Option<u32>,
    ) -> Outcome {
        require(i32::try_from(count).is_ok(), Misuse::OutOfRange)?;
        let buffer = self
            .objects
            .buffers
            .get(self.index_buffer.ok_or(Misuse::ArrayWithoutBuffer)?)?;
        let start = first as usize * 2;
        let length = count as usize * 2;
        let bytes = buffer
            .get(start..start + length)
            .ok_or(Misuse::IndicesOutsideBuffer)?;
        let highest = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| u16::from_ne_bytes(pair))
            .max();
        self.draw(highest.map(usize::from), instances)
    }

    fn draw(&mut self, last_vertex: Option<usize>, instances: Option<u32>) -> Outcome {
        require(
            instances.is_none() || self.caps.instancing,
            Misuse::MissingExtension,
        )?;
        self.check_framebuffer()?;
        let mut read = u32::MAX;
        match self.caps.api {
            Api::Es1 => {
                require(self.attributes[0].enabled, Misuse::ArrayWithoutBuffer)?;
                for unit in (0..self.units.len()).filter(|&unit| self.units[unit].enabled) {
                    self.check_sampled(unit, false)?;
                }
            }
            Api::Es2 => {
                let program = self
                    .objects
                    .programs
                    .get(self.program.ok_or(Misuse::NoProgram)?)?;
                read = program.attributes;
                for sampler in program
                    .uniforms
                    .iter()
                    .filter(|uniform| uniform.declaration.ty == "sampler2D")
                {
                    // A driver drops a sampler that the shader never reads, and gives it no location.
                    if sampler.index.is_some() {
                        let unit = sampler.value.first().map_or(0, |&unit| unit as usize);
                        self.check_sampled(unit, sampler.declaration.read_in_branch)?;
                    }
                }
            }
        }
        for (index, attribute) in self
            .attributes
            .iter()
            .enumerate()
            .filter(|(_, array)| array.enabled)
        {
            let (buffer, layout) = attribute.source.ok_or(Misuse::ArrayWithoutBuffer)?;
            let last = match attribute.divisor {
                0 => last_vertex,
                divisor => instances
                    .unwrap_or(1)
                    .checked_sub(1)
                    .map(|last| (last / divisor) as usize),
            };
            if let Some(last) = last.filter(|_| read >> index & 1 == 1) {
                let size = usize::from(layout.size) * layout.scalar.bytes();
                let stride = if layout.stride == 0 {
                    size
                } else {
                    layout.stride.into()
                };
                let end = layout.offset as usize + last * stride + size;
                require(
                    end <= self.objects.buffers.get(buffer)?.len(),
                    Misuse::VertexOutsideBuffer,
                )?;
            }
        }
        self.forget_constants();
        Ok(Effect::Changed)
    }

    fn check_sampled(&self, unit: usize, in_branch: bool) -> Result<(), Misuse> {
        let name = self.units[unit].texture.ok_or(Misuse::NoTexture)?;
        let texture = self.objects.textures.get(name)?;
        require(texture.is_complete(&self.caps), Misuse::IncompleteTexture)?;
        require(
            !(in_branch && texture.is_mipmapped()),
            Misuse::MipmapInBranch,
        )?;
        let drawn_to = self
            .framebuffer
            .and_then(|bound| self.objects.framebuffers.get(bound).ok()?.color);
        require(drawn_to != Some(name), Misuse::FeedbackLoop)
    }
}
