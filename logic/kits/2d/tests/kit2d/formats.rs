//! LDtk, Tiled's worlds and Wang sets, atlases, Aseprite's files and skeletons' chains.

use tickreel_kit2d::skeleton::Skeleton;
use tickreel_kit2d::sprite::SheetData;
use tickreel_kit2d::tiles::{MapData, Obstacles, WorldData};
use tickreel_logic::asset::{Asset, AssetError, AssetPath, Embedded, Files};
use tickreel_logic::draw::{Blend, Color};
use tickreel_logic::kit::test_context;
use tickreel_logic::math::{Rect, UVec2, Vec2, ivec2, vec2};
use tickreel_logic::resource::Image;
use tickreel_logic::{Config, Mask, Tick};

const MAP: &str = r#"<map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8">
 <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.png"/>
  <tile id="0"><objectgroup><object x="4" y="0" width="4" height="8"/></objectgroup></tile>
  <wangsets><wangset name="land" type="corner"><wangcolor name="grass"/><wangcolor name="sand"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="2" wangid="0,2,0,2,0,1,0,1"/><wangtile tileid="3" wangid="0,1,0,2,0,1,0,1"/>
  </wangset></wangsets></tileset>
 <layer name="a" width="3" height="3" mode="add"><data encoding="csv">1,1,1,1,1,1,1,1,2147483649</data></layer></map>"#;

fn load<T: Asset>(name: &str, bytes: impl AsRef<[u8]>) -> Result<T, AssetError> {
    let source = Embedded::new()
        .file(
            "a.png",
            Image::filled(UVec2::splat(16), Color::WHITE)
                .to_png()
                .unwrap(),
        )
        .file(
            "a_tex.json",
            &br#"{"imagePath":"a.png","SubTexture":[]}"#[..],
        )
        .file("b.tmx", MAP.as_bytes())
        .file(name, bytes.as_ref().to_vec());
    Files::new(&source).load(&AssetPath::new(name)?)
}

/// No change of one byte makes it panic.
fn damage<T: Asset>(name: &str, bytes: &[u8]) {
    for at in 0..bytes.len() {
        _ = load::<T>(name, &bytes[..at]);
        for byte in [0, 1, b'0', b'9', b'-', 0xff] {
            _ = load::<T>(name, [&bytes[..at], &[byte], &bytes[at + 1..]].concat());
        }
    }
}

#[test]
fn a_tiled_world_has_maps_with_shapes_blends_and_wang_sets() {
    let world: WorldData = load(
        "a.world",
        r#"{"maps":[{"fileName":"b.tmx","x":100,"y":0}],"type":"world"}"#,
    )
    .unwrap();
    assert!(world.at(vec2(99.0, 1.0)).is_none());
    let mut map: MapData = world.at(vec2(101.0, 1.0)).unwrap().data.clone();
    let (layer, blend) = map.layers().map(|(id, it)| (id, it.blend)).next().unwrap();
    assert_eq!(blend, Blend::Add);
    map.assign_types(|_| Mask::bit(0));
    let reach = |y| {
        map.cast_ray(
            vec2(30.0, y),
            vec2(0.0, y),
            Obstacles::solid(Mask::bit(0)).shaped(),
        )
        .unwrap()
        .point
        .x
        .round()
    };
    assert_eq!([reach(4.0), reach(20.0)], [24.0, 20.0]);
    let land = map.auto_tiles()[0].clone();
    assert_eq!(land.terrains(), ["grass", "sand"]);
    land.paint(&mut map, layer, ivec2(1, 1), Some(1)).unwrap();
    assert_eq!(
        [(1, 1), (0, 1), (0, 0)].map(|it| map.get(layer, it.into()).unwrap().index()),
        [1, 2, 3]
    );
}

#[test]
fn an_ldtk_level_has_its_values_piles_of_tiles_and_entities() {
    let text = r##"{"worldLayout":"Free","defs":{
"layers":[{"uid":1,"intGridValues":[{"value":2,"identifier":"wall","color":"#ff0000"}]},{"uid":2}],
"tilesets":[{"uid":7,"relPath":"a.png","tileGridSize":8,"enumTags":[{"enumValueId":"Hot","tileIds":[3]}]}]},
"levels":[{"identifier":"One","worldX":40,"worldY":0,"pxWid":16,"pxHei":8,"layerInstances":[
{"__type":"Entities","layerDefUid":2,"entityInstances":[{"__identifier":"Door","px":[8,8],"__pivot":[0.5,1],"width":4,"height":6,
"fieldInstances":[{"__identifier":"keys","__type":"Array<Int>","__value":[4,5]},{"__identifier":"to","__type":"Point","__value":{"cx":1,"cy":2}}]}]},
{"__type":"IntGrid","__identifier":"Walls","layerDefUid":1,"__gridSize":8,"__cWid":2,"__cHei":1,"intGridCsv":[0,2],"__tilesetDefUid":7,
"autoLayerTiles":[{"px":[8,0],"src":[0,0],"f":1},{"px":[8,0],"src":[8,8],"f":0}]}]}]}"##;
    let world: WorldData = load("a.ldtk", text).unwrap();
    let level = world.named("One").unwrap();
    let map = &level.data;
    let pile = Vec::from_iter(map.layers().filter_map(|(id, _)| map.get(id, ivec2(1, 0))));
    let kinds = Vec::from_iter(pile.iter().map(|&tile| map.kind(tile).unwrap()));
    assert!(
        level.position.x == 40.0
            && kinds[0].class == "wall"
            && pile[1].flips()[1]
            && kinds[2].properties.flag("Hot")
    );
    let door = map.objects().next().unwrap();
    assert_eq!(
        (&*door.class, door.bounds),
        ("Door", Rect::new(6.0, 2.0, 4.0, 6.0))
    );
    assert_eq!(
        ["keys.1", "to.cy"].map(|it| door.properties.int(it)),
        [Some(5), Some(2)]
    );
    damage::<WorldData>("a.ldtk", text.as_bytes());
}

#[test]
fn both_forms_of_atlas_read_alike_and_a_fault_names_its_line() {
    let old = "\na.png\nsize: 16,16\nrun\n  rotate: true\n  xy: 1, 2\n  size: 4, 6\n  split: 1,1,2,2\n  orig: 8, 8\n  offset: 1, 0\n  index: 2\nrun\n  xy: 0,0\n  size: 1,1\n  index: 1\n";
    let new = "a.png\r\npma:true\r\nrun\r\nindex:2\r\nbounds:1,2,4,6\r\noffsets:1,0,8,8\r\nsplit:1,1,2,2\r\nrotate:90\r\n\r\na.png\r\nrun\r\nindex:1\r\nbounds:0,0,1,1";
    for text in [old, new] {
        let sheet: SheetData = load("a.atlas", text).unwrap();
        assert!(sheet.frames().eq(["run_2", "run_1"]) && sheet.animations().eq(["run"]));
        assert_eq!(
            sheet.slice("run_2", 0).unwrap().center,
            Some(Rect::new(1.0, 2.0, 6.0, 4.0))
        );
        damage::<SheetData>("a.atlas", text.as_bytes());
    }
    let error = load::<SheetData>("a.atlas", old.replace("xy: 1, 2", "xy: 1")).unwrap_err();
    assert_eq!(error.to_string(), "a.atlas:6: `xy` must be 2 whole numbers");
}

#[cfg(feature = "aseprite")]
#[test]
fn an_aseprite_file_mixes_the_layers_that_are_asked_for() {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
    let chunk = |kind, body: Vec<u8>| [words(&[body.len() as u16 + 6, 0, kind]), body].concat();
    let layer = |visible, name: u8| {
        chunk(
            0x2004,
            [words(&[visible, 0, 0, 0, 0, 0, 255, 0, 1]), vec![name]].concat(),
        )
    };
    let cel = |layer, opacity, pixel: [u8; 4]| {
        chunk(
            0x2005,
            [
                words(&[layer, 0, 0]),
                vec![opacity],
                words(&[0; 2]),
                vec![0; 5],
                words(&[1, 1]),
                pixel.into(),
            ]
            .concat(),
        )
    };
    let tags = chunk(
        0x2018,
        [
            words(&[1, 0, 0, 0, 0, 0, 0]),
            vec![0],
            words(&[0; 6]),
            words(&[1]),
            vec![b't'],
        ]
        .concat(),
    );
    let slice = chunk(
        0x2022,
        [
            words(&[1, 0, 0, 0, 0, 0, 1]),
            vec![b's'],
            words(&[0, 0, 0, 0, 0, 0, 1, 0, 1, 0]),
        ]
        .concat(),
    );
    let chunks = [
        layer(1, b'a'),
        layer(0, b'b'),
        cel(0, 128, [255, 0, 0, 255]),
        cel(1, 255, [0, 0, 255, 255]),
        tags,
        slice,
    ]
    .concat();
    let mut file = words(&[chunks.len() as u16 + 144, 0, 0xa5e0, 1, 1, 1, 32, 1]);
    file.resize(128, 0);
    file.extend(
        [
            words(&[chunks.len() as u16 + 16, 0, 0xf1fa, 6, 100, 0, 6, 0]),
            chunks,
        ]
        .concat(),
    );

    let sheet: SheetData = load("a.ase", &file).unwrap();
    assert_eq!(sheet.image().pixels(), [Color::rgba(255, 0, 0, 128)]);
    assert!(sheet.animations().eq(["t"]) && sheet.slice("s", 0).unwrap().area == Rect::UNIT);
    let whole: tickreel_kit2d::sprite::Aseprite = load("a.ase", &file).unwrap();
    assert_eq!(
        whole.sheet(Some(&["b"])).unwrap().image().pixels(),
        [Color::hex(0x0000ff)]
    );
    assert!(whole.sheet(Some(&["c"])).is_err());
    damage::<SheetData>("a.ase", &file);
}

#[test]
fn a_limb_reaches_its_target_and_a_fade_goes_halfway_in_half_the_time() {
    let text = r#"{"frameRate":10,"armature":[{"bone":[{"name":"root"},{"name":"upper","parent":"root","length":5},
{"name":"lower","parent":"upper","length":5,"transform":{"x":5}},{"name":"goal","parent":"root","transform":{"x":6}}],
"ik":[{"name":"leg","bone":"lower","target":"goal","chain":1}],"animation":[{"name":"rest"},
{"name":"far","duration":99,"bone":[{"name":"goal","translateFrame":[{"duration":99,"x":4}]}]}]}]}"#;
    let mut cx = test_context(&Config::new(), Tick(0));
    let mut figure = Skeleton::new(&mut cx, &load("a_ske.json", text).unwrap()).unwrap();
    let check = |figure: &Skeleton, knee: Vec2, foot: Vec2| {
        let lower = figure.bone("lower").unwrap();
        assert!(
            lower.translation.distance(knee) < 0.01
                && lower.transform_point2(Vec2::X * 5.0).distance(foot) < 0.01,
            "{lower}"
        );
    };
    check(&figure, vec2(3.0, -4.0), vec2(6.0, 0.0));
    figure.fade_to("far", 1.0).unwrap();
    figure.advance(0.5);
    check(&figure, vec2(4.0, -3.0), vec2(8.0, 0.0));
    figure.pin("goal", Some(Vec2::Y * 30.0)).unwrap();
    check(&figure, Vec2::Y * 5.0, Vec2::Y * 10.0);
}
