//! From luma and chroma to RGBA, in whole numbers so that every machine agrees.

use rust_h264::decoder::Frame;
use rust_h264::nal::SpsInfo;

pub(super) fn to_rgba(picture: &Frame, format: &SpsInfo, pixels: &mut Vec<u8>) {
    // The shares of red and blue in luma: BT.709, BT.2020, and BT.601 for all else.
    let (red, blue) = match format.matrix {
        1 => (0.2126, 0.0722),
        9 => (0.2627, 0.0593),
        _ => (0.299, 0.114),
    };
    let (black, luma, chroma) = if format.full_range {
        (0, 1.0, 2.0)
    } else {
        (16, 255.0 / 219.0, 255.0 / 112.0)
    };
    let v_red = chroma * (1.0 - red);
    let u_blue = chroma * (1.0 - blue);
    let green = 1.0 - red - blue;
    let [luma, v_red, u_blue, v_green, u_green] = [
        luma,
        v_red,
        u_blue,
        v_red * red / green,
        u_blue * blue / green,
    ]
    .map(|it: f64| (it * 65536.0) as i32);
    let width = picture.width as usize;
    let chroma_width = picture.chroma_width() as usize;
    let halved = usize::from(picture.chroma_height() < picture.height);
    let level =
        |plane: &[u8], index| i32::from(picture.sample(plane, index) >> (picture.bit_depth - 8));
    pixels.resize(width * picture.height as usize * 4, 0);
    for (row, line) in pixels
        .as_chunks_mut::<4>()
        .0
        .chunks_exact_mut(width)
        .enumerate()
    {
        for (column, pixel) in line.iter_mut().enumerate() {
            let at = (row >> halved) * chroma_width + column / 2;
            let y = (level(&picture.y, row * width + column) - black) * luma + 32768;
            let u = level(&picture.u, at) - 128;
            let v = level(&picture.v, at) - 128;
            let byte = |value: i32| (value >> 16).clamp(0, 255) as u8;
            *pixel = [
                byte(y + v * v_red),
                byte(y - u * u_green - v * v_green),
                byte(y + u * u_blue),
                255,
            ];
        }
    }
}
