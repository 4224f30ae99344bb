//! Both scenes on macroquad: `macroquad-peer sprites|field COUNT TEXTURES FRAMES`.
//! Prints the wall time of each frame in milliseconds, one a line.

use std::time::Instant;

use macroquad::prelude::*;

const SIDE: u16 = 16;
const ROOM: Vec2 = vec2(800.0 - SIDE as f32, 600.0 - SIDE as f32);

fn number(position: usize) -> usize {
    let word = std::env::args().nth(position);
    word.and_then(|word| word.parse().ok())
        .expect("usage: macroquad-peer sprites|field COUNT TEXTURES FRAMES")
}

fn conf() -> macroquad::conf::Conf {
    let mut conf = macroquad::conf::Conf::default();
    conf.miniquad_conf.window_width = 800;
    conf.miniquad_conf.window_height = 600;
    conf.miniquad_conf.sample_count = 0;
    conf.miniquad_conf.platform.swap_interval = Some(0);
    if number(3) > 1 {
        // Each texture change takes buffers of the full capacity, which exhausts memory.
        conf.draw_call_vertex_capacity = 64;
        conf.draw_call_index_capacity = 96;
    }
    conf
}

fn disc(shade: usize) -> Texture2D {
    let shade = shade as f32;
    let mut image = Image::gen_image_color(SIDE, SIDE, BLANK);
    for (x, y) in (0..SIDE.into()).flat_map(|y| (0..SIDE.into()).map(move |x| (x, y))) {
        let inside = 8.0 - vec2(x as f32, y as f32).distance(Vec2::splat(7.5));
let red = 1.0 - shade * 0.12;
let green = 0.3 + shade * 0.08;
        image.set_pixel(x, y, Color::new(red, green, 0.5, inside.clamp(0.0, 1.0)));
    }
    Texture2D::from_image(&image)
}

fn sprites(count: usize, textures: usize) -> impl FnMut(usize) {
    let textures: Vec<_> = (0..textures).map(disc).collect();
    let random = || vec2(rand::gen_range(0.0, 1.0), rand::gen_range(0.0, 1.0));
    let mut sprites: Vec<_> = (0..count)
        .map(|_| (random() * ROOM, random() * 4.0 - 2.0))
        .collect();
    move |_| {
        for ((at, speed), texture) in sprites.iter_mut().zip(textures.iter().cycle()) {
            *at += *speed;
            *speed = Vec2::select(at.cmplt(Vec2::ZERO) | at.cmpgt(ROOM), -*speed, *speed);
            draw_texture(texture, at.x, at.y, WHITE);
        }
    }
}

fn field(count: usize) -> impl FnMut(usize) {
    let side = (count as f32).sqrt().ceil() as usize;
    let span = side as f32 * 1.5;
    move |frame| {
        set_camera(&Camera3D {
            position: vec3(0.0, span * 0.9, span * 1.25),
            target: Vec3::ZERO,
            up: Vec3::Y,
            ..Default::default()
        });
        for i in 0..count {
            let x = (i % side) as f32 * 1.5 - span / 2.0;
            let z = (i / side) as f32 * 1.5 - span / 2.0;
            let y = (frame as f32 * 0.05 + (x + z) * 0.2).sin();
            draw_cube(vec3(x, y, z), Vec3::ONE, None, ORANGE);
        }
    }
}

#[macroquad::main(conf)]
async fn main() {
    let mut scene: Box<dyn FnMut(usize)> = match std::env::args().nth(1).as_deref() {
        Some("field") => Box::new(field(number(2))),
        _ => Box::new(sprites(number(2), number(3))),
    };
    let mut times = Vec::new();
    for frame in 0..number(4) {
        let start = Instant::now();
        clear_background(Color::new(0.06, 0.07, 0.11, 1.0));
        scene(frame);
        next_frame().await;
        times.push(format!("{:.4}", start.elapsed().as_secs_f64() * 1e3));
    }
    println!("{}", times.join("\n"));
}
