//! A coded picture turned upright, and stretched so that its pixels are square.

use glam::{UVec2, uvec2};
use tickreel_media::movie::VideoTrack;

pub(super) fn reshape(coded: &[u8], track: &VideoTrack<'_>, pixels: &mut Vec<u8>) {
    let coded = coded.as_chunks::<4>().0;
    let unturned = |it: UVec2| {
        if track.orientation.transposed {
            uvec2(it.y, it.x)
        } else {
            it
        }
    };
    let shown = track.shown_size;
    let stretched = unturned(shown);
    // Where each column's centre falls in the coded picture, in 256ths of a pixel.
    let column = |x: u32| {
        let centre = u64::from((2 * x + 1) * track.size.x) * 128 / u64::from(stretched.x);
        (centre as u32).saturating_sub(128)
    };
    let columns = Vec::from_iter((0..stretched.x).map(column));
    for y in 0..shown.y {
        for x in 0..shown.x {
            let at = uvec2(x, y);
            let at = unturned(UVec2::select(track.orientation.flipped, shown - 1 - at, at));
            let row = at.y * track.size.y / stretched.y * track.size.x;
            let column = columns[at.x as usize];
            let [left, right] = [0, 1]
                .map(|next| coded[(row + (column / 256 + next).min(track.size.x - 1)) as usize]);
            let share = column % 256;
            let mixed = |(left, right): (u8, u8)| {
                (u32::from(left) * (256 - share) + u32::from(right) * share + 128) / 256
            };
            pixels.extend(left.into_iter().zip(right).map(|pair| mixed(pair) as u8));
        }
    }
}
