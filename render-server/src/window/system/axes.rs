//! From the axes of Android's sensors to the screen's.

use glam::{Vec3, vec3};

const STANDARD_GRAVITY: f32 = 9.806_65;

/// A sensor gives the force that holds the device up, in m/s², with y up its natural screen and z
/// out of it. `turns` is how many quarter turns anticlockwise the device has been given.
pub(super) fn gravity_on_screen([x, y, z]: [f32; 3], turns: i32) -> Vec3 {
    let (right, up) = match turns & 3 {
        0 => (x, y),
        1 => (-y, x),
        2 => (-x, -y),
        _ => (y, -x),
    };
    vec3(-right, up, z) / STANDARD_GRAVITY
}

#[cfg(test)]
mod tests {
    use super::*;

    const G: f32 = STANDARD_GRAVITY;

    #[test]
    fn gravity_points_down_the_picture_whichever_edge_is_on_top() {
        // The natural top, right, bottom and left edges are uppermost in turn.
        let edges = [[0.0, G, 0.0], [G, 0.0, 0.0], [0.0, -G, 0.0], [-G, 0.0, 0.0]];
        for turns in 0..4 {
            let gravity = |edge: usize| gravity_on_screen(edges[edge % 4], turns as i32);
            assert_eq!(gravity(turns), Vec3::Y);
            assert_eq!(gravity(turns + 1), Vec3::NEG_X, "the right edge is raised");
            assert_eq!(gravity_on_screen([0.0, 0.0, G], turns as i32), Vec3::Z);
        }
    }
}
