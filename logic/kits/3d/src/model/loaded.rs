//! A model that is ready to draw.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use tickreel_logic::Smooth;
use tickreel_logic::draw::{Blend, Material, Scene, Solid, Topology, Vertex};
use tickreel_logic::kit::{Motion, SkinPose};
use tickreel_logic::math::{Mat4, Transform, Vec3, vec2};
use tickreel_logic::resource::{ResourceError, Resources, Texture};

use super::ModelData;
use super::data::Part;
use super::outfit::Outfit;
use super::picking::Picker;
use super::pieces::{Owned, Piece};
use super::rig::{Posed, decompose};
use crate::collision::{Aabb, Ray};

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
    pieces: Vec<(Part, Piece)>,
    /// In place of the plain skins among those, for a copy that hides some.
    apart: OnceCell<Vec<(Part, Piece)>>,
    name: String,
    /// Whether its cache has switched lightmaps off.
    unbaked: Rc<Cell<bool>>,
    owned: RefCell<Owned>,
    _textures: Vec<Rc<Texture>>,
    rest: Vec<Mat4>,
    bounds: Aabb,
    picker: Picker,
    scratch: RefCell<SkinPose>,
}

impl Model {
    pub(super) fn new(
        resources: &mut Resources,
        name: &str,
        data: ModelData,
        materials: Vec<Material>,
        textures: Vec<Rc<Texture>>,
        unbaked: Rc<Cell<bool>>,
    ) -> Result<Self, ResourceError> {
        let rest = data.rig.rest_matrices();
        let mut owned = Owned::default();
        let pieces = owned.make(resources, name, &data, &rest);
        Ok(Self(Rc::new(Shared {
            pieces: pieces.inspect_err(|_| _ = owned.free(resources))?,
            apart: OnceCell::new(),
            name: name.into(),
            unbaked,
            bounds: data.reach.unwrap_or_else(|| data.find_reach()),
            picker: Picker::new(&data),
            data,
            materials,
            owned: owned.into(),
            _textures: textures,
            rest,
            scratch: RefCell::default(),
        })))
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
        self.draw_posed(scene, place.into(), self.at_rest().into(), &Outfit::PLAIN);
    }

    /// How far along `ray` its nearest triangle is, when it rests at `place`.
    pub fn hit(&self, ray: Ray, place: Transform) -> Option<f32> {
        self.hit_posed(ray, place, self.at_rest(), &Outfit::PLAIN)
    }

    pub(super) fn draw_posed(
        &self,
        scene: &mut Scene<'_>,
        place: Smooth<Transform>,
        posed: Motion<Posed<'_>>,
        outfit: &Outfit,
    ) {
        let Shared {
            data,
            rest,
            pieces,
            scratch,
            ..
        } = &*self.0;
        // What a skin holds must move as the skin does.
        let glides = pieces
            .iter()
            .any(|(_, piece)| matches!(piece, Piece::Skinned(..)));
        let apart = if outfit.hides_skin {
            self.apart(scene)
        } else {
            &[]
        };
        let joined = pieces
            .iter()
            .filter(|it| apart.is_empty() || !data.is_plain_skin(&it.0));
        for (part, piece) in joined.chain(apart).filter(|it| outfit.shows(it.0.node)) {
            let material = self.material(part, outfit);
            let tint = data.surfaces[data.primitives[part.primitive].surface].color;
            let node = |posed: Posed<'_>| decompose(posed.matrices[part.node]);
            let (mesh, local) = match piece {
                Piece::Fixed(mesh, local)
                    if outfit.moves_freely && posed.now.matrices[part.node] != rest[part.node] =>
                {
                    let own = rest[part.node].inverse() * local.to_matrix();
                    (
                        *mesh,
                        posed.map(|it| decompose(it.matrices[part.node] * own)),
                    )
                }
                Piece::Fixed(mesh, local) => (*mesh, Motion::from(*local)),
                Piece::Jointed(mesh) if glides => (*mesh, posed.map(node)),
                Piece::Jointed(mesh) => (*mesh, node(posed.now).into()),
                Piece::Skinned(skin, joints) => {
                    let pose = &mut *scratch.borrow_mut();
                    let joint =
                        |&(node, bind): &(usize, Mat4)| posed.map(|it| it.matrices[node] * bind);
                    pose.joints.clear();
                    pose.joints.extend(joints.iter().map(joint));
                    let targets = data.primitives[part.primitive].morphs.len();
                    let weights = data.rig.nodes[part.node].weights.clone().take(targets);
                    pose.weights.clear();
                    pose.weights.extend(
                        weights.map(|at| vec2(posed.before.weights[at], posed.now.weights[at])),
                    );
                    pose.draw(scene, *skin, material, outfit.tint, place);
                    continue;
                }
                Piece::Bent(batch) => {
                    let mut joints = Vec::new();
                    data.pose_joints(part, posed.now, &mut joints);
                    let tinted = |&index: &u32| {
                        let vertex = data.bent(part, posed.now, &joints, index);
                        let color = vertex.color * tint * outfit.tint;
                        Vertex { color, ..vertex }
                    };
                    let vertices = Vec::from_iter(batch.sources.iter().map(tinted));
                    scene.geometry(
                        material,
                        Topology::Triangles,
                        &vertices,
                        &batch.indices,
                        place,
                    );
                    continue;
                }
            };
            let tick = scene.tick();
            let pose = place
                .motion(tick)
                .zip(local)
                .map(|(place, local)| place * local);
            scene.mesh(
                Solid::new(mesh, material).tint(tint).tint(outfit.tint),
                Smooth::moving(tick, pose),
            );
        }
    }

    pub(super) fn hit_posed(
        &self,
        ray: Ray,
        place: Transform,
        posed: Posed<'_>,
        outfit: &Outfit,
    ) -> Option<f32> {
        self.0
            .picker
            .hit(&self.0.data, ray, place, posed, |node| outfit.shows(node))
    }

    pub(super) fn materials(&self) -> &[Material] {
        &self.0.materials
    }

    #[inline]
    fn material(&self, part: &Part, outfit: &Outfit) -> Material {
        let primitive = &self.0.data.primitives[part.primitive];
        let mut material = *outfit
            .materials
            .get(primitive.surface)
            .unwrap_or(&self.0.materials[primitive.surface]);
        if self.0.unbaked.get() && material.lightmap.take().is_some() {
            material.lit = primitive
                .shape
                .vertices
                .first()
                .is_some_and(|it| it.normal != Vec3::ZERO);
        }
        if outfit.tint.a < u8::MAX && matches!(material.blend, Blend::Opaque | Blend::Solid) {
            material.blend = Blend::Alpha;
            material.cutout *= f32::from(outfit.tint.a) / 255.0;
        }
        material
    }

    fn apart(&self, scene: &mut Scene<'_>) -> &[(Part, Piece)] {
        let Shared {
            apart,
            owned,
            name,
            data,
            ..
        } = &*self.0;
        apart.get_or_init(|| {
            let made = owned.borrow_mut().make_apart(scene.resources(), name, data);
            made.map_err(|error| scene.refuse(error))
                .unwrap_or_default()
        })
    }

    /// Whether it is gone. A mesh that a retained list still draws keeps it until a later call.
    pub(super) fn free_if_unshared(&self, resources: &mut Resources) -> bool {
        Rc::strong_count(&self.0) == 1 && self.0.owned.borrow_mut().free(resources)
    }

    fn at_rest(&self) -> Posed<'_> {
        Posed {
            matrices: &self.0.rest,
            weights: &self.0.data.rig.rest.weights,
        }
    }
}
