//! Placing, choosing and moving a map's objects.

use anyhow::{Context, Result};
use egui::Ui;
use tickreel::prelude::*;
use tickreel::tiles::{LayerKind, Object, Orientation};

use super::painting::gid;
use super::properties::{class_key, custom};
use super::{MapTools, layers};
use crate::commands::edit::documents::Documents;
use crate::commands::edit::fields::{self, Kind, attributes};
use crate::commands::edit::gesture::Gesture;
use crate::commands::edit::toolset::{CHOSEN, Order, Overlay, PLAIN, between, pick};
use crate::commands::edit::tree::{Node, Splice, Tree, Value};

/// An object's layer, and its place among that layer's in the file.
type Place = (usize, usize);

#[derive(Clone, Debug, Default, PartialEq)]
enum Tool {
    #[default]
    Select,
    Point,
    Rectangle,
    Tile,
    Template(String),
}

#[derive(Default)]
pub(super) struct Objects {
    pub(super) chosen: Vec<Place>,
    tool: Tool,
    /// What new objects are given.
    class: String,
    /// Whether the drag that is under way moves the chosen ones.
    is_moving: bool,
}

/// An object as it is written and as it was loaded, with its box in the world.
struct Found<'a> {
    place: Place,
    node: &'a Node,
    object: &'a Object,
    bounds: Rect,
}

fn position(node: &Node) -> Vec2 {
    ["x", "y"]
        .map(|key| node.number(key).unwrap_or(0.0) as f32)
        .into()
}

fn moved(tree: &Tree, node: &Node, by: Vec2) -> impl Iterator<Item = Splice> {
    let axes = ["x", "y"]
        .into_iter()
        .zip(by.to_array())
        .filter(|it| it.1 != 0.0);
    axes.map(|(key, by)| {
        tree.set(
            node,
            key,
            &(node.number(key).unwrap_or(0.0) + f64::from(by)).into(),
        )
    })
}

impl MapTools {
    fn found(&self) -> Vec<Found<'_>> {
        let loaded = self.map.iter().flat_map(|it| it.layers());
        let mut found = Vec::new();
        for (index, (node, (_, layer))) in
            layers::all(&self.tree).into_iter().zip(loaded).enumerate()
        {
            let mut by_id = std::collections::BTreeMap::<_, Vec<_>>::new();
            layer
                .objects()
                .iter()
                .for_each(|it| by_id.entry(it.id).or_default().push(it));
            for (number, node) in node.all(["object", "objects"]).enumerate() {
                // Old files give no ids.
                let alike = by_id
                    .get(&(node.number("id").unwrap_or(0.0) as u32))
                    .into_iter()
                    .flatten();
                let distance = |it: &Object| self.to_file(it.position).distance(position(node));
                if let Some(&object) = alike.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                    found.push(Found {
                        place: (index, number),
                        node,
                        object,
                        bounds: object.bounds.moved(layer.offset),
                    });
                }
            }
        }
        found
    }

    fn chosen(&self) -> impl Iterator<Item = Found<'_>> {
        self.found()
            .into_iter()
            .filter(|it| self.objects.chosen.contains(&it.place))
    }

    /// An isometric map's file measures along its two slanted axes.
    fn to_file(&self, point: Vec2) -> Vec2 {
        match self
            .map
            .as_ref()
            .map(|it| it.grid())
            .filter(|it| it.orientation() == Orientation::Isometric)
        {
            Some(grid) => {
                let cells =
                    point / grid.cell_size().as_vec2() - Vec2::X * grid.size().y as f32 / 2.0;
                vec2(cells.y + cells.x, cells.y - cells.x) * grid.cell_size().y as f32
            }
            None => point,
        }
    }

    pub(super) fn object_tools(&mut self, ui: &mut Ui, documents: &Documents) {
        let Objects { tool, class, .. } = &mut self.objects;
        ui.horizontal_wrapped(|ui| {
            for other in [Tool::Select, Tool::Point, Tool::Rectangle, Tool::Tile] {
                ui.selectable_value(tool, other.clone(), format!("{other:?}"));
            }
        });
        ui.add(egui::TextEdit::singleline(class).hint_text("class of new objects"));
        let title = if let Tool::Template(file) = tool {
            file.clone()
        } else {
            "Place a template".into()
        };
        if let Some(file) = fields::menu(ui, &title, || documents.nearby(&[".tx", ".tj"])) {
            *tool = Tool::Template(file);
        }
    }

    pub(super) fn object_properties(
        &mut self,
        ui: &mut Ui,
        documents: &mut Documents,
    ) -> Result<()> {
        let Some(Found { node, object, .. }) = self.chosen().next() else {
            return Ok(());
        };
        ui.strong(format!(
            "Object {} {}",
            object.id,
            node.get("template").unwrap_or_default()
        ));
        let size = object.bounds.size();
        let rows = [
            ("name", Kind::Text),
            (class_key(node), Kind::Text),
            ("x", Kind::Number(0.0)),
            ("y", Kind::Number(0.0)),
            ("width", Kind::Number(size.x.into())),
            ("height", Kind::Number(size.y.into())),
            ("rotation", Kind::Number(0.0)),
            ("visible", Kind::Flag(true)),
        ];
        let mut splices = attributes(ui, &self.tree, node, &rows);
        splices.extend(custom(ui, &self.tree, node, &object.properties));
        self.tree
            .commit(documents, &documents.main.clone(), splices)
    }

    pub(super) fn mark_objects(&self, overlay: &Overlay) {
        for Found {
            place,
            object,
            bounds,
            ..
        } in self.found()
        {
            let color = if self.objects.chosen.contains(&place) {
                CHOSEN
            } else {
                PLAIN
            };
            let area = self.flat_view.show(bounds);
            if bounds.size() == Vec2::ZERO {
                overlay.dot(area.min, 4.0, color);
            } else {
                overlay.outline(area, color);
            }
            overlay.label(
                area.min + vec2(4.0, -2.0),
                if object.name.is_empty() {
                    &object.class
                } else {
                    &object.name
                },
                color,
            );
        }
    }

    pub(super) fn move_objects(
        &mut self,
        gesture: &Gesture,
        overlay: &Overlay,
        documents: &mut Documents,
    ) -> Result<()> {
        let Some((map, (.., offset))) = self.map.as_ref().zip(self.current()) else {
            return Ok(());
        };
        let step = map.grid().cell_size().as_vec2() / 2.0;
        let snap = |at: Vec2| vec2(gesture.snap(at.x, step.x), gesture.snap(at.y, step.y)).round();
        let [from, to] = [gesture.start, gesture.at].map(|at| self.flat_view.to_world(at));
        if self.objects.tool == Tool::Select && gesture.pressed {
            let under = self
                .found()
                .into_iter()
                .filter(|it| it.bounds.grown(6.0 / self.flat_view.zoom).contains(from));
            let smallest = under
                .min_by(|a, b| {
                    a.bounds
                        .size()
                        .length()
                        .total_cmp(&b.bounds.size().length())
                })
                .map(|it| it.place);
            self.objects.is_moving = smallest.is_some();
            self.layer = smallest.map_or(self.layer, |it| it.0);
            pick(&mut self.objects.chosen, smallest, gesture.shift);
        }
        let is_moving = self.objects.tool == Tool::Select && self.objects.is_moving;
        if gesture.held && gesture.dragged && is_moving {
            for found in self.chosen() {
                overlay.outline(
                    self.flat_view
                        .show(found.bounds.moved(snap(to - from)))
                        .grown(3.0),
                    CHOSEN,
                );
            }
        } else if gesture.held && gesture.dragged {
            overlay.outline(between(gesture.start, gesture.at), PLAIN);
        }
        if !gesture.released {
            return Ok(());
        }
        let [start, end] = [from, to].map(|at| snap(self.to_file(at - offset)));
        let area = between(start, end);
        let mut members = vec![
            ("x", f64::from(area.min.x).into()),
            ("y", f64::from(area.min.y).into()),
        ];
        let mut inner = "";
        match &self.objects.tool {
            Tool::Select if is_moving => {
                let by = snap(self.to_file(to) - self.to_file(from)) * f32::from(gesture.dragged);
                return self.order_objects(Order::Nudge(by), documents);
            }
            Tool::Select => {
                let inside = self
                    .found()
                    .into_iter()
                    .filter(|it| it.bounds.grown(0.1).overlaps(between(from, to)));
                let inside = Vec::from_iter(inside.map(|it| it.place));
                self.objects.chosen.extend(inside);
                return Ok(());
            }
            Tool::Point => {
                inner = if self.tree.is_json {
                    "\"point\":true"
                } else {
                    "<point/>"
                }
            }
            Tool::Rectangle => {
                let size = area.size().max(step);
                members.extend(
                    [("width", size.x), ("height", size.y)]
                        .map(|(key, it)| (key, Value::Number(it.into()))),
                );
            }
            Tool::Tile => {
                let gid = self
                    .chosen_tile()
                    .and_then(|it| gid(map, Some(it)))
                    .context("choose a tile first")?;
                members.push(("gid", Value::Number(gid.into())));
            }
            Tool::Template(file) => members.push(("template", file.as_str().into())),
        }
        members.extend(
            Some(("type", self.objects.class.as_str().into()))
                .filter(|_| !self.objects.class.is_empty()),
        );
        self.add_objects(
            &self.tree.node("object", &members, inner),
            Vec2::ZERO,
            documents,
        )
    }

    pub(super) fn copy_objects(&self) -> String {
        self.tree.copied(self.chosen().map(|it| it.node))
    }

    pub(super) fn order_objects(&mut self, order: Order, documents: &mut Documents) -> Result<()> {
        let tree = &self.tree;
        let mut splices = Vec::new();
        match order {
            Order::SelectAll => {
                self.objects.chosen = self.found().iter().map(|it| it.place).collect()
            }
            Order::Deselect => self.objects = Objects::default(),
            Order::Nudge(by) => {
                splices.extend(self.chosen().flat_map(|it| moved(tree, it.node, by)))
            }
            Order::Delete => {
                splices.extend(self.chosen().map(|it| tree.remove(it.node)));
                self.objects.chosen.clear();
            }
            Order::Paste(text) => return self.add_objects(&text, Vec2::splat(8.0), documents),
        }
        tree.commit(documents, &documents.main.clone(), splices)
    }

    /// Adds objects, each with a new id, to the current layer or else to that of the chosen ones.
    fn add_objects(&mut self, text: &str, shift: Vec2, documents: &mut Documents) -> Result<()> {
        let tree = &self.tree;
        let mut new = tree.pasted(text);
        new.retain(|it| it.is_json || it.root.name == "object");
        let own = self
            .current()
            .filter(|it| it.1 == LayerKind::Objects)
            .map(|_| self.layer);
        let index = own
            .or(self.objects.chosen.first().map(|it| it.0))
            .context("objects need a layer of objects")?;
        let layer = *layers::all(tree)
            .get(index)
            .filter(|_| !new.is_empty())
            .context("there are no objects to add")?;
        let used = self.found().into_iter().map(|it| it.object.id.into());
        let (first, taken) = layers::take_ids(tree, "nextobjectid", used, new.len());
        let numbered = new.iter().zip(0..).map(|(it, number): (&Tree, u32)| {
            it.spliced(moved(it, &it.root, shift).chain([it.set(
                &it.root,
                "id",
                &(first + f64::from(number)).into(),
            )]))
        });
        let splices = vec![
            taken,
            tree.append(layer, "objects", &Vec::from_iter(numbered)),
        ];
        let count = layer.all(["object", "objects"]).count();
        self.objects.chosen = (count..count + new.len())
            .map(|number| (index, number))
            .collect();
        tree.commit(documents, &documents.main.clone(), splices)
    }
}
