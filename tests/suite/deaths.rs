//! However a game ends, it leaves a reel if it should and nothing if it should not.

use std::os::unix::process::CommandExt;
use std::process::Command;

use tickreel::prelude::*;

use crate::api::{idle, sketch};
use crate::desktop::Desktop;
use crate::process::{Running, Scratch, eventually};

const ABORTED: i32 = 134;
const KILLED: i32 = 137;
const HEADLESS: &str = "--gl recording --input input --data-dir data";

fn with_two_presses() -> Scratch {
    let dir = Scratch::new();
    dir.write("input", "3 press Space\n9 press Space");
    dir.write("level.txt", "the first level");
    dir
}

fn start(dir: &Scratch, line: &str) -> Running {
    let mut game = dir.spawn(&mut dir.command(line));
    game.expect("started");
    game
}

/// Kills a game in its second press, with no warning.
fn kill(dir: &Scratch, flags: &str) {
    let mut game = start(dir, &format!("probe mortal kill {HEADLESS} {flags}"));
    game.expect("stuck");
    game.signal("KILL");
    game.end().with(KILLED, "");
}

#[test]
fn every_death_in_a_window_leaves_reels_that_repeat_it() {
    let desktop = Desktop::bare();
    for (death, status, said) in [
        ("stack", ABORTED, "overflowed its stack"),
        ("abort", ABORTED, ""),
        ("memory", ABORTED, "memory allocation"),
        ("guard", ABORTED, "the guard blew up"),
        ("exit", 3, ""),
    ] {
        let dir = with_two_presses();
        let line = format!("probe mortal {death} --input input --data-dir data --record play.reel");
        let game = dir.spawn(desktop.attach(&mut dir.command(&line)));
        game.end().with(status, "saved a reel");
        assert!(!dir.path("play.reel.journal").exists());
        std::fs::remove_file(dir.path("level.txt")).unwrap();
        for reel in [dir.flight_reel("data"), "play.reel".into()] {
            dir.run(&format!("probe mortal {death} --resim {reel}"))
                .with(status, said);
            dir.run(&format!("probe mortal none --resim {reel}"))
                .with(0, "no longer fails");
        }
    }
}

#[test]
fn what_a_killed_game_left_opens_at_once_and_is_a_reel_after_the_next_start() {
    let dir = with_two_presses();
    kill(&dir, "--record play.reel");
    let journal = dir.flight_reel("data");
    dir.ok(&format!("tickreel info {journal}"))
        .prints("tick 9: the process was killed");
    for left in [&*journal, "play.reel"] {
        dir.run(&format!("probe mortal abort --resim {left}"))
            .with(ABORTED, "");
    }
    dir.ok("probe mortal none --gl recording --ticks 1 --data-dir data");
    let reel = dir.flight_reel("data");
    assert!(reel.ends_with("-tick9-crash.reel"), "{reel}");
    dir.run(&format!("probe mortal exit --resim {reel}"))
        .with(3, "");
}

#[test]
fn a_journal_holds_neither_private_text_nor_assets_and_says_when_one_has_changed() {
    let dir = with_two_presses();
    dir.write(
        "input",
        "1 text ☀\n3 press Space\n4 press KeyP\n5 text ☂\n6 press Enter\n9 press Space",
    );
    kill(&dir, "");
    let journal = dir.read(&dir.flight_reel("data"));
    let holds = |part: &[u8]| journal.windows(part.len()).any(|it| it == part);
    let typed = |character: char| holds(&u32::from(character).to_le_bytes());
    assert!(typed('☀') && !typed('☂'));
    assert!(holds(b"level.txt") && !holds(b"the first level"));

    dir.write("level.txt", "another level");
    dir.ok("probe mortal none --gl recording --ticks 1 --data-dir data");
    dir.ok(&format!("tickreel info {}", dir.flight_reel("data")))
        .prints("level.txt has changed since the game read it");
}

#[test]
fn a_clean_end_leaves_nothing_and_spares_the_journal_of_another_copy() {
    let dir = with_two_presses();
    let first = start(&dir, "probe mortal none --gl recording --data-dir data");
    let journal = dir.flight_reel("data");
    dir.ok(&format!("probe mortal none {HEADLESS} --ticks 20"));
    assert_eq!(dir.flight_reel("data"), journal);
    drop(first);

    dir.ok("probe mortal none --gl recording --data-dir clean --ticks 20");
    assert_eq!(dir.names("clean"), [""; 0]);
}

#[test]
fn a_hang_is_shown_and_saved_and_its_window_still_closes() {
    let dir = with_two_presses();
    let desktop = Desktop::managed();
    dir.write("input", "3 press Space");
    let mut command = dir.command("probe mortal hang --input input --data-dir data");
    let (mut game, _) = desktop.open(&dir, &mut command, "Probe");
    desktop.xdotool("sleep 0.5 key space");
    game.expect("stuck");
    eventually("the title to say so", || {
        desktop.try_xdotool("search --name not.responding")
    });
    desktop.xdotool("key alt+F4");
    game.end().with(101, "saved a reel");
    let reel = dir.flight_reel("data");
    assert!(reel.ends_with("-hang.reel"), "{reel}");
    start(&dir, &format!("probe mortal hang --resim {reel}")).expect("stuck");
}

#[test]
fn a_game_that_is_held_as_by_a_debugger_goes_on_afterwards() {
    let dir = with_two_presses();
    let desktop = Desktop::bare();
    let line = "probe mortal none --data-dir data --ticks 120";
    let mut game = dir.spawn(desktop.attach(&mut dir.command(line)));
    game.expect("started");
    game.signal("STOP");
    std::thread::sleep(std::time::Duration::from_secs(5));
    game.signal("CONT");
    assert!(!game.end().with(0, "").err.contains("not responding"));
    assert_eq!(dir.names("data/reels"), [""; 0]);
}

#[test]
fn a_signal_ends_a_game_in_order() {
    for (signal, status) in [("TERM", 143), ("INT", 130), ("HUP", 129)] {
        let dir = with_two_presses();
        std::fs::create_dir(dir.path("out")).unwrap();
        let outputs = "--audio-out out/a.wav --stats out/s.json --record out/r.reel";
        let mut command = dir.command(&format!("probe mortal none {HEADLESS} {outputs}"));
        // SAFETY: `signal` may be called between fork and exec. Tests that run in the background
        // inherit signals that are ignored, which a game leaves so.
        unsafe {
            command.pre_exec(move || {
                libc::signal(status - 128, libc::SIG_DFL);
                Ok(())
            })
        };
        let mut game = dir.spawn(&mut command);
        game.expect("started");
        game.signal(signal);
        game.end().with(status, "saved a reel").prints("pause");
        assert_eq!(dir.names("out"), ["a.wav", "r.reel", "s.json"]);
        assert_eq!(dir.names("data"), [".lock", "reels", "slot.save"]);
        for reel in [dir.flight_reel("data"), "out/r.reel".into()] {
            dir.ok(&format!("probe mortal none --resim {reel}"))
                .prints("pause");
        }
    }
}

#[test]
fn a_second_signal_ends_a_stuck_game_at_once() {
    let dir = with_two_presses();
    let mut game = start(&dir, &format!("probe mortal hang {HEADLESS}"));
    game.expect("stuck");
    game.signal("TERM");
    game.signal("TERM");
    assert!(!game.end().with(143, "").err.contains("not responding"));
    assert!(dir.flight_reel("data").ends_with(".journal"));
}

#[test]
fn a_lost_display_ends_a_game_in_order() {
    let dir = with_two_presses();
    let desktop = Desktop::bare();
    let mut command = dir.command("probe mortal none --data-dir data");
    let (mut game, _) = desktop.open(&dir, &mut command, "Probe");
    game.expect("started");
    drop(desktop);
    game.end().with(2, "display").prints("pause");
    assert_eq!(dir.names("data"), [".lock", "reels", "slot.save"]);
    assert!(dir.flight_reel("data").ends_with("-stop.reel"));
}

#[test]
fn on_a_full_disk_play_goes_on_and_the_reel_notes_the_gap() {
    let dir = with_two_presses();
    let moves = (10..9000).map(|tick| format!("{tick} move 0 {tick} 1\n"));
    let presses = "3 press Space\n9000 press Space";
    dir.write("input", String::from_iter(moves) + presses);
    let game = dir.command(&format!("probe mortal abort {HEADLESS}"));
    let mut limited = Command::new("bash");
    limited
        .args(["-c", "ulimit -f 64; exec \"$0\" \"$@\""])
        .arg(game.get_program())
        .args(game.get_args())
        .current_dir(dir.path(""));
    dir.spawn(&mut limited).end().with(ABORTED, "out of room");
    let reel = dir.flight_reel("data");
    let said = dir.run(&format!("probe mortal abort --resim {reel}")).err;
    assert!(said.contains("the disk was full"), "{said}");
    assert!(!said.contains("no longer fails"), "{said}");
}

#[test]
fn a_file_that_is_read_in_every_tick_is_stored_once() {
    let dir = Scratch::new();
    let mut random = Random::new(1);
    let noise: Vec<_> = (0..1 << 20).map(|_| random.next_u32() as u8).collect();
    dir.write("level.txt", noise);
    dir.write("input", "1 key-down KeyR\n2299 press F12");
    dir.ok(&format!("probe mortal none {HEADLESS} --ticks 2300"));
    let reel = dir.flight_reel("data");
    assert!(dir.read(&reel).len() < 1200 << 10);
    dir.run(&format!("probe mortal none --resim {reel}"))
        .with(0, "resimulated 2300 ticks; the 1800");
}

#[test]
fn heavy_frames_shorten_a_reel_and_the_message_says_how_to_rebuild_it() {
    let dir = Scratch::new();
    dir.write("input", "299 press F12");
    let game = "tickreel-demos sprites --count 20000";
    let saved = dir.run(&format!("{game} {HEADLESS} --ticks 300"));
    let said = saved.with(0, "too heavy to keep more than the last").err;
    let (_, flags) = said.split_once("run the game with: ").unwrap();
    dir.ok(&format!("{game} {}", flags.lines().next().unwrap()));
    dir.ok("tickreel info whole.reel").prints("300 (0 to 299)");
}

#[test]
fn a_failed_check_is_survived_and_saves_one_reel_that_fails_the_tools() {
    let dir = with_two_presses();
    dir.ok(&format!("probe mortal check {HEADLESS} --ticks 40"));
    let reel = dir.flight_reel("data");
    assert!(reel.ends_with("-tick9-check.reel"), "{reel}");
    let failure = "tick 9: the check \"one press is enough\" failed";
    dir.run(&format!("probe mortal check --resim {reel}"))
        .with(1, failure);
    dir.run(&format!("tickreel check {reel}")).with(1, failure);
    dir.run(&format!("probe mortal none --resim {reel}"))
        .with(0, "no longer fails");
}

#[test]
fn a_game_lists_reads_and_deletes_the_reels_of_its_deaths() {
    let dir = with_two_presses();
    dir.run(&format!("probe mortal abort {HEADLESS}"))
        .with(ABORTED, "");
    let reel = dir.flight_reel("data");
    let bytes = dir.read(&reel);
    let name = reel.rsplit('/').next().unwrap().to_owned();
    let wanted = name.clone();
    let ask = move |cx: &mut Context| {
        let listed = cx.storage().list_crash_reels();
        let read = cx.storage().load_crash_reel(&wanted);
        let outside = cx.storage().load_crash_reel("../../input");
        cx.storage().delete_crash_reel(&wanted);
        Ok((listed, read, outside))
    };
    let mut game = sketch(ask, idle, |_, _| {})
        .data_dir(dir.path("data"))
        .start();
    let (listed, read, outside) = &mut game.step(1).state_mut().state;
    assert_eq!(listed.take().unwrap().unwrap(), [name]);
    assert!(read.take().unwrap().unwrap().unwrap()[..] == bytes);
    assert!(!matches!(outside.take().unwrap(), Ok(Some(_))));
    assert_eq!(dir.names("data/reels"), [""; 0]);
}
