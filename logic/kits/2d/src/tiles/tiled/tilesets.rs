//! Tilesets, embedded or external, cut from one image or collected from many.

use std::collections::BTreeMap;
use std::rc::Rc;

use tickreel_logic::asset::AssetPath;
use tickreel_logic::draw::Color;
use tickreel_logic::kit::{Element, Flaw};
use tickreel_logic::math::{Rect, Vec2, uvec2, vec2};
use tickreel_logic::resource::Image;

use super::{Reader, list, values};
use crate::tiles::tileset::MAX_KINDS;
use crate::tiles::{MapError, Tile, TileKind};

/// The colour in an image that stands for transparency.
pub(super) type ColorKey = Option<[u8; 3]>;

/// The map's tile for each of a tileset's own numbers.
pub(super) enum Tileset {
    Sheet { first: u32, count: u32 },
    Collection(BTreeMap<u32, Tile>),
}

/// One file's tilesets, by the global id at which each starts.
#[derive(Default)]
pub(super) struct Numbering(Vec<(u32, Rc<Tileset>)>);

impl Tileset {
    #[inline]
    pub(super) fn tile(&self, id: u32) -> Option<Tile> {
        match self {
            Self::Sheet { first, count } => (id < *count).then(|| Tile::new(first + id)),
            Self::Collection(tiles) => tiles.get(&id).copied(),
        }
    }
}

impl Numbering {
    pub(super) fn note_origins(&self, kinds: &mut [TileKind]) {
        for (first, tileset) in &self.0 {
            let ids: Vec<_> = match &**tileset {
                Tileset::Sheet { count, .. } => (0..*count).collect(),
                Tileset::Collection(tiles) => tiles.keys().copied().collect(),
            };
            for (id, tile) in ids
                .into_iter()
                .filter_map(|id| Some((id, tileset.tile(id)?)))
            {
                kinds[tile.index() as usize].origin = first.checked_add(id).map(|_| (*first, id));
            }
        }
    }

    /// The tile that a global id means, or the number that no tileset has.
    #[inline]
    pub(super) fn tile(&self, gid: u32) -> Result<Option<Tile>, u32> {
        let (number, flagged) = Tile::split_gid(gid);
        if number == 0 {
            return Ok(None);
        }
        let tileset = self.0[..self.0.partition_point(|(first, _)| *first <= number)].last();
        tileset
            .and_then(|(first, tileset)| tileset.tile(number - first))
            .map(|tile| Some(flagged(tile)))
            .ok_or(number)
    }
}

impl Reader<'_, '_> {
    pub(super) fn numbering(
        &mut self,
        root: &Element,
        path: &AssetPath,
    ) -> Result<Numbering, Flaw> {
        let mut tilesets = Vec::new();
        for element in list(root, "tileset", "tilesets") {
            let tileset = match element.attribute("source") {
                Some(source) => self.external(element, path, source)?,
                None => Rc::new(self.tileset(element, path)?),
            };
            tilesets.push((element.get("firstgid")?.unwrap_or(1), tileset));
        }
        tilesets.sort_by_key(|(first, _)| *first);
        Ok(Numbering(tilesets))
    }

    /// The index of the whole image that `owner` names, if it names one.
    pub(super) fn whole_image(
        &mut self,
        owner: &Element,
        path: &AssetPath,
    ) -> Result<Option<usize>, Flaw> {
        let Some((source, key)) = image_source(owner)? else {
            return Ok(None);
        };
        let known = path
            .exported_sibling(source)
            .ok()
            .and_then(|path| self.images.get(&(path, key)).copied());
        if known.is_some() {
            return Ok(known);
        }
        let (path, image) = self.image(owner, path, source, key)?;
        self.images.insert((path, key), self.map.images.len());
        self.map.images.push(image.into());
        Ok(Some(self.map.images.len() - 1))
    }

    fn image(
        &mut self,
        owner: &Element,
        path: &AssetPath,
        source: &str,
        key: ColorKey,
    ) -> Result<(AssetPath, Image), Flaw> {
        let (path, mut image): (_, Image) =
            self.follow(owner.child("image").unwrap_or(owner), path, source)?;
        let keyed = image
            .pixels_mut()
            .iter_mut()
            .filter(|pixel| Some([pixel.r, pixel.g, pixel.b]) == key);
        for pixel in keyed {
            *pixel = Color::TRANSPARENT;
        }
        Ok((path, image))
    }

    fn external(
        &mut self,
        element: &Element,
        path: &AssetPath,
        source: &str,
    ) -> Result<Rc<Tileset>, Flaw> {
        if let Some(known) = path
            .exported_sibling(source)
            .ok()
            .and_then(|path| self.tilesets.get(&path))
        {
            return Ok(known.clone());
        }
        let document = self.follow_document(element, path, source)?;
        let tileset = Rc::new(
            self.tileset(&document.root, &document.path)
                .map_err(|flaw| document.locate(flaw))?,
        );
        self.tilesets.insert(document.path, tileset.clone());
        Ok(tileset)
    }

    fn tileset(&mut self, element: &Element, path: &AssetPath) -> Result<Tileset, Flaw> {
        let start = self.map.kinds.len();
        let tileset = match image_source(element)? {
            Some((source, key)) => {
                let (_, sheet) = self.image(element, path, source, key)?;
                let size = uvec2(element.need("tilewidth")?, element.need("tileheight")?);
                let margin = element.get("margin")?.unwrap_or(0);
                let spacing = element.get("spacing")?.unwrap_or(0);
                let first = self
                    .map
                    .cut_sheet(&sheet, size, margin, spacing)
                    .map_err(|error| element.flaw(error))?
                    .index();
                Tileset::Sheet {
                    first,
                    count: self.map.kinds.len() as u32 - first,
                }
            }
            None => Tileset::Collection(self.collection(element, path)?),
        };
        self.seat(element, start)?;
        for (id, details) in tile_details(element)? {
            // A sheet that has shrunk may leave details behind for tiles that it no longer has.
            let Some(tile) = tileset.tile(id) else {
                continue;
            };
            let frames = details.children("animation").flat_map(|frames| {
                if frames.attributes.is_empty() {
                    &frames.children[..]
                } else {
                    std::slice::from_ref(frames)
                }
            });
            let frame = |frame: &Element| {
                let id = frame.need("tileid")?;
                Ok((
                    tileset
                        .tile(id)
                        .ok_or_else(|| frame.flaw(format_args!("the tileset has no tile {id}")))?,
                    frame.need("duration")?,
                ))
            };
            let kind = &mut self.map.kinds[tile.index() as usize];
            kind.animation = frames.map(frame).collect::<Result<_, Flaw>>()?;
            kind.class = values::class(details).unwrap_or_default().to_owned();
            kind.properties = values::properties(details)?;
            self.outlines(details, tile)?;
        }
        self.map
            .auto_tiles
            .extend(super::wang::read(element, &tileset)?);
        for old in values::old_tile_properties(element) {
            let (id, properties) = old?;
            if let Some(tile) = tileset.tile(id) {
                self.map.kinds[tile.index() as usize].properties = properties;
            }
        }
        Ok(tileset)
    }

    fn collection(
        &mut self,
        element: &Element,
        path: &AssetPath,
    ) -> Result<BTreeMap<u32, Tile>, Flaw> {
        let mut tiles = BTreeMap::new();
        for (id, details) in tile_details(element)? {
            let Some(image) = self.whole_image(details, path)? else {
                continue;
            };
            if self.map.kinds.len() == MAX_KINDS {
                return Err(details.flaw(MapError::TooLarge("kinds of tile", MAX_KINDS)));
            }
            let size = self.map.images[image].size().as_vec2();
            let region = Rect::new(
                details.number("x", 0.0)?,
                details.number("y", 0.0)?,
                details.number("width", size.x)?,
                details.number("height", size.y)?,
            );
            tiles.insert(id, Tile::new(self.map.kinds.len() as u32));
            self.map.kinds.push(TileKind::new(image, region));
        }
        Ok(tiles)
    }

    /// Applies what a tileset says of where its tiles sit to the kinds from `start` on.
    fn seat(&mut self, element: &Element, start: usize) -> Result<(), Flaw> {
        let offset = match element.child("tileoffset") {
            Some(offset) => vec2(offset.number("x", 0.0)?, offset.number("y", 0.0)?),
            None => Vec2::ZERO,
        };
        let side = values::word(element, "objectalignment");
        let along = |near, far| {
            if side.contains(near) {
                0.0
            } else if side.contains(far) {
                1.0
            } else {
                0.5
            }
        };
        let alignment = (!side.is_empty() && side != "unspecified")
            .then(|| vec2(along("left", "right"), along("top", "bottom")));
        let cell = (values::word(element, "tilerendersize") == "grid")
            .then(|| self.map.grid.cell_size().as_vec2());
        let keep_shape = values::word(element, "fillmode") == "preserve-aspect-fit";
        for TileKind { look, .. } in &mut self.map.kinds[start..] {
            look.offset = offset;
            look.alignment = alignment;
            if let Some(cell) = cell {
                let stretch = cell / look.size.max(Vec2::ONE);
                let stretch = if keep_shape {
                    Vec2::splat(stretch.min_element())
                } else {
                    stretch
                };
                look.size *= stretch;
                look.offset = offset * stretch + (cell - look.size) * vec2(0.5, -0.5);
            }
        }
        Ok(())
    }
}

/// The image that `owner` names, and the colour in it that stands for transparency.
fn image_source(owner: &Element) -> Result<Option<(&str, ColorKey)>, Flaw> {
    let (source, key) = match owner.child("image") {
        Some(image) if image.child("data").is_some() => {
            return Err(image.flaw("images embedded in the file are not supported"));
        }
        Some(image) => (image.attribute("source"), values::color(image, "trans")?),
        None => (
            owner.attribute("image"),
            values::color(owner, "transparentcolor")?,
        ),
    };
    Ok(source
        .filter(|source| !source.is_empty())
        .map(|source| (source, key.map(|key| [key.r, key.g, key.b]))))
}

fn tile_details(tileset: &Element) -> Result<Vec<(u32, &Element)>, Flaw> {
    let mut details = Vec::new();
    for tile in list(tileset, "tile", "tiles") {
        match tile.get("id")? {
            Some(id) => details.push((id, tile)),
            // Before Tiled 1.2, JSON kept them under their numbers.
            None => details.extend(
                tile.children
                    .iter()
                    .filter_map(|tile| Some((tile.name.parse().ok()?, tile))),
            ),
        }
    }
    Ok(details)
}
