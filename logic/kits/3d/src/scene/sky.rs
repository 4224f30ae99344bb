//! A dome of colour, or a picture, behind everything.

use tickreel_logic::draw::{Color, Depth, Material, Scene, Solid, Vertex};
use tickreel_logic::math::{Lerp, PI, Transform, UVec2, Vec2, Vec3, cos, sin, uvec2, vec3};
use tickreel_logic::resource::{Image, Mesh, ResourceError, Resources, Sampling, Shape, Texture};

/// A dome of colour, or a picture, that follows the camera, and that light and fog leave alone.
#[derive(Clone, Copy, Debug)]
pub struct Sky(Mesh, Option<Texture>);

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
        resources.name(mesh, "sky").map(|()| Self(mesh, None))
    }

    /// A picture of all directions, twice as wide as it is high. Its middle lies towards negative z.
    pub fn panorama(resources: &mut Resources, image: &Image) -> Result<Self, ResourceError> {
        let dome = Shape::grid(64, 32, |uv| {
            let around = (uv.x - 0.5) * 2.0 * PI;
            let width = sin(uv.y * PI);
            Vertex::new(
                vec3(sin(around) * width, cos(uv.y * PI), -cos(around) * width),
                Vec3::Y,
                uv,
            )
        });
        Self::pictured(resources, dome, image)
    }

    /// Six pictures, to the right, left, top, bottom, front and back of a camera that looks along
    /// negative z. Each is stretched to the size of the first.
    pub fn cube(resources: &mut Resources, faces: [&Image; 6]) -> Result<Self, ResourceError> {
        let side = faces[0].size().max(UVec2::ONE);
        let whole = side * uvec2(3, 2);
        let sheet = Image::from_fn(whole, |at| {
            let face = faces[(at.x / side.x + at.y / side.y * 3) as usize];
            face.get(at % side * face.size() / side)
                .unwrap_or(Color::BLACK)
        });
        let [x, y, z] = Vec3::AXES;
        let views = [(x, y), (-x, y), (y, z), (-y, -z), (-z, y), (z, y)];
        let mut cube = Shape::default();
        for ((ahead, up), number) in views.into_iter().zip(0..) {
            cube.append(&Shape::grid(1, 1, |uv| {
                let corner = ahead + ahead.cross(up) * (uv.x * 2.0 - 1.0) + up * (1.0 - uv.y * 2.0);
                // Half a texel in from each edge, a face takes nothing from its neighbours on the sheet.
                let texel: Vec2 = (uvec2(number % 3, number / 3) * side).as_vec2()
                    + 0.5
                    + uv * (side - 1).as_vec2();
                Vertex::new(corner, Vec3::Y, texel / whole.as_vec2())
            }));
        }
        Self::pictured(resources, cube, &sheet)
    }

    fn pictured(
        resources: &mut Resources,
        shape: Shape,
        image: &Image,
    ) -> Result<Self, ResourceError> {
        let texture = resources.texture(image, Sampling::LINEAR)?;
        let mesh = resources.mesh(shape)?;
        resources.name(texture, "sky")?;
        resources
            .name(mesh, "sky")
            .map(|()| Self(mesh, Some(texture)))
    }

    /// Its texture, if it is a picture, to destroy when the sky is done with.
    pub fn texture(self) -> Option<Texture> {
        self.1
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
        let mut material = Material::new().unlit().unfogged().depth(Depth::Behind);
        material.texture = self.1;
        scene.mesh(Solid::new(self.0, material), place);
    }
}
