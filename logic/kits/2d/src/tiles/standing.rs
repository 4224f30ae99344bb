//! What a map draws one piece at a time: tiles that actors walk behind, and words.

use tickreel_logic::draw::Canvas;
use tickreel_logic::math::{Vec2, vec2};
use tickreel_logic::text::{Font, TextStyle};

use super::{LayerId, ObjectShape, TileMap};

impl TileMap {
    /// Draws a layer with each tile at the [depth](tickreel_logic::draw::Sprite::depth) of its foot, so
    /// that what [`Actors::draw_sorted`](crate::actor::Actors::draw_sorted) draws passes behind it.
    pub fn draw_sorted(&self, canvas: &mut Canvas<'_>, id: LayerId) {
        let Some(layer) = self.layers.get(id.0) else {
            return;
        };
        let view = canvas.visible().moved(-layer.offset);
        for object in layer.objects().iter().filter(|object| object.visible) {
            self.draw_object(
                canvas,
                layer,
                object,
                view,
                layer.offset.into(),
                object.bounds.max.y,
            );
        }
        let near = view.grown(self.overhang).intersection(self.occupied());
        for cell in self.grid.cells_in(near).filter(|_| layer.cells().is_some()) {
            let Some(tile) = self.get(id, cell) else {
                continue;
            };
            let [diagonal, x, y] = tile.flips();
            let shown = self.showing(canvas, tile).flipped(diagonal, x, y);
            if let Some((sprite, kind)) = self.sprite(shown).zip(self.kind(shown)) {
                let size = if diagonal {
                    vec2(kind.look.size.y, kind.look.size.x)
                } else {
                    kind.look.size
                };
                let area = self.grid.rect(cell);
                let sprite = sprite
                    .size(size)
                    .pivot(Vec2::Y)
                    .tint(layer.tint)
                    .blend(layer.blend);
                canvas.sprite(
                    sprite.depth(area.max.y),
                    vec2(area.min.x, area.max.y) + kind.look.offset + layer.offset,
                );
            }
        }
    }

    /// Draws the text objects of the visible layers, upright, in their own sizes, colours and alignments.
    pub fn draw_text(&self, canvas: &mut Canvas<'_>, font: Option<&Font>) {
        for layer in self.layers.iter().filter(|layer| layer.visible) {
            for object in layer.objects().iter().filter(|object| object.visible) {
                let (ObjectShape::Text(text), Some(look)) = (&object.shape, object.lettering)
                else {
                    continue;
                };
                let mut style = TextStyle::new(look.size)
                    .color(look.color * layer.tint)
                    .align(look.align)
                    .pivot(look.pivot);
                if look.wraps {
                    style = style.wrap(object.bounds.size().x);
                }
                if let Some(font) = font {
                    style = style.font(font);
                }
                canvas.text(
                    text,
                    &style,
                    object.bounds.min + object.bounds.size() * look.pivot + layer.offset,
                );
            }
        }
    }
}
