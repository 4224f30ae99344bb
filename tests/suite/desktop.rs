//! A private X server to open windows on.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tickreel::resource::Image;

use crate::process::{Running, Scratch, eventually};

pub(crate) struct Desktop {
    display: String,
    children: Vec<Child>,
}

impl Desktop {
    /// A 1024x768 screen with no window manager.
    pub(crate) fn bare() -> Self {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1024x768x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap())
            .lines()
            .next()
            .expect("Xvfb starts")
            .unwrap();
        Self {
            display: format!(":{number}"),
            children: vec![server],
        }
    }

    /// With openbox, for minimising, closing and full screen.
    pub(crate) fn managed() -> Self {
        let mut desktop = Self::bare();
        let manager = Command::new("openbox")
            .env("DISPLAY", &desktop.display)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        desktop
            .children
            .push(manager.expect("openbox is installed"));
        eventually("openbox", || desktop.try_xdotool("get_num_desktops"));
        desktop
    }

    pub(crate) fn attach<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display)
    }

    /// Starts a game, and gives its window the keyboard. Returns the window's id too.
    pub(crate) fn open(
        &self,
        dir: &Scratch,
        command: &mut Command,
        title: &str,
    ) -> (Running, String) {
        let mut game = dir.spawn(self.attach(command));
        let window = eventually("the window", || {
            assert!(
                game.child.try_wait().unwrap().is_none(),
                "{}",
                game.errors()
            );
            self.try_xdotool(&format!("search --onlyvisible --name ^{title}$"))
        });
        self.xdotool(&format!("windowfocus --sync {window}"));
        (game, window)
    }

    pub(crate) fn set_layout(&self, layout: &str) {
        let status = self
            .attach(Command::new("setxkbmap").args(layout.split(' ')))
            .status();
        assert!(status.expect("setxkbmap is installed").success());
    }

    /// What the server shows.
    pub(crate) fn screen(&self) -> Image {
        let output = Command::new("ffmpeg")
            .args(["-f", "x11grab", "-draw_mouse", "0", "-i", &self.display])
            .args("-frames:v 1 -c:v png -f image2pipe -".split(' '))
            .output();
        Image::decode(&output.expect("ffmpeg is installed").stdout).unwrap()
    }

    #[track_caller]
    pub(crate) fn xdotool(&self, line: &str) -> String {
        self.try_xdotool(line)
            .unwrap_or_else(|| panic!("xdotool {line} failed"))
    }

    pub(crate) fn try_xdotool(&self, line: &str) -> Option<String> {
        let output = Command::new("xdotool")
            .args(line.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is installed");
        output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for child in self.children.iter_mut().rev() {
            // Asked politely, Xvfb removes its socket.
            _ = (
                Command::new("kill").arg(child.id().to_string()).status(),
                child.wait(),
            );
        }
    }
}
