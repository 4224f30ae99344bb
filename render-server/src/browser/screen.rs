//! The page's canvas: a ledger, and a renderer that is built from it whenever there is a context.

use glam::UVec2;
use tickreel_backends::gl::WebGl;
use tickreel_backends::{RenderError, Renderer};
use tickreel_protocol::resource::{Ledger, ResourceOp};

#[derive(Default)]
pub(super) struct Screen {
    ledger: Ledger,
    renderer: Option<Renderer>,
}

impl Screen {
    /// An operation that the ledger refuses changes nothing.
    pub(super) fn apply(&mut self, op: &ResourceOp) {
        if let (Ok(()), Some(renderer)) = (self.ledger.apply(op), &mut self.renderer) {
            renderer.apply(op, &self.ledger);
        }
    }

    #[cfg(feature = "clients")]
    pub(super) fn reset(&mut self, ledger: Ledger) {
        let old = std::mem::replace(&mut self.ledger, ledger);
        if let Some(renderer) = &mut self.renderer {
            renderer.replace_ledger(&old, &self.ledger);
        }
    }

    pub(super) fn lose_context(&mut self) {
        self.renderer = None;
    }

    /// Returns the number of draw calls, or `None` while the context is lost.
    pub(super) fn draw(
        &mut self,
        frame: &[u8],
        size: UVec2,
        fraction: f32,
    ) -> Result<Option<u32>, RenderError> {
        match self.try_to_draw(frame, size, fraction) {
            Err(_) if WebGl::open().is_none() => Ok(None),
            drawn => drawn.map(Some),
        }
    }

    fn try_to_draw(
        &mut self,
        frame: &[u8],
        size: UVec2,
        fraction: f32,
    ) -> Result<u32, RenderError> {
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            None => {
                let gl = WebGl::open().ok_or(RenderError::Lost)?;
                self.renderer
                    .insert(Renderer::new(Box::new(gl), &self.ledger)?)
            }
        };
        let drawn = renderer.draw(frame, &self.ledger, size, fraction)?;
        for error in renderer.take_shader_errors() {
            log::warn!("{error}");
        }
        Ok(drawn.draw_calls)
    }
}
