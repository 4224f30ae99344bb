//! A map as plain data.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tickreel_logic::draw::Color;
use tickreel_logic::math::{IVec2, Rect, UVec2, Vec2};
use tickreel_logic::resource::Image;
use tickreel_logic::{Mask, Properties};

use super::cells::Cells;
use super::chunk_key::{ChunkKey, chunk_keys};
use super::grid::REACH;
use super::layer::Content;
use super::{AutoTiles, Grid, Layer, LayerId, Object, Tile, TileKind};
use crate::camera::Wrapping;

/// Why a map cannot be made or changed as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum MapError {
    #[error("the map has no layer named `{0}`")]
    NoLayer(String),
    #[error("the layer is not one of this map's tile layers")]
    NotTiles,
    #[error("the map has {1} kinds of tile, so there is no tile {0}")]
    UnknownTile(u32, usize),
    #[error("row {row}, column {column}: `{character}` is not in the legend")]
    UnknownCharacter {
        character: char,
        row: usize,
        column: usize,
    },
    #[error("cell {0} is more than {REACH} cells from the origin")]
    TooFar(IVec2),
    #[error("no tile of {}x{} fits in an image of {}x{}", .0.x, .0.y, .1.x, .1.y)]
    TileSize(UVec2, UVec2),
    #[error("tilesets must be added before the map becomes a `TileMap`")]
    Uploaded,
    #[error("a map can have up to {1} {0}")]
    TooLarge(&'static str, usize),
    #[error("paths are found only on orthogonal and isometric maps")]
    Staggered,
}

/// Layers, kinds of tile and their images. Load one from Tiled's `.tmx` or `.tmj`, make one
/// [from rows](Self::from_rows) of characters, or build one up from [`new`](Self::new).
///
/// ```
/// # use tickreel_kit2d::tiles::*;
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # const WALL: Mask = Mask::bit(0);
/// # let sheet = Image::filled(uvec2(16, 16), Color::WHITE);
/// let legend = Legend::new(sheet, uvec2(16, 16)).tile('#', 0, WALL);
/// let map = MapData::from_rows(&legend, ["#  #", "####"])?;
/// assert_eq!(map.types_at(ivec2(3, 0)), WALL);
/// assert!(!map.sees(vec2(24.0, 8.0), vec2(24.0, 40.0), Obstacles::solid(WALL)));
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct MapData {
    /// The map's own properties.
    pub properties: Properties,
    /// The colour that it is meant to be seen against.
    pub background: Option<Color>,
    pub(super) grid: Grid,
    pub(super) layers: Vec<Layer>,
    pub(super) kinds: Vec<TileKind>,
    pub(super) images: Vec<Arc<Image>>,
    pub(super) auto_tiles: Vec<AutoTiles>,
    /// How many cells away a tile's shape may reach.
    pub(super) shape_reach: i32,
    pub(super) infinite: bool,
    /// Whether columns and rows are painted last to first.
    pub(super) reversed: [bool; 2],
    pub(super) parallax_origin: Vec2,
    wraps: [bool; 2],
    /// How often each chunk has been changed, for drawing to know what to rebuild.
    pub(super) revisions: FxHashMap<(LayerId, ChunkKey), u32>,
    pub(super) tracks_changes: bool,
}

tickreel_logic::brief_debug!(MapData, |it| grid: it.grid, layers: it.layers);

impl MapData {
    /// A map with no tiles or layers.
    pub fn new(grid: Grid) -> Self {
        Self {
            properties: Properties::default(),
            background: None,
            grid,
            layers: Vec::new(),
            kinds: Vec::new(),
            images: Vec::new(),
            auto_tiles: Vec::new(),
            shape_reach: 0,
            infinite: false,
            reversed: [false; 2],
            parallax_origin: Vec2::ZERO,
            wraps: [false; 2],
            revisions: FxHashMap::default(),
            tracks_changes: false,
        }
    }

    /// Where its cells lie.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The box round its cells. For an infinite map, those are the blocks of 16x16 that have tiles.
    pub fn bounds(&self) -> Rect {
        let (min, max) = self.extent();
        self.grid.span(min, max)
    }

    /// Makes an orthogonal map repeat across or down, for drawing, queries and movement alike.
    pub fn set_wrapping(&mut self, across: bool, down: bool) {
        self.wraps = [across, down];
    }

    /// How the map repeats, for a camera and actors to do the same.
    pub fn wrapping(&self) -> Wrapping {
        Wrapping::new(
            (self.grid.size().as_vec2() * self.grid.cell_size().as_vec2())
                * Vec2::from_array(self.wraps.map(f32::from)),
        )
    }

    /// Adds an empty tile layer in front of the rest.
    pub fn add_layer(&mut self, name: &str) -> LayerId {
        self.layers
            .push(Layer::new(name, Content::Tiles(Cells::default())));
        LayerId(self.layers.len() - 1)
    }

    /// The layers, from the back.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = (LayerId, &Layer)> {
        self.layers
            .iter()
            .enumerate()
            .map(|(index, layer)| (LayerId(index), layer))
    }

    /// The first layer called `name`.
    pub fn find_layer(&self, name: &str) -> Result<LayerId, MapError> {
        self.layers
            .iter()
            .position(|layer| layer.name == name)
            .map(LayerId)
            .ok_or_else(|| MapError::NoLayer(name.into()))
    }

    /// A layer, for hiding, tinting or moving.
    pub fn layer_mut(&mut self, layer: LayerId) -> Option<&mut Layer> {
        self.layers.get_mut(layer.0)
    }

    /// Every layer's objects.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(Layer::objects)
    }

    /// Every kind of tile, tileset after tileset.
    pub fn kinds(&self) -> &[TileKind] {
        &self.kinds
    }

    /// The Wang sets of its tilesets.
    pub fn auto_tiles(&self) -> &[AutoTiles] {
        &self.auto_tiles
    }

    /// A tile's kind.
    #[inline]
    pub fn kind(&self, tile: Tile) -> Option<&TileKind> {
        self.kinds.get(tile.index() as usize)
    }

    /// Sets each kind's [`types`](TileKind::types), as from its class or properties.
    pub fn assign_types(&mut self, mut types: impl FnMut(&TileKind) -> Mask) {
        for kind in &mut self.kinds {
            kind.types = types(kind);
        }
    }

    /// The tile in a cell of a layer.
    pub fn get(&self, layer: LayerId, cell: IVec2) -> Option<Tile> {
        self.layers.get(layer.0)?.cells()?.get(self.wrap(cell))
    }

    /// Changes a cell, and returns the tile that was there.
    pub fn set(
        &mut self,
        layer: LayerId,
        cell: IVec2,
        tile: Option<Tile>,
    ) -> Result<Option<Tile>, MapError> {
        let cell = self.wrap(cell);
        if cell.max_element() >= REACH || cell.min_element() <= -REACH {
            return Err(MapError::TooFar(cell));
        }
        if let Some(tile) = tile.filter(|&tile| self.kind(tile).is_none()) {
            return Err(MapError::UnknownTile(tile.index(), self.kinds.len()));
        }
        let Some(Layer {
            content: Content::Tiles(cells),
            ..
        }) = self.layers.get_mut(layer.0)
        else {
            return Err(MapError::NotTiles);
        };
        let old = cells.set(cell, tile);
        if self.tracks_changes && old != tile {
            for key in chunk_keys(self.grid.slot_of(cell)) {
                let revision = self.revisions.entry((layer, key)).or_default();
                *revision = revision.wrapping_add(1);
            }
        }
        Ok(old)
    }

    /// The types of a cell's tiles, on all layers together.
    #[inline]
    pub fn types_at(&self, cell: IVec2) -> Mask {
        self.stack(cell)
            .fold(Mask::NONE, |types, hit| types | hit.types)
    }

    /// The tiles on any layer that have one of `types` and whose cells overlap `area`.
    pub fn tiles_in(&self, area: Rect, types: Mask) -> impl Iterator<Item = super::TileHit> {
        let area = if self.wraps == [false; 2] {
            area.intersection(self.occupied())
        } else {
            area
        };
        self.grid
            .cells_in(area)
            .flat_map(|cell| self.stack(cell))
            .filter(move |hit| types == Mask::ALL || hit.types.intersects(types))
    }

    /// A cell's tiles, from the back.
    #[inline]
    pub(super) fn stack(&self, cell: IVec2) -> impl Iterator<Item = super::TileHit> {
        let cell = self.wrap(cell);
        self.layers().filter_map(move |(layer, content)| {
            let tile = content.cells()?.get(cell)?;
            Some(super::TileHit {
                layer,
                cell,
                tile,
                types: self.kind(tile)?.types,
            })
        })
    }

    /// A box round every tile, wherever it was put.
    pub(super) fn occupied(&self) -> Rect {
        let (min, max) = self.used().unwrap_or_default();
        self.grid.span(min, max)
    }

    fn used(&self) -> Option<(IVec2, IVec2)> {
        self.layers
            .iter()
            .filter_map(|layer| layer.cells()?.extent)
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    pub(super) fn has_cell(&self, cell: IVec2) -> bool {
        let cell = self.wrap(cell);
        self.infinite || cell.min_element() >= 0 && cell.as_uvec2().cmplt(self.grid.size()).all()
    }

    pub(super) fn extent(&self) -> (IVec2, IVec2) {
        if self.infinite {
            self.used().unwrap_or_default()
        } else {
            (IVec2::ZERO, self.grid.size().as_ivec2())
        }
    }

    #[inline]
    fn wrap(&self, cell: IVec2) -> IVec2 {
        if self.wraps == [false; 2] {
            return cell;
        }
        IVec2::select(
            self.wraps.into(),
            cell.rem_euclid(self.grid.size().as_ivec2().max(IVec2::ONE)),
            cell,
        )
    }
}
