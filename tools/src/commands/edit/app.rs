//! The editor's window, and what is the same for every kind of file.

use anyhow::{Context as _, Result, ensure};
use egui::{Button, CentralPanel, Color32, Panel, ScrollArea, Sense, Ui};
use tickreel::asset::{AssetPath, Files};
use tickreel::input::Stroke;
use tickreel::prelude::*;

use super::documents::Documents;
use super::gesture::Gesture;
use super::recovery;
use super::toolset::{Order, Overlay, Toolset, ours};
use super::trail::Trail;
use crate::egui_game::Interface;

/// The ticks between looks at the disk, and between copies of unsaved work.
const ROUND: u64 = 30;

#[derive(Clone, Copy)]
enum Command {
    Save,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
}

/// Each with the key that gives it, with Control.
const COMMANDS: [(Command, &str, Key); 8] = [
    (Command::Save, "Save", Key::KeyS),
    (Command::Undo, "Undo", Key::KeyZ),
    (Command::Redo, "Redo", Key::KeyY),
    (Command::Cut, "Cut", Key::KeyX),
    (Command::Copy, "Copy", Key::KeyC),
    (Command::Paste, "Paste", Key::KeyV),
    (Command::Duplicate, "Duplicate", Key::KeyD),
    (Command::SelectAll, "Select all", Key::KeyA),
];

pub(super) struct Editor {
    documents: Documents,
    toolset: Box<dyn Toolset>,
    trail: Option<Trail>,
    gesture: Gesture,
    view: Rect,
    /// The revisions of the documents that were last loaded, and last kept against a crash.
    loaded: u64,
    kept: u64,
    is_unsaved: bool,
    /// Why the files do not load. Nothing can be edited until they do.
    broken: Option<String>,
    conflicts: Vec<AssetPath>,
    notice: String,
    is_closing: bool,
}

impl Editor {
    pub(super) fn new(
        cx: &mut Context,
        mut documents: Documents,
        mut toolset: Box<dyn Toolset>,
        trail: Option<Trail>,
    ) -> Result<Self> {
        toolset.load(cx, &mut documents)?;
        let loaded = documents.revision;
        let notice = match recovery::restore(&mut documents)? {
            true => "Unsaved work has been brought back. Undo drops it.".into(),
            false => String::new(),
        };
        Ok(Self {
            gesture: Gesture {
                snaps: true,
                ..Gesture::default()
            },
            view: Rect::default(),
            kept: documents.revision,
            is_unsaved: false,
            broken: None,
            conflicts: Vec::new(),
            is_closing: false,
            documents,
            toolset,
            trail,
            loaded,
            notice,
        })
    }

    fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.notice = format!("{error:#}");
            log::warn!("{}", self.notice);
        }
    }

    /// Has the loaders judge what has changed. An edit that they refuse is taken back.
    fn reload(&mut self, cx: &mut Context) {
        while std::mem::replace(&mut self.loaded, self.documents.revision) != self.loaded {
            let loaded = self.toolset.load(cx, &mut self.documents);
            if self.documents.keep_if_loaded(loaded.is_ok()) {
                self.notice.clear();
                self.report(loaded.context("that would not load"));
            } else {
                self.broken = loaded.err().map(|error| format!("{error:#}"));
            }
            self.is_unsaved = !self.documents.unsaved().is_empty();
        }
    }

    fn save(&mut self) -> Result<()> {
        ensure!(
            self.broken.is_none(),
            "it is not saved, since it does not load"
        );
        if self
            .documents
            .root
            .join(self.documents.main.as_str())
            .exists()
        {
            let on_disk = self
                .toolset
                .check(&mut Files::new(self.documents.disk()), &self.documents.main);
            on_disk
                .context("it is not saved over a file that does not load; mend or move that one")?;
        }
        self.documents.save()?;
        self.is_unsaved = false;
        self.notice = "Saved".into();
        recovery::forget(&self.documents)
    }

    fn carry_out(&mut self, cx: &mut Context, command: Command) -> Result<()> {
        match command {
            Command::Save => return self.save(),
            Command::Undo | Command::Redo => self
                .documents
                .undo_or_redo(matches!(command, Command::Redo)),
            Command::Paste => cx.paste(),
            Command::Copy => cx.copy(self.toolset.copy()),
            Command::Cut => {
                cx.copy(self.toolset.copy());
                self.obey(Order::Delete)?;
            }
            Command::Duplicate => self.obey(Order::Paste(self.toolset.copy()))?,
            Command::Delete => self.obey(Order::Delete)?,
            Command::SelectAll => self.obey(Order::SelectAll)?,
        }
        Ok(())
    }

    fn obey(&mut self, order: Order) -> Result<()> {
        ensure!(
            self.broken.is_none(),
            "nothing can be edited while the file does not load"
        );
        match order {
            Order::Paste(text) if text.trim().is_empty() => Ok(()),
            order => self.toolset.obey(order, &mut self.documents),
        }
    }

    fn follow_keys(&mut self, cx: &mut Context, is_typing: bool) {
        let pasted = cx
            .input()
            .pasted()
            .filter(|_| !is_typing)
            .map(str::to_owned);
        let outcome = pasted.map_or(Ok(()), |text| self.obey(Order::Paste(text)));
        self.report(outcome);
        for stroke in cx.input().strokes().to_vec() {
            let Stroke::Key {
                key,
                marked,
                shift,
                command,
                ..
            } = stroke
            else {
                continue;
            };
            self.reload(cx);
            let step = if shift { 8.0 } else { 1.0 };
            let outcome = match (marked.unwrap_or(key), command) {
                (Key::KeyS, true) => self.save(),
                _ if is_typing || self.gesture.held => continue,
                (Key::KeyZ, true) if shift => self.carry_out(cx, Command::Redo),
                (key, true) => COMMANDS
                    .iter()
                    .find(|it| it.2 == key)
                    .map_or(Ok(()), |it| self.carry_out(cx, it.0)),
                (Key::Delete | Key::Backspace, _) => self.carry_out(cx, Command::Delete),
                (Key::Escape, _) => self.obey(Order::Deselect),
                (Key::ArrowLeft, _) => self.obey(Order::Nudge(Vec2::NEG_X * step)),
                (Key::ArrowRight, _) => self.obey(Order::Nudge(Vec2::X * step)),
                (Key::ArrowUp, _) => self.obey(Order::Nudge(Vec2::NEG_Y * step)),
                (Key::ArrowDown, _) => self.obey(Order::Nudge(Vec2::Y * step)),
                _ => continue,
            };
            self.report(outcome);
            self.reload(cx);
            self.documents.end_step();
        }
    }

    fn bar(&mut self, ui: &mut Ui, cx: &mut Context) -> Result<()> {
        let [can_undo, can_redo] = self.documents.can_undo_and_redo();
        for (command, name, key) in COMMANDS {
            let is_able = match command {
                Command::Undo => can_undo,
                Command::Redo => can_redo,
                _ => true,
            };
            let shortcut = format!("Control+{}", cx.input().key_label(key));
            if ui
                .add_enabled(is_able, Button::new(name))
                .on_hover_text(shortcut)
                .clicked()
            {
                self.carry_out(cx, command)?;
            }
        }
        ui.checkbox(&mut self.gesture.snaps, "Snap");
        if let Some(trail) = &mut self.trail {
            trail.choose(ui);
        }
        let name = self
            .documents
            .main
            .as_str()
            .rsplit('/')
            .next()
            .unwrap_or_default();
        ui.strong(format!(
            "{name}{}",
            if self.is_unsaved { " (unsaved)" } else { "" }
        ));
        Ok(())
    }

    /// A question that must be answered before anything else.
    fn ask(&mut self, ui: &mut Ui, cx: &mut Context) -> Result<()> {
        let (question, answers) = match self.conflicts.first() {
            Some(file) => (
                format!(
                    "{} has changed on disk, and here too.",
                    self.documents.root.join(file.as_str()).display()
                ),
                &["Keep mine", "Take the disk's"][..],
            ),
            None if self.is_closing => (
                "There is unsaved work.".into(),
                &["Save and close", "Throw it away", "Go on editing"][..],
            ),
            None => return Ok(()),
        };
        let modal = egui::Modal::new(egui::Id::unique("question")).show(ui.ctx(), |ui| {
            ui.label(question);
            ui.horizontal(|ui| {
                answers
                    .iter()
                    .map(|it| ui.button(*it).clicked())
                    .collect::<Vec<_>>()
            })
            .inner
        });
        let Some(answer) = modal.inner.iter().position(|&clicked| clicked) else {
            return Ok(());
        };
        if !self.conflicts.is_empty() {
            return self
                .documents
                .resolve_conflict(&self.conflicts.remove(0), answer == 0);
        }
        self.is_closing = false;
        match answer {
            0 => self.save()?,
            1 => recovery::forget(&self.documents)?,
            _ => return Ok(()),
        }
        self.kept = self.documents.revision;
        cx.quit();
        Ok(())
    }

    fn panels(&mut self, ui: &mut Ui, cx: &mut Context) {
        let bar = Panel::top("bar").show(ui, |ui| ui.horizontal(|ui| self.bar(ui, cx)).inner);
        self.report(bar.inner);
        Panel::bottom("status").show(ui, |ui| {
            match self.broken.as_ref().unwrap_or(&self.notice) {
                text if text.is_empty() => ui.weak(self.toolset.hint()),
                text => ui.colored_label(Color32::GOLD, text),
            }
        });
        for (is_left, panel) in [
            (true, Panel::left("tools")),
            (false, Panel::right("properties")),
        ] {
            self.reload(cx);
            let shown = panel.exact_size(250.0).show(ui, |ui| {
                if self.broken.is_some() {
                    ui.disable();
                }
                let scrolled =
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| match is_left {
                            true => self.toolset.tools(ui, &mut self.documents),
                            false => self.toolset.properties(ui, &mut self.documents),
                        });
                scrolled.inner
            });
            self.report(shown.inner);
        }
        self.reload(cx);
        CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(ui, |ui| {
                let (response, painter) =
                    ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
                let overlay = Overlay(painter);
                self.view = ours(response.rect);
                self.gesture.follow(
                    cx,
                    self.view,
                    response.contains_pointer() && self.broken.is_none(),
                );
                let worked = self
                    .toolset
                    .work(cx, &self.gesture, &overlay, &mut self.documents);
                self.report(worked);
                if let Some(trail) = &self.trail {
                    trail.draw(&overlay, |point| self.toolset.project(point));
                }
            });
    }

    fn keep_work(&mut self) {
        if std::mem::replace(&mut self.kept, self.documents.revision) != self.kept {
            self.report(recovery::keep(&self.documents));
        }
    }
}

impl Interface for Editor {
    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        // The engine draws the view and the palette under the panels.
        ui.visuals_mut().panel_fill = Color32::TRANSPARENT;
        if cx.input().back() && self.is_unsaved {
            self.is_closing = true;
        } else if cx.input().back() {
            self.keep_work();
            cx.quit();
        }
        let is_typing = ui.ctx().text_edit_focused();
        if self.conflicts.is_empty() && !self.is_closing {
            self.follow_keys(cx, is_typing);
        }
        self.panels(ui, cx);
        let asked = self.ask(ui, cx);
        self.report(asked);
        self.reload(cx);
        if !is_typing && !ui.input(|input| input.pointer.any_down()) {
            self.documents.end_step();
        }
        if cx.tick().0.is_multiple_of(ROUND) && !self.gesture.held {
            let conflicts = self
                .documents
                .follow_disk()
                .map(|found| self.conflicts = found);
            self.report(conflicts);
            self.keep_work();
        }
    }

    fn draw_under(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x1b1b1b));
        if self.view.size().min_element() >= 1.0 {
            self.toolset.draw(frame, self.view);
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.keep_work();
    }
}
