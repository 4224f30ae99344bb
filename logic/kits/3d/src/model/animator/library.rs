//! The animations that one copy of a model can play: its own, and those of other files.

use std::rc::Rc;

use tickreel_logic::math::Vec3;

use super::{AnimationError, find};
use crate::model::Model;
use crate::model::clip::Clip;
use crate::model::rig::Pose;

#[derive(Clone)]
pub(super) struct Library {
    pub(super) model: Model,
    borrowed: Vec<Borrowed>,
}

#[derive(Clone)]
struct Borrowed {
    name: Rc<str>,
    source: Model,
    clip: usize,
    /// For each of the source's nodes, ours of the same name.
    nodes: Rc<[Option<usize>]>,
}

impl Library {
    pub(super) fn new(model: Model) -> Self {
        Self {
            model,
            borrowed: Vec::new(),
        }
    }

    /// Gives the nodes that the new animations move.
    pub(super) fn borrow(
        &mut self,
        source: &Model,
        prefix: &str,
    ) -> Result<Vec<usize>, AnimationError> {
        let ours = || {
            self.model
                .data()
                .rig
                .nodes
                .iter()
                .map(|it| it.name.as_str())
        };
        let named = ours().zip(0..).filter(|it| !it.0.is_empty());
        let places = rustc_hash::FxHashMap::<_, usize>::from_iter(named);
        let theirs = source.data();
        let nodes: Rc<[_]> = theirs
            .rig
            .nodes
            .iter()
            .map(|it| places.get(it.name.as_str()).copied())
            .collect();
        let animated = || {
            theirs
                .clips
                .iter()
                .flat_map(|it| &it.channels)
                .map(|it| it.node)
        };
        let moved = Vec::from_iter(animated().filter_map(|node| nodes[node]));
        if let (true, Some(first)) = (moved.is_empty(), animated().next()) {
            find(
                "node",
                &theirs.rig.nodes[first].name,
                ours().filter(|it| !it.is_empty()),
            )?;
        }
        for (clip, Clip { name, .. }) in theirs.clips.iter().enumerate() {
            self.borrowed.push(Borrowed {
                name: format!("{prefix}{name}").into(),
                source: source.clone(),
                clip,
                nodes: nodes.clone(),
            });
        }
        Ok(moved)
    }

    pub(super) fn find(&self, name: &str) -> Result<usize, AnimationError> {
        let count = self.model.data().clips.len() + self.borrowed.len();
        find("animation", name, (0..count).map(|clip| self.name(clip)))
    }

    pub(super) fn name(&self, clip: usize) -> &str {
        self.lent(clip)
            .map_or_else(|| self.clip(clip).name.as_str(), |it| &it.name)
    }

    pub(super) fn seconds(&self, clip: usize) -> f32 {
        self.clip(clip).seconds
    }

    /// Replaces `pose` with an animation's.
    pub(super) fn sample(&self, clip: usize, time: f32, pose: &mut Pose) {
        let rig = &self.model.data().rig;
        pose.copy(&rig.rest);
        self.clip(clip).apply_to(time, rig, pose, self.homes(clip));
    }

    /// Where an animation puts one node within its parent, if it moves it.
    pub(super) fn translation(&self, clip: usize, node: usize, time: f32) -> Option<Vec3> {
        self.clip(clip)
            .translation(time, |theirs| self.homes(clip)(theirs) == Some(node))
    }

    fn homes(&self, clip: usize) -> impl Fn(usize) -> Option<usize> {
        let lent = self.lent(clip);
        move |node| lent.map_or(Some(node), |it| it.nodes[node])
    }

    fn lent(&self, clip: usize) -> Option<&Borrowed> {
        self.borrowed
            .get(clip.checked_sub(self.model.data().clips.len())?)
    }

    fn clip(&self, clip: usize) -> &Clip {
        match self.lent(clip) {
            Some(lent) => &lent.source.data().clips[lent.clip],
            None => &self.model.data().clips[clip],
        }
    }
}
