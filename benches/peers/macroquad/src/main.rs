//! The scenes on macroquad: `macroquad-peer SCENE COUNT TEXTURES FRAMES`.
//! Prints the wall time of each frame in milliseconds, one a line.

use macroquad::prelude::*;

const SIDE: u16 = 16;
const ROOM: Vec2 = vec2(800.0 - SIDE as f32, 600.0 - SIDE as f32);

/// A browser has no arguments, so there they are given when it is built.
fn word(position: usize) -> Option<String> {
    match option_env!("PEER_ARGUMENTS") {
        Some(line) => line.split(' ').nth(position - 1).map(String::from),
        None => std::env::args().nth(position),
    }
}

fn number(position: usize) -> usize {
    let word = word(position);
    word.and_then(|word| word.parse().ok())
        .expect("usage: macroquad-peer SCENE COUNT TEXTURES FRAMES")
}

fn conf() -> macroquad::conf::Conf {
    let mut conf = macroquad::conf::Conf::default();
    conf.miniquad_conf.window_width = 800;
    conf.miniquad_conf.window_height = 600;
    conf.miniquad_conf.sample_count = 0;
    conf.miniquad_conf.platform.swap_interval = Some(0);
    if number(3) > 2 {
        // Each texture change takes buffers of the full capacity, which exhausts memory.
        conf.draw_call_vertex_capacity = 64;
        conf.draw_call_index_capacity = 96;
    }
    conf
}

/// `cells` by `cells` discs.
fn discs(shade: usize, cells: u16) -> Texture2D {
    let shade = shade as f32;
    let side = SIDE * cells;
    let mut image = Image::gen_image_color(side, side, BLANK);
    for (x, y) in (0..side.into()).flat_map(|y| (0..side.into()).map(move |x| (x, y))) {
        let within = vec2(x as f32, y as f32) % f32::from(SIDE);
        let inside = (8.0 - within.distance(Vec2::splat(7.5))).clamp(0.0, 1.0);
        let color = Color::new(1.0 - shade * 0.12, 0.3 + shade * 0.08, 0.5, inside);
        image.set_pixel(x, y, color);
    }
    Texture2D::from_image(&image)
}

fn draw_cell(sheet: &Texture2D, cell: usize, at: Vec2, size: f32, rotation: f32, tint: Color) {
    let corner = vec2((cell % 4) as f32, (cell / 4 % 4) as f32) * 16.0;
    let look = DrawTextureParams {
        dest_size: Some(Vec2::splat(size)),
        source: Some(Rect::new(corner.x, corner.y, 16.0, 16.0)),
        rotation,
        ..Default::default()
    };
    draw_texture_ex(sheet, at.x, at.y, tint, look);
}

fn varied(count: usize, textures: usize) -> impl FnMut(usize) {
    let sheets: Vec<_> = (0..textures).map(|shade| discs(shade, 4)).collect();
    let random = || vec2(rand::gen_range(0.0, 1.0), rand::gen_range(0.0, 1.0));
    let star = |index| (index, random() * ROOM, random() * 4.0 - 2.0, random());
    let mut stars: Vec<_> = (0..count).map(star).collect();
    move |frame| {
        for (_, at, speed, _) in &mut stars {
            *at += *speed;
            *speed = Vec2::select(at.cmplt(Vec2::ZERO) | at.cmpgt(ROOM), -*speed, *speed);
        }
        if textures > 1 {
            stars.sort_unstable_by(|a, b| a.1.y.total_cmp(&b.1.y));
        }
        for &(index, at, _, own) in &stars {
            let angle = (own.x - 0.5) * 0.2 * frame as f32;
            let tint = Color::new(own.x, own.y, 1.0, 1.0);
            let sheet = &sheets[index % textures];
            draw_cell(
                sheet,
                index * 7 + frame / 6,
                at,
                8.0 + own.y * 16.0,
                angle,
                tint,
            );
        }
    }
}

fn tiles(count: usize) -> impl FnMut(usize) {
    let sheet = Texture2D::from_image(&Image::gen_image_color(64, 64, GREEN));
    sheet.set_filter(FilterMode::Nearest);
    let font = discs(0, 4);
    let room = Vec2::splat(count.isqrt().max(64) as f32 * 16.0) - vec2(800.0, 600.0);
    move |frame| {
        let corner = room - (vec2(3.0, 2.0) * frame as f32 % (room * 2.0) - room).abs();
        let first = (corner / 16.0).as_uvec2();
        for upper in [false, true] {
            for cell in (0..51 * 39).map(|at| first + uvec2(at % 51, at / 51)) {
                let kind = (cell.x * 7 + cell.y * 13) as usize;
                if !upper || kind.is_multiple_of(4) {
                    draw_cell(
                        &sheet,
                        kind,
                        cell.as_vec2() * 16.0 - corner,
                        16.0,
                        0.0,
                        WHITE,
                    );
                }
            }
        }
        draw_rectangle(8.0, 8.0, 256.0, 216.0, Color::new(0.0, 0.0, 0.0, 0.6));
        for line in 0..20 {
            let text = format!(
                "UNIT_{line:02}_HEALTH_{:05}_GOLD_{:04}",
                frame + line,
                frame % 9999
            );
            for (column, letter) in text.bytes().enumerate() {
                let at = vec2(column as f32 * 8.0, line as f32 * 10.0) + 16.0;
                draw_cell(&font, letter.into(), at, 8.0, 0.0, WHITE);
            }
        }
    }
}

fn level(count: usize) -> impl FnMut(usize) {
    let side = (count as f32).sqrt().ceil() as usize;
    let reach = side as f32 * 1.5 + 4.0;
    move |frame| {
        let around = Vec2::from_angle(frame as f32 * 0.005);
        set_camera(&Camera3D {
            position: vec3(around.x, 0.8, around.y) * reach,
            up: Vec3::Y,
            ..Default::default()
        });
        for i in 0..count {
            let at = (vec2((i % side) as f32, (i / side) as f32) - side as f32 / 2.0) * 1.5;
            let height = 1.0 + (i * 7 % 11) as f32 * 0.3;
            draw_cube(vec3(at.x, 0.0, at.y), vec3(1.0, height, 1.0), None, ORANGE);
        }
    }
}

fn sprites(count: usize, textures: usize) -> impl FnMut(usize) {
    let textures: Vec<_> = (0..textures).map(|shade| discs(shade, 1)).collect();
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
    let mut scene: Box<dyn FnMut(usize)> = match word(1).as_deref() {
        Some("field") => Box::new(field(number(2))),
        Some("level") => Box::new(level(number(2))),
        Some("tiles") => Box::new(tiles(number(2))),
        Some("varied" | "sorted") => Box::new(varied(number(2), number(3))),
        _ => Box::new(sprites(number(2), number(3))),
    };
    let mut times = Vec::new();
    for frame in 0..number(4) {
        let start = miniquad::date::now();
        clear_background(Color::new(0.06, 0.07, 0.11, 1.0));
        scene(frame);
        next_frame().await;
        times.push(format!("{:.4}", (miniquad::date::now() - start) * 1e3));
    }
    println!("{}", times.join("\n"));
}
