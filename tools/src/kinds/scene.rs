//! Scenes of widgets, in XML.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::asset::Folder;
use tickreel::prelude::*;
use tickreel::ui::{SceneData, Ui, UiEvent};

use super::View;
use super::{Description, FileKind, Subject, mentions};

pub(super) const KIND: FileKind = FileKind {
    name: "scene",
    recognises: |ends| mentions(ends, &["<Scene"]),
    describe,
    view,
};

fn describe(subject: &Subject) -> Result<Description> {
    let scene: SceneData = subject.load_with_neighbours()?;
    let mut names = scene.names();
    let widgets = names.len();
    names.retain(|name| !name.is_empty());
    names.sort_unstable();
    names.dedup();
    Ok(Description {
        text: format!("a scene of {widgets} widgets, with the names {names:?}"),
        json: json!({ "widgets": widgets, "names": names }),
    })
}

struct Preview(Ui);

fn view(view: View) -> Result<ExitCode> {
    view.subject.load_with_neighbours::<SceneData>()?;
    let (root, path) = view.subject.locate(true)?;
    Ok(view.launch(
        Config::new().assets(Folder::new(root)).hot_reload(true),
        60,
        move |cx| {
            let mut ui = Ui::new();
            let page = ui.read_scene(cx, path.as_str())?;
            ui.show(page);
            Ok(Preview(ui))
        },
    ))
}

impl Game for Preview {
    fn new(_: &mut Context) -> tickreel::Result<Self> {
        Err("a viewer needs a scene".into())
    }

    fn tick(&mut self, cx: &mut Context) -> tickreel::Result<()> {
        self.0.tick(cx);
        if cx.input().key(Key::Escape).pressed() || matches!(self.0.events(), [UiEvent::Back(_)]) {
            cx.quit();
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x23262f));
        self.0.draw(frame);
    }
}
