//! Where a ray meets a model's triangles.

use std::cell::{OnceCell, RefCell};
use std::ops::ControlFlow;

use tickreel_logic::math::{Mat4, Transform, Vec3};
use tickreel_logic::resource::Shape;

use super::ModelData;
use super::rig::Posed;
use crate::collision::{Aabb, Bvh, Ray};

/// With fewer triangles than this, a tree is not worth making.
const FEW: usize = 64;

#[derive(Debug)]
pub(super) struct Picker {
    /// For each primitive, a tree of its triangles, made when a ray first needs it.
    trees: Vec<OnceCell<Bvh<[u32; 3]>>>,
    scratch: RefCell<(Vec<Mat4>, Vec<Vec3>)>,
}

impl Picker {
    pub(super) fn new(data: &ModelData) -> Self {
        Self {
            trees: vec![OnceCell::new(); data.primitives.len()],
            scratch: RefCell::default(),
        }
    }

    pub(super) fn hit(
        &self,
        data: &ModelData,
        ray: Ray,
        place: Transform,
        posed: Posed<'_>,
        shows: impl Fn(usize) -> bool,
    ) -> Option<f32> {
        let (joints, corners) = &mut *self.scratch.borrow_mut();
        let mut nearest = None::<f32>;
        let mut try_triangle = |triangle| {
            if let Some(distance) = ray.hit_triangle(triangle) {
                nearest = Some(nearest.map_or(distance, |known| known.min(distance)));
            }
        };
        for part in data.parts.iter().filter(|part| shows(part.node)) {
            let shape = &data.primitives[part.primitive].shape;
            data.pose_joints(part, posed, joints);
            let corner = |index| place.apply(data.bent(part, posed, joints, index).position);
            let inverse = (place.to_matrix() * posed.matrices[part.node]).inverse();
            if data.bends(part) || shape.indices.len() < FEW * 3 || !inverse.is_finite() {
                corners.clear();
                corners.extend((0..shape.vertices.len() as u32).map(corner));
                for triangle in shape.indices.as_chunks::<3>().0 {
                    try_triangle(triangle.map(|index| corners[index as usize]));
                }
                continue;
            }
            let local = Ray::new(
                inverse.transform_point3(ray.origin()),
                inverse.transform_vector3(ray.direction()),
            );
            _ = self.trees[part.primitive].get_or_init(|| tree(shape)).walk(
                |bounds| local.hit_aabb(bounds).is_some(),
                |triangle| {
                    try_triangle(triangle.map(corner));
                    ControlFlow::Continue(())
                },
            );
        }
        nearest
    }
}

fn tree(shape: &Shape) -> Bvh<[u32; 3]> {
    // The ray is rounded on its way into the shape's space, so the boxes leave room.
    let whole = Aabb::around(shape.vertices.iter().map(|vertex| vertex.position));
    let slack = whole.min.abs().max(whole.max.abs()).max_element() * 1e-4;
    let boxed = |&triangle: &[u32; 3]| {
        let Aabb { min, max } =
            Aabb::around(triangle.map(|at| shape.vertices[at as usize].position));
        (
            Aabb {
                min: min - slack,
                max: max + slack,
            },
            triangle,
        )
    };
    Bvh::new(shape.indices.as_chunks().0.iter().map(boxed).collect())
}
