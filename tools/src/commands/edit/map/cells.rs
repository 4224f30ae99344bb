//! Writing a tile layer's cells, in whichever encoding it has.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::ops::Range;

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};
use flate2::{Compression, read, write};
use tickreel::prelude::*;

use crate::commands::edit::tree::{Node, Splice, Tree, Value};

/// New global ids, by row and then column.
pub(super) type Painted = BTreeMap<(i32, i32), u32>;

/// How one layer writes its cells.
pub(super) struct Cells<'a> {
    tree: &'a Tree,
    layer: &'a Node,
    /// What holds the cells or the chunks: XML's `data`, or in JSON the layer itself.
    holder: &'a Node,
    encoding: String,
    compression: String,
}

impl<'a> Cells<'a> {
    pub(super) fn of(tree: &'a Tree, layer: &'a Node) -> Self {
        let holder = layer.child("data").unwrap_or(layer);
        let word = |key| {
            holder
                .get(key)
                .unwrap_or_default()
                .trim()
                .to_ascii_lowercase()
        };
        let encoding = Some(word("encoding")).filter(|it| !it.is_empty() || !tree.is_json);
        Self {
            tree,
            layer,
            holder,
            encoding: encoding.unwrap_or("csv".into()),
            compression: word("compression"),
        }
    }

    /// Changes only the numbers that differ, or if they are packed, only the chunks that do.
    pub(super) fn paint(&self, painted: &Painted) -> Result<Vec<Splice>> {
        if !is_infinite(self.tree) {
            return self.paint_block(
                self.holder,
                IVec2::ZERO,
                self.size(self.layer),
                &mut painted.clone(),
            );
        }
        let mut left = painted.clone();
        let mut splices = Vec::new();
        let mut size = IVec2::splat(16);
        for chunk in self.holder.all(["chunk", "chunks"]) {
            size = self.size(chunk).max(IVec2::ONE);
            let corner = ["x", "y"].map(|key| chunk.number(key).unwrap_or(0.0) as i32);
            splices.extend(self.paint_block(chunk, corner.into(), size, &mut left)?);
        }
        let mut new = BTreeMap::new();
        for ((y, x), gid) in left.into_iter().filter(|it| it.1 != 0) {
            let at = ivec2(x, y).rem_euclid(size);
            let gids = new
                .entry((y - at.y, x - at.x))
                .or_insert_with(|| vec![0; size.element_product() as usize]);
            gids[(at.y * size.x + at.x) as usize] = gid;
        }
        let chunks = new.into_iter().map(|((y, x), gids)| {
            let place = [("x", x), ("y", y), ("width", size.x), ("height", size.y)]
                .map(|(key, it)| (key, Value::Number(it.into())));
            Ok(self
                .tree
                .node("chunk", &place, &self.member(&gids, size.x)?))
        });
        let chunks: Vec<_> = chunks.collect::<Result<_>>()?;
        splices
            .extend((!chunks.is_empty()).then(|| self.tree.append(self.holder, "chunks", &chunks)));
        Ok(splices)
    }

    /// Gives a finite layer another size, from the same top left.
    pub(super) fn resize(&self, new: IVec2) -> Result<Vec<Splice>> {
        let size = self.size(self.layer);
        let old = self.decode(self.holder)?;
        let at = |x: i32, y: i32| {
            old.get((y * size.x + x) as usize)
                .filter(|_| x < size.x)
                .copied()
                .unwrap_or(0)
        };
        let gids = Vec::from_iter((0..new.y).flat_map(|y| (0..new.x).map(move |x| at(x, y))));
        let mut splices = vec![Splice(
            self.span(self.holder)?,
            Some(self.encode(&gids, new.x)?),
        )];
        splices.extend(
            [("width", new.x), ("height", new.y)]
                .map(|(key, it)| self.tree.set(self.layer, key, &Value::Number(it.into()))),
        );
        Ok(splices)
    }

    fn size(&self, node: &Node) -> IVec2 {
        ["width", "height"]
            .map(|key| {
                node.number(key)
                    .or(self.tree.root.number(key))
                    .unwrap_or(0.0) as i32
            })
            .into()
    }

    /// Takes from `painted` what lies in the block.
    fn paint_block(
        &self,
        block: &Node,
        corner: IVec2,
        size: IVec2,
        painted: &mut Painted,
    ) -> Result<Vec<Splice>> {
        let rows = (corner.y, i32::MIN)..(corner.y + size.y, i32::MIN);
        let own = painted.extract_if(rows, |&(_, x), _| {
            (corner.x..corner.x + size.x).contains(&x)
        });
        let own = BTreeMap::from_iter(own.map(|((y, x), gid)| {
            (
                (y - corner.y) as usize * size.x as usize + (x - corner.x) as usize,
                gid,
            )
        }));
        if own.is_empty() {
            return Ok(Vec::new());
        }
        let span = self.span(block)?;
        Ok(match self.encoding.as_str() {
            "csv" => {
                let numbers = self.numbers(span).enumerate();
                numbers
                    .filter_map(|(index, range)| {
                        Some(Splice(range, Some(own.get(&index)?.to_string())))
                    })
                    .collect()
            }
            "" => {
                let set = |(&index, &gid): (&usize, &u32)| {
                    Some(self.tree.set(
                        block.children.get(index)?,
                        "gid",
                        &Value::Number(gid.into()),
                    ))
                };
                own.iter().filter_map(set).collect()
            }
            _ => {
                let mut gids = self.decode(block)?;
                for (index, gid) in own {
                    *gids.get_mut(index).context("the layer is short of cells")? = gid;
                }
                vec![Splice(span, Some(self.encode(&gids, size.x)?))]
            }
        })
    }

    /// Where a block's cells are written, without the space round them.
    fn span(&self, block: &Node) -> Result<Range<usize>> {
        let span = if self.tree.is_json {
            block.contents("data")
        } else {
            block.inner.clone()
        };
        let span = span.context("the layer has no cells")?;
        let text = &self.tree.text[span.clone()];
        let start = span.end - text.trim_start().len();
        Ok(start..start + text.trim().len())
    }

    fn numbers(&self, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let text = &self.tree.text;
        let words = text[span]
            .split(|it: char| !it.is_ascii_digit())
            .filter(|it| !it.is_empty());
        words.map(|word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            start..start + word.len()
        })
    }

    fn decode(&self, block: &Node) -> Result<Vec<u32>> {
        let span = self.span(block)?;
        match self.encoding.as_str() {
            "csv" => {
                return self
                    .numbers(span)
                    .map(|it| Ok(self.tree.text[it].parse()?))
                    .collect();
            }
            "" => {
                return Ok(block
                    .children
                    .iter()
                    .map(|it| it.number("gid").unwrap_or(0.0) as u32)
                    .collect());
            }
            _ => {}
        }
        let text = block.get("data").unwrap_or(&self.tree.text[span]);
        let packed = BASE64_STANDARD_NO_PAD
            .decode(String::from_iter(text.split_whitespace()).trim_end_matches('='))?;
        let mut bytes = Vec::new();
        match self.compression.as_str() {
            "zlib" => read::ZlibDecoder::new(&packed[..]).read_to_end(&mut bytes),
            "gzip" => read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes),
            "zstd" => zstd::Decoder::new(&packed[..])?.read_to_end(&mut bytes),
            _ => (&packed[..]).read_to_end(&mut bytes),
        }?;
        Ok(bytes
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u32::from_le_bytes)
            .collect())
    }

    fn encode(&self, gids: &[u32], width: i32) -> Result<String> {
        match self.encoding.as_str() {
            "csv" => return Ok(csv(self.tree, gids, width)),
            "" => {
                return Ok(gids
                    .iter()
                    .map(|gid| format!("<tile gid=\"{gid}\"/>"))
                    .collect());
            }
            _ => {}
        }
        let bytes = Vec::from_iter(gids.iter().flat_map(|it| it.to_le_bytes()));
        let mut packed = Vec::new();
        match self.compression.as_str() {
            "zlib" => {
                write::ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes)?
            }
            "gzip" => write::GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes)?,
            "zstd" => packed = zstd::encode_all(&bytes[..], 0)?,
            "" => packed = bytes,
            other => bail!("`{other}` is not zlib, gzip or zstd"),
        }
        Ok(BASE64_STANDARD.encode(packed))
    }

    /// A new chunk's contents.
    fn member(&self, gids: &[u32], width: i32) -> Result<String> {
        let cells = self.encode(gids, width)?;
        Ok(match (self.tree.is_json, self.encoding == "csv") {
            (false, _) => cells,
            (true, true) => format!("\"data\":[{cells}]"),
            (true, false) => format!("\"data\":\"{cells}\""),
        })
    }
}

pub(super) fn is_infinite(tree: &Tree) -> bool {
    matches!(tree.root.get("infinite"), Some("1" | "true"))
}

pub(super) fn csv(tree: &Tree, gids: &[u32], width: i32) -> String {
    let rows = gids
        .chunks(width.max(1) as usize)
        .map(|row| Vec::from_iter(row.iter().map(u32::to_string)).join(","));
    Vec::from_iter(rows).join(&format!(",{}", tree.line_end()))
}
