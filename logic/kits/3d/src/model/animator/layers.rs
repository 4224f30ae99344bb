//! Animations that play on part of a body, over what the rest is doing.

use tickreel_logic::math::Lerp;

use super::library::Library;
use super::player::Player;
use super::{AnimationError, Animator};
use crate::model::rig::{Pose, Rig};

#[derive(Clone)]
pub(super) struct Overlay {
    root: usize,
    /// The root and all under it.
    nodes: Vec<usize>,
    pub(super) player: Player,
    weight: f32,
    /// How far it has faded in, whether it is on its way in, and the seconds that either way takes.
    presence: f32,
    pub(super) active: bool,
    fade: f32,
}

/// A bone and all under it, which play their own animation. It comes from [`Animator::layer`].
pub struct AnimationLayer<'a> {
    overlay: &'a mut Overlay,
    library: &'a Library,
}

impl std::fmt::Debug for AnimationLayer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("AnimationLayer")
            .field(&self.playing())
            .finish()
    }
}

impl Animator {
    /// The layer that starts at a bone. Each layer covers those that were first asked for before it.
    pub fn layer(&mut self, bone: &str) -> Result<AnimationLayer<'_>, AnimationError> {
        let root = self.find_node(bone)?;
        let index = self
            .overlays
            .iter()
            .position(|it| it.root == root)
            .unwrap_or_else(|| {
                let rig = &self.library.model.data().rig;
                let under = rig.under(|node| node == root);
                self.overlays.push(Overlay {
                    root,
                    nodes: (0..under.len()).filter(|&node| under[node]).collect(),
                    player: Player::new(&rig.rest),
                    weight: 1.0,
                    presence: 0.0,
                    active: false,
                    fade: 0.0,
                });
                self.overlays.len() - 1
            });
        Ok(AnimationLayer {
            overlay: &mut self.overlays[index],
            library: &self.library,
        })
    }
}

impl AnimationLayer<'_> {
    /// Loops an animation, fading to it over `fade` seconds. If it is looping already, nothing changes.
    pub fn play(&mut self, name: &str, fade: f32) -> Result<(), AnimationError> {
        self.start(name, true, fade)
    }

    /// Plays an animation from its start, and then fades out as it faded in.
    pub fn play_once(&mut self, name: &str, fade: f32) -> Result<(), AnimationError> {
        self.start(name, false, fade)
    }

    /// Fades out over `fade` seconds.
    pub fn stop(&mut self, fade: f32) {
        self.overlay.active = false;
        self.overlay.fade = fade;
    }

    /// How far it covers what is under it, from 0 to 1. It is 1 at first.
    pub fn set_weight(&mut self, weight: f32) {
        self.overlay.weight = if weight > 0.0 { weight.min(1.0) } else { 0.0 };
    }

    /// The name of its animation, until that is stopped or has ended.
    pub fn playing(&self) -> Option<&str> {
        let playing = self
            .overlay
            .player
            .playing
            .as_ref()
            .filter(|_| self.overlay.active);
        playing.map(|it| self.library.name(it.lead()))
    }

    fn start(&mut self, name: &str, looping: bool, fade: f32) -> Result<(), AnimationError> {
        let overlay = &mut *self.overlay;
        let from_last = if overlay.presence > 0.0 { fade } else { 0.0 };
        overlay
            .player
            .play(self.library, &[(name, 1.0)], looping, from_last)?;
        overlay.active = true;
        overlay.fade = fade;
        Ok(())
    }
}

impl Overlay {
    pub(super) fn advance(&mut self, library: &Library, seconds: f32) {
        self.active &= !self.player.is_finished();
        let step = if self.fade > 0.0 {
            (seconds.abs() / self.fade).min(1.0)
        } else {
            1.0
        };
        self.presence = (self.presence + if self.active { step } else { -step }).clamp(0.0, 1.0);
        if self.presence > 0.0 {
            self.player.advance(library, seconds);
        }
    }

    pub(super) fn cover(&self, rig: &Rig, pose: &mut Pose) {
        let share = self.presence * self.weight;
        let own = &self.player.pose;
        for &node in self.nodes.iter().filter(|_| share > 0.0) {
            pose.locals[node] = pose.locals[node].lerp(own.locals[node], share);
            for weight in rig.nodes[node].weights.clone() {
                pose.weights[weight] = Lerp::lerp(pose.weights[weight], own.weights[weight], share);
            }
        }
    }
}
