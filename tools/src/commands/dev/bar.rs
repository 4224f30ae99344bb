//! The bar along the bottom of the window, and the messages above it.

use egui::{Align2, Area, Color32, DragValue, Frame, Grid, Id, RichText, ScrollArea, Slider, Ui};
use tickreel::draw::Color;
use tickreel::input::Key;
use tickreel::internal::protocol::event::{Tweak, TweakValue};

use super::departure::Departure;
use crate::egui_game::Interface;

pub(super) const HELP: &str = "\
Keys:
  F6   Pause, or play on from here
  F7   Step one tick
  F8   Mark the start of a loop, then its end, then let go of it
  F4   Restart
  F12  Save the run as a reel
  F10  Hide or show the bar";

const PROBLEM: Color32 = Color32::from_rgb(0xff, 0x8a, 0x80);
const WARNING: Color32 = Color32::from_rgb(0xff, 0xd1, 0x66);
/// What a frame's border and margin add to its width.
const EDGES: f32 = 14.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Looping {
    #[default]
    No,
    /// One end has been marked.
    From(u64),
    /// From the first tick, to before the second.
    Over(u64, u64),
}

/// What the bar shows.
#[derive(Default)]
pub(super) struct View {
    pub(super) position: u64,
    pub(super) length: u64,
    pub(super) paused: bool,
    pub(super) looping: Looping,
    pub(super) status: String,
    /// Why the game, or its next build, does not run.
    pub(super) problem: Option<String>,
    pub(super) departure: Option<Departure>,
    pub(super) tweaks: Vec<Tweak>,
}

/// What its user asks for.
pub(super) enum Action {
    TogglePause,
    Step,
    Seek(u64),
    MarkLoop,
    Restart,
    Save,
    Hide,
    Tweak(Tweak),
}

impl Action {
    pub(super) fn of_key(key: Key) -> Option<Self> {
        Some(match key {
            Key::F4 => Self::Restart,
            Key::F6 => Self::TogglePause,
            Key::F7 => Self::Step,
            Key::F8 => Self::MarkLoop,
            Key::F10 => Self::Hide,
            Key::F12 => Self::Save,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub(super) struct Bar {
    pub(super) view: View,
    pub(super) hidden: bool,
    pub(super) actions: Vec<Action>,
    /// What it covers of the window, in logical pixels.
    pub(super) areas: Vec<egui::Rect>,
    /// Whether a number is being typed.
    pub(super) typing: bool,
}

impl Interface for Bar {
    fn show(&mut self, ui: &mut Ui, _: &mut tickreel::Context) {
        let screen = ui.max_rect().size();
        let area = |name: &str, corner, add: &mut dyn FnMut(&mut Ui)| {
            let area = Area::new(Id::unique(name))
                .anchor(corner, [0.0; 2])
                .fade_in(false);
            area.show(ui, |ui| {
                let frame = Frame::popup(ui.style())
                    .shadow(Default::default())
                    .corner_radius(0);
                frame.fill(Color32::from_black_alpha(225)).show(ui, |ui| {
                    ui.set_width(screen.x - EDGES);
                    add(ui);
                })
            });
        };
        if let Some(problem) = &self.view.problem {
            area("problem", Align2::LEFT_TOP, &mut |ui| {
                let text = RichText::new(problem).monospace().color(PROBLEM);
                let height = screen.y * 0.6;
                let scroll = ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height);
                scroll.show(ui, |ui| ui.label(text));
            });
        }
        if !self.hidden {
            area("bar", Align2::LEFT_BOTTOM, &mut |ui| {
                self.show_departure(ui);
                self.show_tweaks(ui);
                ui.horizontal(|ui| self.show_controls(ui));
            });
        }
        self.areas = ui.memory(|memory| {
            let layers = memory.areas().visible_layer_ids().into_iter();
            let floating = layers.filter(|layer| layer.order != egui::Order::Background);
            floating
                .filter_map(|layer| memory.area_rect(layer.id))
                .collect()
        });
        self.typing = ui.egui_wants_keyboard_input();
    }
}

impl Bar {
    fn show_controls(&mut self, ui: &mut Ui) {
        let view = &self.view;
        let looping = match view.looping {
            Looping::No => "Loop from here",
            Looping::From(_) => "Loop to here",
            Looping::Over(..) => "Stop looping",
        };
        for (label, width, key) in [
            (if view.paused { "Play" } else { "Pause" }, 52.0, Key::F6),
            ("Step", 0.0, Key::F7),
            (looping, 108.0, Key::F8),
            ("Restart", 0.0, Key::F4),
            ("Save reel", 0.0, Key::F12),
        ] {
            let button = egui::Button::new(label).min_size([width, 0.0].into());
            if ui.add(button).on_hover_text(format!("{key:?}")).clicked() {
                self.actions.extend(Action::of_key(key));
            }
        }
        ui.spacing_mut().slider_width = (ui.available_width() * 0.5).max(40.0);
        let mut tick = view.position;
        let slider = Slider::new(
            &mut tick,
            view.position.min(1)..=view.length.max(view.position),
        );
        ui.add(
            slider
                .show_value(false)
                .smart_aim(false)
                .trailing_fill(true),
        );
        if tick != view.position {
            self.actions.push(Action::Seek(tick));
        }
        ui.monospace(view.position.to_string());
        ui.add(egui::Label::new(RichText::new(&view.status).color(WARNING)).truncate());
    }

    fn show_departure(&mut self, ui: &mut Ui) {
        let Some(departure) = &self.view.departure else {
            return;
        };
        ui.horizontal_wrapped(|ui| {
            if ui.button("Go back there").clicked() {
                self.actions.push(Action::Seek(departure.tick));
            }
            ui.colored_label(WARNING, departure.to_string());
        });
    }

    fn show_tweaks(&mut self, ui: &mut Ui) {
        if self.view.tweaks.is_empty() {
            return;
        }
        let columns = (ui.available_width() / 190.0).max(1.0) as usize;
        let grid = |ui: &mut Ui| {
            for row in self.view.tweaks.chunks(columns) {
                for tweak in row {
                    ui.label(&tweak.name);
                    let value = edited(ui, tweak);
                    if value != tweak.value {
                        self.actions.push(Action::Tweak(Tweak {
                            value,
                            ..tweak.clone()
                        }));
                    }
                }
                ui.end_row();
            }
        };
        let scroll = ScrollArea::vertical()
            .max_height(90.0)
            .min_scrolled_height(90.0);
        scroll.show(ui, |ui| Grid::new("tweaks").show(ui, grid));
    }
}

/// Shows a tweak's control, and gives the value that it has been set to.
fn edited(ui: &mut Ui, tweak: &Tweak) -> TweakValue {
    // A drag of 100 pixels doubles the number that the code has.
    let speed = match tweak.default {
        TweakValue::Float { value } if value != 0.0 => value.abs() / 100.0,
        TweakValue::Integer { value } => (value.0 as f64 / 100.0).abs().max(0.1),
        _ => 0.01,
    };
    let mut edited = tweak.value;
    let response = match &mut edited {
        TweakValue::Float { value } => ui.add(DragValue::new(value).speed(speed).max_decimals(5)),
        TweakValue::Integer { value } => ui.add(DragValue::new(&mut value.0).speed(speed)),
        TweakValue::Bool { value } => ui.checkbox(value, ""),
        TweakValue::Color { value } => {
            let mut channels = [value.r, value.g, value.b, value.a];
            let response = ui.color_edit_button_srgba_unmultiplied(&mut channels);
            let [r, g, b, a] = channels;
            *value = Color::rgba(r, g, b, a);
            response
        }
    };
    if response.changed() {
        edited
    } else {
        tweak.value
    }
}
