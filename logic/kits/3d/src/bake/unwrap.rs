//! Laying a mesh flat in a lightmap: nearly level patches, packed in shelves with gutters between.

use rustc_hash::FxHashMap;
use tickreel_logic::draw::Vertex;
use tickreel_logic::kit::Shelves;
use tickreel_logic::math::{UVec2, Vec2, Vec3, vec2};
use tickreel_logic::resource::Shape;

/// The texels between a patch and the edge of its rectangle.
const MARGIN: f32 = 1.5;
/// The cosine of the greatest angle between a patch's first triangle and any other.
const FLATNESS: f32 = 0.85;

/// A mesh has too many faces for a lightmap of the size allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its {patches} patches do not fit a lightmap of {side}x{side}")]
pub struct NoRoom {
    patches: usize,
    side: u32,
}

struct Patch {
    corners: Vec<u32>,
    axes: [Vec3; 2],
    min: Vec2,
    size: Vec2,
}

/// `shape` with lightmap coordinates of its own for every face, and the side of the lightmap.
///
/// That is the least power of two that gives `density` texels a unit. If it would be over
/// `max_side`, the density is lowered instead.
pub fn unwrap(shape: &Shape, mut density: f32, max_side: u32) -> Result<(Shape, u32), NoRoom> {
    let mut patches = patches(shape);
    let max_side = max_side.clamp(1, super::MAX_SIDE);
    patches.sort_by(|a, b| b.size.y.total_cmp(&a.size.y));
    let mut side = max_side.min(16);
    let origins = loop {
        match pack(&patches, density, side) {
            Some(origins) => break origins,
            None if side < max_side => side = max_side.min(side * 2),
            None if density.is_finite()
                && patches
                    .iter()
                    .any(|patch| patch.size.max_element() * density > 1.0) =>
            {
                density *= 0.9
            }
            None => {
                return Err(NoRoom {
                    patches: patches.len(),
                    side,
                });
            }
        }
    };
    let mut flat = Shape::default();
    for (patch, origin) in patches.iter().zip(origins) {
        let mut made = FxHashMap::default();
        for &corner in &patch.corners {
            flat.indices.push(*made.entry(corner).or_insert_with(|| {
                let vertex = shape.vertices[corner as usize];
                let texel = origin.as_vec2()
                    + MARGIN
                    + (project(patch.axes, vertex.position) - patch.min) * density;
                flat.vertices.push(Vertex {
                    lightmap_uv: texel / side as f32,
                    ..vertex
                });
                flat.vertices.len() as u32 - 1
            }));
        }
    }
    Ok((flat, side))
}

fn project([across, up]: [Vec3; 2], point: Vec3) -> Vec2 {
    vec2(point.dot(across), point.dot(up))
}

fn patches(shape: &Shape) -> Vec<Patch> {
    let triangles = shape.indices.as_chunks::<3>().0;
    let at = |index: u32| shape.vertices[index as usize].position;
    let normal = |triangle: usize| {
        let [a, b, c] = triangles[triangle].map(at);
        (b - a).cross(c - a).normalize_or(Vec3::Y)
    };
    // Edges are matched by position, since a seam in the texture is no reason for one in the light.
    let edges = |triangle: usize| {
        let [a, b, c] =
            triangles[triangle].map(|index| (at(index) + 0.0).to_array().map(f32::to_bits));
        [(a, b), (b, c), (c, a)]
    };
    let owners: FxHashMap<_, _> = (0..triangles.len())
        .flat_map(|triangle| edges(triangle).map(|edge| (edge, triangle)))
        .collect();
    let mut taken = vec![false; triangles.len()];
    let mut patches = Vec::new();
    for seed in 0..triangles.len() {
        if std::mem::replace(&mut taken[seed], true) {
            continue;
        }
        let facing = normal(seed);
        let mut open = vec![seed];
        let mut corners = Vec::new();
        while let Some(triangle) = open.pop() {
            corners.extend(triangles[triangle]);
            let neighbours = edges(triangle)
                .into_iter()
                .filter_map(|(a, b)| owners.get(&(b, a)).copied());
            open.extend(neighbours.filter(|&next| {
                normal(next).dot(facing) > FLATNESS && !std::mem::replace(&mut taken[next], true)
            }));
        }
        let [a, b, c] = triangles[seed].map(at);
        let fits = [b - a, c - b, a - c].map(|edge| {
            let across = edge.normalize_or(facing.any_orthonormal_vector());
            let axes = [across, facing.cross(across)];
            let points = corners.iter().map(|&corner| project(axes, at(corner)));
            let (min, max) = points.fold((Vec2::MAX, Vec2::MIN), |(min, max), point| {
                (min.min(point), max.max(point))
            });
            (axes, min, max - min)
        });
        let (axes, min, size) = fits.into_iter().fold(fits[0], |best, fit| {
            if fit.2.element_product() < best.2.element_product() {
                fit
            } else {
                best
            }
        });
        patches.push(Patch {
            corners,
            axes,
            min,
            size,
        });
    }
    patches
}

/// Each patch's top left corner. They come tallest first.
fn pack(patches: &[Patch], density: f32, side: u32) -> Option<Vec<UVec2>> {
    let mut shelves = Shelves::new(UVec2::splat(side));
    let place = |patch: &Patch| {
        let size = (patch.size * density + MARGIN * 2.0).ceil().as_uvec2();
        shelves.place_next(size.min(UVec2::splat(side + 1)))
    };
    patches.iter().map(place).collect()
}
