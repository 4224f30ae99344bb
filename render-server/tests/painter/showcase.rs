//! One frame that uses nearly everything, and what must hold for it.

use tickreel_protocol::frame::{Blend, Command, Effect, Fog, Material, MeshPlace, PointLight};
use tickreel_protocol::glam::{Quat, UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use tickreel_protocol::resource::{Fallback, Sampling};
use tickreel_protocol::{Camera, Color, Mesh, Rect, Scaling, Stage, Texture, Transform};
use tickreel_server::painter::{Backend, Output};

use crate::studio::*;

pub(crate) fn showcase(tick: u32) -> (Studio, Film) {
    let mut studio = Studio::default();
    let checks = |x: u32, y: u32| {
        Color::hex(if (x / 8 + y / 8).is_multiple_of(2) {
            0xe8d8b0
        } else {
            0x806040
        })
    };
    let checks: Texture = studio.create(image(
        uvec2(32, 32),
        Sampling::LINEAR.repeating().mipmapped(),
        checks,
    ));
    let disc = |x, y| {
        Color::WHITE.faded((6.0 - uvec2(x, y).as_vec2().distance(Vec2::splat(5.5))).clamp(0.0, 1.0))
    };
    let disc: Texture = studio.create(image(uvec2(12, 12), Sampling::LINEAR, disc));
    let cube: Mesh = studio.create(cube());
    let floor: Mesh = studio.create(grid(40, Color::WHITE));
    let mirror = studio.target(uvec2(40, 30), Sampling::LINEAR);
    let badge = Rect::new(0.0, 0.0, 20.0, 20.0);
    let baked = studio.baked(
        uvec2(20, 20),
        Film::new()
            .canvas(badge)
            .image(checks, badge)
            .image(disc, badge.grown(-4.0)),
    );
    let effect = Effect::new(studio.shader(
        "vec4 effect(vec4 color, vec2 uv) { return color; }",
        Fallback::Plain,
    ));
    let flat = Transform::at(Vec3::NEG_Y)
        .rotated(Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2))
        .scaled(Vec3::splat(6.0));
    let scenery = studio.list(
        true,
        Film::new().mesh(floor, Material::new().texture(checks), flat, Color::WHITE),
    );

    let turn = tick as f32 * 0.2;
    let orbit = |n: u8| {
        let at = Vec2::from_angle(turn + f32::from(n) * 0.785) * 2.6;
        MeshPlace::new(
            Transform::at(vec3(at.x, -0.3, at.y)).rotated(Quat::from_rotation_y(at.x)),
            Color::rgb(255 - n * 25, 90, 60 + n * 25),
        )
    };
    let ring: Vec<_> = (0..8).map(orbit).collect();
    let stage = Rect::new(0.0, 0.0, 160.0, 120.0);
    let sky = Color::hex(0x304868);
    let mut film = Film::new();
    film.push(Command::Stage {
        stage: Stage {
            size: stage.size(),
            scaling: Scaling::Fit,
        },
    })
    .clear(sky);
    film.target(mirror).clear(Color::hex(0x102018)).scene(
        Rect::new(0.0, 0.0, 40.0, 30.0),
        Camera::look_at(Vec3::Y * 8.0, Vec3::ZERO),
    );
    film.meshes(cube, Material::new(), &ring).target(None);
    film.scene(
        stage,
        Camera::look_at(vec3(0.5, 2.5, 6.0), Vec3::ZERO).depth_range(1.0, 40.0),
    )
    .push(Command::List { list: scenery });
    film.push(Command::Fog {
        fog: Fog {
            color: sky,
            start: 5.0,
            end: 13.0,
        },
    });
    film.push(Command::PointLight {
        light: PointLight {
            position: vec3(-3.0, 2.0, 4.0).into(),
            color: vec3(0.8, 0.5, 0.2),
            range: 12.0,
        },
    });
    film.meshes(cube, Material::new().texture(checks), &ring);
    film.mesh(
        cube,
        Material::new().blend(Blend::Alpha),
        Transform::rotation_y(turn + 0.6).scaled(Vec3::splat(1.6)),
        Color::rgba(120, 220, 255, 150),
    );
    film.push(Command::Post { effect })
        .canvas(stage)
        .image(mirror, Rect::new(116.0, 4.0, 40.0, 30.0))
        .image(baked, badge.moved(vec2(4.0, 4.0)));
    let sparks: Vec<_> = (0..150_u8)
        .map(|n| {
            still(
                vec2(
                    f32::from(n) + 2.0,
                    108.0 + 5.0 * (f32::from(n) * 0.1 + turn).sin(),
                ),
                Color::rgba(255, n, 40, 90),
            )
        })
        .collect();
    film.sprites(look(disc, Rect::new(0.0, 0.0, 5.0, 5.0)), &sparks);
    (studio, film)
}

#[test]
fn every_renderer_shows_the_same_picture() {
    let (studio, film) = showcase(1);
    let size = uvec2(320, 240);
    let paint = |rig: Rig, desktop| {
        let mut painter = studio.painter(Output::Headless, rig.options().desktop_gl(desktop));
        let version = painter.totals().gl_version;
        // Windows and macOS have only the one kind.
        let desktop = desktop || !cfg!(target_os = "linux");
        assert_eq!(version.starts_with("OpenGL ES"), !desktop, "{version}");
        assert_eq!(
            version.starts_with("OpenGL ES-CM 1.1"),
            !desktop && rig.backend == Backend::Es1,
            "{version}"
        );
        Shot::take(&mut painter, rig, &film, size, 1.0).picture
    };
    let reference = paint(Rig::ES2, false);
    for (rig, desktop) in Rig::all()
        .into_iter()
        .flat_map(|rig| [(rig, false), (rig, true)])
    {
        let picture = paint(rig, desktop);
        let path = format!(
            "{}/showcase-{:?}-{}-{desktop}.png",
            env!("CARGO_TARGET_TMPDIR"),
            rig.backend,
            rig.core
        );
        image::save_buffer(
            &path,
            &picture.pixels,
            size.x,
            size.y,
            image::ColorType::Rgba8,
        )
        .unwrap();
        let pixels = size.element_product() as usize;
        let mean = differences(&reference, &picture)
            .map(f64::from)
            .sum::<f64>()
            / pixels as f64;
        let apart = differences(&reference, &picture)
            .filter(|&levels| levels > 4)
            .count();
        assert!(
            mean < 0.5 && apart * 1000 < pixels,
            "{path}: {mean} levels apart on average, and {apart} pixels by more than 4"
        );
    }
}

#[test]
fn steady_frames_allocate_nothing() {
    let (studio, _) = showcase(0);
    let films: Vec<_> = (0..32).map(|tick| showcase(tick).1).collect();
    for rig in Rig::all() {
        let mut painter = studio.painter(Output::Recording, rig.options());
        let mut play = |films: &[Film]| {
            for film in films {
                painter.draw(&film.0, UVec2::splat(99), 0.5).unwrap();
                painter.present().unwrap();
            }
        };
        play(&films[..3]);
        assert_eq!(
            allocation_counter::measure(|| play(&films[3..])).count_total,
            0,
            "{rig:?}"
        );
    }
}

#[test]
fn the_log_repeats_exactly_with_one_gl_call_a_line() {
    let (studio, film) = showcase(0);
    for rig in Rig::all() {
        let [first, second] = [(); 2].map(|()| {
            let log = Log::default();
            let mut painter = studio.painter(Output::Recording, rig.options().gl_log(log.clone()));
            Shot::take(&mut painter, rig, &film, SIZE, 1.0);
            let text = log.take();
            assert_eq!(text.lines().count() as u64, painter.findings().calls);
            text
        });
        assert_eq!(first, second);
        assert!(
            first
                .lines()
                .all(|line| line.starts_with("gl") && line.contains('('))
        );
        assert_eq!(
            (
                first.contains("glUseProgram("),
                first.contains("glLoadMatrixf(")
            ),
            (rig.has_shaders(), !rig.has_shaders())
        );
    }
}
