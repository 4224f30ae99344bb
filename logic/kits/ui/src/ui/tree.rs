//! The tree of widgets, its pages and its course through a tick.

use tickreel_logic::Context;
use tickreel_logic::math::Vec2;

use super::input::InputState;
use super::language::Language;
use super::layers::Layers;
use super::node::Nodes;
use super::pictures::Pictures;
use super::scene_data::LoadedScene;
use super::viewport::Viewport;
use super::{Length, Theme, Widget, WidgetId};

/// How deeply widgets may nest.
const MAX_DEPTH: usize = 64;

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

/// A user interface: pages of widgets, of which one shows at a time, under any dialogs.
///
/// ```
/// # use tickreel_kitui::ui::*;
/// # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/menus"));
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let mut ui = Ui::new();
/// let title = ui.read_scene(cx, "title.xml")?;
/// ui.show(title);
///
/// ui.tick(cx); // In each tick
/// # tickreel_logic::kit::test_frame(cx, |frame| {
/// ui.draw(frame);
/// # })?;
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Default)]
pub struct Ui {
    pub(super) nodes: Nodes,
    pub(super) layers: Layers,
    pub(super) scenes: Vec<LoadedScene>,
    pub(super) theme: Theme,
    pub(super) viewport: Viewport,
    pub(super) language: Language,
    pub(super) pictures: Pictures,
    pub(super) input: InputState,
    pub(super) events: Vec<UiEvent>,
}

tickreel_logic::brief_debug!(Ui, |it|
    current: it.current(),
    focused: it.focused(),
    widgets: it.nodes.all,
);

impl Ui {
    /// An empty one, whose units are the stage's.
    pub fn new() -> Self {
        Self::default()
    }

    /// Scaled so that a screen of `size` units just fits, turned if the real one is.
    pub fn reference(mut self, size: Vec2) -> Self {
        self.viewport.reference = Some(size.max(Vec2::ONE));
        self
    }

    /// The look of all its widgets.
    pub fn theme_mut(&mut self) -> &mut Theme {
        &mut self.theme
    }

    /// Adds an empty page, which covers the safe area. Any page can serve as a dialog.
    pub fn page(&mut self) -> WidgetId {
        self.nodes.make(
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
        let id = self.nodes.make(widget, Some(parent));
        self.nodes[parent].children.push(id);
        id
    }

    /// A page's widget of this name. In a scene, the answer outlasts reloads and turns of the screen.
    pub fn find(&self, page: WidgetId, name: &str) -> Result<WidgetId, UiError> {
        self.nodes
            .named(page, name)
            .ok_or_else(|| UiError(name.into()))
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
        self.layers.hide_all();
    }

    /// Opens a page as a dialog. Until it is closed, nothing under it gets input, nor does the game.
    pub fn open(&mut self, dialog: WidgetId) {
        self.raise(dialog, true);
        self.nodes[dialog].focus = None;
    }

    /// Closes the top dialog, and returns it.
    pub fn close(&mut self) -> Option<WidgetId> {
        self.layers.close_dialog()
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
        self.begin_tick(cx);
        self.work_pointers(cx);
        self.work_keys(cx);
        self.ask_for_keyboard(cx);
        self.end_tick(cx.dt());
    }

    pub(super) fn begin_tick(&mut self, cx: &mut Context) {
        self.events.clear();
        self.follow_scenes(cx);
        self.layers.advance(cx.dt());
        self.lay_out(cx);
    }

    pub(super) fn end_tick(&mut self, dt: f32) {
        for layer in 0..self.layers.len() {
            self.animate(self.layers[layer].page, dt);
        }
    }

    /// Lays everything out, as `tick` does. Call it after later changes that must show in this
    /// very tick rather than the next.
    pub fn lay_out(&mut self, cx: &mut Context) {
        self.viewport.fit(cx);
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

    fn raise(&mut self, page: WidgetId, modal: bool) {
        self.layers.raise(page, modal);
        for node in self.nodes.all.iter_mut().filter(|node| node.page == page) {
            node.origin = None;
            node.replaced = false;
            node.opacity = 0.0;
        }
    }

    fn carry_over(&mut self, from: WidgetId, to: WidgetId) {
        for new in (0..self.nodes.all.len()).map(WidgetId) {
            if self.nodes[new].page == to
                && self.nodes[new].widget.persistent
                && let Some(old) = self.nodes.named(from, &self.nodes[new].widget.name)
                && self.nodes[old].opacity > 0.0
                && let Ok([old, new]) = self.nodes.all.get_disjoint_mut([old.0, new.0])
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
        if let Some(field) = &mut node.field {
            field.idle = (field.idle + dt) % 1.0;
        }
        if let Some(skeleton) = &mut node.skeleton {
            skeleton.advance(dt);
        }
        for index in 0..node.children.len() {
            self.animate(self.nodes[id].children[index], dt);
        }
    }
}
