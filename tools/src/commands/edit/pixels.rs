//! A small pixel editor, for a sprite or one tile of a sheet.

use anyhow::{Result, ensure};
use egui::{Color32, ColorImage, TextureHandle, TextureOptions, Ui};
use tickreel::asset::{AssetPath, Files};
use tickreel::prelude::*;

use super::documents::Documents;
use super::gesture::{FlatView, Gesture};
use super::toolset::{Overlay, PLAIN, Toolset, flood};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tool {
    #[default]
    Pencil,
    Eraser,
    Fill,
    Picker,
}

#[derive(Default)]
pub(super) struct Pixels {
    /// A file other than the main one, and the corners of the part that is edited.
    part: Option<(AssetPath, [IVec2; 2])>,
    image: Option<Image>,
    texture: Option<TextureHandle>,
    tool: Tool,
    color: Option<[u8; 4]>,
    flat_view: FlatView,
    is_changed: bool,
}

impl Pixels {
    pub(super) fn of_part(
        documents: &mut Documents,
        file: AssetPath,
        corners: [IVec2; 2],
    ) -> Result<Self> {
        let mut pixels = Self {
            part: Some((file, corners)),
            ..Self::default()
        };
        pixels.read(documents).map(|()| pixels)
    }

    fn file(&self, documents: &Documents) -> AssetPath {
        self.part
            .as_ref()
            .map_or(&documents.main, |it| &it.0)
            .clone()
    }

    fn read(&mut self, documents: &mut Documents) -> Result<()> {
        let file = self.file(documents);
        let bytes = documents.bytes(&file)?;
        ensure!(
            bytes.starts_with(b"\x89PNG"),
            "{file}: only a PNG's pixels can be edited"
        );
        self.image = Some(Image::decode(&bytes).map_err(|error| file.error(error))?);
        self.texture = None;
        Ok(())
    }
}

impl Toolset for Pixels {
    fn check(&self, files: &mut Files<'_>, path: &AssetPath) -> Result<()> {
        Ok(files.load::<Image>(path).map(drop)?)
    }

    fn load(&mut self, _: &mut Context, documents: &mut Documents) -> Result<()> {
        self.read(documents)
    }

    fn tools(&mut self, ui: &mut Ui, _: &mut Documents) -> Result<()> {
        ui.horizontal(|ui| {
            for tool in [Tool::Pencil, Tool::Eraser, Tool::Fill, Tool::Picker] {
                ui.selectable_value(&mut self.tool, tool, format!("{tool:?}"));
            }
        });
        let color = self.color.get_or_insert([255; 4]);
        ui.color_edit_button_srgba_unmultiplied(color);
        for (channel, name) in color.iter_mut().zip(["red", "green", "blue", "alpha"]) {
            ui.add(egui::Slider::new(channel, 0..=255).text(name));
        }
        Ok(())
    }

    fn work(
        &mut self,
        _: &mut Context,
        gesture: &Gesture,
        overlay: &Overlay,
        documents: &mut Documents,
    ) -> Result<()> {
        let file = self.file(documents);
        let Some(image) = &mut self.image else {
            return Ok(());
        };
        let size = image.size().as_ivec2();
        let corners @ [min, max] = self.part.as_ref().map_or([IVec2::ZERO, size], |it| {
            it.1.map(|at| at.clamp(IVec2::ZERO, size))
        });
        let area = Rect {
            min: min.as_vec2(),
            max: max.as_vec2(),
        };
        self.flat_view.steer(gesture, area);
        let under = |at: Vec2| self.flat_view.to_world(at).floor().as_ivec2();
        let here = image.get(under(gesture.at).as_uvec2());
        let steps = gesture.before.distance(gesture.at).ceil().max(1.0);
        let cells = match self.tool {
            Tool::Pencil | Tool::Eraser if gesture.held => (0..=steps as u32)
                .map(|it| under(gesture.before.lerp(gesture.at, it as f32 / steps)))
                .collect(),
            Tool::Fill if gesture.pressed => flood(under(gesture.at), corners, |at| {
                image.get(at.as_uvec2()) == here
            }),
            _ => Vec::new(),
        };
        if let (Tool::Picker, true, Some(it)) = (self.tool, gesture.released, here) {
            self.color = Some([it.r, it.g, it.b, it.a]);
            self.tool = Tool::Pencil;
        }
        let [r, g, b, a] = self
            .color
            .filter(|_| self.tool != Tool::Eraser)
            .unwrap_or_default();
        for at in cells
            .into_iter()
            .filter(|at| at.cmpge(min).all() && at.cmplt(max).all())
            .map(IVec2::as_uvec2)
        {
            if image.get(at) != Some(Color::rgba(r, g, b, a)) {
                image.set(at, Color::rgba(r, g, b, a));
                self.is_changed = true;
                self.texture = None;
            }
        }
        if !gesture.held && std::mem::take(&mut self.is_changed) {
            documents.set_bytes(&file, &image.to_png()?)?;
        }

        let texture = self.texture.get_or_insert_with(|| {
            let pixels = ColorImage::from_rgba_unmultiplied(
                [size.x as usize, size.y as usize],
                image.as_rgba(),
            );
            overlay
                .0
                .ctx()
                .load_texture("pixels", pixels, TextureOptions::NEAREST)
        });
        let shown = self.flat_view.show(area);
        let place = egui::Rect::from_min_max(overlay.point(shown.min), overlay.point(shown.max));
        let [from, to] =
            corners.map(|at| egui::Pos2::from((at.as_vec2() / size.as_vec2()).to_array()));
        overlay
            .0
            .rect_filled(overlay.0.clip_rect(), 0.0, Color32::from_gray(35));
        overlay.0.rect_filled(place, 0.0, Color32::from_gray(90));
        overlay.0.image(
            texture.id(),
            place,
            egui::Rect::from_min_max(from, to),
            Color32::WHITE,
        );
        overlay.outline(
            self.flat_view
                .show(Rect::at(under(gesture.at).as_vec2(), Vec2::ONE)),
            PLAIN,
        );
        Ok(())
    }

    fn hint(&self) -> &'static str {
        "The pencil replaces a pixel, alpha and all. The right button pans and the wheel zooms."
    }
}
