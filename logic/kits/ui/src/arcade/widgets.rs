//! The shell's pages, as widgets.

use tickreel_logic::draw::Color;
use tickreel_logic::math::vec2;
use tickreel_logic::text::Align;

use super::Arcade;
use crate::ui::{Anchor, Length, Ui, Widget, WidgetId};

pub(super) const SHADE: Color = Color::hex(0x0b0d1a);
const NAME_LENGTH: usize = 8;
const TEXT_SIZE: f32 = 11.0;

pub(super) struct Widgets {
    pub(super) ui: Ui,
    /// The title and pause menus.
    pub(super) main: WidgetId,
    pub(super) heading: WidgetId,
    /// Play or resume, controls, sound, and quit or end.
    pub(super) choices: [WidgetId; 4],
    /// The panel of high scores, and its columns of names and of points.
    pub(super) table: [WidgetId; 3],
    pub(super) controls: WidgetId,
    pub(super) actions: WidgetId,
    pub(super) defaults: WidgetId,
    pub(super) back: WidgetId,
    pub(super) naming: WidgetId,
    pub(super) name: WidgetId,
    pub(super) done: WidgetId,
    pub(super) banner: WidgetId,
    pub(super) banner_lines: [WidgetId; 2],
}

impl Widgets {
    pub(super) fn new<G: Arcade>(actions: usize) -> Self {
        let mut ui = Ui::new().reference(vec2(400.0, 300.0));
        let theme = ui.theme_mut();
        theme.text_size = TEXT_SIZE;
        theme.radius = 6.0;
        theme.accent = G::ACCENT;
        let title = |text, size| {
            Widget::label(text)
                .text_size(size)
                .color(G::ACCENT)
                .outline(size / 16.0, SHADE)
                .align(Align::Center)
        };
        let button = |text| Widget::button(text).width(Length::Fill);
        let mut page = |column: Widget| {
            let page = ui.page();
            ui.add(page, Widget::panel().backdrop().color(SHADE.faded(0.68)));
            (page, ui.add(page, column))
        };
        let (main, menu) = page(Widget::column().gap(8.0).width(Length::Percent(94.0)));
        let (controls, bindings) = page(Widget::column().width(260.0));
        let (naming, form) = page(Widget::panel().width(190.0));

        let heading = ui.add(menu, title("", 36.0));
        ui.add(
            menu,
            Widget::label(G::HINT)
                .align(Align::Center)
                .color(Color::WHITE.faded(0.75)),
        );
        let body = ui.add(menu, Widget::row().gap(14.0).padding(4.0));
        let column = ui.add(body, Widget::column().width(130.0));
        let choices = [
            button(""),
            button("Controls"),
            Widget::toggle("Sound", true).width(Length::Fill),
            button(""),
        ]
        .map(|it| ui.add(column, it));
        let panel = ui.add(body, Widget::panel().width(140.0));
        ui.add(panel, title("High scores", TEXT_SIZE));
        let columns = ui.add(panel, Widget::group().width(Length::Fill));
        let names = ui.add(columns, Widget::label("").anchor(Anchor::TOP_LEFT));
        let points = ui.add(
            columns,
            Widget::label("")
                .anchor(Anchor::TOP_RIGHT)
                .align(Align::End),
        );

        ui.add(bindings, title("Controls", 26.0));
        let list = Widget::list()
            .width(Length::Fill)
            .height(actions.min(7) as f32 * TEXT_SIZE * 2.2 + 0.1);
        let [actions, defaults, back] =
            [list, button("Defaults"), button("Back")].map(|it| ui.add(bindings, it));

        ui.add(form, title("High score!", 22.0));
        let [name, done] = [
            Widget::field("Your name")
                .max_length(NAME_LENGTH)
                .width(Length::Fill),
            button("Done"),
        ]
        .map(|it| ui.add(form, it));

        let banner = ui.page();
        let strip = ui.add(
            banner,
            Widget::panel()
                .width(Length::Percent(110.0))
                .gap(0.0)
                .color(SHADE.faded(0.75)),
        );
        let banner_lines = [title("", 24.0), Widget::label("")].map(|it| ui.add(strip, it));
        Self {
            ui,
            main,
            heading,
            choices,
            table: [panel, names, points],
            controls,
            actions,
            defaults,
            back,
            naming,
            name,
            done,
            banner,
            banner_lines,
        }
    }
}
