//! Reading animations, in the layouts of DragonBones 5.5 and of 4.5 to 5.0.

use tickreel_logic::kit::{Element, Flaw};
use tickreel_logic::math::{Vec2, vec2};

use super::data::{Clip, Deform};
use super::track::{Keyframe, Track, Tween};
use super::values::{Names, color, local, numbers, points};

fn track<T>(
    owner: &Element,
    list: &str,
    value: impl Fn(&Element) -> Result<T, Flaw>,
) -> Result<Track<T>, Flaw> {
    let mut end = 0.0;
    let keys = owner.children(list).map(|frame| {
        let start = end;
        let length = frame.number("duration", 1.0)?.max(0.0);
        end += length;
        let tween = match (points(frame, "curve")?, frame.get::<f32>("tweenEasing")?) {
            (curve, _) if curve.len() % 3 == 2 => {
                Tween::Curve([&[Vec2::ZERO][..], &curve, &[Vec2::ONE]].concat())
            }
            (curve, _) if curve.len() >= 4 => Tween::Curve(curve),
            (_, Some(strength)) if (-1.0..=2.0).contains(&strength) => Tween::Strength(strength),
            _ => Tween::Hold,
        };
        Ok(Keyframe {
            start,
            length,
            tween,
            value: value(frame)?,
        })
    });
    keys.collect::<Result<_, _>>().map(Track)
}

/// Each turn goes the short way round from the last, unless that one asks for whole turns.
fn turns(
    owner: &Element,
    list: &str,
    value: impl Fn(&Element) -> Result<Vec2, Flaw>,
) -> Result<Track<Vec2>, Flaw> {
    let mut track = track(owner, list, value)?;
    for (index, frame) in owner
        .children(list)
        .enumerate()
        .take(track.0.len().saturating_sub(1))
    {
        let from = track.0[index].value.x;
        let laps = frame.number("clockwise", frame.number("tweenRotate", 0.0)?)?;
        let step = track.0[index + 1].value.x - from;
        track.0[index + 1].value.x = from
            + match laps {
                0.0 => (step + 180.0).rem_euclid(360.0) - 180.0,
                _ => match (step * laps.signum()).rem_euclid(360.0) {
                    0.0 => laps * 360.0,
                    part => (part + (laps.abs() - 1.0) * 360.0) * laps.signum(),
                },
            };
    }
    Ok(track)
}

fn pair(frame: &Element, x: &str, y: &str, default: f32) -> Result<Vec2, Flaw> {
    Ok(vec2(frame.number(x, default)?, frame.number(y, default)?))
}

pub(super) fn read(
    element: &Element,
    rate: f32,
    bones: &Names<'_>,
    slots: &Names<'_>,
) -> Result<Clip, Flaw> {
    let mut clip = Clip {
        name: element.attribute("name").unwrap_or_default().into(),
        rate,
        length: element.number("duration", 1.0)?.max(0.0),
        plays: element.get("playTimes")?.unwrap_or(1),
        ..Clip::default()
    };
    for bone in element.children("bone") {
        let tracks = match bone.child("frame") {
            Some(_) => [
                track(bone, "frame", |it| Ok(local(it)?.position))?,
                turns(bone, "frame", |it| Ok(local(it)?.turn))?,
                track(bone, "frame", |it| Ok(local(it)?.scale))?,
            ],
            None => [
                track(bone, "translateFrame", |it| pair(it, "x", "y", 0.0))?,
                turns(bone, "rotateFrame", |it| pair(it, "rotate", "skew", 0.0))?,
                track(bone, "scaleFrame", |it| pair(it, "x", "y", 1.0))?,
            ],
        };
        clip.bones.push((bones.find(bone, "name")?, tracks));
    }
    for slot in element.children("slot") {
        let index = slots.find(slot, "name")?;
        let joined = slot.child("frame").map(|_| "frame");
        clip.colors.push((
            index,
            track(slot, joined.unwrap_or("colorFrame"), |it| {
                color(it.child("value").or(it.child("color")))
            })?,
        ));
        let showing = |frame: &Element| {
            let display = frame
                .get("value")?
                .or(frame.get("displayIndex")?)
                .unwrap_or(0_i64);
            let action = frame
                .child("actions")
                .and_then(|it| it.attribute("gotoAndPlay").or(it.attribute("name")));
            Ok((
                usize::try_from(display).ok(),
                action.or(frame.attribute("action")).map(Into::into),
            ))
        };
        clip.displays.push((
            index,
            track(slot, joined.unwrap_or("displayFrame"), showing)?,
        ));
    }
    for chain in element.children("ik") {
        clip.bends.push((
            chain.need("name")?,
            track(chain, "frame", super::chains::bend)?,
        ));
    }
    for deform in element.children("ffd") {
        let offsets = track(deform, "frame", |it| {
            Ok((it.get("offset")?.unwrap_or(0), numbers(it, "vertices")?))
        })?;
        clip.deforms.push(Deform {
            slot: slots.find(deform, "slot")?,
            display: deform.need("name")?,
            offsets,
        });
    }
    if let Some(order) = element.child("zOrder") {
        clip.order = track(order, "frame", |it| {
            Ok(points(it, "zOrder")?
                .iter()
                .map(|it| (it.x as usize, it.y as isize))
                .collect())
        })?;
    }
    let names = |frame: &Element| {
        let listed = frame
            .children("events")
            .filter_map(|event| event.attribute("name"));
        Ok(listed
            .chain(frame.attribute("event"))
            .chain(frame.attribute("sound"))
            .map(Into::into)
            .collect::<Vec<_>>())
    };
    for Keyframe { start, value, .. } in track(element, "frame", names)?.0 {
        clip.events
            .extend(value.into_iter().map(|name| (start.min(clip.length), name)));
    }
    Ok(clip)
}
