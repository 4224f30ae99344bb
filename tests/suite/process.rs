//! Running our programs in a scratch folder.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use tickreel::internal::media::sound::decode_sound;
use tickreel::resource::Image;

/// How long anything may take before a test gives up on it.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Scratch(tempfile::TempDir);

/// A program that has ended.
pub(crate) struct Ended {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// A program that is running, and is killed if dropped.
pub(crate) struct Running {
    pub(crate) child: Child,
    lines: Receiver<String>,
    seen: Vec<String>,
    err: PathBuf,
}

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub(crate) fn image(&self, name: &str) -> Image {
        Image::decode(&self.read(name)).unwrap()
    }

    /// A sound file's samples.
    #[track_caller]
    pub(crate) fn sound(&self, name: &str) -> Vec<f32> {
        let sound =
            decode_sound(&self.read(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
        sound.data.samples.items().iter().collect()
    }

    #[track_caller]
    pub(crate) fn ffmpeg(&self, line: &str) {
        let status = Command::new("ffmpeg")
            .args(format!("-v error -y {line}").split(' '))
            .current_dir(self.path(""))
            .status();
        assert!(
            status.expect("ffmpeg is installed").success(),
            "ffmpeg {line}"
        );
    }

    #[track_caller]
    pub(crate) fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    /// The names in a folder, hidden ones too, in order.
    pub(crate) fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The one file that a game has left in the `reels` folder under `data`.
    #[track_caller]
    pub(crate) fn flight_reel(&self, data: &str) -> String {
        let reels = self.names(&format!("{data}/reels"));
        assert_eq!(reels.len(), 1, "{reels:?}");
        format!("{data}/reels/{}", reels[0])
    }

    /// `line` is one of the workspace's programs and its arguments. It has no display or sound
    /// device, and this folder for a home.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let program = Path::new(env!("CARGO_BIN_EXE_probe")).with_file_name(words.next().unwrap());
        assert!(
            program.exists(),
            "{} is not built: run the tests with --workspace",
            program.display()
        );
        let programs = program.parent().unwrap().display();
        let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
        let mut command = Command::new(program);
        self.write("silent.conf", "");
        command
            .args(words)
            .current_dir(self.0.path())
            .env("ALSA_CONFIG_PATH", self.path("silent.conf"));
        command
            .env("XDG_DATA_HOME", self.path("share"))
            .env("PATH", path)
            .env("RUST_BACKTRACE", "0")
            .env("LP_NUM_THREADS", "0");
        for variable in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "WAYLAND_SOCKET",
            "TICKREEL_LOG",
        ] {
            command.env_remove(variable);
        }
        command
    }

    pub(crate) fn spawn(&self, command: &mut Command) -> Running {
        let (file, err) = tempfile::NamedTempFile::new_in(self.0.path())
            .unwrap()
            .keep()
            .unwrap();
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(file)
            .spawn()
            .unwrap();
        let (report, lines) = channel();
        let out = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            out.lines()
                .map_while(Result::ok)
                .try_for_each(|line| report.send(line))
        });
        Running {
            child,
            lines,
            seen: Vec::new(),
            err,
        }
    }

    pub(crate) fn run(&self, line: &str) -> Ended {
        self.spawn(&mut self.command(line)).end()
    }

    /// Runs `line`, which must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> Ended {
        self.run(line).with(0, "")
    }
}

impl Running {
    /// Waits for a line of output that holds `text`, and returns the tick that it starts with.
    #[track_caller]
    pub(crate) fn expect(&mut self, text: &str) -> u64 {
        loop {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("no `{text}` in {:?}\n{}", self.seen, self.errors());
            };
            self.seen.push(line.clone());
            if line.contains(text) {
                return line.split(' ').next().unwrap().parse().unwrap();
            }
        }
    }

    pub(crate) fn signal(&self, name: &str) {
        let id = self.child.id().to_string();
        let sent = Command::new("kill").args(["-s", name, &id]).status();
        assert!(sent.unwrap().success());
    }

    pub(crate) fn errors(&self) -> String {
        fs::read_to_string(&self.err).unwrap()
    }

    #[track_caller]
    pub(crate) fn end(mut self) -> Ended {
        let status = eventually("the program to end", || self.child.try_wait().unwrap());
        self.seen.extend(self.lines.iter());
        Ended {
            // As a shell gives it.
            code: status.code().or(status.signal().map(|signal| 128 + signal)),
            out: self.seen.join("\n"),
            err: self.errors(),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}

impl Ended {
    /// Checks that its standard output holds `text`.
    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Self {
        assert!(
            self.out.contains(text),
            "no `{text}` in {}\n{}",
            self.out,
            self.err
        );
        self
    }

    /// Checks the exit status, and that stderr holds `message`.
    #[track_caller]
    pub(crate) fn with(self, code: i32, message: &str) -> Self {
        assert!(
            self.code == Some(code) && self.err.contains(message),
            "not {code} and `{message}`: {:?}\n{}",
            self.code,
            self.err
        );
        self
    }
}

#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
