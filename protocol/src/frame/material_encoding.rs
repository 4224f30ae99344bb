//! A material on the wire. Its two flags for back faces share a byte, which was one flag in version 1.

use super::material::{self, Blend, Depth};
use crate::wire::{Decoder, Schema, Sink, Variant, Wire, WireError, WireFault};
use crate::{Id, Kind, Texture};

#[derive(Clone, Copy, PartialEq)]
enum Backs {
    Hidden,
    Shown,
    Turned,
}

impl<'a> Wire<'a> for Backs {
    const SCHEMA: Schema = Schema::Enum(
        "DoubleSided",
        &[
            Variant {
                name: "false",
                fields: &[],
            },
            Variant {
                name: "true",
                fields: &[],
            },
            Variant {
                name: "turned",
                fields: &[],
            },
        ],
    );

    #[inline]
    fn put(&self, out: &mut impl Sink) {
        out.bytes(&[*self as u8]);
    }

    #[inline]
    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        match input.array()? {
            [0] => Ok(Self::Hidden),
            [1] => Ok(Self::Shown),
            [2] => Ok(Self::Turned),
            [tag] => Err(input.error(WireFault::UnknownTag("DoubleSided", tag))),
        }
    }
}

crate::wire! {
    struct Material {
        texture: Option<Texture>,
        lightmap: Option<Texture>,
        blend: Blend,
        depth: Depth,
        lit: bool,
        fogged: bool,
        double_sided: Backs,
        cutout: f32,
    }
}

impl Material {
    #[inline(always)]
    fn of(it: &material::Material) -> Self {
        Self {
            texture: it.texture,
            lightmap: it.lightmap,
            blend: it.blend,
            depth: it.depth,
            lit: it.lit,
            fogged: it.fogged,
            double_sided: match (it.double_sided, it.turns_backs) {
                (false, _) => Backs::Hidden,
                (true, false) => Backs::Shown,
                (true, true) => Backs::Turned,
            },
            cutout: it.cutout,
        }
    }
}

#[doc(hidden)]
impl<'a> Wire<'a> for material::Material {
    const SCHEMA: Schema = Material::SCHEMA;

    #[inline(always)]
    fn put(&self, out: &mut impl Sink) {
        Material::of(self).put(out);
    }

    #[inline(always)]
    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        let it = Material::get(input)?;
        Ok(Self {
            texture: it.texture,
            lightmap: it.lightmap,
            blend: it.blend,
            depth: it.depth,
            lit: it.lit,
            fogged: it.fogged,
            double_sided: it.double_sided != Backs::Hidden,
            cutout: it.cutout,
            turns_backs: it.double_sided == Backs::Turned,
        })
    }

    #[inline]
    fn is_finite(&self) -> bool {
        self.cutout.is_finite()
    }

    #[inline]
    fn handles(&self, visit: &mut impl FnMut(Kind, Id)) {
        Material::of(self).handles(visit);
    }
}
