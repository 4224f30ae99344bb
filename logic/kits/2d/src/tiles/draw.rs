//! A map with its textures, and the drawing of it.

use std::rc::Rc;

use tickreel_logic::draw::{Canvas, Material, Sprite, Vertex2d};
use tickreel_logic::math::{IVec2, Rect, Transform, Vec2, vec2};
use tickreel_logic::resource::{ResourceError, Sampling};
use tickreel_logic::{Context, Smooth};

use super::TileMap;
use super::chunk_key::{ChunkKey, ChunkShape};
use super::chunks::{ChunkCache, Piece};
use super::layer::Content;
use super::overview::average_color;
use super::{Layer, LayerId, MapData, Object, ObjectShape, Orientation, Tile, TileKind};
use crate::camera::Wrapping;
use tickreel_logic::kit::draws_as_first_release;

impl TileMap {
    /// Makes the textures. Tilesets cannot be added afterwards.
    pub fn new(
        cx: &mut Context,
        mut data: MapData,
        sampling: Sampling,
    ) -> Result<Self, ResourceError> {
        let kinds = data.kinds.iter();
        let colors = kinds
            .map(|kind| average_color(kind, &data.images))
            .collect();
        let mut textures = Vec::with_capacity(data.images.len());
        for image in std::mem::take(&mut data.images) {
            match cx.texture(&image, sampling) {
                Ok(texture) => textures.push(texture),
                Err(error) => {
                    return textures
                        .into_iter()
                        .try_for_each(|texture| cx.destroy(texture))
                        .and(Err(error));
                }
            }
        }
        let cell = data.grid.cell_size().as_vec2();
        let reach = |kind: &TileKind| {
            (kind.look.size.max_element() - cell.min_element()).max(0.0)
                * f32::from(kind.look.size != cell)
                + kind.look.offset.abs().max_element()
        };
        let overhang = data.kinds.iter().map(reach).fold(0.0, f32::max);
        data.tracks_changes = true;
        Ok(Self {
            data,
            textures,
            colors,
            overhang,
            tick_rate: cx.tick_rate(),
            identity: Rc::default(),
        })
    }

    /// Frees the textures. The chunks go when any map is next drawn.
    pub fn destroy(self, cx: &mut Context) -> Result<(), ResourceError> {
        self.textures
            .into_iter()
            .try_for_each(|texture| cx.destroy(texture))
    }

    /// Draws every visible layer.
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        for (id, _) in self.layers().filter(|(_, layer)| layer.visible) {
            self.draw_layer(canvas, id);
        }
    }

    /// Draws one layer, visible or not, so that actors can go between layers. Of objects, only
    /// tiles are drawn.
    pub fn draw_layer(&self, canvas: &mut Canvas<'_>, id: LayerId) {
        let Some(layer) = self.layers.get(id.0) else {
            return;
        };
        let shift = canvas.camera().map(|camera| {
            layer.offset + (camera.center - self.parallax_origin) * (1.0 - layer.parallax)
        });
        let views = shift
            .motion(canvas.tick())
            .map(|shift| canvas.visible().moved(-shift));
        let view = views.before.union(views.now);
        match &layer.content {
            Content::Tiles(cells) => {
                let Some((min, max)) = cells.extent else {
                    return;
                };
                let overhang = self.overhang + self.grid.cell_size().max_element() as f32;
                let bounds = self.grid.span(min, max).grown(overhang);
                for copy in self.wrapping().copies(bounds, view) {
                    let area = view.moved(-copy).grown(overhang).intersection(bounds);
                    self.draw_tiles(canvas, id, area, shift.map(|shift| shift + copy));
                }
            }
            Content::Objects(objects) => {
                for object in objects.iter().filter(|object| object.visible) {
                    self.draw_object(canvas, layer, object, view, shift, 0.0);
                }
            }
            Content::Image {
                image: Some(image),
                repeat,
            } => {
                let size = canvas
                    .resources()
                    .texture_size(self.textures[*image])
                    .unwrap_or_default()
                    .as_vec2();
                let sprite = Sprite::new(self.textures[*image])
                    .pivot(Vec2::ZERO)
                    .tint(layer.tint)
                    .blend(layer.blend);
                for copy in Wrapping::new(size * Vec2::from_array(repeat.map(f32::from)))
                    .copies(Rect::at(Vec2::ZERO, size), view)
                {
                    canvas.sprite(sprite, shift.map(|shift| shift + copy));
                }
            }
            Content::Image { image: None, .. } => {}
        }
    }

    /// A tile as a sprite, as for an actor made from a map's object.
    pub fn sprite(&self, tile: Tile) -> Option<Sprite> {
        let look = self.kind(tile)?.look;
        let [diagonal, x, y] = tile.flips();
        // Mirroring the region leaves the pivot where it is.
        let mirrored = if diagonal { [y, x] } else { [x, y] }.into();
        let Rect { min, max } = look.region;
        let region = Rect {
            min: Vec2::select(mirrored, max, min),
            max: Vec2::select(mirrored, min, max),
        };
        Some(
            Sprite::new(*self.textures.get(look.image)?)
                .region(region)
                .transposed(diagonal),
        )
    }

    fn draw_tiles(&self, canvas: &mut Canvas<'_>, id: LayerId, area: Rect, shift: Smooth<Vec2>) {
        let (first, last) = self.grid.slots_near(area);
        let shape = if self.is_seen_from_afar(first, last, canvas.pixel_scale())
            && !draws_as_first_release(canvas.resources())
        {
            ChunkShape::Overview
        } else if self.overhang > 0.0 || self.grid.orientation != Orientation::Orthogonal {
            ChunkShape::Strip
        } else {
            ChunkShape::Square
        };
        let tick = canvas.tick();
        let layer @ &Layer { tint, blend, .. } = &self.layers[id.0];
        let pose = shift.map(|shift| Transform::at(shift.extend(0.0)));
        canvas.with_cache(|cache: &mut ChunkCache, canvas| {
            let chunks = cache.of(&self.identity, canvas.resources());
            for key in ChunkKey::of(first, shape).through(ChunkKey::of(last, shape), self.reversed)
            {
                let pieces = match chunks.pieces(self, (id, key), tick, canvas.resources()) {
                    Ok(pieces) => pieces,
                    Err(error) => return canvas.refuse(error),
                };
                for piece in pieces {
                    match *piece {
                        Piece::Still(texture, mesh) => canvas.mesh(
                            mesh,
                            Material::new().texture(texture).blend(blend),
                            tint,
                            pose,
                        ),
                        Piece::Animated(cell, tile) if self.grid.rect(cell).overlaps(area) => {
                            self.draw_animated(canvas, cell, tile, layer, shift)
                        }
                        Piece::Animated(..) => {}
                        Piece::Overview(texture, area) => canvas.sprite(
                            Sprite::new(texture)
                                .size(area.size())
                                .tint(tint)
                                .blend(blend),
                            shift.map(|shift| shift + area.center()),
                        ),
                    }
                }
            }
        });
    }

    fn draw_animated(
        &self,
        canvas: &mut Canvas<'_>,
        cell: IVec2,
        tile: Tile,
        layer: &Layer,
        shift: Smooth<Vec2>,
    ) {
        let Some(TileKind { look, .. }) = self.kind(self.showing(canvas, tile)) else {
            return;
        };
        let texture = self.textures[look.image];
        let texels = canvas
            .resources()
            .texture_size(texture)
            .unwrap_or_default()
            .as_vec2();
        let vertices = self
            .quad(cell, tile, look)
            .map(|(position, texel)| Vertex2d {
                position,
                uv: texel / texels,
                color: layer.tint,
            });
        canvas.triangles(
            Some(texture),
            layer.blend,
            &vertices,
            &[0, 1, 2, 0, 2, 3],
            shift,
        );
    }

    pub(super) fn draw_object(
        &self,
        canvas: &mut Canvas<'_>,
        layer: &Layer,
        object: &Object,
        view: Rect,
        shift: Smooth<Vec2>,
        depth: f32,
    ) {
        let ObjectShape::Tile(tile) = object.shape else {
            return;
        };
        let [diagonal, x, y] = tile.flips();
        let size = object.bounds.size();
        let Some(sprite) = self.sprite(self.showing(canvas, tile).flipped(diagonal, x, y)) else {
            return;
        };
        let pivot = (object.position - object.bounds.min) / size.max(vec2(1e-6, 1e-6));
        let sprite = sprite
            .size(size)
            .pivot(pivot)
            .angle(object.angle)
            .tint(layer.tint.faded(object.opacity))
            .blend(layer.blend)
            .depth(depth);
        for copy in self
            .wrapping()
            .copies(object.bounds.grown(size.length()), view)
        {
            canvas.sprite(sprite, shift.map(|shift| shift + object.position + copy));
        }
    }

    pub(super) fn showing(&self, canvas: &Canvas<'_>, tile: Tile) -> Tile {
        let millis = canvas.tick().0.saturating_mul(1000) / u64::from(self.tick_rate);
        self.kind(tile)
            .and_then(|kind| kind.frame_at(millis))
            .unwrap_or(tile)
    }
}
