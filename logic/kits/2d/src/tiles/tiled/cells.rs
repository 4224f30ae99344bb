//! A tile layer's cells, in every encoding.

use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, general_purpose};
use flate2::read::{GzDecoder, ZlibDecoder};
use tickreel_logic::kit::{Element, Flaw};
use tickreel_logic::math::{IVec2, ivec2};

use super::tilesets::Numbering;
use super::{Reader, list, values};
use crate::tiles::MapError;
use crate::tiles::cells::Cells;
use crate::tiles::grid::REACH;

/// The most cells on all of a map's layers together: eight layers of 4096x4096.
const MAX_CELLS: usize = 1 << 27;
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    general_purpose::PAD.with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

impl Reader<'_, '_> {
    pub(super) fn cells(&mut self, layer: &Element, numbering: &Numbering) -> Result<Cells, Flaw> {
        let data = layer.child("data").unwrap_or(layer);
        let encoding = values::word(data, "encoding");
        let compression = values::word(data, "compression");
        let mut parts: Vec<_> = list(data, "chunk", "chunks")
            .map(|chunk| (chunk, chunk))
            .collect();
        if parts.is_empty() && !self.map.infinite {
            parts.push((layer, data));
        }
        let mut cells = Cells::default();
        for (frame, contents) in parts {
            let grid = self.map.grid.size();
            let width = frame.get("width")?.unwrap_or(grid.x);
            let height = frame.get("height")?.unwrap_or(grid.y);
            let count = (width as usize).saturating_mul(height as usize);
            let corner = ivec2(frame.get("x")?.unwrap_or(0), frame.get("y")?.unwrap_or(0));
            if count.saturating_add(self.cells + cells.capacity()) > MAX_CELLS {
                return Err(layer.flaw(MapError::TooLarge("cells on all its layers", MAX_CELLS)));
            }
            if !(corner.cmpgt(IVec2::splat(-REACH))
                & corner
                    .saturating_add_unsigned((width, height).into())
                    .cmplt(IVec2::splat(REACH)))
            .all()
            {
                return Err(layer.flaw(MapError::TooFar(corner)));
            }
            let gids = decode(contents, &encoding, &compression, count)
                .map_err(|cause| layer.flaw(cause))?;
            if gids.len() != count {
                let more = if gids.len() > count {
                    "more".into()
                } else {
                    gids.len().to_string()
                };
                return Err(layer.flaw(format_args!(
                    "{width}x{height} cells need {count} tiles, and there are {more}"
                )));
            }
            let before = cells.capacity();
            for (index, &gid) in gids.iter().enumerate().filter(|(_, gid)| **gid != 0) {
                let cell = corner
                    + ivec2(
                        (index % width as usize) as i32,
                        (index / width as usize) as i32,
                    );
                let unknown = |number| {
                    layer.flaw(format_args!(
                        "column {}, row {} has tile {number}, which is in no tileset",
                        cell.x, cell.y
                    ))
                };
                cells.set(cell, numbering.tile(gid).map_err(unknown)?);
                if self.cells + cells.capacity() > MAX_CELLS {
                    return Err(
                        layer.flaw(MapError::TooLarge("cells on all its layers", MAX_CELLS))
                    );
                }
            }
            // Empty cells take no room, but they took time.
            self.cells += count.saturating_sub(cells.capacity() - before);
        }
        self.cells += cells.capacity();
        Ok(cells)
    }
}

/// Decodes at most one id more than `count`, whatever the data would inflate to.
fn decode(
    contents: &Element,
    encoding: &str,
    compression: &str,
    count: usize,
) -> Result<Vec<u32>, String> {
    let text = contents.attribute("data").unwrap_or(&contents.text);
    let number = |text: &str| {
        text.trim()
            .parse()
            .map_err(|_| format!("`{:.20}` is not a tile's number", text.trim()))
    };
    match encoding {
        _ if !contents.numbers.is_empty() => Ok(contents.numbers.clone()),
        "" => contents
            .children("tile")
            .map(|tile| number(tile.attribute("gid").unwrap_or("0")))
            .collect(),
        "csv" => text
            .split(|next: char| next == ',' || next.is_whitespace())
            .filter(|id| !id.is_empty())
            .take(count + 1)
            .map(number)
            .collect(),
        "base64" => {
            let packed = BASE64
                .decode(text.split_whitespace().collect::<String>())
                .map_err(|error| format!("the base64 is damaged: {error}"))?;
            let damaged = |error| format!("the {compression} data is damaged: {error}");
            let stream: Box<dyn Read> = match compression {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(GzDecoder::new(&packed[..])),
                "zstd" => Box::new(tickreel_logic::kit::unzstd(&packed, 27).map_err(damaged)?),
                other => return Err(format!("`{other}` is not zlib, gzip or zstd")),
            };
            let mut bytes = Vec::new();
            stream
                .take((count as u64 + 1) * 4)
                .read_to_end(&mut bytes)
                .map_err(damaged)?;
            Ok(bytes
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(u32::from_le_bytes)
                .collect())
        }
        other => Err(format!("`{other}` is not csv or base64")),
    }
}
