//! A material on the wire. Two bytes that were flags in version 1 have a third value, for what it lacks.

use super::material::{self, Blend, Depth};
use crate::wire::{Decoder, Schema, Sink, Variant, Wire, WireError, WireFault};
use crate::{Color, Id, Kind, Texture};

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

/// One byte, unless a material has more to say of light than whether it is lit.
#[derive(Clone, Copy, PartialEq)]
struct Lighting(Finish);

impl Finish {
    const fn plain(lit: bool) -> Self {
        Self {
            lit,
            emissive: Color::BLACK,
            emissive_texture: None,
            casts_shadow: true,
            stands_in: false,
        }
    }
}

impl<'a> Wire<'a> for Lighting {
    const SCHEMA: Schema = Schema::Enum(
        "Lit",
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
                name: "Finish",
                fields: match Finish::SCHEMA {
                    Schema::Struct(_, fields) => fields,
                    _ => &[],
                },
            },
        ],
    );

    #[inline]
    fn put(&self, out: &mut impl Sink) {
        if self.0 == Finish::plain(self.0.lit) {
            out.bytes(&[self.0.lit.into()]);
        } else {
            out.bytes(&[2]);
            self.0.put(out);
        }
    }

    #[inline]
    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        match input.array()? {
            [lit @ 0..=1] => Ok(Self(Finish::plain(lit == 1))),
            [2] => Finish::get(input).map(Self),
            [tag] => Err(input.error(WireFault::UnknownTag("Lit", tag))),
        }
    }

    #[inline]
    fn handles(&self, visit: &mut impl FnMut(Kind, Id)) {
        self.0.handles(visit);
    }
}

crate::wire! {
    #[derive(Clone, Copy, PartialEq)]
    struct Finish {
        lit: bool,
        emissive: Color,
        emissive_texture: Option<Texture>,
        casts_shadow: bool,
        stands_in: bool,
    }

    struct Material {
        texture: Option<Texture>,
        lightmap: Option<Texture>,
        blend: Blend,
        depth: Depth,
        lit: Lighting,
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
            lit: Lighting(Finish {
                lit: it.lit,
                emissive: it.emissive,
                emissive_texture: it.emissive_texture,
                casts_shadow: it.casts_shadow,
                stands_in: it.stands_in,
            }),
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
        let Lighting(finish) = it.lit;
        Ok(Self {
            texture: it.texture,
            lightmap: it.lightmap,
            blend: it.blend,
            depth: it.depth,
            lit: finish.lit,
            emissive: finish.emissive,
            emissive_texture: finish.emissive_texture,
            casts_shadow: finish.casts_shadow,
            stands_in: finish.stands_in,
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
