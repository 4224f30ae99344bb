//! The tiles to choose from.

use anyhow::Result;
use egui::{Sense, Stroke, StrokeKind, Ui};
use tickreel::prelude::*;
use tickreel::tiles::{Tile, TileMap};

use super::MapTools;
use super::painting::Tool;
use crate::commands::edit::documents::Documents;
use crate::commands::edit::fields;
use crate::commands::edit::toolset::{CHOSEN, ours};
use crate::commands::edit::tree::Tree;

const COLUMNS: usize = 8;
const SIDE: f32 = 28.0;

#[derive(Default)]
pub(super) struct Palette {
    /// Where the engine is to draw each tile, under the panel, and the part of the panel that shows.
    pub(super) shown: Vec<(Tile, Rect)>,
    clip: Rect,
    /// The file of the chosen tile's tileset, if it has one of its own.
    pub(super) tileset: Option<(String, Tree)>,
}

impl Palette {
    pub(super) fn forget_tileset(&mut self) {
        self.tileset = None;
    }

    pub(super) fn draw(&self, frame: &mut Frame, map: &TileMap) {
        let mut canvas = frame.canvas();
        canvas.scissor(Some(self.clip));
        for &(tile, area) in &self.shown {
            canvas.rect(area, Color::hex(0x3a3e48));
            if let Some(sprite) = map.sprite(tile) {
                canvas.sprite(sprite.size(area.size()), area.center());
            }
        }
    }
}

impl MapTools {
    pub(super) fn chosen_tile(&self) -> Option<Tile> {
        self.brush.stamp.iter().flatten().find_map(|tile| *tile)
    }

    pub(super) fn tile_palette(&mut self, ui: &mut Ui, documents: &mut Documents) -> Result<()> {
        if let Some(file) = fields::menu(ui, "Add a tileset", || {
            documents.nearby(&[".tsx", ".tsj", ".png"])
        }) {
            self.add_tileset(&file, documents)?;
        }
        let kinds = self.map.iter().flat_map(|it| it.kinds()).zip(0..);
        let tiles = Vec::from_iter(
            kinds
                .filter(|it| it.0.origin.is_some())
                .map(|it| Tile::new(it.1)),
        );
        let size = egui::vec2(COLUMNS as f32, tiles.len().div_ceil(COLUMNS) as f32) * SIDE;
        let (whole, response) = ui.allocate_exact_size(size, Sense::click());
        let chosen = self.chosen_tile();
        self.palette.clip = ours(ui.clip_rect());
        for (index, tile) in tiles.into_iter().enumerate() {
            let corner =
                whole.min + egui::vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * SIDE;
            let area = egui::Rect::from_min_size(corner, egui::Vec2::splat(SIDE));
            let own = chosen.filter(|it| it.index() == tile.index());
            if ui.is_rect_visible(area) {
                self.palette
                    .shown
                    .push((own.unwrap_or(tile), ours(area).grown(-1.0)));
            }
            if own.is_some() {
                ui.painter()
                    .rect_stroke(area, 0.0, Stroke::new(2.0, CHOSEN), StrokeKind::Inside);
            }
            if response.clicked()
                && response
                    .interact_pointer_pos()
                    .is_some_and(|it| area.contains(it))
            {
                self.brush.stamp = vec![vec![Some(tile)]];
                self.brush.terrain = None;
                if !matches!(self.brush.tool, Tool::Rectangle | Tool::Fill) {
                    self.brush.tool = Tool::Brush;
                }
            }
        }
        Ok(())
    }
}
