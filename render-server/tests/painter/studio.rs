//! Builds resources and frames, and paints them on every renderer.

use std::io::Write;
use std::sync::{Arc, Mutex};

use tickreel_protocol::frame::{
    Blend, Command, FrameBuffer, Material, MeshPlace, SpriteLook, SpritePlace, Topology, Vertex,
};
use tickreel_protocol::glam::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use tickreel_protocol::resource::{
    Fallback, ListData, MeshData, Resource, ResourceOp, Sampling, ShaderData, TextureData,
    TextureSource,
};
use tickreel_protocol::wire::{Array, Items};
use tickreel_protocol::{
    Camera, Camera2d, Color, Handle, Id, List, Mesh, Rect, Shader, Texture, Transform,
};
use tickreel_server::painter::{Backend, Options, Output, Painter, Picture};

pub(crate) const SIZE: UVec2 = uvec2(64, 64);
pub(crate) const WHOLE: Rect = Rect::new(0.0, 0.0, 64.0, 64.0);
pub(crate) const RED: Color = Color::hex(0xff0000);
pub(crate) const GREEN: Color = Color::hex(0x00ff00);
pub(crate) const BLUE: Color = Color::hex(0x0000ff);

/// Set for the run in which Mesa itself is held to ES 2.0.
pub(crate) const ONLY_CORE_ES2: &str = "TICKREEL_TEST_ONLY_CORE_ES2";

/// Set for the run in which Mesa passes for macOS's OpenGL 2.1.
pub(crate) const ONLY_GL_2_1: &str = "TICKREEL_TEST_ONLY_GL_2_1";

/// A renderer, with or without extensions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rig {
    pub(crate) backend: Backend,
    pub(crate) core: bool,
}

impl Rig {
    pub(crate) const ES2: Self = Self {
        backend: Backend::Es2,
        core: false,
    };

    pub(crate) fn all() -> Vec<Self> {
        if std::env::var_os(ONLY_CORE_ES2).is_some() {
            return vec![Self {
                backend: Backend::Es2,
                core: true,
            }];
        }
        [Backend::Es2, Backend::Es1]
            .into_iter()
            .flat_map(|backend| [false, true].map(|core| Self { backend, core }))
            .collect()
    }

    pub(crate) fn options(self) -> Options {
        Options::default()
            .backend(self.backend)
            .ignore_extensions(self.core)
            .desktop_gl(std::env::var_os(ONLY_GL_2_1).is_some())
            .checked()
    }

    pub(crate) fn has_shaders(self) -> bool {
        self.backend == Backend::Es2
    }
}

/// Fails if the painter made a wrong or needless call, or the two GLs disagreed on one.
#[track_caller]
pub(crate) fn assert_faultless(painter: &Painter) {
    let findings = painter.findings();
    let totals = painter.totals();
    assert_eq!(findings.first_misuse, None, "{totals:?}");
    assert_eq!(findings.first_redundant, None, "{totals:?}");
    assert_eq!(
        (findings.disagreements, totals.gl_errors),
        (0, 0),
        "{totals:?}"
    );
}

/// A GL log in memory.
#[derive(Clone, Default)]
pub(crate) struct Log(Arc<Mutex<Vec<u8>>>);

impl Log {
    /// What has been written since this was last called.
    pub(crate) fn take(&self) -> String {
        String::from_utf8(std::mem::take(&mut self.0.lock().unwrap())).unwrap()
    }
}

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// A frame under construction.
pub(crate) struct Film(pub(crate) FrameBuffer);

impl Film {
    pub(crate) fn new() -> Self {
        Self(FrameBuffer::with_capacity(4 << 20))
    }

    pub(crate) fn push(&mut self, command: Command<'_>) -> &mut Self {
        self.0.push(&command).unwrap();
        self
    }

    pub(crate) fn clear(&mut self, color: Color) -> &mut Self {
        self.push(Command::Clear { color, area: None })
    }

    pub(crate) fn target(&mut self, texture: impl Into<Option<Texture>>) -> &mut Self {
        self.push(Command::Target {
            texture: texture.into(),
        })
    }

    /// A canvas whose world is the stage.
    pub(crate) fn canvas(&mut self, viewport: Rect) -> &mut Self {
        self.push(Command::Canvas {
            viewport,
            camera: Camera2d::at(viewport.center()).into(),
        })
    }

    pub(crate) fn scene(&mut self, viewport: Rect, camera: Camera) -> &mut Self {
        self.push(Command::Scene {
            viewport,
            camera: camera.into(),
        })
    }

    /// A scene that shows x and y from -1 to 1, from 10 along z.
    pub(crate) fn square_on(&mut self) -> &mut Self {
        self.scene(
            WHOLE,
            Camera::look_at(Vec3::Z * 10.0, Vec3::ZERO)
                .orthographic(2.0)
                .depth_range(1.0, 30.0),
        )
    }

    pub(crate) fn sprites(&mut self, look: SpriteLook, places: &[SpritePlace]) -> &mut Self {
        self.push(Command::Sprites {
            look,
            places: Items::new(places),
        })
    }

    pub(crate) fn sprite(&mut self, look: SpriteLook, tint: Color) -> &mut Self {
        self.sprites(look, &[still(Vec2::ZERO, tint)])
    }

    pub(crate) fn image(&mut self, texture: Texture, quad: Rect) -> &mut Self {
        self.sprite(look(texture, quad), Color::WHITE)
    }

    pub(crate) fn rect(&mut self, quad: Rect, color: Color) -> &mut Self {
        self.sprite(look(None, quad), color)
    }

    pub(crate) fn meshes(
        &mut self,
        mesh: Mesh,
        material: Material,
        places: &[MeshPlace],
    ) -> &mut Self {
        self.push(Command::Meshes {
            mesh,
            material,
            places: Items::new(places),
        })
    }

    pub(crate) fn mesh(
        &mut self,
        mesh: Mesh,
        material: Material,
        pose: Transform,
        tint: Color,
    ) -> &mut Self {
        self.meshes(mesh, material, &[MeshPlace::new(pose, tint)])
    }
}

pub(crate) fn look(texture: impl Into<Option<Texture>>, quad: Rect) -> SpriteLook {
    SpriteLook {
        texture: texture.into(),
        uv: Rect::UNIT,
        quad,
        angle: 0.0.into(),
        transposed: false,
        blend: Blend::Alpha,
    }
}

pub(crate) fn still(at: Vec2, tint: Color) -> SpritePlace {
    SpritePlace {
        before: at,
        now: at,
        tint,
    }
}

pub(crate) fn image(
    size: UVec2,
    sampling: Sampling,
    texel: impl Fn(u32, u32) -> Color,
) -> Resource {
    let pixels: Vec<u8> = (0..size.x * size.y)
        .flat_map(|at| texel(at % size.x, at / size.x).premultiplied())
        .collect();
    Resource::Texture {
        data: TextureData {
            size,
            sampling,
            source: TextureSource::Image {
                pixels: pixels.into(),
            },
        },
    }
}

pub(crate) fn mesh(vertices: &[Vertex], indices: &[u32]) -> Resource {
    Resource::Mesh {
        data: MeshData {
            topology: Topology::Triangles,
            vertices: Array::new(vertices),
            indices: Array::new(indices),
        },
    }
}

/// A square from -1 to 1 that faces positive z, made of `cells` by `cells` smaller ones.
pub(crate) fn grid(cells: u32, color: Color) -> Resource {
    let side = cells + 1;
    let corner = |at: u32| {
        let uv = uvec2(at % side, at / side).as_vec2() / cells as f32;
        Vertex {
            color,
            ..Vertex::new(vec3(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0), Vec3::Z, uv)
        }
    };
    let cell = |at: u32| {
        [0, side, 1, 1, side, side + 1].map(|offset| at / cells * side + at % cells + offset)
    };
    mesh(
        &(0..side * side).map(corner).collect::<Vec<_>>(),
        &(0..cells * cells).flat_map(cell).collect::<Vec<_>>(),
    )
}

pub(crate) fn cube() -> Resource {
    let face = |normal: Vec3| {
        let right = vec3(normal.y, normal.z, normal.x);
        let up = normal.cross(right);
        [
            vec2(0.0, 0.0),
            vec2(1.0, 0.0),
            vec2(1.0, 1.0),
            vec2(0.0, 1.0),
        ]
        .map(|uv| {
            Vertex::new(
                normal * 0.5 + right * (uv.x - 0.5) + up * (uv.y - 0.5),
                normal,
                uv,
            )
        })
    };
    let vertices: Vec<_> = Vec3::AXES
        .into_iter()
        .flat_map(|axis| [axis, -axis])
        .flat_map(face)
        .collect();
    mesh(
        &vertices,
        &(0..6)
            .flat_map(|face| [0, 1, 2, 0, 2, 3].map(|at| face * 4 + at))
            .collect::<Vec<_>>(),
    )
}

pub(crate) fn shader(source: &str, fallback: Fallback) -> Resource {
    Resource::Shader {
        data: ShaderData {
            source: source.into(),
            fallback,
        },
    }
}

/// Resource operations so far.
#[derive(Default)]
pub(crate) struct Studio {
    pub(crate) ops: Vec<ResourceOp>,
}

impl Studio {
    pub(crate) fn create<H: Handle>(&mut self, resource: Resource) -> H {
        let id = Id {
            index: self.ops.len() as u32,
            generation: 0,
        };
        self.ops.push(ResourceOp::Create { id, resource });
        H::from_id(id)
    }

    pub(crate) fn plain(&mut self, color: Color) -> Texture {
        self.create(image(uvec2(4, 4), Sampling::NEAREST, |_, _| color))
    }

    pub(crate) fn square(&mut self) -> Mesh {
        self.create(grid(1, Color::WHITE))
    }

    pub(crate) fn target(&mut self, size: UVec2, sampling: Sampling) -> Texture {
        self.create(Resource::Texture {
            data: TextureData {
                size,
                sampling,
                source: TextureSource::Target,
            },
        })
    }

    pub(crate) fn baked(&mut self, size: UVec2, film: &Film) -> Texture {
        let source = TextureSource::Baked {
            commands: film.0[..].into(),
        };
        self.create(Resource::Texture {
            data: TextureData {
                size,
                sampling: Sampling::NEAREST,
                source,
            },
        })
    }

    pub(crate) fn list(&mut self, in_scene: bool, film: &Film) -> List {
        self.create(Resource::List {
            data: ListData {
                in_scene,
                commands: film.0[..].into(),
            },
        })
    }

    pub(crate) fn shader(&mut self, source: &str, fallback: Fallback) -> Shader {
        self.create(shader(source, fallback))
    }

    /// A painter that holds these resources.
    pub(crate) fn painter(&self, output: Output, options: Options) -> Painter {
        let mut painter = Painter::new(output, options).unwrap();
        for op in &self.ops {
            painter.apply(op).unwrap();
        }
        painter
    }

    /// Paints `film` on every rig, and again after losing the context, which must change nothing.
    pub(crate) fn check(&self, film: &Film, judge: impl Fn(&Shot)) {
        self.check_after(film, &[], judge);
    }

    /// As `check`, with `changes` made after a first frame.
    pub(crate) fn check_after(&self, film: &Film, changes: &[ResourceOp], judge: impl Fn(&Shot)) {
        for rig in Rig::all() {
            let mut painter = self.painter(Output::Headless, rig.options());
            painter.draw(&film.0, SIZE, 1.0).unwrap();
            for op in changes.iter() {
                painter.apply(op).unwrap();
            }
            let shot = Shot::take(&mut painter, rig, film, SIZE, 1.0);
            judge(&shot);
            painter.lose_context();
            assert_eq!(
                Shot::take(&mut painter, rig, film, SIZE, 1.0).picture,
                shot.picture,
                "after a loss on {rig:?}"
            );
        }
    }

    /// Fails unless two frames give the same picture on each rig, to within `tolerance` levels.
    pub(crate) fn assert_alike(&self, films: [&Film; 2], tolerance: u8) {
        for rig in Rig::all() {
            let mut painter = self.painter(Output::Headless, rig.options());
            let [first, second] =
                films.map(|film| Shot::take(&mut painter, rig, film, SIZE, 1.0).picture);
            assert!(
                first
                    .pixels
                    .chunks(4)
                    .any(|pixel| pixel != &first.pixels[..4]),
                "the picture is blank"
            );
            let worst = differences(&first, &second).max().unwrap();
            assert!(worst <= tolerance, "{worst} levels apart on {rig:?}");
        }
    }
}

/// The largest difference in any channel, for each pixel.
pub(crate) fn differences<'a>(
    first: &'a Picture,
    second: &'a Picture,
) -> impl Iterator<Item = u8> + 'a {
    let pixels = first.pixels.chunks(4).zip(second.pixels.chunks(4));
    pixels.map(|(a, b)| a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap())
}

pub(crate) struct Shot {
    pub(crate) rig: Rig,
    pub(crate) picture: Picture,
    pub(crate) draw_calls: u32,
}

impl Shot {
    #[track_caller]
    pub(crate) fn take(
        painter: &mut Painter,
        rig: Rig,
        film: &Film,
        size: UVec2,
        fraction: f32,
    ) -> Self {
        let draw_calls = painter.draw(&film.0, size, fraction).unwrap().draw_calls;
        let picture = painter.screenshot().unwrap();
        painter.present().unwrap();
        assert_faultless(painter);
        Self {
            rig,
            picture,
            draw_calls,
        }
    }

    /// Fails unless a pixel is within two levels of a colour.
    #[track_caller]
    pub(crate) fn expect(&self, x: u32, y: u32, color: Color) {
        self.expect_within(x, y, color, 2);
    }

    #[track_caller]
    pub(crate) fn expect_within(&self, x: u32, y: u32, Color { r, g, b, a }: Color, tolerance: u8) {
        let found = self.picture.pixel(x, y);
        let wanted = [r, g, b, a];
        let close = found
            .iter()
            .zip(wanted)
            .all(|(found, wanted)| found.abs_diff(wanted) <= tolerance);
        assert!(
            close,
            "({x}, {y}) is {found:?}, not {wanted:?}, on {:?}",
            self.rig
        );
    }
}
