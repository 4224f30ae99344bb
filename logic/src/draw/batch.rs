//! Writing sprites that differ from each other as the records of one batch.
//!
//! Sprites start out as runs. A batch opens once enough in a row have each needed a run of their
//! own, and closes when they begin to repeat, so a frame is never much larger than runs would make it.

use glam::Vec2;
use tickreel_protocol::frame::{
    Blend, Command, FrameBuffer, MAX_SHEETS, Sheet, Sheets, SpritePlace, SpriteRecord,
};
use tickreel_protocol::resource::{Checker, Ledger};
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Handle, Texture, Tick};

use super::sprite::Style;

/// How many lone sprites open a batch. It doubles after each batch that turns out short.
const PATIENCE: u32 = 16;
const SHORT: u32 = 256;
/// So often, the last few records are looked at for repeats.
const REVIEW_EVERY: u32 = 128;
const REVIEWED: usize = 13;

#[derive(Debug)]
pub(super) struct Batch {
    /// The records in the frame's last command, or 0 if that is no open batch.
    count: u32,
    /// Those in its earlier commands. A new sheet, or the first change of order, starts another.
    earlier: u32,
    blend: Blend,
    /// The layer and depth of all its sprites, while they have the same.
    level: Option<(i32, f32)>,
    sheets: [Sheet; MAX_SHEETS],
    sheet_count: usize,
    /// By a texture's digest: the texture, its size, and its place among the sheets.
    known: [Option<(Option<Texture>, Vec2, u16)>; 32],
    /// The canvas's layer, and the one that the frame's commands have left it on.
    pub(super) layer: i32,
    pub(super) written_layer: i32,
    /// How many sprites in a row have needed a run of their own.
    pub(super) lone: u32,
    patience: u32,
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            count: 0,
            earlier: 0,
            blend: Blend::Alpha,
            level: None,
            sheets: [Sheet::WHITE; MAX_SHEETS],
            sheet_count: 0,
            known: [None; _],
            layer: 0,
            written_layer: 0,
            lone: 0,
            patience: PATIENCE,
        }
    }
}

/// One call to draw a sprite.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) style: Style,
    pub(super) place: SpritePlace,
    pub(super) depth: f32,
}

impl Batch {
    #[inline(always)]
    pub(super) fn is_open(&self) -> bool {
        self.count > 0
    }

    /// Whether to open one for a sprite at `depth`. Those that are sorted would end up scattered
    /// through the batch, so they do not wait unless batches have been short.
    pub(super) fn is_due(&self, depth: f32) -> bool {
        self.lone >= self.patience || depth != 0.0 && self.patience == PATIENCE
    }

    /// Adds a sprite to the open command, if it needs nothing more.
    #[inline(always)]
    pub(super) fn add(&mut self, frame: &mut FrameBuffer, sprite: &Placed, tick: Tick) -> bool {
        let Some((texture, texels, sheet)) = self.known[digest(sprite.style.texture)] else {
            return false;
        };
        let (record, fits) = self.record(sprite, texels, sheet, tick);
        let added = fits
            && texture == sprite.style.texture
            && self.blend == sprite.style.blend
            && self.level.is_none_or(|it| it == (self.layer, sprite.depth))
            && !self.count.is_multiple_of(REVIEW_EVERY)
            && frame.extend_run(self.count, &record).is_ok();
        self.count += u32::from(added);
        added
    }

    /// Adds a sprite in any case in which a batch can hold it and is worth it.
    pub(super) fn add_slowly(
        &mut self,
        frame: &mut FrameBuffer,
        sprite: &Placed,
        tick: Tick,
        (checker, ledger): (&Checker, &Ledger),
    ) -> Option<()> {
        let Style { texture, blend, .. } = sprite.style;
        let order = (self.layer, sprite.depth);
        if !self.is_open() {
            self.earlier = 0;
            self.blend = blend;
            self.level = Some(order);
            self.sheet_count = 0;
            self.known = [None; _];
        } else if blend != self.blend || self.is_repeating(frame) {
            return None;
        }
        let sheet = match texture {
            Some(texture) => Sheet {
                texture: texture.id(),
                size: ledger.texture(texture).ok()?.size,
            },
            None => Sheet::WHITE,
        };
        let held = self.sheets[..self.sheet_count]
            .iter()
            .position(|it| *it == sheet);
        let place = held.unwrap_or(self.sheet_count);
        *self.sheets.get_mut(place)? = sheet;
        let (record, fits) = self.record(sprite, sheet.texels(), place as u16, tick);
        if !fits || !checker.accepts_sprites(texture) {
            return None;
        }
        if self.level.take_if(|level| *level != order).is_none() && held.is_some() {
            frame.extend_run(self.count, &record).ok()?;
        } else {
            self.sheet_count = self.sheet_count.max(place + 1);
            let command = Command::SpriteBatch {
                blend,
                level: self.level.is_some(),
                sheets: Sheets(Items::new(&self.sheets[..self.sheet_count])),
                sprites: Items::new(std::slice::from_ref(&record)),
            };
            frame.push(&command).ok()?;
            self.earlier += std::mem::take(&mut self.count);
        }
        self.count += 1;
        self.known[digest(texture)] = Some((texture, sheet.texels(), place as u16));
        Some(())
    }

    /// Ends the open batch. Gives the layer to write, if the canvas has moved to another.
    pub(super) fn close(&mut self) -> Option<i32> {
        self.patience = if self.earlier + std::mem::take(&mut self.count) < SHORT {
            self.patience.saturating_mul(2)
        } else {
            PATIENCE
        };
        self.lone = 0;
        let written = std::mem::replace(&mut self.written_layer, self.layer);
        (written != self.layer).then_some(self.layer)
    }

    #[inline(always)]
    fn record(
        &self,
        sprite: &Placed,
        texels: Vec2,
        sheet: u16,
        tick: Tick,
    ) -> (SpriteRecord, bool) {
        let (region, quad) = sprite.style.region_and_quad(texels);
        let SpritePlace { before, now, tint } = sprite.place;
        let angle = sprite.style.angle.motion(tick);
        let angles = Vec2::new(angle.before, angle.now);
        // Adding 2^23 leaves a whole number from 0 to 65,535 in the low bits, and those above as they were.
        const SHIFT: f32 = 8_388_608.0;
        let region = [region.min.x, region.min.y, region.max.x, region.max.y];
        let shifted = region.map(|texel| texel + SHIFT);
        let inexact = region.iter().zip(shifted).fold(0, |any, (texel, shifted)| {
            any | (shifted - SHIFT).to_bits() ^ texel.to_bits()
                | (shifted.to_bits() ^ SHIFT.to_bits()) >> 16
        });
        let record = SpriteRecord {
            before,
            now,
            tint,
            angles,
            min: quad.min,
            max: quad.max,
            region: shifted.map(|texel| texel.to_bits() as u16),
            sheet,
            transposed: sprite.style.transposed.into(),
            layer: self.layer,
            depth: sprite.depth,
        };
        let numbers = [
            before,
            now,
            quad.min,
            quad.max,
            angles,
            Vec2::splat(sprite.depth),
        ];
        (record, inexact == 0 && super::finite::all_finite(&numbers))
    }

    /// Whether so many of the last records look like the one before that runs would be smaller.
    fn is_repeating(&self, frame: &[u8]) -> bool {
        const RECORD: usize = size_of::<SpriteRecord>();
        const PLACE: usize = size_of::<SpritePlace>();
        self.count.is_multiple_of(REVIEW_EVERY) && {
            let last = frame[frame.len() - REVIEWED * RECORD..]
                .as_chunks::<RECORD>()
                .0;
            let repeats = last
                .windows(2)
                .filter(|pair| pair[0][PLACE..] == pair[1][PLACE..]);
            repeats.count() > REVIEWED / 4
        }
    }
}

#[inline(always)]
fn digest(texture: Option<Texture>) -> usize {
    texture.map_or(0, |texture| texture.id().index.wrapping_add(1)) as usize % 32
}
