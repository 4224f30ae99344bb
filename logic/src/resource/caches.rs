//! What drawing keeps from frame to frame, such as the glyph atlas. It travels with the resources,
//! since that is all that a list or a baked texture is drawn with.

use std::any::Any;

/// At most one value of each type.
#[derive(Debug, Default)]
pub(crate) struct Caches(Vec<Box<dyn Any>>);

impl Caches {
    /// Takes the `T` out, or makes the first.
    pub(crate) fn take<T: Default + 'static>(&mut self) -> Box<T> {
        let index = self.0.iter().position(|cache| cache.is::<T>());
        index
            .and_then(|index| self.0.swap_remove(index).downcast().ok())
            .unwrap_or_default()
    }

    pub(crate) fn keep(&mut self, cache: Box<dyn Any>) {
        self.0.push(cache);
    }
}
