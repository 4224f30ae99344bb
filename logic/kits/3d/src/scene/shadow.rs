//! The dark patch that shows where something stands.

use tickreel_logic::Smooth;
use tickreel_logic::draw::{Blend, Color, Material, Scene, Topology, Vertex};
use tickreel_logic::math::{Transform, Vec2, Vec3, vec2, vec3};
use tickreel_logic::resource::{ResourceError, Resources, Sampling, Texture};

use super::soft_disc;

/// The vertices along each side of a patch.
const SIDE: usize = 4;
/// How far above the ground it lies, to stay clear of it in a 16-bit depth buffer.
const LIFT: f32 = 0.04;

/// A soft dark patch that lies on the ground, slopes included. One serves any number of things.
///
/// In a scene that has asked for shadows, it is drawn only where the driver cannot make those.
#[derive(Clone, Copy, Debug)]
pub struct BlobShadow(Texture);

impl BlobShadow {
    /// Makes its texture.
    pub fn new(resources: &mut Resources) -> Result<Self, ResourceError> {
        let texture = resources.texture(&soft_disc(32), Sampling::LINEAR)?;
        resources
            .name(texture, "blob shadow")
            .map(|()| Self(texture))
    }

    /// Its texture, to destroy when shadows are done with.
    pub fn texture(self) -> Texture {
        self.0
    }

    /// Draws it on the plane through `ground` that faces `normal`, as one ray down from `feet` finds it.
    pub fn draw_flat(
        self,
        scene: &mut Scene<'_>,
        feet: impl Into<Smooth<Vec3>>,
        radius: f32,
        ground: Vec3,
        normal: Vec3,
    ) {
        let slope = vec2(normal.x, normal.z) / normal.y.max(0.3);
        self.draw(scene, feet, radius, |at| {
            ground.y - slope.dot(at - vec2(ground.x, ground.z))
        });
    }

    /// Draws it under `feet`, smaller and paler the higher they are. `ground` gives the height at an x and z.
    pub fn draw(
        self,
        scene: &mut Scene<'_>,
        feet: impl Into<Smooth<Vec3>>,
        radius: f32,
        ground: impl Fn(Vec2) -> f32,
    ) {
        let feet = feet.into();
        let under = |point: Vec3| point.with_y(ground(vec2(point.x, point.z)));
        let center = under(feet.get());
        let nearness = 1.0 / (1.0 + (feet.get().y - center.y).max(0.0) / (radius * 4.0));
        let vertices: [Vertex; SIDE * SIDE] = std::array::from_fn(|index| {
            let uv = vec2((index % SIDE) as f32, (index / SIDE) as f32) / (SIDE - 1) as f32;
            let offset = (uv - 0.5) * radius * (1.0 + nearness);
            let position = under(center + vec3(offset.x, 0.0, offset.y)) - center + Vec3::Y * LIFT;
            Vertex {
                color: Color::BLACK.faded(0.55 * nearness),
                ..Vertex::new(position, Vec3::Y, uv)
            }
        });
        let indices: [u16; (SIDE - 1) * (SIDE - 1) * 6] = std::array::from_fn(|index| {
            let cell = index / 6;
            (cell + cell / (SIDE - 1) + [0, SIDE, 1, 1, SIDE, SIDE + 1][index % 6]) as u16
        });
        let mut material = Material::new().texture(self.0).blend(Blend::Alpha).unlit();
        material.stands_in = tickreel_logic::kit::shadowed(scene).is_some();
        scene.geometry(
            material,
            Topology::Triangles,
            &vertices,
            &indices,
            feet.map(|feet| Transform::at(under(feet))),
        );
    }
}
