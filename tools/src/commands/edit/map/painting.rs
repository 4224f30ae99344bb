//! The tools that put tiles on a layer.

use anyhow::{Context, Result};
use egui::{ComboBox, Ui};
use tickreel::prelude::*;
use tickreel::tiles::{LayerId, MapData, Tile};

use super::cells::{Cells, Painted, is_infinite};
use super::{MapTools, layers};
use crate::commands::edit::documents::Documents;
use crate::commands::edit::gesture::Gesture;
use crate::commands::edit::toolset::{CHOSEN, Order, Overlay, PLAIN, flood};

/// The most cells that one rectangle covers.
const MAX_AREA: i64 = 1 << 22;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Tool {
    #[default]
    Brush,
    Rectangle,
    Fill,
    Eraser,
    Picker,
    Select,
}

#[derive(Default)]
pub(super) struct Brush {
    pub(super) tool: Tool,
    /// Rows of tiles.
    pub(super) stamp: Vec<Vec<Option<Tile>>>,
    /// A Wang set and one of its terrains, in place of the stamp.
    pub(super) terrain: Option<(usize, u8)>,
    /// The first and last cells that are selected.
    area: Option<[IVec2; 2]>,
    /// What the map shows and its text does not have yet.
    painted: Painted,
}

/// A tile as the file has it.
pub(super) fn gid(map: &MapData, tile: Option<Tile>) -> Option<u32> {
    let Some(tile) = tile else {
        return Some(0);
    };
    let (first, id) = map.kind(tile)?.origin?;
    let [diagonal, x, y] = tile.flips().map(u32::from);
    Some((first + id) | x << 31 | y << 30 | diagonal << 29)
}

fn cells([min, max]: [IVec2; 2]) -> impl Iterator<Item = IVec2> {
    let fits = i64::from(max.x - min.x + 1) * i64::from(max.y - min.y + 1) <= MAX_AREA;
    (min.y..=max.y)
        .filter(move |_| fits)
        .flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)))
}

fn stamp_of(map: &MapData, layer: LayerId, area: [IVec2; 2]) -> Vec<Vec<Option<Tile>>> {
    let tiles = Vec::from_iter(cells(area).map(|cell| map.get(layer, cell)));
    tiles
        .chunks((area[1].x - area[0].x + 1) as usize)
        .map(Vec::from)
        .collect()
}

impl Brush {
    fn size(&self) -> IVec2 {
        ivec2(
            self.stamp.first().map_or(0, Vec::len) as i32,
            self.stamp.len() as i32,
        )
        .max(IVec2::ONE)
    }

    /// Mirrors the stamp in its diagonal, left to right, or top to bottom.
    fn flip(&mut self, axis: usize) {
        match axis {
            0 => {
                self.stamp = (0..self.size().x as usize)
                    .map(|x| self.stamp.iter().map(|row| row[x]).collect())
                    .collect()
            }
            1 => self.stamp.iter_mut().for_each(|row| row.reverse()),
            _ => self.stamp.reverse(),
        }
        for tile in self.stamp.iter_mut().flatten().flatten() {
            let mut flips = tile.flips();
            flips[axis] ^= true;
            if axis == 0 {
                flips.swap(1, 2);
            }
            *tile = tile.flipped(flips[0], flips[1], flips[2]);
        }
    }
}

impl MapTools {
    pub(super) fn brush_tools(&mut self, ui: &mut Ui) {
        let brush = &mut self.brush;
        ui.horizontal_wrapped(|ui| {
            for tool in [
                Tool::Brush,
                Tool::Rectangle,
                Tool::Fill,
                Tool::Eraser,
                Tool::Picker,
                Tool::Select,
            ] {
                ui.selectable_value(&mut brush.tool, tool, format!("{tool:?}"));
            }
            for (label, axes) in [("Mirror", &[1][..]), ("Flip", &[2]), ("Turn", &[0, 1])] {
                if ui.button(label).clicked() && !brush.stamp.is_empty() {
                    axes.iter().for_each(|&axis| brush.flip(axis));
                }
            }
        });
        let sets = self.map.as_ref().map_or(&[][..], |it| it.auto_tiles());
        let chosen = brush
            .terrain
            .and_then(|(set, terrain)| sets.get(set)?.terrains().get(usize::from(terrain)));
        if !sets.is_empty() {
            ComboBox::from_id_salt("terrain")
                .selected_text(chosen.map_or("Auto-tile with", String::as_str))
                .show_ui(ui, |ui| {
                    for (index, set) in sets.iter().enumerate() {
                        for (name, terrain) in set.terrains().iter().zip(0..u8::MAX) {
                            ui.selectable_value(
                                &mut brush.terrain,
                                Some((index, terrain)),
                                format!("{}: {name}", set.name()),
                            );
                        }
                    }
                });
        }
    }

    pub(super) fn paint(
        &mut self,
        gesture: &Gesture,
        overlay: &Overlay,
        documents: &mut Documents,
    ) -> Result<()> {
        let (Some((layer, _, offset)), Some(map)) = (self.current(), &self.map) else {
            return Ok(());
        };
        let grid = map.grid();
        let under = |at: Vec2| grid.cell_at(self.flat_view.to_world(at) - offset);
        let here = under(gesture.at);
        let start = if gesture.held {
            under(gesture.start)
        } else {
            here
        };
        let area = [start.min(here), start.max(here)];
        let is_stamp = self.brush.tool == Tool::Brush && self.brush.terrain.is_none();
        let reach = if is_stamp {
            self.brush.size() - 1
        } else {
            IVec2::ZERO
        };
        let is_freehand = matches!(self.brush.tool, Tool::Brush | Tool::Eraser | Tool::Fill);
        let pointed = Some(if is_freehand {
            [here, here + reach]
        } else {
            area
        })
        .filter(|_| gesture.hovers);
        for ([min, max], color) in pointed
            .map(|it| (it, PLAIN))
            .into_iter()
            .chain(self.brush.area.map(|it| (it, CHOSEN)))
        {
            let corners =
                [min, max, ivec2(min.x, max.y), ivec2(max.x, min.y)].map(|cell| grid.rect(cell));
            overlay.outline(
                self.flat_view.show(
                    corners
                        .into_iter()
                        .fold(corners[0], Rect::union)
                        .moved(offset),
                ),
                color,
            );
        }
        if gesture.pressed {
            self.objects.chosen.clear();
        }
        match self.brush.tool {
            Tool::Brush | Tool::Eraser if gesture.held => {
                let steps = gesture.before.distance(gesture.at).ceil().max(1.0);
                let mut path = Vec::from_iter(
                    (0..=steps as u32)
                        .map(|it| under(gesture.before.lerp(gesture.at, it as f32 / steps))),
                );
                path.dedup();
                for corner in path {
                    self.put(
                        layer,
                        cells([corner, corner + reach]),
                        corner,
                        self.brush.tool == Tool::Eraser,
                    )?;
                }
            }
            Tool::Rectangle if gesture.released => self.put(layer, cells(area), area[0], false)?,
            Tool::Fill if gesture.pressed => {
                let bounds = map.bounds();
                let whole = match is_infinite(&self.tree) {
                    true => [
                        grid.cell_at(bounds.min).max(here - 1024),
                        grid.cell_at(bounds.max).min(here + 1024),
                    ],
                    false => [IVec2::ZERO, grid.size().as_ivec2()],
                };
                let joined = flood(here, whole, |cell| {
                    map.get(layer, cell) == map.get(layer, here)
                });
                self.put(layer, joined.into_iter(), here, false)?;
            }
            Tool::Picker if gesture.released => {
                self.brush = Brush {
                    stamp: stamp_of(map, layer, area),
                    ..Brush::default()
                };
            }
            Tool::Select if gesture.released => self.brush.area = Some(area),
            _ => {}
        }
        if gesture.held && !gesture.released {
            Ok(())
        } else {
            self.write_painted(documents)
        }
    }

    /// Changes the map that is shown. The stamp repeats from `origin`.
    fn put(
        &mut self,
        layer: LayerId,
        cells: impl Iterator<Item = IVec2>,
        origin: IVec2,
        erases: bool,
    ) -> Result<()> {
        let Self {
            map: Some(map),
            brush,
            tree,
            ..
        } = self
        else {
            return Ok(());
        };
        anyhow::ensure!(
            erases || brush.terrain.is_some() || !brush.stamp.is_empty(),
            "choose a tile in the palette first"
        );
        let size = map.grid().size();
        let is_endless = is_infinite(tree);
        let terrain = brush
            .terrain
            .and_then(|(set, it)| Some((map.auto_tiles().get(set)?.clone(), it)))
            .filter(|_| !erases);
        for cell in cells.filter(|it| is_endless || it.as_uvec2().cmplt(size).all()) {
            let reach = i32::from(terrain.is_some());
            let near = Vec::from_iter(
                self::cells([cell - reach, cell + reach]).map(|it| (it, map.get(layer, it))),
            );
            let at = (cell - origin).rem_euclid(brush.size());
            match (
                &terrain,
                brush
                    .stamp
                    .get(at.y as usize)
                    .and_then(|row| row[at.x as usize]),
            ) {
                (Some((set, terrain)), _) => set.paint(map, layer, cell, Some(*terrain))?,
                (None, _) if erases => _ = map.set(layer, cell, None)?,
                (None, Some(tile)) if gid(map, Some(tile)).is_some() => {
                    _ = map.set(layer, cell, Some(tile))?
                }
                (None, _) => {}
            }
            for (cell, _) in near.into_iter().filter(|it| map.get(layer, it.0) != it.1) {
                brush
                    .painted
                    .extend(gid(map, map.get(layer, cell)).map(|gid| ((cell.y, cell.x), gid)));
            }
        }
        Ok(())
    }

    fn write_painted(&mut self, documents: &mut Documents) -> Result<()> {
        let painted = std::mem::take(&mut self.brush.painted);
        if !painted.is_empty() {
            let layer = *layers::all(&self.tree)
                .get(self.layer)
                .context("the layer is gone")?;
            self.tree.commit(
                documents,
                &documents.main.clone(),
                Cells::of(&self.tree, layer).paint(&painted)?,
            )?;
            self.painted = Some(documents.revision);
        }
        Ok(())
    }

    pub(super) fn copy_tiles(&self) -> String {
        let (Some((layer, ..)), Some(map), Some(area)) =
            (self.current(), &self.map, self.brush.area)
        else {
            return String::new();
        };
        let row = |row: Vec<_>| {
            Vec::from_iter(
                row.into_iter()
                    .map(|tile| gid(map, tile).unwrap_or(0).to_string()),
            )
            .join(",")
        };
        Vec::from_iter(stamp_of(map, layer, area).into_iter().map(row)).join("\n")
    }

    pub(super) fn order_tiles(&mut self, order: Order, documents: &mut Documents) -> Result<()> {
        let (Some((layer, ..)), Some(map)) = (self.current(), &self.map) else {
            return Ok(());
        };
        match (order, self.brush.area) {
            (Order::Delete, Some(area)) => self.put(layer, cells(area), area[0], true)?,
            (Order::Paste(text), _) => {
                let all = (0..map.kinds().len() as u32).map(Tile::new);
                let known = std::collections::BTreeMap::from_iter(
                    all.filter_map(|it| Some((gid(map, Some(it))?, it))),
                );
                let tile = |gid: u32| {
                    Some(known.get(&(gid << 4 >> 4))?.flipped(
                        gid >> 29 & 1 == 1,
                        gid >> 31 == 1,
                        gid >> 30 & 1 == 1,
                    ))
                };
                let row = |row: &str| {
                    row.split(',')
                        .map(|it| it.trim().parse().ok().map(tile))
                        .collect()
                };
                let stamp: Option<Vec<Vec<_>>> = text.lines().map(row).collect();
                let stamp = stamp.filter(|rows| rows.iter().all(|it| it.len() == rows[0].len()));
                self.brush = Brush {
                    stamp: stamp.context("the clipboard holds no tiles")?,
                    ..Brush::default()
                };
            }
            _ => self.brush.area = None,
        }
        self.write_painted(documents)
    }
}
