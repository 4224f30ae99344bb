//! Playing a model's animations, and fading from one to the next.

use std::cell::RefCell;

use tickreel_logic::draw::Scene;
use tickreel_logic::kit::Motion;
use tickreel_logic::math::{Mat4, Transform};
use tickreel_logic::{Smooth, Tick};

use super::rig::{Pose, Posed, decompose};
use super::{Model, ModelData};
use crate::collision::Ray;

/// A model has no animation of the name asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the model has no animation `{name}`: it has {known:?}")]
pub struct AnimationError {
    name: String,
    known: Vec<String>,
}

/// One animated copy of a model: node animation, skinning and morph targets.
#[derive(Clone)]
pub struct Animator {
    model: Model,
    playing: Option<Playing>,
    /// What is fading out. With nothing here, `faded` holds a pose that stands still.
    leaving: Option<Playing>,
    faded: Pose,
    /// The seconds that the fade has left, and its length.
    fade: (f32, f32),
    pose: Pose,
    matrices: Vec<Mat4>,
    drawn: RefCell<Drawn>,
}

/// The matrices and weights that were drawn in a tick and in the one before, to glide between.
#[derive(Clone)]
struct Drawn {
    tick: Option<Tick>,
    poses: Motion<(Vec<Mat4>, Vec<f32>)>,
    glides: bool,
}

tickreel_logic::brief_debug!(Animator, |it|
    playing: it.playing(),
    time: it.playing.as_ref().map(|playing| playing.time),
    fade: it.fade,
);

#[derive(Clone, Copy, Debug)]
struct Playing {
    clip: usize,
    time: f32,
    looping: bool,
}

impl Animator {
    /// The model at rest.
    pub fn new(model: Model) -> Self {
        let rig = &model.data().rig;
        Self {
            playing: None,
            leaving: None,
            faded: rig.rest.clone(),
            fade: (0.0, 0.0),
            pose: rig.rest.clone(),
            matrices: rig.rest_matrices(),
            drawn: RefCell::new(Drawn {
                tick: None,
                poses: Motion::from(()).map(|()| (rig.rest_matrices(), rig.rest.weights.clone())),
                glides: false,
            }),
            model,
        }
    }

    /// What it animates.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Loops an animation, fading to it over `fade` seconds. If it is looping already, nothing changes.
    pub fn play(&mut self, name: &str, fade: f32) -> Result<(), AnimationError> {
        let clip = self.find(name)?;
        if !self
            .playing
            .is_some_and(|playing| playing.clip == clip && playing.looping)
        {
            self.start(clip, true, fade);
        }
        Ok(())
    }

    /// Plays an animation from its start, and holds its last pose.
    pub fn play_once(&mut self, name: &str, fade: f32) -> Result<(), AnimationError> {
        self.find(name).map(|clip| self.start(clip, false, fade))
    }

    /// The name of the animation that is playing or fading in.
    pub fn playing(&self) -> Option<&str> {
        self.playing
            .map(|playing| self.model.data().clips[playing.clip].name.as_str())
    }

    /// Whether an animation that plays once has reached its end.
    pub fn is_finished(&self) -> bool {
        self.playing.is_some_and(|playing| {
            !playing.looping && playing.time >= self.model.data().clips[playing.clip].seconds
        })
    }

    /// Moves on by `seconds`, which may be scaled to change the pace.
    pub fn advance(&mut self, seconds: f32) {
        let data = self.model.data();
        let Some(playing) = &mut self.playing else {
            return;
        };
        playing.advance(seconds, data, &mut self.pose);
        self.fade.0 -= seconds.abs();
        if self.fade.0 > 0.0 {
            if let Some(leaving) = &mut self.leaving {
                leaving.advance(seconds, data, &mut self.faded);
            }
            self.pose.blend(&self.faded, self.fade.0 / self.fade.1);
        }
        data.rig.solve(&self.pose, &mut self.matrices);
    }

    /// Where a named node is now, in the model's space: the place for something held or worn.
    pub fn node(&self, name: &str) -> Option<Transform> {
        self.model
            .data()
            .rig
            .nodes
            .iter()
            .position(|node| node.name == name)
            .map(|index| decompose(self.matrices[index]))
    }

    /// Draws the model as it is now. One that bends glides there from how it was drawn a tick ago.
    pub fn draw(&self, scene: &mut Scene<'_>, place: impl Into<Smooth<Transform>>) {
        let tick = scene.tick();
        let drawn = &mut *self.drawn.borrow_mut();
        let Motion { before, now } = &mut drawn.poses;
        let last = drawn.tick.replace(tick);
        if last != Some(tick) {
            drawn.glides = last.is_some_and(|last| last.0.checked_add(1) == Some(tick.0));
            std::mem::swap(before, now);
            now.0.clone_from(&self.matrices);
            now.1.clone_from(&self.pose.weights);
        }
        let mut posed = Motion::from(self.posed());
        if drawn.glides {
            posed.before = Posed {
                matrices: &before.0,
                weights: &before.1,
            };
        }
        self.model.draw_posed(scene, place.into(), posed);
    }

    /// How far along `ray` its nearest triangle is now, when it stands at `place`.
    pub fn hit(&self, ray: Ray, place: Transform) -> Option<f32> {
        self.model.hit_posed(ray, place, self.posed())
    }

    fn posed(&self) -> Posed<'_> {
        Posed {
            matrices: &self.matrices,
            weights: &self.pose.weights,
        }
    }

    fn find(&self, name: &str) -> Result<usize, AnimationError> {
        let names = || self.model.data().animations().map(|(name, _)| name);
        names()
            .position(|known| known == name)
            .ok_or_else(|| AnimationError {
                name: name.into(),
                known: names().map(Into::into).collect(),
            })
    }

    fn start(&mut self, clip: usize, looping: bool, fade: f32) {
        // A fade that is cut short leaves from the mixture that it had reached, so nothing jumps.
        self.leaving = self.playing.filter(|_| self.fade.0 <= 0.0);
        self.faded.copy(&self.pose);
        self.playing = Some(Playing {
            clip,
            time: 0.0,
            looping,
        });
        self.fade = (fade.max(0.0), fade);
        self.advance(0.0);
    }
}

impl Playing {
    fn advance(&mut self, seconds: f32, data: &ModelData, pose: &mut Pose) {
        let clip = &data.clips[self.clip];
        let time = self.time + seconds;
        self.time = if self.looping {
            time.rem_euclid(clip.seconds)
        } else {
            time.min(clip.seconds)
        }
        .max(0.0);
        pose.copy(&data.rig.rest);
        clip.apply(self.time, &data.rig, pose);
    }
}
