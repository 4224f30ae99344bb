//! A reel's page.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use tickreel::resource::Image;

use super::chromium::Chromium;
use super::{LISTEN, assert_alike, build, keep, root};
use crate::process::Scratch;

fn canvas(browser: &mut Chromium) -> Image {
    let url = browser.eval("document.querySelector('canvas').toDataURL()");
    let (_, png) = url.as_str().unwrap().split_once(',').unwrap();
    Image::decode(&BASE64_STANDARD.decode(png).unwrap()).unwrap()
}

fn drop_on(browser: &mut Chromium, dir: &Scratch, name: &str) {
    let data = json!({ "items": [], "files": [dir.path(name)], "dragOperationsMask": 1 });
    for step in ["dragEnter", "dragOver", "drop"] {
        browser.call(
            "Input.dispatchDragEvent",
            json!({ "type": step, "x": 50, "y": 50, "data": data }),
        );
    }
}

#[test]
fn one_file_plays_a_reel_from_disk_and_any_other_that_is_dropped_on_it() {
    let dir = Scratch::new();
    dir.write("input.txt", "200 key-down KeyP");
    let mut record =
        dir.command("portable --headless --ticks 300 --input input.txt --record bug.reel");
    dir.spawn(record.env("CARGO_MANIFEST_DIR", root().join("tests/portable")))
        .end()
        .with(101, "oops");
    dir.ok("tickreel export bug.reel -o 50.png --from 50 --to 50");
    dir.ok("tickreel-demos village --headless --ticks 40 --size 400x300 --record other.reel --screenshot other.png");
    build(
        dir.path("bug.reel").to_str().unwrap(),
        &dir.path("bug.html"),
    );
    let added = dir.read("bug.html").len() - dir.read("bug.reel").len();
    println!("the page adds {added} bytes");
    assert!(added < 2_000_000);

    let mut browser = Chromium::start("");
    browser.prepare(LISTEN);
    browser.resize(1000, 600, 1);
    browser.visit(&format!("file://{}#t=50", dir.path("bug.html").display()));
    let shows = |tick: u64| format!("document.querySelector('canvas')?.dataset.tick == {tick}");
    browser.wait(&shows(50));
    for text in [
        "Portable </script><b>",
        "190 blip </script><b>",
        "panicked: oops </script><b>",
        "lean",
    ] {
        browser.wait_for_text(text);
    }
    assert_eq!(browser.tick(), Some(50));
    assert_eq!(
        browser.eval("document.querySelector('b')?.tagName"),
        json!(null)
    );
    assert_alike("reel", &canvas(&mut browser), &dir.image("50.png"));
    keep("reel-page.png", &browser.screenshot().to_png().unwrap());

    browser.press("ArrowLeft");
    browser.wait(&shows(49));
    browser.click("10 blip");
    browser.wait(&shows(10));
    browser.click("Play");
    browser.wait("loudest() > 0.1");
    browser.wait(&shows(199));

    let mut newer = dir.read("other.reel");
    newer[8] = 99;
    dir.write("newer.reel", newer);
    dir.write("damaged.reel", &dir.read("other.reel")[..20]);
    for (name, message) in [
        ("newer.reel", "version 99"),
        ("damaged.reel", "damaged.reel"),
    ] {
        drop_on(&mut browser, &dir, name);
        browser.wait_for_text(message);
    }
    drop_on(&mut browser, &dir, "other.reel");
    browser.wait_for_title("Village");
    browser.press("End");
    browser.wait(&shows(39));
    assert_alike("dropped", &canvas(&mut browser), &dir.image("other.png"));
}
