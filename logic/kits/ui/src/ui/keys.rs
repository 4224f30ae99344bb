//! Working widgets by keyboard and gamepad.

use tickreel_logic::Context;
use tickreel_logic::input::{Key, KeyMeaning, PadButton, Stroke};
use tickreel_logic::math::Vec2;

use super::field::is_typing;
use super::input::WAYS;
use super::widget::{WidgetKind, fraction};
use super::{Heading, Ui, UiEvent, WidgetId};

const SLIDER_STEP: f32 = 0.05;

/// Takes a button that went down in this tick away from the game.
fn take(cx: &mut Context, button: PadButton) -> bool {
    let pressed = cx
        .input()
        .pads()
        .iter()
        .any(|pad| pad.button(button).pressed());
    if pressed {
        cx.input_mut().consume_pad_button(button);
    }
    pressed
}

impl Ui {
    pub(super) fn focusable(&self) -> impl Iterator<Item = WidgetId> + Clone {
        self.input.targets.iter().copied().filter(|&id| {
            self.nodes[id].live
                && self.nodes[id].widget.kind.is_control()
                && !self.nodes[id].widget.pointer_only
        })
    }

    pub(super) fn work_keys(&mut self, cx: &mut Context) {
        let Some(top) = self
            .layers
            .top()
            .filter(|top| top.modal || self.nodes[top.page].focus.is_some())
        else {
            return;
        };
        let field = self.focused().filter(|&id| self.nodes[id].field.is_some());
        let composing = field.is_some_and(|id| self.type_into(cx, id));
        for index in 0..cx.input().strokes().len() {
            if let Stroke::Key {
                key, marked, shift, ..
            } = cx.input().strokes()[index]
            {
                let typed = field.is_some() && marked.is_none_or(is_typing);
                // WASD go by their places, and keys that type nothing by what they do.
                let role = marked
                    .filter(|&key| KeyMeaning::usual(key) == KeyMeaning::Named { key })
                    .unwrap_or(key);
                let fresh = cx.input().key(key).pressed();
                if (!composing && !typed && self.press(role, shift, fresh, top.page)) || top.modal {
                    cx.input_mut().consume_key(key);
                }
            }
        }
        if field.is_some() || top.modal {
            cx.input_mut().consume_text();
        }
        self.work_pads(cx, top.page);
        if top.modal {
            while let Some(key) = { cx.input().held_keys().next() } {
                cx.input_mut().consume_key(key);
            }
            while let Some(button) = {
                cx.input()
                    .pads()
                    .iter()
                    .flat_map(|pad| pad.pressed_buttons())
                    .next()
            } {
                cx.input_mut().consume_pad_button(button);
            }
        }
    }

    /// Returns whether the key is one of the interface's.
    fn press(&mut self, key: Key, shift: bool, fresh: bool, page: WidgetId) -> bool {
        let list = self
            .focused()
            .filter(|&id| self.nodes[id].widget.kind == WidgetKind::List);
        match (key, list) {
            (Key::Escape, _) => self.events.extend(fresh.then_some(UiEvent::Back(page))),
            (Key::Enter | Key::NumpadEnter | Key::Space, _) => {
                if let Some(id) = self.focused().filter(|_| fresh) {
                    self.activate(id);
                }
            }
            (Key::Tab, _) => self.tab(shift),
            (Key::Home, Some(list)) => self.select(list, 0),
            (Key::End, Some(list)) => self.select(list, usize::MAX),
            (Key::PageUp | Key::PageDown, Some(list)) => self.turn_page(list, key == Key::PageDown),
            _ => match WAYS.iter().find(|(_, keys, _)| keys.contains(&key)) {
                Some(&(heading, ..)) => self.steer(heading),
                None => return false,
            },
        }
        true
    }

    fn work_pads(&mut self, cx: &mut Context, page: WidgetId) {
        let tapped = WAYS
            .into_iter()
            .filter(|&(.., button)| take(cx, button))
            .map(|(heading, ..)| heading)
            .last();
        let heading = self.input.repeat.work(cx, page).or(tapped);
        cx.input_mut().consume_left_stick();
        let confirm = take(cx, PadButton::South);
        let back = take(cx, PadButton::East);
        if let Some(id) = self.focused() {
            let node = &mut self.nodes[id];
            match &mut node.field {
                Some(field) if field.dialling => {
                    if let Some(heading) = heading {
                        field.dial(heading, &node.widget);
                    }
                    field.dialling = !confirm && !back;
                    return self.events.extend(
                        heading
                            .map(|_| UiEvent::Changed(id))
                            .into_iter()
                            .chain(confirm.then_some(UiEvent::Clicked(id))),
                    );
                }
                Some(field) => field.dialling = confirm,
                None if confirm => self.activate(id),
                None => {}
            }
            for (button, down) in [
                (PadButton::LeftBumper, false),
                (PadButton::RightBumper, true),
            ] {
                if self.nodes[id].widget.kind == WidgetKind::List && take(cx, button) {
                    self.turn_page(id, down);
                }
            }
        }
        if let Some(heading) = heading {
            self.steer(heading);
        }
        self.events.extend(back.then_some(UiEvent::Back(page)));
    }

    pub(super) fn activate(&mut self, id: WidgetId) {
        match self.nodes[id].widget.kind {
            WidgetKind::Toggle => {
                self.set_on(id, !self.is_on(id));
                self.events
                    .extend([UiEvent::Changed(id), UiEvent::Clicked(id)]);
            }
            WidgetKind::Button | WidgetKind::Field => self.events.push(UiEvent::Clicked(id)),
            WidgetKind::List => self
                .events
                .extend(self.selected(id).map(|row| UiEvent::Chose(id, row))),
            _ => {}
        }
    }

    pub(super) fn slide(&mut self, id: WidgetId, value: f32) {
        if std::mem::replace(&mut self.nodes[id].widget.value, fraction(value)) != fraction(value) {
            self.events.push(UiEvent::Changed(id));
        }
    }

    fn turn_page(&mut self, list: WidgetId, down: bool) {
        let rows = &mut self.nodes[list].rows;
        rows.select(
            rows.selected
                .saturating_add_signed((rows.height as isize).max(1) * if down { 1 } else { -1 }),
        );
    }

    fn tab(&mut self, backwards: bool) {
        let count = self.focusable().count();
        let place = self.focusable().position(|id| Some(id) == self.focused());
        let next = place.and_then(|place| {
            self.focusable()
                .nth((place + if backwards { count - 1 } else { 1 }) % count)
        });
        if let Some(id) = next {
            self.focus(id);
        }
    }

    fn steer(&mut self, heading: Heading) {
        let Some(id) = self.focused() else { return };
        let way = heading.vector();
        let rows = &self.nodes[id].rows;
        match self.nodes[id].widget.kind {
            WidgetKind::Slider if way.x != 0.0 => {
                let steps = (self.value(id) / SLIDER_STEP).round()
                    + if self.language.mirrored {
                        -way.x
                    } else {
                        way.x
                    };
                return self.slide(id, steps * SLIDER_STEP);
            }
            WidgetKind::List if heading == Heading::Up && rows.selected > 0 => {
                return self.select(id, rows.selected - 1);
            }
            WidgetKind::List if heading == Heading::Down && rows.selected + 1 < rows.count => {
                return self.select(id, rows.selected + 1);
            }
            _ => {}
        }
        let from = self.nodes[id].area;
        // The nearest that way, or else the farthest the other way, so that the focus wraps round.
        let cost = |other: WidgetId| {
            let to = self.nodes[other].area;
            let apart = (to.min - from.max).max(from.min - to.max).max(Vec2::ZERO);
            let along = (to.center() - from.center()).dot(way);
            let aside = apart.perp_dot(way).abs();
            let clear = (to.center() - from.center()).abs().dot(way.abs()) * 2.0 + 1.0
                >= (to.size() + from.size()).dot(way.abs());
            clear.then_some((along < 0.0, along + aside * 2.0, other))
        };
        let best = self
            .focusable()
            .filter(|&other| other != id)
            .filter_map(cost)
            .min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        if let Some(best) = best {
            self.focus(best.2);
        }
    }
}
