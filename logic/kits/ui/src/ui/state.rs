//! Reading and changing widgets between ticks.

use std::fmt::{Display, Write};

use tickreel_kit2d::skeleton::Skeleton;
use tickreel_logic::draw::Color;
use tickreel_logic::math::{Rect, Vec2};

use super::widget::fraction;
use super::{Ui, WidgetId};

impl Ui {
    /// What has been typed in a field, or the text that any other widget shows.
    pub fn text(&self, id: WidgetId) -> &str {
        let node = &self.nodes[id];
        node.field.as_ref().map_or(
            node.translation.as_deref().unwrap_or(&node.widget.caption),
            |field| &field.value,
        )
    }

    /// Changes that text. It allocates only to hold more than ever before.
    pub fn set_text(&mut self, id: WidgetId, text: impl Display) {
        let node = &mut self.nodes[id];
        if let Some(field) = &mut node.field {
            return field.set(text, &node.widget);
        }
        node.widget.translated = false;
        node.translation = None;
        node.widget.caption.clear();
        node.widget.caption.reserve(48);
        _ = write!(node.widget.caption, "{text}");
    }

    /// A slider's or progress bar's value, from 0 to 1.
    pub fn value(&self, id: WidgetId) -> f32 {
        self.nodes[id].widget.value
    }

    /// Changes that value.
    pub fn set_value(&mut self, id: WidgetId, value: f32) {
        self.nodes[id].widget.value = fraction(value);
    }

    /// Whether a toggle is on.
    pub fn is_on(&self, id: WidgetId) -> bool {
        self.value(id) > 0.5
    }

    /// Switches a toggle.
    pub fn set_on(&mut self, id: WidgetId, on: bool) {
        self.set_value(id, on.into());
    }

    /// Changes what [`Widget::color`](super::Widget::color) sets.
    pub fn set_color(&mut self, id: WidgetId, color: Color) {
        self.nodes[id].widget.color = Some(color);
    }

    /// A hidden widget takes no room and no input, nor do those in it.
    pub fn set_visible(&mut self, id: WidgetId, visible: bool) {
        self.nodes[id].widget.hidden = !visible;
    }

    /// A disabled widget is dimmed and swallows touches, as are those in it.
    pub fn set_enabled(&mut self, id: WidgetId, enabled: bool) {
        self.nodes[id].widget.disabled = !enabled;
    }

    /// Whether a pointer is holding a widget down.
    pub fn is_pressed(&self, id: WidgetId) -> bool {
        self.input
            .grabs
            .iter()
            .any(|hold| hold.widget == Some(id) && hold.inside)
    }

    /// The widget that keys and gamepads work.
    pub fn focused(&self) -> Option<WidgetId> {
        self.nodes[self.layers.top()?.page].focus
    }

    /// Gives a widget the focus of its page.
    pub fn focus(&mut self, id: WidgetId) {
        let page = self.nodes[id].page;
        self.nodes[page].focus = Some(id);
    }

    /// Where a widget was last laid out, in the stage's units.
    pub fn area(&self, id: WidgetId) -> Rect {
        let Rect { min, max } = self.nodes[id].area;
        Rect {
            min: min * self.viewport.scale,
            max: max * self.viewport.scale,
        }
    }

    /// A skeleton widget's skeleton, once its page has been laid out.
    pub fn skeleton_mut(&mut self, id: WidgetId) -> Option<&mut Skeleton> {
        self.nodes[id].skeleton.as_deref_mut()
    }

    /// Sets where [translated](super::Widget::translated) text and localised images come from.
    /// In a language that reads from right to left, the layout is mirrored.
    #[cfg(feature = "locale")]
    pub fn set_locale(&mut self, locale: crate::locale::Locale) {
        self.language.locale = Some(locale);
        self.language.shown.clear();
    }

    /// That locale, whose language can be switched at any time.
    #[cfg(feature = "locale")]
    pub fn locale_mut(&mut self) -> Option<&mut crate::locale::Locale> {
        self.language.locale.as_mut()
    }

    /// Gives a list `count` rows, and asks `row` for the text of those in sight. Call it in each
    /// tick, after [`tick`](Self::tick).
    pub fn set_rows<T: Display>(
        &mut self,
        list: WidgetId,
        count: usize,
        row: impl FnMut(usize) -> T,
    ) {
        let style = self.text_style(list);
        self.nodes[list].rows.set(count, &style, row);
    }

    /// A list's selected row, unless it has none.
    pub fn selected(&self, list: WidgetId) -> Option<usize> {
        Some(self.nodes[list].rows.selected).filter(|&row| row < self.nodes[list].rows.count)
    }

    /// Selects a row, and scrolls it into sight.
    pub fn select(&mut self, list: WidgetId, row: usize) {
        self.nodes[list].rows.select(row);
    }

    /// How much a widget is scaled, by itself and all that hold it.
    pub(super) fn zoom(&self, id: WidgetId) -> Vec2 {
        (self.nodes[id].area.size() / self.nodes[id].size)
            .map(|zoom| if zoom.is_finite() { zoom } else { 1.0 })
    }
}
