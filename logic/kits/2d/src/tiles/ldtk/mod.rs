//! LDtk's projects. Each level becomes a map.

mod entities;
mod layers;

use std::collections::BTreeMap;

use tickreel_logic::Property;
use tickreel_logic::asset::{AssetError, AssetPath, Files};
use tickreel_logic::draw::Color;
use tickreel_logic::kit::{Document, Element, Flaw};
use tickreel_logic::math::{UVec2, Vec2, uvec2, vec2};
use tickreel_logic::resource::{Image, MAX_TEXTURE_SIDE};

use super::placed::{MAX_MAPS, PlacedMap};
use super::tileset::MAX_KINDS;
use super::{Grid, MapData, MapError, Orientation, Tile};

pub(super) fn parse(path: &AssetPath, text: String) -> Result<Document, AssetError> {
    Document::parse_packing(path, text, Some("intGridCsv"))
}

struct Project<'a, 'f> {
    path: &'a AssetPath,
    defs: &'a Element,
    files: &'a mut Files<'f>,
    /// Each tileset that has been cut, as a map with nothing else.
    tilesets: BTreeMap<i64, Option<(MapData, Tileset)>>,
    /// The kinds of tile in all the levels so far.
    kinds: usize,
}

/// Where a tileset's tiles are, in its image and among a map's kinds.
#[derive(Clone, Copy)]
struct Tileset {
    first: u32,
    side: u32,
    padding: u32,
    step: u32,
    count: UVec2,
}

impl Tileset {
    fn tile(self, corner: Vec2) -> Option<Tile> {
        let at = corner.as_uvec2().saturating_sub(UVec2::splat(self.padding)) / self.step;
        at.cmplt(self.count)
            .all()
            .then(|| Tile::new(self.first + at.y * self.count.x + at.x))
    }
}

pub(super) fn read(
    Document { path, root, .. }: &Document,
    files: &mut Files<'_>,
) -> Result<Vec<PlacedMap>, Flaw> {
    let defs = root
        .child("defs")
        .ok_or_else(|| root.flaw("`defs` is missing"))?;
    let mut project = Project {
        path,
        defs,
        files,
        tilesets: BTreeMap::new(),
        kinds: 0,
    };
    let mut maps = Vec::new();
    for world in root.children("worlds").chain([root]) {
        let along = match world.attribute("worldLayout") {
            Some("LinearHorizontal") => Some(Vec2::X),
            Some("LinearVertical") => Some(Vec2::Y),
            _ => None,
        };
        let mut next = Vec2::ZERO;
        for level in world.children("levels") {
            if maps.len() == MAX_MAPS {
                return Err(root.flaw(format_args!("a project has at most {MAX_MAPS} levels")));
            }
            let name: String = level.need("identifier")?;
            let data = match level.attribute("externalRelPath") {
                Some(file) => {
                    let file = path.exported_sibling(file)?;
                    let document = parse(&file, project.files.load(&file)?)?;
                    project
                        .level(&document.root)
                        .map_err(|flaw| document.locate(flaw))?
                }
                None => project.level(level)?,
            };
            let own = vec2(level.number("worldX", 0.0)?, level.number("worldY", 0.0)?);
            let position = along.map_or(own, |along| next * along);
            next += data.bounds().size();
            maps.push(PlacedMap {
                name,
                position,
                data,
            });
        }
    }
    Ok(maps)
}

impl Project<'_, '_> {
    fn level(&mut self, level: &Element) -> Result<MapData, Flaw> {
        let layers = Vec::from_iter(level.children("layerInstances"));
        // The finest grid of values is the one that a game asks about.
        let mut rank = (2, 16);
        for layer in &layers {
            let order = match layer.attribute("__type") {
                Some("IntGrid") => 0,
                Some("Entities") => continue,
                _ => 1,
            };
            rank = rank.min((order, layer.need::<u16>("__gridSize")?.max(1)));
        }
        let side = u32::from(rank.1);
        let size = uvec2(level.need("pxWid")?, level.need("pxHei")?).map(|it| it.div_ceil(side));
        let mut map = MapData::new(Grid::new(Orientation::Orthogonal, UVec2::splat(side), size));
        map.background = color(level, "__bgColor");
        map.properties = entities::fields(level)?;
        if let Some(image) = level.attribute("bgRelPath") {
            log::warn!("{}: the background `{image}` is left out", self.path);
        }
        let mut placed = BTreeMap::new();
        for layer in layers.into_iter().rev() {
            let tileset = match layer.get("__tilesetDefUid")? {
                Some(uid) if placed.contains_key(&uid) => placed[&uid],
                Some(uid) => *placed
                    .entry(uid)
                    .or_insert(self.place_tileset(&mut map, uid)?),
                None => None,
            };
            layers::add(
                &mut map,
                layer,
                self.definition("layers", layer.need("layerDefUid")?)?,
                tileset,
            )?;
        }
        self.kinds += map.kinds.len();
        if self.kinds > MAX_KINDS {
            return Err(level.flaw(MapError::TooLarge(
                "kinds of tile, over all its levels",
                MAX_KINDS,
            )));
        }
        Ok(map)
    }

    fn definition(&self, list: &str, uid: i64) -> Result<&Element, Flaw> {
        let mut all = self.defs.children(list);
        let found = all.find(|it| it.get("uid").ok().flatten() == Some(uid));
        found.ok_or_else(|| {
            self.defs
                .flaw(format_args!("none of the {list} has the uid {uid}"))
        })
    }

    /// Adds a tileset's kinds to a map, which shares their images with the other levels.
    fn place_tileset(&mut self, map: &mut MapData, uid: i64) -> Result<Option<Tileset>, Flaw> {
        if !self.tilesets.contains_key(&uid) {
            let cut = self.cut_tileset(uid, map.grid)?;
            self.tilesets.insert(uid, cut);
        }
        Ok(self.tilesets[&uid].as_ref().map(|(own, tileset)| {
            let first = map.kinds.len() as u32;
            map.kinds.extend(own.kinds.iter().cloned().map(|mut kind| {
                kind.look.image += map.images.len();
                kind
            }));
            map.images.extend(own.images.iter().cloned());
            Tileset { first, ..*tileset }
        }))
    }

    fn cut_tileset(&mut self, uid: i64, grid: Grid) -> Result<Option<(MapData, Tileset)>, Flaw> {
        let entry = self.definition("tilesets", uid)?.clone();
        let Some(file) = entry.attribute("relPath") else {
            log::warn!(
                "{}: tiles that have no image file, such as LDtk's icons, are left out",
                self.path
            );
            return Ok(None);
        };
        let image = crate::sprite::first_frame(&self.path.exported_sibling(file)?, self.files)?;
        let number = |name| entry.get::<u16>(name).map(|it| u32::from(it.unwrap_or(0)));
        let side = number("tileGridSize")?.max(1);
        let padding = number("padding")?;
        let step = side + number("spacing")?;
        // LDtk counts the tiles that the image cuts short.
        let count = image
            .size()
            .map(|it| it.saturating_sub(padding * 2).div_ceil(step));
        let size = (count * step + padding).min(UVec2::splat(MAX_TEXTURE_SIDE));
        let whole = Image::from_fn(size, |at| image.get(at).unwrap_or(Color::TRANSPARENT));
        let mut own = MapData::new(grid);
        own.cut_sheet(&whole, UVec2::splat(side), padding, step - side)
            .map_err(|error| entry.flaw(error))?;
        for tag in entry.children("enumTags") {
            for id in tag
                .children("tileIds")
                .filter_map(|it| it.text.parse::<usize>().ok())
            {
                if let Some(kind) = own.kinds.get_mut(id) {
                    kind.properties
                        .set(&tag.need::<String>("enumValueId")?, Property::Bool(true));
                }
            }
        }
        for data in entry.children("customData") {
            if let Some(kind) = own.kinds.get_mut(data.need::<usize>("tileId")?) {
                kind.properties
                    .set("data", Property::Text(data.need("data")?));
            }
        }
        Ok(Some((
            own,
            Tileset {
                first: 0,
                side,
                padding,
                step,
                count,
            },
        )))
    }
}

fn color(owner: &Element, name: &str) -> Option<Color> {
    let digits = owner.attribute(name)?.strip_prefix('#')?;
    u32::from_str_radix(digits, 16).ok().map(Color::hex)
}

/// An array of two numbers.
fn pair(owner: &Element, name: &str) -> Result<Vec2, Flaw> {
    let mut numbers = owner.children(name).map(|it| it.text.parse().ok());
    let pair = numbers
        .next()
        .flatten()
        .zip(numbers.next().flatten())
        .map(Vec2::from);
    pair.filter(|it| it.is_finite())
        .ok_or_else(|| owner.flaw(format_args!("`{name}` must be two numbers")))
}
