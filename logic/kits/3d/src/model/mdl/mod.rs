//! Skarph's MDL1 and MDL2: one mesh, a diffuse texture and a lightmap.

mod decode;
mod encode;
mod quantise;

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};
use tickreel_logic::draw::{Color, Vertex};
use tickreel_logic::math::{Vec2, Vec3};
use tickreel_logic::resource::{Sampling, Shape};

use super::primitive::Primitive;
use super::surface::{DIFFUSE, LinkedFiles};
use super::{ModelData, Surface};
use quantise::Span;

const NORMALS: u8 = 1;
const COLORS: u8 = 2;
const UV: u8 = 4;
const LIGHTMAP_UV: u8 = 8;
const PRECISE: u8 = 16;
const DEFLATED: u8 = 32;

/// The contents of an `.mdl` file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mdl {
    /// The triangles. A file without normals gives zero ones.
    pub shape: Shape,
    /// The diffuse texture's name, or nothing.
    pub diffuse: String,
    /// The lightmap's name, or nothing.
    pub lightmap: String,
    /// What each component was quantised over when it was read, so that it is not rounded again.
    spans: [Option<Span>; 7],
}

/// How an [`Mdl`] is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// MDL1: exact and large.
    Mdl1,
    /// MDL2, at 16 bits a coordinate.
    #[default]
    Mdl2,
    /// MDL2, exact.
    Mdl2Precise,
}

/// Why bytes are not an MDL, or a mesh cannot become one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MdlError {
    #[error("it does not start with MDL1 or MDL2")]
    Magic,
    #[error("the file is cut short")]
    Truncated,
    #[error("it has {0} vertices, and an MDL holds 1 to 65,535")]
    VertexCount(usize),
    #[error("it has {0} indices, and an MDL holds a multiple of 3, up to 24 million")]
    IndexCount(usize),
    #[error("index {index} is outside its {vertices} vertices")]
    IndexOutside { index: i64, vertices: usize },
    #[error("it has the unknown flags {0:#x}")]
    Flags(u32),
    #[error("a texture's name is not UTF-8")]
    NameEncoding,
    #[error("a texture's name is over MDL2's limit of 255 bytes")]
    NameLength,
    #[error("a vertex holds NaN or infinity")]
    NotFinite,
    #[error("its compressed body is damaged")]
    Damaged,
    #[error("its body runs past the size that its header states")]
    TooLong,
}

impl Mdl {
    /// A mesh with no textures.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            diffuse: String::new(),
            lightmap: String::new(),
            spans: [None; 7],
        }
    }

    /// Joins the vertices that are alike and drops those that no triangle uses.
    pub fn weld(&mut self) {
        let mut known = rustc_hash::FxHashMap::default();
        let mut kept = Vec::new();
        for index in &mut self.shape.indices {
            let Some(&vertex) = self.shape.vertices.get(*index as usize) else {
                continue;
            };
            let key = (
                components(&vertex).map(f32::to_bits),
                vertex.normal.to_array().map(f32::to_bits),
                vertex.color,
            );
            *index = *known.entry(key).or_insert_with(|| {
                kept.push(vertex);
                kept.len() as u32 - 1
            });
        }
        self.shape.vertices = kept;
    }

    /// The attributes that hold anything.
    fn flags(&self) -> u8 {
        let flag = |flag: u8, used: fn(&Vertex) -> bool| {
            flag * u8::from(self.shape.vertices.iter().any(used))
        };
        flag(NORMALS, |vertex| vertex.normal != Vec3::ZERO)
            | flag(COLORS, |vertex| vertex.color != Color::WHITE)
            | flag(UV, |vertex| vertex.uv != Vec2::ZERO)
            | flag(LIGHTMAP_UV, |vertex| vertex.lightmap_uv != Vec2::ZERO)
    }

    fn check(&self) -> Result<(), MdlError> {
        let Shape {
            vertices, indices, ..
        } = &self.shape;
        check_counts(vertices.len(), indices.len())?;
        if let Some(&index) = indices
            .iter()
            .find(|&&index| index as usize >= vertices.len())
        {
            return Err(MdlError::IndexOutside {
                index: index.into(),
                vertices: vertices.len(),
            });
        }
        let finite = |vertex: &Vertex| {
            vertex.normal.is_finite() && components(vertex).iter().all(|value| value.is_finite())
        };
        vertices
            .iter()
            .all(finite)
            .then_some(())
            .ok_or(MdlError::NotFinite)
    }
}

fn check_counts(vertices: usize, indices: usize) -> Result<(), MdlError> {
    if !(1..=65_535).contains(&vertices) {
        Err(MdlError::VertexCount(vertices))
    } else if !indices.is_multiple_of(3) || indices / 3 > super::MAX_TRIANGLES {
        Err(MdlError::IndexCount(indices))
    } else {
        Ok(())
    }
}

/// The components that MDL2 quantises: x, y, z, then both pairs of texture coordinates.
fn components(
    Vertex {
        position,
        uv,
        lightmap_uv,
        ..
    }: &Vertex,
) -> [f32; 7] {
    [
        position.x,
        position.y,
        position.z,
        uv.x,
        uv.y,
        lightmap_uv.x,
        lightmap_uv.y,
    ]
}

impl Asset for Mdl {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        Self::decode(&files.bytes(path)?).map_err(|error| path.error(error))
    }
}

pub(super) fn read(
    path: &AssetPath,
    bytes: &[u8],
    linked: &mut LinkedFiles<'_, '_>,
) -> Result<ModelData, AssetError> {
    let mdl = Mdl::decode(bytes).map_err(|error| path.error(error))?;
    let mut picture =
        |name: &str, sampling| (!name.is_empty()).then(|| linked.picture(path, name, sampling));
    let mut surface = Surface {
        texture: picture(&mdl.diffuse, DIFFUSE),
        lightmap: picture(&mdl.lightmap, Sampling::LINEAR),
        ..Surface::default()
    };
    let flags = mdl.flags();
    let mut primitive = Primitive {
        shape: mdl.shape,
        ..Primitive::default()
    };
    if flags & NORMALS == 0 {
        // Such a mesh brings its own shading. If it has none, it would be a blank silhouette.
        let painted = flags & COLORS != 0
            || [&surface.texture, &surface.lightmap]
                .into_iter()
                .flatten()
                .any(|picture| picture.image.is_some());
        surface.material.lit = !painted;
        if !painted {
            primitive.facet();
        }
    }
    Ok(ModelData::rigid(vec![primitive], vec![surface]))
}
