//! The named values that a game keeps in its reel.

mod short_text;
mod value;

pub use short_text::ShortText;
pub use value::{Signed, WatchValue};

crate::wire! {
    /// A name and its value.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Watch {
        /// What the game calls it.
        pub name: ShortText,
        /// What it was last set to.
        pub value: WatchValue,
    }
}

/// The latest value of each watch, in the order first set. A reel holds only the changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Watches(Vec<Watch>);

impl Watches {
    /// The most names. Later ones are left out.
    pub const MAX: usize = 256;

    /// The value under `name`.
    pub fn get(&self, name: &str) -> Option<&WatchValue> {
        let watch = self.0.iter().find(|watch| *watch.name == *name)?;
        Some(&watch.value)
    }

    /// Every watch.
    pub fn all(&self) -> &[Watch] {
        &self.0
    }

    /// Sets one. It returns false, and does nothing, if the name is new and the table is full.
    pub fn set(&mut self, watch: Watch) -> bool {
        if let Some(known) = self.0.iter_mut().find(|known| known.name == watch.name) {
            *known = watch;
        } else if self.0.len() < Self::MAX {
            self.0.push(watch);
        } else {
            return false;
        }
        true
    }
}
