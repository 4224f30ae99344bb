//! A scratch folder in which `tickreel` and `gems` can be run from a shell.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub(crate) struct Shell(tempfile::TempDir);

impl Shell {
    /// A folder that holds `player.txt`.
    pub(crate) fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("player.txt", include_str!("../../examples/gems/player.txt"));
        shell
    }

    /// One that also holds `a.reel`, of 400 ticks, with sounds that start at ticks 120, 170 and 290.
    pub(crate) fn with_reel() -> Self {
        let shell = Self::new();
        shell.ok("printf '175 key-up Space\\n290 key-down Space\\n' >> player.txt");
        shell.ok("gems --fixed --gl recording --input player.txt --ticks 400 --record a.reel --audio-out a.wav");
        shell
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// The names in the folder, hidden ones too.
    pub(crate) fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Runs `script`, checks its exit status, and gives its standard output and then its errors.
    #[track_caller]
    pub(crate) fn exits(&self, status: i32, script: &str) -> String {
        let programs = Path::new(env!("CARGO_BIN_EXE_tickreel")).parent().unwrap();
        let examples = programs.join("examples");
        assert!(
            examples.join("gems").exists(),
            "these tests need `cargo build --example gems`"
        );
        let path = format!(
            "{}:{}:{}",
            programs.display(),
            examples.display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = Command::new("sh");
        let output = command
            .args(["-ec", script])
            .current_dir(self.0.path())
            .env("PATH", path)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert_eq!(output.status.code(), Some(status), "{script}\n{said}");
        said
    }

    #[track_caller]
    pub(crate) fn ok(&self, script: &str) -> String {
        self.exits(0, script)
    }

    #[track_caller]
    pub(crate) fn says(&self, status: i32, script: &str, expected: &str) {
        let said = self.exits(status, script);
        assert!(
            said.contains(expected),
            "{script}\nshould say: {expected}\nbut said: {said}"
        );
    }

    #[track_caller]
    pub(crate) fn info(&self, name: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("tickreel info --json {name} 2>/dev/null"))).unwrap()
    }

    /// Packs `a.reel` again as `name`, with `lines` added to the end of one tick.
    pub(crate) fn plant(&self, name: &str, tick: u64, lines: &str) {
        let text = self.ok("tickreel dump a.reel");
        let next = format!("\ntick {}\n", tick + 1);
        self.write(
            "planted.txt",
            text.replacen(&next, &format!("\n{lines}{next}"), 1),
        );
        self.ok(&format!("tickreel pack planted.txt -o {name}"));
    }
}
