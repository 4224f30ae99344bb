//! Noting which controls a game reads, while a tool wants to know.

use std::sync::{Arc, Mutex};

use tickreel_protocol::event::Control;

/// It is off, and free, in a game that no tool is driving. Clones share one list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Asked(Option<Arc<Mutex<Vec<Control>>>>);

impl Asked {
    pub(super) fn on() -> Self {
        Self(Some(Arc::default()))
    }

    pub(super) fn is_on(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub(super) fn note(&self, control: Control) {
        if let Some(list) = &self.0
            && let Ok(mut list) = list.lock()
            && !list.contains(&control)
        {
            list.push(control);
        }
    }

    pub(super) fn take(&self) -> Vec<Control> {
        let list = self.0.as_ref().and_then(|list| list.lock().ok());
        list.map_or_else(Vec::new, |mut list| std::mem::take(&mut *list))
    }
}
