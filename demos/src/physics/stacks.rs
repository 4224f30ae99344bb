//! Where the blocks start, and how they and the table are painted.

use tickreel::prelude::*;

const PALETTE: [u32; 7] = [
    0xff5d73, 0xff9f45, 0xffd84d, 0x7bdc78, 0x3fd0d0, 0x4ca3ff, 0xa58cff,
];

/// The centre, size and colour of each block: a pyramid, a tower of ten and a lattice of planks.
pub(super) fn blocks() -> impl Iterator<Item = (Vec3, Vec3, Color)> {
    let pyramid = (0..7).flat_map(|row| {
        (0..7 - row).map(move |column| {
            (
                vec3(
                    (column as f32 + row as f32 / 2.0 - 3.0) * 1.1,
                    row as f32 + 0.5,
                    0.0,
                ),
                Vec3::ONE,
                row,
            )
        })
    });
    let tower = (0..10).map(|row| {
        (
            vec3(-7.0, row as f32 * 0.9 + 0.45, 0.0),
            Vec3::splat(0.9),
            row,
        )
    });
    let lattice = (0..12).flat_map(|row| {
        let (along, across) = if row % 2 == 0 {
            (Vec3::X, Vec3::Z)
        } else {
            (Vec3::Z, Vec3::X)
        };
        [-0.9, 0.9].map(|side| {
            (
                vec3(7.0, row as f32 * 0.6 + 0.3, 0.0) + across * side,
                along * 2.2 + 0.6,
                row / 2,
            )
        })
    });
    pyramid
        .chain(tower)
        .chain(lattice)
        .map(|(center, size, shade)| (center, size, Color::hex(PALETTE[shade % PALETTE.len()])))
}

/// White, darkening towards its edges.
pub(super) fn bevel() -> Image {
    Image::from_fn(UVec2::splat(64), |pixel| {
        let edge = pixel.min(63 - pixel).min_element() as f32;
        Color::hex(0xa8a0b0).lerp(Color::WHITE, (edge / 4.0).min(1.0))
    })
}

pub(super) fn checks() -> Image {
    Image::from_fn(uvec2(352, 224), |pixel| {
        Color::hex(if (pixel / 32).element_sum().is_multiple_of(2) {
            0xfff4e2
        } else {
            0xecd9c6
        })
    })
}
