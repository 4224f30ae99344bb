//! Giving the focused field what is typed.

use tickreel_logic::Context;

use super::{Ui, UiEvent, WidgetId};

impl Ui {
    /// Gives the focused field this tick's typing. Returns whether an input method is at work.
    pub(super) fn type_into(&mut self, cx: &mut Context, id: WidgetId) -> bool {
        let node = &mut self.nodes[id];
        let Some(field) = &mut node.field else {
            return false;
        };
        let composing = field.is_composing() || !cx.input().composing().0.is_empty();
        let changed = field.take_typing(cx, &node.widget, node.text.is_right_to_left(), composing);
        self.events.extend(changed.then_some(UiEvent::Changed(id)));
        composing
    }

    pub(super) fn ask_for_keyboard(&mut self, cx: &mut Context) {
        let wanted = self
            .focused()
            .filter(|&id| self.nodes[id].field.is_some())
            .map(|id| (id, self.area(id)));
        let old = std::mem::replace(&mut self.input.typing, wanted);
        if old != wanted {
            cx.set_text_input(wanted.map(|(_, area)| area));
        }
        if let Some((left, _)) = old.filter(|old| Some(old.0) != wanted.map(|new| new.0))
            && let Some(field) = &mut self.nodes[left].field
        {
            field.leave();
        }
    }
}
