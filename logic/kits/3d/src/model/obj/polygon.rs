//! Cutting a face, concave or not, into triangles.

use earcut::Earcut;
use tickreel_logic::math::Vec3;

pub(super) const MAX_CORNERS: usize = 16_384;

pub(super) fn normal(outline: &[Vec3]) -> Vec3 {
    let fan = outline
        .windows(2)
        .map(|edge| (edge[0] - outline[0]).cross(edge[1] - outline[0]));
    fan.sum::<Vec3>().normalize_or(Vec3::Y)
}

/// The corners of n - 2 triangles that wind as the outline does.
pub(super) fn triangulate(outline: &[Vec3], normal: Vec3) -> Vec<usize> {
    let count = outline.len();
    let turn = |[a, b, c]: [usize; 3]| {
        (outline[b] - outline[a])
            .cross(outline[c] - outline[b])
            .dot(normal)
    };
    if count == 3 || (0..count).all(|at| turn([at, (at + 1) % count, (at + 2) % count]) >= 0.0) {
        return (2..count)
            .flat_map(|corner| [0, corner - 1, corner])
            .collect();
    }
    let (across, up) = normal.any_orthonormal_pair();
    let mut corners = Vec::<usize>::new();
    let flat = outline
        .iter()
        .map(|&point| [across, up].map(|axis| f64::from((point - outline[0]).dot(axis))));
    Earcut::new().earcut(flat, &[], &mut corners);
    for triangle in corners.as_chunks_mut::<3>().0 {
        if turn(*triangle) < 0.0 {
            triangle.swap(1, 2);
        }
    }
    // Corners in a straight line are dropped above. They come back as triangles with no area, so
    // that a model's counts do not depend on rounding.
    corners.resize((count - 2) * 3, 0);
    corners
}
