//! Turning camera keys into a pose for each tick, along a Catmull-Rom spline.

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files, decode_text};

use super::track::Shot;
use super::{MAX_TICKS, TICK_RATE, Track, read_time};
use crate::lines::lines;

struct Keyframe {
    seconds: f64,
    shot: Shot,
    cut: bool,
}

fn bake(path: &AssetPath, text: &str) -> Result<Track, AssetError> {
    let mut keys = Vec::<Keyframe>::new();
    let mut last = 0;
    for mut line in lines(path, text) {
        let (seconds, tick) = read_time(&mut line)?;
        let eye = line.vec3("the eye")?;
        let target = line.vec3("the target")?;
        let bare_cut = line.take("cut");
        let fov = if bare_cut {
            60.0
        } else {
            line.float_or("the field of view", 60.0)?
        };
        let cut = bare_cut || line.take("cut");
        line.end()?;
        if keys
            .last()
            .is_some_and(|before| seconds < before.seconds || seconds == before.seconds && !cut)
        {
            return Err(line.error("times must rise; only a `cut` key may repeat the one before"));
        } else if tick == MAX_TICKS {
            return Err(line.error(format_args!("the track would have over {MAX_TICKS} ticks")));
        }
        let shot = Shot([eye.x, eye.y, eye.z, target.x, target.y, target.z, fov])
            .check()
            .map_err(|cause| line.error(cause))?;
        keys.push(Keyframe { seconds, shot, cut });
        last = tick;
    }
    let end = keys
        .last()
        .ok_or_else(|| path.error("it has no keys"))?
        .shot;
    let shots = (0..last).map(|tick| pose(&keys, f64::from(tick) / f64::from(TICK_RATE)));
    Track::checked(shots.chain([end])).map_err(|cause| path.error(cause))
}

fn pose(keys: &[Keyframe], seconds: f64) -> Shot {
    let at = keys
        .partition_point(|key| key.seconds <= seconds + 1e-9)
        .saturating_sub(1);
    let joined = |index: usize| keys.get(index).filter(|key| !key.cut);
    let (from, Some(to)) = (&keys[at], joined(at + 1)) else {
        return keys[at].shot;
    };
    // A spline ends at a cut, where its end key stands in for the missing neighbour.
    let before = if from.cut {
        from
    } else {
        &keys[at.saturating_sub(1)]
    };
    let after = joined(at + 2).unwrap_or(to);
    let t = ((seconds - from.seconds) / (to.seconds - from.seconds)).max(0.0);
    let mut values = std::array::from_fn(|index| {
        let [a, b, c, d] = [before, from, to, after].map(|key| f64::from(key.shot.0[index]));
        (b + 0.5
            * t
            * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a))))
            as f32
    });
    values[6] = f32::clamp(values[6], 1.0, 170.0);
    Shot(values)
}

impl Asset for Track {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let bytes = files.bytes(path)?;
        if bytes.starts_with(b"CAM") || path.has_extension("cam") {
            Self::decode(&bytes).map_err(|cause| path.error(cause))
        } else {
            bake(path, &decode_text(path, &bytes)?)
        }
    }
}
