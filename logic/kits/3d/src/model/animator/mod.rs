//! One copy of a model, with its own animation and looks.

mod layers;
mod library;
mod looks;
mod markers;
mod player;
mod posing;

use std::cell::RefCell;

use tickreel_logic::draw::Scene;
use tickreel_logic::kit::Motion;
use tickreel_logic::math::{Mat4, Transform};
use tickreel_logic::{Smooth, Tick};

use super::Model;
use super::outfit::Outfit;
use super::rig::{Pose, Posed, decompose};
use crate::collision::{Aabb, Ray};
pub use layers::AnimationLayer;
use layers::Overlay;
use library::Library;
use markers::Markers;
use player::Player;
use posing::Overrides;

/// A model has no animation, node, material or morph target of the name asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the model has no {what} `{name}`: it has {known:?}")]
pub struct AnimationError {
    what: &'static str,
    name: String,
    known: Vec<String>,
}

/// The place of `name` among `names`.
fn find<'a>(
    what: &'static str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, AnimationError> {
    names
        .clone()
        .position(|known| known == name)
        .ok_or_else(|| AnimationError {
            what,
            name: name.into(),
            known: names.map(Into::into).collect(),
        })
}

/// One copy of a model, with its own animation, pose and looks.
///
/// ```
/// # use tickreel_kit3d::model::{AnimationError, Animator};
/// fn tick(knight: &mut Animator, pace: f32, strikes: bool, seconds: f32) -> Result<(), AnimationError> {
///     knight.blend(&[("Walk", 1.0 - pace), ("Run", pace)], 0.2)?;
///     if strikes {
///         knight.layer("spine")?.play_once("Chop", 0.1)?;
///     }
///     knight.advance(seconds);
///     Ok(())
/// }
/// ```
#[derive(Clone)]
pub struct Animator {
    library: Library,
    base: Player,
    overlays: Vec<Overlay>,
    markers: Markers,
    overrides: Overrides,
    outfit: Outfit,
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
    time: it.playing().map(|_| it.time()),
    fade: it.base.fade,
);

impl Animator {
    /// The model at rest.
    pub fn new(model: Model) -> Self {
        let rig = &model.data().rig;
        Self {
            base: Player::new(&rig.rest),
            overlays: Vec::new(),
            markers: Markers::default(),
            overrides: Overrides::default(),
            outfit: Outfit::PLAIN,
            pose: rig.rest.clone(),
            matrices: rig.rest_matrices(),
            drawn: RefCell::new(Drawn {
                tick: None,
                poses: Motion::from(()).map(|()| (rig.rest_matrices(), rig.rest.weights.clone())),
                glides: false,
            }),
            library: Library::new(model),
        }
    }

    /// What it animates.
    pub fn model(&self) -> &Model {
        &self.library.model
    }

    /// Loops an animation, fading to it over `fade` seconds. If it is looping already, nothing changes.
    pub fn play(&mut self, name: &str, fade: f32) -> Result<(), AnimationError> {
        self.blend(&[(name, 1.0)], fade)
    }

    /// Loops several animations in step, each with a weight, as for a pace between a walk and a run.
    /// If the same ones are looping already, only their weights change.
    pub fn blend(&mut self, weights: &[(&str, f32)], fade: f32) -> Result<(), AnimationError> {
        if self.base.play(&self.library, weights, true, fade)? {
            self.solve();
        }
        Ok(())
    }

    /// Plays an animation from its start, and holds its last pose.
    pub fn play_once(&mut self, name: &str, fade: f32) -> Result<(), AnimationError> {
        self.base.play(&self.library, &[(name, 1.0)], false, fade)?;
        self.solve();
        Ok(())
    }

    /// The name of the animation that is playing or fading in. Of a blend, it is the heaviest.
    pub fn playing(&self) -> Option<&str> {
        self.base
            .playing
            .as_ref()
            .map(|it| self.library.name(it.lead()))
    }

    /// Whether an animation that plays once has reached its end.
    pub fn is_finished(&self) -> bool {
        self.base.is_finished()
    }

    /// How many seconds into its animation it is.
    pub fn time(&self) -> f32 {
        self.base.playing.as_ref().map_or(0.0, |it| it.time)
    }

    /// Jumps to a time in its animation, passing no event.
    pub fn set_time(&mut self, seconds: f32) {
        self.base.seek(&self.library, seconds);
        self.solve();
    }

    /// Lets it play another model's animations, on the nodes that have the same names. Each goes by
    /// `prefix` and then its own name. It is an error if the two have no animated node in common.
    pub fn add_animations(&mut self, source: &Model, prefix: &str) -> Result<(), AnimationError> {
        for node in self.library.borrow(source, prefix)? {
            self.free(node);
        }
        Ok(())
    }

    /// Moves on by `seconds`, which may be scaled to change the pace.
    pub fn advance(&mut self, seconds: f32) {
        self.base.advance(&self.library, seconds);
        for overlay in &mut self.overlays {
            overlay.advance(&self.library, seconds);
        }
        self.follow_timeline();
        if self.base.playing.is_some() || !self.overlays.is_empty() {
            self.solve();
        }
    }

    /// Where a named node is now, in the model's space: the place for something held or worn.
    pub fn node(&self, name: &str) -> Option<Transform> {
        let nodes = &self.model().data().rig.nodes;
        nodes
            .iter()
            .position(|node| node.name == name)
            .map(|index| self.place_of(index))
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
        self.model()
            .draw_posed(scene, place.into(), posed, &self.outfit);
    }

    /// How far along `ray` its nearest triangle is now, when it stands at `place`.
    pub fn hit(&self, ray: Ray, place: Transform) -> Option<f32> {
        self.model()
            .hit_posed(ray, place, self.posed(), &self.outfit)
    }

    /// A box that holds it. Poses that the model's file does not have are given room to spare.
    pub(crate) fn bounds(&self) -> Aabb {
        let bounds = self.model().bounds();
        if self.is_free() && !bounds.is_empty() {
            Aabb::centered(bounds.center(), bounds.size() + bounds.size().max_element())
        } else {
            bounds
        }
    }

    pub(crate) fn find_node(&self, name: &str) -> Result<usize, AnimationError> {
        find(
            "node",
            name,
            self.model()
                .data()
                .rig
                .nodes
                .iter()
                .map(|it| it.name.as_str()),
        )
    }

    pub(crate) fn place_of(&self, node: usize) -> Transform {
        self.matrices
            .get(node)
            .map_or(Transform::IDENTITY, |&it| decompose(it))
    }

    fn posed(&self) -> Posed<'_> {
        Posed {
            matrices: &self.matrices,
            weights: &self.pose.weights,
        }
    }

    fn solve(&mut self) {
        let rig = &self.library.model.data().rig;
        self.pose.copy(&self.base.pose);
        for overlay in &self.overlays {
            overlay.cover(rig, &mut self.pose);
        }
        self.markers.hold_root(&mut self.pose);
        self.overrides.apply(&mut self.pose);
        rig.solve_with(&self.pose, &self.overrides.freed, &mut self.matrices);
    }
}
