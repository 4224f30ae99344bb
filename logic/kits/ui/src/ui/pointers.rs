//! Working widgets by fingers and the mouse.

use tickreel_logic::Context;
use tickreel_logic::input::Pointer;
use tickreel_logic::math::Vec2;

use super::input::Grab;
use super::widget::WidgetKind;
use super::{Ui, UiEvent, WidgetId};

const ROWS_PER_WHEEL_LINE: f32 = 2.0;

impl Ui {
    fn hit(&self, point: Vec2) -> Option<WidgetId> {
        self.input
            .targets
            .iter()
            .copied()
            .rfind(|&id| self.nodes[id].area.contains(point))
    }

    pub(super) fn work_pointers(&mut self, cx: &mut Context) {
        let modal = self.layers.top().is_some_and(|top| top.modal);
        let mouse = cx.input().mouse().map(|at| at / self.viewport.scale);
        let under = mouse.and_then(|at| self.hit(at));
        // The focus follows a moving mouse, but stays in a field that is being typed in.
        if std::mem::replace(&mut self.input.mouse, mouse) != mouse
            && self.input.grabs.is_empty()
            && self.input.typing.is_none()
            && let Some(id) = under
                .filter(|&id| self.nodes[id].field.is_none() && self.focusable().any(|it| it == id))
        {
            self.focus(id);
        }
        if let Some(id) = under.filter(|&id| self.nodes[id].live) {
            self.nodes[id]
                .rows
                .scroll_by((-cx.input().wheel().y * ROWS_PER_WHEEL_LINE).into());
        }
        if under.is_some() || modal {
            cx.input_mut().consume_wheel();
        }
        let mut taken = [None; 32];
        for (pointer, taken) in cx.input().pointers().zip(&mut taken) {
            *taken = (self.work_pointer(pointer, modal, cx.dt()) || modal).then_some(pointer.id());
        }
        self.input
            .grabs
            .retain(|hold| taken.contains(&Some(hold.pointer)));
        for id in taken.into_iter().flatten() {
            cx.input_mut().consume_pointer(id);
        }
    }

    /// Returns whether the pointer is the interface's.
    fn work_pointer(&mut self, pointer: &Pointer, modal: bool, dt: f32) -> bool {
        let old = self
            .input
            .grabs
            .iter()
            .position(|hold| hold.pointer == pointer.id())
            .map(|index| self.input.grabs.swap_remove(index));
        let Some(mut hold) = (if pointer.button().pressed() {
            self.grab(pointer, modal)
        } else {
            old
        }) else {
            return false;
        };
        hold.widget = hold.widget.filter(|&id| {
            self.nodes[id].live && self.input.targets.contains(&id) && !pointer.cancelled()
        });
        if let Some(id) = hold.widget {
            hold.inside = self.nodes[id]
                .area
                .contains(pointer.position() / self.viewport.scale);
            self.handle(id, &mut hold, pointer, dt);
        }
        self.input
            .grabs
            .extend((!pointer.button().released()).then_some(hold));
        true
    }

    fn grab(&mut self, pointer: &Pointer, modal: bool) -> Option<Grab> {
        let start = pointer.start() / self.viewport.scale;
        let hit = self.hit(start);
        let widget = hit.filter(|&id| {
            self.nodes[id].live
                && self.nodes[id].widget.kind.is_control()
                && self.input.grabs.iter().all(|hold| hold.widget != Some(id))
        });
        let on_bar = widget.is_some_and(|id| {
            self.nodes[id].rows.count as f64 > self.nodes[id].rows.height
                && self.along(id, start.x) > self.nodes[id].size.x - self.theme.inset() * 1.5
        });
        if let Some(id) = widget {
            if !self.nodes[id].widget.pointer_only {
                self.focus(id);
            }
            self.point_in_field(id, start.x, false);
        }
        (hit.is_some() || modal).then_some(Grab {
            pointer: pointer.id(),
            widget,
            inside: true,
            on_bar,
            speed: 0.0,
        })
    }

    fn handle(&mut self, id: WidgetId, hold: &mut Grab, pointer: &Pointer, dt: f32) {
        let at = pointer.position() / self.viewport.scale;
        let lifted = pointer.button().released();
        let area = self.nodes[id].area;
        match self.nodes[id].widget.kind {
            WidgetKind::Button | WidgetKind::Toggle if lifted && hold.inside => self.activate(id),
            WidgetKind::Slider => {
                let margin = self.theme.inset() * 1.5;
                self.slide(
                    id,
                    (self.along(id, at.x) - margin) / (self.nodes[id].size.x - margin * 2.0),
                );
            }
            WidgetKind::Field => self.point_in_field(id, at.x, true),
            WidgetKind::List => {
                let pitch = (self.theme.row() * self.zoom(id).y).max(1e-3);
                let moved = -pointer.delta().y / self.viewport.scale / pitch;
                let rows = &mut self.nodes[id].rows;
                hold.speed += (moved / dt - hold.speed) * 0.4;
                rows.speed = 0.0;
                if hold.on_bar {
                    let share = ((at.y - area.min.y - pitch / 2.0)
                        / (area.size().y - pitch).max(1.0))
                    .clamp(0.0, 1.0);
                    rows.scroll = f64::from(share) * (rows.count as f64 - rows.height).max(0.0);
                } else if pointer.dragged() {
                    rows.scroll_by(moved.into());
                    rows.speed = if lifted { hold.speed.into() } else { 0.0 };
                } else if let Some(row) =
                    Some((rows.scroll + f64::from((at.y - area.min.y) / pitch)) as usize)
                        .filter(|&row| lifted && row < rows.count)
                {
                    rows.select(row);
                    self.events.push(UiEvent::Chose(id, row));
                }
            }
            _ => {}
        }
    }

    /// How far `x` is from the side of a widget where reading starts, before any scale.
    fn along(&self, id: WidgetId, x: f32) -> f32 {
        let area = self.nodes[id].area;
        (if self.language.mirrored {
            area.max.x - x
        } else {
            x - area.min.x
        }) / self.zoom(id).x
    }

    fn point_in_field(&mut self, id: WidgetId, x: f32, selecting: bool) {
        let x = (x - self.nodes[id].area.min.x) / self.zoom(id).y - self.theme.inset();
        let node = &mut self.nodes[id];
        if let Some(field) = &mut node.field {
            field.go(node.text.byte_at(x + field.scroll), selecting);
        }
    }
}
