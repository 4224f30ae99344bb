//! `tickreel assets pack`, and games that read what it writes.

use serde_json::json;
use tickreel::asset::{AssetPath, Blob, Files, Folder, Load, Pack, Source};
use tickreel::prelude::*;
use tickreel::resource::SoundData;
use tickreel::testing::{Backend, Command, Event, Harness, SpriteLook, picture_difference};
use tickreel::tiles::{MapData, TileMap};
use tickreel::{Flags, Launcher};

use crate::shell::Shell;

const GEMS: u32 = 24;

/// A picture in which no two neighbouring pixels are alike, and whose edges are not transparent.
pub(crate) fn mottled(width: u32, height: u32, seed: u64) -> Vec<u8> {
    let mut random = Random::new(seed);
    let image = Image::from_fn(uvec2(width, height), |_| {
        let [r, g, b, a] = random.next_u32().to_le_bytes();
        Color::rgba(r, g, b, a | 128)
    });
    image.to_png().unwrap()
}

fn project() -> Shell {
    let shell = Shell::new();
    for gem in 0..GEMS {
        let image = mottled(8 + gem % 5 * 2, 6 + gem % 7 * 2, gem.into());
        shell.write(&format!("assets/gems/{gem}.png"), image);
    }
    shell.write("assets/tiles.png", mottled(16, 8, 99));
    shell.write("assets/wide.png", mottled(300, 4, 98));
    shell.write(
        "assets/map.tmx",
        r#"<map width="2" height="1" tilewidth="8" tileheight="8">
        <tileset tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
        <layer><data encoding="csv">2,1</data></layer></map>"#,
    );
    shell.write("assets/.git/config", "hidden");
    shell.ok(
        "ffmpeg -v error -f lavfi -i 'aevalsrc=sin(900*t)/2|sin(700*t*t)/3:d=0.5' assets/chime.wav",
    );
    shell
}

/// Draws a map and many small images, behind a bar that shows how far some loads have got.
struct Hoard {
    gems: Vec<Sprite>,
    map: TileMap,
    chime: SoundData,
    loads: Vec<Load<Blob>>,
    progress: Vec<f32>,
}

impl Game for Hoard {
    fn config() -> Config {
        Config::new().size(320, 200)
    }

    fn new(cx: &mut Context) -> Result<Self> {
        let mut gems = Vec::new();
        for sampling in [Sampling::LINEAR, Sampling::NEAREST] {
            for gem in 0..GEMS {
                gems.push(cx.read_sprite(&format!("Gems/{gem}.png"), sampling)?);
            }
        }
        // Neither of these can come from an atlas.
        gems.push(cx.read_sprite("wide.png", Sampling::LINEAR)?);
        let tiled = cx.read_sprite("gems/1.png", Sampling::NEAREST.repeating())?;
        gems.push(tiled.region(Rect::new(0.0, 0.0, 20.0, 20.0)));
        let map: MapData = cx.read("map.tmx")?;
        Ok(Self {
            gems,
            map: TileMap::new(cx, map, Sampling::NEAREST)?,
            chime: cx.read("chime.wav")?,
            loads: Vec::new(),
            progress: Vec::new(),
        })
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        for _ in 0..[3, 1, 0, 2, 0][cx.tick().0.min(4) as usize] {
            self.loads.push(cx.load("tiles.png"));
        }
        self.progress.push(cx.load_progress());
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let mut canvas = frame.canvas();
        self.map.draw(&mut canvas);
        for (&gem, index) in self.gems.iter().zip(0_u8..) {
            let at = vec2((index % 8).into(), (index / 8).into()) * vec2(38.0, 26.0) + 24.0;
            let gem = match index {
                0..12 => gem.angle(f32::from(index)).scale(vec2(1.7, 2.3)),
                _ => gem.flip_x(index % 2 == 0).scale(Vec2::splat(2.0)),
            };
            canvas.sprite(gem, at);
        }
        let done = self.progress[self.progress.len() - 1];
        canvas.rect(Rect::new(0.0, 196.0, 320.0 * done, 4.0), Color::WHITE);
    }
}

fn play(source: impl Source, backend: Backend) -> Harness<Hoard> {
    let config = Hoard::config().assets(source);
    Harness::setup().config(config).backend(backend).start()
}

#[test]
fn a_game_draws_and_hears_the_same_from_its_pack_in_fewer_calls() {
    let shell = project();
    shell.says(0, "tickreel assets pack .", "Wrote assets.pack: 28 files");
    for backend in [Backend::Es2, Backend::Es1] {
        let mut loose = play(Folder::new(shell.path("assets")), backend);
        let mut packed = play(Pack::open(shell.path("assets.pack")), backend);
        let mut embedded = play(Pack::from_bytes(shell.read("assets.pack")), backend);
        let picture = packed.picture();
        let lit = picture.pixels().iter().filter(|it| **it != Color::BLACK);
        assert!(lit.count() > 15_000);
        assert_eq!(picture_difference(&loose.picture(), &picture, 2), 0.0);
        assert_eq!(embedded.picture(), picture);
        assert_eq!(loose.state().chime, packed.state().chime);
        let calls = [loose.draw_calls(), packed.draw_calls()];
        println!("{backend:?}: {calls:?} calls");
        assert!(calls[1] <= 6 && calls[1] * 3 <= calls[0], "{calls:?}");
    }
}

#[test]
fn progress_counts_the_loads_since_a_lull_and_resimulates_without_the_pack() {
    let shell = project();
    shell.ok("tickreel assets pack assets");
    #[derive(clap::Parser)]
    struct Arguments {
        #[command(flatten)]
        flags: Flags,
    }
    let reel = shell.path("a.reel");
    let arguments = ["hoard", "--gl", "recording", "--ticks", "5", "--record"];
    let arguments = arguments.into_iter().chain(reel.to_str());
    let status = Launcher::new(Hoard::config().assets(Pack::open(shell.path("assets.pack"))))
        .flags(<Arguments as clap::Parser>::parse_from(arguments).flags)
        .run(Hoard::new);
    assert_eq!(status, ExitCode::SUCCESS);
    shell.ok("rm -r assets assets.pack");
    let again = Harness::<Hoard>::setup().resim(reel);
    assert_eq!(again.state().progress, [0.0, 0.75, 1.0, 0.0, 1.0]);
    assert!(again.difference().is_none());
}

#[test]
fn the_same_files_give_the_same_bytes_and_sound_is_stored_as_flac() {
    let shell = project();
    shell.ok("tickreel assets pack assets
        mkdir other; cp -r assets other/data; touch -d 2001-01-01 other/data/*
        (cd other/data; tickreel assets pack .)
        cmp assets.pack other/assets.pack");
    let pack = Pack::open(shell.path("assets.pack")).unwrap();
    let read = |path| pack.read(&AssetPath::new(path).unwrap());
    assert!(read(".git/config").is_err());
    assert_eq!(read("gems/3.png").unwrap(), shell.read("assets/gems/3.png"));
    shell.write("chime.flac", read("chime.wav").unwrap());
    assert!(shell.read("chime.flac").len() * 3 < shell.read("assets/chime.wav").len());
    shell.ok(
        "ffmpeg -v error -err_detect crccheck+explode -xerror -f flac -i chime.flac -f s16le a.raw
        ffmpeg -v error -i assets/chime.wav -f s16le b.raw; cmp a.raw b.raw",
    );

    let info = shell.info("assets.pack");
    assert_eq!(
        (&info["kind"], &info["files"]),
        (&json!("pack"), &json!(28))
    );
    let shared = info["atlases"][0]["images"].as_array().unwrap();
    assert_eq!(shared.len(), GEMS as usize);
    shell.ok("tickreel assets pack . --skip atlases,sound --ignore 'gems/1*' -o plain.pack");
    let plain = shell.info("plain.pack");
    assert_eq!(
        (&plain["files"], &plain["atlases"]),
        (&json!(17), &json!([]))
    );
    assert_eq!(
        plain["entries"][0]["bytes"],
        shell.read("assets/chime.wav").len()
    );
}

struct Logo(Sprite);

impl Game for Logo {
    fn new(cx: &mut Context) -> Result<Self> {
        Ok(Self(cx.read_sprite("logo.png", Sampling::NEAREST)?))
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        *self = Self::new(cx)?;
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.canvas().sprite(self.0.pivot(Vec2::ZERO), Vec2::ZERO);
    }
}

/// The size and colour of the logo where a unit is `scale` pixels.
fn logo(source: impl Source, scale: f32) -> (usize, Color) {
    let config = Config::new().assets(source);
    let mut game = Harness::<Logo>::setup().config(config).start();
    let size = UVec2::splat(64);
    let picture = game.send(Event::Resized { size, scale }).step(1).picture();
    let lit = picture.pixels().iter().filter(|it| **it != Color::BLACK);
    (lit.count(), picture.pixels()[0])
}

#[test]
fn smaller_scales_are_made_where_they_are_missing_and_keep_their_size_in_units() {
    let shell = Shell::new();
    let red = Color::hex(0xc00000);
    let green = Color::hex(0x00c000);
    let filled = |side, color| Image::filled(UVec2::splat(side), color).to_png().unwrap();
    shell.write("art/logo@3x.png", filled(30, red));
    shell.write("art/logo.png", filled(10, green));
    shell.write("art/odd@2x.png", filled(7, red));
    shell.ok("ffmpeg -v error -i art/logo@3x.png art/photo@2x.jpg");
    let said = shell.ok("tickreel assets pack art");
    assert!(
        said.contains("2 smaller scales") && said.contains("7x7 does not divide by 2"),
        "{said}"
    );
    let pack = || Pack::open(shell.path("assets.pack")).unwrap();
    for (path, side) in [("logo@2x.png", 20), ("photo.jpg", 15)] {
        let image: Image = Files::new(&pack())
            .load(&AssetPath::new(path).unwrap())
            .unwrap();
        assert_eq!(image.size(), UVec2::splat(side));
    }
    for (scale, expected) in [(1.0, (100, green)), (2.0, (400, red)), (3.0, (900, red))] {
        assert_eq!(logo(Folder::new(shell.path("art")), scale), expected);
        assert_eq!(logo(pack(), scale), expected);
    }
}

#[test]
fn bad_input_is_named_and_leaves_the_old_pack_alone() {
    let shell = project();
    shell.ok("tickreel assets pack .; cp assets.pack good.pack; mkdir empty");
    for (script, said) in [
        ("tickreel assets pack nowhere", "nowhere: No such file"),
        ("tickreel assets pack good.pack", "not a folder"),
        ("tickreel assets pack empty", "no files to pack"),
        (
            "tickreel assets pack . -o assets/map.tmx",
            "outside the asset folder",
        ),
        (
            "echo x > assets/z.wav; tickreel assets pack .",
            "assets/z.wav: not a WAV",
        ),
        (
            "echo x > assets/z.png; tickreel assets pack .",
            "assets/z.png: not a PNG",
        ),
        (
            "ln -s ../good.pack assets/door; tickreel assets pack .",
            "assets/door: it is a link that leads out",
        ),
        (
            "head -c 900 good.pack > cut.pack; tickreel info cut.pack",
            "cut.pack: it is cut short",
        ),
    ] {
        shell.says(2, script, said);
    }
    assert_eq!(shell.read("assets.pack"), shell.read("good.pack"));
    let mut damaged = shell.read("good.pack");
    damaged[2000] ^= 1;
    shell.write("bad.pack", damaged);
    shell.says(
        2,
        "tickreel info bad.pack",
        "chime.wav: its copy in bad.pack is damaged",
    );
}

#[test]
fn a_pack_of_version_1_still_reads() {
    let pack = || Pack::from_bytes(include_bytes!("../fixtures/version-1.pack"));
    let source = pack();
    let path = |text| AssetPath::new(text).unwrap();
    let mut files = Files::new(&source);
    let text: String = files.load(&path("words/story.txt")).unwrap();
    assert_eq!(text, "Once upon a tick.\n".repeat(20));
    let sound: SoundData = files.load(&path("beep.wav")).unwrap();
    assert_eq!((sound.sample_rate, sound.frames()), (8000, 400));
    assert_eq!(logo(pack(), 1.0), (16, Color::hex(0xff0000)));
    let config = Config::new().assets(pack());
    let game = Harness::<Logo>::setup().config(config).start();
    let is_whole = |look: &SpriteLook| look.uv == Rect::UNIT;
    assert!(game.commands().iter().any(|command| matches!(
        command,
        Command::Sprites { look, .. } if !is_whole(look)
    )));
}
