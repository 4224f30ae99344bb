//! The encodings of numbers, vectors, handles, text and containers.

use glam::{IVec2, IVec3, Quat, UVec2, Vec2, Vec3, Vec4};

use super::{Blob, Decoder, Schema, Sink, Wire, WireError, WireFault};
use crate::{Color, Handle, Id, Kind, List, Mesh, Shader, Skin, Sound, Texture};

/// Types whose encoding is their bytes in memory.
macro_rules! plain {
    ($($type:ty: $schema:expr $(, $finite:ident)?;)*) => {$(
        impl<'a> Wire<'a> for $type {
            const SCHEMA: Schema = $schema;

            #[inline]
            fn put(&self, out: &mut impl Sink) {
                out.bytes(bytemuck::bytes_of(self));
            }

            #[inline]
            fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
                input.array::<{ size_of::<$type>() }>().map(bytemuck::cast)
            }

            $(#[inline]
            fn is_finite(&self) -> bool {
                <$type>::$finite(*self)
            })?
        }
    )*};
}

plain! {
    u8: Schema::U8;
    u16: Schema::U16;
    u32: Schema::U32;
    u64: Schema::U64;
    i32: Schema::I32;
    f32: Schema::F32, is_finite;
    f64: Schema::F64, is_finite;
    Color: Schema::Color;
    Id: Schema::Handle(None);
    [u16; 4]: Schema::Tuple(&Schema::U16, 4);
    [u16; 12]: Schema::Tuple(&Schema::U16, 12);
    UVec2: Schema::Tuple(&Schema::U32, 2);
    IVec2: Schema::Tuple(&Schema::I32, 2);
    IVec3: Schema::Tuple(&Schema::I32, 3);
    Vec2: Schema::Tuple(&Schema::F32, 2), is_finite;
    Vec3: Schema::Tuple(&Schema::F32, 3), is_finite;
    Vec4: Schema::Tuple(&Schema::F32, 4), is_finite;
    Quat: Schema::Tuple(&Schema::F32, 4), is_finite;
}

macro_rules! handles {
    ($($name:ident),*) => {$(
        #[doc(hidden)]
        impl<'a> Wire<'a> for $name {
            const SCHEMA: Schema = Schema::Handle(Some(Kind::$name));

            #[inline]
            fn put(&self, out: &mut impl Sink) {
                self.id().put(out);
            }

            #[inline]
            fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
                Id::get(input).map(Self::from_id)
            }

            #[inline]
            fn handles(&self, visit: &mut impl FnMut(Kind, Id)) {
                visit(Kind::$name, self.id());
            }
        }
    )*};
}

handles!(Texture, Mesh, List, Shader, Sound, Skin);

impl<'a> Wire<'a> for Blob {
    const SCHEMA: Schema = Schema::Blob;

    fn put(&self, out: &mut impl Sink) {
        out.blob(self);
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        input.blob().cloned()
    }
}

impl<'a> Wire<'a> for bool {
    const SCHEMA: Schema = Schema::Bool;

    #[inline]
    fn put(&self, out: &mut impl Sink) {
        out.bytes(&[u8::from(*self)]);
    }

    #[inline]
    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        match input.array()? {
            [0] => Ok(false),
            [1] => Ok(true),
            [other] => Err(input.error(WireFault::UnknownTag("truth value", other))),
        }
    }
}

impl<'a> Wire<'a> for char {
    const SCHEMA: Schema = Schema::Char;

    fn put(&self, out: &mut impl Sink) {
        u32::from(*self).put(out);
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        char::from_u32(u32::get(input)?).ok_or_else(|| input.error(WireFault::BadText))
    }
}

impl<'a> Wire<'a> for &'a str {
    const SCHEMA: Schema = Schema::Text;

    fn put(&self, out: &mut impl Sink) {
        (self.len() as u32).put(out);
        out.bytes(self.as_bytes());
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        let length = u32::get(input)? as usize;
        str::from_utf8(input.take(length)?).map_err(|_| input.error(WireFault::BadText))
    }
}

impl<'a> Wire<'a> for String {
    const SCHEMA: Schema = Schema::Text;

    fn put(&self, out: &mut impl Sink) {
        self.as_str().put(out);
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        <&str>::get(input).map(str::to_owned)
    }
}

impl<'a, T: Wire<'a>> Wire<'a> for Option<T> {
    const SCHEMA: Schema = Schema::Option(&T::SCHEMA);

    #[inline]
    fn put(&self, out: &mut impl Sink) {
        self.is_some().put(out);
        if let Some(value) = self {
            value.put(out);
        }
    }

    #[inline(always)]
    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        Ok(if bool::get(input)? {
            Some(T::get(input)?)
        } else {
            None
        })
    }

    #[inline]
    fn is_finite(&self) -> bool {
        self.as_ref().is_none_or(T::is_finite)
    }

    #[inline]
    fn handles(&self, visit: &mut impl FnMut(Kind, Id)) {
        for value in self.iter() {
            value.handles(visit);
        }
    }
}

impl<'a, T: Wire<'a>> Wire<'a> for Vec<T> {
    const SCHEMA: Schema = Schema::List(&T::SCHEMA);

    fn put(&self, out: &mut impl Sink) {
        (self.len() as u32).put(out);
        for value in self.iter() {
            value.put(out);
        }
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        let count = u32::get(input)? as usize;
        // Every value takes at least a byte, which bounds what a false count can cost.
        if count > input.rest().len() {
            return Err(input.error(WireFault::Truncated));
        }
        (0..count).map(|_| T::get(input)).collect()
    }

    fn is_finite(&self) -> bool {
        self.iter().all(T::is_finite)
    }

    fn handles(&self, visit: &mut impl FnMut(Kind, Id)) {
        for value in self.iter() {
            value.handles(visit);
        }
    }
}
