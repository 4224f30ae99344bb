//! The meshes that tile layers are drawn with, made when first seen and freed when long unseen.

use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use tickreel_logic::Tick;
use tickreel_logic::draw::Vertex;
use tickreel_logic::kit::draws_as_first_release;
use tickreel_logic::math::{IVec2, Rect, TAU, Vec2, Vec3, vec2};
use tickreel_logic::resource::{Mesh, ResourceError, Resources, Sampling, Shape, Texture};

use super::chunk_key::{ChunkKey, ChunkShape};
use super::tile::TileLook;
use super::{LayerId, Orientation, Tile, TileMap};

/// Chunks that are out of sight are freed once a map's hold this many tiles between them.
const KEPT_TILES: usize = 16 << 10;
const KEPT_BY_FIRST_RELEASE: usize = 128 << 10;

/// A part of a chunk, in painting order.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    Still(Texture, Mesh),
    Animated(IVec2, Tile),
    Overview(Texture, Rect),
}

struct Chunk {
    pieces: Vec<Piece>,
    tiles: usize,
    revision: u32,
    seen: Tick,
}

/// One map's chunks.
pub(super) struct Chunks {
    map: Weak<()>,
    chunks: BTreeMap<(LayerId, ChunkKey), Chunk>,
    tiles: usize,
    shape: Shape,
    swept: Tick,
}

/// Every map's chunks, which a frame lends.
#[derive(Default)]
pub(super) struct ChunkCache(Vec<Chunks>);

impl ChunkCache {
    /// Finds a map's chunks, and frees those of maps that have been dropped.
    pub(super) fn of(&mut self, map: &Rc<()>, resources: &mut Resources) -> &mut Chunks {
        for dropped in self
            .0
            .extract_if(.., |chunks| chunks.map.strong_count() == 0)
        {
            for chunk in dropped.chunks.values() {
                chunk.free(resources);
            }
        }
        let index = self
            .0
            .iter()
            .position(|chunks| chunks.map.as_ptr() == Rc::as_ptr(map))
            .unwrap_or_else(|| {
                self.0.push(Chunks {
                    map: Rc::downgrade(map),
                    chunks: BTreeMap::new(),
                    tiles: 0,
                    shape: Shape::default(),
                    swept: Tick(0),
                });
                self.0.len() - 1
            });
        &mut self.0[index]
    }
}

impl Chunks {
    pub(super) fn pieces(
        &mut self,
        map: &TileMap,
        id: (LayerId, ChunkKey),
        tick: Tick,
        resources: &mut Resources,
    ) -> Result<&[Piece], ResourceError> {
        let revision = map.revisions.get(&id).copied().unwrap_or(0);
        if self
            .chunks
            .get(&id)
            .is_none_or(|chunk| chunk.revision != revision)
        {
            self.evict(tick, resources);
            let (pieces, tiles) = self.build(map, id, resources)?;
            self.tiles += tiles;
            if let Some(old) = self.chunks.insert(
                id,
                Chunk {
                    pieces,
                    tiles,
                    revision,
                    seen: tick,
                },
            ) {
                self.tiles -= old.tiles;
                old.free(resources);
            }
        }
        Ok(self.chunks.get_mut(&id).map_or(&[], |chunk| {
            chunk.seen = tick;
            &chunk.pieces
        }))
    }

    fn evict(&mut self, tick: Tick, resources: &mut Resources) {
        let kept = if draws_as_first_release(resources) {
            KEPT_BY_FIRST_RELEASE
        } else {
            KEPT_TILES
        };
        // One pass for a tick is enough, however many chunks come into view in it.
        if self.tiles <= kept || std::mem::replace(&mut self.swept, tick) == tick {
            return;
        }
        self.chunks.retain(|_, chunk| {
            let keep = chunk.seen.0.saturating_add(30) >= tick.0;
            if !keep {
                self.tiles -= chunk.tiles;
                chunk.free(resources);
            }
            keep
        });
    }

    fn build(
        &mut self,
        map: &TileMap,
        (layer, key): (LayerId, ChunkKey),
        resources: &mut Resources,
    ) -> Result<(Vec<Piece>, usize), ResourceError> {
        if key.shape == ChunkShape::Overview {
            let (image, area) = map.overview(layer, key);
            let texture = resources.texture(&image, Sampling::LINEAR.mipmapped())?;
            // It weighs about as much as the meshes of so many tiles.
            return Ok((vec![Piece::Overview(texture, area)], 1024));
        }
        let cells = key.slots(map.reversed).map(|slot| map.grid.cell_in(slot));
        let layer = map.layers[layer.0].cells();
        let mut tiles: Vec<_> = cells
            .filter_map(|cell| {
                layer?
                    .get(cell)
                    .and_then(|tile| Some((cell, tile, map.kind(tile)?)))
            })
            .collect();
        let sort = |kind: &super::TileKind| kind.animation.is_empty().then_some(kind.look.image);
        if key.shape == ChunkShape::Square {
            tiles.sort_by_key(|(_, _, kind)| sort(kind));
        }
        let mut pieces = Vec::new();
        for run in tiles.chunk_by(|a, b| sort(a.2) == sort(b.2)) {
            let Some(image) = sort(run[0].2) else {
                pieces.extend(
                    run.iter()
                        .map(|&(cell, tile, _)| Piece::Animated(cell, tile)),
                );
                continue;
            };
            let texture = map.textures[image];
            let shape = &mut self.shape;
            let texels = resources.texture_size(texture)?.as_vec2();
            shape.vertices.clear();
            shape.indices.clear();
            for &(cell, tile, kind) in run {
                let first = shape.vertices.len() as u32;
                shape.vertices.extend(
                    map.quad(cell, tile, &kind.look)
                        .map(|(at, texel)| Vertex::new(at.extend(0.0), Vec3::Z, texel / texels)),
                );
                shape
                    .indices
                    .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            }
            pieces.push(Piece::Still(texture, resources.mesh(&*shape)?));
        }
        // Even an empty chunk takes some room.
        Ok((pieces, tiles.len().max(8)))
    }
}

impl Chunk {
    fn free(&self, resources: &mut Resources) {
        for piece in &self.pieces {
            match *piece {
                Piece::Still(_, mesh) => _ = resources.destroy(mesh),
                Piece::Overview(texture, _) => _ = resources.destroy(texture),
                Piece::Animated(..) => {}
            }
        }
    }
}

impl TileMap {
    /// A tile's corners in the world, each with the texel that belongs there.
    pub(super) fn quad(&self, cell: IVec2, tile: Tile, look: &TileLook) -> [(Vec2, Vec2); 4] {
        let hexagonal = matches!(self.grid.orientation, Orientation::Hexagonal(..));
        let [diagonal, flip_x, flip_y] = tile.flips();
        let transposed = diagonal && !hexagonal;
        let size = if transposed {
            vec2(look.size.y, look.size.x)
        } else {
            look.size
        };
        let cell = self.grid.rect(cell);
        let area = Rect::at(vec2(cell.min.x, cell.max.y - size.y) + look.offset, size);
        let turn = (hexagonal && tile.sixth_turns() > 0)
            .then(|| Vec2::from_angle(f32::from(tile.sixth_turns()) * TAU / 6.0));
        Rect::UNIT.corners().map(|corner| {
            let from = Vec2::select([flip_x, flip_y].into(), 1.0 - corner, corner);
            let texel = look.region.min
                + look.region.size()
                    * if transposed {
                        vec2(from.y, from.x)
                    } else {
                        from
                    };
            let at = area.min + corner * size;
            (
                turn.map_or(at, |turn| area.center() + turn.rotate(at - area.center())),
                texel,
            )
        })
    }
}
