//! What the editor asks of each kind of file.

use anyhow::Result;
use egui::{Color32, Painter, Stroke, Ui};
use tickreel::asset::{AssetPath, Files};
use tickreel::prelude::*;

use super::documents::Documents;
use super::gesture::Gesture;

pub(super) const CHOSEN: Color32 = Color32::from_rgb(255, 200, 60);
pub(super) const PLAIN: Color32 = Color32::from_rgb(120, 200, 255);

/// Something to do to whatever is selected.
pub(super) enum Order {
    SelectAll,
    Deselect,
    Delete,
    Nudge(Vec2),
    Paste(String),
}

/// The tools for one kind of file.
pub(super) trait Toolset {
    /// Fails if the game could not load the file from `files`.
    fn check(&self, files: &mut Files<'_>, path: &AssetPath) -> Result<()>;

    /// Reads the documents again.
    fn load(&mut self, cx: &mut Context, documents: &mut Documents) -> Result<()>;

    /// The left panel.
    fn tools(&mut self, ui: &mut Ui, documents: &mut Documents) -> Result<()>;

    /// The right panel.
    fn properties(&mut self, _: &mut Ui, _: &mut Documents) -> Result<()> {
        Ok(())
    }

    /// Follows the pointer in the view, and marks the view.
    fn work(
        &mut self,
        cx: &mut Context,
        gesture: &Gesture,
        overlay: &Overlay,
        documents: &mut Documents,
    ) -> Result<()>;

    fn obey(&mut self, _: Order, _: &mut Documents) -> Result<()> {
        Ok(())
    }

    /// The selection as its file has it.
    fn copy(&self) -> String {
        String::new()
    }

    /// Where a point of the game's world is in the view.
    fn project(&self, _: Vec3) -> Option<Vec2> {
        None
    }

    /// Draws the view in `area`, and anything that the panels show through.
    fn draw(&self, _: &mut Frame, _area: Rect) {}

    /// What the pointer does, for the foot of the window.
    fn hint(&self) -> &'static str;
}

/// Draws over the view, from its top left.
pub(super) struct Overlay(pub(super) Painter);

impl Overlay {
    pub(super) fn point(&self, at: Vec2) -> egui::Pos2 {
        self.0.clip_rect().min + egui::vec2(at.x, at.y)
    }

    pub(super) fn line(&self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color32) {
        self.0.line(
            points.into_iter().map(|at| self.point(at)).collect(),
            Stroke::new(width, color),
        );
    }

    pub(super) fn outline(&self, area: Rect, color: Color32) {
        self.line(area.corners().into_iter().chain([area.min]), 1.5, color);
    }

    pub(super) fn dot(&self, at: Vec2, radius: f32, color: Color32) {
        self.0.circle(
            self.point(at),
            radius,
            color,
            Stroke::new(1.0, Color32::BLACK),
        );
    }

    pub(super) fn label(&self, at: Vec2, text: &str, color: Color32) {
        let galley = self
            .0
            .layout_no_wrap(text.into(), egui::FontId::proportional(12.0), color);
        let area = egui::Align2::LEFT_BOTTOM.anchor_size(self.point(at), galley.size());
        self.0
            .rect_filled(area.expand(1.0), 2.0, Color32::from_black_alpha(170));
        self.0.galley(area.min, galley, color);
    }
}

pub(super) fn ours(area: egui::Rect) -> Rect {
    Rect::new(area.min.x, area.min.y, area.width(), area.height())
}

/// The box that two corners span.
pub(super) fn between(a: Vec2, b: Vec2) -> Rect {
    Rect {
        min: a.min(b),
        max: a.max(b),
    }
}

/// Makes a click on `item` select it, or with Shift add or drop it. A click on nothing selects nothing.
pub(super) fn pick<T: PartialEq>(chosen: &mut Vec<T>, item: Option<T>, shift: bool) {
    match item {
        Some(item) if chosen.contains(&item) => chosen.retain(|it| !shift || *it != item),
        item => {
            chosen.retain(|_| shift);
            chosen.extend(item);
        }
    }
}

/// The cells that join `start` along their sides and are `alike`, with that one.
pub(super) fn flood(
    start: IVec2,
    [min, max]: [IVec2; 2],
    alike: impl Fn(IVec2) -> bool,
) -> Vec<IVec2> {
    let size = (max - min).max(IVec2::ZERO);
    let mut seen = vec![false; size.x as usize * size.y as usize];
    let mut cells = Vec::new();
    let mut open = vec![start];
    while let Some(cell) = open.pop() {
        let at = cell - min;
        if at.min_element() >= 0
            && at.cmplt(size).all()
            && !std::mem::replace(
                &mut seen[at.y as usize * size.x as usize + at.x as usize],
                true,
            )
            && alike(cell)
        {
            cells.push(cell);
            open.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| cell + way));
        }
    }
    cells
}
