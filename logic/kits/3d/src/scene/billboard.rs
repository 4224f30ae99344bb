//! Pictures that always face the camera.

use tickreel_logic::Smooth;
use tickreel_logic::draw::{Blend, Camera, Color, Material, Scene, Solid, Vertex};
use tickreel_logic::math::{Mat4, Quat, Rect, Transform, UVec2, Vec2, Vec3, Vec4, vec3};
use tickreel_logic::resource::{Image, Mesh, ResourceError, Resources, Shape, Texture};

/// A picture that always faces the camera. It is unlit and fogged, and sorted with other blended draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Billboard {
    mesh: Mesh,
    material: Material,
}

/// A white disc that fades towards its edge, for smoke, sparks and shadows.
pub fn soft_disc(side: u32) -> Image {
    Image::from_fn(UVec2::splat(side), |pixel| {
        let inside =
            (1.0 - ((pixel.as_vec2() + 0.5) * 2.0 / side as f32 - 1.0).length_squared()).max(0.0);
        Color::WHITE.faded(inside * inside)
    })
}

impl Billboard {
    /// The whole of a texture.
    pub fn new(
        resources: &mut Resources,
        texture: Texture,
        blend: Blend,
    ) -> Result<Self, ResourceError> {
        let size = resources.texture_size(texture)?.as_vec2();
        Self::region(resources, texture, Rect::at(Vec2::ZERO, size), blend)
    }

    /// A part of a texture, in texels.
    pub fn region(
        resources: &mut Resources,
        texture: Texture,
        region: Rect,
        blend: Blend,
    ) -> Result<Self, ResourceError> {
        let size = resources.texture_size(texture)?.as_vec2();
        let quad = Shape::grid(1, 1, |at| {
            Vertex::new(
                vec3(at.x - 0.5, 0.5 - at.y, 0.0),
                Vec3::Z,
                (region.min + region.size() * at) / size,
            )
        });
        Ok(Self {
            mesh: resources.mesh(quad)?,
            material: Material::new().texture(texture).blend(blend).unlit(),
        })
    }

    /// Its mesh, to destroy when the billboard is done with.
    pub fn mesh(self) -> Mesh {
        self.mesh
    }

    /// Draws it about `center`, with `size` in world units.
    pub fn draw(
        self,
        scene: &mut Scene<'_>,
        center: impl Into<Smooth<Vec3>>,
        size: Vec2,
        tint: Color,
    ) {
        let turn = scene.camera().map(facing);
        self.draw_turned(scene, center.into().zip(turn), size, tint);
    }

    pub(super) fn draw_turned(
        self,
        scene: &mut Scene<'_>,
        pose: Smooth<(Vec3, Quat)>,
        size: Vec2,
        tint: Color,
    ) {
        let place = pose.map(|(translation, rotation)| Transform {
            translation,
            rotation,
            scale: size.extend(1.0),
        });
        scene.mesh(Solid::new(self.mesh, self.material).tint(tint), place);
    }
}

/// The turn that makes a quad face `camera`.
pub(super) fn facing(camera: Camera) -> Quat {
    let [right, up, forward] = camera.axes().map(|axis| axis.extend(0.0));
    Quat::from_mat4(&Mat4::from_cols(right, up, -forward, Vec4::W))
}
