//! The 2D kit's pictures and files.

use tickreel::asset::{Asset, AssetPath, Embedded, Files};
use tickreel::prelude::*;
use tickreel::sprite::{NineSlice, Sheet, SheetData};
use tickreel::testing::Backend;
use tickreel::tiles::{Grid, MapData, ObjectShape, Orientation, Tile, TileMap};

use crate::api::{BLUE, GREEN, RED, idle, sketch};

/// Two texels by two: red, green, then blue, white.
fn quarters() -> Image {
    Image::from_fn(UVec2::splat(2), |at| {
        [RED, GREEN, BLUE, Color::WHITE][(at.y * 2 + at.x) as usize]
    })
}

fn load<T: Asset>(name: &str, files: &[(&str, &str)]) -> Result<T, String> {
    let source = Embedded::new().file("art/four.png", quarters().to_png().unwrap());
    let source = files.iter().fold(source, |source, (name, text)| {
        source.file(name, text.as_bytes().to_vec())
    });
    Files::new(&source)
        .load(&AssetPath::new(name).unwrap())
        .map_err(|error| error.to_string())
}

const TILESET: &str = r#"<tileset name="four" tilewidth="1" tileheight="1"><image source="four.png"/>
<tile id="1" type="lava"><properties><property name="heat" type="int" value="9"/></properties>
<animation><frame tileid="1" duration="50"/><frame tileid="2" duration="50"/></animation></tile></tileset>"#;

fn tmx(tileset: &str, layers: &str) -> Result<MapData, String> {
    let head =
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">"#;
    let map = format!("{head}\n<tileset firstgid=\"1\" source=\"{tileset}\"/>\n{layers}</map>");
    load(
        "maps/a.tmx",
        &[("maps/a.tmx", &map), ("art/four.tsx", TILESET)],
    )
}

fn layer(data: &str) -> String {
    format!(r#"<layer name="ground">{data}</layer>"#)
}

fn cells(map: &MapData) -> [Option<Tile>; 2] {
    [0, 1].map(|x| map.get(map.find_layer("ground").unwrap(), ivec2(x, 0)))
}

#[test]
fn every_encoding_and_both_syntaxes_give_the_same_cells() {
    let expected = [
        Some(Tile::new(1)),
        Some(Tile::new(3).flipped(false, true, false)),
    ];
    for data in [
        r#"<data><tile gid="2"/><tile gid="2147483652"/></data>"#,
        "<data encoding=\"CSV\">\r\n2,\t2147483652\r\n</data>",
        r#"<data encoding="base64"> AgAAAAQAAIA= </data>"#,
        r#"<data encoding="base64" compression="zlib">eJxjYmBgYGFgaAAAAKgAhw==</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NiYGBgYWBoAABjzN1FCAAAAA==</data>"#,
        r#"<data encoding="base64" compression="zstd">KLUv/SAIQQAAAgAAAAQAAIA=</data>"#,
    ] {
        assert_eq!(
            cells(&tmx(r"..\Art\four.tsx", &layer(data)).unwrap()),
            expected,
            "{data}"
        );
    }
    let json = r#"{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 1, "tileheight": 1,
        "tilesets": [{"firstgid": 1, "source": "art/four.tsx"}],
        "layers": [{"type": "tilelayer", "name": "ground", "data": [2, 2147483652]}]}"#;
    assert_eq!(
        cells(&load("a.tmj", &[("a.tmj", json), ("art/four.tsx", TILESET)]).unwrap()),
        expected
    );
}

#[test]
fn objects_take_in_their_tile_and_layers_their_group() {
    let layers = r#"<group name="g" opacity="0.5" offsetx="3"><objectgroup name="o" offsetx="4">
        <object id="7" gid="2" x="5" y="9" width="2" height="4"><properties><property name="hot" type="bool" value="true"/></properties></object>
        <object id="8" x="1" y="20"><polygon points="0,0 4,0 0,-3"/></object></objectgroup></group>"#;
    let map = tmx("../art/four.tsx", layers).unwrap();
    let (_, layer) = map.layers().next().unwrap();
    assert_eq!(
        (&layer.groups[..], layer.offset.x, layer.tint.a),
        (&["g".to_owned()][..], 7.0, 128)
    );
    let [lava, triangle] = layer.objects() else {
        panic!("there are two objects")
    };
    assert_eq!(
        (
            lava.class.as_str(),
            lava.properties.int("heat"),
            lava.properties.flag("hot")
        ),
        ("lava", Some(9), true)
    );
    assert_eq!(
        (lava.bounds, triangle.bounds),
        (
            Rect::new(5.0, 5.0, 2.0, 4.0),
            Rect::new(1.0, 17.0, 4.0, 3.0)
        )
    );
    assert!(matches!(&triangle.shape, ObjectShape::Polygon(points) if points.len() == 3));
}

#[test]
fn a_bad_map_or_sheet_names_the_file_and_the_cause() {
    let bad = |data: &str| tmx("../art/four.tsx", &layer(data)).unwrap_err();
    assert_eq!(
        tmx("gone.tsx", "").unwrap_err(),
        "maps/a.tmx:2: tileset: maps/gone.tsx: there is no such file"
    );
    assert_eq!(
        bad(r#"<data encoding="csv">1,5</data>"#),
        "maps/a.tmx:3: layer `ground`: column 1, row 0 has tile 5, which is in no tileset"
    );
    assert!(
        bad(r#"<data encoding="csv">1</data>"#)
            .ends_with("2x1 cells need 2 tiles, and there are 1")
    );
    assert!(
        bad(r#"<data encoding="base64" compression="zlib">AAAA</data>"#)
            .contains("the zlib data is damaged")
    );
    assert!(
        bad(r#"<data><chunk width="99999" height="99999"/></data>"#)
            .contains("a map can have up to")
    );
    assert_eq!(
        load::<SheetData>("s.json", &[("s.json", "{\n\"frames\": [,]}")]).unwrap_err(),
        "s.json:2:12: expected value"
    );
    let outside = r#"{"frames": {"big": {"frame": {"x": 1, "y": 0, "w": 2, "h": 1}}}, "meta": {"image": "art/four.png"}}"#;
    assert!(
        load::<SheetData>("s.json", &[("s.json", outside)])
            .unwrap_err()
            .ends_with("frame `big` is not inside the 2x2 image")
    );
}

#[test]
fn a_rotated_and_trimmed_frame_is_drawn_upright_in_its_place() {
    let json = r#"{"meta": {"image": "art/four.png"}, "frames": [{"filename": "f", "rotated": true,
        "frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "spriteSourceSize": {"x": 5, "y": 1}, "sourceSize": {"w": 8, "h": 8}}]}"#;
    let new = move |cx: &mut Context| {
        Ok(Sheet::new(cx, load("s.json", &[("s.json", json)])?, Sampling::NEAREST)?.named("f")?)
    };
    let picture = sketch(new, idle, |sprite, frame| {
        frame.canvas().sprite(*sprite, Vec2::splat(4.0))
    })
    .start()
    .picture();
    assert_eq!(
        [(5, 1), (6, 1), (5, 2), (6, 2)].map(|at| picture.get(at.into()).unwrap()),
        [GREEN, Color::WHITE, RED, BLUE]
    );
}

#[test]
fn a_nine_slice_stretches_only_its_middle() {
    let new = |cx: &mut Context| {
        let image = Image::from_fn(UVec2::splat(3), |at| {
            [RED, GREEN, BLUE][usize::from(at.x == 1) + usize::from(at.y == 1)]
        });
        Ok(NineSlice::new(
            cx.texture(&image, Sampling::NEAREST)?,
            Rect::new(0.0, 0.0, 3.0, 3.0),
            Rect::new(1.0, 1.0, 1.0, 1.0),
        )
        .scale(2.0))
    };
    let picture = sketch(new, idle, |panel, frame| {
        panel.draw(&mut frame.canvas(), Vec2::ZERO, vec2(40.0, 20.0))
    })
    .start()
    .picture();
    assert_eq!(
        [(1, 1), (2, 1), (2, 2), (37, 17), (38, 18)].map(|at| picture.get(at.into()).unwrap()),
        [RED, GREEN, BLUE, BLUE, RED]
    );
}

#[test]
fn a_filtered_nine_slice_keeps_its_border_out_of_its_middle() {
    let new = |cx: &mut Context| {
        let middle = Rect::new(2.0, 2.0, 2.0, 2.0);
        let image = Image::from_fn(UVec2::splat(6), |at| {
            if middle.contains(at.as_vec2() + 0.5) {
                BLUE
            } else {
                RED
            }
        });
        Ok(NineSlice::new(
            cx.texture(&image, Sampling::LINEAR)?,
            middle.grown(2.0),
            middle,
        ))
    };
    let picture = sketch(new, idle, |panel, frame| {
        panel.draw(&mut frame.canvas(), Vec2::ZERO, Vec2::splat(64.0))
    })
    .start()
    .picture();
    for (at, color) in [
        ((1, 30), RED),
        ((2, 2), BLUE),
        ((61, 30), BLUE),
        ((30, 62), RED),
    ] {
        assert!(
            picture
                .get(at.into())
                .unwrap()
                .to_vec4()
                .abs_diff_eq(color.to_vec4(), 0.02),
            "{at:?}"
        );
    }
}

#[test]
fn animated_and_changed_tiles_show_at_once() {
    let new = |cx: &mut Context| {
        Ok(TileMap::new(
            cx,
            tmx(
                "../art/four.tsx",
                &layer(r#"<data encoding="csv">1,2</data>"#),
            )?,
            Sampling::NEAREST,
        )?)
    };
    let mut game = sketch(new, idle, |map, frame| map.draw(&mut frame.canvas())).start();
    assert_eq!(game.picture().pixels()[..2], [RED, GREEN]);
    let map = &mut game.state_mut().state;
    let ground = map.find_layer("ground").unwrap();
    map.set(ground, IVec2::ZERO, Some(Tile::new(3))).unwrap();
    assert_eq!(game.step(3).picture().pixels()[..2], [Color::WHITE, BLUE]);
}

/// A square of green tiles, cut from a sheet in which their neighbours are all red.
fn meadow(cx: &mut Context, first: IVec2, side: i32, sampling: Sampling) -> Result<TileMap> {
    let mut map = MapData::new(Grid::new(
        Orientation::Orthogonal,
        UVec2::splat(16),
        UVec2::splat(4096),
    ));
    map.add_tileset(
        &Image::from_fn(UVec2::splat(48), |at| {
            if at / 16 == UVec2::ONE { GREEN } else { RED }
        }),
        UVec2::splat(16),
    )?;
    let layer = map.add_layer("grass");
    for index in 0..side * side {
        map.set(
            layer,
            first + ivec2(index % side, index / side),
            Some(Tile::new(4)),
        )?;
    }
    Ok(TileMap::new(cx, map, sampling)?)
}

#[test]
fn no_seam_shows_at_any_zoom_offset_or_angle() {
    let roam = |(_, camera): &mut (TileMap, Camera2d), cx: &mut Context| {
        let random = cx.random();
        let center = Vec2::splat(4032.0 * 16.0) + random.direction() * random.float(0.0..9.0);
        let angle = if random.chance(0.3) {
            random.unit()
        } else {
            0.0
        };
        *camera = Camera2d {
            center,
            zoom: math::pow(2.0, random.float(-4.0..3.0)),
            angle,
        };
        Ok(())
    };
    for (backend, sampling) in [Backend::Es1, Backend::Es2]
        .into_iter()
        .flat_map(|backend| [(backend, Sampling::NEAREST), (backend, Sampling::LINEAR)])
    {
        let new = move |cx: &mut Context| {
            Ok((
                meadow(cx, IVec2::splat(3968), 128, sampling)?,
                Camera2d::at(Vec2::ZERO),
            ))
        };
        let mut game = sketch(new, roam, |(map, camera), frame| {
            map.draw(&mut frame.canvas_with(*camera))
        })
        .backend(backend)
        .start();
        for _ in 0..40 {
            assert!(
                game.step(1)
                    .picture()
                    .pixels()
                    .iter()
                    .all(|&pixel| pixel == GREEN),
                "{backend:?} {:?}",
                game.state().state.1
            );
        }
    }
}

#[test]
fn chunks_long_out_of_sight_are_freed() {
    let draw = |map: &TileMap, frame: &mut Frame| {
        let chunk = frame.tick().0 as u32;
        map.draw(&mut frame.canvas_with(Camera2d::at(
            (uvec2(chunk % 24, chunk / 24).as_vec2() + 0.5) * 512.0,
        )));
    };
    let mut game = sketch(
        |cx| meadow(cx, IVec2::ZERO, 768, Sampling::NEAREST),
        idle,
        draw,
    )
    .start();
    assert!((0..24 * 24 - 1).all(|_| game.step(1).live_resources() < 140));
}
