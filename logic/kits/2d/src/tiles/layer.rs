//! One sheet of a map.

use tickreel_logic::Properties;
use tickreel_logic::draw::{Blend, Color};
use tickreel_logic::math::Vec2;

use super::Object;
use super::cells::Cells;

/// A layer's position in its map, from the back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerId(pub(super) usize);

/// What a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// A tile or none in each cell.
    Tiles,
    /// Freely placed objects.
    Objects,
    /// One picture.
    Image,
}

/// A layer. Tiled's groups are flattened: what they set is folded into each layer inside them.
#[derive(Clone)]
#[non_exhaustive]
pub struct Layer {
    /// Its own name.
    pub name: String,
    /// The names of the groups that it was in, outermost first.
    pub groups: Vec<String>,
    /// Tiled's class.
    pub class: String,
    /// Its properties, over those of its groups.
    pub properties: Properties,
    /// Whether it is drawn. A hidden layer still counts in queries.
    pub visible: bool,
    /// Multiplies its colours; the alpha is its opacity.
    pub tint: Color,
    /// How it mixes with what is behind.
    pub blend: Blend,
    /// Moves its picture, but not its cells as queries see them.
    pub offset: Vec2,
    /// How much of the world's pace it keeps.
    pub parallax: Vec2,
    pub(super) content: Content,
}

tickreel_logic::brief_debug!(Layer, |it|
    name: it.name,
    visible: it.visible,
    tint: it.tint,
    offset: it.offset,
    content: it.content,
);

#[derive(Clone)]
pub(super) enum Content {
    Tiles(Cells),
    /// In drawing order.
    Objects(Vec<Object>),
    Image {
        image: Option<usize>,
        repeat: [bool; 2],
    },
}

impl std::fmt::Debug for Content {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Tiles(cells) => std::fmt::Debug::fmt(cells, f),
            Self::Objects(objects) => write!(f, "Objects({})", objects.len()),
            Self::Image { .. } => f.write_str("Image"),
        }
    }
}

impl Layer {
    pub(super) fn new(name: &str, content: Content) -> Self {
        Self {
            name: name.to_owned(),
            groups: Vec::new(),
            class: String::new(),
            properties: Properties::default(),
            visible: true,
            tint: Color::WHITE,
            blend: Blend::Alpha,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            content,
        }
    }

    /// What it holds.
    pub fn kind(&self) -> LayerKind {
        match self.content {
            Content::Tiles(_) => LayerKind::Tiles,
            Content::Objects(_) => LayerKind::Objects,
            Content::Image { .. } => LayerKind::Image,
        }
    }

    /// Its objects, in drawing order.
    pub fn objects(&self) -> &[Object] {
        if let Content::Objects(objects) = &self.content {
            objects
        } else {
            &[]
        }
    }

    #[inline]
    pub(super) fn cells(&self) -> Option<&Cells> {
        if let Content::Tiles(cells) = &self.content {
            Some(cells)
        } else {
            None
        }
    }
}
