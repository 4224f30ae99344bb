//! Writing MDL1 and MDL2.

use std::io::Write;
use std::ops::Range;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::quantise::{Span, pack_normal};
use super::{
    COLORS, DEFLATED, Encoding, LIGHTMAP_UV, Mdl, MdlError, NORMALS, PRECISE, UV, components,
};

impl Mdl {
    /// The bytes of a file. Values that were quantised when they were read are not rounded again.
    pub fn encode(&self, encoding: Encoding) -> Result<Vec<u8>, MdlError> {
        self.check()?;
        let flags = self.flags();
        let vertices = self.shape.vertices.len();
        let indices = &self.shape.indices;
        let names = [&self.diffuse, &self.lightmap];
        let mut body = self.attributes(flags, encoding);
        let mut file = Vec::new();
        if encoding == Encoding::Mdl1 {
            file.extend(b"MDL1");
            file.extend(
                [vertices as u32, indices.len() as u32, flags.into()]
                    .into_iter()
                    .flat_map(u32::to_le_bytes),
            );
            for name in names {
                file.extend(
                    (name.len() as u32)
                        .to_le_bytes()
                        .into_iter()
                        .chain(name.bytes()),
                );
                file.resize(file.len().next_multiple_of(4), 0);
            }
            file.extend(
                body.into_iter().chain(
                    indices
                        .iter()
                        .flat_map(|&index| (index as u16).to_le_bytes()),
                ),
            );
            return Ok(file);
        }
        let mut previous = 0;
        for &index in indices {
            let difference = index as i32 - std::mem::replace(&mut previous, index as i32);
            let mut zigzag = (difference << 1) ^ (difference >> 31);
            while zigzag >= 0x80 {
                body.push(zigzag as u8 | 0x80);
                zigzag >>= 7;
            }
            body.push(zigzag as u8);
        }
        file.extend(b"MDL2");
        file.push(
            flags
                | DEFLATED
                | if encoding == Encoding::Mdl2Precise {
                    PRECISE
                } else {
                    0
                },
        );
        file.extend(
            (vertices as u16)
                .to_le_bytes()
                .into_iter()
                .chain((indices.len() as u32).to_le_bytes()),
        );
        for name in names {
            file.push(name.len().try_into().or(Err(MdlError::NameLength))?);
            file.extend(name.bytes());
        }
        let mut stream = ZlibEncoder::new(file, Compression::best());
        Ok(stream
            .write_all(&body)
            .and_then(|()| stream.finish())
            .expect("writing to memory succeeds"))
    }

    fn attributes(&self, flags: u8, encoding: Encoding) -> Vec<u8> {
        let vertices = &self.shape.vertices;
        let mut body = Vec::new();
        self.planes(0..3, encoding, &mut body);
        let normals = vertices
            .iter()
            .filter(|_| flags & NORMALS != 0)
            .map(|vertex| vertex.normal);
        match encoding {
            Encoding::Mdl1 => body.extend(
                normals
                    .flat_map(|normal| normal.to_array())
                    .flat_map(f32::to_le_bytes),
            ),
            Encoding::Mdl2 => body.extend(normals.flat_map(pack_normal)),
            Encoding::Mdl2Precise => body.extend((0..3).flat_map(|axis| {
                normals
                    .clone()
                    .flat_map(move |normal| normal[axis].to_le_bytes())
            })),
        }
        if flags & COLORS != 0 {
            body.extend(vertices.iter().flat_map(|vertex| {
                [
                    vertex.color.r,
                    vertex.color.g,
                    vertex.color.b,
                    vertex.color.a,
                ]
            }));
        }
        for (flag, axes) in [(UV, 3..5), (LIGHTMAP_UV, 5..7)] {
            if flags & flag != 0 {
                self.planes(axes, encoding, &mut body);
            }
        }
        body
    }

    fn planes(&self, axes: Range<usize>, encoding: Encoding, body: &mut Vec<u8>) {
        let rows = self.shape.vertices.iter().map(components);
        let plane = |axis: usize| rows.clone().map(move |row| row[axis]);
        match encoding {
            Encoding::Mdl1 => body.extend(
                rows.clone()
                    .flat_map(|row| axes.clone().flat_map(move |axis| row[axis].to_le_bytes())),
            ),
            Encoding::Mdl2Precise => body.extend(axes.flat_map(plane).flat_map(f32::to_le_bytes)),
            Encoding::Mdl2 => {
                let spans: Vec<_> = axes
                    .clone()
                    .map(|axis| Span::fit(plane(axis), self.spans[axis]))
                    .collect();
                body.extend(
                    spans
                        .iter()
                        .map(|span| span.min)
                        .chain(spans.iter().map(|span| span.max))
                        .flat_map(f32::to_le_bytes),
                );
                body.extend(axes.zip(spans).flat_map(|(axis, span)| {
                    plane(axis).flat_map(move |value| span.pack(value).to_le_bytes())
                }));
            }
        }
    }
}
