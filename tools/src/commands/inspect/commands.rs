//! A tick's commands as a tree by label, with the chosen one's fields and GL calls.

use std::collections::BTreeSet;

use egui::{CollapsingHeader, Panel, RichText, ScrollArea, Ui};
use tickreel::internal::protocol::Tick;
use tickreel::internal::protocol::frame::{Command, commands};
use tickreel::internal::protocol::resource::Ledger;
use tickreel::internal::protocol::wire::Wire;
use tickreel::internal::reel::Reel;
use tickreel::internal::reel::text::describe;
use tickreel::internal::server::painter::Backend;

use super::batches::{Explanation, explain};

/// One line of the tree.
struct Row<'a> {
    index: usize,
    depth: usize,
    command: Command<'a>,
    tag: u8,
}

#[derive(Default)]
pub(super) struct CommandPanel {
    pub(super) chosen: Option<usize>,
    /// Whether pictures stop after the chosen command.
    pub(super) stop_there: bool,
    closed: BTreeSet<String>,
    backend: Backend,
    explained: Option<((Tick, usize, Backend), anyhow::Result<Explanation>)>,
}

impl CommandPanel {
    pub(super) fn choosing(chosen: Option<usize>) -> Self {
        Self {
            chosen,
            backend: Backend::Es2,
            ..Self::default()
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, reel: &Reel) {
        let record = reel.record();
        let ledger = &reel.state().ledger;
        ui.horizontal(|ui| {
            ui.heading(format!("Tick {}", record.tick));
            ui.checkbox(&mut self.stop_there, "Draw up to the chosen");
        });
        if let Some((index, Ok(command))) = self
            .chosen
            .and_then(|index| Some((index, commands(&record.frame).nth(index)?)))
        {
            Panel::bottom("chosen").exact_size(300.0).show(ui, |ui| {
                ScrollArea::vertical().show(ui, |ui| self.details(ui, reel, index, &command))
            });
        }
        stream(ui, "Events", &record.events, ledger);
        stream(ui, "Resource operations", &record.resources, ledger);
        stream(ui, "Audio", &record.audio, ledger);
        stream(ui, "Requests", &record.requests, ledger);
        ui.separator();

        let rows = self.rows(&record.frame);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            rows.len(),
            |ui, shown| {
                for row in rows[shown].iter() {
                    _ = ui.horizontal(|ui| self.row(ui, row, ledger));
                }
            },
        );
    }

    /// The commands that are not inside a closed group.
    fn rows<'a>(&self, frame: &'a [u8]) -> Vec<Row<'a>> {
        let mut rows = Vec::new();
        let mut reader = commands(frame);
        let mut depth = 0_usize;
        let mut hidden_from = None;
        for index in 0.. {
            let (Some(&tag), Some(Ok(command))) = (frame.get(reader.offset()), reader.next())
            else {
                break;
            };
            if command == Command::PopLabel {
                depth = depth.saturating_sub(1);
                hidden_from = hidden_from.filter(|&from| from < depth);
                continue;
            }
            if hidden_from.is_none() {
                rows.push(Row {
                    index,
                    depth,
                    command,
                    tag,
                });
            }
            if let Command::PushLabel { name } = command {
                hidden_from = hidden_from.or(self.closed.contains(name).then_some(depth));
                depth += 1;
            }
        }
        rows
    }

    fn row(&mut self, ui: &mut Ui, row: &Row<'_>, ledger: &Ledger) {
        ui.add_space(row.depth.min(12) as f32 * 14.0);
        if let Command::PushLabel { name } = row.command {
            let closed = self.closed.contains(name);
            if ui
                .selectable_label(
                    false,
                    RichText::new(format!("{} {name:.40}", if closed { '+' } else { '-' }))
                        .strong(),
                )
                .clicked()
                && !self.closed.remove(name)
            {
                self.closed.insert(name.into());
            }
            return;
        }
        let mut text = format!(
            "{}  {}",
            row.index,
            Command::name_of(row.tag).unwrap_or_default()
        );
        if row.command.draws() > 1 {
            text += &format!(" x{}", row.command.draws());
        }
        row.command.handles(&mut |_, id| {
            text.extend(
                ledger
                    .entry(id)
                    .and_then(|entry| entry.name())
                    .map(|name| format!("  {name:.16}")),
            )
        });
        if ui
            .selectable_label(self.chosen == Some(row.index), text)
            .clicked()
        {
            self.chosen = Some(row.index).filter(|&index| self.chosen != Some(index));
        }
    }

    fn details(&mut self, ui: &mut Ui, reel: &Reel, index: usize, command: &Command<'_>) {
        let record = reel.record();
        let state = reel.state();
        ui.label(
            RichText::new(describe(command, Some(&state.ledger)))
                .monospace()
                .size(11.0),
        );
        ui.horizontal(|ui| {
            ui.strong("GL calls");
            for (backend, name) in [(Backend::Es2, "ES2"), (Backend::Es1, "ES1")] {
                _ = ui.selectable_value(&mut self.backend, backend, name)
            }
        });
        let key = (record.tick, index, self.backend);
        self.explained.take_if(|(old, _)| *old != key);
        match &self
            .explained
            .get_or_insert_with(|| {
                (
                    key,
                    explain(key.2, &state.ledger, &record.frame, state.size, index),
                )
            })
            .1
        {
            Ok(Explanation { calls, verdict }) => {
                ui.label(verdict);
                for call in calls.iter().take(200) {
                    _ = ui.label(RichText::new(format!("{call:.120}")).monospace().size(10.0))
                }
            }
            Err(error) => _ = ui.label(error.to_string()),
        }
    }
}

fn stream<'a, T: Wire<'a>>(ui: &mut Ui, name: &str, items: &[T], ledger: &Ledger) {
    CollapsingHeader::new(format!("{name} ({})", items.len()))
        .id_salt(name)
        .show(ui, |ui| {
            ScrollArea::vertical()
                .id_salt(name)
                .max_height(120.0)
                .show(ui, |ui| {
                    for item in items.iter().take(200) {
                        _ = ui.label(
                            RichText::new(describe(item, Some(ledger)))
                                .monospace()
                                .size(11.0),
                        )
                    }
                });
        });
}
