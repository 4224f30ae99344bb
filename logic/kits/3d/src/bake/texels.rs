//! Finding the point of a mesh that each texel of its lightmap stands for.

use tickreel_logic::math::{Vec2, Vec3, vec2, vec3};
use tickreel_logic::resource::Shape;

/// How far from a triangle a bilinear read can reach, in texels. Those within it form the gutter,
/// and take the light of the nearest point.
const REACH: f32 = 1.45;

#[derive(Clone, Copy)]
pub(super) struct Texel {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    /// The way that the triangle itself faces.
    pub(super) face: Vec3,
    /// How far outside its triangle it is, in texels.
    gap: f32,
}

/// The texels of a square lightmap, row by row.
pub(super) fn locate(shape: &Shape, side: u32) -> Vec<Option<Texel>> {
    let mut texels = vec![None::<Texel>; (side * side) as usize];
    for corners in shape.indices.as_chunks::<3>().0 {
        let vertices = corners.map(|index| shape.vertices[index as usize]);
        let flat = vertices.map(|vertex| vertex.lightmap_uv * side as f32);
        let [a, b, c] = vertices.map(|vertex| vertex.position);
        let Some(face) = (b - a).cross(c - a).try_normalize() else {
            continue;
        };
        let first = (flat[0].min(flat[1]).min(flat[2]) - REACH).as_uvec2();
        let last = (flat[0].max(flat[1]).max(flat[2]) + REACH).as_uvec2();
        for y in first.y..=last.y.min(side - 1) {
            for x in first.x..=last.x.min(side - 1) {
                let texel = &mut texels[(y * side + x) as usize];
                let best = texel.map_or(REACH, |texel| texel.gap);
                if best == 0.0 {
                    continue;
                }
                let (weights, gap) = nearest(flat, vec2(x as f32, y as f32) + 0.5);
                if gap < best {
                    // A point right on an edge would lie in the wall or floor that meets it there.
                    let weights = weights.lerp(Vec3::splat(1.0 / 3.0), 1e-3);
                    let mix = |[a, b, c]: [Vec3; 3]| a * weights.x + b * weights.y + c * weights.z;
                    *texel = Some(Texel {
                        position: mix([a, b, c]),
                        normal: mix(vertices.map(|vertex| vertex.normal)).normalize_or(face),
                        face,
                        gap,
                    });
                }
            }
        }
    }
    texels
}

/// The corners' weights at the point of a triangle that is nearest to `point`, and how far that is.
fn nearest(corners: [Vec2; 3], point: Vec2) -> (Vec3, f32) {
    let [a, b, c] = corners.map(|corner| corner - point);
    let areas = vec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights = areas / areas.element_sum();
    if weights.is_finite() && weights.min_element() >= 0.0 {
        return (weights, 0.0);
    }
    let on_edge = |from: usize| {
        let to = (from + 1) % 3;
        let start = corners[from] - point;
        let edge = corners[to] - corners[from];
        let share =
            (-start.dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        (
            Vec3::AXES[from].lerp(Vec3::AXES[to], share),
            (start + edge * share).length(),
        )
    };
    [on_edge(1), on_edge(2)].into_iter().fold(
        on_edge(0),
        |best, next| if next.1 < best.1 { next } else { best },
    )
}
