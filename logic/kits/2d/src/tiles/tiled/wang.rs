//! Tiled's Wang sets.

use tickreel_logic::kit::{Element, Flaw};

use super::list;
use super::tilesets::Tileset;
use crate::tiles::AutoTiles;

/// Sets in the form that Tiled had before 1.5 are passed over.
pub(super) fn read(element: &Element, tileset: &Tileset) -> Result<Vec<AutoTiles>, Flaw> {
    let mut sets = Vec::new();
    for holder in element.children("wangsets") {
        for set in holder
            .children("wangset")
            .chain(holder.attribute("name").map(|_| holder))
        {
            let name = |it: &Element| it.attribute("name").unwrap_or_default().to_owned();
            let terrains = Vec::from_iter(list(set, "wangcolor", "colors").map(name));
            let mut tiles = Vec::new();
            for entry in list(set, "wangtile", "wangtiles").filter(|_| !terrains.is_empty()) {
                let listed = entry
                    .attribute("wangid")
                    .into_iter()
                    .flat_map(|it| it.split(','));
                let numbers = listed.chain(entry.children("wangid").map(|it| it.text.as_str()));
                let colors: Option<Vec<u8>> = numbers.map(|it| it.trim().parse().ok()).collect();
                let colors = colors.and_then(|it| it.try_into().ok());
                let colors =
                    colors.ok_or_else(|| entry.flaw("`wangid` must be eight numbers up to 255"))?;
                tiles.extend(
                    tileset
                        .tile(entry.need("tileid")?)
                        .map(|tile| (tile, colors)),
                );
            }
            if !tiles.is_empty() {
                sets.push(AutoTiles::new(name(set), terrains, tiles));
            }
        }
    }
    Ok(sets)
}
