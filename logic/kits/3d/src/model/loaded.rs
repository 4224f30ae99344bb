//! A model that is ready to draw.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tickreel_logic::Smooth;
use tickreel_logic::draw::{Color, Material, Scene, Solid, Topology, Vertex};
use tickreel_logic::math::{Mat4, Transform};
use tickreel_logic::resource::{Mesh, ResourceError, Resources, Texture};

use super::ModelData;
use super::data::Part;
use super::rig::{Pose, decompose};
use crate::collision::{Aabb, Ray};

/// How many poses of each animation are looked at to find the room that it takes.
const REACH_SAMPLES: u32 = 12;

/// A model that is ready to draw, from [`Models`](super::Models). Clones share everything.
#[derive(Clone)]
pub struct Model(Rc<Shared>);

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Model").field(&self.0.data).finish()
    }
}

#[derive(Debug)]
struct Shared {
    data: ModelData,
    materials: Vec<Material>,
    /// How each part is drawn.
    pieces: Vec<Piece>,
    meshes: RefCell<Vec<Mesh>>,
    _textures: Vec<Rc<Texture>>,
    rest: Vec<Mat4>,
    bounds: Aabb,
    scratch: RefCell<(Vec<Mat4>, Vec<Vertex>)>,
}

#[derive(Debug)]
enum Piece {
    /// A mesh that never moves within the model.
    Fixed(Mesh, Transform),
    /// A mesh that follows its node.
    Jointed(Mesh),
    /// Vertices that are worked out for each frame.
    Deformed(Vec<Batch>),
}

/// As many triangles as 16-bit indices can reach.
#[derive(Debug, Default)]
struct Batch {
    sources: Vec<u32>,
    indices: Vec<u16>,
}

impl Model {
    pub(super) fn new(
        resources: &mut Resources,
        name: &str,
        data: ModelData,
        materials: Vec<Material>,
        textures: Vec<Rc<Texture>>,
    ) -> Result<Self, ResourceError> {
        let rest = data.rig.rest_matrices();
        let mut meshes = Vec::new();
        let pieces = make_pieces(&data, &rest, |shape| {
            let mesh = resources.mesh(shape)?;
            meshes.push(mesh);
            resources.name(mesh, name).map(|()| mesh)
        });
        let pieces =
            pieces.inspect_err(|_| meshes.retain(|&mesh| resources.destroy(mesh).is_err()))?;
        let mut shared = Shared {
            bounds: Aabb::EMPTY,
            data,
            materials,
            pieces,
            meshes: meshes.into(),
            _textures: textures,
            rest,
            scratch: RefCell::default(),
        };
        shared.bounds = shared.reach();
        Ok(Self(Rc::new(shared)))
    }

    /// What it was made from, less its pictures' pixels.
    pub fn data(&self) -> &ModelData {
        &self.0.data
    }

    /// A box that holds it at rest and through its animations.
    pub fn bounds(&self) -> Aabb {
        self.0.bounds
    }

    /// Draws it at rest. An [`Animator`](super::Animator) draws it moving.
    pub fn draw(&self, scene: &mut Scene<'_>, place: impl Into<Smooth<Transform>>) {
        self.draw_posed(scene, place.into(), &self.0.data.rig.rest, &self.0.rest);
    }

    /// How far along `ray` its nearest triangle is, when it rests at `place`.
    pub fn hit(&self, ray: Ray, place: Transform) -> Option<f32> {
        self.hit_posed(ray, place, &self.0.data.rig.rest, &self.0.rest)
    }

    pub(super) fn draw_posed(
        &self,
        scene: &mut Scene<'_>,
        place: Smooth<Transform>,
        pose: &Pose,
        matrices: &[Mat4],
    ) {
        let Shared {
            data,
            materials,
            pieces,
            scratch,
            ..
        } = &*self.0;
        for (part, piece) in data.parts.iter().zip(pieces) {
            let primitive = &data.primitives[part.primitive];
            let material = materials[primitive.surface];
            let tint = data.surfaces[primitive.surface].color;
            let (mesh, local) = match piece {
                Piece::Fixed(mesh, local) => (*mesh, *local),
                Piece::Jointed(mesh) => (*mesh, decompose(matrices[part.node])),
                Piece::Deformed(batches) => {
                    let (joints, vertices) = &mut *scratch.borrow_mut();
                    let vertex = self.0.deformer(part, pose, matrices, joints, tint);
                    for batch in batches {
                        vertices.clear();
                        vertices.extend(batch.sources.iter().map(|&index| vertex(index)));
                        scene.geometry(
                            material,
                            Topology::Triangles,
                            vertices,
                            &batch.indices,
                            place,
                        );
                    }
                    continue;
                }
            };
            scene.mesh(
                Solid::new(mesh, material).tint(tint),
                place.map(|place| place * local),
            );
        }
    }

    pub(super) fn hit_posed(
        &self,
        ray: Ray,
        place: Transform,
        pose: &Pose,
        matrices: &[Mat4],
    ) -> Option<f32> {
        let data = &self.0.data;
        let joints = &mut self.0.scratch.borrow_mut().0;
        let nearest = data.parts.iter().filter_map(|part| {
            let vertex = self.0.deformer(part, pose, matrices, joints, Color::WHITE);
            let triangles = data.primitives[part.primitive]
                .shape
                .indices
                .as_chunks::<3>()
                .0
                .iter();
            triangles
                .filter_map(|corners| {
                    ray.hit_triangle(corners.map(|index| place.apply(vertex(index).position)))
                })
                .reduce(f32::min)
        });
        nearest.reduce(f32::min)
    }

    /// Whether it is gone. A mesh that a retained list still draws keeps it until a later call.
    pub(super) fn free_if_unshared(&self, resources: &mut Resources) -> bool {
        let mut meshes = self.0.meshes.borrow_mut();
        Rc::strong_count(&self.0) == 1 && {
            meshes.retain(|&mesh| resources.destroy(mesh).is_err());
            meshes.is_empty()
        }
    }
}

impl Shared {
    /// The function that gives a part's vertices in a pose, in the model's space.
    fn deformer<'a>(
        &'a self,
        part: &Part,
        pose: &'a Pose,
        matrices: &[Mat4],
        joints: &'a mut Vec<Mat4>,
        tint: Color,
    ) -> impl Fn(u32) -> Vertex + use<'a> {
        let rig = &self.data.rig;
        let primitive = &self.data.primitives[part.primitive];
        joints.clear();
        joints.extend(
            part.skin
                .iter()
                .flat_map(|&skin| &rig.skins[skin])
                .map(|&(node, bind)| matrices[node] * bind),
        );
        // A skinned mesh goes where its joints are, whatever its own node does.
        let weights = &pose.weights[rig.nodes[part.node].weights.clone()];
        let own = part.skin.is_none().then(|| matrices[part.node]);
        move |index| {
            let mut vertex = primitive.bent(index as usize, weights, joints);
            if let Some(matrix) = own {
                vertex.position = matrix.transform_point3(vertex.position);
                vertex.normal = matrix.transform_vector3(vertex.normal).normalize_or_zero();
            }
            Vertex {
                color: vertex.color * tint,
                ..vertex
            }
        }
    }

    fn reach(&self) -> Aabb {
        let data = &self.data;
        let mut joints = Vec::new();
        let mut matrices = Vec::new();
        let boxes: Vec<_> = data
            .primitives
            .iter()
            .map(|primitive| {
                Aabb::around(
                    primitive
                        .shape
                        .indices
                        .iter()
                        .map(|&index| primitive.shape.vertices[index as usize].position),
                )
            })
            .collect();
        let mut pose = data.rig.rest.clone();
        let mut bounds = Aabb::EMPTY;
        let moments = data.clips.iter().flat_map(|clip| {
            (0..=REACH_SAMPLES)
                .map(move |step| Some((clip, clip.seconds * step as f32 / REACH_SAMPLES as f32)))
        });
        for moment in moments.chain([None]) {
            pose.copy(&data.rig.rest);
            if let Some((clip, time)) = moment {
                clip.apply(time, &data.rig, &mut pose);
            }
            data.rig.solve(&pose, &mut matrices);
            for (part, piece) in data.parts.iter().zip(&self.pieces) {
                bounds = bounds.union(match piece {
                    Piece::Deformed(batches) => {
                        let vertex =
                            self.deformer(part, &pose, &matrices, &mut joints, Color::WHITE);
                        Aabb::around(
                            batches
                                .iter()
                                .flat_map(|batch| &batch.sources)
                                .map(|&index| vertex(index).position),
                        )
                    }
                    _ => boxes[part.primitive].transformed(matrices[part.node]),
                });
            }
        }
        // The margin covers the poses between those looked at.
        if data.clips.is_empty() || bounds.is_empty() {
            bounds
        } else {
            Aabb::centered(
                bounds.center(),
                bounds.size() + bounds.size().max_element() * 0.1,
            )
        }
    }
}

fn make_pieces(
    data: &ModelData,
    rest: &[Mat4],
    mut upload: impl FnMut(&tickreel_logic::resource::Shape) -> Result<Mesh, ResourceError>,
) -> Result<Vec<Piece>, ResourceError> {
    let mut shared = vec![None; data.primitives.len()];
    let piece = |part: &Part| {
        let primitive = &data.primitives[part.primitive];
        let matrix = rest[part.node];
        let local = decompose(matrix);
        let still = data.clips.is_empty();
        if part.skin.is_some() || !primitive.morphs.is_empty() {
            return Ok(Piece::Deformed(batches(&primitive.shape.indices)));
        } else if still
            && !local
                .to_matrix()
                .abs_diff_eq(matrix, local.scale.abs().max_element() * 1e-4)
        {
            return Ok(Piece::Fixed(
                upload(&primitive.placed(matrix))?,
                Transform::IDENTITY,
            ));
        }
        let mesh = shared[part.primitive].map_or_else(|| upload(&primitive.shape), Ok)?;
        shared[part.primitive] = Some(mesh);
        Ok(if still {
            Piece::Fixed(mesh, local)
        } else {
            Piece::Jointed(mesh)
        })
    };
    data.parts.iter().map(piece).collect()
}

fn batches(indices: &[u32]) -> Vec<Batch> {
    let batch = |indices: &[u32]| {
        let mut batch = Batch::default();
        let mut known = FxHashMap::default();
        for &index in indices {
            batch.indices.push(*known.entry(index).or_insert_with(|| {
                batch.sources.push(index);
                (batch.sources.len() - 1) as u16
            }));
        }
        batch
    };
    indices.chunks(usize::from(u16::MAX)).map(batch).collect()
}
