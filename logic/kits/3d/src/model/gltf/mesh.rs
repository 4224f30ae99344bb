//! glTF's primitives.

use tickreel_logic::draw::{Color, Vertex};
use tickreel_logic::math::{Vec2, Vec3};
use tickreel_logic::resource::Shape;

use super::accessor::Table;
use super::material::{Mapping, from_linear};
use super::{Document, Item, Result};
use crate::model::primitive::Primitive;

/// A vertex's size, in the numbers that a file's allowance counts.
const VERTEX_NUMBERS: usize = 4;

/// A compressed primitive's attributes by name, and its triangles.
pub(super) struct Unpacked {
    pub(super) tables: Vec<(String, Table)>,
    pub(super) indices: Vec<u32>,
}

impl Document<'_> {
    /// Nothing, for points and lines.
    pub(super) fn primitive(
        &self,
        item: &Item<'_>,
        mappings: &[Mapping],
    ) -> Result<Option<Primitive>> {
        let attributes = item.child("attributes");
        let mode = item.count("mode")?.unwrap_or(4);
        if mode < 4 {
            self.leave_out("points and lines");
            return Ok(None);
        } else if attributes.has("JOINTS_1") {
            self.leave_out("more than four joints for a vertex");
        }
        let (tables, indices) = self
            .unpack_draco(item)?
            .map(|it| (it.tables, it.indices))
            .unzip();
        let own = |name: &str| match tables.iter().flatten().find(|it| it.0 == name) {
            Some((_, table)) => Ok(Some(table.clone())),
            None => self.table(&attributes, name),
        };
        let Some(positions) = own("POSITION")? else {
            return Ok(None);
        };
        let count = positions.len();
        self.spend(item, count * VERTEX_NUMBERS)?;
        let whole = |owner: &Item<'_>, name: &str, table: Option<Table>| match table {
            Some(table) if table.len() < count => Err(owner.error(format_args!(
                "{name} has {} values for {count} vertices",
                table.len()
            ))),
            table => Ok(table),
        };
        let surface = item
            .link("material", "materials")?
            .unwrap_or(mappings.len() - 1);
        let Mapping {
            set,
            transform,
            has_alpha,
        } = mappings[surface];
        let [normals, uvs, second_uvs, colors, joints, weights] = [
            "NORMAL",
            &format!("TEXCOORD_{set}"),
            "TEXCOORD_1",
            "COLOR_0",
            "JOINTS_0",
            "WEIGHTS_0",
        ]
        .map(|name| whole(&attributes, name, own(name)?));
        let normals = normals?;
        let uvs = uvs?;
        let second_uvs = second_uvs?;
        let colors = colors?;
        let vec2 = |table: &Option<Table>, index| {
            table
                .as_ref()
                .map_or(Vec2::ZERO, |table| table.row(index).into())
        };
        let vec3 = |table: &Option<Table>, index| {
            table
                .as_ref()
                .map_or(Vec3::ZERO, |table| table.row(index).into())
        };
        let vertices = (0..count).map(|index| Vertex {
            position: positions.row(index).into(),
            normal: vec3(&normals, index),
            uv: transform.transform_point2(vec2(&uvs, index)),
            lightmap_uv: vec2(&second_uvs, index),
            color: colors.as_ref().map_or(Color::WHITE, |colors| {
                let [r, g, b, a] = colors.row(index);
                from_linear([r, g, b, if has_alpha { a } else { 1.0 }])
            }),
        });
        let mut primitive = Primitive {
            shape: Shape::triangles(
                vertices.collect(),
                self.corners(item, indices, mode, count)?,
            ),
            surface,
            ..Primitive::default()
        };
        if let (Some(joints), Some(weights)) = (joints?, weights?) {
            primitive.influences = (0..count)
                .map(|index| influences(joints.row(index), weights.row(index)))
                .collect();
        }
        let made = if normals.is_some() {
            count
        } else {
            count.max(primitive.shape.indices.len())
        };
        for target in item.list("targets") {
            self.spend(item, made * 3)?;
            let positions = whole(&target, "POSITION", self.table(&target, "POSITION")?)?;
            let normals = whole(&target, "NORMAL", self.table(&target, "NORMAL")?)?;
            primitive.morphs.push(
                (0..count)
                    .map(|index| [vec3(&positions, index), vec3(&normals, index)])
                    .collect(),
            );
        }
        if normals.is_none() {
            self.spend(item, made * VERTEX_NUMBERS)?;
            primitive.facet();
        }
        Ok(Some(primitive))
    }

    /// A list, strip or fan as a list.
    fn corners(
        &self,
        item: &Item<'_>,
        unpacked: Option<Vec<u32>>,
        mode: usize,
        vertices: usize,
    ) -> Result<Vec<u32>> {
        let mode = if unpacked.is_some() { 4 } else { mode };
        let mut indices = match (unpacked, item.follow("indices", "accessors")?) {
            (Some(indices), _) => indices,
            (None, Some(accessor)) => self.indices(&accessor)?,
            (None, None) => (0..vertices as u32).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices) {
            return Err(item.error(format_args!(
                "index {index} is out of range: there are {vertices} vertices"
            )));
        }
        let threes = indices.windows(3).zip(0..);
        Ok(match mode {
            4 => {
                indices.truncate(indices.len() / 3 * 3);
                indices
            }
            5 => threes
                .flat_map(|(three, number)| {
                    [three[0], three[1 + number % 2], three[2 - number % 2]]
                })
                .collect(),
            6 => threes
                .flat_map(|(three, _)| [three[1], three[2], indices[0]])
                .collect(),
            _ => return Err(item.error(format_args!("{mode} is not a primitive mode"))),
        })
    }
}

fn influences(joints: [f32; 4], weights: [f32; 4]) -> [(u16, f32); 4] {
    let total: f32 = weights.iter().map(|weight| weight.max(0.0)).sum();
    std::array::from_fn(|slot| match weights[slot] {
        weight if weight > 0.0 => (joints[slot] as u16, weight / total),
        _ => (0, f32::from(slot == 0 && total == 0.0)),
    })
}
