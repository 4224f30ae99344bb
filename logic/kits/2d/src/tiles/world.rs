//! Several maps, each in its place.

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};
use tickreel_logic::kit::{Document, Flaw};
use tickreel_logic::math::{Vec2, vec2};

use super::ldtk;
use super::placed::{MAX_MAPS, PlacedMap};

/// The maps of a Tiled `.world` or the levels of an LDtk project, all of which are read with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorldData {
    /// In the order of the file.
    pub maps: Vec<PlacedMap>,
}

impl WorldData {
    /// The map of a name.
    pub fn named(&self, name: &str) -> Option<&PlacedMap> {
        self.maps.iter().find(|it| it.name == name)
    }

    /// The first map that covers a point of the world.
    pub fn at(&self, point: Vec2) -> Option<&PlacedMap> {
        self.maps
            .iter()
            .find(|it| it.data.bounds().contains(point - it.position))
    }
}

impl Asset for WorldData {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let document = ldtk::parse(path, files.load(path)?)?;
        let is_ldtk = document.root.child("defs").is_some();
        let maps = if is_ldtk {
            ldtk::read(&document, files)
        } else {
            tiled(&document, files)
        };
        Ok(Self {
            maps: maps.map_err(|flaw| document.locate(flaw))?,
        })
    }
}

fn tiled(
    Document { path, root, .. }: &Document,
    files: &mut Files<'_>,
) -> Result<Vec<PlacedMap>, Flaw> {
    if let Some(patterns) = root.child("patterns") {
        return Err(patterns.flaw("maps are not looked for by pattern: list them under `maps`"));
    } else if root.child("maps").is_none() && root.attribute("type") != Some("world") {
        return Err(root.flaw("this is neither a Tiled world nor an LDtk project"));
    } else if root.children("maps").count() > MAX_MAPS {
        return Err(root.flaw(format_args!("a world has at most {MAX_MAPS} maps")));
    }
    let maps = root.children("maps").map(|map| {
        let name: String = map.need("fileName")?;
        Ok(PlacedMap {
            position: vec2(map.number("x", 0.0)?, map.number("y", 0.0)?),
            data: files.load(&path.exported_sibling(&name)?)?,
            name,
        })
    });
    maps.collect()
}
