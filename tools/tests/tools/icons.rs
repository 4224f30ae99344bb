//! `tickreel icons` and `tickreel completions`.

use serde_json::Value;
use tickreel::prelude::*;

use crate::shell::Shell;

const RED: Color = Color::hex(0xd02020);

/// The icons of a red square with a transparent margin of an eighth.
fn icons() -> Shell {
    let shell = Shell::new();
    let emblem = Image::from_fn(UVec2::splat(256), |at| {
        let inside = at.min_element() >= 32 && at.max_element() < 224;
        if inside { RED } else { Color::TRANSPARENT }
    });
    shell.write("a.png", emblem.to_png().unwrap());
    shell.says(
        0,
        "tickreel icons a.png -o out --background 102030",
        "are enlarged",
    );
    shell
}

/// The width, height and pixel format of each picture in a file, as ffprobe reads it.
fn probe(shell: &Shell, path: &str) -> String {
    shell.ok(&format!(
        "ffprobe -v error -show_entries stream=width,height,pix_fmt -of csv=p=0 {path}"
    ))
}

#[test]
fn each_platform_gets_its_whole_set() {
    let shell = icons();
    let image = |path: &str| Image::decode(&shell.read(&format!("out/{path}"))).unwrap();

    for (density, side) in [
        ("m", 48),
        ("h", 72),
        ("xh", 96),
        ("xxh", 144),
        ("xxxh", 192),
    ] {
        let icon = |name| {
            image(&format!(
                "android/res/mipmap-{density}dpi/ic_launcher{name}.png"
            ))
        };
        assert_eq!(
            [icon("").size(), icon("_round").size()],
            [UVec2::splat(side); 2]
        );
        let layer = icon("_foreground");
        let dp = side as f32 / 48.0;
        assert_eq!(layer.size(), UVec2::splat(side * 108 / 48));
        let width = layer.size().x;
        let shown = layer.pixels().iter().zip(0..).filter(|it| it.0.a > 64);
        let reach = shown
            .map(|(_, at)| {
                (uvec2(at % width, at / width).as_vec2() + 0.5 - width as f32 / 2.0).length()
            })
            .fold(0.0, f32::max);
        assert!((30.0..=33.0).contains(&(reach / dp)), "{reach}");
    }
    shell.says(
        0,
        "cd out/android/res; python3 -c 'import sys, xml.etree.ElementTree as X
for f in sys.argv[1:]: print(X.parse(f).getroot().tag, X.parse(f).getroot()[0].text)' */*.xml",
        "adaptive-icon None\nadaptive-icon None\nresources #102030\n",
    );

    let set = "ios/AppIcon.appiconset";
    let contents: Value =
        serde_json::from_slice(&shell.read(&format!("out/{set}/Contents.json"))).unwrap();
    let slots = contents["images"].as_array().unwrap();
    assert_eq!(slots.len(), 18);
    for slot in slots {
        let number = |key: &str| {
            slot[key]
                .as_str()
                .unwrap()
                .split('x')
                .next()
                .unwrap()
                .parse::<f32>()
                .unwrap()
        };
        let side = number("size") * number("scale");
        let name = slot["filename"].as_str().unwrap();
        let path = format!("{set}/{name}");
        let side = side as u32;
        assert_eq!(
            probe(&shell, &format!("out/{path}")),
            format!("{side},{side},rgb24\n")
        );
        let colors = [0, side / 2].map(|at| image(&path).get(UVec2::splat(at)));
        assert_eq!(colors, [Some(Color::hex(0x102030)), Some(RED)]);
    }

    let sizes = probe(&shell, "out/windows/icon.ico");
    let sizes: Vec<_> = sizes
        .lines()
        .filter_map(|it| it.split(',').next())
        .collect();
    assert_eq!(sizes, ["16", "20", "24", "32", "40", "48", "64", "256"]);

    let file = shell.read("out/macos/icon.icns");
    let length = |bytes: &[u8]| u32::from_be_bytes(*bytes[4..].first_chunk().unwrap()) as usize;
    assert_eq!((&file[..4], length(&file)), (&b"icns"[..], file.len()));
    let mut rest = &file[8..];
    let mut found = Vec::new();
    while let Some(element) = (!rest.is_empty()).then(|| rest.split_off(..length(rest)).unwrap()) {
        let side = Image::decode(&element[8..]).map_or(0, |image| image.size().x);
        found.push(format!("{} {side}", str::from_utf8(&element[..4]).unwrap()));
    }
    found.sort();
    assert_eq!(
        found.join(", "),
        "ic07 128, ic08 256, ic09 512, ic10 1024, ic11 32, ic12 64, ic13 256, ic14 512, il32 0, is32 0, l8mk 0, s8mk 0"
    );

    let source = "out/android/res/mipmap-xxxhdpi/ic_launcher.png";
    let before = shell.read(source);
    shell.says(
        2,
        &format!("tickreel icons {source} -o out"),
        "would overwrite",
    );
    assert_eq!(shell.read(source), before);
    shell.says(
        2,
        "tickreel icons player.txt -o bad",
        "player.txt: not a PNG",
    );
    assert!(!shell.path("bad").exists());
}

#[test]
fn bash_completes_subcommands_and_every_shell_has_a_script() {
    let shell = Shell::new();
    shell.write(
        "try",
        "source <(tickreel completions bash)
        COMP_WORDS=(tickreel assets ch) COMP_CWORD=2
        _tickreel tickreel ch assets; echo \"${COMPREPLY[*]}\"",
    );
    assert_eq!(shell.ok("bash try"), "check\n");
    for name in ["zsh", "fish", "powershell", "elvish"] {
        shell.says(0, &format!("tickreel completions {name}"), "max-texture");
    }
    shell.exits(2, "tickreel completions csh");
}
