//! The `menus` demo: on both renderers, through a lost context, and from a reel.

use tickreel::prelude::*;
use tickreel::testing::{Backend, Harness, picture_difference};
use tickreel_demos::menus::Menus;

use crate::desktop::Desktop;
use crate::process::{Scratch, eventually};

/// Opens the settings, and moves on by this many languages.
fn settings(game: &mut Harness<Menus>, languages: usize) -> &mut Harness<Menus> {
    game.step(30)
        .press(Key::ArrowDown)
        .press(Key::ArrowDown)
        .press(Key::Enter)
        .step(30);
    for _ in 0..languages {
        _ = game.press(Key::Enter).step(2);
    }
    game
}

#[test]
fn settings_fit_every_screen_in_every_language_in_five_draw_calls() {
    for (width, height) in [(320, 480), (1920, 1080), (3840, 2160)] {
        for (languages, name) in ["English", "Deutsch", "العربية", "日本語"]
            .into_iter()
            .enumerate()
        {
            let mut game = Harness::<Menus>::setup().size(width, height).start();
            let ui = settings(&mut game, languages).state().ui();
            let screen = Rect::new(0.0, 0.0, width as f32, height as f32);
            assert_eq!(ui.text(ui.focused().unwrap()), name);
            let mut above = 0.0;
            for _ in 0..5 {
                let area = game.state().ui().area(game.state().ui().focused().unwrap());
                assert!(
                    area.intersection(screen) == area
                        && area.min.y >= above
                        && area.size().y >= 28.0,
                    "{area:?}"
                );
                above = area.max.y;
                game.press(Key::Tab).step(1);
            }
            assert!(game.draw_calls() <= 5, "{}", game.draw_calls());
            assert_eq!(game.allocations(30), 0);
        }
    }
}

#[test]
fn both_renderers_draw_the_same_menu_and_again_after_losing_the_context() {
    let [es1, es2] = [Backend::Es1, Backend::Es2].map(|backend| {
        let start = || {
            Harness::<Menus>::setup()
                .size(320, 480)
                .backend(backend)
                .start()
        };
        let kept = settings(&mut start(), 2).step(1).picture();
        assert_eq!(
            kept,
            settings(&mut start(), 2).lose_context().step(1).picture()
        );
        kept
    });
    assert!(picture_difference(&es1, &es2, 3) < 0.005);
}

#[test]
fn a_name_is_typed_cut_and_pasted_in_a_window_and_resimulates() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    let line = "tickreel-demos menus --size 360x240 --record play.reel --screenshot live.png --lose-context-at 9";
    let (game, _) = desktop.open(&dir, &mut dir.command(line), "Night.Owl");
    // Each step waits until the reel shows that the game has taken it.
    for (keys, word, count) in [
        ("Return", "TextInput", 1),
        (
            "shift+a d x BackSpace a ctrl+a ctrl+c End ctrl+v",
            "Pasted",
            1,
        ),
        ("Return", "Enter", 4),
        ("Escape", "Escape", 2),
    ] {
        desktop.xdotool(&format!("key {keys}"));
        eventually(word, || {
            (dir.run("tickreel dump play.reel").out.matches(word).count() >= count).then_some(())
        });
    }
    desktop.xdotool("key Right Return");
    game.end().with(0, "");
    let played = Harness::<Menus>::setup().resim(dir.path("play.reel"));
    assert_eq!(
        (played.state().player(), played.difference()),
        ("AdaAda", None)
    );
    dir.ok("tickreel replay play.reel --headless --screenshot replay.png");
    assert_eq!(dir.image("live.png"), dir.image("replay.png"));
}
