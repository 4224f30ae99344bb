//! The looks that a canvas has lately checked and written, so that a sprite which comes round
//! again, as a glyph or a tile does, costs a comparison and a copy.

use super::sprite::Style;

const SLOTS: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Looks {
    /// Each style, and the byte of the frame at which a command with its look starts.
    slots: [Option<(Style, usize)>; SLOTS],
    /// A bit for each slot that still holds.
    valid: u32,
}

impl Looks {
    #[inline(always)]
    pub(super) fn find(&self, style: &Style) -> Option<usize> {
        let slot = style.digest() as usize % SLOTS;
        let (held, command) = self.slots[slot].as_ref()?;
        (self.valid >> slot & 1 == 1 && held.is_identical(style)).then_some(*command)
    }

    #[inline]
    pub(super) fn keep(&mut self, style: Style, command: usize) {
        let slot = style.digest() as usize % SLOTS;
        self.slots[slot] = Some((style, command));
        self.valid |= 1 << slot;
    }

    /// For when the view or a resource may have changed.
    pub(super) fn forget(&mut self) {
        self.valid = 0;
    }
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, Vec2, vec2};
    use tickreel_protocol::Rect;
    use tickreel_protocol::frame::{Command, commands};
    use tickreel_protocol::resource::Sampling;

    use crate::draw::{Color, Frame, Sprite};
    use crate::resource::{Image, Resources};

    #[test]
    fn remembered_looks_give_the_same_sprites_as_fresh_ones() {
        let mut resources = Resources::new();
        let image = Image::from_fn(UVec2::splat(8), |_| Color::WHITE);
        let textures = [(); 3].map(|()| resources.texture(&image, Sampling::LINEAR).unwrap());
        let sprite = |n: usize| match n / 2 % 5 {
            0 => Sprite::solid(Color::BLACK),
            1 => Sprite::new(textures[n % 3]).flip_x(n.is_multiple_of(4)),
            _ => Sprite::new(textures[n % 3 / 2]).region(Rect::new((n % 41) as f32, 0.0, 2.0, 2.0)),
        };
        let [remembered, fresh] = [false, true].map(|forgets| {
            let frame = Frame::retain(&mut resources, Vec2::ONE, None, |frame| {
                let mut canvas = frame.canvas();
                for n in 0..2000 {
                    canvas.sprite(sprite(n), vec2(n as f32, 0.0));
                    if forgets {
                        canvas.resources();
                    }
                }
            });
            let mut sprites = Vec::new();
            for command in commands(&frame.unwrap()) {
                if let Command::Sprites { look, places } = command.unwrap() {
                    sprites.extend(places.iter().map(|place| (look, place)));
                }
            }
            sprites
        });
        assert_eq!((remembered.len(), remembered), (2000, fresh));
    }
}
