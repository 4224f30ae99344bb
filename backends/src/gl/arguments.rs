//! Typed arguments of GL calls, with their numeric values and their names in the log.

use std::fmt;

/// Declares enums whose variants are GL constants.
macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $gl:ident $value:literal),+ $(,)? })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u32)]
        pub enum $name {
            $(#[doc = concat!("`GL_", stringify!($gl), "`")] $variant = $value),+
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$variant => concat!("GL_", stringify!($gl))),+
                })
            }
        }
    )+};
}

constants! {
    /// What `glGetError` returns.
    ErrorCode {
        InvalidEnum = INVALID_ENUM 0x0500,
        InvalidValue = INVALID_VALUE 0x0501,
        InvalidOperation = INVALID_OPERATION 0x0502,
        OutOfMemory = OUT_OF_MEMORY 0x0505,
        InvalidFramebufferOperation = INVALID_FRAMEBUFFER_OPERATION 0x0506,
        ContextLost = CONTEXT_LOST 0x0507,
    }
    /// What `glEnable` switches on. All but the first four belong to ES1.
    Switch {
        Blend = BLEND 0x0BE2,
        CullFace = CULL_FACE 0x0B44,
        DepthTest = DEPTH_TEST 0x0B71,
        ScissorTest = SCISSOR_TEST 0x0C11,
        AlphaTest = ALPHA_TEST 0x0BC0,
        ColorMaterial = COLOR_MATERIAL 0x0B57,
        Fog = FOG 0x0B60,
        Lighting = LIGHTING 0x0B50,
        Normalize = NORMALIZE 0x0BA1,
        Texture2d = TEXTURE_2D 0x0DE1,
    }
    /// A side of the blend equation.
    Factor {
        Zero = ZERO 0,
        One = ONE 1,
        OneMinusSrcColor = ONE_MINUS_SRC_COLOR 0x0301,
        SrcAlpha = SRC_ALPHA 0x0302,
        OneMinusSrcAlpha = ONE_MINUS_SRC_ALPHA 0x0303,
        DstColor = DST_COLOR 0x0306,
    }
    /// A depth or alpha test.
    Compare {
        Equal = EQUAL 0x0202,
        LessOrEqual = LEQUAL 0x0203,
        GreaterOrEqual = GEQUAL 0x0206,
    }
    /// Which way round the front of a triangle goes.
    Winding { Clockwise = CW 0x0900, CounterClockwise = CCW 0x0901 }
    /// What a draw call assembles.
    Primitive {
        Lines = LINES 1,
        Triangles = TRIANGLES 4,
        TriangleStrip = TRIANGLE_STRIP 5,
    }
    /// Where a buffer is bound.
    BufferTarget { Vertices = ARRAY_BUFFER 0x8892, Indices = ELEMENT_ARRAY_BUFFER 0x8893 }
    /// How often a buffer changes. ES1 has no `Stream`.
    Usage {
        Stream = STREAM_DRAW 0x88E0,
        Static = STATIC_DRAW 0x88E4,
        Dynamic = DYNAMIC_DRAW 0x88E8,
    }
    /// The type of each component of a vertex attribute. Bytes are normalised to 0..=1.
    Scalar { U8 = UNSIGNED_BYTE 0x1401, U16 = UNSIGNED_SHORT 0x1403, F32 = FLOAT 0x1406 }
    /// The parts of a texture's sampling state.
    TextureParameter {
        MagFilter = TEXTURE_MAG_FILTER 0x2800,
        MinFilter = TEXTURE_MIN_FILTER 0x2801,
        WrapS = TEXTURE_WRAP_S 0x2802,
        WrapT = TEXTURE_WRAP_T 0x2803,
    }
    /// The values of a [`TextureParameter`].
    Sampling {
        Nearest = NEAREST 0x2600,
        Linear = LINEAR 0x2601,
        NearestMipmapLinear = NEAREST_MIPMAP_LINEAR 0x2702,
        LinearMipmapLinear = LINEAR_MIPMAP_LINEAR 0x2703,
        Repeat = REPEAT 0x2901,
        ClampToEdge = CLAMP_TO_EDGE 0x812F,
    }
    /// The formats of a depth buffer. `Bits24` needs an extension.
    DepthFormat { Bits16 = DEPTH_COMPONENT16 0x81A5, Bits24 = DEPTH_COMPONENT24 0x81A6 }
    /// ES1's matrices.
    Matrix {
        ModelView = MODELVIEW 0x1700,
        Projection = PROJECTION 0x1701,
        Texture = TEXTURE 0x1702,
    }
    /// ES1's vertex arrays.
    Array {
        Position = VERTEX_ARRAY 0x8074,
        Normal = NORMAL_ARRAY 0x8075,
        Color = COLOR_ARRAY 0x8076,
        TexCoord = TEXTURE_COORD_ARRAY 0x8078,
    }
    /// The parts of an ES1 light.
    LightParameter {
        Diffuse = DIFFUSE 0x1201,
        Position = POSITION 0x1203,
        QuadraticAttenuation = QUADRATIC_ATTENUATION 0x1209,
    }
    /// How an ES1 texture unit mixes its texel into the colour so far.
    Combine { Add = ADD 0x0104, Modulate = MODULATE 0x2100 }
    /// The parts of ES1's fog.
    FogParameter {
        Start = FOG_START 0x0B63,
        End = FOG_END 0x0B64,
        Mode = FOG_MODE 0x0B65,
        Color = FOG_COLOR 0x0B66,
    }
}

#[cfg(not(target_family = "wasm"))]
impl ErrorCode {
    pub(super) fn from_raw(code: u32) -> Option<Self> {
        match code {
            0 => None,
            0x0500 => Some(Self::InvalidEnum),
            0x0501 => Some(Self::InvalidValue),
            0x0505 => Some(Self::OutOfMemory),
            0x0506 => Some(Self::InvalidFramebufferOperation),
            0x0507 => Some(Self::ContextLost),
            _ => Some(Self::InvalidOperation),
        }
    }
}

impl Scalar {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 => 2,
            Self::F32 => 4,
        }
    }
}

/// A rectangle of pixels, measured from the first row: the bottom of a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    /// The area of this size at the origin.
    pub fn sized(width: u32, height: u32) -> Self {
        let clamp = |length| i32::try_from(length).unwrap_or(i32::MAX);
        Self {
            x: 0,
            y: 0,
            width: clamp(width),
            height: clamp(height),
        }
    }

    /// The bytes that it takes as RGBA, unless its size is negative.
    pub(super) fn rgba_bytes(self) -> Option<usize> {
        let width = usize::try_from(self.width).ok()?;
        let height = usize::try_from(self.height).ok()?;
        width.checked_mul(height)?.checked_mul(4)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, {}, {}", self.x, self.y, self.width, self.height)
    }
}

/// Where one attribute lies in the bound vertex buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Components in each vertex.
    pub size: u8,
    /// The type of each component.
    pub scalar: Scalar,
    /// Bytes from one vertex to the next; 0 means tightly packed.
    pub stride: u8,
    /// Bytes before the first vertex.
    pub offset: u32,
}

impl Layout {
    /// `size` floats.
    pub const fn floats(size: u8, stride: usize, offset: usize) -> Self {
        Self {
            size,
            scalar: Scalar::F32,
            stride: stride as u8,
            offset: offset as u32,
        }
    }

    /// `size` whole numbers of 16 bits, which a shader sees as they are.
    pub const fn shorts(size: u8, stride: usize, offset: usize) -> Self {
        Self {
            scalar: Scalar::U16,
            ..Self::floats(size, stride, offset)
        }
    }

    /// Four bytes.
    pub const fn color(stride: usize, offset: usize) -> Self {
        Self {
            size: 4,
            scalar: Scalar::U8,
            stride: stride as u8,
            offset: offset as u32,
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {}, {}, {}",
            self.size, self.scalar, self.stride, self.offset
        )
    }
}
