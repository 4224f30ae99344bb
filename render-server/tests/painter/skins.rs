//! Skins, moved in the shader and on the processor.

use tickreel_protocol::frame::{Command, Joint, Material, MeshPlace, Vertex};
use tickreel_protocol::glam::{Mat4, Vec2, Vec3, vec2, vec3};
use tickreel_protocol::resource::{Influence, Resource, ResourceOp, SkinData};
use tickreel_protocol::wire::{Array, Items};
use tickreel_protocol::{Handle, Id, Motion, Skin, Transform};
use tickreel_server::painter::{Output, PaintError, Painter};

use crate::studio::{Film, RED, Rig, SIZE, assert_faultless};

/// More than one draw call can hold.
const JOINTS: u16 = 64;
const ID: Id = Id {
    index: 0,
    generation: 0,
};

/// A square of one pixel for each joint, all in the top left corner. A morph target lowers them by 8.
fn squares() -> ResourceOp {
    let pixel = 1.0 / 32.0;
    let corners = [
        vec2(0.0, 0.0),
        vec2(0.0, -1.0),
        vec2(1.0, -1.0),
        vec2(1.0, 0.0),
    ];
    let vertex = |corner: Vec2| {
        Vertex::new(
            (corner * pixel + vec2(-1.0, 1.0)).extend(0.0),
            Vec3::Z,
            Vec2::ZERO,
        )
    };
    let pull = |joint| Influence {
        joints: [0, joint, joint, 0],
        weights: [0.0, 0.25, 0.75, 0.0],
    };
    let indices = (0..JOINTS).flat_map(|at| [0, 1, 2, 0, 2, 3].map(|corner| at * 4 + corner));
    let data = SkinData {
        vertices: Array::new(&corners.map(vertex).repeat(JOINTS.into())),
        indices: Array::new(&Vec::from_iter(indices)),
        joints: JOINTS.into(),
        influences: Array::new(&Vec::from_iter((0..JOINTS * 4).map(|at| pull(at / 4)))),
        morphs: Array::new(&[[Vec3::NEG_Y * 8.0 * pixel, Vec3::ZERO]; JOINTS as usize * 4]),
    };
    let resource = Resource::Skin { data };
    ResourceOp::Create { id: ID, resource }
}

/// Joint `n` holds its square in column `n`, and lowers it from row 0 to row 20.
fn posed(joints: u16, weight: Vec2) -> Film {
    let at = |column: u16, row: f32| Mat4::from_translation(vec3(column.into(), -row, 0.0) / 32.0);
    let matrices = Vec::from_iter((0..joints).map(|n| Motion {
        before: at(n, 0.0),
        now: at(n, 20.0),
    }));
    let steps = Joint::steps(&matrices);
    let joints = Vec::from_iter(matrices.iter().map(|it| Joint::new(it, steps)));
    let mut film = Film::new();
    film.square_on().push(Command::Skinned {
        skin: Skin::from_id(ID),
        material: Material::new().unlit(),
        place: MeshPlace::new(Transform::IDENTITY, RED),
        steps,
        joints: Items::new(&joints),
        weights: Items::new(&[weight]),
    });
    film
}

#[test]
fn joints_and_morph_targets_glide_between_ticks() {
    for rig in Rig::all() {
        let mut painter = Painter::new(Output::Headless, rig.options()).unwrap();
        painter.apply(&squares()).unwrap();
        for (weight, fraction, row) in [
            (Vec2::ZERO, 1.0, 20),
            (Vec2::ZERO, 0.5, 10),
            (Vec2::Y, 0.5, 14),
        ] {
            painter
                .draw(&posed(JOINTS, weight).0, SIZE, fraction)
                .unwrap();
            let picture = painter.screenshot().unwrap();
            for (x, y) in (0..64 * 64).map(|at| (at % 64, at / 64)) {
                assert_eq!(
                    picture.pixel(x, y)[0] == 255,
                    y == row,
                    "{x}, {y} on {rig:?}"
                );
            }
        }
        let short = painter.draw(&posed(JOINTS - 1, Vec2::ZERO).0, SIZE, 1.0);
        assert!(matches!(short, Err(PaintError::Refused(_))));
        assert_faultless(&painter);
    }
}
