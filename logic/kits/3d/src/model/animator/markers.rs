//! What a step of animation passes: events, and the ground that it covers.

use std::rc::Rc;

use tickreel_logic::math::{Mat4, Vec3};

use super::library::Library;
use super::player::Playing;
use super::{AnimationError, Animator};
use crate::model::rig::Pose;

#[derive(Clone, Default)]
pub(super) struct Markers {
    events: Vec<Event>,
    root: Option<Root>,
    moved: Vec3,
}

#[derive(Clone)]
struct Event {
    name: Rc<str>,
    clip: usize,
    seconds: f32,
    passed: bool,
}

/// The bone whose travel is taken out of the pose.
#[derive(Clone, Copy)]
struct Root {
    node: usize,
    /// From its parent's space to the model's.
    outer: Mat4,
    /// Where it rests, in the model's space.
    home: Vec3,
}

impl Animator {
    /// Marks a moment of an animation, such as a footfall, for [`events`](Self::events) to tell of.
    pub fn add_event(
        &mut self,
        animation: &str,
        seconds: f32,
        name: &str,
    ) -> Result<(), AnimationError> {
        let clip = self.library.find(animation)?;
        let seconds = seconds.min(self.library.seconds(clip)).max(0.0);
        self.markers.events.push(Event {
            name: name.into(),
            clip,
            seconds,
            passed: false,
        });
        Ok(())
    }

    /// The events that the last [`advance`](Self::advance) passed, going forwards, on any layer.
    /// Of a blend, only the heaviest animation's count.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.markers
            .events
            .iter()
            .filter(|it| it.passed)
            .map(|it| &*it.name)
    }

    /// Keeps a bone over the spot where it rests, and gives its travel to [`root_motion`](Self::root_motion) instead.
    pub fn set_root_bone(&mut self, bone: Option<&str>) -> Result<(), AnimationError> {
        let node = bone.map(|bone| self.find_node(bone)).transpose()?;
        let rig = &self.library.model.data().rig;
        let rest = rig.rest_matrices();
        self.markers.root = node.map(|node| Root {
            node,
            outer: rig.nodes[node]
                .parent
                .map_or(Mat4::IDENTITY, |parent| rest[parent]),
            home: rest[node].w_axis.truncate(),
        });
        self.solve();
        Ok(())
    }

    /// How far the root went along the ground in the last [`advance`](Self::advance), in the model's space.
    pub fn root_motion(&self) -> Vec3 {
        self.markers.moved
    }

    pub(super) fn follow_timeline(&mut self) {
        let Self {
            library,
            base,
            overlays,
            markers,
            ..
        } = self;
        let layers = overlays.iter().filter(|it| it.active).map(|it| &it.player);
        let all = layers.chain([&*base]).filter_map(|it| it.playing.as_ref());
        for event in &mut markers.events {
            event.passed = all
                .clone()
                .any(|playing| event.is_passed_by(playing, library));
        }
        markers.moved = markers.root.map_or(Vec3::ZERO, |root| {
            let travel = |playing: &Option<Playing>| {
                playing
                    .as_ref()
                    .map_or(Vec3::ZERO, |it| root.travel(it, library))
            };
            travel(&base.playing).lerp(travel(&base.leaving), base.left())
        });
    }
}

impl Markers {
    pub(super) fn hold_root(&self, pose: &mut Pose) {
        if let Some(Root { node, outer, home }) = self.root {
            let local = &mut pose.locals[node].translation;
            let held = outer
                .inverse()
                .transform_point3(home.with_y(outer.transform_point3(*local).y));
            *local = if held.is_finite() { held } else { *local };
        }
    }
}

impl Event {
    fn is_passed_by(&self, playing: &Playing, library: &Library) -> bool {
        let length = library.seconds(self.clip);
        let [from, to] = [playing.before, playing.time].map(|time| playing.time_in(length, time));
        let has_just_ended = !playing.looping && from < length && to >= length;
        playing.lead() == self.clip
            && match playing.laps {
                2.0.. => true,
                1.0.. => self.seconds >= from || self.seconds < to,
                0.0.. => self.seconds >= from && (self.seconds < to || has_just_ended),
                _ => false,
            }
    }
}

impl Root {
    fn travel(self, playing: &Playing, library: &Library) -> Vec3 {
        let each = playing.clips.iter().map(|&(clip, share)| {
            let at = |time| {
                let time = playing.time_in(library.seconds(clip), time);
                library
                    .translation(clip, self.node, time)
                    .unwrap_or_default()
            };
            (at(playing.time) - at(playing.before) + (at(playing.seconds) - at(0.0)) * playing.laps)
                * share
        });
        self.outer.transform_vector3(each.sum()).with_y(0.0)
    }
}
