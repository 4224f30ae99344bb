//! The tree of widgets, its pages and its course through a tick.

use std::fmt;

use tickreel_kit2d::skeleton::Skeleton;
use tickreel_logic::Context;
use tickreel_logic::math::{Rect, Vec2};
use tickreel_logic::resource::Texture;
use tickreel_logic::text::{Text, TextStyle};

use super::field::Field;
use super::keys::Repeat;
use super::list::Rows;
use super::pictures::Pictures;
use super::pointers::Hold;
use super::scene::LoadedScene;
use super::widget::Kind;
use super::{Length, Orientation, Theme, Widget};

/// How deeply widgets may nest.
const MAX_DEPTH: usize = 64;

/// Names a widget or a page of the [`Ui`] that gave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WidgetId(pub(super) usize);

/// Something that the player did in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UiEvent {
    /// A button or toggle was pressed and let go, or a field was confirmed.
    Clicked(WidgetId),
    /// A toggle, slider or field has a new value.
    Changed(WidgetId),
    /// A row of a list was tapped or confirmed.
    Chose(WidgetId, usize),
    /// Escape or the gamepad's east button was pressed on this page or dialog.
    Back(WidgetId),
}

/// A widget that was asked for by a name that none has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the page has no widget named `{0}`")]
pub struct UiError(String);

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

/// A page on screen.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub(super) page: WidgetId,
    /// Seconds since it began to arrive or leave.
    pub(super) clock: f32,
    pub(super) leaving: bool,
    pub(super) modal: bool,
}

/// A user interface: pages of widgets, of which one shows at a time, under any dialogs.
#[derive(Default)]
pub struct Ui {
    pub(super) nodes: Vec<Node>,
    pub(super) theme: Theme,
    /// From the bottom up.
    pub(super) layers: Vec<Layer>,
    pub(super) events: Vec<UiEvent>,
    /// The top layer's controls and plates that show, in the order drawn.
    pub(super) targets: Vec<WidgetId>,
    pub(super) holds: Vec<Hold>,
    pub(super) mouse: Option<Vec2>,
    pub(super) repeat: Repeat,
    /// The field that the keyboard was asked for, and where.
    pub(super) typing: Option<(WidgetId, Rect)>,
    pub(super) pictures: Pictures,
    pub(super) scenes: Vec<LoadedScene>,
    pub(super) spare: Vec<WidgetId>,
    #[cfg(feature = "locale")]
    pub(super) locale: Option<crate::locale::Locale>,
    /// The language that captions and images are in.
    #[cfg(feature = "locale")]
    pub(super) language: String,
    pub(super) mirrored: bool,
    reference: Option<Vec2>,
    /// Units of the stage for each of ours.
    pub(super) scale: f32,
    pub(super) screen: Vec2,
    pub(super) safe: Rect,
}

impl fmt::Debug for Ui {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ui")
            .field("current", &self.current())
            .finish_non_exhaustive()
    }
}

impl Ui {
    /// An empty one, whose units are the stage's.
    pub fn new() -> Self {
        Self::default()
    }

    /// Scaled so that a screen of `size` units just fits, turned if the real one is.
    pub fn reference(self, size: Vec2) -> Self {
        Self {
            reference: Some(size.max(Vec2::ONE)),
            ..self
        }
    }

    /// The look of all its widgets.
    pub fn theme_mut(&mut self) -> &mut Theme {
        &mut self.theme
    }

    /// Adds an empty page, which covers the safe area. Any page can serve as a dialog.
    pub fn page(&mut self) -> WidgetId {
        self.make(
            Widget::group().width(Length::Fill).height(Length::Fill),
            None,
        )
    }

    /// Adds a widget to a page or to another widget.
    ///
    /// # Panics
    /// If widgets would nest more than 64 deep.
    pub fn add(&mut self, parent: WidgetId, widget: Widget) -> WidgetId {
        assert!(
            self.nodes[parent].depth < MAX_DEPTH,
            "widgets nest more than {MAX_DEPTH} deep"
        );
        let id = self.make(widget, Some(parent));
        self.nodes[parent].children.push(id);
        id
    }

    /// A page's widget of this name. In a scene, the answer outlasts reloads and turns of the screen.
    pub fn find(&self, page: WidgetId, name: &str) -> Result<WidgetId, UiError> {
        self.named(page, name).ok_or_else(|| UiError(name.into()))
    }

    /// Shows a page in place of the last, and closes all dialogs.
    pub fn show(&mut self, page: WidgetId) {
        let old = self.current();
        if old == Some(page) {
            while self.close().is_some() {}
            return;
        }
        self.hide();
        self.raise(page, false);
        if let Some(old) = old {
            self.carry_over(old, page);
        }
    }

    /// Shows no page.
    pub fn hide(&mut self) {
        self.layers.retain(|layer| !layer.leaving);
        self.layers
            .iter_mut()
            .for_each(|layer| (layer.leaving, layer.clock) = (true, 0.0));
    }

    /// Opens a page as a dialog. Until it is closed, nothing under it gets input, nor does the game.
    pub fn open(&mut self, dialog: WidgetId) {
        self.raise(dialog, true);
        self.nodes[dialog].focus = None;
    }

    /// Closes the top dialog, and returns it.
    pub fn close(&mut self) -> Option<WidgetId> {
        let layer = self
            .layers
            .iter_mut()
            .rfind(|layer| layer.modal && !layer.leaving)?;
        layer.leaving = true;
        layer.clock = 0.0;
        Some(layer.page)
    }

    /// The page that shows, under any dialogs.
    pub fn current(&self) -> Option<WidgetId> {
        self.layers
            .iter()
            .find(|layer| !layer.leaving && !layer.modal)
            .map(|layer| layer.page)
    }

    /// Takes this tick's input, and hides from the game what it has used.
    pub fn tick(&mut self, cx: &mut Context) {
        self.events.clear();
        self.follow_scenes(cx);
        self.layers
            .iter_mut()
            .for_each(|layer| layer.clock = (layer.clock + cx.dt()).min(1e4));
        self.lay_out(cx);
        self.work_pointers(cx);
        self.work_keys(cx);
        self.ask_for_keyboard(cx);
        for layer in 0..self.layers.len() {
            self.animate(self.layers[layer].page, cx.dt());
        }
    }

    /// Lays everything out, as `tick` does. Call it after later changes that must show in this
    /// very tick rather than the next.
    pub fn lay_out(&mut self, cx: &mut Context) {
        let portrait = cx.orientation() == Orientation::Portrait;
        let turned = |size: Vec2| {
            if (size.x < size.y) == portrait {
                size
            } else {
                Vec2::new(size.y, size.x)
            }
        };
        let safe = cx.safe_area();
        self.scale = self.reference.map_or(1.0, |size| {
            (safe.size() / turned(size)).min_element().max(1e-3)
        });
        self.screen = cx.size() / self.scale;
        self.safe = Rect {
            min: safe.min / self.scale,
            max: safe.max / self.scale,
        };
        self.follow_display(cx);
        self.arrange_layers(cx);
    }

    /// What the player did in this tick.
    pub fn events(&self) -> &[UiEvent] {
        &self.events
    }

    /// Whether a button or toggle was clicked, or a field confirmed, in this tick.
    pub fn clicked(&self, id: WidgetId) -> bool {
        self.events.contains(&UiEvent::Clicked(id))
    }

    /// Whether the player changed a widget's value in this tick.
    pub fn changed(&self, id: WidgetId) -> bool {
        self.events.contains(&UiEvent::Changed(id))
    }

    /// The layer that takes input.
    pub(super) fn top(&self) -> Option<Layer> {
        self.layers.iter().rfind(|layer| !layer.leaving).copied()
    }

    pub(super) fn named(&self, page: WidgetId, name: &str) -> Option<WidgetId> {
        self.nodes
            .iter()
            .position(|node| node.page == page && !name.is_empty() && node.widget.name == name)
            .map(WidgetId)
    }

    pub(super) fn make(&mut self, widget: Widget, parent: Option<WidgetId>) -> WidgetId {
        let id = self.spare.pop().unwrap_or(WidgetId(self.nodes.len()));
        let node = Node {
            authored: None,
            children: Vec::new(),
            page: parent.map_or(id, |parent| self.nodes[parent].page),
            depth: parent.map_or(0, |parent| self.nodes[parent].depth + 1),
            text: Text::new("", &TextStyle::new(0.0)),
            translation: None,
            picture: None,
            skeleton: None,
            field: (widget.kind == Kind::Field).then(Box::default),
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
        match self.nodes.get_mut(id.0) {
            Some(spare) => *spare = node,
            None => self.nodes.push(node),
        }
        id
    }

    fn raise(&mut self, page: WidgetId, modal: bool) {
        self.layers.retain(|layer| layer.page != page);
        self.layers.push(Layer {
            page,
            clock: 0.0,
            leaving: false,
            modal,
        });
        for node in self.nodes.iter_mut().filter(|node| node.page == page) {
            node.origin = None;
            node.replaced = false;
            node.opacity = 0.0;
        }
    }

    fn carry_over(&mut self, from: WidgetId, to: WidgetId) {
        for new in (0..self.nodes.len()).map(WidgetId) {
            if self.nodes[new].page == to
                && self.nodes[new].widget.persistent
                && let Some(old) = self.named(from, &self.nodes[new].widget.name)
                && self.nodes[old].opacity > 0.0
                && let Ok([old, new]) = self.nodes.get_disjoint_mut([old.0, new.0])
            {
                // Until the next layout, the new one stands in at the old one's place.
                old.replaced = true;
                new.origin = Some(old.area);
                new.area = old.area;
                new.opacity = old.opacity;
                if (old.widget.kind, &old.widget.source) == (new.widget.kind, &new.widget.source) {
                    new.widget.value = old.widget.value;
                    new.eased = old.eased;
                    new.skeleton = old.skeleton.clone();
                    new.field = old.field.clone();
                    new.start_animation();
                }
            }
        }
    }

    fn animate(&mut self, id: WidgetId, dt: f32) {
        let node = &mut self.nodes[id];
        node.eased = tickreel_logic::math::approach(node.eased, node.widget.value, dt * 8.0);
        node.rows.coast(dt);
        node.field
            .iter_mut()
            .for_each(|field| field.idle = (field.idle + dt) % 1.0);
        node.skeleton
            .iter_mut()
            .for_each(|skeleton| skeleton.advance(dt));
        for index in 0..node.children.len() {
            self.animate(self.nodes[id].children[index], dt);
        }
    }
}

impl std::ops::Index<WidgetId> for Vec<Node> {
    type Output = Node;

    fn index(&self, id: WidgetId) -> &Node {
        &self[id.0]
    }
}

impl std::ops::IndexMut<WidgetId> for Vec<Node> {
    fn index_mut(&mut self, id: WidgetId) -> &mut Node {
        &mut self[id.0]
    }
}
