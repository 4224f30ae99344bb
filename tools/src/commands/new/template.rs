//! The files of a new game. Their originals are in `template/`, as a game named My Game.

use super::{Name, Origin};

macro_rules! originals {
    ($read:ident: $($path:literal),*) => {
        [$(($path, &$read!(concat!("../../../template/", $path))[..])),*]
    };
}

const MANIFEST: &str = include_str!("../../../template/Cargo.toml.in");
/// Under their real names, these would act on Tickreel's own repository.
const HIDDEN: [(&str, &str); 3] = [
    (
        "clippy.toml",
        include_str!("../../../template/clippy.toml.in"),
    ),
    (".gitignore", include_str!("../../../template/gitignore")),
    (
        ".github/workflows/ci.yml",
        include_str!("../../../template/ci.yml"),
    ),
];

pub(super) fn files(name: &Name, origin: &Origin) -> Vec<(&'static str, Vec<u8>)> {
    let library = name.library();
    let title = name.title();
    let rename = |text: &str| {
        let text = text.replace("my_game", &library).replace("My Game", &title);
        text.replace("--version VERSION", &origin.install_flags())
    };
    let (head, tail) = MANIFEST
        .split_once("DEPENDENCY")
        .expect("the template has one");
    let package = format!("\"{}\"", name.package());
    let [head, tail] = [head, tail].map(|part| rename(part).replacen("\"my-game\"", &package, 1));
    let manifest = head + &origin.dependency() + &tail + &origin.patches();

    let texts = originals!(include_str: "README.md", "src/lib.rs", "src/main.rs", "tests/play.rs");
    let assets = originals!(include_bytes: "icon.png", "assets/balloon.png", "assets/catch.wav",
        "assets/crash.wav", "assets/rock.png", "assets/sky.png", "assets/star.png",
        "tests/reels/rocks.reel");
    let mut files = vec![("Cargo.toml", manifest.into_bytes())];
    files.extend(
        texts
            .into_iter()
            .chain(HIDDEN)
            .map(|(path, text)| (path, rename(text).into_bytes())),
    );
    files.extend(assets.map(|(path, bytes)| (path, bytes.to_vec())));
    files.extend(origin.lock_file().map(|lock| ("Cargo.lock", lock)));
    files
}
