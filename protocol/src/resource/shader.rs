//! What a custom shader is made from.

use crate::Color;

crate::wire! {
    /// What an effect does on ES1, or when its shader does not compile.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Fallback {
        /// Draw as if there were no effect.
        #[default]
        Plain,
        /// Draw as if there were no effect, multiplied by a colour.
        Tint {
            /// The colour.
            color: Color,
        },
        /// Leave the draws out. A post effect does nothing.
        Skip,
    }

    /// A custom fragment function.
    #[derive(Clone, Debug, PartialEq)]
    pub struct ShaderData {
        /// GLSL ES 1.00 that defines `vec4 effect(vec4 color, vec2 uv)`. It is given the
        /// premultiplied colour that the pixel would have had before fog, and returns one. It can
        /// read `vec4 params`, `vec4 extra` and `vec4 texel(vec2 uv)`.
        pub source: String,
        /// What to do instead where it cannot run.
        pub fallback: Fallback,
    }
}
