//! The tick's picture, alone or beside another, and what lies under a pixel of it.

use anyhow::Result;
use egui::{ColorImage, Image, Sense, TextureHandle, TextureOptions, Ui, vec2};
use tickreel::internal::protocol::Tick;
use tickreel::internal::protocol::glam::{UVec2, uvec2};
use tickreel::internal::reel::Reel;
use tickreel::internal::server::painter::{Backend, Picture};

use super::batches::prefix;
use super::commands::CommandPanel;
use super::offscreen::OffscreenPainter;
use super::picking::{Draw, touching};
use super::view_mode::ViewMode;

/// Larger frames are drawn smaller.
const MAX_SIDE: u32 = 2048;

/// All that the pictures depend on.
#[derive(Clone, Copy, PartialEq)]
struct Wanted {
    tick: Tick,
    view_mode: ViewMode,
    commands: usize,
    both_renderers: bool,
}

pub(super) struct Pictures {
    pub(super) es2: OffscreenPainter,
    es1: OffscreenPainter,
    /// For the second reel, so that neither has its resources uploaded over and over.
    second: OffscreenPainter,
    view_mode: ViewMode,
    both_renderers: bool,
    shown: Option<Wanted>,
    prints: Vec<(String, Result<TextureHandle>)>,
    probed: Option<(UVec2, Result<Vec<Draw>>)>,
}

impl Pictures {
    pub(super) fn new() -> Self {
        let [es2, es1, second] =
            [Backend::Auto, Backend::Es1, Backend::Auto].map(OffscreenPainter::new);
        Self {
            es2,
            es1,
            second,
            view_mode: ViewMode::Plain,
            both_renderers: false,
            shown: None,
            prints: Vec::new(),
            probed: None,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        reel: &Reel,
        other: Option<&Reel>,
        commands: &mut CommandPanel,
    ) {
        ui.horizontal(|ui| {
            for (view_mode, name) in [
                (ViewMode::Plain, "Picture"),
                (ViewMode::Overdraw, "Overdraw"),
                (ViewMode::Wireframe, "Wireframe"),
            ] {
                ui.selectable_value(&mut self.view_mode, view_mode, name);
            }
            ui.checkbox(&mut self.both_renderers, "ES1 beside ES2");
        });
        let count = commands
            .chosen
            .filter(|_| commands.stop_there)
            .map_or(usize::MAX, |index| index + 1);
        let wanted = Wanted {
            tick: reel.record().tick,
            view_mode: self.view_mode,
            commands: count,
            both_renderers: self.both_renderers,
        };
        let old = self.shown.replace(wanted);
        if old != Some(wanted) {
            self.probed
                .take_if(|_| old.is_none_or(|old| old.tick != wanted.tick));
            self.print(ui, reel, other, wanted);
        }

        let room = ui.available_size() - vec2(0.0, 70.0);
        let size = drawn_size(reel);
        let mut clicked = None;
        ui.columns(self.prints.len(), |columns| {
            for (index, (ui, (caption, print))) in columns.iter_mut().zip(&self.prints).enumerate()
            {
                ui.label(caption);
                let Ok(texture) = print
                    .as_ref()
                    .inspect_err(|error| _ = ui.label(error.to_string()))
                else {
                    continue;
                };
                let response = ui.add(
                    Image::new(texture)
                        .fit_to_exact_size(vec2(ui.available_width(), room.y.max(32.0)))
                        .sense(Sense::click()),
                );
                if let Some(at) = response
                    .interact_pointer_pos()
                    .filter(|_| response.clicked() && index == 0)
                {
                    let across = (at - response.rect.min) / response.rect.size();
                    clicked = Some(
                        uvec2(
                            (across.x * size.x as f32) as u32,
                            (across.y * size.y as f32) as u32,
                        )
                        .min(size - 1),
                    );
                }
            }
        });
        if let Some(pixel) = clicked {
            let found = touching(
                &self.es2,
                &reel.state().ledger,
                &reel.record().frame,
                size,
                pixel,
            );
            commands.chosen = found.iter().flatten().next().map(|draw| draw.command);
            self.probed = Some((pixel, found));
        }
        ui.horizontal_wrapped(|ui| self.touches(ui, commands));
    }

    fn touches(&self, ui: &mut Ui, commands: &mut CommandPanel) {
        match &self.probed {
            None => _ = ui.weak("Click a pixel to find the draws that touched it."),
            Some((_, Err(error))) => _ = ui.label(error.to_string()),
            Some((pixel, Ok(draws))) => {
                ui.label(format!("{} draws cover {pixel}, last first:", draws.len()));
                for draw in draws {
                    ui.selectable_value(
                        &mut commands.chosen,
                        Some(draw.command),
                        format!("command {}, draw {}", draw.command, draw.instance),
                    );
                }
            }
        }
    }

    fn print(&mut self, ui: &Ui, reel: &Reel, other: Option<&Reel>, wanted: Wanted) {
        let name = |reel: &Reel| {
            reel.path()
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string()
        };
        let mut sources = vec![(name(reel), reel, &self.es2)];
        sources.extend(
            wanted
                .both_renderers
                .then(|| (format!("{}, on ES1", name(reel)), reel, &self.es1)),
        );
        sources.extend(
            other
                .filter(|other| other.ticks().contains(&wanted.tick.0))
                .map(|other| (name(other), other, &self.second)),
        );
        let mut old = std::mem::take(&mut self.prints)
            .into_iter()
            .filter_map(|(_, print)| print.ok());
        for (caption, reel, offscreen) in sources {
            let (ledger, frame) = wanted.view_mode.apply(
                &reel.state().ledger,
                prefix(&reel.record().frame, wanted.commands),
            );
            self.prints.push((
                caption,
                offscreen
                    .draw(&ledger, frame, drawn_size(reel))
                    .map(|picture| upload(ui, &picture, old.next())),
            ));
        }
    }
}

fn drawn_size(reel: &Reel) -> UVec2 {
    let size = reel.state().size;
    (size / size.max_element().div_ceil(MAX_SIDE).max(1)).max(UVec2::ONE)
}

/// Gives egui a picture, in `reused` if there is one.
pub(super) fn upload(ui: &Ui, picture: &Picture, reused: Option<TextureHandle>) -> TextureHandle {
    let image = ColorImage::from_rgba_unmultiplied(
        [picture.size.x as usize, picture.size.y as usize],
        &picture.pixels,
    );
    match reused {
        Some(mut texture) => {
            texture.set(image, TextureOptions::LINEAR);
            texture
        }
        None => ui
            .ctx()
            .load_texture("picture", image, TextureOptions::LINEAR),
    }
}
