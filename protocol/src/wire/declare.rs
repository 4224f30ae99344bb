//! The macro that turns one declaration into a type, its encoding and its schema.

/// Declares structs and enums and implements [`Wire`](crate::wire::Wire) for each.
///
/// A type may borrow from the decoded bytes through one lifetime, which must be named `'a`.
/// Variants are bare or have named fields.
#[macro_export]
macro_rules! wire {
    () => {};

    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(<$life:lifetime>)? {
            $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty),* $(,)?
        }
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        $vis struct $name $(<$life>)? {
            $($(#[$field_meta])* $field_vis $field: $type),*
        }

        const _: () = {
            use $crate::wire::{Decoder, Field, Schema, Sink, Wire, WireError};

            #[doc(hidden)]
            impl<'a> Wire<'a> for $name $(<$life>)? {
                const SCHEMA: Schema = Schema::Struct(stringify!($name), &[
                    $(Field { name: stringify!($field), schema: &<$type as Wire<'a>>::SCHEMA }),*
                ]);

                #[inline(always)]
                fn put(&self, out: &mut impl Sink) {
                    $(Wire::put(&self.$field, out);)*
                }

                #[inline(always)]
                fn get(input: &mut Decoder<'a>) -> ::core::result::Result<Self, WireError> {
                    Ok(Self { $($field: Wire::get(input)?),* })
                }

                #[inline]
                fn is_finite(&self) -> bool {
                    true $(& Wire::is_finite(&self.$field))*
                }

                #[inline]
                fn handles(&self, visit: &mut impl FnMut($crate::Kind, $crate::Id)) {
                    $(Wire::handles(&self.$field, visit);)*
                }
            }
        };

        $crate::wire!($($rest)*);
    };

    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident $(<$life:lifetime>)? {
            $(
                $(#[$variant_meta:meta])*
                $variant:ident $({ $($(#[$field_meta:meta])* $field:ident: $type:ty),* $(,)? })?
            ),* $(,)?
        }
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        $vis enum $name $(<$life>)? {
            $($(#[$variant_meta])* $variant $({ $($(#[$field_meta])* $field: $type),* })?),*
        }

        #[allow(unused_variables, reason = "bare variants have nothing to visit")]
        const _: () = {
            use $crate::wire::{Decoder, Schema, Sink, Variant, Wire, WireError, WireFault};

            #[repr(u8)]
            enum Tag { $($variant),* }

            #[doc(hidden)]
            impl<'a> Wire<'a> for $name $(<$life>)? {
                const SCHEMA: Schema = Schema::Enum(stringify!($name), &[$(Variant {
                    name: stringify!($variant),
                    fields: &[$($($crate::wire::Field {
                        name: stringify!($field),
                        schema: &<$type as Wire<'a>>::SCHEMA,
                    }),*)?],
                }),*]);

                #[inline]
                fn put(&self, out: &mut impl Sink) {
                    match self {
                        $(Self::$variant $({ $($field),* })? => {
                            out.bytes(&[Tag::$variant as u8]);
                            $($(Wire::put($field, out);)*)?
                        })*
                    }
                }

                #[inline]
                fn get(input: &mut Decoder<'a>) -> ::core::result::Result<Self, WireError> {
                    match input.array()? {
                        $([tag] if tag == Tag::$variant as u8 => {
                            Ok(Self::$variant $({ $($field: Wire::get(input)?),* })?)
                        })*
                        [tag] => Err(input.error(WireFault::UnknownTag(stringify!($name), tag))),
                    }
                }

                #[inline]
                fn is_finite(&self) -> bool {
                    match self {
                        $(Self::$variant $({ $($field),* })? => {
                            true $($(& Wire::is_finite($field))*)?
                        })*
                    }
                }

                #[inline]
                fn handles(&self, visit: &mut impl FnMut($crate::Kind, $crate::Id)) {
                    match self {
                        $(Self::$variant $({ $($field),* })? => {
                            $($(Wire::handles($field, visit);)*)?
                        })*
                    }
                }
            }
        };

        $crate::wire!($($rest)*);
    };
}
