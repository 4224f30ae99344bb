//! Typed names for resources. Logic hands them out without asking the server.

use std::fmt;

use bytemuck::{Pod, Zeroable};

/// A resource of any kind. All kinds share one range of indices, and an index is reused only
/// with a higher generation, so a stale handle never names another resource.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Id {
    /// The slot.
    pub index: u32,
    /// How many resources had the slot before.
    pub generation: u32,
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}.{}", self.index, self.generation)
    }
}

/// A [`Texture`], [`Mesh`], [`List`], [`Shader`] or [`Sound`]. It is not for other types to implement.
pub trait Handle: Copy {
    /// The kind that this type names.
    #[doc(hidden)]
    const KIND: Kind;

    /// Claims that `id` names a resource of this kind. The ledger checks the claim on use.
    #[doc(hidden)]
    fn from_id(id: Id) -> Self;

    /// The untyped name.
    #[doc(hidden)]
    fn id(self) -> Id;
}

macro_rules! handles {
    ($($(#[$meta:meta])* $name:ident $word:literal,)*) => {
        /// The kinds of resource.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$meta])* $name,)*
        }

        impl fmt::Display for Kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$name => $word,)* })
            }
        }

        $(
            $(#[$meta])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $name(Id);

            impl Handle for $name {
                const KIND: Kind = Kind::$name;

                #[inline]
                fn from_id(id: Id) -> Self {
                    Self(id)
                }

                #[inline]
                fn id(self) -> Id {
                    self.0
                }
            }
        )*
    };
}

handles! {
    /// An image that can be drawn: loaded, baked, or drawn to in each frame.
    Texture "texture",
    /// Triangles or lines.
    Mesh "mesh",
    /// Retained draws, which one command replays.
    List "list",
    /// A custom ES2 fragment function.
    Shader "shader",
    /// A decoded sound.
    Sound "sound",
    /// A mesh that joints and morph targets bend. A model makes its own.
    Skin "skin",
}
