//! The demos, played by hand and held against the desktop.

use super::chromium::Chromium;
use super::{Served, assert_alike, root};
use crate::process::Scratch;

const DEMOS: &str = "demos --profile quick --no-default-features --features menus,physics,village";

fn play_with_keys(browser: &mut Chromium, demo: &str) {
    browser.press("Enter");
    browser.let_pass(70);
    if demo == "menus" {
        browser.press("KeyZ");
        browser.call("Input.insertText", serde_json::json!({ "text": "oë" }));
    }
    browser.key("ArrowUp", true);
    browser.press("Space");
    browser.let_pass(20);
    browser.key("ArrowUp", false);
    for (action, x) in [("Pressed", 100.0), ("Moved", 140.0), ("Released", 140.0)] {
        browser.mouse(action, [x, 60.0]);
        browser.let_pass(2);
    }
}

/// It taps the title's first button, and then drags.
fn play_with_a_finger(browser: &mut Chromium, demo: &str) {
    let y = if demo == "menus" { 358.0 } else { 316.0 };
    for path in [
        [("Start", 180.0), ("Move", 180.0), ("End", 180.0)],
        [("Start", 100.0), ("Move", 220.0), ("End", 220.0)],
    ] {
        for (action, x) in path {
            browser.touch(action, [x, y]);
            browser.let_pass(2);
        }
        browser.let_pass(70);
    }
}

#[test]
fn each_is_played_at_two_sizes_and_resimulates_to_the_same_picture() {
    let site = Scratch::new();
    let served = Served::new(DEMOS, &site.path(""));
    let gallery = std::fs::read_to_string(root().join("demos/web.html")).unwrap();
    let mut browser = Chromium::start("");
    for link in gallery.split("href=\"index.html?args=").skip(1) {
        let demo = link.split('"').next().unwrap();
        for (size, phone) in [("desktop", false), ("phone", true)] {
            if phone {
                browser.resize(360, 640, 2)
            } else {
                // Drivers disagree on pixels that lie between two texels, as many do at 2.5 times.
                browser.resize(960, 600, 1)
            }
            browser.visit(&format!("{}?args={demo}", served.url));
            browser.let_pass(30);
            if phone {
                play_with_a_finger(&mut browser, demo)
            } else {
                play_with_keys(&mut browser, demo)
            }

            // A paused game holds its picture still.
            browser.eval("dispatchEvent(new Event('pagehide'))");
            browser.wait(
                "window.seen === (window.seen = document.querySelector('canvas').dataset.tick)
                    ? performance.now() > window.since + 1000 : void (window.since = performance.now())",
            );
            let picture = browser.screenshot();
            browser.eval("tickreel.saveReel()");
            browser.take_download("play.reel");
            let input = browser.dir.ok("tickreel dump play.reel").out;
            assert!(input.contains(if phone {
                "PointerUp pointer=1"
            } else {
                "PointerUp pointer=0"
            }));
            let resim = format!("tickreel-demos {demo} --resim play.reel --screenshot desktop.png");
            browser.dir.run(&resim).with(0, "are identical");
            assert_alike(
                &format!("{demo}-{size}"),
                &picture,
                &browser.dir.image("desktop.png"),
            );

            if !phone {
                browser.eval("window.loser = document.querySelector('canvas').getContext('webgl').getExtension('WEBGL_lose_context')");
                browser.eval("new Promise(done => { document.querySelector('canvas').addEventListener('webglcontextlost', done); loser.loseContext() })");
                browser.eval("new Promise(done => { document.querySelector('canvas').addEventListener('webglcontextrestored', done); setTimeout(() => loser.restoreContext(), 100) })");
                browser.eval(
                    "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))",
                );
                assert!(
                    browser.screenshot() == picture,
                    "{demo} after a lost context"
                );
            }
        }
    }
    browser.complaints.retain(|it| {
        !it.contains("CONTEXT_LOST_WEBGL")
            && !it.contains("AudioContext")
            && !it.contains("Performance")
    });
    assert_eq!(browser.complaints, [""; 0]);
}
