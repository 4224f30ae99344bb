//! Tiled's maps, tilesets and templates, as XML or JSON.
//!
//! The two forms differ mostly in what their lists are called, so each lookup here names both.

mod cells;
mod layers;
mod objects;
#[cfg(test)]
mod tests;
mod tilesets;
mod values;
mod wang;

use std::collections::BTreeMap;
use std::rc::Rc;

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};
use tickreel_logic::kit::{Document, Element, Flaw};
use tickreel_logic::math::{uvec2, vec2};

use self::tilesets::{Numbering, Tileset};
use super::{Grid, MapData, Orientation, Stagger};

/// A map being read.
struct Reader<'a, 'f> {
    files: &'a mut Files<'f>,
    map: MapData,
    /// External files that have been read already.
    tilesets: BTreeMap<AssetPath, Rc<Tileset>>,
    templates: BTreeMap<AssetPath, Rc<(Document, Numbering)>>,
    images: BTreeMap<(AssetPath, tilesets::ColorKey), usize>,
    /// The cells decoded so far.
    cells: usize,
    /// What has been left out.
    warnings: Vec<Flaw>,
}

impl Asset for MapData {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let document = Document::parse_packing(path, files.load(path)?, Some("data"))?;
        read(&document, files).map_err(|flaw| document.locate(flaw))
    }
}

fn read(document: &Document, files: &mut Files<'_>) -> Result<MapData, Flaw> {
    let Document { path, root, .. } = document;
    if root.name != "map" && root.attribute("orientation").is_none() {
        let is_world = root.child("defs").or(root.child("maps")).is_some();
        return Err(root.flaw(if is_world {
            "this holds several maps: read it as `WorldData`"
        } else {
            "this is not a Tiled map"
        }));
    }
    let mut map = MapData::new(grid(root)?);
    map.infinite = root.flag("infinite", false);
    map.background = values::color(root, "backgroundcolor")?;
    map.properties = values::properties(root)?;
    map.parallax_origin = vec2(
        root.number("parallaxoriginx", 0.0)?,
        root.number("parallaxoriginy", 0.0)?,
    );
    if map.grid.orientation == Orientation::Orthogonal {
        let order = values::word(root, "renderorder");
        map.reversed = [order.starts_with("left"), order.ends_with("up")];
    }
    let mut reader = Reader {
        files,
        map,
        tilesets: BTreeMap::new(),
        templates: BTreeMap::new(),
        images: BTreeMap::new(),
        cells: 0,
        warnings: Vec::new(),
    };
    let numbering = reader.numbering(root, path)?;
    numbering.note_origins(&mut reader.map.kinds);
    reader.layers(root, None, path, &numbering)?;
    for flaw in reader.warnings {
        log::warn!("{}", document.locate(flaw));
    }
    Ok(reader.map)
}

fn grid(root: &Element) -> Result<Grid, Flaw> {
    let stagger = Stagger {
        columns: values::word(root, "staggeraxis") == "x",
        even: values::word(root, "staggerindex") == "even",
    };
    let orientation = match values::word(root, "orientation").as_str() {
        "orthogonal" | "" => Orientation::Orthogonal,
        "isometric" => Orientation::Isometric,
        "staggered" => Orientation::Staggered(stagger),
        "hexagonal" => Orientation::Hexagonal(stagger, root.get("hexsidelength")?.unwrap_or(0)),
        other => {
            return Err(root.flaw(format_args!(
                "`{other}` is not orthogonal, isometric, staggered or hexagonal"
            )));
        }
    };
    let cell = uvec2(root.need("tilewidth")?, root.need("tileheight")?);
    let size = uvec2(root.need("width")?, root.need("height")?);
    let grid = Grid::new(orientation, cell, size);
    if (grid.cell_size(), grid.size()) != (cell, size) {
        return Err(root.flaw(format_args!(
            "{}x{} tiles of {}x{} are not a usable size",
            size.x, size.y, cell.x, cell.y
        )));
    }
    Ok(grid)
}

/// The children that XML calls `one` and JSON `many`.
fn list<'a>(
    parent: &'a Element,
    one: &'static str,
    many: &'static str,
) -> impl Iterator<Item = &'a Element> {
    parent
        .children
        .iter()
        .filter(move |child| child.name == one || child.name == many)
}

impl Reader<'_, '_> {
    /// Loads a file that `element`, in the file `from`, names.
    fn follow<T: Asset>(
        &mut self,
        element: &Element,
        from: &AssetPath,
        reference: &str,
    ) -> Result<(AssetPath, T), Flaw> {
        let path = from
            .exported_sibling(reference)
            .map_err(|error| element.flaw(error.cause()))?;
        let asset = self
            .files
            .load(&path)
            .map_err(|error| element.flaw(error))?;
        Ok((path, asset))
    }

    fn follow_document(
        &mut self,
        element: &Element,
        from: &AssetPath,
        reference: &str,
    ) -> Result<Document, Flaw> {
        let (path, text) = self.follow(element, from, reference)?;
        Ok(Document::parse(&path, text)?)
    }
}
