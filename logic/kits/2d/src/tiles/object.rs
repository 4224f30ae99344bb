//! Things placed freely on a map: spawn points, triggers, paths and scenery.

use tickreel_logic::Properties;
use tickreel_logic::draw::Color;
use tickreel_logic::math::{Rect, Vec2};
use tickreel_logic::text::Align;

use super::Tile;

/// What an object looks like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// Its box.
    Rectangle,
    /// The ellipse in its box.
    Ellipse,
    /// Just its position.
    Point,
    /// A closed outline, relative to its position.
    Polygon(Vec<Vec2>),
    /// An open line, relative to its position.
    Polyline(Vec<Vec2>),
    /// A tile stretched over its box.
    Tile(Tile),
    /// Words in its box, which [`TileMap::draw_text`](super::TileMap::draw_text) draws.
    Text(String),
}

/// An object, with its template and its tile's class and properties filled in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The number by which properties refer to it.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Tiled's class or type.
    pub class: String,
    /// The point in the world that it turns about, without its layer's offset.
    pub position: Vec2,
    /// Its box before turning, in the world. On an isometric map only a tile's is upright there;
    /// other shapes' sizes are as in the file.
    pub bounds: Rect,
    /// Its clockwise turn, in radians.
    pub angle: f32,
    /// Whether it is drawn.
    pub visible: bool,
    /// What it looks like.
    pub shape: ObjectShape,
    /// Its properties.
    pub properties: Properties,
    pub(super) opacity: f32,
    pub(super) lettering: Option<Lettering>,
}

/// How a text object is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lettering {
    pub(super) size: f32,
    pub(super) color: Color,
    pub(super) wraps: bool,
    pub(super) align: Align,
    /// The point of its box that the words keep to.
    pub(super) pivot: Vec2,
}

impl Object {
    pub(super) fn new(position: Vec2, bounds: Rect, shape: ObjectShape) -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            position,
            bounds,
            angle: 0.0,
            visible: true,
            shape,
            properties: Properties::default(),
            opacity: 1.0,
            lettering: None,
        }
    }
}
