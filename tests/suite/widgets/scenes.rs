//! Pages that are read from XML scenes.

use super::*;

fn scenes() -> (Harness<Bench>, [WidgetId; 4]) {
    let png = |side, color| {
        Image::filled(UVec2::splat(side), Color::hex(color))
            .to_png()
            .unwrap()
    };
    let files = Embedded::new()
        .file("ui/a.xml", FIRST.as_bytes())
        .file("ui/b.xml", SECOND.as_bytes());
    let game = start(
        files
            .file("ui/logo.png", png(20, 0xff0000))
            .file("ui/logo@2x.png", png(40, 0x00ff00)),
        |ui, cx| {
            let a = ui.read_scene(cx, "ui/a.xml")?;
            let b = ui.read_scene(cx, "ui/b.xml")?;
            ui.show(a);
            Ok(vec![
                b,
                ui.find(a, "logo")?,
                ui.find(a, "home")?,
                ui.find(b, "logo")?,
            ])
        },
    );
    let ids = game.state().ids[..].try_into().unwrap();
    (game, ids)
}

#[test]
fn a_scene_slides_in_and_what_persists_glides_to_the_next() {
    let (mut game, [second, logo, home, moved]) = scenes();
    assert!(game.state().ui.area(home).min.y < 0.0);
    assert_eq!(game.step(30).state().ui.area(home).min, vec2(36.0, 36.0));
    assert_eq!(
        game.picture().get(uvec2(41, 41)),
        Some(Color::hex(0xff00ff)),
        "a missing image shows"
    );
    assert_eq!(
        game.state().ui.area(logo),
        Rect::new(190.0, 140.0, 20.0, 20.0)
    );
    game.state_mut().ui.show(second);
    assert!(
        game.step(9)
            .state()
            .ui
            .area(moved)
            .min
            .abs_diff_eq(vec2(95.0, 70.0), 0.1)
    );
    assert_eq!(
        game.step(10).state().ui.area(moved),
        Rect::new(0.0, 0.0, 40.0, 40.0)
    );
}

#[test]
fn a_scene_follows_density_orientation_safe_area_and_its_file() {
    let (mut game, [_, logo, home, _]) = scenes();
    assert_eq!(
        game.picture().get(uvec2(200, 150)),
        Some(Color::hex(0xff0000))
    );
    game.send(Event::Resized {
        size: uvec2(800, 600),
        scale: 2.0,
    })
    .step(1);
    assert_eq!(
        (
            game.picture().get(uvec2(400, 300)),
            game.state().ui.area(logo).size().x
        ),
        (Some(Color::hex(0x00ff00)), 20.0)
    );
    game.send(Event::Resized {
        size: uvec2(200, 400),
        scale: 1.0,
    })
    .send(Event::SafeArea {
        near: Vec2::ZERO,
        far: vec2(0.0, 30.0),
    });
    assert_eq!(
        game.step(1).state().ui.area(home),
        Rect::new(50.0, 360.0, 100.0, 10.0)
    );
    game.state_mut().ui.set_text(home, "Kept");
    for text in [FIRST.replace("50%", "100%"), "<Scene><half saved".into()] {
        let file = FileRead {
            path: "ui/a.xml".into(),
            contents: FileContents::Bytes {
                bytes: text.into_bytes().into(),
            },
        };
        assert_eq!(
            game.send(Event::FileChanged { file })
                .step(1)
                .state()
                .ui
                .area(home)
                .size()
                .x,
            200.0
        );
    }
    assert_eq!(
        happened(game.tap(vec2(5.0, 365.0))),
        [UiEvent::Clicked(home)]
    );
    assert_eq!(game.state().ui.text(home), "Kept");
}

#[test]
fn a_scenes_mistakes_have_a_line_a_column_and_a_suggestion() {
    for (body, message) in [
        (
            "<Buton/>".into(),
            "s.xml:2:3: Buton: unknown element `Buton`: did you mean `Button`?",
        ),
        (
            "<Label><Postion/></Label>".into(),
            "s.xml:2:10: Postion: unknown element `Postion`: did you mean `Position`?",
        ),
        (
            "<Label colour='#fff'/>".into(),
            "s.xml:2:3: Label: unknown attribute `colour`: did you mean `color`?",
        ),
        (
            "<Label><Size width='NaN'/></Label>".into(),
            "s.xml:2:10: Size: `NaN` is not a valid width",
        ),
        (
            "<List name='a'/><List name='a'/>".into(),
            "s.xml:2:19: List `a`: another widget has this name",
        ),
        (
            "<Label>".into(),
            "s.xml:2:10: ill-formed document: expected `</Label>`, but `</Config>` was found",
        ),
        (
            "<Layout>".repeat(99),
            "s.xml:2: elements nest more than 64 deep",
        ),
    ] {
        let files = Embedded::new().file(
            "s.xml",
            format!("<Scene><Config>\n  {body}</Config></Scene>").into_bytes(),
        );
        assert_eq!(
            Files::new(&files)
                .load::<SceneData>(&AssetPath::new("s.xml").unwrap())
                .unwrap_err()
                .to_string(),
            message
        );
    }
}
