//! Widgets, worked as a player would.

mod scenes;

use tickreel::asset::{AssetPath, Embedded, Files};
use tickreel::input::{PadAxis, PadButton};
use tickreel::internal::protocol::event::{FileContents, FileRead};
use tickreel::prelude::*;
use tickreel::testing::{Event, Harness, Request, WindowRequest};
use tickreel::text::TextStyle;
use tickreel::ui::{Anchor, Length, SceneData, Ui, UiEvent, Widget, WidgetId};

/// An interface, all that it has reported, and what got past it.
struct Bench {
    ui: Ui,
    ids: Vec<WidgetId>,
    events: Vec<UiEvent>,
    leaked: usize,
    rows: usize,
    rows_asked: usize,
}

impl Game for Bench {
    fn new(_: &mut Context) -> Result<Self> {
        Err("a bench needs widgets".into())
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.ui.tick(cx);
        self.events.extend(self.ui.events());
        self.leaked += cx.input().pointers().count()
            + cx.input().pressed_keys().count()
            + cx.input().text().len();
        self.leaked += cx
            .input()
            .pads()
            .iter()
            .filter(|pad| pad.left_stick() != Vec2::ZERO)
            .count();
        if self.rows > 0 {
            self.ui.set_rows(self.ids[0], self.rows, |row| {
                self.rows_asked += 1;
                row
            });
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.ui.draw(frame);
        frame.canvas().text(
            format_args!("{} rows", self.rows_asked),
            &TextStyle::new(14.0).outline(1.0, Color::BLACK),
            Vec2::ZERO,
        );
    }
}

fn start(
    files: Embedded,
    make: impl FnOnce(&mut Ui, &mut Context) -> Result<Vec<WidgetId>> + 'static,
) -> Harness<Bench> {
    let new = |cx: &mut Context| {
        let mut ui = Ui::new();
        Ok(Bench {
            ids: make(&mut ui, cx)?,
            ui,
            events: Vec::new(),
            leaked: 0,
            rows: 0,
            rows_asked: 0,
        })
    };
    let mut game = Harness::setup()
        .config(Config::new().assets(files))
        .size(400, 300)
        .constructor(new)
        .start();
    game.step(1);
    game
}

fn column<const N: usize>(widgets: [Widget; N]) -> (Harness<Bench>, [WidgetId; N]) {
    let game = start(Embedded::new(), |ui, _| {
        let page = ui.page();
        let column = ui.add(page, Widget::column().width(Length::Percent(50.0)));
        ui.show(page);
        Ok(widgets
            .map(|widget| ui.add(column, widget.width(Length::Fill)))
            .into())
    });
    let ids = game.state().ids[..].try_into().unwrap();
    (game, ids)
}

fn happened(game: &mut Harness<Bench>) -> Vec<UiEvent> {
    std::mem::take(&mut game.step(2).state_mut().events)
}

fn pad(game: &mut Harness<Bench>, buttons: &[PadButton]) {
    for &button in buttons {
        for down in [true, false] {
            game.send(Event::PadButton {
                pad: 0,
                button,
                down,
            })
            .step(1);
        }
    }
}

#[test]
fn each_finger_holds_its_own_widget_and_sliding_off_cancels() {
    let (mut game, [button, slider, dead]) = column([
        Widget::button("Go"),
        Widget::slider(0.0),
        Widget::button("No"),
    ]);
    game.state_mut().ui.set_enabled(dead, false);
    let [a, b, c] = [button, slider, dead].map(|id| game.state().ui.area(id).center());
    game.send(Event::PointerDown {
        pointer: 1,
        position: a,
    })
    .send(Event::PointerDown {
        pointer: 2,
        position: b,
    })
    .step(1);
    assert!(game.state().ui.is_pressed(button) && game.state().ui.value(slider) == 0.5);
    game.send(Event::PointerUp {
        pointer: 1,
        position: b,
    })
    .send(Event::PointerUp {
        pointer: 2,
        position: vec2(399.0, 0.0),
    });
    assert_eq!(happened(&mut game), [UiEvent::Changed(slider); 2]);
    assert_eq!(
        happened(game.tap(c).step(1).tap(a)),
        [UiEvent::Clicked(button)]
    );
    assert_eq!(
        (game.state().leaked, game.state().ui.value(slider)),
        (0, 1.0)
    );
    game.state_mut().ui.set_visible(button, false);
    game.state_mut().ui.set_visible(slider, false);
    assert!(happened(game.step(1).tap(a)).is_empty() && game.state().leaked > 0);
}

#[test]
fn keys_and_a_gamepad_reach_every_control() {
    let (mut game, [toggle, slider, field]) = column([
        Widget::toggle("On", false),
        Widget::slider(0.5),
        Widget::field(""),
    ]);
    game.press(Key::Space)
        .press(Key::ArrowDown)
        .press(Key::ArrowRight)
        .step(1);
    use PadButton::{Down, Right, South};
    for value in [1.0, 0.0] {
        game.send(Event::PadAxis {
            pad: 0,
            axis: PadAxis::LeftX,
            value,
        })
        .step(2);
    }
    pad(&mut game, &[Down, South, Down, Down, Right, South, Down]);
    let Bench {
        ui, leaked, events, ..
    } = game.state();
    assert_eq!(
        (ui.is_on(toggle), ui.value(slider), ui.text(field), *leaked),
        (true, 0.6, "BA", 0)
    );
    assert_eq!(
        (ui.focused(), events.last()),
        (Some(toggle), Some(&UiEvent::Clicked(field)))
    );
}

#[test]
fn a_stick_that_is_held_as_a_page_opens_must_come_back_before_it_steers() {
    let (mut game, _) = column([Widget::button("Pause")]);
    let tilt = |value| Event::PadAxis {
        pad: 0,
        axis: PadAxis::LeftY,
        value,
    };
    let ui = &mut game.send(tilt(1.0)).step(3).state_mut().ui;
    let page = ui.page();
    let column = ui.add(page, Widget::column());
    let [resume, quit] = ["Resume", "Quit"].map(|text| ui.add(column, Widget::button(text)));
    ui.show(page);
    ui.focus(resume);
    for _ in 0..60 {
        assert_eq!(game.step(1).state().ui.focused(), Some(resume));
    }
    game.send(tilt(0.0)).step(1).send(tilt(1.0)).step(1);
    assert_eq!(game.state().ui.focused(), Some(quit));
}

#[test]
fn a_dialog_keeps_input_from_the_page_and_the_game() {
    let (mut game, [button]) = column([Widget::button("Under")]);
    let ui = &mut game.state_mut().ui;
    let dialog = ui.page();
    let under = ui.area(button).center();
    ui.add(dialog, Widget::button("Over").anchor(Anchor::TOP));
    ui.open(dialog);
    assert_eq!(
        happened(
            game.tap(under)
                .press(Key::KeyQ)
                .type_text("q")
                .press(Key::Escape)
        ),
        [UiEvent::Back(dialog)]
    );
    assert_eq!(
        (game.state().leaked, game.state_mut().ui.close()),
        (0, Some(dialog))
    );
    assert_eq!(happened(game.tap(under)), [UiEvent::Clicked(button)]);
}

#[test]
fn a_field_selects_copies_pastes_and_composes() {
    let (mut game, [_, field]) = column([Widget::button(""), Widget::field("Name").max_length(8)]);
    let asked =
        |game: &Harness<Bench>, request| game.requests().contains(&Request::Window { request });
    game.press(Key::Tab).step(1);
    assert!(asked(
        &game,
        WindowRequest::TextInput {
            area: Some(game.state().ui.area(field))
        }
    ));
    game.type_text("ab ce\u{301}")
        .press(Key::Backspace)
        .type_text("d")
        .hold(Key::ControlLeft)
        .hold(Key::ShiftLeft);
    game.press(Key::ArrowLeft)
        .release(Key::ShiftLeft)
        .hold(Key::KeyX)
        .type_text("x")
        .step(1);
    assert!(asked(&game, WindowRequest::Copy { text: "cd".into() }));
    assert!(asked(
        game.press(Key::KeyV).release(Key::ControlLeft).step(1),
        WindowRequest::Paste
    ));
    game.send(Event::Pasted {
        text: "1\r\n2\n".into(),
    })
    .step(1);
    let composing = |text: &str| Event::Composing {
        text: text.into(),
        caret: 1,
    };
    game.send(composing("にほ"))
        .step(1)
        .press(Key::Backspace)
        .press(Key::Enter)
        .step(1);
    assert_eq!(game.state().ui.text(field), "ab 1 2");
    game.send(composing("")).type_text("日本語").step(1);
    assert_eq!(
        (game.state().ui.text(field), game.state().leaked),
        ("ab 1 2日本", 0)
    );
    assert!(!game.state().events.contains(&UiEvent::Clicked(field)));
}

#[test]
fn a_long_list_does_the_work_of_a_short_one_and_changing_numbers_allocate_nothing() {
    let [short, long] = [100, 100_000].map(|rows| {
        let (mut game, [list]) = column([Widget::list()]);
        game.state_mut().rows = rows;
        game.step(3)
            .drag(vec2(200.0, 200.0), vec2(200.0, 170.0))
            .step(2);
        let work = (
            game.allocations(200),
            game.state().rows_asked,
            game.draw_calls(),
        );
        assert_eq!(
            happened(game.press(Key::End).press(Key::Enter)),
            [UiEvent::Chose(list, rows - 1)]
        );
        work
    });
    assert_eq!((short, short.0), (long, 0));
}

const FIRST: &str = r#"<Scene><Config Orientation="Landscape">
    <Image name="logo" source="logo.png" persistent="true"><Position x="0" y="0" /><Pivot x=".5" y=".5" /></Image>
    <Button name="home" source="absent.png" anchor="top|left"><Position x="36" y="36" />
      <Enter><Slide direction="down" /><Fade /></Enter><Leave><Slide direction="up" /><Fade /></Leave></Button>
  </Config><config orientation="portrait"><button NAME="home" anchor="Bottom"><size width="50%" height="10" /></button></config></Scene>"#;
const SECOND: &str = r#"<Scene><Config><Image name="logo" source="logo.png" persistent="true" anchor="top|left"><Scale x="2" y="2" /></Image></Config></Scene>"#;

#[test]
fn a_widgets_colour_can_be_changed_while_it_shows() {
    let mut game = start(Embedded::new(), |ui, _| {
        let page = ui.page();
        ui.show(page);
        Ok(vec![ui.add(
            page,
            Widget::panel().width(Length::Fill).height(Length::Fill),
        )])
    });
    let bench = game.state_mut();
    bench.ui.set_color(bench.ids[0], Color::hex(0x123456));
    assert_eq!(
        game.step(1).picture().get(uvec2(200, 150)),
        Some(Color::hex(0x123456))
    );
}

#[test]
fn a_widgets_skeleton_can_be_played_from_outside() {
    let mut files = Embedded::new();
    for name in ["owl_ske.json", "owl_tex.json", "owl_tex.png"] {
        let path = format!(
            "{}/../demos/assets/menus/{name}",
            env!("CARGO_MANIFEST_DIR")
        );
        files = files.file(name, std::fs::read(path).unwrap());
    }
    let mut game = start(files, |ui, _| {
        let page = ui.page();
        ui.show(page);
        Ok(vec![
            page,
            ui.add(page, Widget::skeleton("owl_ske.json", None)),
        ])
    });
    let mut restarted = |ticks| {
        let Bench { ui, ids, .. } = game.state_mut();
        assert!(ui.skeleton_mut(ids[0]).is_none());
        ui.skeleton_mut(ids[1]).unwrap().play("hover").unwrap();
        game.step(ticks).picture()
    };
    let [first, later, again] = [3, 13, 3].map(&mut restarted);
    assert!(first != later && first == again);
}
