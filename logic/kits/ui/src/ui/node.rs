//! Widgets as they stand in an interface, by their ids.

use std::ops::{Index, IndexMut};

use tickreel_kit2d::skeleton::Skeleton;
use tickreel_logic::math::{Rect, Vec2};
use tickreel_logic::resource::Texture;
use tickreel_logic::text::{Text, TextStyle};

use super::Widget;
use super::field::Field;
use super::list::Rows;
use super::widget::WidgetKind;

/// Names a widget or a page of the [`Ui`](super::Ui) that gave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WidgetId(pub(super) usize);

pub(super) struct Node {
    pub(super) widget: Widget,
    /// What its scene said, by which later changes are told from the file's.
    pub(super) authored: Option<Box<Widget>>,
    pub(super) children: Vec<WidgetId>,
    pub(super) page: WidgetId,
    pub(super) depth: usize,
    pub(super) text: Text,
    /// The caption in the language of the moment, once looked up.
    pub(super) translation: Option<String>,
    pub(super) picture: Option<(Texture, Vec2)>,
    pub(super) skeleton: Option<Box<Skeleton>>,
    pub(super) field: Option<Box<Field>>,
    pub(super) rows: Rows,
    /// What it measured, before any scale.
    pub(super) size: Vec2,
    pub(super) area: Rect,
    pub(super) opacity: f32,
    /// Whether it and all that hold it are enabled.
    pub(super) live: bool,
    /// Where it glides from.
    pub(super) origin: Option<Rect>,
    /// Set on a leaving page, when its namesake has taken over.
    pub(super) replaced: bool,
    /// A toggle's knob, on its way to the value.
    pub(super) eased: f32,
    /// For a page: what has the focus.
    pub(super) focus: Option<WidgetId>,
}

tickreel_logic::brief_debug!(Node, |it|
    kind: it.widget.kind,
    name: it.widget.name,
    text: it.field.as_ref().map_or(&it.widget.caption, |field| &field.value),
    value: it.widget.value,
    hidden: it.widget.hidden,
);

impl Node {
    pub(super) fn start_animation(&mut self) {
        if let (Some(skeleton), Some(name)) = (&mut self.skeleton, &self.widget.animation)
            && skeleton.playing() != Some(name)
            && let Err(error) = skeleton.play(name)
        {
            log::warn!("{error}");
        }
    }
}

/// Every widget of every page.
#[derive(Default)]
pub(super) struct Nodes {
    pub(super) all: Vec<Node>,
    /// Ids that a scene has given back.
    pub(super) spare: Vec<WidgetId>,
}

impl Nodes {
    pub(super) fn named(&self, page: WidgetId, name: &str) -> Option<WidgetId> {
        self.all
            .iter()
            .position(|node| node.page == page && !name.is_empty() && node.widget.name == name)
            .map(WidgetId)
    }

    pub(super) fn make(&mut self, widget: Widget, parent: Option<WidgetId>) -> WidgetId {
        let id = self.spare.pop().unwrap_or(WidgetId(self.all.len()));
        let node = Node {
            authored: None,
            children: Vec::new(),
            page: parent.map_or(id, |parent| self[parent].page),
            depth: parent.map_or(0, |parent| self[parent].depth + 1),
            text: Text::new("", &TextStyle::new(0.0)),
            translation: None,
            picture: None,
            skeleton: None,
            field: (widget.kind == WidgetKind::Field).then(Box::default),
            rows: Rows::default(),
            size: Vec2::ZERO,
            area: Rect::default(),
            opacity: 0.0,
            live: false,
            origin: None,
            replaced: false,
            eased: widget.value,
            focus: None,
            widget,
        };
        match self.all.get_mut(id.0) {
            Some(spare) => *spare = node,
            None => self.all.push(node),
        }
        id
    }
}

impl Index<WidgetId> for Nodes {
    type Output = Node;

    fn index(&self, id: WidgetId) -> &Node {
        &self.all[id.0]
    }
}

impl IndexMut<WidgetId> for Nodes {
    fn index_mut(&mut self, id: WidgetId) -> &mut Node {
        &mut self.all[id.0]
    }
}
