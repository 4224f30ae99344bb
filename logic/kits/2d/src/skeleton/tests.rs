//! Small skeletons whose poses can be worked out on paper.

use tickreel_logic::asset::{AssetError, AssetPath, Embedded, Files};
use tickreel_logic::draw::Color;
use tickreel_logic::kit::test_context;
use tickreel_logic::math::{Affine2, UVec2, Vec2, Vec4, vec2};
use tickreel_logic::resource::Image;
use tickreel_logic::{Config, Tick};

use super::*;

const ARM: &str = r#"{"frameRate":10,"armature":[{"name":"arm",
 "bone":[{"name":"hand","parent":"root","transform":{"x":10}},{"name":"root"}],
 "slot":[{"name":"back","parent":"root"},{"name":"front","parent":"hand"}],
 "skin":[{"name":"","slot":[{"name":"back","display":[{"name":"tile"}]},{"name":"front","display":[
    {"type":"mesh","name":"web","path":"tile","vertices":[0,0,10,0,20,0],"uvs":[0,0,1,0,1,1],"triangles":[0,1,2],
     "weights":[1,1,1, 2,1,0.5,0,0.5, 1,0,1],"slotPose":[1,0,0,1,0,0],"bonePose":[1,1,0,0,1,0,0, 0,1,0,0,1,10,0]}]}]},
   {"name":"far","slot":[{"name":"back","display":[{"name":"tile","transform":{"x":100}}]}]}],
 "animation":[
   {"name":"lift","duration":10,"bone":[{"name":"hand","translateFrame":[{"duration":10,"tweenEasing":0},{"duration":0,"y":20}]}],
    "ffd":[{"name":"web","slot":"front","frame":[{"duration":10,"tweenEasing":0},{"duration":0,"offset":1,"vertices":[8]}]}],
    "zOrder":{"frame":[{"duration":8},{"duration":2,"zOrder":[0,1]}]}},
   {"name":"turn","duration":10,"playTimes":0,"frame":[{"duration":5,"events":[{"name":"go"}]},{"duration":5,"event":"half"}],
    "bone":[{"name":"root","rotateFrame":[{"duration":10,"curve":[0.5,0,1,1]},{"duration":0,"rotate":-270}]}]}]}]}"#;

fn data(text: &str) -> Result<SkeletonData, AssetError> {
    let source = Embedded::new()
        .file("a_ske.json", text.as_bytes().to_vec())
        .file(
            "a_tex.json",
            &br#"{"SubTexture":[{"name":"tile","width":4,"height":4,"frameWidth":0,"frameHeight":0}]}"#[..],
        )
        .file(
            "a_tex.png",
            Image::filled(UVec2::splat(4), Color::WHITE)
                .to_png()
                .unwrap(),
        );
    Files::new(&source).load(&AssetPath::new("a_ske.json").unwrap())
}

fn load(text: &str) -> Result<Skeleton, AssetError> {
    let data = data(text)?;
    let mut cx = test_context(&Config::new(), Tick(0));
    Ok(Skeleton::new(&mut cx, &data).unwrap())
}

fn pieces(skeleton: &Skeleton) -> Vec<Vec<Vec2>> {
    let mut pieces = Vec::new();
    skeleton.pose.pieces(
        &skeleton.armatures,
        Affine2::IDENTITY,
        Vec4::ONE,
        &mut |piece| pieces.push(piece.vertices.map(|it| it.position).collect()),
    );
    pieces
}

#[test]
fn a_mesh_follows_its_weights_and_its_deformation_and_slots_change_order_and_skin() {
    let mut arm = load(ARM).unwrap();
    arm.advance(0.5);
    assert_eq!(pieces(&arm)[0][0], vec2(-2.0, -2.0));
    assert_eq!(
        pieces(&arm)[1],
        [vec2(0.0, 4.0), vec2(10.0, 5.0), vec2(20.0, 10.0)]
    );
    arm.set_skin("far").unwrap();
    arm.advance(9.0);
    assert!(arm.is_finished());
    assert_eq!(
        (pieces(&arm)[0][2], pieces(&arm)[1][0]),
        (vec2(20.0, 20.0), vec2(98.0, -2.0))
    );
}

#[test]
fn a_turn_eases_the_short_way_and_events_come_once_a_lap() {
    let mut arm = load(ARM).unwrap();
    arm.play("turn").unwrap();
    // The curve passes through (0.6875, 0.5).
    arm.advance(0.6875);
    assert!(
        arm.bone("hand")
            .unwrap()
            .translation
            .abs_diff_eq(Vec2::splat(50_f32.sqrt()), 1e-3)
    );
    assert!(arm.events().eq(["go", "half"]));
    arm.advance(0.25);
    assert_eq!(arm.events().count(), 0);
    arm.advance(1.25);
    assert!(arm.events().eq(["go", "half", "go"]));
    assert!(
        arm.play("fly")
            .unwrap_err()
            .to_string()
            .ends_with("it has: lift, turn")
    );
}

#[test]
fn loops_and_strays_are_errors() {
    for (from, to, cause) in [
        (
            r#"{"name":"root"}"#,
            r#"{"name":"root","parent":"hand"}"#,
            "its own ancestor",
        ),
        (
            r#"{"name":"tile"}"#,
            r#"{"name":"arm","type":"armature"}"#,
            "nest over 8 deep",
        ),
        ("[0,1,2]", "[0,1,3]", "do not agree"),
        ("[1,1,1,", "[1,7,1,", "weights do not match"),
        (
            r#""parent":"hand""#,
            r#""parent":"foot""#,
            "no bone named `foot`",
        ),
    ] {
        assert!(
            load(&ARM.replace(from, to))
                .unwrap_err()
                .cause()
                .contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn null_displays_empty_names_and_leftovers_change_nothing() {
    let expected = pieces(&load(ARM).unwrap());
    for changes in [
        &[
            (r#"[{"name":"tile"}]"#, r#"[null,{"name":"tile"}]"#),
            (r#""back","parent""#, r#""back","displayIndex":1,"parent""#),
        ][..],
        &[(r#"{"name":"root"}"#, r#"{"name":"root","parent":""}"#)],
        &[(r#"{"name":"tile"}"#, r#"{"name":"tile","path":""}"#)],
        &[(r#""","slot":["#, r#""","slot":[{"name":"gone"},"#)],
        &[(r#"10,"bone":["#, r#"10,"bone":[{"name":"gone"},"#)],
    ] {
        let text = changes.iter().fold(ARM.to_owned(), |text, (from, to)| {
            assert!(text.contains(from), "{from}");
            text.replace(from, to)
        });
        assert_eq!(pieces(&load(&text).unwrap()), expected, "{changes:?}");
    }
}

#[test]
fn events_on_a_bones_frames_come_in_order_with_the_others() {
    let frames = r#""frame":[{"duration":2},{"duration":8,"sound":"step"}],"rotateFrame""#;
    let mut arm = load(&ARM.replace(r#""rotateFrame""#, frames)).unwrap();
    arm.play("turn").unwrap();
    arm.advance(0.9);
    assert!(arm.events().eq(["go", "step", "half"]));
}

#[test]
fn its_reach_takes_in_where_an_animation_goes() {
    let far = data(&ARM.replace(r#""y":20"#, r#""y":500"#)).unwrap();
    assert_eq!(far.reach(0), far.bounds());
    assert!((490.0..=500.0).contains(&far.reach(1).max.y));
}
