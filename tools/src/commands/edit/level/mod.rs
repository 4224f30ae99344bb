//! Editing 3D levels.

mod handles;
mod lines;
mod viewpoint;

use anyhow::{Result, ensure};
use egui::{DragValue, Ui};
use tickreel::asset::{AssetPath, Files};
use tickreel::draw::Shadows;
use tickreel::level::{Level, LevelData};
use tickreel::model::Models;
use tickreel::prelude::*;

use self::handles::{Drag, Mode};
use self::lines::{Line, MODELS};
use self::viewpoint::Viewpoint;
use super::documents::Documents;
use super::fields;
use super::gesture::Gesture;
use super::toolset::{Order, Overlay, Toolset, pick};
use super::tree::{Splice, Tree};

pub(super) const FRESH: &str = "ambient 0.4 0.4 0.45\nlight -0.4 -1 -0.6 0.7 0.7 0.65\n";

#[derive(Default)]
pub(super) struct LevelTools {
    /// Only its text is of use.
    file: Tree,
    lines: Vec<Line>,
    models: Models,
    level: Option<Level>,
    viewpoint: Viewpoint,
    /// Places among `lines`.
    chosen: Vec<usize>,
    /// The start of the line that a click adds.
    placing: Option<String>,
    mode: Mode,
    grip: Option<Drag>,
}

impl LevelTools {
    fn chosen(&self) -> impl Iterator<Item = &Line> {
        self.chosen
            .iter()
            .filter_map(|&index| self.lines.get(index))
    }

    fn commit(&self, documents: &mut Documents, splices: Vec<Splice>) -> Result<()> {
        self.file
            .commit(documents, &documents.main.clone(), splices)
    }

    /// Adds lines at the end, and chooses them.
    fn add(&mut self, documents: &mut Documents, new: &str) -> Result<()> {
        let text = &self.file.text;
        let end = self.file.line_end();
        let first = if text.is_empty() || text.ends_with(['\n', '\r']) {
            ""
        } else {
            end
        };
        let added = String::from_iter(
            [first.into()]
                .into_iter()
                .chain(new.lines().map(|it| format!("{it}{end}"))),
        );
        self.chosen = (self.lines.len()..).take(lines::read(new).len()).collect();
        self.commit(documents, vec![Splice(text.len()..text.len(), Some(added))])
    }
}

impl Toolset for LevelTools {
    fn check(&self, files: &mut Files<'_>, path: &AssetPath) -> Result<()> {
        Ok(files.load::<LevelData>(path).map(drop)?)
    }

    fn load(&mut self, cx: &mut Context, documents: &mut Documents) -> Result<()> {
        self.level = Some(Level::read(cx, &mut self.models, documents.main.as_str())?);
        self.file.text = documents.text(&documents.main.clone())?;
        self.lines = lines::read(&self.file.text);
        self.chosen.retain(|&index| index < self.lines.len());
        Ok(())
    }

    fn tools(&mut self, ui: &mut Ui, documents: &mut Documents) -> Result<()> {
        ui.horizontal_wrapped(|ui| {
            for mode in [Mode::Move, Mode::Turn, Mode::Scale] {
                if ui
                    .selectable_label(
                        self.placing.is_none() && self.mode == mode,
                        format!("{mode:?}"),
                    )
                    .clicked()
                {
                    (self.mode, self.placing) = (mode, None);
                }
            }
            for (command, label) in [("box", "Box"), ("spawn", "Spawn")] {
                ui.selectable_value(&mut self.placing, Some(command.into()), label);
            }
        });
        let title = self
            .placing
            .as_deref()
            .and_then(|it| it.strip_prefix("object "))
            .unwrap_or("Place a model");
        if let Some(model) = fields::menu(ui, title, || documents.nearby(&MODELS)) {
            self.placing = Some(if model.contains([' ', '#']) {
                format!("object \"{model}\"")
            } else {
                format!("object {model}")
            });
        }
        for line in FRESH.lines() {
            let command = line.split(' ').next().unwrap_or_default();
            if self.lines.iter().all(|it| it.command != command)
                && ui.button(format!("Add {command}")).clicked()
            {
                self.add(documents, line)?;
            }
        }
        ui.separator();
        for (index, line) in self.lines.iter().enumerate() {
            if ui
                .selectable_label(
                    self.chosen.contains(&index),
                    format!("{} {}", line.command, line.model),
                )
                .clicked()
            {
                pick(
                    &mut self.chosen,
                    Some(index),
                    ui.input(|it| it.modifiers.shift),
                );
            }
        }
        Ok(())
    }

    fn properties(&mut self, ui: &mut Ui, documents: &mut Documents) -> Result<()> {
        let Some(line) = self.chosen().next() else {
            return Ok(());
        };
        ui.strong(format!("{} {}", line.command, line.model));
        let mut numbers = line.numbers.clone();
        for (group, &(name, _)) in numbers.chunks_mut(3).zip(line.groups) {
            ui.label(name);
            let speed = if name == "rotation" { 1.0 } else { 0.02 };
            ui.horizontal(|ui| {
                group
                    .iter_mut()
                    .for_each(|it| _ = ui.add(DragValue::new(it).speed(speed)))
            });
        }
        self.commit(documents, line.set(&numbers))
    }

    fn work(
        &mut self,
        _: &mut Context,
        gesture: &Gesture,
        overlay: &Overlay,
        documents: &mut Documents,
    ) -> Result<()> {
        self.steer(gesture);
        self.mark(overlay);
        let Some(start) = self.placing.clone() else {
            return self.handle(gesture, overlay, documents);
        };
        let Some(mut point) = self.surface(gesture.at, &[]).filter(|_| gesture.hovers) else {
            return Ok(());
        };
        point = vec3(
            gesture.snap(point.x, handles::STEP),
            point.y,
            gesture.snap(point.z, handles::STEP),
        );
        self.project(point)
            .into_iter()
            .for_each(|at| overlay.dot(at, 4.0, super::toolset::CHOSEN));
        let (lift, rest) = if start == "box" {
            (0.5, " 0.5 0.5 0.5")
        } else {
            (0.0, "")
        };
        let place = (point + Vec3::Y * lift)
            .to_array()
            .map(lines::spell)
            .join(" ");
        if gesture.pressed {
            self.add(documents, &format!("{start} {place}{rest}"))
        } else {
            Ok(())
        }
    }

    fn obey(&mut self, order: Order, documents: &mut Documents) -> Result<()> {
        let shifted = |line: &Line, by: Vec2| {
            line.set(&line.with(0, line.group(0) + vec3(by.x, 0.0, by.y) * handles::STEP))
        };
        let mut splices = Vec::new();
        match order {
            Order::SelectAll => {
                self.chosen = (0..self.lines.len())
                    .filter(|&it| self.lines[it].has_place())
                    .collect()
            }
            Order::Deselect => (self.chosen, self.placing) = (Vec::new(), None),
            Order::Nudge(by) => splices.extend(
                self.chosen()
                    .filter(|it| it.has_place())
                    .flat_map(|it| shifted(it, by)),
            ),
            Order::Delete => {
                splices.extend(
                    self.chosen()
                        .map(|it| Splice(it.whole.clone(), Some(String::new()))),
                );
                self.chosen.clear();
            }
            Order::Paste(text) => {
                let new = lines::read(&text);
                ensure!(!new.is_empty(), "there are no lines of a level to add");
                let beside = new
                    .iter()
                    .filter(|it| it.has_place())
                    .flat_map(|it| shifted(it, Vec2::X));
                return self.add(
                    documents,
                    &Tree {
                        text,
                        ..Tree::default()
                    }
                    .spliced(beside),
                );
            }
        }
        self.commit(documents, splices)
    }

    fn copy(&self) -> String {
        self.chosen()
            .map(|it| format!("{}\n", &self.file.text[it.span.clone()]))
            .collect()
    }

    fn project(&self, point: Vec3) -> Option<Vec2> {
        self.viewpoint.camera().project(point, self.viewpoint.size)
    }

    fn draw(&self, frame: &mut Frame, area: Rect) {
        frame.viewport(area, |frame| {
            frame.clear(Color::hex(0x39404f));
            let mut scene = frame.scene(self.viewpoint.camera());
            self.viewpoint.draw_grid(&mut scene);
            if let Some(level) = &self.level {
                scene.light(level.data().light);
                scene.shadows(Shadows::around(
                    self.viewpoint.camera().target,
                    self.viewpoint.distance.max(1.0),
                ));
                level
                    .objects()
                    .for_each(|(model, place)| model.draw(&mut scene, place));
            }
        });
    }

    fn hint(&self) -> &'static str {
        "Drag a thing over what is under it, or by a handle. The right button turns the view, the middle one pans and the wheel zooms."
    }
}
