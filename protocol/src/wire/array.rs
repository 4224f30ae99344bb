//! Packed arrays that are shared instead of copied.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::{Blob, Decoder, Items, Schema, Sink, Wire, WireError, WireFault};

/// A [`Blob`] that holds a packed array of `T`.
#[derive(Clone, PartialEq)]
pub struct Array<T> {
    blob: Blob,
    element: PhantomData<T>,
}

impl<T> std::fmt::Debug for Array<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Array({} bytes)", self.blob.len())
    }
}

impl<T: Pod> Array<T> {
    /// Copies `items`.
    pub fn new(items: &[T]) -> Self {
        Self {
            blob: bytemuck::cast_slice::<T, u8>(items).into(),
            element: PhantomData,
        }
    }

    /// The elements.
    #[inline]
    pub fn items(&self) -> Items<'_, T> {
        Items::from_bytes(&self.blob)
    }

    /// The packed bytes.
    pub fn blob(&self) -> &Blob {
        &self.blob
    }
}

impl<'a, T: Pod> Wire<'a> for Array<T> {
    const SCHEMA: Schema = Schema::Blob;

    fn put(&self, out: &mut impl Sink) {
        out.blob(&self.blob);
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        let blob = Blob::get(input)?;
        if !blob.len().is_multiple_of(size_of::<T>()) {
            return Err(input.error(WireFault::RaggedArray(size_of::<T>())));
        }
        Ok(Self {
            blob,
            element: PhantomData,
        })
    }
}
