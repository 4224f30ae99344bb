//! The command set. Encoding, decoding and the text form all follow from this declaration.

use glam::Vec2;

use super::{
    Blend, Effect, Fog, Joint, Light, Material, MeshPlace, PointLight, ShadowArea, Sheets,
    SpriteLook, SpritePlace, SpriteRecord, Topology, Vertex, Vertex2d,
};
use crate::wire::{Items, Schema, Wire};
use crate::{Camera, Camera2d, Color, List, Mesh, Motion, Rect, Skin, Stage, Texture};

/// The two sorts of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// 2D.
    Canvas,
    /// 3D.
    Scene,
}

crate::wire! {
    /// One step of a frame.
    ///
    /// A frame starts on the screen, cleared to opaque black, with a stage of one unit a pixel.
    /// Draws belong to a *view*, which `Canvas` or `Scene` opens and which lasts until the next
    /// `Stage`, `Target`, `Clear`, `Post` or view. A view starts with no scissor or effect, on
    /// layer 0. Views are painted in order.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    #[non_exhaustive]
    pub enum Command<'a> {
        /// Sets the screen's virtual resolution. Nothing is drawn outside the stage.
        Stage { stage: Stage },
        /// Directs what follows to a render target, or with `None` back to the screen. A target's
        /// stage is its size in texels. Every target is transparent when a frame starts.
        Target { texture: Option<Texture> },
        /// Replaces the colour of `area`, or with `None` of the whole stage.
        Clear { color: Color, area: Option<Rect> },
        /// Opens a 2D view. Its draws are painted by layer and then in order, with no depth test,
        /// culling, light or fog.
        Canvas { viewport: Rect, camera: Motion<Camera2d> },
        /// Opens a 3D view with fresh depth. [`Depth::Behind`](super::Depth) draws come first, in
        /// order; then opaque ones, in any order; then blended ones, back to front and without
        /// writing depth; then overlays, in order.
        Scene { viewport: Rect, camera: Motion<Camera> },
        /// Clips the view's later draws to `area` of the stage.
        Scissor { area: Option<Rect> },
        /// Puts a canvas's later draws above those of lower `order`.
        Layer { order: i32 },
        /// Shades the view's later draws with a custom shader.
        Effect { effect: Option<Effect> },
        /// Lights the whole scene, earlier draws too. The last one counts; the default is
        /// [`Light::default`].
        Light { light: Light },
        /// Adds a point light to the whole scene, up to
        /// [`MAX_POINT_LIGHTS`](super::MAX_POINT_LIGHTS).
        PointLight { light: PointLight },
        /// Fogs the whole scene. The last one counts.
        Fog { fog: Fog },
        /// Draws one look at each place, in order, on a canvas.
        Sprites { look: SpriteLook, places: Items<'a, SpritePlace> },
        /// Draws this tick's own triangles on a canvas, moved by `offset`.
        Triangles {
            texture: Option<Texture>,
            blend: Blend,
            offset: Motion<Vec2>,
            vertices: Items<'a, Vertex2d>,
            indices: Items<'a, u16>,
        },
        /// Draws a mesh at each place. On a canvas, z is ignored.
        Meshes { mesh: Mesh, material: Material, places: Items<'a, MeshPlace> },
        /// Draws this tick's own triangles or lines, as if they were a mesh.
        Geometry {
            material: Material,
            place: MeshPlace,
            topology: Topology,
            vertices: Items<'a, Vertex>,
            indices: Items<'a, u16>,
        },
        /// Draws a retained list as if its commands stood here, except that an effect set inside
        /// it ends with it.
        List { list: List },
        /// Passes all that the current stage holds so far through a shader.
        Post { effect: Effect },
        /// Starts a named group of commands, for tools to show.
        PushLabel { name: &'a str },
        /// Ends the innermost group.
        PopLabel,
        /// Draws sprites that each have their own look, layer and depth, on a canvas. With `level`,
        /// they all take the layer and depth of the first.
        #[doc(hidden)]
        SpriteBatch { blend: Blend, level: bool, sheets: Sheets<'a>, sprites: Items<'a, SpriteRecord> },
        /// Puts the next command's draws above those of lower `depth` on the same layer. Without
        /// it, their depth is 0.
        Depth { depth: f32 },
        /// Draws a skin in a pose, as if it were geometry. Each of `weights` is one morph target's,
        /// at the previous tick and at this one.
        #[doc(hidden)]
        Skinned {
            skin: Skin,
            material: Material,
            place: MeshPlace,
            steps: Vec2,
            joints: Items<'a, Joint>,
            weights: Items<'a, Vec2>,
        },
        /// Makes the scene's directional light cast shadows, on ES2. The last one counts.
        #[doc(hidden)]
        Shadows { area: ShadowArea },
    }
}

impl Command<'_> {
    /// The variant's name, given the first byte of a command's encoding.
    #[doc(hidden)]
    pub fn name_of(tag: u8) -> Option<&'static str> {
        match Self::SCHEMA {
            Schema::Enum(_, variants) => variants.get(usize::from(tag)).map(|variant| variant.name),
            _ => None,
        }
    }

    /// How many sprites, meshes or pieces of geometry this draws. A list counts as one.
    pub fn draws(&self) -> usize {
        match self {
            Self::Sprites { places, .. } => places.len(),
            Self::Meshes { places, .. } => places.len(),
            Self::SpriteBatch { sprites, .. } => sprites.len(),
            Self::Triangles { .. }
            | Self::Geometry { .. }
            | Self::Skinned { .. }
            | Self::List { .. } => 1,
            _ => 0,
        }
    }
}
