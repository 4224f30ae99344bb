//! Wavefront OBJ.

mod mtl;
mod polygon;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tickreel_logic::asset::{AssetError, AssetPath};
use tickreel_logic::draw::{Color, Vertex};
use tickreel_logic::kit::{lossy_text, with_plain_line_ends};
use tickreel_logic::math::{Vec2, Vec3, atan2, vec2};

use super::primitive::Primitive;
use super::surface::LinkedFiles;
use super::{MAX_TRIANGLES, ModelData};
use crate::lines::{Line, lines_until};

/// The faces of one material.
#[derive(Default)]
struct Group {
    primitive: Primitive,
    /// The vertex made for each position, texture coordinate and normal.
    made: FxHashMap<(usize, Option<usize>, Normal), u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Normal {
    /// The bits of one that is known.
    Exact([u32; 3]),
    /// The mean over the faces of this smoothing group that meet at its position.
    Smoothed(u32),
}

#[derive(Default)]
struct Reader {
    positions: Vec<(Vec3, Color)>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    triangles: usize,
    /// The smoothing group of the faces to come, or 0 for none.
    smoothing: u32,
    /// By position and smoothing group, the faces' normals, each weighted by its corner's angle.
    sums: FxHashMap<(usize, u32), Vec3>,
}

pub(super) fn read(
    path: &AssetPath,
    bytes: &[u8],
    linked: &mut LinkedFiles<'_, '_>,
) -> Result<ModelData, AssetError> {
    let text = text_of(path, bytes);
    let mut reader = Reader::default();
    let mut library = BTreeMap::new();
    let mut groups = BTreeMap::<&str, Group>::new();
    let mut material = "";
    for mut line in statements(path, &text) {
        match line.command().as_str() {
            "v" => {
                let position = line.vec3("the position")?;
                let colored = matches!(line.rest().split_whitespace().count(), 3 | 4);
                let color = if colored {
                    line.vec3("the colour")?
                } else {
                    Vec3::ONE
                };
                let full = if color.max_element() > 1.5 {
                    255.0
                } else {
                    1.0
                };
                reader
                    .positions
                    .push((position, Color::from_vec4((color / full).extend(1.0))));
            }
            "vt" => reader
                .uvs
                .push(vec2(line.float("u")?, 1.0 - line.float_or("v", 0.0)?)),
            // Exporters write NaN for the normal of a face that has no area.
            "vn" if line.rest().to_ascii_lowercase().contains(['n', '#']) => {
                reader.normals.push(Vec3::ZERO)
            }
            "vn" => reader.normals.push(line.vec3("the normal")?),
            "f" => reader.face(&mut line, groups.entry(material).or_default())?,
            "s" if line.take("on") => reader.smoothing = 1,
            "s" => reader.smoothing = line.rest().parse().unwrap_or(0),
            "usemtl" => material = line.rest(),
            "mtllib" => mtl::read_all(path, line.rest(), linked, &mut library),
            _ => {}
        }
    }
    if reader.positions.is_empty() {
        return Err(path.error("it has no vertices: is it an OBJ file?"));
    }
    let mut primitives = Vec::new();
    let mut surfaces = Vec::new();
    for (
        name,
        Group {
            mut primitive,
            made,
        },
    ) in groups
    {
        let entry: mtl::Entry = library.get(name).cloned().unwrap_or_default();
        for ((position, _, normal), index) in made {
            let vertex = &mut primitive.shape.vertices[index as usize];
            vertex.uv = entry.uv_transform.transform_point2(vertex.uv);
            if let Normal::Smoothed(group) = normal {
                vertex.normal = reader.sums[&(position, group)].normalize_or(vertex.normal);
            }
        }
        primitive.surface = surfaces.len();
        primitives.push(primitive);
        surfaces.push(entry.surface);
    }
    Ok(ModelData::rigid(primitives, surfaces))
}

/// Exporters may continue a line after a backslash, and old ones write in their own code page.
fn text_of(path: &AssetPath, bytes: &[u8]) -> String {
    let (text, damaged) = lossy_text(bytes);
    if damaged {
        log::warn!("{path}: the text is not UTF-8, so names with other letters may be confused");
    }
    let text = with_plain_line_ends(&text);
    if !text.contains("\\\n") {
        return text;
    }
    // The line ends that are taken out are put back after the statement, to keep the numbering.
    let mut joined = String::new();
    let mut owed = 0;
    for line in text.lines() {
        owed += 1;
        match line.strip_suffix('\\').filter(|_| !line.contains('#')) {
            Some(start) => joined.extend([start, " "]),
            None => joined.extend([line, &"\n".repeat(std::mem::take(&mut owed))]),
        }
    }
    joined
}

/// Names such as `Material#2` hold the comment sign, so it counts only at the start of a word.
fn statements<'a>(path: &'a AssetPath, text: &'a str) -> impl Iterator<Item = Line<'a>> {
    lines_until(path, text, |line| {
        line.match_indices('#').map(|(at, _)| at).find(|&at| {
            let named = line.get(..6).is_some_and(|word| word.ends_with("mtl"))
                && line[at + 1..].starts_with(|next: char| next.is_ascii_digit());
            !named
                && line[..at]
                    .chars()
                    .next_back()
                    .is_none_or(char::is_whitespace)
        })
    })
}

impl Reader {
    fn face(&mut self, line: &mut Line<'_>, group: &mut Group) -> Result<(), AssetError> {
        let mut corners = Vec::new();
        while let Some(word) = line.next_word() {
            let mut fields = word.split('/');
            let mut index = |what, count| {
                fields
                    .next()
                    .filter(|field| !field.is_empty())
                    .map(|field| resolve(line, field, what, count))
                    .transpose()
            };
            let position = index("position", self.positions.len())?;
            let uv = index("texture coordinate", self.uvs.len())?;
            let normal = index("normal", self.normals.len())?;
            corners.push((
                position.ok_or_else(|| line.error("a corner has no position"))?,
                uv,
                normal,
            ));
        }
        self.triangles += corners.len().saturating_sub(2);
        if corners.len() > polygon::MAX_CORNERS {
            return Err(line.error(format_args!(
                "the face has over {} corners",
                polygon::MAX_CORNERS
            )));
        } else if self.triangles > MAX_TRIANGLES {
            return Err(line.error(format_args!("the model has over {MAX_TRIANGLES} triangles")));
        } else if corners.len() < 3 {
            return Ok(());
        }
        let outline: Vec<_> = corners
            .iter()
            .map(|corner| self.positions[corner.0].0)
            .collect();
        let facing = polygon::normal(&outline);
        let shape = &mut group.primitive.shape;
        let given = |normal: Option<usize>| self.normals[normal?].try_normalize();
        for (corner, &(position, _, normal)) in corners.iter().enumerate() {
            if self.smoothing != 0 && given(normal).is_none() {
                let [before, after] = [outline.len() - 1, 1].map(|step| {
                    (outline[(corner + step) % outline.len()] - outline[corner]).normalize_or_zero()
                });
                let angle = atan2(before.cross(after).length(), before.dot(after));
                *self.sums.entry((position, self.smoothing)).or_default() += facing * angle;
            }
        }
        for corner in polygon::triangulate(&outline, facing) {
            let (position, uv, normal) = corners[corner];
            let (smoothed, normal) = match given(normal) {
                Some(normal) => (false, normal),
                None => (self.smoothing != 0, facing),
            };
            let key = if smoothed {
                Normal::Smoothed(self.smoothing)
            } else {
                Normal::Exact(normal.to_array().map(f32::to_bits))
            };
            let index = group.made.entry((position, uv, key)).or_insert_with(|| {
                let (position, color) = self.positions[position];
                shape.vertices.push(Vertex {
                    color,
                    ..Vertex::new(
                        position,
                        normal,
                        uv.map_or(Vec2::ZERO, |index| self.uvs[index]),
                    )
                });
                shape.vertices.len() as u32 - 1
            });
            shape.indices.push(*index);
        }
        Ok(())
    }
}

/// Indices count from 1, or back from the latest item if they are negative.
fn resolve(line: &Line<'_>, field: &str, what: &str, count: usize) -> Result<usize, AssetError> {
    let number: isize = field
        .parse()
        .map_err(|_| line.error(format_args!("`{field:.40}` is not an index")))?;
    let index = if number < 0 {
        count.checked_add_signed(number)
    } else {
        number.unsigned_abs().checked_sub(1)
    };
    index.filter(|&index| index < count).ok_or_else(|| {
        line.error(format_args!(
            "{what} {number} is out of range: there are {count} so far"
        ))
    })
}
