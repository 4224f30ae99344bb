//! What a game's page does for the game.

use std::io::Read;

use serde_json::json;

use super::chromium::Chromium;
use super::{LISTEN, Served, build, keep, root, web};
use crate::process::Scratch;

const PORTABLE: &str = "tests/portable --profile quick";
const TITLE: &str = "Portable </script><b>";

fn start(browser: &mut Chromium, url: &str) {
    browser.resize(320, 240, 1);
    browser.visit(url);
    browser.let_pass(15);
}

#[test]
fn services_and_devices_work_and_the_reel_of_them_resimulates() {
    let site = Scratch::new();
    let served = Served::new(PORTABLE, &site.path(""));
    site.write("hello.txt", "hello");
    site.write("frame.html", "<iframe src=index.html></iframe>");
    let mut browser = Chromium::start("--autoplay-policy=document-user-activation-required");
    browser.prepare(LISTEN);
    start(&mut browser, &served.url);
    browser.wait_for_title(TITLE);
    browser.wait("window.audio?.state == 'suspended'");
    for (key, title) in [("KeyL", "no save"), ("KeyS", "saved")] {
        browser.press(key);
        browser.wait_for_title(title);
    }
    browser.wait("loudest() > 0.1");

    let flag = format!("--url={}hello.txt", served.url);
    start(&mut browser, &format!("{}?args={flag}", served.url));
    for (key, title) in [
        ("KeyL", "loaded gold"),
        ("KeyG", "fetched hello"),
        ("KeyM", "music"),
    ] {
        browser.press(key);
        browser.wait_for_title(title);
    }
    // The browser can be given no gamepad, so this stands in for its list of them.
    browser.eval(
        "navigator.getGamepads = () => [{ connected: true, axes: [0.5], buttons: [{ pressed: true, value: 1 }] }];
        dispatchEvent(new Event('gamepadconnected'))",
    );
    browser.wait_for_title("pad");
    browser.press("KeyC");
    browser.wait("document.pointerLockElement");
    browser.mouse("Moved", [50.0, 50.0]);
    browser.mouse("Moved", [70.0, 50.0]);
    browser.wait_for_title("captured");
    browser.press("KeyF");
    browser.wait("document.fullscreenElement");
    browser.press("KeyT");
    browser.wait_for_title("typing");
    browser.press("KeyA");
    browser.call(
        "Input.imeSetComposition",
        json!({ "text": "に", "selectionStart": 1, "selectionEnd": 1 }),
    );
    browser.call("Input.insertText", json!({ "text": "日本" }));
    browser.wait_for_title("typed a日本");

    let other = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
    browser.wait("document.hidden");
    browser.call(
        "Target.closeTarget",
        json!({ "targetId": other["targetId"] }),
    );
    browser.call("Page.bringToFront", json!({}));
    browser.let_pass(5);
    browser.eval("tickreel.saveReel()");
    browser.take_download("play.reel");
    browser
        .dir
        .ok("tickreel dump play.reel")
        .prints("Paused")
        .prints("Resumed")
        .prints("Composing");
    browser
        .dir
        .run(&format!("portable {flag} --resim play.reel"))
        .with(0, "are identical");

    browser.visit(&format!("{}?args=--ticks=90", served.url));
    browser.wait_for_text("The game has ended");
    browser.press("F8");
    browser.take_download("ended.reel");
    keep("wasm32.reel", &browser.dir.read("ended.reel"));

    browser.visit(&format!("{}frame.html", served.url));
    browser.wait("frames[0].document.querySelector('canvas').dataset.tick > 5");
}

#[test]
fn a_reel_from_the_desktop_resimulates_in_the_browser_unless_it_differs() {
    let site = Scratch::new();
    let served = Served::new(PORTABLE, &site.path(""));
    let mut record = site.command("portable --gl recording --ticks 90 --record same.reel");
    site.spawn(record.env("CARGO_MANIFEST_DIR", root().join("tests/portable")))
        .end()
        .with(0, "");
    site.ok("tickreel-demos cubes --gl recording --ticks 9 --record other.reel");
    let mut browser = Chromium::start("");
    for (reel, verdict) in [
        ("same", "the 90 that the reel holds are identical"),
        ("other", "differ, in that order, at tick 0"),
    ] {
        browser.visit(&format!("{}?args=--resim={reel}.reel", served.url));
        browser.wait_for_text(verdict);
    }
}

#[test]
fn a_panic_a_trap_and_a_hang_each_offer_a_reel_that_repeats_them() {
    let site = Scratch::new();
    build(PORTABLE, &site.path("game.html"));
    let mut browser = Chromium::start("");
    for (key, notice) in [
        ("KeyP", "the game panicked: oops </script><b>"),
        ("KeyO", "its stack"),
        ("KeyH", "not responding"),
    ] {
        start(
            &mut browser,
            &format!("file://{}", site.path("game.html").display()),
        );
        browser.press(key);
        browser.wait_for_text(notice);
        assert_eq!(
            browser.eval("document.querySelector('b')?.tagName"),
            json!(null)
        );
        browser.click("Save a reel");
        browser.take_download(&format!("{key}.reel"));
    }
    let dir = &browser.dir;
    dir.run("portable --resim KeyP.reel")
        .with(101, "this is the failure that the reel recorded");
    dir.run("portable --resim KeyO.reel")
        .with(134, "overflowed its stack");
    dir.ok("tickreel info KeyH.reel")
        .prints("the tick did not return");
    dir.ok("tickreel dump KeyH.reel").prints("KeyH");
}

#[test]
fn what_the_browser_lacks_is_said_on_the_page() {
    let site = Scratch::new();
    let served = Served::new(PORTABLE, &site.path(""));
    let mut browser = Chromium::start("");
    browser.prepare("indexedDB.open = () => { throw new DOMException('denied', 'SecurityError') }");
    start(&mut browser, &served.url);
    browser.press("KeyS");
    browser.wait_for_text("storage is blocked");
    browser.wait("document.title.includes('refused')");

    std::fs::rename(site.path("assets.pack"), site.path("away")).unwrap();
    browser.visit(&served.url);
    browser.wait_for_text("assets.pack could not be downloaded: the server answered 404");
    std::fs::rename(site.path("away"), site.path("assets.pack")).unwrap();
    drop(browser);

    let mut browser = Chromium::start("--disable-3d-apis");
    browser.visit(&served.url);
    browser.wait_for_text("needs WebGL");
}

#[test]
fn the_readmes_game_is_under_500_kb_gzipped() {
    let site = Scratch::new();
    let served = Served::new(". --example spin", &site.path(""));
    let mut size = 0;
    for name in site.names("") {
        let file = site.read(&name);
        let mut zipper = flate2::read::GzEncoder::new(&file[..], flate2::Compression::best());
        size += zipper.read_to_end(&mut Vec::new()).unwrap();
    }
    println!("{size} bytes");
    assert!(size < 500_000, "{size} bytes");
    let mut browser = Chromium::start("");
    start(&mut browser, &served.url);
}

#[test]
fn a_missing_target_gives_the_command_that_adds_it() {
    let dir = Scratch::new();
    dir.write(
        "Cargo.toml",
        "[package]\nname = 'a'\nedition = '2024'\n[[bin]]\nname = 'a'\npath = 'a.rs'\n[workspace]",
    );
    dir.write("a.rs", "fn main() {}");
    let mut command = web("-o out");
    command
        .current_dir(dir.path(""))
        .env("CARGO_TARGET_DIR", dir.path("target"));
    command.env(
        "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS",
        format!("--sysroot {}", root().display()),
    );
    dir.spawn(&mut command)
        .end()
        .with(2, "Add it with: rustup target add wasm32-unknown-unknown");
}
