//! Pages that are described in files, and follow both their files and the screen's orientation.

use std::collections::BTreeMap;

use tickreel_logic::Context;
use tickreel_logic::asset::{AssetError, AssetPath};
use tickreel_logic::kit::Followed;

use super::scene_data::{Branch, LoadedScene};
use super::widget::WidgetKind;
use super::{Ui, Widget, WidgetId};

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

    pub(super) fn build(&mut self, scene: &LoadedScene) {
        let mut named = BTreeMap::new();
        self.nodes[scene.page].children.clear();
        for (index, node) in self
            .nodes
            .all
            .iter_mut()
            .enumerate()
            .filter(|(_, node)| node.page == scene.page && node.depth > 0)
        {
            node.children.clear();
            node.opacity = 0.0;
            if node.widget.name.is_empty() {
                node.depth = 0;
                self.nodes.spare.push(WidgetId(index));
            } else {
                named.insert(node.widget.name.clone(), WidgetId(index));
            }
        }
        for branch in scene.data.branches(scene.built_for) {
            self.add_branch(scene.page, branch, &named);
        }
        // What only the other orientation has can be found and bound all the same.
        for widget in scene.data.widgets() {
            if !widget.name.is_empty() && self.nodes.named(scene.page, &widget.name).is_none() {
                let id = self.nodes.make(widget.clone(), Some(scene.page));
                self.nodes[id].authored = Some(Box::new(widget.clone()));
            }
        }
    }

    fn add_branch(
        &mut self,
        parent: WidgetId,
        branch: &Branch,
        named: &BTreeMap<String, WidgetId>,
    ) {
        let id = match named.get(&branch.widget.name) {
            Some(&id) => {
                let depth = self.nodes[parent].depth + 1;
                let node = &mut self.nodes[id];
                let old = std::mem::replace(&mut node.widget, branch.widget.clone());
                node.depth = depth;
                node.picture = None;
                node.translation = None;
                if (old.kind, &old.source) == (node.widget.kind, &node.widget.source) {
                    if let Some(authored) = &node.authored {
                        node.widget.keep_changes(&old, authored);
                    }
                    node.start_animation();
                } else {
                    node.skeleton = None;
                    node.field = (node.widget.kind == WidgetKind::Field).then(Box::default);
                }
                id
            }
            None => self.nodes.make(branch.widget.clone(), Some(parent)),
        };
        self.nodes[id].authored = Some(Box::new(branch.widget.clone()));
        self.nodes[parent].children.push(id);
        for child in &branch.children {
            self.add_branch(id, child, named);
        }
    }
}
