//! Runs the manual's commands.

use std::path::Path;

use super::root;
use crate::process::Scratch;

/// Commands that would open a window play a few ticks headless, and `snake` is the reader's game.
/// `dev` plays a new project until its first build has caught up.
const PROGRAMS: &str = r#"
tickreel() {
    case $1 in
        view | inspect) command tickreel "$1" --headless --ticks 2 "${@:2}" ;;
        dev) (
            command tickreel new game && cd game
            export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=0 TICKREEL_LOG=tickreel=debug
            xvfb-run -a bash -ec 'tickreel "$@" 2> said &
                until grep -qs "caught up to tick" said; do kill -0 $! || { cat said >&2; exit 1; }; sleep 0.1; done
                kill $!; wait' dev "$@"
        ) ;;
        replay | serve) command tickreel "$@" --headless ;;
        *) command tickreel "$@" ;;
    esac
}
tickreel-demos() {
    [[ $* == *--headless* ]] || set -- "$@" --headless --ticks 20
    command tickreel-demos "$@" --size 160x120
}
cargo() { [[ $1 == run && $2 == -- ]] && tickreel-demos snake "${@:3}"; }
tickreel-demos cubes --record play.reel
tickreel-demos cubes --record good.reel
tickreel-demos cubes --record bad.reel --seed 1
"#;

/// A project that is ready to ship. Apple's and Google's tools are not to be had here, so in their
/// place are programs that only make the files that they would.
pub(super) const SHIPPING: &str = r#"
tickreel new marble && cd marble && tickreel icons icon.png -o icons && tickreel assets pack .
mkdir -p bin target/release path/to Android/Sdk/{ndk/VERSION/toolchains/llvm/prebuilt/host/bin,platforms/android-34}
touch target/release/marble Android/Sdk/platforms/android-34/android.jar
ln -s "$2/.." path/to/tickreel
tool() { printf '#!/bin/bash -e\n%s\n' "$2" > bin/$1; chmod +x bin/$1; }
for name in rustup keytool; do tool $name true; done
tool codesign 'python3 -c "import plistlib, sys; plistlib.load(sys.stdin.buffer)[\"CFBundleExecutable\"]" < $3/Contents/Info.plist'
tool cargo 'mkdir -p $9/$7/release; touch $9/$7/release/libmarble.so'
tool aapt 'test -f $4 -a -f ${13}/assets/assets.pack -a -f ${13}/lib/arm64-v8a/libgame.so; touch ${12}'
tool zipalign 'cp $3 $4'
tool apksigner 'cp $8 $7'
tool adb '[[ $1 != install || -f $2 ]]'
unset -f cargo
HOME=$PWD PATH=$PWD/bin:$PATH
"#;

pub(super) const FAULTY_PROJECT: &str = r#"
mkdir -p src assets/locale/{en,de}
cp demos/assets/menus/letter.png assets/Ship.png
printf 'play = Play\nquit = Quit\n' > assets/locale/en/messages.ftl
printf 'play = Spielen\n' > assets/locale/de/messages.ftl
printf '%s\n' 'fn new(cx: &mut Context) {' 'Locale::read(cx, "locale", &["en", "de"]);' \
    'cx.read_sprite("ship.png");' 'cx.read_sound("jump.wav");' '}' > src/main.rs
"#;

/// Runs `script` beside a copy of the demos.
#[track_caller]
pub(super) fn run(script: &str) -> Scratch {
    let dir = Scratch::new();
    let programs = Path::new(env!("CARGO_BIN_EXE_probe")).parent().unwrap();
    let demos = root().join("demos");
    let mut bash = std::process::Command::new("bash");
    let whole = format!("PATH=$1:$PATH; cp -r \"$2\" .\n{PROGRAMS}\n{script}\nwait");
    bash.args(["-ec", &whole, "example"])
        .arg(programs)
        .arg(demos)
        .env("CARGO_TARGET_DIR", crate::dev::TARGET)
        .current_dir(dir.path(""));
    dir.spawn(&mut bash).end().with(0, "");
    dir
}
