//! Moving a mesh's vertices into the world, so that many placings can be drawn as one mesh.

use glam::Vec3;
use tickreel_protocol::Color;
use tickreel_protocol::frame::Vertex;
use tickreel_protocol::wire::Items;
use wide::f32x4;

use super::pipeline::Instance;

/// Up to this many vertices, transforming a mesh here costs less than a draw call of its own.
pub(super) const SMALL_MESH: usize = 192;

/// Appends `vertices` as `instance` places them, with the colours that `paint` makes of theirs.
#[inline(always)]
pub(super) fn place(
    out: &mut Vec<Vertex>,
    vertices: Items<'_, Vertex>,
    instance: &Instance,
    paint: impl Fn(Color) -> Color,
) {
    let [[xx, xy, xz, x], [yx, yy, yz, y], [zx, zy, zz, z]] = instance.rows;
    if [xx, yy, zz] == [1.0; 3] && [xy, xz, yx, yz, zx, zy] == [0.0; 6] {
        return out.extend(vertices.iter().map(|vertex| Vertex {
            position: vertex.position + Vec3::new(x, y, z),
            color: paint(vertex.color),
            ..vertex
        }));
    }
    let [a, b, c] = instance.rows.map(f32x4::from);
    let [x, y, z, origin] = f32x4::transpose([a, b, c, f32x4::ZERO]);
    // Each axis divided by its squared length gives the inverse transpose, without shear.
    let squares = (a * a + b * b + c * c).fast_max(f32x4::splat(f32::MIN_POSITIVE));
    let [shrink_x, shrink_y, shrink_z, _] = (f32x4::ONE / squares).to_array();
    let normals = [x * shrink_x, y * shrink_y, z * shrink_z];
    let turn = |[x, y, z]: [f32x4; 3], vector: Vec3| x * vector.x + y * vector.y + z * vector.z;
    let first_three = |vector: f32x4| Vec3::from_slice(&vector.to_array());
    out.extend(vertices.iter().map(|vertex| Vertex {
        position: first_three(turn([x, y, z], vertex.position) + origin),
        normal: first_three(turn(normals, vertex.normal)),
        color: paint(vertex.color),
        ..vertex
    }));
}
