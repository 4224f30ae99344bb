//! Unpacking glTF's typed views of bytes.

use super::{Document, Item, Result};

/// The most numbers that are unpacked from one file.
pub(super) const MAX_NUMBERS: usize = 1 << 27;

/// The size of a component, and how it is read.
type Component<T> = (usize, fn(&[u8]) -> T);

/// An accessor's contents.
#[derive(Clone)]
pub(super) struct Table {
    pub(super) width: usize,
    pub(super) values: Vec<f32>,
}

impl Table {
    pub(super) fn len(&self) -> usize {
        self.values.len() / self.width
    }

    /// One element, made up to `N` numbers with ones.
    pub(super) fn row<const N: usize>(&self, index: usize) -> [f32; N] {
        std::array::from_fn(|column| {
            if column < self.width {
                self.values[index * self.width + column]
            } else {
                1.0
            }
        })
    }
}

impl Document<'_> {
    /// The numbers of the accessor that `owner` names under `key`.
    pub(super) fn table(&self, owner: &Item<'_>, key: &str) -> Result<Option<Table>> {
        let Some(accessor) = owner.follow(key, "accessors")? else {
            return Ok(None);
        };
        self.shape(&accessor, key, |width, component| {
            self.unpack(&accessor, width, component)
        })
        .map(Some)
    }

    /// Makes what `read` gives, for a width and a component, into the numbers that an accessor means.
    pub(super) fn shape(
        &self,
        accessor: &Item<'_>,
        key: &str,
        read: impl FnOnce(usize, Component<f32>) -> Result<Vec<f32>>,
    ) -> Result<Table> {
        let (component, full): (Component<f32>, f32) = match accessor.required("componentType")? {
            5120 => ((1, |bytes| (bytes[0] as i8).into()), 127.0),
            5121 => ((1, |bytes| bytes[0].into()), 255.0),
            5122 => ((2, |bytes| (unsigned(bytes) as i16).into()), 32_767.0),
            5123 => ((2, |bytes| unsigned(bytes) as f32), 65_535.0),
            5125 => ((4, |bytes| unsigned(bytes) as f32), 1.0),
            5126 => ((4, |bytes| f32::from_bits(unsigned(bytes))), 1.0),
            other => return Err(accessor.error(format_args!("{other} is not a component type"))),
        };
        let width = match accessor.text("type") {
            Some("SCALAR") => 1,
            Some("VEC2") => 2,
            Some("VEC3") => 3,
            Some("VEC4") => 4,
            Some("MAT4") => 16,
            _ => return Err(accessor.error("its `type` is not one that a model uses")),
        };
        let mut values = read(width, component)?;
        if accessor.flag("normalized") && full > 1.0 {
            for value in values.iter_mut() {
                *value = (*value / full).max(-1.0);
            }
        }
        // Exporters write NaN for the normal of a face that has no area.
        for value in values.iter_mut().filter(|value| !value.is_finite()) {
            *value = (key == "NORMAL")
                .then_some(0.0)
                .ok_or_else(|| accessor.error("it holds NaN or infinity"))?;
        }
        Ok(Table { width, values })
    }

    pub(super) fn indices(&self, accessor: &Item<'_>) -> Result<Vec<u32>> {
        self.unpack(accessor, 1, index_component(accessor)?)
    }

    /// The bytes of the buffer view that `owner` names, and its stride if it has one.
    pub(super) fn view(&self, owner: &Item<'_>) -> Result<(&[u8], Option<usize>)> {
        let index = owner
            .link("bufferView", "bufferViews")?
            .ok_or_else(|| owner.missing("bufferView"))?;
        let view = self.root.element("bufferViews", index);
        let bytes = self.views[index]
            .as_deref()
            .map_or_else(|| self.bytes(&view), Ok)?;
        Ok((
            bytes,
            view.count("byteStride")?.filter(|&stride| stride > 0),
        ))
    }

    /// The part of a buffer that `view` names.
    pub(super) fn bytes(&self, view: &Item<'_>) -> Result<&[u8]> {
        let buffer = view
            .link("buffer", "buffers")?
            .ok_or_else(|| view.missing("buffer"))?;
        let start = view.count("byteOffset")?.unwrap_or(0);
        let end = start.saturating_add(view.required("byteLength")?);
        self.buffers[buffer]
            .get(start..end)
            .ok_or_else(|| view.error("it runs past the end of its buffer"))
    }

    /// Takes `numbers` from what the file may still unpack.
    pub(super) fn spend(&self, item: &Item<'_>, numbers: usize) -> Result<()> {
        let left = self.allowance.get().checked_sub(numbers);
        left.map(|left| self.allowance.set(left)).ok_or_else(|| {
            item.error(format_args!(
                "the model unpacks to over {MAX_NUMBERS} numbers"
            ))
        })
    }

    fn unpack<T: Copy + Default>(
        &self,
        accessor: &Item<'_>,
        width: usize,
        component: Component<T>,
    ) -> Result<Vec<T>> {
        let count = accessor.required("count")?;
        let mut values = if accessor.has("bufferView") {
            self.gather(accessor, count, width, component)?
        } else {
            self.spend(accessor, count.saturating_mul(width))?;
            vec![T::default(); count * width]
        };
        if accessor.has("sparse") {
            let sparse = accessor.child("sparse");
            let changes = sparse.required("count")?;
            let places = sparse.child("indices");
            let rows = self.gather(&sparse.child("values"), changes, width, component)?;
            for (index, row) in self
                .gather(&places, changes, 1, index_component(&places)?)?
                .into_iter()
                .zip(rows.chunks(width))
            {
                let target = values.chunks_mut(width).nth(index as usize);
                target
                    .ok_or_else(|| sparse.error(format_args!("index {index} is out of range")))?
                    .copy_from_slice(row);
            }
        }
        Ok(values)
    }

    fn gather<T>(
        &self,
        owner: &Item<'_>,
        count: usize,
        width: usize,
        (size, read): Component<T>,
    ) -> Result<Vec<T>> {
        let (bytes, stride) = self.view(owner)?;
        let start = owner.count("byteOffset")?.unwrap_or(0);
        let stride = stride.unwrap_or(size * width);
        if count > 0
            && (count - 1)
                .saturating_mul(stride)
                .saturating_add(start)
                .saturating_add(size * width)
                > bytes.len()
        {
            return Err(owner.error("it runs past the end of its buffer view"));
        }
        self.spend(owner, count.saturating_mul(width))?;
        Ok((0..count)
            .flat_map(|row| {
                bytes[start + row * stride..][..size * width]
                    .chunks(size)
                    .map(read)
            })
            .collect())
    }
}

fn unsigned(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .rfold(0, |value, &byte| value << 8 | u32::from(byte))
}

fn index_component(item: &Item<'_>) -> Result<Component<u32>> {
    match item.required("componentType")? {
        5121 => Ok((1, unsigned)),
        5123 => Ok((2, unsigned)),
        5125 => Ok((4, unsigned)),
        _ => Err(item.error("indices must be unsigned whole numbers")),
    }
}
