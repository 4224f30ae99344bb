//! Properties, in the forms that Tiled's versions have written.

use tickreel_logic::Property;
use tickreel_logic::Property::{Bool, Int, Text};
use tickreel_logic::asset::{AssetPath, Embedded, Files};
use tickreel_logic::draw::Color;
use tickreel_logic::math::UVec2;
use tickreel_logic::resource::Image;

use crate::tiles::MapData;

const SIZES: &str =
    r#""orientation":"orthogonal","width":1,"height":1,"tilewidth":4,"tileheight":4"#;

fn load(text: String) -> MapData {
    let image = Image::filled(UVec2::splat(8), Color::WHITE);
    let source = Embedded::new()
        .file("map", text.into_bytes())
        .file("t.png", image.to_png().unwrap());
    Files::new(&source)
        .load(&AssetPath::new("map").unwrap())
        .unwrap()
}

fn listed(properties: &tickreel_logic::Properties) -> Vec<(&str, Property)> {
    Vec::from_iter(properties.iter().map(|(name, value)| (name, value.clone())))
}

#[test]
fn json_from_before_1_2_keeps_its_types_and_its_tiles_properties() {
    let map = load(format!(
        r##"{{{SIZES},
        "properties":{{"name":"007","value":"#ff102030"}},"propertytypes":{{"name":"string","value":"color"}},
        "tilesets":[{{"tilewidth":4,"tileheight":4,"image":"C:\\art\\t.png",
            "tileproperties":{{"2":{{"solid":true}}}},"tilepropertytypes":{{"2":{{"solid":"bool"}}}}}}]}}"##
    ));
    assert_eq!(
        listed(&map.properties),
        [
            ("name", Text("007".into())),
            ("value", Property::Color(Color::hex(0x102030)))
        ]
    );
    assert_eq!(listed(&map.kinds[2].properties), [("solid", Bool(true))]);
}

#[test]
fn a_list_gives_a_property_for_each_item() {
    let xml = r#"<map width="1" height="1" tilewidth="4" tileheight="4"><properties>
        <property name="none" type="list"/>
        <property name="loot" type="list"><item type="int" value="3"/>
            <item type="list"><item value="key"/></item></property></properties></map>"#;
    let json = format!(
        r#"{{{SIZES},"properties":[{{"name":"none","type":"list","value":[]}},
        {{"name":"loot","type":"list","value":[{{"type":"int","value":3}},
            {{"type":"list","value":[{{"type":"string","value":"key"}}]}}]}}]}}"#
    );
    for text in [xml.into(), json] {
        assert_eq!(
            listed(&load(text).properties),
            [("loot.0", Int(3)), ("loot.1.0", Text("key".into()))]
        );
    }
}
