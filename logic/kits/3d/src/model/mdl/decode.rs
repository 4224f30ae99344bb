//! Reading MDL1 and MDL2.

use flate2::{Decompress, FlushDecompress, Status};
use tickreel_logic::draw::{Color, Vertex};
use tickreel_logic::math::{Vec2, Vec3};
use tickreel_logic::resource::Shape;

use super::quantise::{Span, unpack_normal};
use super::{COLORS, DEFLATED, LIGHTMAP_UV, Mdl, MdlError, NORMALS, PRECISE, UV, check_counts};

type Result<T> = std::result::Result<T, MdlError>;
/// Finds one component of a vertex's attribute.
type Slot = fn(&mut Vertex, usize) -> &mut f32;

const POSITION_SLOT: Slot = |vertex, axis| &mut vertex.position[axis];
const NORMAL_SLOT: Slot = |vertex, axis| &mut vertex.normal[axis];
const UV_SLOTS: [(u8, usize, Slot); 2] = [
    (UV, 3, |vertex, axis| &mut vertex.uv[axis]),
    (LIGHTMAP_UV, 5, |vertex, axis| &mut vertex.lightmap_uv[axis]),
];

struct Input<'a>(&'a [u8]);

impl Mdl {
    /// Reads either version.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut input = Input(bytes);
        let mdl = match &input.array()? {
            b"MDL1" => input.mdl1(),
            b"MDL2" => input.mdl2(),
            _ => Err(MdlError::Magic),
        }?;
        mdl.check().map(|()| mdl)
    }

    fn blank(vertices: usize, [diffuse, lightmap]: [String; 2]) -> Self {
        let vertices = vec![Vertex::new(Vec3::ZERO, Vec3::ZERO, Vec2::ZERO); vertices];
        Self {
            diffuse,
            lightmap,
            ..Self::new(Shape::triangles(vertices, Vec::new()))
        }
    }
}

impl Input<'_> {
    fn mdl1(&mut self) -> Result<Mdl> {
        let vertices = self.count()?;
        let indices = self.count()?;
        let flags = self.count()?;
        check_counts(vertices, indices)?;
        let flags = known_flags(flags as u32, PRECISE - 1)?;
        let mut name = || {
            let length = self.count()?;
            self.name(length, length.wrapping_neg() % 4)
        };
        let mut mdl = Mdl::blank(vertices, [name()?, name()?]);
        self.attributes(&mut mdl, flags, |input, mdl, _, width, slot| {
            for vertex in &mut mdl.shape.vertices {
                for axis in 0..width {
                    *slot(vertex, axis) = input.float()?;
                }
            }
            Ok(())
        })?;
        mdl.shape.indices = self
            .bytes(indices * 2)?
            .as_chunks()
            .0
            .iter()
            .map(|&pair| u16::from_le_bytes(pair).into())
            .collect();
        Ok(mdl)
    }

    fn mdl2(&mut self) -> Result<Mdl> {
        let flags = known_flags(self.byte()?.into(), DEFLATED * 2 - 1)?;
        let vertices = usize::from(u16::from_le_bytes(self.array()?));
        let indices = self.count()?;
        check_counts(vertices, indices)?;
        let mut name = || self.byte().and_then(|length| self.name(length.into(), 0));
        let mut mdl = Mdl::blank(vertices, [name()?, name()?]);
        // With every attribute a vertex takes 44 bytes, and an index takes at most 3.
        let inflated = (flags & DEFLATED != 0)
            .then(|| inflate(self.0, 56 + vertices * 44 + indices * 3))
            .transpose()?;
        let mut body = Input(inflated.as_deref().unwrap_or(self.0));
        body.attributes(&mut mdl, flags, |input, mdl, first, width, slot| {
            let vertices = &mut mdl.shape.vertices;
            match first {
                _ if flags & PRECISE != 0 => (0..width).try_for_each(|axis| {
                    vertices.iter_mut().try_for_each(|vertex| {
                        input.float().map(|value| *slot(vertex, axis) = value)
                    })
                }),
                None => vertices.iter_mut().try_for_each(|vertex| {
                    input
                        .array()
                        .map(|bytes| vertex.normal = unpack_normal(bytes))
                }),
                Some(first) => {
                    let ends = (0..width * 2)
                        .map(|_| input.float())
                        .collect::<Result<Vec<_>>>()?;
                    for axis in 0..width {
                        let span = *mdl.spans[first + axis].insert(Span {
                            min: ends[axis],
                            max: ends[width + axis],
                        });
                        for vertex in &mut *vertices {
                            *slot(vertex, axis) = span.unpack(u16::from_le_bytes(input.array()?));
                        }
                    }
                    Ok(())
                }
            }
        })?;
        let mut index = 0;
        for _ in 0..indices {
            index += body.difference()?;
            mdl.shape.indices.push(
                index
                    .try_into()
                    .map_err(|_| MdlError::IndexOutside { index, vertices })?,
            );
        }
        if body.0.is_empty() {
            Ok(mdl)
        } else {
            Err(MdlError::TooLong)
        }
    }

    /// Goes through the attributes in both versions' order. `read` is given the number of an
    /// attribute's first quantised component, which a normal lacks, and how many it has.
    fn attributes(
        &mut self,
        mdl: &mut Mdl,
        flags: u8,
        read: impl Fn(&mut Self, &mut Mdl, Option<usize>, usize, Slot) -> Result<()>,
    ) -> Result<()> {
        read(self, mdl, Some(0), 3, POSITION_SLOT)?;
        if flags & NORMALS != 0 {
            read(self, mdl, None, 3, NORMAL_SLOT)?;
        }
        if flags & COLORS != 0 {
            for vertex in &mut mdl.shape.vertices {
                let [r, g, b, a] = self.array()?;
                vertex.color = Color::rgba(r, g, b, a);
            }
        }
        UV_SLOTS
            .into_iter()
            .filter(|set| flags & set.0 != 0)
            .try_for_each(|(_, first, slot)| read(self, mdl, Some(first), 2, slot))
    }

    fn bytes(&mut self, count: usize) -> Result<&[u8]> {
        self.0.split_off(..count).ok_or(MdlError::Truncated)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.bytes(N)?.try_into().or(Err(MdlError::Truncated))
    }

    fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn count(&mut self) -> Result<usize> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    fn float(&mut self) -> Result<f32> {
        self.array().map(f32::from_le_bytes)
    }

    fn name(&mut self, length: usize, padding: usize) -> Result<String> {
        let name = str::from_utf8(self.bytes(length)?)
            .or(Err(MdlError::NameEncoding))?
            .to_owned();
        self.bytes(padding).map(|_| name)
    }

    fn difference(&mut self) -> Result<i64> {
        let mut zigzag = 0;
        for shift in (0..35).step_by(7) {
            let byte = self.byte()?;
            zigzag |= i64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok((zigzag >> 1) ^ -(zigzag & 1));
            }
        }
        Err(MdlError::Damaged)
    }
}

fn known_flags(flags: u32, known: u8) -> Result<u8> {
    match flags & !u32::from(known) {
        0 => Ok(flags as u8),
        unknown => Err(MdlError::Flags(unknown)),
    }
}

fn inflate(stream: &[u8], limit: usize) -> Result<Vec<u8>> {
    // Deflate shrinks nothing by more than 1,032 times.
    let mut body = Vec::with_capacity(limit.min(stream.len().saturating_mul(1_032)) + 1);
    match Decompress::new(true).decompress_vec(stream, &mut body, FlushDecompress::Finish) {
        _ if body.len() > limit => Err(MdlError::TooLong),
        Ok(Status::StreamEnd) => Ok(body),
        Ok(_) => Err(MdlError::Truncated),
        Err(_) => Err(MdlError::Damaged),
    }
}
