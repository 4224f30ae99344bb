//! The textures that hold glyphs and the widgets' corners. They grow, and then take turns to be
//! emptied.

use glam::UVec2;
use rustc_hash::FxHashMap;
use tickreel_protocol::{Rect, Texture, Tick};

use super::raster::Stamp;
use crate::draw::Color;
use crate::resource::shelves::Shelves;
use crate::resource::{Image, Resources, Sampling};

const FIRST_SIDE: u32 = 512;
const MAX_SIDE: u32 = 2048;
/// With this many pages, the one unused for longest is emptied to make room.
const USUAL_PAGES: usize = 2;
/// What one frame may need at once.
const MAX_PAGES: usize = 8;
/// The tick at which lists and baked textures are drawn. What they use must last.
pub(super) const RETAINED: Tick = Tick(u64::MAX);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum AtlasKey {
    /// Sizes are in quarters of a pixel.
    Glyph {
        face: u64,
        id: u32,
        size: u16,
        border: u8,
        phase: u8,
    },
    Disc {
        radius: u32,
        stroke: u32,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) texture: Texture,
    pub(super) uv: Rect,
    /// In pixels from the pen.
    pub(super) quad: Rect,
}

struct Page {
    texture: Texture,
    side: u32,
    shelves: Shelves,
    used: Tick,
}

#[derive(Default)]
pub(super) struct Atlas {
    pages: Vec<Page>,
    /// `None` is a glyph with nothing to draw.
    slots: FxHashMap<AtlasKey, Option<Slot>>,
}

impl Atlas {
    pub(super) fn holds(&self, key: AtlasKey) -> bool {
        self.slots.contains_key(&key)
    }

    /// Finds a picture, or paints and adds it.
    pub(super) fn get(
        &mut self,
        key: AtlasKey,
        tick: Tick,
        resources: &mut Resources,
        paint: impl FnOnce() -> Option<Stamp>,
    ) -> Option<Slot> {
        let slot = match self.slots.get(&key) {
            Some(&slot) => slot?,
            None => {
                let slot = match paint() {
                    Some(stamp) => Some(self.add(&stamp, tick, resources)?),
                    None => None,
                };
                self.slots.insert(key, slot);
                slot?
            }
        };
        for page in self
            .pages
            .iter_mut()
            .filter(|page| page.texture == slot.texture)
        {
            page.used = page.used.max(tick);
        }
        Some(slot)
    }

    fn add(&mut self, stamp: &Stamp, tick: Tick, resources: &mut Resources) -> Option<Slot> {
        // The clear border also wipes what an emptied page still holds.
        let size = stamp.image.size();
        let padded = Image::from_fn(size + 2, |at| {
            stamp
                .image
                .get(at.wrapping_sub(UVec2::ONE))
                .unwrap_or(Color::TRANSPARENT)
        });
        loop {
            for page in &mut self.pages {
                if let Some(corner) = page.shelves.place_with_like(size + 2) {
                    resources
                        .write_texture(page.texture, corner, &padded)
                        .ok()?;
                    let size = size.as_vec2();
                    let side = page.side as f32;
                    let uv = Rect::at((corner + 1).as_vec2() / side, size / side);
                    return Some(Slot {
                        texture: page.texture,
                        uv,
                        quad: Rect::at(stamp.corner.as_vec2(), size),
                    });
                }
            }
            self.make_room(tick, resources)?;
        }
    }

    fn make_room(&mut self, tick: Tick, resources: &mut Resources) -> Option<()> {
        let mut side = if self.pages.is_empty() {
            FIRST_SIDE
        } else {
            MAX_SIDE
        };
        let crowded = self.pages.len() >= USUAL_PAGES;
        if let Some(small) = self.pages.pop_if(|page| page.side < MAX_SIDE) {
            // This frame may have drawn from it already, so a larger one takes its place.
            side = small.side * 2;
            self.forget(small.texture);
            if small.used != RETAINED {
                resources.destroy(small.texture).ok()?;
            }
        } else if let Some(page) = (self.pages.iter_mut())
            .filter(|page| crowded && page.used < tick && !page.shelves.is_empty())
            .min_by_key(|page| page.used)
        {
            page.shelves.clear();
            let texture = page.texture;
            self.forget(texture);
            return Some(());
        } else if self.pages.len() == MAX_PAGES {
            return None;
        }
        let texture = resources
            .texture(
                &Image::filled(UVec2::splat(side), Color::TRANSPARENT),
                Sampling::LINEAR,
            )
            .ok()?;
        resources.name(texture, "glyph atlas").ok()?;
        self.pages.push(Page {
            texture,
            side,
            shelves: Shelves::new(UVec2::splat(side)),
            used: tick,
        });
        Some(())
    }

    fn forget(&mut self, texture: Texture) {
        self.slots
            .retain(|_, slot| slot.is_some_and(|slot| slot.texture != texture));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_grows_then_evicts_but_never_what_this_frame_uses() {
        let mut atlas = Atlas::default();
        let mut resources = Resources::new();
        let mut add = |atlas: &mut Atlas, radius, tick| {
            let key = AtlasKey::Disc { radius, stroke: 0 };
            let stamp = || Stamp::covering(glam::Vec2::ZERO, glam::Vec2::splat(900.0));
            atlas.get(key, Tick(tick), &mut resources, stamp).unwrap();
            key
        };
        let keys: Vec<_> = (0..20).map(|n| add(&mut atlas, n, n.into())).collect();
        assert!(
            atlas
                .pages
                .iter()
                .map(|page| page.side)
                .eq([MAX_SIDE; USUAL_PAGES])
        );
        assert!(!atlas.holds(keys[5]) && atlas.holds(keys[19]));
        let keys: Vec<_> = (20..32).map(|n| add(&mut atlas, n, 99)).collect();
        assert!(keys.into_iter().all(|key| atlas.holds(key)));
    }
}
