//! `tickreel dev`, with Cargo, in a real window.

use std::fs;
use std::path::Path;
use std::process::Command;

use tickreel::prelude::*;

use crate::desktop::Desktop;
use crate::process::{Running, Scratch, eventually};

/// Shared with the test of a new game, since this builds Tickreel once more.
pub(crate) const TARGET: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/new-game");
const CAUGHT_UP: &str = "caught up to tick";

struct Project {
    dev: Running,
    name: &'static str,
    window: String,
    /// How much of what `dev` has said has been looked at.
    heard: usize,
    desktop: Desktop,
    dir: Scratch,
}

fn inside<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    command.current_dir(folder).envs([
        ("CARGO_TARGET_DIR", TARGET),
        ("CARGO_PROFILE_DEV_OPT_LEVEL", "0"),
        ("CARGO_PROFILE_DEV_DEBUG", "0"),
        ("TICKREEL_LOG", "tickreel=debug"),
    ])
}

impl Project {
    fn start(name: &'static str) -> Self {
        let dir = Scratch::new();
        dir.ok(&format!("tickreel new {name}"));
        dir.write(&format!("{name}/src/lib.rs"), "");
        dir.write(&format!("{name}/src/main.rs"), include_str!("game.rs"));
        dir.write(&format!("{name}/assets/word.txt"), "one");
        let built = inside(
            Command::new("cargo").args(["build", "--quiet"]),
            &dir.path(name),
        )
        .status();
        assert!(built.unwrap().success());
        let desktop = Desktop::managed();
        let mut command = dir.command("tickreel dev");
        let (dev, window) = desktop.open(&dir, inside(&mut command, &dir.path(name)), "Edited");
        let mut project = Self {
            dev,
            name,
            window,
            heard: 0,
            desktop,
            dir,
        };
        project.says(CAUGHT_UP);
        eventually("the first picture", || {
            project.shows(0x0000ff).then_some(())
        });
        project
    }

    fn edit(&self, old: &str, new: &str) {
        let path = format!("{}/src/main.rs", self.name);
        let source = String::from_utf8(self.dir.read(&path)).unwrap();
        assert!(source.contains(old));
        self.dir.write(&path, source.replace(old, new));
    }

    /// Waits for `text` in the terminal, and gives the rest of its line.
    #[track_caller]
    fn says(&mut self, text: &str) -> String {
        eventually(text, || {
            let all = self.dev.errors();
            let start = self.heard + all[self.heard..].find(text)? + text.len();
            let (rest, _) = all[start..].split_once('\n')?;
            self.heard = start;
            Some(rest.trim().to_owned())
        })
    }

    /// Waits for a process of the game to take over, and gives the tick at which it does.
    #[track_caller]
    fn caught_up(&mut self) -> u64 {
        let rest = self.says(CAUGHT_UP);
        rest.split(' ').next().unwrap().parse().unwrap()
    }

    fn press(&self, key: &str) {
        self.desktop.xdotool(&format!("sleep 0.7 key {key}"));
    }

    /// Presses `key`, and gives the tick in which the game then prints `text`.
    #[track_caller]
    fn answers(&mut self, key: &str, text: &str) -> u64 {
        self.press(key);
        self.dev.expect(text)
    }

    /// Whether much of the screen has a colour, or for a problem's colour, any text does.
    fn shows(&self, color: u32) -> bool {
        let screen = self.desktop.screen();
        let [_, r, g, b] = color.to_be_bytes();
        let pixels = screen.as_rgba().as_chunks::<4>().0.iter();
        let near = |it: &&[u8; 4]| it.iter().zip([r, g, b]).all(|(a, b)| a.abs_diff(b) < 24);
        pixels.filter(near).count() > 20
    }

    #[track_caller]
    fn wait_for_problem(&self, shown: bool) {
        eventually("the message", || {
            (self.shows(0xff8a80) == shown).then_some(())
        });
    }

    /// Closes the window, and checks that no process of the game is left.
    fn close(self) -> (Scratch, String) {
        self.desktop.xdotool("key alt+F4");
        self.dev.end().with(0, "");
        let copies = format!("{TARGET}/debug/{}-", self.name);
        let left = Command::new("pgrep")
            .args(["-f", &copies])
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&left.stdout), "");
        (self.dir, self.name.into())
    }
}

#[test]
fn an_edit_a_compile_error_a_panic_and_its_fix_leave_the_game_where_it_was() {
    let mut it = Project::start("edited");
    let jumped = it.answers("space", "jumped to 9");

    it.edit("// A new field", "coins: u8,");
    it.edit("0x0000ff", "0x00ff00");
    assert!(it.caught_up() > jumped);
    it.answers("Return", "jumps: 1, height: 9, coins: 0");
    eventually("the new sky", || it.shows(0x00ff00).then_some(()));
    assert_eq!(
        it.desktop.xdotool("search --onlyvisible --name ^Edited$"),
        it.window
    );

    it.wait_for_problem(false);
    it.edit("// A new bug", "let _: u8 = \"a bug\";");
    it.says("mismatched types");
    it.wait_for_problem(true);
    it.answers("Return", "jumps: 1");

    it.edit(
        "let _: u8 = \"a bug\";",
        "assert!(self.jumps < 2, \"too high\");",
    );
    it.caught_up();
    it.wait_for_problem(false);
    it.press("space");
    let failure = it.says("error: tick");
    assert!(failure.contains("too high"), "{failure}");
    it.wait_for_problem(true);
    it.edit("self.jumps < 2", "self.jumps < 9");
    let fatal = it.caught_up();
    assert!(failure.starts_with(&format!("{fatal}:")), "{failure}");
    assert_eq!(it.dev.expect("jumped to 18"), fatal);

    fs::remove_file(it.dir.path("edited/assets/word.txt")).unwrap();
    it.says("error: tick 0: word.txt");
    it.dir.write("edited/assets/word.txt", "two");
    assert!(it.caught_up() > fatal);
    it.answers("Return", "word: \"two\", jumps: 2");

    it.edit("\"jump\", 9", "\"jump\", 10");
    it.says(&format!(
        "from tick {jumped}: the watch \"height\" was 9, and is 10"
    ));

    it.edit(
        "self.jumps += 1;",
        "while self.jumps == 0 { std::thread::park() }",
    );
    it.says("is not responding");
    it.wait_for_problem(true);
    let (dir, name) = it.close();
    let journal = dir
        .ok(&format!("tickreel dump {name}/reels/dev.journal"))
        .out;
    assert_eq!(journal.matches("KeyDown key=Space").count(), 2);
}

#[test]
fn the_bar_pauses_steps_tweaks_loops_goes_back_saves_and_restarts() {
    let mut it = Project::start("barred");
    it.press("F6");
    it.press("Return");
    let first = it.answers("F7", "jumps: 0");
    it.press("F8");
    it.press("space");
    assert_eq!(it.answers("F7", "jumped to 9"), first + 1);
    it.press("F7");
    it.press("F8");
    for _ in 0..2 {
        assert_eq!(it.caught_up(), first + 1);
        assert_eq!(it.dev.expect("jumped to 9"), first + 1);
    }

    // The tweak's number is above the buttons. Typing in it does not reach the game.
    let window = it.window.clone();
    it.desktop.xdotool(&format!(
        "mousemove --window {window} 74 199 sleep 0.7 click 1 sleep 1.5 type 25"
    ));
    it.press("Return");
    assert_eq!(it.dev.expect("jumped to 25"), first + 1);
    it.press("F8");
    it.press("F12");
    let reel = it.says("saved a reel:");

    // The left end of the slider.
    it.desktop.xdotool(&format!(
        "mousemove --window {window} 381 224 sleep 0.7 click 1"
    ));
    while it.caught_up() > first {}
    it.press("F6");
    it.answers("Return", "jumps: 0");

    it.answers("space", "jumped to 25");
    it.press("F4");
    assert_eq!(it.caught_up(), 0);
    it.desktop.xdotool("sleep 0.5");
    it.answers("space", "jumped to 25");

    let (dir, name) = it.close();
    let mut resim = Command::new(format!("{TARGET}/debug/{name}"));
    inside(resim.args(["--resim", &reel]), &dir.path(&name));
    dir.spawn(&mut resim)
        .end()
        .with(0, "identical")
        .prints("jumped to 25");
    let earlier = dir
        .ok(&format!("tickreel dump {name}/reels/dev-before.journal"))
        .out;
    assert_eq!(earlier.matches("KeyDown key=Space").count(), 1);
}

#[test]
fn a_tweak_is_its_default_until_the_journal_changes_it_and_once_the_code_does() {
    use tickreel::Tweakable;
    use tickreel::internal::protocol::event::{Event, Tweak};

    let read = |seen: &mut (f32, u8, Color), cx: &mut Context| {
        *seen = (
            cx.tweak("a", 1.5),
            cx.tweak("b", 3),
            cx.tweak("c", Color::WHITE),
        );
        Ok(())
    };
    let mut game = crate::api::sketch(|_| Ok((0.0, 0, Color::BLACK)), read, |_, _| ()).start();
    assert_eq!(game.step(1).state().state, (1.5, 3, Color::WHITE));
    for (name, default, value) in [
        ("a", 1.5_f32.to_tweak(), 2.0_f32.to_tweak()),
        ("b", 3.to_tweak(), 900.to_tweak()),
        ("c", Color::BLACK.to_tweak(), Color::TRANSPARENT.to_tweak()),
    ] {
        let name = name.into();
        game.send(Event::Tweak {
            tweak: Tweak {
                name,
                default,
                value,
            },
        });
    }
    assert_eq!(game.step(1).state().state, (2.0, 255, Color::WHITE));
}
