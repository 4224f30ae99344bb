//! Every example in the manual is run, here or by the test that this names.

mod code;
mod shell;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tickreel::asset::{AssetPath, Embedded, Files, internal::Atlases};
use tickreel::prelude::*;
use tickreel::resource::Fallback;
use tickreel::storage::Settings;

use crate::api::{idle, sketch};
use shell::{FAULTY_PROJECT, SHIPPING, run};

/// The commands that build all of Tickreel anew, or run these tests. `.ci/run` runs each.
const RUN_BY_CI: [&str; 3] = [
    "scripts/run",
    "scripts/test",
    "cargo install --locked --path tools",
];

struct Example {
    page: String,
    kind: String,
    text: String,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

fn pages() -> impl Iterator<Item = String> {
    let names = fs::read_dir(root().join("docs")).unwrap();
    names
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()))
        .filter(|page| page.ends_with(".md"))
        .chain(["README.md", "CONTRIBUTING.md"].map(String::from))
}

fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    for page in pages() {
        for block in read(&page).split("\n```").skip(1).step_by(2) {
            let (kind, text) = block.split_once('\n').unwrap();
            examples.push(Example {
                page: page.clone(),
                kind: kind.into(),
                text: format!("{text}\n"),
            });
        }
    }
    examples
}

#[test]
fn every_example_is_run() {
    let mut counts = BTreeMap::<String, u32>::new();
    for Example { page, kind, text } in examples() {
        println!("{page}: {text}");
        match (page.as_str(), kind.as_str()) {
            // The `guide` and `encodings` tests have these, and a diagram is no example.
            ("docs/bug-to-test.md" | "docs/encodings.md", _) | (_, "text diagram") => {}
            (_, "rust" | "rust,no_run") => {
                let stem = page.trim_start_matches("docs/").trim_end_matches(".md");
                let stem = stem.to_lowercase().replace('-', "_");
                let count = counts.entry(stem.clone()).or_default();
                *count += 1;
                let name = format!("example!(page_{stem}_{count},");
                assert!(
                    include_str!("code.rs").contains(&name),
                    "no {name} calls it"
                );
                let compiled = read("src/lib.rs") + &read("src/guide.rs");
                assert!(compiled.contains(&format!("\"../{page}\"")));
                assert!(
                    !text.contains("\n# ") && !text.starts_with("# "),
                    "a hidden line"
                );
            }
            ("docs/platforms.md", "sh") => _ = run(&format!("{SHIPPING}{text}")),
            ("docs/assets.md", "console") => {
                let (command, shown) = text.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                let said = run(&format!("{FAULTY_PROJECT}\n! {command} > said 2>&1")).read("said");
                assert_eq!(String::from_utf8_lossy(&said), shown);
            }
            ("docs/assets.md", "json") => {
                let path = AssetPath::new(Atlases::PATH).unwrap();
                let file = text.into_bytes();
                let source = Embedded::new().file(Atlases::PATH, file);
                assert_eq!(
                    Files::new(&source).load::<Atlases>(&path).unwrap().0.len(),
                    1
                );
            }
            (_, "sh") => {
                let ci = read(".ci/run");
                let command = |line: &str| line.split('#').next().unwrap().trim().to_owned();
                let (by_ci, rest): (Vec<_>, Vec<_>) = text
                    .lines()
                    .partition(|line| page == "README.md" && RUN_BY_CI.contains(&&*command(line)));
                assert!(by_ci.iter().all(|line| ci.contains(&command(line))));
                run(&rest.join("\n"));
            }
            (_, "xml") => {
                _ = run(&format!(
                    "cp demos/assets/menus/letter.png logo.png; cat > a.xml <<'END'\n{text}END\ntickreel view a.xml"
                ))
            }
            (_, "text reel") => {
                _ = run(&format!(
                    "cat > a.txt <<'END'\n{text}END\ntickreel pack a.txt -o a.reel; tickreel check a.reel"
                ))
            }
            (_, "text settings") => {
                let settings = Settings::parse("example", &text);
                let keys = text.lines().map(|line| line.split(' ').nth(1).unwrap());
                let mut emptied = settings.clone();
                for key in keys {
                    emptied.remove(key);
                }
                assert!(emptied == Settings::default() && settings != emptied);
            }
            (_, "text gl-log") => {
                let log = run("tickreel-demos cubes --gl recording --gl-log log").read("log");
                let log = String::from_utf8(log).unwrap();
                assert!(text.lines().all(|line| log.contains(line)));
            }
            (_, "glsl") => assert_compiles(text),
            _ => panic!("{page}: nothing checks a block of `{kind}`"),
        }
    }
}

/// A shader that fails gives way to its fallback, which here draws nothing.
fn assert_compiles(source: String) {
    let picture = sketch(
        move |cx| Ok(cx.shader(&source, Fallback::Skip)?),
        idle,
        |&shader, frame| {
            let mut canvas = frame.canvas();
            canvas.effect(Some(tickreel::draw::Effect::new(shader)));
            canvas.rect(Rect::new(0.0, 0.0, 64.0, 64.0), Color::WHITE);
        },
    )
    .start()
    .picture();
    assert_eq!(picture.get(uvec2(32, 32)), Some(Color::WHITE));
}

#[test]
fn every_link_within_the_project_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        words
            .replace(
                |next: char| !next.is_alphanumeric() && !" -_".contains(next),
                "",
            )
            .replace(' ', "-")
    };
    for page in pages() {
        let text = read(&page);
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let here = root().join(&page);
            let target = if file.is_empty() {
                here
            } else {
                here.with_file_name(file)
            };
            let has_part = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines()
                    .any(|line| line.starts_with('#') && anchor(line) == part)
            };
            assert!(
                target.exists() && (part.is_empty() || has_part()),
                "{page}: {link}"
            );
        }
    }
}
