//! What ES1 and ES2 each implement, and the batches that they are handed.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Quat, Vec2, Vec3, Vec4};
use tickreel_protocol::frame::{
    Blend, Effect, MAX_POINT_LIGHTS, MeshPlace, Rows, SpritePlace, SpriteRecord, Vertex,
};
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Id, Lerp};

use super::state::{Mix, State};
use super::{RenderError, ShaderError};
use crate::gl::{Api, Name, Primitive};

/// The most joints in one draw call. They take 96 of the 128 vectors that ES2 promises a vertex shader.
pub(crate) const MAX_JOINTS: usize = 32;

pub(crate) type Drawn = Result<(), RenderError>;

/// The part of a renderer that depends on its API. Depth, culling and scissor are set by the
/// caller.
pub(crate) trait Pipeline {
    /// Sets the view for the draws that follow.
    fn set_view(&mut self, gl: &mut State, uniforms: &ViewUniforms);

    /// Draws 2D triangles.
    fn draw_flat(&mut self, gl: &mut State, paint: &Paint<'_>, flat: &Flat<'_>) -> Drawn;

    /// Draws a run of sprites straight from a frame's bytes. Called only with instancing.
    fn draw_run(&mut self, _: &mut State, _: &Paint<'_>, _: &Run<'_>) -> Drawn {
        Ok(())
    }

    /// Draws a batch of sprites straight from a frame's bytes. Called only with instancing.
    fn draw_records(&mut self, _: &mut State, _: &Paint<'_>, _: &Records<'_>) -> Drawn {
        Ok(())
    }

    /// Draws [`SkinVertex`]es, which up to [`MAX_JOINTS`] joints move. Called only on ES2.
    fn draw_skin(
        &mut self,
        _: &mut State,
        _: &Shading,
        _: &Buffers,
        _: &[Rows],
        _: &Instance,
    ) -> Drawn {
        Ok(())
    }

    /// Draws a mesh once for each instance.
    fn draw_mesh(
        &mut self,
        gl: &mut State,
        shading: &Shading,
        mesh: &Buffers,
        instances: &[Instance],
    ) -> Drawn;

    /// Compiles a custom shader, in place of any earlier one with this id. Returns whether it runs.
    fn load_shader(&mut self, _: &mut State, _: Id, _source: &str) -> Result<bool, ShaderError> {
        Ok(false)
    }

    fn unload_shader(&mut self, _: &mut State, _: Id) {}
}

/// A view's matrices and light.
#[derive(Clone, Copy, Default)]
pub(crate) struct ViewUniforms {
    /// From the world to eye space. On a canvas it is a translation.
    pub(crate) view: Mat4,
    pub(crate) projection: Mat4,
    pub(crate) lighting: Lighting,
    pub(crate) shadowing: Option<Shadowing>,
}

/// A shadow map, and how the sun saw the world for it.
#[derive(Clone, Copy)]
pub(crate) struct Shadowing {
    pub(crate) image: Name,
    pub(crate) view: Mat4,
    pub(crate) projection: Mat4,
    /// The width of a texel in the world, and how many there are along a side.
    pub(crate) texel: f32,
    pub(crate) texels: f32,
}

/// A scene's light and fog, in eye space.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lighting {
    pub(crate) ambient: Vec3,
    /// The unit vector towards the directional light.
    pub(crate) toward: Vec3,
    pub(crate) color: Vec3,
    pub(crate) points: [Option<Lamp>; MAX_POINT_LIGHTS],
    /// The depths at which fog starts and ends.
    pub(crate) fog: [f32; 2],
}

/// A point light, whose strength is `1 / (1 + falloff d²)`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lamp {
    pub(crate) position: Vec3,
    pub(crate) color: Vec3,
    pub(crate) falloff: f32,
}

/// A texture, ready to sample.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Image {
    pub(crate) name: Name,
    /// The part of it that holds the picture; the rest is padding.
    pub(crate) extent: Vec2,
    /// The middle of the picture's last texel.
    pub(crate) last: Vec2,
    /// If so, a shader may not sample it inside a branch.
    pub(crate) mipmapped: bool,
}

/// How a 2D batch is coloured.
pub(crate) struct Paint<'a> {
    /// At least one, and exactly one with an effect.
    pub(crate) images: &'a [Image],
    pub(crate) mix: Mix,
    pub(crate) effect: Option<Effect>,
    /// Whether the effect's image has its bottom row first, as a copy of the screen has.
    pub(crate) upside_down: bool,
}

impl Paint<'_> {
    /// Whether a shader can pick among its images for each triangle.
    pub(crate) fn takes_one_call(&self, gl: &State) -> bool {
        let can_branch = gl.caps.cheap_branches
            && self.effect.is_none()
            && self.images.iter().all(|it| !it.mipmapped);
        can_branch || self.images.len() == 1 && gl.caps.api == Api::Es2
    }
}

/// How a mesh is coloured.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shading {
    pub(crate) texture: Option<Image>,
    pub(crate) lightmap: Option<Image>,
    pub(crate) blend: Blend,
    pub(crate) lit: bool,
    /// Whether back faces show, and are lit with their normals reversed.
    pub(crate) turns_backs: bool,
    /// The colour to fade to. With `Blend::Alpha` it is multiplied by each pixel's alpha.
    pub(crate) fog: Option<Vec3>,
    pub(crate) cutout: f32,
    /// The light that it gives off, and what multiplies that.
    pub(crate) glow: Vec3,
    pub(crate) glow_texture: Option<Image>,
    /// Whether it is being drawn to a shadow map.
    pub(crate) casting: bool,
    pub(crate) effect: Option<Effect>,
}

/// A place in `Paint::images`, and the indices to draw with that image.
pub(crate) type TextureRun = (usize, std::ops::Range<usize>);

/// A batch of 2D triangles.
pub(crate) struct Flat<'a> {
    pub(crate) vertices: &'a [FlatVertex],
    pub(crate) indices: &'a [u16],
    /// A draw call each. With none, one call draws everything, and each vertex's `slot` picks its
    /// image; that needs `Paint::takes_one_call`.
    pub(crate) runs: &'a [TextureRun],
}

/// A corner of a 2D batch.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FlatVertex {
    pub(crate) position: Vec2,
    pub(crate) uv: Vec2,
    pub(crate) slot: f32,
    /// Premultiplied.
    pub(crate) color: [u8; 4],
}

/// The corners of a sprite relative to its place, clockwise from the quad's `min`.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub(crate) corners: [Vec2; 4],
    pub(crate) uvs: [Vec2; 4],
}

/// Many sprites with one look.
pub(crate) struct Run<'a> {
    pub(crate) outline: Outline,
    pub(crate) places: Items<'a, SpritePlace>,
    pub(crate) fraction: f32,
}

/// Many sprites, each with its own look.
pub(crate) struct Records<'a> {
    /// For each sheet: its size in texels, and how far to keep inside a part of it.
    pub(crate) sheets: &'a [[f32; 4]],
    pub(crate) sprites: Items<'a, SpriteRecord>,
    pub(crate) fraction: f32,
}

/// A corner that joints move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SkinVertex {
    pub(crate) vertex: Vertex,
    pub(crate) joints: [u16; 4],
    pub(crate) weights: [f32; 4],
}

/// Buffers of [`Vertex`]es, with premultiplied colours, and of
/// their indices.
#[derive(Clone, Copy)]
pub(crate) struct Buffers {
    pub(crate) vertices: Name,
    pub(crate) indices: Name,
    pub(crate) count: usize,
    pub(crate) primitive: Primitive,
    /// Whether any vertex is not white. ES1 cannot tint such a mesh.
    pub(crate) colored: bool,
}

/// One placing of a mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    /// The top three rows of the matrix into the world.
    pub(crate) rows: [[f32; 4]; 3],
    /// Premultiplied.
    pub(crate) tint: [u8; 4],
}

impl Instance {
    pub(crate) const IDENTITY: Self = Self {
        rows: [
            [1.0, 0.0, 0.0, 0.0],
            [0.0, 1.0, 0.0, 0.0],
            [0.0, 0.0, 1.0, 0.0],
        ],
        tint: [255; 4],
    };

    #[inline(always)]
    pub(crate) fn at(place: &MeshPlace, fraction: f32) -> Self {
        let pose = if fraction >= 1.0 {
            place.now
        } else {
            place.before.lerp(place.now, fraction)
        };
        let turn = if pose.rotation == Quat::IDENTITY {
            Mat3::IDENTITY
        } else {
            Mat3::from_quat(pose.rotation)
        };
        let x = turn.x_axis * pose.scale.x;
        let y = turn.y_axis * pose.scale.y;
        let z = turn.z_axis * pose.scale.z;
        let at = pose.translation;
        Self {
            rows: [
                [x.x, y.x, z.x, at.x],
                [x.y, y.y, z.y, at.y],
                [x.z, y.z, z.z, at.z],
            ],
            tint: premultiply(place.tint),
        }
    }

    pub(crate) fn matrix(&self) -> Mat4 {
        let [x, y, z] = self.rows.map(Vec4::from_array);
        Mat4::from_cols(x, y, z, Vec4::W).transpose()
    }

    pub(crate) fn tint(&self) -> [f32; 4] {
        self.tint.map(|channel| f32::from(channel) / 255.0)
    }
}

/// As `Color::premultiplied`, but quick for the usual opaque colour.
#[inline]
pub(crate) fn premultiply(color: tickreel_protocol::Color) -> [u8; 4] {
    if color.a == u8::MAX {
        bytemuck::cast(color)
    } else {
        color.premultiplied()
    }
}
