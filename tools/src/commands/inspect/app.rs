//! The inspector's state, and the layout of its panels.

use anyhow::Result;
use egui::{CentralPanel, Color32, Panel, Ui};
use tickreel::internal::protocol::Tick;
use tickreel::internal::reel::{Difference, Reel, Stream};

use super::commands::CommandPanel;
use super::pictures::Pictures;
use super::resources::ResourcePanel;
use super::sound::Sound;
use super::state::StatePanel;
use super::timeline::TimelinePanel;
use crate::egui_game::Interface;

pub(super) struct Inspector {
    reel: Reel,
    other: Option<Reel>,
    /// The tick that the reels have been read to.
    loaded: Option<Tick>,
    timeline: TimelinePanel,
    commands: CommandPanel,
    pictures: Pictures,
    resources: ResourcePanel,
    state: StatePanel,
    sound: Sound,
    notice: String,
    problem: Option<String>,
}

impl Inspector {
    pub(super) fn new(
        reel: Reel,
        other: Option<Reel>,
        difference: Option<Difference>,
        tick: Tick,
        state: StatePanel,
        sound: Sound,
    ) -> Result<Self> {
        let notice = match (&other, &difference) {
            (None, _) => String::new(),
            (_, Some(difference)) => format!("First difference: {difference}"),
            (_, None) => "The reels do the same in every tick that both hold.".into(),
        };
        let chosen = difference
            .filter(|difference| difference.stream == Stream::Frame && difference.tick == tick)
            .map(|difference| difference.index);
        Ok(Self {
            timeline: TimelinePanel::new(&reel, tick)?,
            reel,
            other,
            loaded: None,
            commands: CommandPanel::choosing(chosen),
            pictures: Pictures::new(),
            resources: ResourcePanel::default(),
            state,
            sound,
            notice,
            problem: None,
        })
    }
}

impl Interface for Inspector {
    fn show(&mut self, ui: &mut Ui, _: &mut tickreel::Context) {
        Panel::bottom("timeline")
            .exact_size(124.0)
            .show(ui, |ui| self.timeline.show(ui, &self.reel));
        let tick = self.timeline.tick;
        let playing = self.timeline.is_playing();
        if !playing {
            self.sound.stop();
        }
        if self.loaded.replace(tick) != Some(tick) {
            let mut loaded = load(&mut self.reel, tick, playing.then_some(&mut self.sound));
            if let Some(other) = self
                .other
                .as_mut()
                .filter(|it| it.ticks().contains(&tick.0))
            {
                loaded = loaded.and(load(other, tick, None));
            }
            self.problem = loaded.err().map(|error| error.to_string());
        }
        Panel::left("commands")
            .default_size(330.0)
            .show(ui, |ui| self.commands.show(ui, &self.reel));
        Panel::right("resources")
            .default_size(230.0)
            .show(ui, |ui| {
                if self.state.has_anything(&self.reel) {
                    let height = if self.state.has_game() { 400.0 } else { 150.0 };
                    Panel::top("state")
                        .resizable(true)
                        .default_size(height)
                        .show(ui, |ui| self.state.show(ui, tick.0));
                }
                self.resources.show(ui, &self.reel, &self.pictures.es2)
            });
        CentralPanel::default().show(ui, |ui| {
            for text in self
                .problem
                .iter()
                .chain([&self.notice])
                .filter(|text| !text.is_empty())
            {
                ui.colored_label(Color32::GOLD, text);
            }
            self.pictures
                .show(ui, &self.reel, self.other.as_ref(), &mut self.commands);
        });
    }
}

/// A short way forwards is quicker to read through than to seek.
fn load(reel: &mut Reel, tick: Tick, mut sound: Option<&mut Sound>) -> Result<()> {
    if tick
        .0
        .checked_sub(reel.state().tick.0)
        .is_none_or(|ahead| ahead > 30)
    {
        reel.seek(tick)?;
    }
    for _ in reel.state().tick.0..=tick.0 {
        match &mut sound {
            Some(sound) => sound.play(reel)?,
            None => _ = reel.next_tick()?,
        }
    }
    Ok(())
}
