//! A 3D view.

use glam::Vec3;
use tickreel_protocol::frame::{Command, MeshPlace, PointLight, ShadowArea};
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Mesh, Motion, Transform};

use super::finite::all_finite;
use super::{Camera, Color, Fog, Frame, Light, Material, Shadows, Topology, Vertex};
use crate::Smooth;

/// A mesh with all that says how to draw it except where.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Solid {
    mesh: Mesh,
    material: Material,
    tint: Color,
}

impl Solid {
    /// A mesh in a material.
    #[inline]
    pub fn new(mesh: Mesh, material: Material) -> Self {
        Self {
            mesh,
            material,
            tint: Color::WHITE,
        }
    }

    /// Multiplies its colours further.
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self {
            tint: if self.tint == Color::WHITE {
                tint
            } else {
                self.tint * tint
            },
            ..self
        }
    }
}

impl From<Mesh> for Solid {
    #[inline]
    fn from(mesh: Mesh) -> Self {
        Self::new(mesh, Material::new())
    }
}

/// A 3D view. Opaque draws may come in any order, and blended ones are sorted back to front.
///
/// ```
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let ball = cx.mesh(Shape::sphere(0.5, 16))?;
/// # tickreel_logic::kit::test_frame(cx, |frame| {
/// let mut scene = frame.scene(Camera::look_at(vec3(0.0, 3.0, 6.0), Vec3::ZERO));
/// scene.shadows(Shadows::around(Vec3::ZERO, 10.0));
/// scene.mesh(ball, Transform::at(Vec3::Y));
/// # })?;
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Debug)]
pub struct Scene<'f> {
    pub(super) frame: &'f mut Frame,
    camera: Motion<Camera>,
    /// What the frame's open run is made of, if it has one.
    run: Option<(Mesh, Material)>,
    /// The way that the sun's light travels.
    sun: Vec3,
    shadows: Option<Shadows>,
}

impl<'f> Scene<'f> {
    pub(super) fn new(frame: &'f mut Frame, camera: Motion<Camera>) -> Self {
        Self {
            frame,
            camera,
            run: None,
            sun: Light::default().direction,
            shadows: None,
        }
    }

    /// The scene of a list, which has no camera of its own.
    pub(crate) fn within(frame: &'f mut Frame) -> Self {
        Self::new(frame, Camera::look_at(Vec3::ZERO, Vec3::NEG_Z).into())
    }

    super::view::view_methods!();

    /// The camera, at this tick and the one before.
    pub fn camera(&self) -> Smooth<Camera> {
        Smooth::moving(self.tick(), self.camera)
    }

    /// Sets the whole scene's ambient and directional light.
    pub fn light(&mut self, light: Light) {
        self.sun = light.direction;
        self.frame.write(&Command::Light { light });
    }

    /// Makes the sun cast shadows, on ES2. Opaque things cast them, and lit and lightmapped ones
    /// receive them. Call it, and [`light`](Self::light), before drawing a graph.
    pub fn shadows(&mut self, shadows: Shadows) {
        self.shadows = Some(shadows);
        let area = ShadowArea {
            center: self.frame.motion(shadows.center),
            radius: shadows.radius,
            texels: shadows.texels,
        };
        self.frame.write(&Command::Shadows { area });
    }

    /// If there are shadows: the middle and radius of their area, and the way that the sun's light travels.
    pub(crate) fn shadowed(&self) -> Option<(Vec3, f32, Vec3)> {
        self.shadows
            .map(|it| (it.center.get(), it.radius, self.sun.normalize_or_zero()))
    }

    /// Adds one of up to four point lights, which has faded to under 4% at `range`.
    pub fn point_light(&mut self, position: impl Into<Smooth<Vec3>>, color: Vec3, range: f32) {
        let light = PointLight {
            position: self.frame.motion(position),
            color,
            range,
        };
        self.frame.write(&Command::PointLight { light });
    }

    /// Fogs the whole scene.
    pub fn fog(&mut self, fog: Fog) {
        self.frame.write(&Command::Fog { fog });
    }

    /// Draws a [`Solid`], or a bare mesh in the default material.
    #[inline(always)]
    pub fn mesh(&mut self, solid: impl Into<Solid>, pose: impl Into<Smooth<Transform>>) {
        let Solid {
            mesh,
            material,
            tint,
        } = solid.into();
        let place = MeshPlace::new(self.frame.motion(pose), tint);
        if self.frame.pen.run > 0
            && self
                .run
                .as_ref()
                .is_some_and(|run| run.0 == mesh && run.1 == material)
        {
            self.frame
                .pen
                .extend(&place, all_finite(&[place.before, place.now]));
        } else {
            self.start_run(mesh, material, place);
        }
    }

    /// Draws triangles or lines that are made anew in each tick.
    pub fn geometry(
        &mut self,
        material: Material,
        topology: Topology,
        vertices: &[Vertex],
        indices: &[u16],
        pose: impl Into<Smooth<Transform>>,
    ) {
        let place = MeshPlace::new(self.frame.motion(pose), Color::WHITE);
        let vertices = Items::new(vertices);
        let indices = Items::new(indices);
        self.frame.write(&Command::Geometry {
            material,
            place,
            topology,
            vertices,
            indices,
        });
    }

    #[inline(never)]
    fn start_run(&mut self, mesh: Mesh, material: Material, place: MeshPlace) {
        self.frame.pen.run = self
            .frame
            .write(&Command::Meshes {
                mesh,
                material,
                places: Items::new(&[place]),
            })
            .into();
        self.run = Some((mesh, material));
    }
}

impl Frame {
    /// Opens a 3D view.
    pub fn scene(&mut self, camera: impl Into<Smooth<Camera>>) -> Scene<'_> {
        let camera = self.motion(camera);
        self.open(&Command::Scene {
            viewport: self.area,
            camera,
        });
        Scene::new(self, camera)
    }
}
