//! Editing Tiled's maps.

mod cells;
mod layers;
mod objects;
mod painting;
mod palette;
mod properties;
mod tilesets;

use anyhow::Result;
use egui::{Color32, Ui};
use tickreel::asset::{AssetPath, Files};
use tickreel::prelude::*;
use tickreel::tiles::{LayerId, LayerKind, MapData, TileMap};

use self::objects::Objects;
use self::painting::Brush;
use self::palette::Palette;
use super::bench::{Bench, Marks, Order};
use super::desk::Desk;
use super::hand::{Hand, Lens};
use super::pixels::Pixels;
use super::tree::Tree;
pub(super) use layers::fresh;

#[derive(Default)]
pub(super) struct MapBench {
    tree: Tree,
    map: Option<TileMap>,
    /// A revision of the desk that `map` already shows, since it was painted on directly.
    painted: Option<u64>,
    layer: usize,
    lens: Lens,
    brush: Brush,
    palette: Palette,
    objects: Objects,
    new_size: Option<UVec2>,
    /// The tile whose pixels are being edited, in place of the map.
    pixels: Option<Pixels>,
}

impl MapBench {
    fn current(&self) -> Option<(LayerId, LayerKind, Vec2)> {
        let (id, layer) = self.map.as_ref()?.layers().nth(self.layer)?;
        Some((id, layer.kind(), layer.offset))
    }

    fn is_on_tiles(&self) -> bool {
        self.current().is_some_and(|it| it.1 == LayerKind::Tiles)
    }
}

impl Bench for MapBench {
    fn check(&self, files: &mut Files<'_>, path: &AssetPath) -> Result<()> {
        Ok(files.load::<MapData>(path).map(drop)?)
    }

    fn load(&mut self, cx: &mut Context, desk: &mut Desk) -> Result<()> {
        if self.painted.take() != Some(desk.revision) {
            let mut data: MapData = Files::new(&desk.source()).load(&desk.main)?;
            for id in Vec::from_iter(data.layers().map(|it| it.0)) {
                data.layer_mut(id)
                    .into_iter()
                    .for_each(|layer| layer.parallax = Vec2::ONE);
            }
            let old = self.map.replace(TileMap::new(cx, data, Sampling::NEAREST)?);
            old.map_or(Ok(()), |old| old.destroy(cx))?;
        }
        self.tree = Tree::open(desk, &desk.main.clone())?;
        self.palette.forget_tileset();
        self.layer = self
            .layer
            .min(layers::all(&self.tree).len().saturating_sub(1));
        self.pixels.as_mut().map_or(Ok(()), |it| it.load(cx, desk))
    }

    fn tools(&mut self, ui: &mut Ui, desk: &mut Desk) -> Result<()> {
        self.palette.shown.clear();
        if let Some(pixels) = &mut self.pixels {
            pixels.tools(ui, desk)?;
            self.pixels
                .take_if(|_| ui.button("Back to the map").clicked());
            return Ok(());
        }
        self.layer_list(ui, desk)?;
        ui.separator();
        if self.is_on_tiles() {
            self.brush_tools(ui);
        } else {
            self.object_tools(ui, desk);
        }
        ui.separator();
        self.tile_palette(ui, desk)
    }

    fn properties(&mut self, ui: &mut Ui, desk: &mut Desk) -> Result<()> {
        if !self.is_on_tiles() && !self.objects.chosen.is_empty() {
            return self.object_properties(ui, desk);
        }
        self.layer_properties(ui, desk)?;
        ui.separator();
        self.tile_properties(ui, desk)
    }

    fn work(
        &mut self,
        cx: &mut Context,
        hand: &Hand,
        marks: &Marks,
        desk: &mut Desk,
    ) -> Result<()> {
        if let Some(pixels) = &mut self.pixels {
            return pixels.work(cx, hand, marks, desk);
        }
        let bounds = self.map.as_ref().map(|it| it.bounds()).unwrap_or_default();
        self.lens.steer(hand, bounds);
        marks.outline(self.lens.show(bounds), Color32::GRAY);
        self.mark_objects(marks);
        if self.is_on_tiles() {
            self.paint(hand, marks, desk)
        } else {
            self.move_objects(hand, marks, desk)
        }
    }

    fn obey(&mut self, order: Order, desk: &mut Desk) -> Result<()> {
        match order {
            Order::SelectAll | Order::Nudge(_) => self.order_objects(order, desk),
            _ if self.is_on_tiles() && self.objects.chosen.is_empty() => {
                self.order_tiles(order, desk)
            }
            _ => self.order_objects(order, desk),
        }
    }

    fn copy(&self) -> String {
        if self.is_on_tiles() && self.objects.chosen.is_empty() {
            self.copy_tiles()
        } else {
            self.copy_objects()
        }
    }

    fn project(&self, point: Vec3) -> Option<Vec2> {
        self.pixels
            .is_none()
            .then(|| self.lens.to_view(point.truncate()))
    }

    fn draw(&self, frame: &mut Frame, area: Rect) {
        let Some(map) = &self.map else {
            return;
        };
        self.palette.draw(frame, map);
        frame.viewport(area, |frame| {
            frame.clear(Color::hex(0x23262f));
            let canvas = &mut frame.canvas_with(self.lens.camera());
            canvas.rect(map.bounds(), map.background.unwrap_or(Color::hex(0x30343f)));
            map.draw(canvas);
            map.draw_text(canvas, None);
        });
    }

    fn hint(&self) -> &'static str {
        match &self.pixels {
            Some(pixels) => pixels.hint(),
            None if self.is_on_tiles() => {
                "The picker takes a stamp of any size, and Paste makes one of what was copied. The right button pans and the wheel zooms."
            }
            None => {
                "Drag to move or to select several, and Shift adds. The right button pans and the wheel zooms."
            }
        }
    }
}
