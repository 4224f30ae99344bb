//! `tickreel assets check`.

use crate::asset_pack::mottled;
use crate::shell::Shell;

const MAIN: &str = r#"// The old "gone.png" is only a comment.
const JUMP: &str = "data/jump.txt";
fn new(cx: &mut Context) {
    cx.read::<MapData>(&format!("maps/level{n}.tmx"));
    cx.read_texture("hero.png", Sampling::LINEAR);
    ui.read_scene(cx, "ui/title.xml");
    Locale::read(cx, "locale", &["en", "de", "de-AT"]);
    Level::load(cx, "yard.lvl");
    cx.storage().save("slot.json", &state);
}
"#;

/// A game with nothing wrong.
fn project() -> Shell {
    let shell = Shell::new();
    for (path, side) in [
        ("hero.png", 8),
        ("art/tiles.png", 8),
        ("art/sky.png", 8),
        ("art/wood.png", 8),
        ("art/boss.png", 8),
        ("ui/logo.png", 4),
        ("ui/logo@2x.png", 8),
        ("locale/de/ui/logo.png", 4),
        ("locale/de/ui/logo@2x.png", 8),
    ] {
        shell.write(&format!("assets/{path}"), mottled(side, side, 0));
    }
    for (path, text) in [
        (
            "maps/level1.tmx",
            "<map width='1' height='1' tilewidth='8' tileheight='8'>
            <properties><property name='boss' type='file' value='../art/boss.png'/></properties>
            <tileset firstgid='1' source='tiles.tsx'/>
            <imagelayer><image source='../art/sky.png'/></imagelayer>
            <layer><data encoding='csv'>1</data></layer></map>",
        ),
        (
            "maps/tiles.tsx",
            "<tileset tilewidth='8' tileheight='8'>\n<image source='../art/tiles.png'/></tileset>",
        ),
        (
            "ui/title.xml",
            "<Scene><Config>\n<Image source=\"logo.png\"/>\n<Label key=\"play\"/></Config></Scene>",
        ),
        (
            "locale/en/messages.ftl",
            "play = Play\nquit = Quit\n    .hint = Leave",
        ),
        (
            "locale/de/messages.ftl",
            "play = Spielen\nquit = Ende\n    .hint = Gehen",
        ),
        ("locale/de-AT/messages.ftl", "quit = Baba"),
        ("yard.lvl", "ambient 1 1 1\nobject art/hut.obj"),
        (
            "art/hut.obj",
            "mtllib hut.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3",
        ),
        ("art/hut.mtl", "newmtl a\nmap_Kd textures/wood.png"),
        ("data/jump.txt", "3"),
        ("LICENSE.txt", "Ours."),
        (".DS_Store", ""),
    ] {
        shell.write(&format!("assets/{path}"), text);
    }
    shell.write("src/main.rs", MAIN);
    shell
}

#[test]
fn a_sound_project_passes_by_either_folder() {
    let shell = project();
    for dir in [".", "assets", "assets/"] {
        let said = shell.ok(&format!("tickreel assets check {dir}"));
        assert!(
            said.ends_with(": 0 problems in 20 files\n") && said.lines().count() == 1,
            "{said}"
        );
    }
    shell.says(
        0,
        "cd assets; tickreel assets check .",
        ".: 0 problems in 20 files\n",
    );
}

#[test]
fn each_fault_is_told_once_with_its_place() {
    for (damage, findings) in [
        (
            "rm hero.png",
            &["src/main.rs:5: missing: there is no file `hero.png`"][..],
        ),
        (
            "rm art/tiles.png art/sky.png",
            &[
                "assets/maps/level1.tmx:4: missing: there is no file `art/sky.png`",
                "assets/maps/tiles.tsx:2: missing: there is no file `art/tiles.png`",
            ],
        ),
        (
            "rm maps/tiles.tsx art/tiles.png",
            &["assets/maps/level1.tmx:3: missing: there is no file `maps/tiles.tsx`"],
        ),
        (
            "rm art/wood.png",
            &["assets/art/hut.mtl:2: missing: there is no file `art/textures/wood.png`"],
        ),
        (
            "rm art/hut.* art/wood.png",
            &["assets/yard.lvl:2: missing: there is no file `art/hut.obj`"],
        ),
        (
            "rm ui/*.png; rm -r locale/de/ui",
            &["assets/ui/title.xml:2: missing: there is no file `ui/logo.png`"],
        ),
        (
            "rm -r locale/de-AT",
            &["src/main.rs:7: missing: there is no file `locale/de-AT/messages.ftl`"],
        ),
        (
            "rm -r maps art/tiles.png art/sky.png art/boss.png",
            &["src/main.rs:4: missing: there is no file `maps/level*.tmx`"],
        ),
        ("cp hero.png gone.png", &["assets/gone.png: unused: "]),
        (
            "sed -i /yard/d ../src/main.rs",
            &[
                "assets/art/hut.mtl: unused: ",
                "assets/art/hut.obj: unused: ",
                "assets/art/wood.png: unused: ",
                "assets/yard.lvl: unused: ",
            ],
        ),
        (
            "mv hero.png Hero.PNG; mv art/tiles.png art/Tiles.png",
            &[
                "assets/maps/tiles.tsx:2: case: `art/tiles.png` differs in letter case from the file `art/Tiles.png`",
                "src/main.rs:5: case: `hero.png` differs in letter case from the file `Hero.PNG`",
            ],
        ),
        (
            "sed -i /hint/d locale/de/messages.ftl",
            &[
                "assets/locale/de/messages.ftl: translation: the message `quit.hint` is missing; it is at assets/locale/en/messages.ftl:3",
            ],
        ),
        (
            "sed -i s/play/start/ ui/title.xml",
            &["assets/ui/title.xml:3: translation: no language has the message `start`"],
        ),
        (
            "rm ui/*.png",
            &["assets/locale/en: translation: other languages have `ui/logo.png`"],
        ),
        (
            "rm ui/logo@2x.png",
            &["assets/ui/logo.png: scale: there is no `ui/logo@2x.png`"],
        ),
        (
            "cp hero.png ui/logo.png",
            &[
                "assets/ui/logo.png: scale: it is 8x8, and to match `ui/logo@2x.png` it would be 4x4",
            ],
        ),
        (
            "cp ../wide.png hero.png",
            &["assets/hero.png: oversized: an image of 2049x1"],
        ),
        ("echo x > hero.png", &["assets/hero.png: broken: not a PNG"]),
        (
            "sed -i s/ambient/amber/ yard.lvl",
            &["assets/yard.lvl:1: broken: `amber`"],
        ),
        (
            "sed -i 's/Play/{ -brand }/' locale/en/messages.ftl",
            &["assets/locale/en/messages.ftl:1: broken: `play`: "],
        ),
        (
            "ln -s .. art/loop",
            &["assets/art/loop: broken: it is a link to a folder"],
        ),
    ] {
        let shell = project();
        shell.write("wide.png", mottled(2049, 1, 0));
        let said = shell.exits(
            1,
            &format!("(cd assets; {damage}); tickreel assets check ."),
        );
        let lines: Vec<_> = said.lines().collect();
        assert!(
            lines.len() == findings.len() + 1
                && lines
                    .iter()
                    .zip(findings)
                    .all(|(line, start)| line.starts_with(start)),
            "{damage}\n{said}"
        );
    }
}

#[test]
fn options_narrow_the_check_and_without_source_a_loose_image_is_only_a_note() {
    let shell = project();
    shell.says(1, "tickreel assets check . --max-texture 7", "7 problems");
    shell.ok("mkdir assets/drafts; echo x > assets/drafts/a.psd
        mv assets/hero.png .; tickreel assets check . --ignore drafts --ignore hero.png; mv hero.png assets
        tickreel assets check . --allow unused,scale
        rm -r assets/drafts; mv src code; tickreel assets check . --src code");
    shell.says(
        0,
        "tickreel assets check .",
        "assets/hero.png: note: unused",
    );
    shell.says(
        1,
        "rm assets/art/hut.obj; tickreel assets check .",
        "hut.mtl: unused",
    );
    shell.says(
        2,
        "echo '(' > code/a.rs; tickreel assets check . --src code",
        "code/a.rs:1: ",
    );
    shell.says(2, "tickreel assets check nowhere", "nowhere");
}

#[test]
fn the_demos_assets_have_no_faults() {
    let demos = concat!(env!("CARGO_MANIFEST_DIR"), "/../demos");
    for dir in ["", "assets", "assets/menus"] {
        let said = Shell::new().ok(&format!("tickreel assets check '{demos}/{dir}'"));
        assert!(
            said.ends_with(" files\n") && said.lines().count() == 1,
            "{said}"
        );
    }
}
