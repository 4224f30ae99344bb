//! Objects, and the templates that they fill in from.

use std::rc::Rc;

use tickreel_logic::asset::AssetPath;
use tickreel_logic::draw::Color;
use tickreel_logic::kit::{Document, Element, Flaw};
use tickreel_logic::math::{Rect, TAU, Vec2, vec2};
use tickreel_logic::text::Align;

use super::tilesets::Numbering;
use super::{Reader, list, values};
use crate::tiles::object::Lettering;
use crate::tiles::{Object, ObjectShape, Orientation, Tile};

impl Reader<'_, '_> {
    pub(super) fn objects(
        &mut self,
        layer: &Element,
        path: &AssetPath,
        numbering: &Numbering,
    ) -> Result<Vec<Object>, Flaw> {
        let mut objects = Vec::new();
        for element in list(layer, "object", "objects") {
            let template = element
                .attribute("template")
                .map(|source| self.template(element, path, source))
                .transpose()?;
            let mut object = blank();
            if let Some((document, numbering)) = template.as_deref() {
                let original = document
                    .root
                    .child("object")
                    .ok_or_else(|| document.path.error("the template has no object"))?;
                self.fill(&mut object, original, numbering)
                    .map_err(|flaw| document.locate(flaw))?;
            }
            self.fill(&mut object, element, numbering)?;
            objects.push(self.place(object));
        }
        if values::word(layer, "draworder") != "index" {
            objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        Ok(objects)
    }

    /// Gives a tile the shapes that are drawn on it in Tiled's collision editor.
    pub(super) fn outlines(&mut self, details: &Element, tile: Tile) -> Result<(), Flaw> {
        for element in details
            .children("objectgroup")
            .flat_map(|it| list(it, "object", "objects"))
        {
            let mut object = blank();
            if element.attribute("gid").is_none() {
                self.fill(&mut object, element, &Numbering::default())?;
            }
            let size = object.bounds.max;
            let round = (0..12_u8)
                .map(|it| (Vec2::from_angle(f32::from(it) * TAU / 12.0) + 1.0) * size / 2.0);
            let (points, closed) = match object.shape {
                ObjectShape::Polygon(points) => (points, true),
                ObjectShape::Polyline(points) => (points, false),
                ObjectShape::Ellipse => (round.collect(), true),
                _ => (Rect::at(Vec2::ZERO, size).corners().into(), true),
            };
            let turn = Vec2::from_angle(object.angle.to_radians());
            let points = Vec::from_iter(
                points
                    .into_iter()
                    .map(|it| object.position + turn.rotate(it)),
            );
            self.map.add_outline(tile, &points, closed);
        }
        Ok(())
    }

    fn template(
        &mut self,
        element: &Element,
        path: &AssetPath,
        source: &str,
    ) -> Result<Rc<(Document, Numbering)>, Flaw> {
        if let Some(known) = path
            .exported_sibling(source)
            .ok()
            .and_then(|path| self.templates.get(&path))
        {
            return Ok(known.clone());
        }
        let document = self.follow_document(element, path, source)?;
        let numbering = self
            .numbering(&document.root, &document.path)
            .map_err(|flaw| document.locate(flaw))?;
        Ok(self
            .templates
            .entry(document.path.clone())
            .or_insert(Rc::new((document, numbering)))
            .clone())
    }

    /// Overrides what `element` gives. Until the object is placed, its `bounds.max` is its size.
    fn fill(
        &self,
        object: &mut Object,
        element: &Element,
        numbering: &Numbering,
    ) -> Result<(), Flaw> {
        object.id = element.get("id")?.unwrap_or(0);
        if let Some(name) = element.attribute("name") {
            name.clone_into(&mut object.name);
        }
        if let Some(class) = values::class(element) {
            class.clone_into(&mut object.class);
        }
        object.position = vec2(element.number("x", 0.0)?, element.number("y", 0.0)?);
        object.bounds.max = vec2(
            element.number("width", object.bounds.max.x)?,
            element.number("height", object.bounds.max.y)?,
        );
        object.angle = element.number("rotation", object.angle)?;
        object.opacity = element.number("opacity", object.opacity)?.clamp(0.0, 1.0);
        object.visible = element.flag("visible", object.visible);
        object.properties.extend(&values::properties(element)?);

        let marked = |name| element.child(name).is_some() || element.flag(name, false);
        let tile = numbering.tile(element.get("gid")?.unwrap_or(0));
        if let Some(tile) =
            tile.map_err(|number| element.flaw(format_args!("tile {number} is in no tileset")))?
        {
            object.shape = ObjectShape::Tile(tile);
        } else if let Some(text) = element.child("text") {
            object.lettering = Some(lettering(text)?);
            object.shape =
                ObjectShape::Text(text.attribute("text").unwrap_or(&text.text).to_owned());
        } else if marked("polygon") {
            object.shape = ObjectShape::Polygon(self.points(element, "polygon")?);
        } else if marked("polyline") {
            object.shape = ObjectShape::Polyline(self.points(element, "polyline")?);
        } else if marked("ellipse") {
            object.shape = ObjectShape::Ellipse;
        } else if marked("point") {
            object.shape = ObjectShape::Point;
        }
        Ok(())
    }

    fn points(&self, object: &Element, name: &str) -> Result<Vec<Vec2>, Flaw> {
        let mut points = Vec::new();
        for element in object.children(name) {
            let Some(pairs) = element.attribute("points") else {
                points.push(vec2(element.number("x", 0.0)?, element.number("y", 0.0)?));
                continue;
            };
            for pair in pairs.split_whitespace() {
                let point = pair
                    .split_once(',')
                    .and_then(|(x, y)| Some(vec2(x.parse().ok()?, y.parse().ok()?)));
                points.push(
                    point
                        .filter(|point| point.is_finite())
                        .ok_or_else(|| element.flaw(format_args!("`{pair}` is not a point")))?,
                );
            }
        }
        Ok(points
            .into_iter()
            .map(|point| self.to_world(point) - self.to_world(Vec2::ZERO))
            .collect())
    }

    /// Turns the file's coordinates into the world's, and takes in what the object's tile gives it.
    fn place(&self, mut object: Object) -> Object {
        object.position = self.to_world(object.position);
        object.angle = object.angle.to_radians();
        let mut size = object.bounds.max;
        object.bounds = Rect::at(object.position, size);
        match &object.shape {
            ObjectShape::Tile(tile) => {
                let kind = &self.map.kinds[tile.index() as usize];
                let natural = kind.look.region.size().max(Vec2::ONE);
                size = Vec2::select(size.cmpeq(Vec2::ZERO), natural, size);
                let usual = vec2(
                    if self.map.grid.orientation == Orientation::Isometric {
                        0.5
                    } else {
                        0.0
                    },
                    1.0,
                );
                let corner = object.position - kind.look.alignment.unwrap_or(usual) * size
                    + kind.look.offset * size / natural;
                object.bounds = Rect::at(corner, size);
                if object.class.is_empty() {
                    object.class.clone_from(&kind.class);
                }
                let own = std::mem::replace(&mut object.properties, kind.properties.clone());
                object.properties.extend(&own);
            }
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
                let corners = points
                    .iter()
                    .map(|&point| Rect::at(object.position + point, Vec2::ZERO));
                object.bounds = corners.reduce(Rect::union).unwrap_or(object.bounds);
            }
            _ => {}
        }
        object
    }

    /// On an isometric map, the file measures along the two slanted axes, a tile's height to a cell.
    fn to_world(&self, point: Vec2) -> Vec2 {
        let grid = self.map.grid;
        let cell = self.map.grid.cell_size().as_vec2();
        if grid.orientation != Orientation::Isometric {
            return point;
        }
        let cells = point / cell.y;
        vec2(cells.x - cells.y + grid.size().y as f32, cells.x + cells.y) * cell * 0.5
    }
}

fn blank() -> Object {
    Object::new(Vec2::ZERO, Rect::default(), ObjectShape::Rectangle)
}

fn lettering(text: &Element) -> Result<Lettering, Flaw> {
    let share = |name| match values::word(text, name).as_str() {
        "center" => 1,
        "right" | "bottom" => 2,
        _ => 0,
    };
    Ok(Lettering {
        size: text.number("pixelsize", 16.0)?,
        color: values::color(text, "color")?.unwrap_or(Color::BLACK),
        wraps: text.flag("wrap", false),
        align: [Align::Start, Align::Center, Align::End][share("halign")],
        pivot: vec2(share("halign") as f32, share("valign") as f32) / 2.0,
    })
}
