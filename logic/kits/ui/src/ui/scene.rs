//! Pages that are described in files, and follow both their files and the screen's orientation.

use std::collections::BTreeMap;

use tickreel_logic::Context;
use tickreel_logic::asset::{AssetError, AssetPath};
use tickreel_logic::kit::Followed;

use super::widget::Kind;
use super::{Orientation, Ui, Widget, WidgetId};

/// A scene file, read and checked.
#[derive(Clone, Debug)]
pub struct SceneData {
    pub(super) configs: Vec<(Option<Orientation>, Vec<Branch>)>,
}

#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub(super) widget: Widget,
    pub(super) children: Vec<Branch>,
}

pub(super) struct LoadedScene {
    page: WidgetId,
    file: Followed,
    data: SceneData,
    built_for: Orientation,
}

impl SceneData {
    /// The name of each widget of every `Config`, in order; empty for those that have none.
    pub fn names(&self) -> Vec<&str> {
        self.widgets()
            .into_iter()
            .map(|widget| widget.name.as_str())
            .collect()
    }

    fn widgets(&self) -> Vec<&Widget> {
        let mut open: Vec<_> = self
            .configs
            .iter()
            .flat_map(|(_, branches)| branches)
            .rev()
            .collect();
        std::iter::from_fn(|| {
            let branch = open.pop()?;
            open.extend(branch.children.iter().rev());
            Some(&branch.widget)
        })
        .collect()
    }

    /// Every `Config` for this orientation or for any; failing that, all that there are.
    fn branches(&self, orientation: Orientation) -> impl Iterator<Item = &Branch> {
        let suited = self.configs.iter().any(|(it, _)| *it == Some(orientation));
        self.configs
            .iter()
            .filter(move |(it, _)| !suited || it.is_none_or(|it| it == orientation))
            .flat_map(|(_, branches)| branches)
    }
}

impl Widget {
    /// Takes from `old` whatever the player or the game has changed since it was `authored`.
    fn keep_changes(&mut self, old: &Self, authored: &Self) {
        macro_rules! keep {
            ($($field:ident),*) => {$(
                if old.$field != authored.$field {
                    self.$field.clone_from(&old.$field);
                }
            )*};
        }
        keep!(value, hidden, disabled, color, caption, translated);
    }
}

impl Ui {
    /// Adds a page from a scene file. It is built anew when the file changes or the screen turns,
    /// and its named widgets keep their ids and values.
    pub fn read_scene(&mut self, cx: &mut Context, path: &str) -> Result<WidgetId, AssetError> {
        let data = cx.read(path)?;
        let path = AssetPath::new(path)?;
        let page = self.page();
        let scene = LoadedScene {
            page,
            file: Followed::new(cx, path),
            data,
            built_for: cx.orientation(),
        };
        self.build(&scene);
        self.scenes.push(scene);
        Ok(page)
    }

    pub(super) fn follow_scenes(&mut self, cx: &Context) {
        let mut scenes = std::mem::take(&mut self.scenes);
        for scene in &mut scenes {
            let mut stale =
                std::mem::replace(&mut scene.built_for, cx.orientation()) != cx.orientation();
            match scene.file.changed(cx) {
                Some(Ok(data)) => (scene.data, stale) = (data, true),
                Some(Err(error)) => log::warn!("not reloaded: {error}"),
                None => {}
            }
            if stale {
                self.build(scene);
            }
        }
        self.scenes = scenes;
    }

    fn build(&mut self, scene: &LoadedScene) {
        let mut named = BTreeMap::new();
        self.nodes[scene.page].children.clear();
        for (index, node) in self
            .nodes
            .iter_mut()
            .enumerate()
            .filter(|(_, node)| node.page == scene.page && node.depth > 0)
        {
            node.children.clear();
            node.opacity = 0.0;
            if node.widget.name.is_empty() {
                node.depth = 0;
                self.spare.push(WidgetId(index));
            } else {
                named.insert(node.widget.name.clone(), WidgetId(index));
            }
        }
        for branch in scene.data.branches(scene.built_for) {
            self.graft(scene.page, branch, &named);
        }
        // What only the other orientation has can be found and bound all the same.
        for widget in scene.data.widgets() {
            if !widget.name.is_empty() && self.named(scene.page, &widget.name).is_none() {
                let id = self.make(widget.clone(), Some(scene.page));
                self.nodes[id].authored = Some(Box::new(widget.clone()));
            }
        }
    }

    fn graft(&mut self, parent: WidgetId, branch: &Branch, named: &BTreeMap<String, WidgetId>) {
        let id = match named.get(&branch.widget.name) {
            Some(&id) => {
                let depth = self.nodes[parent].depth + 1;
                let node = &mut self.nodes[id];
                let old = std::mem::replace(&mut node.widget, branch.widget.clone());
                node.depth = depth;
                node.picture = None;
                node.translation = None;
                if (old.kind, &old.source) == (node.widget.kind, &node.widget.source) {
                    node.authored
                        .iter()
                        .for_each(|authored| node.widget.keep_changes(&old, authored));
                    node.start_animation();
                } else {
                    node.skeleton = None;
                    node.field = (node.widget.kind == Kind::Field).then(Box::default);
                }
                id
            }
            None => self.make(branch.widget.clone(), Some(parent)),
        };
        self.nodes[id].authored = Some(Box::new(branch.widget.clone()));
        self.nodes[parent].children.push(id);
        branch
            .children
            .iter()
            .for_each(|child| self.graft(id, child, named));
    }
}
