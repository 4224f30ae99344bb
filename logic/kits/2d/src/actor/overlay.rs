//! Showing what the game sees: boxes, tiles and counts.

use tickreel_logic::Mask;
use tickreel_logic::draw::{Canvas, Color, DebugText, Paint};
use tickreel_logic::math::{Vec2, vec2};

use super::Actors;
use crate::tiles::MapData;

const TILE: Color = Color::rgba(64, 160, 255, 160);
const BODY: Color = Color::hex(0x40ff80);
const HIT_BOX: Color = Color::hex(0xff4040);
const ASLEEP: Color = Color::hex(0xa0a0a0);
const ZONE: Color = Color::hex(0xffe040);

impl<T> Actors<T> {
    /// Outlines the bodies, hit boxes, active zone and typed tiles in view, and prints counts at
    /// the view's bottom left.
    pub fn draw_debug(&self, canvas: &mut Canvas<'_>, map: Option<&MapData>) {
        let view = canvas.visible();
        let pixel = 1.0 / canvas.pixel_scale();
        let mut tiles = 0;
        if let Some(map) = map {
            let typed = |&cell: &_| map.types_at(cell) != Mask::NONE;
            for cell in map.grid().cells_in(view).take(16_384).filter(typed) {
                canvas.rect(
                    map.grid().rect(cell).grown(-pixel),
                    Paint::stroke(TILE, pixel),
                );
                tiles += 1;
            }
        }
        for actor in self.iter(Mask::ALL) {
            for copy in self
                .wrapping
                .copies(actor.bounds().union(actor.hit_box()), view)
            {
                let outline =
                    |color| Paint::stroke(color, pixel).offset(actor.position.map(|at| at + copy));
                canvas.rect(
                    actor.body,
                    outline(if actor.asleep { ASLEEP } else { BODY }),
                );
                if actor.hit_box() != actor.bounds() {
                    canvas.rect(
                        actor.hit_box().moved(-actor.position.get()),
                        outline(HIT_BOX),
                    );
                }
            }
        }
        if let Some(zone) = self.zone {
            canvas.rect(zone, Paint::stroke(ZONE, pixel));
        }

        let count = self.count(Mask::ALL);
        let asleep = self.iter(Mask::ALL).filter(|actor| actor.asleep).count();
        let to_corner = (canvas.size() * 0.5 - 2.0) * vec2(-1.0, 1.0);
        let corner = canvas
            .camera()
            .map(|camera| camera.center + to_corner / camera.zoom);
        let style = DebugText::new(16.0 * pixel).pivot(Vec2::Y).shadow();
        canvas.debug_text(
            format_args!("actors {count}  asleep {asleep}  tiles {tiles}"),
            style,
            corner,
        );
    }
}
