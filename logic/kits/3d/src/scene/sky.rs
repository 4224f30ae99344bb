//! A dome of colour behind everything.

use tickreel_logic::draw::{Color, Depth, Material, Scene, Solid};
use tickreel_logic::math::{Lerp, Transform, Vec3};
use tickreel_logic::resource::{Mesh, ResourceError, Resources, Shape};

/// A dome of colour that follows the camera, and that light and fog leave alone.
#[derive(Clone, Copy, Debug)]
pub struct Sky(Mesh);

impl Sky {
    /// A gradient. Fog in the horizon's colour melts distant land into it.
    pub fn new(
        resources: &mut Resources,
        zenith: Color,
        horizon: Color,
        nadir: Color,
    ) -> Result<Self, ResourceError> {
        Self::from_fn(resources, |direction| {
            let rest = 1.0 - direction.y.abs();
            if direction.y > 0.0 { zenith } else { nadir }.lerp(horizon, rest * rest * rest)
        })
    }

    /// A sky whose colour is a function of the unit direction.
    pub fn from_fn(
        resources: &mut Resources,
        color: impl Fn(Vec3) -> Color,
    ) -> Result<Self, ResourceError> {
        let mut dome = Shape::sphere(1.0, 48);
        for vertex in &mut dome.vertices {
            vertex.color = color(vertex.position);
        }
        dome.indices.reverse();
        let mesh = resources.mesh(dome)?;
        resources.name(mesh, "sky").map(|()| Self(mesh))
    }

    /// Its mesh, to destroy when the sky is done with.
    pub fn mesh(self) -> Mesh {
        self.0
    }

    /// Draws it round the scene's camera.
    pub fn draw(self, scene: &mut Scene<'_>) {
        let place = scene.camera().map(|camera| {
            Transform::at(camera.eye).scaled(Vec3::splat((camera.near + camera.far) / 2.0))
        });
        scene.mesh(
            Solid::new(
                self.0,
                Material::new().unlit().unfogged().depth(Depth::Behind),
            ),
            place,
        );
    }
}
