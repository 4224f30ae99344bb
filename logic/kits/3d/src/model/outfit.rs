//! What one copy of a model hides and changes as it is drawn.

use tickreel_logic::draw::{Color, Material};

use super::ModelData;

#[derive(Clone)]
pub(super) struct Outfit {
    pub(super) tint: Color,
    /// In place of the model's, unless there are none.
    pub(super) materials: Vec<Material>,
    /// Whether nodes may move that the model's file leaves still.
    pub(super) moves_freely: bool,
    /// The nodes that have been hidden, and for each node whether it is one of them or under one.
    hidden: Vec<usize>,
    unseen: Vec<bool>,
    /// Whether any of those is skinned, and so may share a draw with others.
    pub(super) hides_skin: bool,
}

impl Outfit {
    pub(super) const PLAIN: Self = Self {
        tint: Color::WHITE,
        materials: Vec::new(),
        moves_freely: false,
        hidden: Vec::new(),
        unseen: Vec::new(),
        hides_skin: false,
    };

    pub(super) fn shows(&self, node: usize) -> bool {
        self.unseen.get(node) != Some(&true)
    }

    pub(super) fn set_visible(&mut self, data: &ModelData, node: usize, visible: bool) {
        if self.hidden.contains(&node) == visible {
            self.hidden.retain(|&it| it != node);
            self.hidden.extend((!visible).then_some(node));
            self.unseen = data.rig.under(|node| self.hidden.contains(&node));
            self.hides_skin = data
                .parts
                .iter()
                .any(|it| data.is_plain_skin(it) && !self.shows(it.node));
        }
    }
}
