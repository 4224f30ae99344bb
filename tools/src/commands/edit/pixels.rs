//! A small pixel editor, for a sprite or one tile of a sheet.

use anyhow::{Result, ensure};
use egui::{Color32, ColorImage, TextureHandle, TextureOptions, Ui};
use tickreel::asset::{AssetPath, Files};
use tickreel::prelude::*;

use super::bench::{Bench, Marks, PLAIN, flood};
use super::desk::Desk;
use super::hand::{Hand, Lens};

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
    /// A file other than the desk's main one, and the corners of the part that is edited.
    part: Option<(AssetPath, [IVec2; 2])>,
    image: Option<Image>,
    texture: Option<TextureHandle>,
    tool: Tool,
    color: Option<[u8; 4]>,
    lens: Lens,
    is_changed: bool,
}

impl Pixels {
    pub(super) fn of_part(desk: &mut Desk, file: AssetPath, corners: [IVec2; 2]) -> Result<Self> {
        let mut pixels = Self {
            part: Some((file, corners)),
            ..Self::default()
        };
        pixels.read(desk).map(|()| pixels)
    }

    fn file(&self, desk: &Desk) -> AssetPath {
        self.part.as_ref().map_or(&desk.main, |it| &it.0).clone()
    }

    fn read(&mut self, desk: &mut Desk) -> Result<()> {
        let file = self.file(desk);
        let bytes = desk.bytes(&file)?;
        ensure!(
            bytes.starts_with(b"\x89PNG"),
            "{file}: only a PNG's pixels can be edited"
        );
        self.image = Some(Image::decode(&bytes).map_err(|error| file.error(error))?);
        self.texture = None;
        Ok(())
    }
}

impl Bench for Pixels {
    fn check(&self, files: &mut Files<'_>, path: &AssetPath) -> Result<()> {
        Ok(files.load::<Image>(path).map(drop)?)
    }

    fn load(&mut self, _: &mut Context, desk: &mut Desk) -> Result<()> {
        self.read(desk)
    }

    fn tools(&mut self, ui: &mut Ui, _: &mut Desk) -> Result<()> {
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

    fn work(&mut self, _: &mut Context, hand: &Hand, marks: &Marks, desk: &mut Desk) -> Result<()> {
        let file = self.file(desk);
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
        self.lens.steer(hand, area);
        let under = |at: Vec2| self.lens.to_world(at).floor().as_ivec2();
        let here = image.get(under(hand.at).as_uvec2());
        let steps = hand.before.distance(hand.at).ceil().max(1.0);
        let cells = match self.tool {
            Tool::Pencil | Tool::Eraser if hand.held => (0..=steps as u32)
                .map(|it| under(hand.before.lerp(hand.at, it as f32 / steps)))
                .collect(),
            Tool::Fill if hand.pressed => flood(under(hand.at), corners, |at| {
                image.get(at.as_uvec2()) == here
            }),
            _ => Vec::new(),
        };
        if let (Tool::Picker, true, Some(it)) = (self.tool, hand.released, here) {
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
        if !hand.held && std::mem::take(&mut self.is_changed) {
            desk.set_bytes(&file, &image.to_png()?)?;
        }

        let texture = self.texture.get_or_insert_with(|| {
            let pixels = ColorImage::from_rgba_unmultiplied(
                [size.x as usize, size.y as usize],
                image.as_rgba(),
            );
            marks
                .0
                .ctx()
                .load_texture("pixels", pixels, TextureOptions::NEAREST)
        });
        let shown = self.lens.show(area);
        let place = egui::Rect::from_min_max(marks.point(shown.min), marks.point(shown.max));
        let [from, to] =
            corners.map(|at| egui::Pos2::from((at.as_vec2() / size.as_vec2()).to_array()));
        marks
            .0
            .rect_filled(marks.0.clip_rect(), 0.0, Color32::from_gray(35));
        marks.0.rect_filled(place, 0.0, Color32::from_gray(90));
        marks.0.image(
            texture.id(),
            place,
            egui::Rect::from_min_max(from, to),
            Color32::WHITE,
        );
        marks.outline(
            self.lens
                .show(Rect::at(under(hand.at).as_vec2(), Vec2::ONE)),
            PLAIN,
        );
        Ok(())
    }

    fn hint(&self) -> &'static str {
        "The pencil replaces a pixel, alpha and all. The right button pans and the wheel zooms."
    }
}
