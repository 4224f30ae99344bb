//! Packed arrays that are read in place.

use std::{fmt, marker::PhantomData};

use bytemuck::Pod;

use super::{Decoder, Schema, Sink, Wire, WireError};

/// A borrowed array of `T` at any alignment. `T`'s encoding must be its bytes in memory.
#[derive(Clone, Copy, PartialEq)]
pub struct Items<'a, T> {
    bytes: &'a [u8],
    element: PhantomData<T>,
}

impl<'a, T: Pod> Items<'a, T> {
    /// Views a slice.
    #[inline]
    #[doc(hidden)]
    pub fn new(items: &'a [T]) -> Self {
        Self::from_bytes(bytemuck::cast_slice(items))
    }

    #[inline]
    pub(super) fn from_bytes(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            element: PhantomData,
        }
    }

    /// The packed bytes.
    #[inline]
    #[doc(hidden)]
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.bytes.len() / size_of::<T>()
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The element at `index`.
    #[inline]
    pub fn at(&self, index: usize) -> Option<T> {
        self.bytes
            .chunks_exact(size_of::<T>())
            .nth(index)
            .map(bytemuck::pod_read_unaligned)
    }

    /// The first `count` elements, or all if there are fewer, and the rest.
    #[inline]
    #[doc(hidden)]
    pub fn split_at(&self, count: usize) -> (Self, Self) {
        let (head, tail) = self.bytes.split_at(count.min(self.len()) * size_of::<T>());
        (Self::from_bytes(head), Self::from_bytes(tail))
    }

    /// The elements, by value.
    #[inline]
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = T> + DoubleEndedIterator + Clone + use<'a, T> {
        self.bytes
            .chunks_exact(size_of::<T>())
            .map(bytemuck::pod_read_unaligned)
    }
}

impl<T: Pod + fmt::Debug> fmt::Debug for Items<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<'a, T: Pod + Wire<'a>> Wire<'a> for Items<'a, T> {
    const SCHEMA: Schema = Schema::List(&T::SCHEMA);

    #[inline]
    fn put(&self, out: &mut impl Sink) {
        (self.len() as u32).put(out);
        out.bytes(self.bytes);
    }

    #[inline]
    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        let count = u32::get(input)? as usize;
        input
            .take(count.saturating_mul(size_of::<T>()))
            .map(Self::from_bytes)
    }

    #[inline]
    fn is_finite(&self) -> bool {
        self.iter().all(|item| item.is_finite())
    }
}
