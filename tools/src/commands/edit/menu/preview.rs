//! A menu as the game would show it, on a screen of any size.

use anyhow::Result;
use egui::{ComboBox, DragValue};
use tickreel::locale::Locale;
use tickreel::prelude::*;
use tickreel::ui::{Ui, WidgetId};

use super::rows;
use crate::commands::edit::documents::Documents;
use crate::commands::edit::tree::Tree;

pub(super) struct Preview {
    ui: Ui,
    page: Option<WidgetId>,
    target: Option<Texture>,
    size: UVec2,
    /// What the game gives to `Ui::reference`, if it does.
    reference: Option<UVec2>,
}

impl Default for Preview {
    fn default() -> Self {
        Self {
            ui: Ui::new(),
            page: None,
            target: None,
            size: uvec2(720, 480),
            reference: None,
        }
    }
}

impl Preview {
    /// Shows a copy of the scene in which each widget is named after its row, so that it can be found.
    pub(super) fn load(
        &mut self,
        cx: &mut Context,
        documents: &Documents,
        tree: &Tree,
    ) -> Result<()> {
        let rows = rows(tree);
        let widgets = rows.iter().enumerate().filter(|it| it.1.depth > 0);
        let named = tree
            .spliced(widgets.map(|(index, row)| {
                tree.set(row.node, "name", &index.to_string().as_str().into())
            }));
        let copy = documents.main.sibling("~preview.xml")?;
        documents.lend(&copy, named.into());
        if let Some(page) = self.page {
            return Ok(self.ui.reread_scene(cx, page, copy.as_str())?);
        }
        let page = *self.page.insert(self.ui.read_scene(cx, copy.as_str())?);
        self.ui.show(page);
        let files = documents.nearby(&["/messages.ftl"]);
        let places = Vec::from_iter(
            files
                .iter()
                .filter_map(|it| it.rsplit_once('/')?.0.rsplit_once('/')),
        );
        if let Some(&(folder, _)) = places.first() {
            let mut tags = Vec::from_iter(places.iter().filter(|it| it.0 == folder).map(|it| it.1));
            tags.sort_by_key(|tag| !tag.starts_with("en"));
            self.ui.set_locale(Locale::read(
                cx,
                documents.main.sibling(folder)?.as_str(),
                &tags,
            )?);
        }
        Ok(())
    }

    /// Says whether the screen has changed.
    pub(super) fn controls(&mut self, ui: &mut egui::Ui) -> bool {
        let before = (self.size, self.reference);
        let sides = |ui: &mut egui::Ui, size: &mut UVec2| {
            ui.add(DragValue::new(&mut size.x).range(64..=4096));
            ui.add(DragValue::new(&mut size.y).range(64..=4096));
        };
        ui.horizontal(|ui| {
            ui.label("Screen");
            sides(ui, &mut self.size);
            if ui.button("Turn").clicked() {
                self.size = uvec2(self.size.y, self.size.x);
            }
        });
        ui.horizontal(|ui| {
            let mut scales = self.reference.is_some();
            ui.checkbox(&mut scales, "Reference");
            self.reference = scales.then(|| self.reference.unwrap_or(self.size));
            self.reference.iter_mut().for_each(|size| sides(ui, size));
        });
        ui.horizontal(|ui| {
            if let (true, Some(page)) = (ui.button("Enter").clicked(), self.page) {
                self.ui.hide();
                self.ui.show(page);
            }
            if ui.button("Leave").clicked() {
                self.ui.hide();
            }
            if let Some(locale) = self.ui.locale_mut() {
                let mut tag = locale.language().to_owned();
                ComboBox::from_id_salt("language")
                    .selected_text(&tag)
                    .show_ui(ui, |ui| {
                        locale
                            .languages()
                            .for_each(|it| _ = ui.selectable_value(&mut tag, it.into(), it));
                    });
                locale.set_language(&tag);
            }
        });
        let changed = before != (self.size, self.reference);
        if changed {
            self.ui = std::mem::take(&mut self.ui)
                .reference(self.reference.unwrap_or(self.size).as_vec2());
        }
        changed
    }

    pub(super) fn screen(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size.as_vec2())
    }

    /// Pixels of the screen for each of the scene's units, with x negative if its language mirrors it.
    pub(super) fn scale(&self) -> Vec2 {
        self.ui.scale()
    }

    /// Where a row's widget is, if it is in a `Config` that shows.
    pub(super) fn area(&self, row: usize) -> Option<Rect> {
        let id = self.ui.find(self.page?, &row.to_string()).ok()?;
        self.ui.is_placed(id).then(|| self.ui.area(id))
    }

    pub(super) fn tick(&mut self, cx: &mut Context) -> Result<()> {
        match self.target {
            Some(target) if cx.texture_size(target)? == self.size => {}
            Some(target) => cx.resize_target(target, self.size)?,
            None => self.target = Some(cx.target(self.size, Sampling::LINEAR)?),
        }
        cx.on_stage(self.size.as_vec2(), |cx| self.ui.play(cx));
        Ok(())
    }

    pub(super) fn draw(&self, frame: &mut Frame, area: Rect, camera: Camera2d) {
        let Some(target) = self.target else {
            return;
        };
        frame.target(target, |frame| {
            frame.clear(Color::hex(0x2c3140));
            self.ui.draw(frame);
        });
        frame.viewport(area, |frame| {
            frame.clear(Color::hex(0x121212));
            frame
                .canvas_with(camera)
                .sprite(target, self.screen().center());
        });
    }
}
