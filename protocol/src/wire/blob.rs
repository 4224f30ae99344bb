//! Large contents that threads and ledgers share instead of copying.

use std::{fmt, marker::PhantomData, ops::Deref, sync::Arc};

use bytemuck::Pod;

use super::{Decoder, Items, Schema, Sink, Wire, WireError, WireFault};

/// Shared immutable bytes. Cloning is cheap.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Blob(Arc<Vec<u8>>);

impl Blob {
    /// The bytes for changing, copied first if anything else shares them.
    #[doc(hidden)]
    pub fn make_mut(&mut self) -> &mut [u8] {
        Arc::make_mut(&mut self.0).as_mut_slice()
    }

    /// Whether both are clones of one blob, which is quicker to tell than equality.
    #[doc(hidden)]
    pub fn ptr_eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Blob {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Blob {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new(bytes))
    }
}

impl From<&[u8]> for Blob {
    fn from(bytes: &[u8]) -> Self {
        bytes.to_vec().into()
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blob({} bytes)", self.len())
    }
}

impl<'a> Wire<'a> for Blob {
    const SCHEMA: Schema = Schema::Blob;

    fn put(&self, out: &mut impl Sink) {
        out.blob(self);
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        input.blob().cloned()
    }
}

/// A [`Blob`] that holds a packed array of `T`.
#[derive(Clone, Debug, PartialEq)]
pub struct Array<T> {
    blob: Blob,
    element: PhantomData<T>,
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
