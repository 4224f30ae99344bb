//! LDtk's layers: values, tiles and entities.

use std::collections::BTreeMap;

use tickreel_logic::Property;
use tickreel_logic::draw::Color;
use tickreel_logic::kit::{Element, Flaw};
use tickreel_logic::math::{Rect, UVec2, Vec2, uvec2, vec2};
use tickreel_logic::resource::Image;

use super::{Tileset, color, entities, pair};
use crate::tiles::cells::Cells;
use crate::tiles::grid::REACH;
use crate::tiles::layer::Content;
use crate::tiles::{Layer, MapData, MapError, Object, ObjectShape, Tile};

/// The most tiles on one cell that become layers of their own. A deeper pile becomes objects.
const MAX_PILE: usize = 16;
/// The most cells in a grid of values.
const MAX_VALUES: usize = 1 << 24;

pub(super) fn add(
    map: &mut MapData,
    element: &Element,
    definition: &Element,
    tileset: Option<Tileset>,
) -> Result<(), Flaw> {
    let mut layer = Layer::new(
        element.attribute("__identifier").unwrap_or_default(),
        Content::Objects(Vec::new()),
    );
    layer.visible = element.flag("visible", true);
    layer.tint = Color::WHITE.faded(element.number("__opacity", 1.0)?.min(1.0));
    layer.offset = vec2(
        element.number("__pxTotalOffsetX", 0.0)?,
        element.number("__pxTotalOffsetY", 0.0)?,
    );
    layer.parallax = 1.0
        - vec2(
            definition.number("parallaxFactorX", 0.0)?,
            definition.number("parallaxFactorY", 0.0)?,
        );
    match element.attribute("__type") {
        Some("Entities") => map.layers.push(Layer {
            content: Content::Objects(entities::read(element)?),
            ..layer.clone()
        }),
        Some("IntGrid") => {
            let content = Content::Tiles(values(map, element, definition)?);
            let visible = layer.visible && element.attribute("__tilesetDefUid").is_none();
            map.layers.push(Layer {
                content,
                visible,
                ..layer.clone()
            });
        }
        _ => {}
    }
    for content in tileset.map_or(Ok(Vec::new()), |tileset| tiles(map, element, tileset))? {
        map.layers.push(Layer {
            content,
            ..layer.clone()
        });
    }
    Ok(())
}

/// Each value becomes a kind of tile in its colour, with its name as the class.
fn values(map: &mut MapData, element: &Element, definition: &Element) -> Result<Cells, Flaw> {
    let cell = map.grid.cell_size();
    let mut kinds = BTreeMap::new();
    for value in definition.children("intGridValues") {
        let image = Image::filled(UVec2::ONE, color(value, "color").unwrap_or(Color::WHITE));
        let tile = map
            .cut_sheet(&image, UVec2::ONE, 0, 0)
            .map_err(|error| value.flaw(error))?;
        let kind = &mut map.kinds[tile.index() as usize];
        let number: u32 = value.need("value")?;
        kind.look.size = cell.as_vec2();
        kind.class = value.attribute("identifier").unwrap_or_default().into();
        kind.properties.set("value", Property::Int(number.into()));
        kinds.insert(number, tile);
    }
    let own = uvec2(element.need("__cWid")?, element.need("__cHei")?);
    let side = element.need::<u16>("__gridSize")?.max(1);
    let size = map.grid.size();
    if u64::from(own.x) * u64::from(own.y) != element.numbers.len() as u64 {
        return Err(element.flaw(format_args!(
            "`intGridCsv` must hold {}x{} values",
            own.x, own.y
        )));
    } else if size.as_vec2().max(Vec2::ONE).element_product() > MAX_VALUES as f32 {
        return Err(element.flaw(MapError::TooLarge("cells of values", MAX_VALUES)));
    }
    let mut cells = Cells::default();
    for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y))) {
        let from = at.saturating_mul(cell) / u32::from(side);
        if from.cmplt(own).all() {
            let value = element.numbers[from.y as usize * own.x as usize + from.x as usize];
            cells.set(at.as_ivec2(), kinds.get(&value).copied());
        }
    }
    Ok(cells)
}

/// Tiles that keep to the map's grid become a layer for each height in their piles, and any others objects.
fn tiles(map: &MapData, element: &Element, tileset: Tileset) -> Result<Vec<Content>, Flaw> {
    let side = Vec2::splat(tileset.side as f32);
    let mut placed = Vec::<(Vec2, Tile, f32)>::new();
    for entry in element
        .children("gridTiles")
        .chain(element.children("autoLayerTiles"))
    {
        let flips: u8 = entry.get("f")?.unwrap_or(0);
        if let Some(tile) = tileset.tile(pair(entry, "src")?) {
            placed.push((
                pair(entry, "px")?,
                tile.flipped(false, flips & 1 != 0, flips & 2 != 0),
                entry.number("a", 1.0)?,
            ));
        }
    }
    let mut piles = Vec::<Cells>::new();
    let fits = placed.iter().all(|&(at, tile, alpha)| {
        let cell = (at / side).as_ivec2();
        let height = piles.iter().take_while(|it| it.get(cell).is_some()).count();
        let is_plain = alpha >= 1.0
            && at % side == Vec2::ZERO
            && (at / side).abs().max_element() < REACH as f32;
        let fits = is_plain && side == map.grid.cell_size().as_vec2() && height < MAX_PILE;
        if fits {
            piles.resize_with(piles.len().max(height + 1), Cells::default);
            piles[height].set(cell, Some(tile));
        }
        fits
    });
    if fits {
        return Ok(piles.into_iter().map(Content::Tiles).collect());
    }
    let object = |&(at, tile, alpha): &(Vec2, Tile, f32)| Object {
        opacity: alpha.clamp(0.0, 1.0),
        ..Object::new(at, Rect::at(at, side), ObjectShape::Tile(tile))
    };
    Ok(vec![Content::Objects(placed.iter().map(object).collect())])
}
