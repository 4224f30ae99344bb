//! Games and reels in Chromium.

mod chromium;
mod demos;
mod games;
mod reels;

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use tickreel::resource::Image;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// `tickreel web`, in the checkout, with every build in one folder that outlasts the tests.
fn web(line: &str) -> Command {
    static SYSROOT: LazyLock<String> = LazyLock::new(|| {
        let found = Command::new(root().join("scripts/target"))
            .arg("wasm32-unknown-unknown")
            .output()
            .unwrap();
        assert!(found.status.success(), "{}", found.stderr.escape_ascii());
        String::from_utf8(found.stdout).unwrap()
    });
    let builds = Path::new(env!("CARGO_TARGET_TMPDIR")).join("web");
    let mut command =
        Command::new(Path::new(env!("CARGO_BIN_EXE_probe")).with_file_name("tickreel"));
    command.arg("web").args(line.split(' ')).current_dir(root());
    command
        .env("CARGO_TARGET_DIR", &builds)
        .env("XDG_CACHE_HOME", &builds);
    command.env(
        "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS",
        format!("--sysroot {}", SYSROOT.trim()),
    );
    command
}

#[track_caller]
fn build(line: &str, output: &Path) {
    let built = web(line).arg("-o").arg(output).output().unwrap();
    assert!(
        built.status.success(),
        "{}",
        String::from_utf8_lossy(&built.stderr)
    );
}

/// `tickreel web --serve`, until it is dropped.
struct Served {
    url: String,
    server: Child,
}

impl Served {
    fn new(line: &str, output: &Path) -> Self {
        let mut command = web(line);
        command.args(["--serve", "--port", "0", "-o"]).arg(output);
        let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let url = lines.map_while(Result::ok).find_map(|line| {
            Some(
                line.strip_prefix("Serving on ")?
                    .split(' ')
                    .next()?
                    .to_owned(),
            )
        });
        Self {
            url: url.unwrap_or_else(|| panic!("it was not built: {:?}", server.wait())),
            server,
        }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

/// Leaves a file beside the builds, for a person to look at.
fn keep(name: &str, bytes: &[u8]) {
    std::fs::write(
        Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("web")
            .join(name),
        bytes,
    )
    .unwrap();
}

/// Two rasterisers differ along edges, so one pixel in two hundred may.
#[track_caller]
fn assert_alike(name: &str, browser: &Image, desktop: &Image) {
    for (picture, side) in [(browser, "browser"), (desktop, "desktop")] {
        keep(&format!("{name}-{side}.png"), &picture.to_png().unwrap());
    }
    assert_eq!(browser.size(), desktop.size(), "{name}");
    let pixels = browser.as_rgba().chunks(4).zip(desktop.as_rgba().chunks(4));
    let count = pixels.len();
    let unlike = pixels
        .filter(|(a, b)| (0..3).any(|at| a[at].abs_diff(b[at]) > 16))
        .count();
    println!("{name}: {unlike} of {count} pixels differ");
    assert!(
        unlike * 200 < count,
        "{name}: {unlike} of {count} pixels differ"
    );
    assert!(
        browser
            .as_rgba()
            .chunks(4)
            .any(|it| it != &browser.as_rgba()[..4]),
        "{name} is blank"
    );
}

/// Has `loudest()` say how loud the page's sound now is, and `audio` be its context.
const LISTEN: &str = "
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
        const ear = new AnalyserNode(window.audio = this.context, { fftSize: 32768 });
        const heard = new Float32Array(32768);
        window.loudest = () => (ear.getFloatTimeDomainData(heard), Math.max(...heard));
        connect.call(this, ear);
        return connect.call(this, to);
    };";
