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
use super::documents::Documents;
use super::gesture::{FlatView, Gesture};
use super::pixels::Pixels;
use super::toolset::{Order, Overlay, Toolset};
use super::tree::Tree;
pub(super) use layers::fresh;

#[derive(Default)]
pub(super) struct MapTools {
    tree: Tree,
    map: Option<TileMap>,
    /// A revision of the documents that `map` already shows, since it was painted on directly.
    painted: Option<u64>,
    layer: usize,
    flat_view: FlatView,
    brush: Brush,
    palette: Palette,
    objects: Objects,
    new_size: Option<UVec2>,
    /// The tile whose pixels are being edited, in place of the map.
    pixels: Option<Pixels>,
}

impl MapTools {
    fn current(&self) -> Option<(LayerId, LayerKind, Vec2)> {
        let (id, layer) = self.map.as_ref()?.layers().nth(self.layer)?;
        Some((id, layer.kind(), layer.offset))
    }

    fn is_on_tiles(&self) -> bool {
        self.current().is_some_and(|it| it.1 == LayerKind::Tiles)
    }
}

impl Toolset for MapTools {
    fn check(&self, files: &mut Files<'_>, path: &AssetPath) -> Result<()> {
        Ok(files.load::<MapData>(path).map(drop)?)
    }

    fn load(&mut self, cx: &mut Context, documents: &mut Documents) -> Result<()> {
        if self.painted.take() != Some(documents.revision) {
            let mut data: MapData = Files::new(&documents.source()).load(&documents.main)?;
            for id in Vec::from_iter(data.layers().map(|it| it.0)) {
                data.layer_mut(id)
                    .into_iter()
                    .for_each(|layer| layer.parallax = Vec2::ONE);
            }
            let old = self.map.replace(TileMap::new(cx, data, Sampling::NEAREST)?);
            old.map_or(Ok(()), |old| old.destroy(cx))?;
        }
        self.tree = Tree::open(documents, &documents.main.clone())?;
        self.palette.forget_tileset();
        self.layer = self
            .layer
            .min(layers::all(&self.tree).len().saturating_sub(1));
        self.pixels
            .as_mut()
            .map_or(Ok(()), |it| it.load(cx, documents))
    }

    fn tools(&mut self, ui: &mut Ui, documents: &mut Documents) -> Result<()> {
        self.palette.shown.clear();
        if let Some(pixels) = &mut self.pixels {
            pixels.tools(ui, documents)?;
            self.pixels
                .take_if(|_| ui.button("Back to the map").clicked());
            return Ok(());
        }
        self.layer_list(ui, documents)?;
        ui.separator();
        if self.is_on_tiles() {
            self.brush_tools(ui);
        } else {
            self.object_tools(ui, documents);
        }
        ui.separator();
        self.tile_palette(ui, documents)
    }

    fn properties(&mut self, ui: &mut Ui, documents: &mut Documents) -> Result<()> {
        if !self.is_on_tiles() && !self.objects.chosen.is_empty() {
            return self.object_properties(ui, documents);
        }
        self.layer_properties(ui, documents)?;
        ui.separator();
        self.tile_properties(ui, documents)
    }

    fn work(
        &mut self,
        cx: &mut Context,
        gesture: &Gesture,
        overlay: &Overlay,
        documents: &mut Documents,
    ) -> Result<()> {
        if let Some(pixels) = &mut self.pixels {
            return pixels.work(cx, gesture, overlay, documents);
        }
        let bounds = self.map.as_ref().map(|it| it.bounds()).unwrap_or_default();
        self.flat_view.steer(gesture, bounds);
        overlay.outline(self.flat_view.show(bounds), Color32::GRAY);
        self.mark_objects(overlay);
        if self.is_on_tiles() {
            self.paint(gesture, overlay, documents)
        } else {
            self.move_objects(gesture, overlay, documents)
        }
    }

    fn obey(&mut self, order: Order, documents: &mut Documents) -> Result<()> {
        match order {
            Order::SelectAll | Order::Nudge(_) => self.order_objects(order, documents),
            _ if self.is_on_tiles() && self.objects.chosen.is_empty() => {
                self.order_tiles(order, documents)
            }
            _ => self.order_objects(order, documents),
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
            .then(|| self.flat_view.to_view(point.truncate()))
    }

    fn draw(&self, frame: &mut Frame, area: Rect) {
        let Some(map) = &self.map else {
            return;
        };
        self.palette.draw(frame, map);
        frame.viewport(area, |frame| {
            frame.clear(Color::hex(0x23262f));
            let canvas = &mut frame.canvas_with(self.flat_view.camera());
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
