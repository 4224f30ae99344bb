//! The recording GL catches each misuse that it names, and agrees with Mesa on GL's errors.

use tickreel_backends::gl::Call::*;
use tickreel_backends::gl::{
    Api, Area, Array, BufferTarget, Caps, DepthFormat, Extensions, Gl, Layout, LightParameter,
    Location, Misuse, Monitor, Name, ObjectKind, Primitive, RecordingGl, Sampling, Scalar, Switch,
    TextureParameter, Usage,
};
use tickreel_server::painter::with_tee;

const VERTEX: &str = "#version 100\nattribute vec2 at;\nuniform vec4 shift;\nvoid main() { gl_Position = at.xyxy + shift; }";
const FRAGMENT: &str = "#version 100\nuniform sampler2D image;\nvoid main() { gl_FragColor = texture2D(image, gl_FragCoord.xy); }";
const TRIANGLE: tickreel_backends::gl::Call = DrawElements {
    primitive: Primitive::Triangles,
    first: 0,
    count: 3,
};
const PAIRS: Layout = Layout::floats(2, 0, 0);

/// A context that is ready to draw one textured triangle.
struct Bench<'a> {
    gl: &'a mut dyn Gl,
    texture: Name,
    vertices: Name,
    shaders: Option<(Name, Location, Location)>,
}

fn program(gl: &mut dyn Gl) -> Name {
    let program = gl.create(ObjectKind::Program).unwrap();
    for (kind, source) in [
        (ObjectKind::VertexShader, VERTEX),
        (ObjectKind::FragmentShader, FRAGMENT),
    ] {
        let shader = gl.create(kind).unwrap();
        gl.compile(shader, source).unwrap();
        gl.call(AttachShader { program, shader });
    }
    gl.call(BindAttribLocation {
        program,
        index: 0,
        name: "at",
    });
    gl.link(program).unwrap();
    program
}

impl<'a> Bench<'a> {
    fn new(gl: &'a mut dyn Gl) -> Self {
        let [texture, vertices, indices] =
            [ObjectKind::Texture, ObjectKind::Buffer, ObjectKind::Buffer]
                .map(|kind| gl.create(kind).unwrap());
        let shaders = (gl.caps().api == Api::Es2).then(|| {
            let program = program(gl);
            (
                program,
                gl.uniform_location(program, "shift").unwrap(),
                gl.uniform_location(program, "image").unwrap(),
            )
        });
        let mut bench = Self {
            gl,
            texture,
            vertices,
            shaders,
        };
        bench.run([
            BindTexture(Some(texture)),
            TexParameter(TextureParameter::MinFilter, Sampling::Linear),
        ]);
        bench.run([TexImage {
            level: 0,
            width: 4,
            height: 4,
            pixels: None,
        }]);
        bench.run([
            BindBuffer(BufferTarget::Vertices, Some(vertices)),
            BufferData(BufferTarget::Vertices, &[0; 24], Usage::Static),
        ]);
        bench.run([
            BindBuffer(BufferTarget::Indices, Some(indices)),
            BufferData(
                BufferTarget::Indices,
                &[0, 0, 1, 0, 2, 0, 3, 0],
                Usage::Static,
            ),
        ]);
        match shaders {
            Some((program, ..)) => bench.run([
                UseProgram(Some(program)),
                EnableVertexAttribArray(0, true),
                VertexAttribPointer(0, PAIRS),
            ]),
            None => bench.run([
                Enable(Switch::Texture2d, true),
                EnableClientState(Array::Position, true),
                Pointer(Array::Position, PAIRS),
            ]),
        }
        bench.run([TRIANGLE]);
        bench
    }

    fn run<const N: usize>(&mut self, calls: [tickreel_backends::gl::Call<'_>; N]) {
        for call in calls {
            self.gl.call(call);
        }
    }

    fn bind_new(&mut self, kind: ObjectKind) -> Name {
        let name = self.gl.create(kind).unwrap();
        self.run([match kind {
            ObjectKind::Framebuffer => BindFramebuffer(Some(name)),
            ObjectKind::Renderbuffer => BindRenderbuffer(Some(name)),
            ObjectKind::Program => UseProgram(Some(name)),
            _ => BindTexture(Some(name)),
        }]);
        name
    }
}

const BOTH: &[Api] = &[Api::Es1, Api::Es2];
const ES1: &[Api] = &[Api::Es1];
const ES2: &[Api] = &[Api::Es2];

type Case = (&'static [Api], Misuse, fn(&mut Bench<'_>));

#[rustfmt::skip]
const CASES: &[Case] = &[
    (ES1, Misuse::WrongApi, |b| b.run([UseProgram(None)])),
    (ES2, Misuse::WrongApi, |b| b.run([Color4([1.0; 4])])),
    (ES1, Misuse::MissingExtension, |b| b.run([BindFramebuffer(None)])),
    (ES2, Misuse::MissingExtension, |b| b.run([VertexAttribDivisor(0, 1)])),
    (ES2, Misuse::MissingExtension, |b| b.run([DrawArraysInstanced { primitive: Primitive::Lines, count: 2, instances: 2 }])),
    (ES2, Misuse::MissingExtension, |b| b.run([RenderbufferStorage { format: DepthFormat::Bits24, width: 4, height: 4 }])),
    (ES2, Misuse::BadConstant, |b| b.run([Enable(Switch::Lighting, true)])),
    (ES1, Misuse::BadConstant, |b| b.run([BufferData(BufferTarget::Vertices, &[0], Usage::Stream)])),
    (ES1, Misuse::BadConstant, |b| b.run([EnableLight(8, true)])),
    (ES1, Misuse::BadConstant, |b| b.run([Pointer(Array::Position, Layout { scalar: Scalar::U8, ..PAIRS })])),
    (BOTH, Misuse::BadConstant, |b| b.run([ActiveTexture(999)])),
    (BOTH, Misuse::BadConstant, |b| b.run([TexParameter(TextureParameter::MagFilter, Sampling::LinearMipmapLinear)])),
    (BOTH, Misuse::OutOfRange, |b| b.run([Viewport(Area { width: -1, ..Area::default() })])),
    (BOTH, Misuse::OutOfRange, |b| b.run([TexImage { level: 0, width: 1 << 20, height: 1, pixels: None }])),
    (BOTH, Misuse::OutOfRange, |b| b.run([TexImage { level: 30, width: 1, height: 1, pixels: None }])),
    (BOTH, Misuse::OutOfRange, |b| b.run([TexSubImage { level: 0, area: Area { x: 4, ..Area::sized(1, 1) }, pixels: &[0; 4] }])),
    (BOTH, Misuse::OutOfRange, |b| b.run([CopyTexSubImage { to: [0, 4], from: Area::sized(1, 1) }])),
    (BOTH, Misuse::OutOfRange, |b| b.run([BufferSubData(BufferTarget::Vertices, 21, &[0; 4])])),
    (ES1, Misuse::OutOfRange, |b| b.run([Pointer(Array::Color, Layout::floats(3, 0, 0))])),
    (ES1, Misuse::OutOfRange, |b| b.run([Light(0, LightParameter::QuadraticAttenuation, [-1.0; 4])])),
    (ES2, Misuse::OutOfRange, |b| b.run([EnableVertexAttribArray(99, true)])),
    (ES2, Misuse::OutOfRange, |b| b.run([VertexAttribPointer(0, Layout::floats(5, 0, 0))])),
    (ES2, Misuse::OutOfRange, |b| b.run([Uniform1i(b.shaders.unwrap().2, 9999)])),
    (ES1, Misuse::NotPowerOfTwo, |b| b.run([TexImage { level: 0, width: 3, height: 4, pixels: None }])),
    (ES2, Misuse::NotPowerOfTwo, |b| b.run([TexImage { level: 1, width: 3, height: 4, pixels: None }])),
    (ES2, Misuse::NotPowerOfTwo, |b| b.run([TexImage { level: 0, width: 3, height: 4, pixels: None }, GenerateMipmap])),
    (BOTH, Misuse::ForeignObject, |b| b.run([BindTexture(RecordingGl::new(b.gl.caps().clone(), Monitor::default()).create(ObjectKind::Texture))])),
    (BOTH, Misuse::DeletedObject, |b| b.run([Delete(b.texture), BindTexture(Some(b.texture))])),
    (BOTH, Misuse::WrongKind, |b| b.run([BindTexture(Some(b.vertices))])),
    (BOTH, Misuse::NothingBound, |b| b.run([BindBuffer(BufferTarget::Vertices, None), BufferData(BufferTarget::Vertices, &[0], Usage::Static)])),
    (ES2, Misuse::NothingBound, |b| b.run([FramebufferTexture(b.texture)])),
    (BOTH, Misuse::NoTexture, |b| b.run([Delete(b.texture), TRIANGLE])),
    (BOTH, Misuse::NoStorage, |b| { b.bind_new(ObjectKind::Texture); b.run([TexSubImage { level: 0, area: Area::sized(1, 1), pixels: &[0; 4] }]) }),
    (BOTH, Misuse::WrongLength, |b| b.run([TexImage { level: 0, width: 2, height: 2, pixels: Some(&[0; 15]) }])),
    (ES2, Misuse::StageTaken, |b| { let shader = b.gl.create(ObjectKind::VertexShader).unwrap(); b.run([AttachShader { program: b.shaders.unwrap().0, shader }]) }),
    (ES2, Misuse::NotLinked, |b| _ = b.bind_new(ObjectKind::Program)),
    (ES2, Misuse::ForeignUniform, |b| { let other = program(b.gl); b.run([UseProgram(Some(other)), Uniform4(b.shaders.unwrap().1, &[[0.0; 4]])]) }),
    (ES2, Misuse::UniformMismatch, |b| b.run([UniformMatrix4(b.shaders.unwrap().1, &[0.0; 16])])),
    (ES2, Misuse::UniformMismatch, |b| b.run([Uniform4(b.shaders.unwrap().1, &[[0.0; 4]; 2])])),
    (ES2, Misuse::NoProgram, |b| b.run([UseProgram(None), TRIANGLE])),
    (BOTH, Misuse::ArrayWithoutBuffer, |b| b.run([Delete(b.vertices), TRIANGLE])),
    (ES2, Misuse::Misaligned, |b| b.run([VertexAttribPointer(0, Layout::floats(2, 0, 2))])),
    (BOTH, Misuse::IndicesOutsideBuffer, |b| b.run([DrawElements { primitive: Primitive::Triangles, first: 2, count: 3 }])),
    (BOTH, Misuse::VertexOutsideBuffer, |b| b.run([DrawElements { primitive: Primitive::Triangles, first: 1, count: 3 }])),
    (BOTH, Misuse::VertexOutsideBuffer, |b| b.run([DrawArrays { primitive: Primitive::Triangles, first: 1, count: 3 }])),
    (BOTH, Misuse::IncompleteTexture, |b| b.run([TexParameter(TextureParameter::MinFilter, Sampling::LinearMipmapLinear), TRIANGLE])),
    (ES2, Misuse::IncompleteTexture, |b| b.run([TexImage { level: 0, width: 3, height: 4, pixels: None }, TRIANGLE])),
    (ES2, Misuse::FeedbackLoop, |b| { b.bind_new(ObjectKind::Framebuffer); b.run([FramebufferTexture(b.texture), TRIANGLE]) }),
    (ES2, Misuse::IncompleteFramebuffer, |b| { b.bind_new(ObjectKind::Framebuffer); b.run([Clear { color: true, depth: false }]) }),
];

/// Runs each case on a context from `provide`.
fn run_cases(provide: impl Fn(Api, &Monitor, &mut dyn FnMut(&mut dyn Gl))) {
    for (number, &(apis, misuse, commit)) in CASES.iter().enumerate() {
        for &api in apis {
            let monitor = Monitor::default();
            provide(api, &monitor, &mut |gl| {
                let mut bench = Bench::new(gl);
                assert_eq!(
                    (bench.gl.take_error(), monitor.findings().misuses),
                    (None, 0),
                    "a valid triangle on {api}"
                );
                commit(&mut bench);
                let error = bench.gl.take_error();
                let findings = monitor.findings();
                assert_eq!(
                    findings.first_misuse.map(|(_, found)| found),
                    Some(misuse),
                    "case {number} on {api}"
                );
                assert_eq!(
                    (findings.misuses, findings.disagreements),
                    (1, 0),
                    "case {number} on {api}"
                );
                assert!(
                    error.is_some() && misuse.code().is_none_or(|code| error == Some(code)),
                    "case {number} gave {error:?}"
                );
            });
        }
    }
}

#[test]
fn the_recording_gl_catches_each_misuse() {
    run_cases(|api, monitor, run| {
        run(&mut RecordingGl::new(
            Caps::modest(api, Extensions::Ignore),
            monitor.clone(),
        ))
    });
}

#[test]
fn mesa_reports_the_same_errors_through_the_tee() {
    run_cases(|api, monitor, run| with_tee(api, monitor, run).unwrap());
}

#[test]
fn the_tee_notices_when_the_two_differ() {
    let monitor = Monitor::default();
    // Without extensions the recording GL allows eight units, where Mesa has more.
    with_tee(Api::Es2, &monitor, |gl| gl.call(ActiveTexture(9))).unwrap();
    assert_eq!(monitor.findings().disagreements, 1);
}

#[test]
fn a_call_that_changes_nothing_is_counted() {
    let monitor = Monitor::default();
    let mut gl = RecordingGl::new(Caps::modest(Api::Es2, Extensions::Use), monitor.clone());
    let mut bench = Bench::new(&mut gl);
    let shift = bench.shaders.unwrap().1;
    for (count, call) in (1..).zip([
        Enable(Switch::Blend, true),
        Uniform4(shift, &[[1.0; 4]]),
        BindTexture(None),
        Viewport(Area::sized(9, 9)),
    ]) {
        bench.run([call, call]);
        assert_eq!(
            (
                monitor.findings().redundant_calls,
                monitor.findings().misuses
            ),
            (count, 0)
        );
    }
}
