//! Games in a window of a private, headless Weston.

use std::process::Command;

use tickreel::prelude::*;

use crate::process::{Running, Scratch, eventually};

struct Weston {
    dir: Scratch,
    _server: Running,
}

impl Weston {
    /// A 320x240 screen. `flags` are Weston's.
    fn start(flags: &str) -> Self {
        let dir = Scratch::new();
        let mut command = Command::new("weston");
        command
            .args(
                "--no-config --socket=socket --backend=headless-backend.so --use-pixman".split(' '),
            )
            .args("--width=320 --height=240 --debug".split(' '))
            .args(flags.split(' '));
        let server = dir.spawn(command.env("XDG_RUNTIME_DIR", dir.path("")));
        eventually("Weston", || dir.path("socket").exists().then_some(()));
        Self {
            dir,
            _server: server,
        }
    }

    fn spawn(&self, command: &mut Command) -> Running {
        command
            .env("XDG_RUNTIME_DIR", self.dir.path(""))
            .env("WAYLAND_DISPLAY", "socket");
        self.dir.spawn(command)
    }

    /// What the compositor shows.
    fn screen(&self) -> Image {
        let folder = Scratch::new();
        let mut command = Command::new("weston-screenshooter");
        command
            .current_dir(folder.path(""))
            .env_remove("XDG_PICTURES_DIR");
        self.spawn(&mut command).end().with(0, "");
        let file = std::fs::read_dir(folder.path(""))
            .unwrap()
            .next()
            .unwrap()
            .unwrap();
        folder.image(file.file_name().to_str().unwrap())
    }
}

#[test]
fn the_compositor_shows_each_renderers_picture_through_lost_contexts_and_a_suspension() {
    for (backend, scale) in [("es1", 1), ("es2", 1), ("es2", 2)] {
        let weston = Weston::start(&format!("--idle-time=0 --scale={scale}"));
        let dir = &weston.dir;
        // Full screen comes before the first frame, since Weston 10's software renderer crashes
        // when a window's border is redrawn at another scale.
        dir.write("in.txt", "0 key-down KeyF\n10 pause\n20 resume");
        let line = format!("probe handheld --backend {backend} --input in.txt");
        let width = 320 * scale;
        let height = 240 * scale;
        dir.write(
            "same.txt",
            format!("0 resize {width} {height} {scale}\n1 pause\n2 resume"),
        );
        dir.ok(&format!(
            "{} --headless --ticks 4 --screenshot expected.png",
            line.replace("in.txt", "same.txt")
        ));
        let expected = dir.image("expected.png");
        assert_eq!(expected.get(uvec2(10, 10)), Some(Color::hex(0x00ff00)));

        let mut game = weston.spawn(&mut dir.command(&format!("{line} --lose-context-at 3,4")));
        game.expect("resume");
        eventually("the picture", || {
            (weston.screen() == expected).then_some(())
        });
    }
}

#[test]
fn a_game_quits_cleanly_and_its_reel_reproduces_it() {
    let weston = Weston::start("--idle-time=0");
    let dir = &weston.dir;
    dir.write("in.txt", "30 key-down Escape");
    let line = "probe witness --input in.txt --lose-context-at 5 --record play.reel --screenshot live.png --stats stats.json";
    let ended = weston.spawn(&mut dir.command(line)).end().with(0, "");
    assert!(!ended.err.contains("not taking frames"), "{}", ended.err);
    let stats = dir.json("stats.json");
    assert_eq!(
        [
            &stats["ticks"],
            &stats["context_losses"],
            &stats["gl_errors"]
        ],
        [31, 1, 0]
    );
    dir.ok("tickreel replay play.reel --headless --screenshot replay.png");
    assert_eq!(dir.image("live.png"), dir.image("replay.png"));
    dir.ok("probe witness --resim play.reel");
}

/// With its screen asleep, Weston answers no window's swap, as for one that is hidden.
#[test]
fn while_a_swap_never_returns_logic_runs_on_and_quitting_works() {
    // Weston never sleeps if its shell takes longer to start than the idle time.
    let asleep = [1, 5, 25].into_iter().find_map(|idle| {
        let weston = Weston::start(&format!("--idle-time={idle}"));
        let ticks = 60 * (idle + 3);
        let line = format!("probe witness --ticks {ticks} --record play.reel");
        let ended = weston
            .spawn(&mut weston.dir.command(&line))
            .end()
            .with(0, "");
        ended
            .err
            .contains("not taking frames")
            .then_some((weston, ticks))
    });
    let (Weston { dir, .. }, ticks) = &asleep.expect("Weston's screen sleeps");
    let info = dir.ok("tickreel info play.reel --json").out;
    let info: serde_json::Value = serde_json::from_str(&info).unwrap();
    assert_eq!(
        (&info["ticks"], &info["complete"]),
        (&(*ticks).into(), &true.into())
    );
}
