//! The pages that are on screen: arriving, showing or leaving.

use super::WidgetId;

/// A page on screen.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub(super) page: WidgetId,
    /// Seconds since it began to arrive or leave.
    pub(super) clock: f32,
    pub(super) leaving: bool,
    pub(super) modal: bool,
}

/// From the bottom up.
#[derive(Default)]
pub(super) struct Layers(Vec<Layer>);

impl std::ops::Deref for Layers {
    type Target = [Layer];

    fn deref(&self) -> &[Layer] {
        &self.0
    }
}

impl Layers {
    /// The layer that takes input.
    pub(super) fn top(&self) -> Option<Layer> {
        self.iter().rfind(|layer| !layer.leaving).copied()
    }

    pub(super) fn raise(&mut self, page: WidgetId, modal: bool) {
        self.0.retain(|layer| layer.page != page);
        self.0.push(Layer {
            page,
            clock: 0.0,
            leaving: false,
            modal,
        });
    }

    pub(super) fn hide_all(&mut self) {
        self.0.retain(|layer| !layer.leaving);
        for layer in &mut self.0 {
            layer.leaving = true;
            layer.clock = 0.0;
        }
    }

    pub(super) fn close_dialog(&mut self) -> Option<WidgetId> {
        let layer = self
            .0
            .iter_mut()
            .rfind(|layer| layer.modal && !layer.leaving)?;
        layer.leaving = true;
        layer.clock = 0.0;
        Some(layer.page)
    }

    pub(super) fn advance(&mut self, dt: f32) {
        for layer in &mut self.0 {
            layer.clock = (layer.clock + dt).min(1e4);
        }
    }

    /// Drops the pages that have taken their `seconds` to leave.
    pub(super) fn drop_gone(&mut self, seconds: impl Fn(WidgetId) -> f32) {
        self.0
            .retain(|layer| !layer.leaving || layer.clock < seconds(layer.page));
    }
}
