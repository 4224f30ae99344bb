//! One armature at one moment, with those nested in it.

use std::sync::Arc;

use glam::FloatExt;
use tickreel_logic::draw::{Blend, Color, Vertex2d};
use tickreel_logic::math::{Affine2, Vec2, Vec4};

use super::chains::aim;
use super::data::{Armature, Content, Display, Local, Mesh};

/// How many times one step may go round a short animation and still report its events.
const MAX_LAPS: u32 = 16;

#[derive(Clone, Debug)]
pub(super) struct Pose {
    armature: usize,
    pub(super) skin: usize,
    pub(super) clip: Option<usize>,
    pub(super) frame: f32,
    laps: u32,
    pub(super) finished: bool,
    locals: Vec<Local>,
    /// Those before the chains had turned them, and as they were when a fade began.
    mixed: Vec<Local>,
    faded: Vec<Local>,
    /// The seconds that the fade has left, and its length.
    fade: (f32, f32),
    /// Bones that the game has put somewhere, such as a chain's target.
    pub(super) pinned: Vec<(usize, Vec2)>,
    /// Each bone's matrix, and the sum of the turns that it inherits.
    pub(super) bones: Vec<(Affine2, f32)>,
    slots: Vec<SlotPose>,
    order: Vec<usize>,
    /// Whether each slot has been moved in that order.
    moved: Vec<bool>,
}

#[derive(Clone, Debug, Default)]
struct SlotPose {
    display: Option<usize>,
    color: Vec4,
    /// The display key whose action has been carried out.
    cue: Option<usize>,
    nested: Option<Box<Pose>>,
}

/// Triangles that share a blend. With no texture, they mark a missing image.
pub(super) struct Piece<'a> {
    pub(super) vertices: &'a mut dyn Iterator<Item = Vertex2d>,
    pub(super) indices: &'a [u16],
    pub(super) blend: Blend,
    pub(super) textured: bool,
}

impl Pose {
    pub(super) fn new(armatures: &[Armature], armature: usize) -> Self {
        let data = &armatures[armature];
        let mut pose = Self {
            armature,
            skin: 0,
            clip: data.first_clip,
            frame: 0.0,
            laps: 0,
            finished: false,
            locals: data.bones.iter().map(|bone| bone.rest).collect(),
            mixed: Vec::new(),
            faded: Vec::new(),
            fade: (0.0, 0.0),
            pinned: Vec::new(),
            bones: vec![(Affine2::IDENTITY, 0.0); data.bones.len()],
            slots: vec![SlotPose::default(); data.slots.len()],
            order: Vec::new(),
            moved: Vec::new(),
        };
        pose.advance(armatures, 0.0, &mut Vec::new());
        pose
    }

    pub(super) fn start(&mut self, clip: usize, fade: f32) {
        self.faded.clone_from(&self.mixed);
        self.fade = (fade, fade);
        self.clip = Some(clip);
        self.frame = 0.0;
        self.laps = 0;
        self.finished = false;
        for slot in &mut self.slots {
            slot.cue = None;
        }
    }

    pub(super) fn advance(&mut self, armatures: &[Armature], dt: f32, events: &mut Vec<Arc<str>>) {
        let data = &armatures[self.armature];
        if let Some(clip) = self
            .clip
            .map(|clip| &data.clips[clip])
            .filter(|_| dt > 0.0 && !self.finished)
        {
            let mut to = self.frame + dt * clip.rate;
            for _ in 0..MAX_LAPS {
                let from = std::mem::replace(&mut self.frame, to);
                let ends = to >= clip.length;
                events.extend(
                    clip.events
                        .iter()
                        .filter(|(at, _)| from <= *at && (*at < to || ends))
                        .map(|(_, name)| name.clone()),
                );
                self.laps = self.laps.saturating_add(ends.into());
                self.finished = ends && (self.laps == clip.plays || clip.length == 0.0);
                if !ends || self.finished {
                    break;
                }
                self.frame = 0.0;
                to -= clip.length;
            }
            self.frame = self.frame.min(clip.length);
        }
        self.fade.0 -= dt.max(0.0);
        self.mix_bones(data);
        self.place_bones(data);
        self.bend_chains(data);
        self.dress_slots(armatures, dt, events);
        self.sort_slots(data);
    }

    fn mix_bones(&mut self, data: &Armature) {
        for (local, bone) in self.locals.iter_mut().zip(&data.bones) {
            *local = bone.rest;
        }
        for (bone, tracks) in self.clip.iter().flat_map(|&clip| &data.clips[clip].bones) {
            let [position, turn, scale] = tracks.each_ref().map(|track| {
                track
                    .at(self.frame)
                    .map(|(from, to, share)| from.lerp(*to, share))
            });
            let local = &mut self.locals[*bone];
            local.position += position.unwrap_or_default();
            local.turn += turn.unwrap_or_default();
            local.scale *= scale.unwrap_or(Vec2::ONE);
        }
        if self.fade.0 > 0.0 {
            let share = self.fade.0 / self.fade.1;
            for (local, old) in self.locals.iter_mut().zip(&self.faded) {
                local.position = local.position.lerp(old.position, share);
                local.turn += ((old.turn - local.turn + 180.0).rem_euclid(Vec2::splat(360.0))
                    - 180.0)
                    * share;
                local.scale = local.scale.lerp(old.scale, share);
            }
        }
        self.mixed.clone_from(&self.locals);
    }

    fn bend_chains(&mut self, data: &Armature) {
        for chain in &data.chains {
            let mut tracks = self.clip.iter().flat_map(|&clip| &data.clips[clip].bends);
            let keys = tracks
                .find(|it| it.0 == chain.name)
                .and_then(|it| it.1.at(self.frame));
            let (is_positive, weight) = keys.map_or(chain.bend, |(from, to, share)| {
                (from.0, from.1.lerp(to.1, share))
            });
            if let Some(upper) = chain.upper {
                let joint = self.bones[chain.bone].0.translation;
                let wanted = chain.elbow(upper, is_positive, &data.bones, &self.bones);
                aim(
                    upper,
                    [joint, wanted],
                    weight,
                    &data.bones,
                    &self.bones,
                    &mut self.locals,
                );
                self.place_bones(data);
            }
            let tip = self.bones[chain.bone].0.transform_point2(Vec2::X);
            let target = self.bones[chain.target].0.translation;
            aim(
                chain.bone,
                [tip, target],
                weight,
                &data.bones,
                &self.bones,
                &mut self.locals,
            );
            self.place_bones(data);
        }
    }

    fn place_bones(&mut self, data: &Armature) {
        for &index in &data.descent {
            let bone = &data.bones[index];
            let mut local = self.locals[index];
            let (parent, inherited) = bone
                .parent
                .map_or((Affine2::IDENTITY, 0.0), |parent| self.bones[parent]);
            local.turn.x -= if bone.inherits_rotation {
                0.0
            } else {
                inherited
            };
            let frame = if bone.inherits_scale {
                parent
            } else {
                Affine2::from_angle(inherited.to_radians())
            };
            let translation = if let Some(pin) = self.pinned.iter().find(|it| it.0 == index) {
                pin.1
            } else if bone.inherits_translation {
                parent.transform_point2(local.position)
            } else {
                local.position
            };
            self.bones[index] = (
                Affine2 {
                    translation,
                    ..frame * local.matrix()
                },
                inherited + local.turn.x,
            );
        }
    }

    fn dress_slots(&mut self, armatures: &[Armature], dt: f32, events: &mut Vec<Arc<str>>) {
        let data = &armatures[self.armature];
        let frame = self.frame;
        let clip = self.clip.map(|clip| &data.clips[clip]);
        for (pose, slot) in self.slots.iter_mut().zip(&data.slots) {
            pose.display = slot.display;
            pose.color = slot.color;
        }
        for (slot, track) in clip.iter().flat_map(|clip| &clip.colors) {
            if let Some((from, to, share)) = track.at(frame) {
                self.slots[*slot].color = from.lerp(*to, share);
            }
        }
        let cues = || {
            clip.iter()
                .flat_map(|clip| &clip.displays)
                .filter_map(|(slot, track)| {
                    track
                        .index(frame)
                        .map(|key| (*slot, key, &track.0[key].value))
                })
        };
        for (slot, _, (display, _)) in cues() {
            self.slots[slot].display = *display;
        }
        for slot in 0..self.slots.len() {
            if let Some(&Display {
                content: Content::Armature(inner),
                ..
            }) = self.display(data, slot)
            {
                match &mut self.slots[slot].nested {
                    Some(nested) if nested.armature == inner => {
                        nested.advance(armatures, dt, events)
                    }
                    other => *other = Some(Box::new(Self::new(armatures, inner))),
                }
            }
        }
        for (slot, key, (_, action)) in cues() {
            let SlotPose { cue, nested, .. } = &mut self.slots[slot];
            if let (true, Some(nested), Some(name)) =
                (cue.replace(key) != Some(key), nested, action)
                && let Some(clip) = armatures[nested.armature]
                    .clips
                    .iter()
                    .position(|clip| clip.name == *name)
            {
                nested.start(clip, 0.0);
            }
        }
    }

    fn sort_slots(&mut self, data: &Armature) {
        const FREE: usize = usize::MAX;
        let count = self.slots.len();
        self.order.clear();
        self.order.resize(count, FREE);
        self.moved.clear();
        self.moved.resize(count, false);
        for &(slot, by) in self
            .clip
            .and_then(|clip| data.clips[clip].order.at(self.frame))
            .map_or(&[][..], |(moves, ..)| moves)
        {
            if let (Some(place @ &mut FREE), Some(moved @ &mut false)) = (
                self.order.get_mut(slot.wrapping_add_signed(by)),
                self.moved.get_mut(slot),
            ) {
                *place = slot;
                *moved = true;
            }
        }
        let unmoved = (0..count).filter(|&slot| !self.moved[slot]);
        for (place, slot) in self
            .order
            .iter_mut()
            .filter(|place| **place == FREE)
            .zip(unmoved)
        {
            *place = slot;
        }
    }

    fn display<'a>(&self, data: &'a Armature, slot: usize) -> Option<&'a Display> {
        let displays = [self.skin, 0]
            .into_iter()
            .find_map(|skin| data.skins.get(skin)?.slots.get(&slot))?;
        displays.get(self.slots[slot].display?)
    }

    /// Gives `emit` all that shows, from back to front.
    pub(super) fn pieces(
        &self,
        armatures: &[Armature],
        root: Affine2,
        tint: Vec4,
        emit: &mut dyn FnMut(Piece<'_>),
    ) {
        let data = &armatures[self.armature];
        for &slot in &self.order {
            let Some(display) = self.display(data, slot) else {
                continue;
            };
            let matrix = root * self.bones[data.slots[slot].bone].0 * display.matrix;
            let tint = tint * self.slots[slot].color;
            match &display.content {
                Content::Nothing => {}
                Content::Armature(_) => {
                    if let Some(nested) = &self.slots[slot].nested {
                        nested.pieces(armatures, matrix, tint, emit);
                    }
                }
                Content::Mesh(Mesh {
                    points,
                    uvs,
                    indices,
                    weights,
                }) => {
                    let deform = self.clip.and_then(|clip| {
                        data.clips[clip]
                            .deforms
                            .iter()
                            .find(|it| it.slot == slot && it.display == display.name)
                    });
                    let deform = deform.and_then(|deform| deform.offsets.at(self.frame));
                    let color = if uvs.is_empty() {
                        Color::hex(0xff00ff)
                    } else {
                        Color::from_vec4(tint)
                    };
                    let vertices = &mut points.iter().enumerate().map(|(index, &rest)| {
                        let shift = |axis: usize| {
                            let of = |(first, offsets): &(usize, Vec<f32>)| {
                                offsets
                                    .get((index * 2 + axis).wrapping_sub(*first))
                                    .copied()
                                    .unwrap_or(0.0)
                            };
                            deform.map_or(0.0, |(from, to, share)| of(from).lerp(of(to), share))
                        };
                        let point = rest + Vec2::new(shift(0), shift(1));
                        let pull = |&(bone, bind, weight): &(usize, Affine2, f32)| {
                            self.bones[bone]
                                .0
                                .transform_point2(bind.transform_point2(point))
                                * weight
                        };
                        let position = weights
                            .get(index)
                            .map_or(matrix.transform_point2(point), |pulls| {
                                root.transform_point2(pulls.iter().map(pull).sum())
                            });
                        Vertex2d {
                            position,
                            uv: uvs.get(index).copied().unwrap_or_default(),
                            color,
                        }
                    });
                    emit(Piece {
                        vertices,
                        indices,
                        blend: data.slots[slot].blend,
                        textured: !uvs.is_empty(),
                    });
                }
            }
        }
    }
}
