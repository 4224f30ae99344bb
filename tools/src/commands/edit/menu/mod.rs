//! Editing menus in scene XML.

mod dragging;
mod panels;
mod preview;

use anyhow::{Context as _, Result, ensure};
use egui::Ui;
use tickreel::asset::{AssetPath, Files};
use tickreel::prelude::*;
use tickreel::ui::SceneData;

use self::dragging::Drag;
use self::preview::Preview;
use super::documents::Documents;
use super::gesture::{FlatView, Gesture};
use super::toolset::{Order, Overlay, Toolset};
use super::tree::{Node, Tree};

pub(super) const FRESH: &str = "<Scene version=\"1\">\n  <Config/>\n</Scene>\n";
const WIDGETS: [&str; 11] = [
    "Layout", "Panel", "Label", "Button", "Toggle", "Slider", "Progress", "List", "Field", "Image",
    "Skeleton",
];

#[derive(Default)]
pub(super) struct MenuTools {
    tree: Tree,
    preview: Preview,
    flat_view: FlatView,
    /// Places among the rows.
    chosen: Vec<usize>,
    grip: Option<Drag>,
}

/// A `Config` or a widget.
struct Row<'a> {
    node: &'a Node,
    parent: Option<usize>,
    depth: usize,
}

/// Each comes after its parent.
fn rows(tree: &Tree) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    let mut open = Vec::from_iter(tree.root.all(["Config"; 2]).rev().map(|node| Row {
        node,
        parent: None,
        depth: 0,
    }));
    while let Some(row) = open.pop() {
        let children = row.node.children.iter().filter(|it| is_widget(it)).rev();
        open.extend(children.map(|node| Row {
            node,
            parent: Some(rows.len()),
            depth: row.depth + 1,
        }));
        rows.push(row);
    }
    rows
}

fn is_widget(node: &Node) -> bool {
    WIDGETS.iter().any(|it| it.eq_ignore_ascii_case(&node.name))
}

impl MenuTools {
    /// The chosen widgets that are not inside another chosen one, with their places.
    fn outermost(&self) -> Vec<(usize, &Node)> {
        let rows = rows(&self.tree);
        let is_chosen = |index: &usize| self.chosen.contains(index) && rows[*index].depth > 0;
        let is_inside = |index: usize| {
            std::iter::successors(rows[index].parent, |&it| rows[it].parent)
                .any(|it| is_chosen(&it))
        };
        (0..rows.len())
            .filter(|it| is_chosen(it) && !is_inside(*it))
            .map(|it| (it, rows[it].node))
            .collect()
    }

    /// Adds widgets to what is chosen if that is for holding them, and otherwise beside it.
    fn add(&mut self, documents: &mut Documents, new: &[String], beside: bool) -> Result<()> {
        let rows = rows(&self.tree);
        let index = self.chosen.first().copied().unwrap_or(0);
        let row = rows.get(index).context("the scene has no `Config`")?;
        let holds = !beside
            && WIDGETS[..2]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(&row.node.name));
        let parent = rows[if holds {
            index
        } else {
            row.parent.unwrap_or(index)
        }]
        .node;
        self.chosen = vec![
            rows.iter()
                .filter(|it| it.node.span.start < parent.span.end)
                .count(),
        ];
        self.tree.commit(
            documents,
            &documents.main.clone(),
            vec![self.tree.append(parent, "", new)],
        )
    }
}

impl Toolset for MenuTools {
    fn check(&self, files: &mut Files<'_>, path: &AssetPath) -> Result<()> {
        Ok(files.load::<SceneData>(path).map(drop)?)
    }

    fn load(&mut self, cx: &mut Context, documents: &mut Documents) -> Result<()> {
        self.check(&mut Files::new(&documents.source()), &documents.main)?;
        self.tree = Tree::open(documents, &documents.main.clone())?;
        let count = rows(&self.tree).len();
        self.chosen.retain(|&index| index < count);
        self.preview.load(cx, documents, &self.tree)
    }

    fn tools(&mut self, ui: &mut Ui, documents: &mut Documents) -> Result<()> {
        if self.preview.controls(ui) {
            self.flat_view = FlatView::default();
        }
        ui.separator();
        self.widget_tree(ui, documents)
    }

    fn properties(&mut self, ui: &mut Ui, documents: &mut Documents) -> Result<()> {
        self.widget_properties(ui, documents)
    }

    fn work(
        &mut self,
        cx: &mut Context,
        gesture: &Gesture,
        overlay: &Overlay,
        documents: &mut Documents,
    ) -> Result<()> {
        self.preview.tick(cx)?;
        self.flat_view.steer(gesture, self.preview.screen());
        self.drag(gesture, overlay, documents)
    }

    fn obey(&mut self, order: Order, documents: &mut Documents) -> Result<()> {
        let mut splices = Vec::new();
        match order {
            Order::SelectAll => self.chosen = (0..rows(&self.tree).len()).collect(),
            Order::Deselect => self.chosen.clear(),
            Order::Nudge(by) => {
                splices.extend(self.outermost().into_iter().flat_map(|(index, node)| {
                    self.set_pair(
                        index,
                        node,
                        dragging::POSITION,
                        self.position(index, node) + by,
                    )
                }))
            }
            Order::Delete => {
                splices.extend(
                    self.outermost()
                        .into_iter()
                        .map(|it| self.tree.remove(it.1)),
                );
                self.chosen.clear();
            }
            Order::Paste(text) => {
                let mut new = self.tree.pasted(&text);
                new.retain(|it| is_widget(&it.root));
                ensure!(!new.is_empty(), "there are no widgets to add");
                // A page cannot have two widgets of one name.
                let taken = |name: &str| {
                    rows(&self.tree)
                        .iter()
                        .any(|it| it.node.get("name") == Some(name))
                };
                let renamed = new.iter().map(|tree| {
                    let mut open = vec![&tree.root];
                    let all =
                        std::iter::from_fn(|| open.pop().inspect(|it| open.extend(&it.children)));
                    tree.spliced(all.filter_map(|node| {
                        let name = node.get("name").filter(|it| taken(it))?;
                        let free = (2..)
                            .map(|number| format!("{name}-{number}"))
                            .find(|it| !taken(it))?;
                        Some(tree.set(node, "name", &free.as_str().into()))
                    }))
                });
                return self.add(
                    documents,
                    &Vec::from_iter(renamed),
                    !self.copy().is_empty() && self.copy() == text,
                );
            }
        }
        self.tree
            .commit(documents, &documents.main.clone(), splices)
    }

    fn copy(&self) -> String {
        self.tree
            .copied(self.outermost().into_iter().map(|it| it.1))
    }

    fn draw(&self, frame: &mut Frame, area: Rect) {
        self.preview.draw(frame, area, self.flat_view.camera());
    }

    fn hint(&self) -> &'static str {
        "Drag a widget to move it, its corner to size it, and the green dot to anchor it. The right button pans and the wheel zooms."
    }
}
