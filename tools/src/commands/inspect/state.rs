//! The game's state as a tree, with what the chosen tick changed marked.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::thread::JoinHandle;

use anyhow::Result;
use egui::{CollapsingHeader, Color32, RichText, ScrollArea, Ui};
use tickreel::internal::reel::Reel;
use tickreel::internal::state::{Node, Shape, State, changes};

use crate::game::States;

/// The most parts of one value that are listed, and the most of a value's text.
const MAX_PARTS: usize = 200;
const SHOWN: usize = 48;

/// The states after a tick, and after the one before if there is one.
type Pair = (Option<State>, State);

pub(super) struct StatePanel {
    /// Without a game there are only the reel's watches.
    states: States,
    shown: Option<(u64, Result<Pair>)>,
    /// The game has to run up to the tick, so that happens on another thread.
    coming: Option<(u64, JoinHandle<Result<Pair>>)>,
    /// Whether to wait for it, as a headless run must if it is to repeat.
    waits: bool,
}

impl StatePanel {
    pub(super) fn new(states: States, headless: bool) -> Self {
        Self {
            waits: headless || !states.has_game(),
            states,
            shown: None,
            coming: None,
        }
    }

    pub(super) fn has_game(&self) -> bool {
        self.states.has_game()
    }

    pub(super) fn has_anything(&self, reel: &Reel) -> bool {
        self.states.has_game() || !reel.state().watches.all().is_empty()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, tick: u64) {
        self.fetch(tick);
        let Some((at, outcome)) = &self.shown else {
            ui.label("Running the game…");
            return;
        };
        let behind = if *at == tick { "" } else { " (catching up)" };
        ui.strong(format!("State after tick {at}{behind}"));
        ScrollArea::both()
            .auto_shrink(false)
            .show(ui, |ui| match outcome {
                Ok((before, after)) => {
                    let before = before.as_ref();
                    if let Some(top) = after.inspected() {
                        parts(ui, top, before.and_then(State::inspected));
                        ui.separator();
                    }
                    ui.push_id("watches", |ui| {
                        parts(ui, after.watched(), before.map(State::watched))
                    });
                    if after.inspected().is_none() {
                        ui.small(States::how_to_see_more(self.states.has_game()));
                    }
                }
                Err(error) => _ = ui.colored_label(Color32::GOLD, format!("{error:#}")),
            });
    }

    fn fetch(&mut self, tick: u64) {
        if self.coming.is_none() && self.shown.as_ref().is_none_or(|(at, _)| *at != tick) {
            let states = self.states.clone();
            self.coming = Some((tick, std::thread::spawn(move || pair(&states, tick))));
        }
        if let Some((at, thread)) = self
            .coming
            .take_if(|(_, it)| self.waits || it.is_finished())
        {
            let outcome = thread.join();
            self.shown = Some((
                at,
                outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            ));
        }
    }
}

fn pair(states: &States, tick: u64) -> Result<Pair> {
    let first = tick.saturating_sub(1).max(states.ticks().start);
    let mut seen = Vec::new();
    states.each(first..tick + 1, |_, state| {
        seen.push(state);
        Ok(ControlFlow::Continue(()))
    })?;
    anyhow::ensure!(
        seen.len() as u64 == tick + 1 - first,
        "the game ends before this tick"
    );
    let after = seen.remove(seen.len() - 1);
    Ok((seen.pop(), after))
}

fn parts(ui: &mut Ui, now: Node<'_>, before: Option<Node<'_>>) {
    let earlier = before
        .map(|before| unwrapped(before).parts())
        .unwrap_or_default();
    let earlier: HashMap<_, _> = earlier.into_iter().map(|it| (it.step, it.node)).collect();
    let all = unwrapped(now).parts();
    for part in all.iter().take(MAX_PARTS) {
        let old = earlier.get(&part.step).copied();
        let changed = old.map_or(before.is_some(), |old| {
            !changes(old, part.node, 1).is_empty()
        });
        let name = part.step.word();
        let is_leaf =
            unwrapped(part.node).shape() == Shape::Plain || part.node.text().len() <= SHOWN;
        let shown = if is_leaf {
            part.node
        } else {
            Node::new(part.node.name())
        };
        let mut text = RichText::new(format!("{name}: {}", shown.brief(SHOWN)));
        if changed {
            text = text.color(Color32::GOLD);
        }
        if is_leaf {
            let label = ui.add(egui::Label::new(text).extend());
            if let Some(old) = old.filter(|_| changed) {
                label.on_hover_text(format!("It was {}", old.brief(SHOWN)));
            }
        } else {
            CollapsingHeader::new(text)
                .id_salt(&*name)
                .default_open(name == "game")
                .show(ui, |ui| parts(ui, part.node, old));
        }
    }
    if all.len() > MAX_PARTS {
        ui.small(format!(
            "and {} more, which `tickreel state` lists",
            all.len() - MAX_PARTS
        ));
    }
}

/// What `Some` and its like hold, which needs no level of its own.
fn unwrapped(node: Node<'_>) -> Node<'_> {
    if node.shape() == Shape::Tuple {
        node.innermost()
    } else {
        node
    }
}
