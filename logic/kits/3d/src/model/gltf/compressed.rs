//! Draco's compressed meshes and meshopt's compressed buffer views.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::accessor::Table;
use super::mesh::Unpacked;
use super::support::{DRACO, MESHOPT};
use super::{Document, Item, Result};
use crate::model::MAX_TRIANGLES;

impl Document<'_> {
    pub(super) fn unpack_draco(&self, primitive: &Item<'_>) -> Result<Option<Unpacked>> {
        let draco = primitive.extension(DRACO);
        if !draco.has("bufferView") {
            return Ok(None);
        }
        let limits = DecodeLimits::default()
            .with_max_faces(MAX_TRIANGLES as u64)
            .with_max_points(MAX_TRIANGLES as u64 * 3);
        let mut input = DecoderBuffer::new(self.view(&draco)?.0).with_limits(limits);
        let mut mesh = Mesh::new();
        let decoded = MeshDecoder::new().decode(&mut input, &mut mesh);
        decoded.map_err(|error| draco.error(format_args!("its data is damaged: {error}")))?;
        self.spend(&draco, mesh.faces().len() * 3)?;
        let ids = draco.child("attributes");
        let mut tables = Vec::new();
        for name in ids.value().as_object().into_iter().flat_map(|it| it.keys()) {
            let Some(accessor) = primitive.child("attributes").follow(name, "accessors")? else {
                continue;
            };
            let found = mesh.attribute_by_unique_id(ids.required(name)? as u32);
            let attribute =
                found.ok_or_else(|| ids.error(format_args!("its data lacks {name}")))?;
            let table: Table = self.shape(&accessor, name, |width, _| {
                self.spend(&draco, mesh.num_points().saturating_mul(width))?;
                Ok(attribute.read_f32s(mesh.num_points(), width))
            })?;
            tables.push((name.to_owned(), table));
        }
        let indices = mesh.faces().iter().flatten().map(|point| point.0).collect();
        Ok(Some(Unpacked { tables, indices }))
    }

    pub(super) fn unpack_meshopt(&self, view: &Item<'_>) -> Result<Option<Vec<u8>>> {
        let Some(packed) = MESHOPT
            .map(|it| view.extension(it))
            .into_iter()
            .find(|it| it.has("buffer"))
        else {
            return Ok(None);
        };
        let input = self.bytes(&packed)?;
        let count = packed.required("count")?;
        let stride = packed.required("byteStride")?;
        self.spend(&packed, count.saturating_mul(stride.div_ceil(4)))?;
        let damaged = |error| packed.error(format_args!("its data is damaged: {error}"));
        let mode = packed.text("mode").unwrap_or_default();
        if matches!(
            (mode, stride, count % 3),
            ("TRIANGLES", 2 | 4, 0) | ("INDICES", 2 | 4, _)
        ) {
            let mut indices = vec![0_u32; count];
            let decode = if mode == "INDICES" {
                indexcodec::decode_index_sequence
            } else {
                indexcodec::decode_index_buffer
            };
            decode(&mut indices, input).map_err(|error| damaged(format!("{error:?}")))?;
            return Ok(Some(
                indices
                    .iter()
                    .flat_map(|it| it.to_le_bytes().into_iter().take(stride))
                    .collect(),
            ));
        } else if mode != "ATTRIBUTES" || !(4..=256).contains(&stride) || !stride.is_multiple_of(4)
        {
            return Err(packed.error("its `mode`, `count` and `byteStride` do not go together"));
        }
        let mut words = vec![0_u32; count * stride / 4];
        let bytes = bytemuck::cast_slice_mut(&mut words);
        vertexcodec::decode_vertex_buffer(bytes, count, stride, input)
            .map_err(|error| damaged(format!("{error:?}")))?;
        match (packed.text("filter").unwrap_or("NONE"), stride) {
            ("NONE", _) => {}
            ("OCTAHEDRAL", 4) => {
                vertexfilter::decode_filter_oct8(bytemuck::cast_slice_mut(&mut words))
            }
            ("OCTAHEDRAL", 8) => {
                vertexfilter::decode_filter_oct16(bytemuck::cast_slice_mut(&mut words))
            }
            ("QUATERNION", 8) => {
                vertexfilter::decode_filter_quat(bytemuck::cast_slice_mut(&mut words))
            }
            ("COLOR", 4) => {
                vertexfilter::decode_filter_color8(bytemuck::cast_slice_mut(&mut words))
            }
            ("COLOR", 8) => {
                vertexfilter::decode_filter_color16(bytemuck::cast_slice_mut(&mut words))
            }
            ("EXPONENTIAL", _) => vertexfilter::decode_filter_exp(&mut words),
            _ => return Err(packed.error("its `filter` and `byteStride` do not go together")),
        }
        Ok(Some(bytemuck::cast_slice(&words).to_vec()))
    }
}
