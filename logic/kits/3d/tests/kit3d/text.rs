use tickreel_kit3d::cutscene::{Timeline, Track};
use tickreel_kit3d::level::LevelData;
use tickreel_kit3d::model::ModelData;
use tickreel_logic::math::{Vec3, vec3};

use crate::{load, refused};

#[test]
fn a_concave_face_keeps_its_area_and_gains_a_normal() {
    let text = "\u{feff}mtllib ../far.mtl\r\nv 2 0 0\r\nv 2 1 0\r\nv 1 1 0\r\nv 1 2 0\r\nv 0 2 0\r\nv 0 0 0\r\nf -6 -5 -4 \\\r\n-3 -2 -1 # an L";
    let model: ModelData = load("a.obj", text).unwrap();
    let shape = model.merged();
    let areas = shape.indices.chunks(3).map(|corners| {
        let [a, b, c] = [0, 1, 2].map(|corner| shape.vertices[corners[corner] as usize].position);
        (b - a).cross(c - a).z.abs() / 2.0
    });
    assert_eq!((model.triangles(), areas.sum::<f32>()), (4, 3.0));
    assert!(shape.vertices.iter().all(|vertex| vertex.normal == Vec3::Z));
    assert!(
        model.warnings()[0]
            .cause()
            .contains("leaves the asset folder")
    );
}

#[test]
fn errors_name_their_line() {
    refused::<ModelData>(
        "a.obj",
        "v 0 0 0\n\nf 1 1 2",
        "a.obj:3: position 2 is out of range",
    );
    refused::<LevelData>("a.lvl", "# a\nspawn 1 nan 3", "a.lvl:2: the position");
    refused::<LevelData>(
        "a.lvl",
        "object ../a.mdl",
        "a.lvl:1: `../a.mdl`: the path leaves",
    );
    refused::<Timeline>("a.tl", "0 A\n0.001 B\nend 2", "a.tl:2: times must rise");
    refused::<Timeline>("a.tl", "0 A\n1 B", "a.tl:2: the last line");
    refused::<Track>(
        "a.txt",
        "0 0 0 1 0 0 0\n1 2 2 2 2 2 2",
        "a.txt:2: the eye is at its target",
    );
}

#[test]
fn an_object_turns_about_z_then_x_then_y() {
    let level: LevelData = load("a.lvl", "OBJECT\ta.mdl 1 0 0  90 90 90  2 2 2").unwrap();
    assert!(
        level.objects[0]
            .transform
            .apply(Vec3::X)
            .abs_diff_eq(vec3(3.0, 0.0, 0.0), 1e-5)
    );
}

#[test]
fn a_timeline_finds_its_scenes() {
    let timeline: Timeline = load("a.tl", "0 A\n2.5 B # close\nend 7").unwrap();
    let found =
        [149, 150, 419, 420].map(|tick| timeline.at(tick).map(|moment| (moment.name, moment.tick)));
    assert_eq!(
        found,
        [Some(("A", 149)), Some(("B", 0)), Some(("B", 269)), None]
    );
}

#[test]
fn a_track_passes_through_its_keys_and_holds_until_a_cut() {
    let track: Track = load(
        "a.txt",
        "0 0 0 5 0 0 0\n1 4 0 5 0 0 0 40\n2 9 9 9 0 0 0 cut\n3 9 8 9 0 0 0",
    )
    .unwrap();
    assert_eq!(track.ticks(), 181);
    assert_eq!(
        [30, 60, 119, 120].map(|tick| track.camera(tick).eye.x),
        [2.0, 4.0, 4.0, 9.0]
    );
    assert!((0..181).filter(|&tick| track.is_cut(tick)).eq([120]));
    let bytes = track.encode();
    assert_eq!(load::<Track>("a.cam", &bytes).unwrap(), track);
    assert!((0..bytes.len()).all(|at| load::<Track>("a.cam", &bytes[..at]).is_err()));
}
