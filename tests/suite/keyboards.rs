//! Keyboards that are not laid out as in the US.

use tickreel::arcade::Shell;
use tickreel::input::Binding;
use tickreel::prelude::*;
use tickreel::testing::Harness;
use tickreel_demos::{menus::Menus, snake::Snake};

use crate::api::sketch;
use crate::desktop::Desktop;
use crate::process::{Scratch, eventually};

/// The player's name after these keys, which are X's numbers for places, are struck in a window.
fn typed(layout: &str, keys: &str) -> (String, String) {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    desktop.set_layout(layout);
    let line = "tickreel-demos menus --size 360x240 --record play.reel";
    let (game, _) = desktop.open(&dir, &mut dir.command(line), "Night.Owl");
    let wait_for = |word: &str, count| {
        eventually(word, || {
            let dump = dir.run("tickreel dump play.reel").out;
            (dump.matches(word).count() >= count).then_some(dump)
        })
    };
    desktop.xdotool("key 36");
    let before_typing = wait_for("TextInput", 1);
    desktop.xdotool(&format!("key {keys} key 36"));
    wait_for("Enter", 4);
    game.signal("TERM");
    game.end();
    let played = Harness::<Menus>::setup().resim(dir.path("play.reel"));
    (played.state().player().into(), before_typing)
}

#[test]
fn shortcuts_go_by_their_letters_and_every_label_is_known_from_the_start() {
    let (name, journal) = typed("fr", "43 31 keydown 37 key 24 keyup 37 key 53");
    assert_eq!(name, "x");
    assert!(journal.contains("KeyMeaning key=KeyW"), "{journal}");
}

#[test]
fn with_no_latin_letters_shortcuts_go_by_their_places() {
    assert_eq!(
        typed("ru", "43 31 keydown 37 key 38 keyup 37 key 53").0,
        "ч"
    );
}

#[test]
fn the_keypad_edits_while_num_lock_is_off() {
    assert_eq!(typed("us", "43 31 79 53 91 77 79").0, "x7i");
}

#[test]
fn a_game_can_ask_for_a_key_by_its_mark_or_its_place() {
    let note = |seen: &mut Vec<_>, cx: &mut Context| {
        let input = cx.input();
        let label = Binding::Key(Key::KeyQ).label(input).to_string();
        seen.push((
            input.key_marked(Key::KeyA).pressed(),
            input.key(Key::KeyQ).pressed(),
            label,
        ));
        Ok(())
    };
    let mut game = sketch(|_| Ok(Vec::new()), note, |_, _| {}).start();
    game.script("5 press KeyQ\n6 key-means KeyQ a\n6 press KeyQ")
        .step(7);
    let seen = game
        .state()
        .state
        .iter()
        .filter(|it| it.1)
        .map(|it| (it.0, it.2.as_str()));
    assert_eq!(Vec::from_iter(seen), [(false, "Q"), (true, "A")]);
}

#[test]
fn key_configuration_shows_the_players_own_labels() {
    let controls = |layout| {
        let mut game = Harness::<Shell<Snake>>::setup().size(400, 300).start();
        game.script(layout)
            .step(5)
            .press(Key::ArrowDown)
            .press(Key::Enter)
            .step(60)
            .picture()
    };
    let usual = controls("");
    assert!(controls("1 key-means KeyW z") != usual);
    assert!(controls("1 key-means KeyP z") == usual);
}
