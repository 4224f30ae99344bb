//! A graph's animated nodes, and what hangs from their bones.

use tickreel_logic::math::Transform;

use super::{Graph, NodeId};
use crate::model::{AnimationError, Animator};
use crate::scene::Look;

impl Graph {
    /// The animator of a node that has one.
    pub fn animator_mut(&mut self, id: NodeId) -> Option<&mut Animator> {
        self.node(id)?;
        match &mut self.nodes[id.index as usize].look {
            Look::Animated(animator) => Some(animator),
            _ => None,
        }
    }

    /// Advances every node's animator. Call it before [`tick`](Self::tick).
    pub fn advance(&mut self, seconds: f32) {
        for &index in &self.animated {
            if let Look::Animated(animator) = &mut self.nodes[index as usize].look {
                animator.advance(seconds);
            }
        }
    }

    /// Adds a node that follows a bone of `parent`'s animator, such as a sword in a hand. Nothing is
    /// added if `parent` is gone or has no animator.
    pub fn attach(
        &mut self,
        parent: NodeId,
        bone: &str,
        look: impl Into<Look>,
        place: Transform,
    ) -> Result<Option<NodeId>, AnimationError> {
        let Some(bone) = self
            .animator_mut(parent)
            .map(|it| it.find_node(bone))
            .transpose()?
        else {
            return Ok(None);
        };
        let child = self.add_child(parent, look, place);
        Ok(child.inspect(|child| self.nodes[child.index as usize].bone = Some(bone)))
    }

    pub(super) fn note_look(&mut self, index: u32) {
        match self.nodes[index as usize].look {
            Look::Animated(_) => self.animated.insert(index),
            _ => self.animated.remove(&index),
        };
    }

    /// Marks as changed what bones have moved, and animators that have come to need more room.
    pub(super) fn follow_bones(&mut self) {
        for &index in &self.animated {
            let node = &mut self.nodes[index as usize];
            let is_free = matches!(&node.look, Look::Animated(it) if it.is_free());
            self.stack.extend(
                (std::mem::replace(&mut node.is_free, is_free) != is_free).then_some(index),
            );
            let children = self.nodes[index as usize].children.iter();
            self.stack
                .extend(children.filter(|&&child| self.nodes[child as usize].bone.is_some()));
        }
        while let Some(index) = self.stack.pop() {
            let generation = self.nodes[index as usize].generation;
            self.change(NodeId { index, generation }, |_| ());
        }
    }
}
