//! Sprites drawn as shapes of one colour.

use glam::Vec2;
use tickreel_protocol::Texture;
use tickreel_protocol::resource::{ResourceError, TextureSource};
use tickreel_protocol::wire::Blob;

use super::{Blend, Canvas, Color, Sprite};
use crate::Smooth;
use crate::resource::{Image, Resources};

/// For each texture that has been flashed: the pixels that it had, and a white copy of them.
#[derive(Default)]
struct Silhouettes(Vec<(Texture, Blob, Texture)>);

impl Canvas<'_> {
    /// Draws a sprite's shape in one colour, as over the sprite itself when it is hit. It needs no
    /// shader: the first flash of a texture makes a white copy of it. A target or a movie is only brightened.
    pub fn flash(
        &mut self,
        sprite: impl Into<Sprite>,
        color: Color,
        position: impl Into<Smooth<Vec2>>,
    ) {
        let mut sprite: Sprite = sprite.into();
        sprite.tint = color.faded(f32::from(sprite.tint.a) / 255.0);
        if let Some(texture) = sprite.style.texture {
            match self
                .with_cache(|known: &mut Silhouettes, canvas| known.of(texture, canvas.resources()))
            {
                Ok(Some(white)) => sprite.style.texture = Some(white),
                Ok(None) => sprite.style.blend = Blend::Add,
                Err(error) => return self.refuse(error),
            }
        }
        self.sprite(sprite, position);
    }
}

impl Silhouettes {
    fn of(
        &mut self,
        texture: Texture,
        resources: &mut Resources,
    ) -> Result<Option<Texture>, ResourceError> {
        let data = resources.ledger.texture(texture)?.clone();
        let TextureSource::Image { pixels } = data.source else {
            return Ok(None);
        };
        if let Some(known) = self
            .0
            .iter()
            .find(|it| it.0 == texture && it.1.as_ptr() == pixels.as_ptr())
        {
            return Ok(Some(known.2));
        }
        self.0.retain(|it| {
            it.0 != texture && resources.is_alive(it.0) || resources.destroy(it.2).is_err()
        });
        let mut alphas = pixels.iter().skip(3).step_by(4);
        let image = Image::from_fn(data.size, |_| {
            Color::rgba(255, 255, 255, alphas.next().copied().unwrap_or(0))
        });
        let white = resources.texture(&image, data.sampling)?;
        self.0.push((texture, pixels, white));
        Ok(Some(white))
    }
}
