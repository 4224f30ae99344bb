//! The textures and scenery of `cubes`.

use tickreel::draw::Depth;
use tickreel::prelude::*;
use tickreel::resource::List;

use super::HAZE;

const GROUND: f32 = 120.0;

/// A pale panel with a bevelled rim and a film reel on it.
pub(super) fn panel(side: u32) -> Image {
    Image::from_fn(UVec2::splat(side), |at| {
        let at = (at.as_vec2() + 0.5) * 2.0 / side as f32 - 1.0;
        let inside = |distance: f32| (0.5 - distance * side as f32 / 2.0).clamp(0.0, 1.0);
        let hole = (0..5).map(|index| {
            at.distance(Vec2::from_angle(index as f32 * math::TAU / 5.0 - math::PI / 2.0) * 0.37)
                - 0.15
        });
        let hole = hole.fold(at.length() - 0.07, f32::min);
        let edge = at.abs().max_element();
        Color::WHITE
            .lerp(Color::hex(0x8f87b3), inside(edge - 0.88))
            .lerp(Color::hex(0xf3eef7), inside(edge - 0.82))
            .lerp(
                Color::hex(0x3a2f6b),
                inside((at.length() - 0.64).max(-hole)),
            )
    })
}

/// The sky, a tiled floor with baked light, and towers that fade into the haze.
pub(super) fn scenery(cx: &mut Context, cube: Mesh) -> Result<List> {
    let mut dome = Shape::sphere(200.0, 64);
    for vertex in &mut dome.vertices {
        let height = vertex.normal.y.max(0.0);
        vertex.color = HAZE
            .lerp(Color::hex(0xb5588c), (height * 6.0).min(1.0))
            .lerp(Color::hex(0x2b2160), (height * 2.8).min(1.0));
    }
    let sky = Solid::new(
        cx.mesh(dome)?,
        Material::new()
            .unlit()
            .unfogged()
            .double_sided()
            .depth(Depth::Behind),
    );

    let tiles = Image::from_fn(UVec2::splat(128), |at| match at {
        _ if (at % 64).min_element() < 2 => Color::hex(0x3d3266),
        _ if at.x / 64 == at.y / 64 => Color::hex(0x7c68b8),
        _ => Color::hex(0x6955a3),
    });
    let light = Image::from_fn(UVec2::splat(256), |at| {
        let distance = ((at.as_vec2() + 0.5) / 256.0 - 0.5).length() * GROUND;
        let pool = (distance / 9.0).min(1.0);
        let shadow = (1.0 - distance / 2.4).clamp(0.0, 0.7);
        Color::hex(0xfff0e0)
            .lerp(Color::hex(0x9088b8), pool)
            .lerp(Color::hex(0x201838), shadow)
    });
    let mut floor = Shape::grid(24, 24, |uv| {
        let at = (uv - 0.5) * GROUND;
        tickreel::draw::Vertex::new(vec3(at.x, 0.0, at.y), Vec3::Y, uv)
    });
    for vertex in &mut floor.vertices {
        vertex.uv *= GROUND / 3.0;
    }
    let tiles = cx.texture(&tiles, Sampling::LINEAR.repeating().mipmapped())?;
    let floor = Solid::new(
        cx.mesh(floor)?,
        Material::new()
            .texture(tiles)
            .lightmap(cx.texture(&light, Sampling::LINEAR)?),
    );

    let mut random = Random::new(7);
    let list = cx.scene_list(|scene| {
        scene.mesh(sky, Transform::IDENTITY);
        scene.mesh(floor, Transform::IDENTITY);
        for _ in 0..44 {
            let at = Vec2::from_angle(random.float(-2.9..-0.25)) * random.float(13.0..34.0);
            let size = vec3(
                1.0,
                random.float(0.6..1.3) * at.x.abs().max(4.0) * 0.22,
                1.0,
            ) * random.float(1.3..2.4);
            scene.mesh(
                Solid::from(cube).tint(Color::hex(0x6a58a8)),
                Transform::at(vec3(at.x, size.y / 2.0, at.y)).scaled(size),
            );
        }
    })?;
    cx.name(list, "scenery")?;
    Ok(list)
}
